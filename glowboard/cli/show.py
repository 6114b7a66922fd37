"""`glowboard show`."""

import sys
from collections.abc import Sequence

import click

from engine.records import positions
from glowboard.cli.common import emit, json_flag
from glowboard.cli.stored import stored_game
from glowboard.scene.message import say
from glowboard.scene.scene import Diagram, GameFacts, Light, Phase, Scene
from glowboard.storage.history.past import PastGame
from glowboard.storage.history.steps import ToldAction, sentence
from glowboard.storage.history.summary import summary_of
from glowboard.ui.public_json import position_json

_FAR = 10**9
_KEYS = {
    **dict.fromkeys((" ", "\r", "\n", "n", "\x1b[C", "\x1bOC"), 1),
    **dict.fromkeys(("\x7f", "p", "\x1b[D", "\x1bOD"), -1),
    **dict.fromkeys(("\x1b[B", "\x1bOB"), 10),
    **dict.fromkeys(("\x1b[A", "\x1bOA"), -10),
    **dict.fromkeys(("e", "\x1b[F", "\x1bOF"), _FAR),
    **dict.fromkeys(("s", "\x1b[H", "\x1bOH"), -_FAR),
}
_HELP = "←/→ one action, ↑/↓ ten, s start, e end, q quit"


@click.command()
@click.argument("number", required=False, type=click.IntRange(1, 10**9))
@click.option("--at", "ply", type=click.IntRange(min=0), metavar="N", help="Only the position after N actions.")
@json_flag
def command(number: int | None, ply: int | None, as_json: bool) -> None:
    """Step through a stored game.

    NUMBER is one that `glowboard history` lists; with none, the game last played. In a terminal the arrow keys step.
    Through a pipe, it prints the actions in words and the last position.
    """
    past = stored_game(number)
    actions = past.record.actions
    if ply is not None and ply > len(actions):
        raise click.UsageError(f"--at can be at most {len(actions)} for game {past.number}")
    if as_json:
        for count, (action, state) in enumerate(zip((None, *actions), positions(past.record), strict=True)):
            if ply in (None, count):
                emit(position_json(state, count, action, past.path))
        return
    taken = list(past.steps())
    if ply is None and sys.stdin.isatty() and sys.stdout.isatty():
        _browse(past, taken)
        return
    for count, step in enumerate(taken if ply is None else (), 1):
        click.echo(f"{count:>4}  {step.action:<14} {sentence(step, past.names)}")
    _draw(past, taken, len(taken) if ply is None else ply)


def _browse(past: PastGame, taken: Sequence[ToldAction]) -> None:
    ply = 0
    while True:
        click.clear()
        _draw(past, taken, ply)
        click.echo(_HELP)
        if (key := click.getchar()) in ("q", "\x1b", ""):
            return
        ply = max(0, min(len(taken), ply + _KEYS.get(key, 0)))


def _draw(past: PastGame, taken: Sequence[ToldAction], ply: int) -> None:
    from rich.console import Console

    from glowboard.ui.terminal.drawing import draw

    state = taken[ply - 1].state if ply else past.record.game.start()
    ending = f": {summary_of(past).reason}" if state.outcome else ""
    place = f"Game {past.number}, after action {ply} of {len(taken)}{ending}"
    scene = Scene(GameFacts.of(state.game), Diagram.of(state), past.names, Phase.OVER if state.outcome else Phase.PLAY)
    scene = scene._replace(marks=state.marks(), turn=state.to_move or None, prompt=say("words", words=place))
    if ply:
        last = taken[ply - 1]
        scene = scene._replace(
            last=say("words", words=sentence(last, past.names)), lights=dict.fromkeys(last.squares, Light.LAST)
        )
    Console().print(draw(scene))
