"""A stored game, replayed."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.game import State
from engine.records import Record
from glowboard.errors import GlowboardError
from glowboard.journal.store import Store, StoredGame
from glowboard.settings import Seating


@dataclass(frozen=True)
class PastGame:
    number: int
    path: Path
    started: str
    """The local time, as ISO 8601."""
    seating: Seating
    record: Record
    state: State
    """The position after the last action."""
    lost: int
    """Entries of the journal that follow a damaged one."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.seating.name(seat) for seat in range(1, self.record.game.seats + 1))

    @property
    def winners(self) -> tuple[int, ...] | None:
        return None if self.state.outcome is None else self.state.outcome.winners

    @property
    def when(self) -> str:
        return self.started[:16].replace("T", " ")

    @property
    def result(self) -> str:
        if self.winners is None:
            return "Unfinished"
        return " & ".join(self.names[seat - 1] for seat in self.winners) + " won" if self.winners else "Draw"


def replayed(stored: StoredGame) -> PastGame:
    """Raises GlowboardError."""
    line, contents = stored.line(), stored.contents
    record = stored.record(line)
    return PastGame(stored.number, stored.path, contents.started, contents.seating, record, line.state, contents.lost)


def past_games(store: Store) -> Iterator[PastGame | GlowboardError]:
    """Oldest first. One damaged journal hides no other."""
    for stored in store.games():
        try:
            yield stored if isinstance(stored, GlowboardError) else replayed(stored)
        except GlowboardError as error:
            yield error
