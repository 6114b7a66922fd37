"""Puts a scene into words for one viewer."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from string import Formatter

from engine.sentences import SeatReference, with_names
from engine.terms import Piece
from glowboard.scene.message import Message, Squares
from glowboard.scene.phrases import IN_TWO_LINES, ON_A_PAGE, PHRASES
from glowboard.scene.scene import Answer, Labels, Phase, Scene

MOST_NAMED = 4
"""More squares than this are counted."""
_BEGIN_WITH_A_CAPITAL = ("chance_due", "about_to_roll", "about_to_draw")
"""Where they are addressed to nobody."""


class Viewer(Enum):
    BUTTONS = auto()
    """The display, and the terminal, which has the three buttons too."""
    PAGE = auto()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted_kind(piece: Piece, args: Mapping[str, object]) -> str:
    """Such as "24 soldiers", where a message's piece stands for a `count`."""
    count = args.get("count")
    return f"{count} {piece.kind}{'s' * (count != 1)}" if count else piece.kind


class _Filler(Formatter):
    def format_field(self, value: str, format_spec: str) -> str:
        return capital(value) if format_spec == "c" else value


class Wording:
    def __init__(self, names: Sequence[str], viewer: Viewer) -> None:
        self._names = names
        self._own = ON_A_PAGE if viewer is Viewer.PAGE else {}

    def fill(self, phrase: str, args: Mapping[str, object]) -> str:
        if isinstance(piece := args.get("piece"), Piece):
            args = {**args, "piece": piece._replace(kind=counted_kind(piece, args))}
        return _Filler().vformat(phrase, (), {name: self._words(value) for name, value in args.items()})

    def message(self, message: Message) -> Message:
        body = self.fill(self._own.get(message.id) or PHRASES[message.id], message.args)
        if message.seat:
            return message._replace(body=body, text=f"{self._names[message.seat - 1]}: {body}")
        body = capital(body) if message.id in _BEGIN_WITH_A_CAPITAL else body
        return message._replace(body=body, text=body)

    def optional(self, message: Message | None) -> Message | None:
        return message and self.message(message)

    def answer(self, answer: Answer) -> Answer:
        return answer._replace(label=self.message(answer.label))

    def _words(self, value: object) -> str:
        match value:
            case Message():
                return self.message(value).text
            case Piece():
                return f"{self._names[value.seat - 1]}'s {value.kind}"
            case Squares():
                return ", ".join(value) if len(value) <= MOST_NAMED else f"the {len(value)} lit squares"
            case list():
                seats = all(isinstance(each, SeatReference) for each in value)
                return (" and " if seats else ", ").join(map(self._words, value))
        return with_names(value, self._names)


def in_words(message: Message) -> str:
    """For one that names no seat."""
    return Wording((), Viewer.BUTTONS).message(message).text


def worded(scene: Scene, viewer: Viewer) -> Scene:
    """The same scene, with the text of every message and the players' names in the game's own lines."""
    wording, question = Wording(scene.names, viewer), scene.question
    if question:
        answers, back = tuple(map(wording.answer, question.answers)), question.back and wording.answer(question.back)
        question = question._replace(message=wording.message(question.message), answers=answers, back=back)
    details = tuple(with_names(line, scene.names) for line in scene.position.details)
    return scene._replace(
        position=scene.position._replace(details=details),
        prompt=wording.optional(scene.prompt),
        next_prompt=wording.optional(scene.next_prompt),
        aside=wording.optional(scene.aside),
        notice=wording.optional(scene.notice),
        faults=tuple(map(wording.message, scene.faults)),
        last=wording.optional(scene.last),
        question=question,
        controls=tuple(map(wording.answer, scene.controls)),
        labels=Labels(*map(wording.optional, scene.labels)),
        far=scene.far and scene.far._replace(line=wording.message(scene.far.line)),
    )


def page_headlines(scene: Scene, simulated: bool) -> tuple[str, str]:
    """A worded scene's prompt as a heading and a line. Simulated hands need not be asked for what they do anyway."""
    prompt, wording = (simulated and scene.next_prompt) or scene.prompt, Wording(scene.names, Viewer.PAGE)
    assert prompt is not None
    name = scene.names[scene.turn - 1] if scene.turn else ""
    heading = f"{name}'s turn" if scene.turn else "Before you start"
    if scene.lesson:
        number, steps = scene.lesson.number, scene.lesson.steps
        one, whole = ("Puzzle", "Puzzles") if scene.lesson.puzzles else ("Step", "Lesson")
        return f"{f'{one} {number} of {steps}' if number else whole}: {scene.lesson.title}", prompt.text
    if scene.phase is Phase.SETUP:
        return "Setting up", "The pieces are on their way…" if simulated else prompt.text
    if scene.phase is Phase.LEAD and not simulated:
        return "Follow the lights", prompt.text
    if prompt.id in IN_TWO_LINES:
        over, under = IN_TWO_LINES[prompt.id]
        return wording.fill(over, prompt.args), wording.fill(under, prompt.args)
    if simulated and scene.notice and scene.notice.id in ("illegal", "illegal_move"):
        return heading, "That move is not allowed"
    if prompt.id == "plays" or (simulated and prompt.id == "play_for"):
        return f"{name} plays", wording.fill("{words:c}", prompt.args)
    if simulated and prompt.id == "turn" and scene.turn and scene.seating.seat(scene.turn).computer:
        return heading, "Moving the pieces…"
    return heading, capital(prompt.body)
