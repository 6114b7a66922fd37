"""Remembers a record as it was before hands began to carry pieces home, which may read as legal moves."""

from typing import NamedTuple

from engine.game import State
from glowboard.record.game_record import GameRecord, Note, shared_length
from glowboard.tracker.interface import Proposal, Tracker


class _Before(NamedTuple):
    actions: tuple[str, ...]
    notes: list[Note]
    held: list[str]
    clocks: list[int]


class Tidying:
    def __init__(self, record: GameRecord) -> None:
        self._record = record
        self._before: _Before | None = None
        self._rested: int | None = None
        """When hands last left the board, if it has shown the position since."""

    def note(self, proposal: Proposal, after: State) -> None:
        """Call it before a proposal is accepted."""
        record, start = self._record, self._record.state_at(0)
        arrived = (square for square, pieces in after.board.items() if record.state.board.get(square) != pieces)
        home = not proposal.actions or any(start.board.get(square) == after.board[square] for square in arrived)
        # A taken piece that is put home may read as the bringing in of any kind.
        home |= after.occupied != record.state.occupied and not record.state.occupied & ~after.occupied
        if not home or after.occupied & ~record.state.occupied & ~start.occupied:
            self.forget()
        elif self._before is None:
            self._before = _Before(record.snapshot(), [*record.notes], [*record.held], [*record.clocks.left])

    def watch(self, tracker: Tracker, pause_ms: int) -> None:
        """A retreat after which the players sat and thought was a move."""
        if self._before and self._rested is not None and tracker.stirred - self._rested > pause_ms:
            self.forget()
        self._rested = tracker.stirred if self._before and not tracker.wrong else None

    def forget(self) -> None:
        self._before = None

    def undo(self) -> int:
        """Returns how many actions it has left untouched."""
        record, before, self._before = self._record, self._before, None
        if before is None:
            return len(record.actions)
        keep = shared_length(record.snapshot(), before.actions)
        record.cut(keep)
        record.put_back(before.actions[keep:], before.notes[keep:])
        record.held = before.held
        record.clocks.restore(before.clocks)
        return keep
