"""`glowboard perft`."""

import time

import click

from engine.game import Game, State
from engine.perft import perft
from engine.records import last_position
from glowboard.cli.common import emit, game_options, json_flag, named_game
from glowboard.files import read_one_record


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("depth", type=click.IntRange(0, 100))
@click.option("--after", metavar="RECORD", help="Count from the end of this record, under its options.")
@game_options
@json_flag
def command(name: str, depth: int, after: str | None, options: tuple[str, ...], as_json: bool) -> None:
    """Count the sequences of DEPTH actions, chance's included."""
    game = named_game(name, options)
    state = game.start() if after is None else _end_of(after, game)
    began = time.perf_counter()
    nodes = perft(state, depth)
    seconds = time.perf_counter() - began
    if as_json:
        emit({"nodes": nodes, "seconds": seconds})
    else:
        click.echo(f"{nodes:,} sequences of length {depth}, counted in {seconds:.3f} s")


def _end_of(path: str, named: Game) -> State:
    record = read_one_record(path)
    if record.game.name != named.name:
        raise click.UsageError(f"{path} is a game of {record.game.name}, not of {named.name}")
    for option, value in named.given.items():
        if record.game.options[option] != value:
            raise click.UsageError(f"{path} was played with another value of the option {option}")
    return last_position(record)
