"""What the table wants shown. It is plain data, which any thread may read, and each device draws it in its own way."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple, Self

from engine.game import Board, Game, State
from engine.options import Value
from engine.places import details_or_places
from engine.squares import Square
from engine.terms import Kind, Mark, Piece
from glowboard.scene.far import FarGame, Lobby
from glowboard.scene.message import Message
from glowboard.settings import Seating, Settings


class Light(StrEnum):
    """What the table says about a square. It covers the game's own mark."""

    LIFTED = auto()
    MOVE = auto()
    CAPTURE = auto()
    SPECIAL = auto()
    THREAT = auto()
    TAKER = auto()
    """A piece that may take the lifted one."""
    LAST = auto()
    """The squares of the last action, faintly."""
    LIFT = auto()
    """Take the piece off this square."""
    PLACE = auto()
    """Put the piece that the prompt names here."""
    LATER = auto()
    """A square still to fill, with another kind of piece."""
    WRONG = auto()
    ASKED = auto()
    """The squares of the selected answer."""
    HINT = auto()
    GOOD = auto()
    FAIR = auto()
    BAD = auto()
    DANGER = auto()
    UNSEEN = auto()
    """A dead switch, or a square that the camera cannot see."""
    SHOWN = auto()
    """The pieces of the seat and kind that the prompt names."""
    WINNER = auto()


class Phase(StrEnum):
    SETUP = auto()
    PLAY = auto()
    LEAD = auto()
    """The record is ahead of the pieces."""
    PAUSED = auto()
    OVER = auto()


class Sound(StrEnum):
    MADE = auto()
    ROLL = auto()
    ALERT = auto()
    WRONG = auto()
    END = auto()


class Button(StrEnum):
    BACK = auto()
    NEXT = auto()
    OK = auto()


class Labels(NamedTuple):
    """What each button does now, in a word or two; None where it does nothing."""

    back: Message | None = None
    next: Message | None = None
    ok: Message | None = None


class Answer(NamedTuple):
    label: Message
    command: Mapping[str, object]
    """What gives this answer, as the WebSocket takes it."""
    actions: tuple[str, ...] = ()
    """What it records, or leads to recording."""


class Question(NamedTuple):
    """Next steps through the answers, and OK takes the selected one."""

    message: Message
    answers: tuple[Answer, ...]
    selected: int = 0
    back: Answer | None = None
    """The way out, if there is one."""


class Wins(NamedTuple):
    player: str
    games: int


class LessonPlace(NamedTuple):
    """Where the players are in a lesson. What it says is the scene's prompt."""

    title: str
    number: int
    """Of the step; 0 before the first and after the last."""
    steps: int
    reading: bool
    """Nothing is to be moved just now."""
    moving: bool = False
    """An action is asked for."""
    puzzles: bool = False


class GameFacts(NamedTuple):
    name: str
    options: Mapping[str, Value]
    """Those that were given."""
    title: str
    summary: str
    size: int
    kinds: tuple[Kind, ...]
    score_name: str
    side_of: tuple[int, ...]
    """For each seat, the lowest seat of its team."""
    arrangement: str = ""
    """Where play began, if not at the game's start."""

    @classmethod
    def of(cls, game: Game) -> Self:
        sides = tuple(map(game.side, range(1, game.seats + 1)))
        return cls(game.name, dict(game.given), game.title, game.summary, game.size, game.kinds, game.score_name, sides)

    @property
    def sides(self) -> list[int]:
        return sorted(set(self.side_of))

    def team(self, side: int) -> list[int]:
        return [seat for seat, its in enumerate(self.side_of, 1) if its == side]


class Diagram(NamedTuple):
    """A position, as it is drawn."""

    board: Board
    counts: Mapping[Square, int]
    reserve: tuple[Piece, ...]
    score: tuple[float, ...]
    details: tuple[str, ...]
    steps_left: int | None
    to_move: int | None
    winners: tuple[int, ...] | None
    piles: tuple[Mapping[str, int], ...] = ()
    """One a seat, in a game that has them."""

    @classmethod
    def of(cls, state: State) -> Self:
        pieces = dict(state.board), dict(state.counts()), tuple(state.reserve())
        winners = state.outcome.winners if state.outcome else None
        details = tuple(details_or_places(state))
        return cls(*pieces, state.score(), details, state.steps_left(), state.to_move, winners, tuple(state.piles()))


class Scene(NamedTuple):
    """Squares are the game's own, whatever the size of the board and wherever the players sit."""

    game: GameFacts
    position: Diagram
    names: tuple[str, ...]
    """One a seat."""
    phase: Phase = Phase.PLAY
    actions: tuple[str, ...] = ()
    revision: int = 0
    """Never the same for two records, so a command can say which one it was meant for."""
    first_revision: int = 0
    """That at which this game was taken up, so it tells one game from the next."""
    marks: Mapping[Square, Mark] = {}
    lights: Mapping[Square, Light] = {}
    sensed: int = 0
    """A mask of the squares where the sensor finds a piece."""
    turn: int | None = None
    """The seat to move, or whose dice are due."""
    prompt: Message | None = None
    """What the board wants next."""
    next_prompt: Message | None = None
    """While the pieces are being led: what it will want once they have caught up."""
    aside: Message | None = None
    """A word for a seat that may act meanwhile."""
    notice: Message | None = None
    """Why a try was refused, or what is odd about a square."""
    faults: tuple[Message, ...] = ()
    """What is wrong with the sensor, the disk or another device."""
    last: Message | None = None
    """The last action."""
    hint: str | None = None
    """The action that has been hinted at."""
    grades: Mapping[str, Light] = {}
    """For a seat that is coached: how good each of its actions is."""
    placed_early: Mapping[Square, Piece] = {}
    """By taps, before their seat's turn. They are not in the position yet."""
    question: Question | None = None
    controls: tuple[Answer, ...] = ()
    """What may be done just now besides moving and answering, such as rolling or undoing."""
    lesson: LessonPlace | None = None
    offers_lesson: bool = False
    labels: Labels = Labels()
    opening: bool = False
    """The pieces are being set up, or some seat has yet to act, so the aim and the pieces to use are told."""
    pages_turned: int = 0
    """A display that has more to show than fits turns a page whenever this rises."""
    dice: tuple[str, ...] = ()
    """The faces on show: "1" to "8", "C", or a card's name."""
    spent: tuple[bool, ...] = ()
    """For each of them, whether it has been played. Empty while real dice are being entered."""
    rolls: int = 0
    """How many rolls and cards the game has had, so that a device can tell two equal ones apart."""
    countdown: int | None = None
    """Whole seconds until the table acts by itself."""
    clocks: tuple[int, ...] = ()
    """Whole seconds left, one a seat; empty without clocks."""
    time_left: int | None = None
    """Whole seconds until a game's own time limit."""
    sound: Sound | None = None
    sounded_at: int = 0
    """`sound` is to be played whenever this is later than it has ever been."""
    settings: Settings = Settings()
    seating: Seating = Seating()
    """After an ending, that for the next game."""
    tally: tuple[Wins, ...] = ()
    """After an ending: the evening's wins, the most first."""
    number: int | None = None
    """Of the stored game."""
    held: Square | None = None
    """Where the piece in the simulated hand came from."""
    on_board: tuple[int, ...] = ()
    """The physical board's square for each of the game's."""
    address: str = ""
    """Where phones find the page, while they can."""
    far: FarGame | None = None
    lobby: Lobby = Lobby()
