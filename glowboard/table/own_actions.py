"""What the table does by itself, and when: it rolls, plays what leaves no choice, and ends a time that has run out."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from engine.game import State
from engine.terms import CHANCE, Draw
from glowboard.record.game_record import roll_due
from glowboard.table.dialogs import Dialogs
from glowboard.table.real_dice import in_handful
from glowboard.table.table import Table

Dice: TypeAlias = Callable[[State], str | None]
"""Gives chance's next action, if it has one."""


class OwnActions:
    def __init__(self, table: Table, dialogs: Dialogs, dice: Dice | None) -> None:
        self._table, self._record, self._tracker = table, table.record, table.tracker
        self._dialogs = dialogs
        self._dice = dice
        self._stalled = -1
        """The version of the record for which it has nothing to play."""
        self._refused = -1
        """That for which running out of time was refused."""

    def counts_down_to(self) -> int | None:
        """When it will roll, draw or play a forced action."""
        table, record, settings = self._table, self._record, self._table.settings
        state = record.state
        if state.to_move is None or not table.occasion.acts or record.paused or table.setting_up or table.clocks_wait:
            return None
        if self._dialogs.menu or self._stalled == record.version:
            return None
        if table.early.due():
            return table.now
        if self._computer_acts_alone():
            return self._next_step_at()
        if state.to_move == CHANCE:
            draw = state.draw()
            if (draw.chosen and record.seating.has_people(state.game.seats)) or table.dice_wanted:
                return None
            if draw.at_once:
                return self._next_throw_at(draw)
            if settings.dice == "button":
                return None
        elif not (table.occasion.forces and state.forced()):
            return None
        if not self._tracker.at_rest or self._tracker.query:
            return None
        wait = settings.show_roll_ms if record.movers[-1:] == [CHANCE] else settings.roll_ms
        return max(self._tracker.stirred, table.changed_at) + wait

    def due(self) -> int | None:
        if self._table.left:
            return None
        expiry = self._expiry()
        times = (self.counts_down_to(), expiry[0] if expiry else None, self._table.now if self.for_computer() else None)
        return min((when for when in times if when is not None), default=None)

    def expired(self) -> str | None:
        expiry = self._expiry()
        return expiry[1] if expiry and expiry[0] <= self._table.now else None

    def for_computer(self) -> str | None:
        """A computer's action that needs nobody to carry it out, or that hands have carried out."""
        action, tracker = self._table.coach.proposal, self._tracker
        if action is None or self._stalled == self._record.version or self._table.clocks_wait:
            return None
        if (query := tracker.query) and not query.aloft and any(it.actions == (action,) for it in query.options):
            return action
        return action if self._computer_acts_alone() and self._next_step_at() <= self._table.now else None

    def draw(self) -> str | None:
        """Chance's action, or else the forced one. A roll that has been seen comes before a new one."""
        state = self._record.state
        if state.to_move != CHANCE:
            return self._table.early.take() or state.forced()
        return roll_due(state, self._record.held) or (self._dice(state) if self._dice else None)

    def draws_at_a_press(self) -> Iterator[str]:
        """Each is to be played before the next is asked for: one roll or handful, or all that the board is throwing."""
        table, state, version = self._table, self._record.state, -1
        draw, theirs = state.draw() if table.fighting else None, bool(table.dice_wanted)
        while version != self._record.version and (action := self.draw()):
            version = self._record.version
            yield action
            if not draw or not (in_handful(self._record.state, draw) if theirs else self._throws_on()):
                return

    def _throws_on(self) -> bool:
        return self._table.fighting and not self._table.dice_wanted

    def _next_throw_at(self, draw: Draw) -> int:
        """What each handful has done stays on show for a while."""
        table, record = self._table, self._record
        before = record.state_at(max(len(record.actions) - 1, 0))
        if not draw.arena or in_handful(before, draw):
            return table.now
        thirds = 2 if before.to_move == CHANCE and before.draw().handful else 1
        return table.changed_at + table.settings.show_roll_ms * thirds // 3

    def stall(self) -> None:
        """It had nothing to play, or was refused, so it waits for the record to change."""
        if self.expired():
            self._refused = self._record.version
        else:
            self._stalled = self._record.version

    def _computer_acts_alone(self) -> bool:
        action, state, tracker = self._table.coach.proposal, self._record.state, self._tracker
        if action is None or state.forced() or (tracker.wrong and not tracker.leading):
            return False
        return self._table.needs_no_hands(action)

    def _next_step_at(self) -> int:
        """Each step of a computer's turn stays on show for a moment, unless the next is the same again."""
        table = self._table
        repeats = self._record.actions[-1:] == [table.coach.proposal]
        return table.changed_at + (0 if repeats else table.settings.show_roll_ms // 3)

    def _expiry(self) -> tuple[int, str] | None:
        """A touch that is too fresh to count may be the set-down that beats the clock."""
        tracker = self._tracker
        if not self._table.occasion.keeps_time or tracker.settling or self._refused == self._record.version:
            return None
        return None if tracker.sees_touches and tracker.sensed != tracker.occupied else self._record.clocks.expiry()
