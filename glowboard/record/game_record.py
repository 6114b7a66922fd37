"""The game in play: its actions with their clocks, its players, and the rolls that were taken back."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from engine.arrangement import arranged
from engine.errors import IllegalActionError
from engine.game import Game, State, is_table_action
from engine.squares import Square, squares_in
from engine.terms import CHANCE
from glowboard.record.clocks import Clocks
from glowboard.record.far import Far
from glowboard.settings import Seating

TABLE = -1
"""Stands where a seat would, for resigning, an agreed draw and running out of time."""
RECENT = 32
"""The positions of this many last actions are kept, and before them one in this many."""


class Note(NamedTuple):
    """How an action came about."""

    clocks: tuple[int, ...] = ()
    """Each seat's milliseconds as it was made, before its increment. Empty without clocks."""
    joined: bool = False
    """It is part of the same choice as the action before it, as in a formation."""
    given: bool = False
    """It is chance's, but people gave it: real dice, or who starts."""


def mover_of(state: State, action: str) -> int:
    return TABLE if is_table_action(action) or state.to_move is None else state.to_move


class GameRecord:
    """Only a table changes it."""

    def __init__(
        self,
        game: Game,
        actions: Iterable[str] = (),
        held: Iterable[str] = (),
        seating: Seating | None = None,
        notes: Iterable[Note] = (),
        arrangement: str = "",
    ) -> None:
        """Raises IllegalActionError if the actions are no game."""
        self.game = game
        self.arrangement = arrangement
        """Where it begins, if not at the game's start. Such a record is never stored."""
        self.seating = seating or Seating()
        self.clocks = Clocks(game.seats, self.seating, game.minutes)
        self.paused = False
        self.practice = False
        """It began part of the way through another game, so it counts in no score."""
        self.far: Far | None = None
        self.followed: tuple[str, ...] = ()
        """The whole of that game, where the players are stepping through it."""
        self.hinted: frozenset[int] = frozenset()
        """The seats that have asked for the best move, or been coached. Taking a move back does not undo that."""
        self.early: tuple[Square | None, ...] = ()
        """The pieces that a seat has placed before its turn, in their order; None for one that is in the air."""
        self.thrown: tuple[int, ...] = ()
        """The pips of the real dice that have been given for a roll or handful that is not yet whole."""
        self.state = arranged(game, arrangement)
        self.actions: list[str] = []
        self.movers: list[int] = []
        self.notes: list[Note] = []
        self.held: list[str] = []
        """Rolls that have been seen, so they come again before any new one."""
        self.rolls = 0
        """How many of the actions are chance's."""
        self.version = 0
        """Rises with every change of the actions."""
        self._held_given: list[str] = []
        self._snapshot: tuple[int, tuple[str, ...]] = (0, ())
        self._names: tuple[Seating | None, tuple[str, ...]] = (None, ())
        self._unchanged = 0
        self._recent = deque([self.state], maxlen=RECENT + 1)
        self._milestones = [self.state]
        for action, note in zip(actions, chain(notes, repeat(Note())), strict=False):
            self._append(action, self.state.play(action), note)
        self.held = list(held)
        self.committed = len(self.actions)
        """Hands change none of this many actions, unless the players confirm it."""

    @property
    def names(self) -> tuple[str, ...]:
        if self._names[0] is not self.seating:
            self._names = self.seating, tuple(map(self.seating.name, range(1, self.game.seats + 1)))
        return self._names[1]

    def is_far(self, seat: int) -> bool:
        return self.far is not None and seat in self.far.seats

    @property
    def stored_far(self) -> Far | None:
        return self.far and self.far._replace(unsent=len(self.actions) - self.committed if self.far.seats else 0)

    @property
    def next_followed(self) -> str | None:
        """None once the players have left that game's course, or come to its end."""
        count = len(self.actions)
        return self.followed[count] if count < len(self.followed) and self.followed[:count] == self.snapshot() else None

    @property
    def begun(self) -> bool:
        """Whether it holds anything but the board's own rolls."""
        return (
            self.rolls < len(self.actions) or any(note.given for note in self.notes) or bool(self.early or self.thrown)
        )

    @property
    def begun_by_people(self) -> bool:
        """The same, leaving out what computers have played."""
        made = zip(self.movers, self.notes, strict=True)
        own = (
            note.given or mover == TABLE or (mover and not self.seating.seat(mover).computer) for mover, note in made
        )
        return bool(self.early) or any(own)

    def add(self, action: str, state: State, *, joined: bool = False, given: bool = False) -> None:
        """`state` is the position after it. A turn that it ends earns its increment."""
        if action in self._held_given:
            self._held_given.remove(action)
            self._release(action)
            given = True
        self._append(action, state, Note(tuple(self.clocks.left), joined, given))
        if self.movers[-1] > 0 and state.to_move != self.movers[-1]:
            self.clocks.credit(self.movers[-1])

    def put_back(self, actions: Sequence[str], notes: Sequence[Note]) -> None:
        """Adds actions that were made earlier, and leaves the clocks alone."""
        for action, note in zip(actions, notes, strict=True):
            self._append(action, self.state.play(action), note)

    def cut(self, keep: int, *, hold_given: bool = True) -> None:
        """Takes back all but `keep` actions, and holds their rolls."""
        if keep == len(self.actions):
            return
        taken = zip(self.actions[keep:], self.movers[keep:], self.notes[keep:], strict=True)
        rolls = [(action, note.given) for action, mover, note in taken if mover == CHANCE]
        self.held[:0] = [action for action, given in rolls if hold_given or not given]
        self._held_given += [action for action, given in rolls if hold_given and given]
        self.rolls -= len(rolls)
        self.thrown = ()
        self.state = self.state_at(keep)
        for _ in range(min(len(self.actions) - keep + 1, len(self._recent))):
            self._recent.pop()
        self._recent.append(self.state)
        del self.actions[keep:], self.movers[keep:], self.notes[keep:], self._milestones[keep // RECENT + 1 :]
        self._unchanged, self.committed = min(self._unchanged, keep), min(self.committed, keep)
        self.version += 1

    def note_early(self, slots: Sequence[Square | None]) -> None:
        """Only those count for which the rules have a place."""
        early = self.state.early() if slots else None
        zone = set(squares_in(early.squares)) if early else set()
        kept = tuple(square if square in zone else None for square in slots[: len(early.kinds) if early else 0])
        self.early = kept if zone.intersection(kept) else ()

    def commit(self, count: int | None = None) -> None:
        self.committed = len(self.actions) if count is None else max(self.committed, min(count, len(self.actions)))

    def state_at(self, count: int) -> State:
        """The position after that many actions. Its cost does not grow with the game."""
        if (back := len(self.actions) - count) < len(self._recent):
            return self._recent[-1 - back]
        state = self._milestones[count // RECENT]
        for index in range(count - count % RECENT, count):
            action = self.actions[index]
            state = state.play(action) if self.movers[index] == TABLE else state.after(action)
        return state

    def snapshot(self) -> tuple[str, ...]:
        """The actions, copied only when they have changed."""
        if self._snapshot[0] != self.version:
            self._snapshot = self.version, tuple(self.actions)
        return self._snapshot[1]

    def changed_from(self) -> int:
        """For the journal: the index of the first action that is new or gone since the last call."""
        unchanged, self._unchanged = self._unchanged, len(self.actions)
        return unchanged

    def holds_as_given(self, roll: str) -> bool:
        """Whether that held roll is one of real dice."""
        return roll in self._held_given

    def _release(self, roll: str) -> None:
        if roll in self.held:
            self.held.remove(roll)

    def _append(self, action: str, state: State, note: Note) -> None:
        mover = mover_of(self.state, action)
        if mover == CHANCE and not note.given:
            self._release(action)
        self.thrown = ()
        self.actions.append(action)
        self.movers.append(mover)
        self.notes.append(note)
        self.rolls += mover == CHANCE
        self.state = state
        self._recent.append(state)
        if len(self.actions) % RECENT == 0:
            self._milestones[-1].shed()
            self._milestones.append(state)
        self.version += 1


def shared_length(some: tuple[str, ...], others: tuple[str, ...]) -> int:
    """How many actions both begin with."""
    most = min(len(some), len(others))
    return most if some[:most] == others[:most] else next(at for at in range(most) if some[at] != others[at])


def roll_due(state: State, held: Sequence[str]) -> str | None:
    """The held roll that chance must repeat here, if any."""
    return next((roll for roll in held if roll in state.legal), None) if state.to_move == CHANCE else None


def allows(state: State, action: str) -> bool:
    """Whether the action could be played, the table's included."""
    try:
        state.play(action)
    except IllegalActionError:
        return False
    return True
