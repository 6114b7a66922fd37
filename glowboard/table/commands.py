"""All that anyone can ask of Glowboard. Each is plain data, and `do` names it on the WebSocket and in a trace."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeAlias, dataclass_transform

from pydantic import ConfigDict, Field, StrictInt

from glowboard.scene.scene import Button
from glowboard.settings import NAME_LIMIT, Seat, Seating

MOST_DICE = 200


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Command:
    """Each kind is a dataclass. They share these methods, as making them anew for each slows every start."""

    __pydantic_config__ = ConfigDict(extra="forbid", allow_inf_nan=False)
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # Or else `dataclass` works out a signature to put there.
        dataclass(cls, repr=False, eq=False)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        shown = (f"{it.name}={getattr(self, it.name)!r}" for it in fields(self) if it.repr)
        return f"{type(self).__name__}({', '.join(shown)})"


class Plain(_Command):
    """`keep` commits the open actions, `roll` lets the board act for chance now, and `go_on` ends a pause."""

    do: Literal["undo", "redo", "hint", "pause", "go_on", "keep", "roll", "put_back"]


class Play(_Command):
    action: str
    do: Literal["play"] = "play"


class Move(_Command):
    source: Annotated[str | None, Field(alias="from")]
    to: str
    do: Literal["move"] = "move"


class Lift(_Command):
    square: str
    do: Literal["lift"] = "lift"


class PlaceEarly(_Command):
    """For a seat that may place its pieces before its turn: puts the next one there, or takes one away."""

    square: str
    do: Literal["place_early"] = "place_early"


class Choose(_Command):
    index: int
    label: str | None = None
    question: str | None = None
    """The key of the question that it is meant for."""
    do: Literal["choose"] = "choose"


class Decline(_Command):
    """Takes the question's way out."""

    question: str | None = None
    do: Literal["decline"] = "decline"


class PressButton(_Command):
    button: Button
    held: bool = False
    do: Literal["press"] = "press"


class Correct(_Command):
    index: int
    action: str
    do: Literal["correct"] = "correct"


class RetypeDice(_Command):
    sure: bool = False
    """Do not ask before taking back what was played on the roll."""
    do: Literal["retype_dice"] = "retype_dice"


class Throw(_Command):
    """Real dice as they lie, by their pips."""

    faces: Annotated[tuple[StrictInt, ...], Field(min_length=1, max_length=MOST_DICE)]
    do: Literal["throw"] = "throw"


class Start(_Command):
    game: str
    options: dict[str, str | int | bool] = field(default_factory=dict)
    seating: Seating | None = None
    starter: int | None = None
    """The seat that starts, in a game that would ask that once its pieces are placed."""
    do: Literal["start"] = "start"


class Learn(_Command):
    """Begins a game's lesson. The options and the seating are those of the game that may follow it."""

    game: str
    options: dict[str, str | int | bool] = field(default_factory=dict)
    seating: Seating | None = None
    do: Literal["learn"] = "learn"


Grade: TypeAlias = Literal["easy", "medium", "hard"]


class Puzzles(_Command):
    """Begins a game's puzzles or, with no game, those from the players' own mistakes."""

    game: str | None = None
    grade: Grade | None = None
    do: Literal["puzzles"] = "puzzles"


LessonWay: TypeAlias = Literal["next", "back", "first", "play", "leave"]


class GoInLesson(_Command):
    go: LessonWay
    do: Literal["lesson"] = "lesson"


class Resume(_Command):
    number: Annotated[int, Field(ge=1, le=10**9)]
    do: Literal["resume"] = "resume"


class ChangeSeats(_Command):
    seats: Annotated[tuple[Seat, ...], Field(max_length=8)]
    do: Literal["seats"] = "seats"


class ChangeSettings(_Command):
    settings: dict[str, Any]
    do: Literal["settings"] = "settings"


class Corners(_Command):
    corners: Annotated[list[tuple[float, float]], Field(min_length=4, max_length=4)] | None
    do: Literal["corners"] = "corners"


_SeatNumber: TypeAlias = Annotated[StrictInt, Field(ge=1, le=8)]


class Invite(_Command):
    seat: _SeatNumber
    do: Literal["invite"] = "invite"


class Withdraw(_Command):
    seat: _SeatNumber
    do: Literal["withdraw"] = "withdraw"


class Join(_Command):
    link: str = field(repr=False)
    name: Annotated[str, Field(max_length=NAME_LIMIT)] = field(default="", repr=False)
    do: Literal["join"] = "join"


class Consent(_Command):
    """Answers a far player's request."""

    agree: bool
    request: Annotated[str, Field(max_length=40)] | None = None
    do: Literal["consent"] = "consent"


class LichessToken(_Command):
    """An empty one forgets it."""

    token: str = field(repr=False)
    do: Literal["lichess_token"] = "lichess_token"


class Lichess(_Command):
    """`open` connects, and `menu` and `close` show and hide what the buttons can do there."""

    go: Literal[
        "open",
        "menu",
        "close",
        "seek",
        "challenge",
        "ai",
        "cancel",
        "accept",
        "decline",
        "take_up",
        "abort",
        "claim_win",
    ]
    game: Annotated[str, Field(max_length=40)] = ""
    """The id of a game or a challenge."""
    user: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{0,30}$")] = field(default="", repr=False)
    level: Annotated[int, Field(ge=1, le=8)] = 1
    minutes: Annotated[int, Field(ge=0, le=180)] = 15
    increment: Annotated[int, Field(ge=0, le=180)] = 10
    days: Literal[0, 1, 2, 3, 5, 7, 10, 14] = 0
    """A move, in place of a clock."""
    rated: bool = False
    colour: Literal["random", "white", "black"] = "random"
    do: Literal["lichess"] = "lichess"


FarCommand: TypeAlias = Invite | Withdraw | Join | Consent | LichessToken | Lichess
PublicCommand: TypeAlias = (
    Plain
    | Play
    | Move
    | Lift
    | PlaceEarly
    | Choose
    | Decline
    | PressButton
    | Correct
    | RetypeDice
    | Throw
    | Start
    | Learn
    | Puzzles
    | GoInLesson
    | Resume
    | ChangeSeats
    | ChangeSettings
    | Corners
    | FarCommand
)


class CarryOut(_Command):
    """Simulated hands are to make a seat's action. With none, it is played."""

    action: str
    do: Literal["carry_out"] = "carry_out"


class PlayOn(_Command):
    """Starts a game for practice, as `practice_from` says."""

    game: str
    options: dict[str, str | int | bool]
    actions: tuple[str, ...]
    at: Annotated[int, Field(ge=0)] | None = None
    step: bool = False
    seating: Seating | None = None
    do: Literal["play_on"] = "play_on"


# What presses and answers come to


class PlayChoice(_Command):
    """Actions that were chosen as one, and are undone as one."""

    actions: tuple[str, ...]
    do: Literal["choice"] = "choice"


class SetAside(_Command):
    """All the real dice that have been given for a roll or handful that is not yet whole."""

    faces: tuple[int, ...]
    do: Literal["set_aside"] = "set_aside"


class ToTracker(_Command):
    """`settle` makes whatever the board matches count now, and `dismiss` waves the tracker's question away."""

    do: Literal["settle", "dismiss"]


class PickOption(_Command):
    """An option of the tracker's question: keep that many actions, and add these."""

    do: Literal["confirm", "select"]
    keep: int
    actions: tuple[str, ...]


class Ignore(_Command):
    squares: tuple[str, ...]
    do: Literal["ignore"] = "ignore"


class Housekeeping(_Command):
    do: Literal["save_trace", "shut_down"]


# Between homes


class Wish(NamedTuple):
    """What a seat asks of whoever holds the game."""

    what: Literal["act", "undo", "correct", "end", "agree", "decline", "abort", "claim_win"]
    actions: Annotated[tuple[str, ...], Field(max_length=1)] = ()
    at: int | None = None
    """The index of the action that it is about."""
    request: str = ""
    """The id of the one that it answers."""


class FromGuest(_Command):
    seat: int
    wish: Wish
    stale: bool = False
    """It was meant for an earlier state of the game."""
    do: Literal["from_guest"] = "from_guest"


class Receive(_Command):
    """Keeps that many actions, and adds these, which were played elsewhere."""

    keep: Annotated[int, Field(ge=0)]
    actions: tuple[str, ...]
    do: Literal["receive"] = "receive"


Command: TypeAlias = (
    PublicCommand
    | FromGuest
    | Receive
    | CarryOut
    | SetAside
    | PlayOn
    | PlayChoice
    | ToTracker
    | PickOption
    | Ignore
    | Housekeeping
)
