"""`glowboard perft`."""

import time

import click

from engine.perft import perft
from engine.records import last_position
from glowboard.cli.common import emit, game_options, json_flag, named_game, record_after


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("depth", type=click.IntRange(0, 100))
@click.option("--after", metavar="RECORD", help="Count from the end of this record, under its options.")
@game_options
@json_flag
def command(name: str, depth: int, after: str | None, options: tuple[str, ...], as_json: bool) -> None:
    """Count the sequences of DEPTH actions, chance's included."""
    game = named_game(name, options)
    state = last_position(record_after(after, game))
    began = time.perf_counter()
    nodes = perft(state, depth)
    seconds = time.perf_counter() - began
    if as_json:
        emit({"nodes": nodes, "seconds": seconds})
    else:
        click.echo(f"{nodes:,} sequences of length {depth}, counted in {seconds:.3f} s")
