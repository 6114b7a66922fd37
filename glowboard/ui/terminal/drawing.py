"""Draws a scene as text. Colour only repeats what the characters say, so it reads as well through a pipe."""

from collections.abc import Iterable
from functools import cache
from itertools import zip_longest

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.console import Console
from rich.style import Style
from rich.text import Text

from engine.squares import FILES
from engine.terms import Mark, Piece
from glowboard.scene import captions
from glowboard.scene.captions import printable
from glowboard.scene.palette import Rhythm, look
from glowboard.scene.scene import GameFacts, Light, Phase, Question, Scene
from glowboard.scene.wording import Viewer, worded
from glowboard.ui.art import DARK_SQUARE, LIGHT_SQUARE, livery
from glowboard.ui.art.board import is_dark

_LEAST_FOR_NAME = 9
"""Columns, with the brackets round the piles that follow it."""
WIDTH = 80
_GAP = 3
_MOST_BESIDE = 13
"""The facts past this many lines go under the board, side by side."""
_SHORTEST_NAME = 6
_MEASURE = Console(width=WIDTH)

BRACKETS = {
    Light.LIFTED: "^^",
    Light.MOVE: "()",
    Light.CAPTURE: "><",
    Light.TAKER: "//",
    Light.SPECIAL: "{}",
    Light.THREAT: "!!",
    Light.LAST: "''",
    Light.LIFT: "/\\",
    Light.PLACE: "[]",
    Light.LATER: ",,",
    Light.WRONG: "##",
    Light.ASKED: "??",
    Light.HINT: "<>",
    Light.GOOD: "++",
    Light.FAIR: "==",
    Light.BAD: "--",
    Light.DANGER: ";;",
    Light.UNSEEN: "%%",
    Light.SHOWN: "||",
    Light.WINNER: "$$",
}
SIGNS = {
    Mark.GOAL: "*",
    Mark.ZONE: "_",
    Mark.HOT: "!",
    Mark.CHECK: "+",
    Mark.FLAG: "$",
    Mark.CARRIER: "@",
    Mark.CREW: "&",
    Mark.HELL: "#",
    Mark.MOUNTAIN: "^",
    Mark.WATER: "~",
    Mark.FOREST: "%",
    Mark.ROOM: ":",
    Mark.PEST: "!",
    Mark.HIT: "+",
    Mark.OOPS: "-",
    Mark.MISS: "=",
    Mark.CLOSING: "!",
    Mark.CLOSED: "#",
}


def draw(plain: Scene) -> Text:
    """For `Console.print`; `str()` of it has no colour. It leaves a line for typing in 80x24, or 80x30 above 8x8."""
    scene = worded(plain, Viewer.BUTTONS)
    board = _board(scene, scene.settings.palette)
    left = max(line.cell_len for line in board) + _GAP
    top = [_headline(scene)]
    facts = _wrapped(_facts(scene, WIDTH - left), WIDTH - left)
    for row, fact in zip_longest(board, facts[:_MOST_BESIDE], fillvalue=Text()):
        top.append(Text.assemble(row, " " * (left - row.cell_len), fact) if fact else row)
    top += _flowed(facts[_MOST_BESIDE:])
    legend = _flowed(_legend(scene)) + _wrapped([Text(f"Aim: {scene.game.summary}", "dim")], WIDTH)
    messages, buttons = _wrapped(_messages(scene), WIDTH), _flowed(_buttons(scene))
    room = (23 if scene.game.size <= 8 else 29) - len(top) - len(messages) - len(buttons)
    choices = _choices(scene.question, max(room - len(legend), min(room, 3), 1)) if scene.question else []
    legend = legend[: max(room - len(choices), 0)]
    gap = [Text()] * (room > len(legend) + len(choices))
    return Text("\n", no_wrap=True).join([*top, *legend, *gap, *messages, *choices, *buttons])


def _letters(game: GameFacts, piece: Piece) -> str:
    """Two sides are told apart by capitals, and more by their numbers."""
    letters = {kind.name: kind.letter for kind in game.kinds}
    letter = letters[piece.kind]
    if len(game.sides) > 2 or len({each.lower() for each in letters.values()}) < len(letters):
        return f"{letter}{piece.seat}"
    return letter.upper() if game.side_of[piece.seat - 1] == 1 else letter.lower()


def _seat_style(seat: int) -> Style:
    return Style(color=livery(seat).ink, bgcolor=livery(seat).paper, bold=True)


@cache
def _ground(dark: bool, shown: Light | Mark | None, palette: str) -> Style:
    wood = Color.parse(DARK_SQUARE if dark else LIGHT_SQUARE).get_truecolor()
    if shown:
        light = look(shown, palette)
        wood = blend_rgb(wood, ColorTriplet(*light.colour), 0.4 if light.rhythm is Rhythm.FAINT else 0.7)
    return Style(color="#000000", bgcolor=Color.from_triplet(wood))


def _board(scene: Scene, palette: str) -> list[Text]:
    state, game, size = scene.position, scene.game, scene.game.size
    held = {square: _letters(game, stack[0]) for square, stack in state.board.items()}
    for square, count in state.counts.items():
        held[square] = f"{held.get(square, '')}{count}"
    # As wide as any piece could need, so that the board keeps its shape from move to move.
    wide = max(len(text) for text in [*held.values(), *(_letters(game, Piece(1, kind.name)) for kind in game.kinds)])
    lines = []
    for rank in reversed(range(size)):
        line = Text(f"{rank + 1:>2} ")
        for square in range(rank * size, (rank + 1) * size):
            sign = SIGNS[scene.marks[square]] if square in scene.marks else ""
            brackets = BRACKETS[scene.lights[square]] if square in scene.lights else "  "
            middle = held.get(square) or sign or "."
            closing = sign if sign and square in held else brackets[1]
            start = len(line)
            ground = _ground(is_dark(square, size), scene.lights.get(square) or scene.marks.get(square), palette)
            line.append(f"{brackets[0]}{middle}{closing}".ljust(wide + 2), ground)
            if square in state.board:
                line.stylize(_seat_style(state.board[square][0].seat), start + 1, start + 1 + len(middle))
        lines.append(line)
    return [*lines, Text("   " + "".join(f" {file}".ljust(wide + 2) for file in FILES[:size]).rstrip())]


def _short(text: str, width: int) -> Text:
    short = Text(text)
    short.truncate(max(width, _SHORTEST_NAME), overflow="ellipsis")
    return short


def _headline(scene: Scene) -> Text:
    title, headline = f"{scene.game.title}: ", captions.headline(scene)
    if scene.lesson:
        title = f"{'Puzzles' if scene.lesson.puzzles else 'A lesson'} in {title}" if len(title) < WIDTH // 2 else title
        return Text.assemble((title, "bold"), f"{headline} {captions.step(scene)}".rstrip())
    if scene.phase in (Phase.PLAY, Phase.LEAD) and not scene.turn and scene.position.winners is None:
        return Text(headline, "bold")
    ending = " to play" if captions.on_turn(scene) else ""
    return Text.assemble((title, "bold"), _short(headline, WIDTH - len(title + ending)), ending)


def _seat(scene: Scene, seat: int, width: int) -> Text:
    game, side = scene.game, scene.game.side_of[seat - 1]
    sample = _letters(game, Piece(side, game.kinds[0].name))
    before, after = Text.assemble("> " if seat == scene.turn else "  ", (sample, _seat_style(side)), " "), Text()
    if score := captions.scores(scene).get(side):
        after.append(f"  {score}", "bold")
    clock = f"  {captions.clock(scene.clocks[seat - 1])}" if seat <= len(scene.clocks) else ""
    if piles := captions.piles(scene, seat):
        crowded = len(before) + len(after) + len(piles) + len(clock) + _LEAST_FOR_NAME > width
        after.append(f" ({captions.piles(scene, seat, short=crowded)})")
    after.append(clock)
    if reserve := captions.reserve(scene, seat):
        after.append(f"  in hand: {reserve}")
    return Text.assemble(before, _short(captions.name(scene, seat), width - len(before) - len(after)), after)


def _facts(scene: Scene, width: int) -> Iterable[Text]:
    if scene.game.score_name:
        yield Text(f"Score: {scene.game.score_name}", "dim")
    yield from (_seat(scene, seat, width) for seat in range(1, len(scene.names) + 1))
    thrown = []
    if scene.dice:
        faces = " ".join(("({})" if spent else "[{}]").format(printable(face)) for face, spent in captions.dice(scene))
        thrown.append(f"{'Dice' if captions.is_die(scene.dice[0]) else 'Card'}: {faces}")
    if steps := scene.position.steps_left:
        thrown.append(f"{steps} left")
    if thrown:
        yield Text("  ".join(thrown), "bold")
    if scene.time_left is not None:
        yield Text(f"The game ends in {captions.clock(scene.time_left)}")
    yield from map(Text, captions.details(scene))
    if scene.tally:
        yield Text(captions.tally(scene), "bold")


def _legend(scene: Scene) -> Iterable[Text]:
    """The letters of the game, and the signs that are on the board now."""
    kinds = scene.game.kinds
    names = captions.household(scene) or [kind.name for kind in kinds]
    entries = [f"{kind.letter.upper()} {name}" for kind, name in zip(kinds, names, strict=True)]
    marks, lights = set(scene.marks.values()), set(scene.lights.values())
    entries += [f"{SIGNS[mark]} {look(mark).meaning}" for mark in Mark if mark in marks]
    entries += [f"{'.'.join(BRACKETS[light])} {look(light).meaning}" for light in Light if light in lights]
    return (Text(entry, "dim") for entry in entries)


def _messages(scene: Scene) -> Iterable[Text]:
    if scene.far:
        yield Text(captions.link(scene), "green" if scene.far.up else "bold red")
    if scene.last:
        yield Text(f"Last: {printable(scene.last.text)}")
    if warnings := captions.warnings(scene):
        yield Text(f"! {printable(warnings)}", "bold red")
    if advice := captions.advice(scene) or captions.lifted_rule(scene):
        yield Text(printable(advice))
    wait = "" if scene.countdown is None else f" ({scene.countdown} s)"
    if scene.prompt or wait:
        yield Text(f"{printable(captions.prompt(scene))}{wait}".strip(), "bold")
    if scene.question and not captions.repeats_prompt(scene):
        yield Text(printable(scene.question.message.text), "bold")


def _choices(question: Question, room: int) -> list[Text]:
    """As many lines of numbered choices as there is room for, round the selected one."""

    def lines(first: int, end: int) -> list[Text]:
        items = [Text(f"({first} before)", "dim")] * (first > 0)
        for index in range(first, end):
            label = f"{index + 1}) {printable(question.answers[index].label.text)}"
            items.append(Text(f"> {label}", "reverse") if index == question.selected else Text(label))
        return _flowed(items + [Text(f"({len(question.answers) - end} more)", "dim")] * (end < len(question.answers)))

    first = end = question.selected
    for reach in range(len(question.answers)):
        wider = max(question.selected - reach, 0), min(question.selected + reach + 1, len(question.answers))
        if reach and len(lines(*wider)) > room:
            break
        first, end = wider
    return lines(first, end)


def _buttons(scene: Scene) -> Iterable[Text]:
    for button, label in zip(("Back", "Next", "OK"), scene.labels, strict=True):
        if label:
            yield Text.assemble((f"[{button}]", "bold"), f" {printable(label.text)}")


def _wrapped(lines: Iterable[Text], width: int) -> list[Text]:
    return [part for line in lines for part in line.wrap(_MEASURE, width)]


def _flowed(items: Iterable[Text]) -> list[Text]:
    """Side by side, with a new line where the next would not fit whole."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + 2 + item.cell_len <= WIDTH:
            lines[-1] = Text.assemble(lines[-1], "  ", item)
        else:
            lines.append(item)
    return _wrapped(lines, WIDTH)
