"""A table that only watches. It is told the rolls beforehand, and works out the presses of OK that it cannot see."""

from collections.abc import Iterator, Sequence

from engine.errors import RulesError
from engine.game import State
from engine.record_text import quoted
from engine.records import Record, read_action
from engine.squares import squares_in
from engine.terms import CHANCE, Press
from glowboard.errors import GlowboardError
from glowboard.line import Line
from glowboard.settings import Settings
from glowboard.table import Table
from glowboard.tracker import Explanation
from hw_config.reading import OCCUPIED, UNKNOWN, Reading

# Nobody waits for a roll or needs time to read it, and a square that stays wrong is no dead switch.
_SETTINGS = Settings(roll_ms=100, show_roll_ms=100, pass_ms=0, stuck_ms=600_000)
_SETTLE_MS = 2500
_AHEAD = 3
"""Rolls that the tracker is told early, so that it can catch up over turns that were not seen."""
_MOST_PRESSES = 12


class Onlooker:
    """`told` holds the rolls in order. It may also hold, in their places, actions that move no piece."""

    def __init__(self, start: Record, told: Sequence[str] = (), now: int = 0) -> None:
        self._told = list(told)
        self._table = Table(Line(start.game, start.actions), _SETTINGS, dice=self._roll, now=now)
        self._chance: State | None = None
        self._reading: Reading | None = None
        self._offer: tuple[int, list[str]] | None = None
        """The game as it would be with the last offer taken, and the version of the line that it was made to."""
        self._puzzled: Reading | None = None
        self.advance(now + _SETTLE_MS)

    @property
    def line(self) -> Line:
        return self._table.line

    @property
    def now(self) -> int:
        return self._table.now

    @property
    def at_rest(self) -> bool:
        return self._table.tracker.at_rest and not self._table.tracker.asked

    def appearance(self) -> Reading:
        return self._table.tracker.appearance()

    def see(self, reading: Reading) -> None:
        if reading != self._reading:
            self._reading = reading
            self._table.sense(reading, camera=True)

    def advance(self, now: int) -> None:
        self._run(now)
        tracker = self._table.tracker
        if tracker.senses.blocked or tracker.pending:
            return
        if found := self._offered():
            kept = len(self.line.actions) - len(tracker.ledger.open) + found.kept
            self._offer = self.line.version, [*self.line.actions[:kept], *found.actions]
        elif not tracker.wrong:
            self._offer = None
        elif not tracker.asked and self._reading != self._puzzled:
            self._puzzled = self._reading
            self._catch_up()

    def prefers(self, reading: Reading) -> bool:
        """Takes another reading of the same picture if it shows an action, or explains what the first does not."""
        if reading == self._reading:
            return False
        trial = self._copy(self.line.actions, self.line.held + self._told)
        trial._try(reading)
        asked = self._table.tracker.asked
        if len(trial.line.actions) > len(self.line.actions) or (not asked and (trial.at_rest or trial._offered())):
            self.see(reading)
            self.advance(self.now + _SETTLE_MS)
            return True
        return False

    def finish(self) -> None:
        """An offer that the last picture bears out on every square is taken, as no later action can show it."""
        self.advance(self.now + _SETTLE_MS)
        found, reading = self._offered(), self._reading
        if found and reading and not (found.last.weak and found.squares & reading.mask(UNKNOWN + OCCUPIED)):
            self._table.tracker.answer(found)
            self._run(self.now + _SETTLE_MS)
        while self.at_rest and self._told and self._unseen() == self._told[0]:
            self._table.enter(self._told.pop(0))
            self._run(self.now + _SETTLE_MS)

    def doubts(self) -> list[str]:
        """What is left unexplained."""
        tracker, state = self._table.tracker, self.line.state
        if tracker.asked:
            return [f"the last picture may show {' or '.join(' '.join(it.actions) for it in tracker.asked[:6])}"]
        if not tracker.wrong or tracker.stopped:
            return []
        names = " ".join(state.game.grid.names[square] for square in squares_in(tracker.wrong))
        why = "a roll or card is due: give it with --rolls" if state.to_move == CHANCE else "no legal action fits"
        return [f"after {len(self.line.actions)} actions the last picture differs on {names}, and {why}"]

    def _run(self, now: int) -> None:
        while (due := self._table.due()) is not None and due < now:
            self._table.advance(due)
        self._table.advance(now)
        held, chance = self.line.held, self._chance
        if held and self.line.state.to_move == CHANCE:
            self._told[:0], held[:] = held, []
        while self._told and chance and len(held) < _AHEAD and self._told[0] in chance.legal:
            if self.line.state.to_move == CHANCE:
                self._table.act()
            else:
                held.append(self._told.pop(0))

    def _roll(self, state: State) -> str | None:
        if not self._told:
            return None
        self._chance, token = state, self._told.pop(0)
        try:
            return read_action(state, token)
        except RulesError as error:
            place = f"as action {len(self.line.actions) + 1}"
            raise GlowboardError(f"--rolls: {quoted(token)} is refused {place}: {error}") from error

    def _offered(self) -> Explanation | None:
        asked = self._table.tracker.asked
        if not asked or not asked[0].steps:
            return None
        alike = len({(found.actions[:-1], found.last.occupied) for found in asked}) == 1
        usual = [found for found in asked if found.last.gesture.usual]
        return asked[0] if len(asked) == 1 else usual[0] if alike and len(usual) == 1 else None

    def _unseen(self) -> str | None:
        """The action that moves no piece, if it was told or there is no other."""
        state = self.line.state
        unseen = [action for action, gesture in state.gestures.items() if not gesture.carries] if state.to_move else []
        if self._told and not self.line.held and self._told[0] in unseen:
            return self._told[0]
        pressed = [action for action in unseen if state.gestures[action].press is Press.OK]
        return pressed[0] if len(pressed) == 1 else None

    def _catch_up(self) -> None:
        """Play has gone on past a question. Takes the answers that let the board be explained, if any do."""
        assert self._reading is not None
        for trial in self._trials():
            trial._try(self._reading)
            if trial.at_rest or any(not found.last.weak for found in trial._table.tracker.asked):
                self._table, self._told, self._offer = trial._table, trial._told, None
                self._table.dice, self._chance = self._roll, trial._chance or self._chance
                return

    def _trials(self) -> Iterator["Onlooker"]:
        line = self.line
        if self._offer and self._offer[0] == line.version:
            actions = self._offer[1]
        elif self._unseen():
            actions = line.actions
        else:
            return
        # The offer may have used some of the rolls that are held, or given some back.
        known = _rolls(line) + line.held + self._told
        for _ in range(_MOST_PRESSES):
            told = known[len(_rolls(Line(line.game, actions))) :]
            if actions is not line.actions:
                yield self._copy(actions, told)
            ahead = self._copy(actions, told)
            if (unseen := ahead._unseen()) is None:
                return
            if ahead._told[:1] == [unseen]:
                del known[len(known) - len(ahead._told)]
            actions = [*ahead.line.actions, unseen]

    def _copy(self, actions: Sequence[str], told: Sequence[str]) -> "Onlooker":
        # Its clock starts early enough that it has settled twice by now.
        copy = Onlooker(Record(self.line.game, tuple(actions)), told, now=self.now - 2 * _SETTLE_MS)
        copy._table.tracker.senses.looks = dict(self._table.tracker.senses.looks)
        return copy

    def _try(self, reading: Reading) -> None:
        self.see(reading)
        self._run(self.now + _SETTLE_MS)


def _rolls(line: Line) -> list[str]:
    return [action for action, mover in zip(line.actions, line.movers, strict=True) if mover == CHANCE]
