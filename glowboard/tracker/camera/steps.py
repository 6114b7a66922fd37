"""One way that the game may have gone: its actions, what was seen of each, and what speaks against it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from engine.errors import RulesError
from engine.game import State
from engine.records import read_action
from engine.terms import CHANCE, Gesture
from glowboard.tracker.camera.looks import Look, SeatShades
from glowboard.tracker.camera.sightings import NEVER, Sightings

NO_GESTURE = Gesture()


class Course:
    """Equal for games that agree: the positions at which the seat to move has changed, and the last."""

    __slots__ = ("_hash", "_key", "_turn")

    def __init__(self, turn: "Course | None", key: Hashable) -> None:
        self._turn, self._key = turn, key
        self._hash = hash((turn, key))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Course):
            return False
        mine: Course | None = self
        theirs: Course | None = other
        while mine is not theirs:
            if mine is None or theirs is None or mine._hash != theirs._hash or mine._key != theirs._key:
                return False
            mine, theirs = mine._turn, theirs._turn
        return True


@dataclass(eq=False)
class Stage:
    """A position, with the action that led to it."""

    state: State
    look: Look
    action: str = ""
    mover: int = CHANCE
    turn: Course | None = None
    """The game up to the start of that action's turn."""
    told: Sequence[str] = ()
    """What is still to come of the rolls and actions that were told beforehand."""
    foretold: bool = False
    handed_over: int = 0
    """The squares that the action has changed, if it has made it another seat's turn."""

    @cached_property
    def course(self) -> Course:
        return Course(self.turn, self.state.key())

    @cached_property
    def next_told(self) -> str | None:
        """The first of `told`, if it can be played here."""
        if not self.told or self.state.to_move != CHANCE:
            return self.told[0] if self.told and self.told[0] in self.state.legal else None
        try:
            roll = read_action(self.state, self.told[0])
        except RulesError:
            return None
        return roll if roll in self.state.legal else None

    def then(self, action: str, shades: SeatShades, state: State | None = None) -> "Stage":
        state, mover, foretold = state or self.state.after(action), self.state.to_move, action == self.next_told
        same_turn = self.action and mover == self.mover != CHANCE
        turn, told = self.turn if same_turn else self.course, self.told[1:] if foretold else self.told
        look = shades.look(state)
        handed_over = look.differences(self.look) if mover and state.to_move != mover else 0
        return Stage(state, look, action, mover or CHANCE, turn, told, foretold, handed_over)


@dataclass(frozen=True, slots=True)
class Stride:
    """An action that is not in the record, and what has been seen of it."""

    stage: Stage
    gesture: Gesture = NO_GESTURE
    changed: int = 0
    """The squares that hands change for it."""
    arrivals: int = 0
    """Those on which they set a piece down."""
    shown: int = 0
    """Those that have been seen as it leaves them."""
    unbegun: int = NEVER
    """Until when it had clearly not been begun."""
    out_of_turn: bool = False
    """It was clearly made before an action that it has to follow."""
    implied: bool = False
    witnessed: bool = False
    """A picture has shown the position after it, or a later one, all but exactly."""

    @property
    def landed(self) -> bool:
        """Whether it is more than a piece in the air would look like."""
        return bool(self.shown & self.arrivals or (self.stage.foretold and self.shown and not self.arrivals))

    def held_early(self, base: Stage, earlier: "Sequence[Stride]", sightings: Sightings) -> float:
        if not self.landed:
            return 0
        before, sources = earlier[-1].stage if earlier else base, self.changed & ~self.arrivals
        for stride in earlier:
            sources &= ~stride.changed
        return sightings.held_early(sources, self.shown & self.arrivals, before.look, before.handed_over)

    def may_be_anyones(self, sightings: Sightings) -> bool:
        """A piece of no known side may have been placed by any seat, after others that lie under the arm."""
        return sightings.reached_into and self.is_anyones_placing(sightings)

    def is_anyones_placing(self, sightings: Sightings) -> bool:
        return self.changed == self.arrivals and bool(self.arrivals & ~sightings.sided)


@dataclass(frozen=True, slots=True, eq=False)
class History:
    """The record as far as `base`, and then `strides`."""

    base: Stage
    strides: tuple[Stride, ...] = ()
    rolls: tuple[str, ...] = ()
    """Known rolls that it has not used."""
    spent: float = 0
    """How unlikely its actions are, and the misreadings that it needs and that are over."""
    off: int = 0
    """The squares whose last sighting contradicts it."""
    cost: float = 0
    """`spent`, with the weight of those squares."""
    owed: int = 0
    """The squares that hands have yet to be led to put right. They weigh nothing."""
    undone: int = 0
    """The squares of the open actions that hands have taken back."""

    @property
    def stage(self) -> Stage:
        return self.strides[-1].stage if self.strides else self.base

    def shares(self, other: "History") -> int:
        """How many strides the two begin with alike, or -1 if they do not even have the same base."""
        alike = (
            ours.stage.action == theirs.stage.action for ours, theirs in zip(self.strides, other.strides, strict=False)
        )
        return len(list(takewhile(bool, alike))) if self.base is other.base else -1

    @property
    def ends_as_usual(self) -> bool:
        return bool(self.strides) and self.strides[-1].gesture.usual

    @property
    def look(self) -> Look:
        return self.stage.look
