"""Decides when an explanation of the switches is proposed, offered or asked about."""

import math
from collections.abc import Callable, Sequence

from engine.game import Board, is_table_action
from engine.squares import Square, mask_of, squares_in
from engine.terms import Piece, Press
from glowboard.record.game_record import allows
from glowboard.tracker.interface import (
    Disturbance,
    Doubt,
    Finding,
    Lifted,
    Misplaced,
    Proposal,
    Query,
    Referee,
    Settling,
    Tracker,
    Verdict,
    Work,
)
from glowboard.tracker.switches.accounts import Accounts
from glowboard.tracker.switches.early import EarlyPieces
from glowboard.tracker.switches.evidence import KNOCK_MS
from glowboard.tracker.switches.explainer import Explainer
from glowboard.tracker.switches.explanation import Explanation
from glowboard.tracker.switches.faults import Faults
from glowboard.tracker.switches.leading import Leading
from glowboard.tracker.switches.open_steps import SLIDE_MS, OpenSteps
from glowboard.tracker.switches.slow_search import CALM_STEPS, SlowSearch
from glowboard.tracker.switches.taking_back import Earlier
from glowboard.tracker.switches.touches import TouchLog
from hw_config.reading import DARK, LIGHT, OCCUPIED, Reading

MOST_STUCK = 2
"""More wrong squares than this are no faulty switch."""
MOST_IN_PLAY = 4
"""Wrong squares that an action in the making and a reply to it may leave."""
MANY_FLICKERS = 10


class SwitchTracker(Tracker):
    sees_touches = True

    def __init__(self, referee: Referee, in_place: bool, log: TouchLog | None = None) -> None:
        super().__init__(referee)
        self._record = record = referee.record
        self.linked, self.stirred = in_place, referee.now
        self._switches = log or TouchLog(record.game, record.state.occupied if in_place else 0)
        self._steps = OpenSteps(record)
        self._explainer = Explainer(self._switches, self._steps, referee)
        self._leading = Leading(record.state.board, not in_place)
        self._faults = Faults()
        self._accounts = Accounts(referee, self._switches, self._steps, self._explainer, self._faults)
        self._early = EarlyPieces(record.early)
        self._paused = False
        self._pending: list[Explanation] = []
        """What the board shows, until it has stood long enough."""
        self._since = referee.now
        self._asked: list[Explanation] = []
        self._asked_at = 0
        """The serial of the first touch after those that are asked about."""
        self._countdown: int | None = None
        self._slow = SlowSearch()
        self._given_up = -1
        """How long the record was when the players waved away the question of what came first."""

    # What it knows

    @property
    def leading(self) -> bool:
        return self._leading.under_way and not self._closed

    @property
    def exchange(self) -> int:
        return self._leading.exchange

    @property
    def sensed(self) -> int:
        return self._switches.raw

    @property
    def occupied(self) -> int:
        return self._switches.occupied

    @property
    def faulty(self) -> int:
        return self._faults.squares

    @property
    def wrong(self) -> int:
        return (self._record.state.occupied ^ self.occupied) & ~self._hidden

    @property
    def settling(self) -> bool:
        return bool(self._pending) or self._slow.due is not None

    @property
    def at_rest(self) -> bool:
        return self.linked and not (self.leading or self._pending or self.sensed != self.occupied or self.wrong)

    @property
    def flickering(self) -> Square | None:
        flickers = self._switches.flickers
        worst = max(flickers, key=flickers.__getitem__, default=None)
        return worst if worst is not None and flickers[worst] >= MANY_FLICKERS else None

    @property
    def placed_early(self) -> Sequence[Square | None]:
        return self._early.slots

    @property
    def query(self) -> Query | None:
        if not self._asked:
            return self._lost_track()
        first, options = self._asked[0], tuple(map(self._steps.proposal, self._asked))
        aloft = bool(first.steps) and first.last.weak
        certain = first.sure or (first.steps and first.last.gesture.confirm and not aloft)
        declinable = not certain or self._record.state.to_move is None
        passing = None if aloft else next((step.mover for step in first.steps if step.implied), None)
        if passing:
            doubt = Doubt.PASS
        elif not first.steps:
            doubt = Doubt.TAKE_BACK
        else:
            doubt = Doubt.DID_YOU_MEAN if declinable or len(options) == 1 else Doubt.WHICH
        return Query(doubt, options, declinable, aloft, passing, self._countdown)

    @property
    def unsensed(self) -> Sequence[Proposal]:
        return [self._steps.proposal(it) for it in self._accounts.unsensed]

    def _lost_track(self) -> Query | None:
        if self.leading or self.settling or not (self.linked and self._explainer.blind) or self._stopped:
            return None
        waited = self.referee.now >= self.stirred + self.referee.settings.lift_ms
        if self.wrong.bit_count() <= MOST_STUCK or not waited or self._given_up == self._steps.count:
            return None
        firsts = self._explainer.first_steps(self._hidden) if self._record.state.to_move else []
        count = self._steps.count
        options = (Proposal(count, (it.action,), (it.state,), mask_of(it.gesture.squares())) for it in firsts)
        return Query(Doubt.LOST_TRACK, tuple(options))

    def disturbance(self) -> Disturbance | None:
        """It follows the raw switches, so that hints do not wait for a lift to count as a touch."""
        state, pending, steady = self._record.state, self._pending, self.sensed == self.occupied
        if self._accounts.earlier:
            state = self._accounts.earlier.state
        if len(pending) == 1 and pending[0].sure:
            state = pending[0].last.state
            if steady or state.occupied != pending[0].last.occupied:
                return Settling(pending[0].squares)
        seen = ~self._hidden
        missing, extra = state.occupied & ~self.sensed & seen, self.sensed & ~state.occupied & seen
        if not missing | extra:
            return None
        moving = self.referee.now < self.stirred + self.referee.settings.settle_ms or not steady or bool(pending)
        struck = self._explainer.struck(missing)
        if missing and (moving or (missing.bit_count() == 1 and not extra | struck)):
            return Lifted(state, missing)
        return None if moving else Misplaced(state, missing, extra, struck)

    @property
    def _hidden(self) -> int:
        """Squares whose switches say nothing about the position."""
        hidden = self._record.game.unsensed | self._faults.squares
        if self._early.slots:
            hidden |= mask_of(self._early.squares)
        early = self._record.state.early()
        return hidden | early.squares if early and not self.leading else hidden

    @property
    def _lost(self) -> bool:
        return self.wrong.bit_count() > MOST_IN_PLAY * (1 if self._explainer.lost else 2)

    @property
    def _closed(self) -> bool:
        return self._record.state.to_move is None and not self._steps.open

    @property
    def _stopped(self) -> bool:
        return self._paused or self._closed

    # What it is told

    def due(self) -> int | None:
        return min((when for when, _ in self._timers()), default=None)

    def tick(self) -> None:
        self._begin(min(self._timers(), key=lambda timer: timer[0])[1]())

    def sense(self, reading: Reading) -> None:
        occupied, now = reading.mask(OCCUPIED + LIGHT + DARK), self.referee.now
        if self.linked:
            self._switches.report(occupied, now)
            return
        changed = self._switches.jump(occupied, now)
        self.linked, self.stirred = True, now
        if changed:
            self._explainer.missed_touches()
        self._begin(self._changed(changed, now))

    def lose(self) -> None:
        self.linked, self._countdown = False, None
        self._slow.drop()

    def pause(self, paused: bool) -> None:
        self._paused = paused
        self._begin(self._look())

    def hurry(self) -> None:
        self._begin(self._decide())

    def answer(self, option: int) -> None:
        if self._asked:
            self._begin(self._make(self._asked[option], self._asked_at, chosen=True))
        elif query := self._lost_track():
            self._begin(self._assume(*query.options[option].actions))

    def select(self, option: int) -> None:
        if self._asked and self._asked[0].last.gesture.usual:
            self._explainer.prefer(self._asked[option])
            self._countdown = self.referee.now + self.referee.settings.countdown_ms

    def vouch(self, option: int) -> None:
        found = self._accounts.unsensed[option]
        self._faults.dead |= found.fault
        self._drop_question()
        self._begin(self._assume(*found.actions))

    def dismiss(self) -> None:
        if not self._asked:
            self._given_up = self._steps.count
        self._drop_question()

    def ignore(self, squares: int) -> None:
        self._faults.dead |= squares
        self._begin(self._look())

    def follow_record(self, kept: int) -> None:
        steps, state = self._steps, self._record.state
        before, known = steps.last.state, steps.count
        undisturbed = not self._leading.under_way and before.to_move is not None and state.occupied == before.occupied
        if kept < known:
            steps.reset()
            self._early = EarlyPieces()
        else:
            steps.catch_up(self._switches.serial, self.referee.now)
        if kept == known == steps.count:
            self._begin(self._look())
        elif kept == known and (steps.open or (state.board == before.board and state.to_move is not None)):
            self._drop_question()
            self._begin(self._look())
        elif kept < known and undisturbed:
            self._begin(self._read_again(before.board))
        else:
            self._begin(self._lead_from(before.board))

    # Tokens

    def make_way(self, action: str) -> bool:
        made = self._complete(self._make_way(action))
        if made or allows(self._record.state, action) or self.sensed == self.occupied:
            return made
        # It may follow an action whose last touch is only a moment old.
        while self._switches.oldest_change():
            self._complete(self._touch())
        return self._complete(self._make_way(action))

    def _make_way(self, action: str) -> Finding[bool]:
        yield from self._slow.go_on(self.referee.now, math.inf)
        readings, blind = self._pending or self._asked, self._explainer.blind
        legal = action in self._record.state.legal
        named = [it for it in readings if it.actions[-1:] == (action,)]
        if legal:
            # It may be meant for now, unless hands were seen to do other actions before it.
            named = [it for it in named if all(not blind and not step.weak for step in it.by_hand[:-1])]
        if named:
            yield from self._make(named[0], self._switches.serial if self._pending else self._asked_at, chosen=True)
            return True
        if legal and blind and any(it.actions[:1] == (action,) for it in readings):
            yield from self._assume(action)
            return True
        yield from self._decide()
        if self._countdown is not None and not is_table_action(action) and allows(self._standing.last.state, action):
            yield from self._make(self._standing, self._asked_at)
        if (yield from self._restate(action)):
            return True
        if not allows(self._record.state, action):
            yield from self._make_what_precedes(action)
        return False

    def _assume(self, action: str) -> Work:
        """The players say that this was played unseen. The rest may then explain itself."""
        self._propose_told(self._steps.count, action)
        yield from self._look()

    def _restate(self, action: str) -> Finding[bool]:
        """Takes a token that says what the last open action was: that action, or one that hands would do alike."""
        steps, last = self._steps, self._steps.last
        if not (steps.open and last.by_hand):
            return False
        if action == last.action:
            return True
        before = self._record.state_at(steps.count - 1)
        if action not in before.legal or allows(last.state, action):
            return False
        meant, made = before.gesture(action), last.gesture
        alike = made.handle is not None and (meant.handle, meant.aim) == (made.handle, made.aim)
        if not alike and before.after(action).occupied != last.occupied:
            return False
        if not self._propose_told(steps.count - 1, action):
            return False
        moved = self._record.state.occupied != last.state.occupied
        yield from self._lead_from(last.state.board) if moved else self._look()
        return True

    def _make_what_precedes(self, action: str) -> Work:
        """Makes the offer, the usual answer, the move beside a wrong square or the pass that an action follows."""
        fitting = [found for found in self._asked if allows(found.last.state, action)]
        if fitting and (len(fitting) == 1 or fitting[0].last.gesture.usual):
            selected = (found for found in fitting if found.last.action == self._explainer.selected)
            yield from self._make(next(selected, fitting[0]), self._asked_at)
            return
        if self.linked and self._faults.may_excuse and not (self.leading or self._stopped):
            ripe, _ = self._explainer.ripe(self.wrong, 0)
            despite = yield from self._explainer.despite_a_fault(self._hidden, self.wrong, ripe)
            if len(despite) == 1 and allows(despite[0].last.state, action):
                yield from self._make(despite[0], self._switches.serial)
                return
        state = self._record.state
        for skipped in state.touching.get(None, ()):
            if state.gestures[skipped].press is Press.IMPLIED and allows(state.after(skipped), action):
                self._propose_told(self._steps.count, skipped)
                return

    def _propose_told(self, keep: int, action: str) -> bool:
        """An action for which the players' word is the evidence."""
        proposal = Proposal(keep, (action,), (self._record.state_at(keep).after(action),), chosen=True)
        if self.referee.consider(proposal) is not Verdict.ACCEPTED:
            return False
        if keep < self._steps.count:
            self._steps.forget_last()
        self._steps.catch_up(self._switches.serial, self.referee.now)
        return True

    # How it goes on

    @property
    def _standing(self) -> Explanation:
        """The answer that a countdown makes."""
        return next((it for it in self._asked if it.actions[-1:] == (self._explainer.selected,)), self._asked[0])

    def _timers(self) -> list[tuple[int, Callable[[], Work]]]:
        settings = self.referee.settings
        timers: list[tuple[int, Callable[[], Work]]] = []
        if change := self._switches.oldest_change():
            timers.append((change[1] + settings.touch_ms, self._touch))
        if self._pending:
            timers.append((self._since + settings.settle_ms, self._decide))
        if self._countdown is not None:
            timers.append((self._countdown, lambda: self._make(self._standing, self._asked_at)))
        if self._slow.due is not None:
            timers.append((self._slow.due, lambda: self._slow.go_on(self.referee.now)))
        if self._accounts.recheck is not None:
            timers.append((self._accounts.recheck, self._look))
        return timers

    def _touch(self) -> Work:
        change = self._switches.oldest_change()
        assert change is not None
        square, ms = change
        if ms - self.stirred >= self.referee.settings.touch_ms and not self._lost:
            # Hands may be going on from an action, which must be made before this touch can blur it.
            yield from self._slow.go_on(self.referee.now, CALM_STEPS)
        if self._pending and self._goes_on(square, ms):
            yield from self._decide()
        if self._countdown is not None and self._cuts_the_countdown_short(square, ms):
            yield from self._make(self._standing, self._asked_at)
        self._switches.confirm(square)
        self.stirred = ms
        yield from self._changed(1 << square, ms)

    def _cuts_the_countdown_short(self, square: Square, ms: int) -> bool:
        """The next piece is lifted. After a win, that is the tidying up, which may begin with the winning piece."""
        answer = self._standing
        outcome = answer.last.state.outcome
        if answer.sure and outcome and answer.last.mover in outcome.winners:
            return answer.is_left_for(square) or ms - answer.last.finished >= SLIDE_MS
        return bool(self.occupied >> square & 1 and answer.last.shaky and answer.is_left_for(square))

    def _goes_on(self, square: Square, ms: int) -> bool:
        """Whether a touch is of the hands' next action. One in the same instant may be of a slide or a knock."""
        shown = self._pending[0]
        if shown.back_to is not None and self._switches.log[-1].square == square:
            return False
        if ms - self._since < self.referee.settings.touch_ms:
            handle, aim = shown.last.gesture.handle, shown.last.gesture.aim
            if not shown.sure or handle is None or aim is None or self._since - shown.last.begun < KNOCK_MS:
                return False
            plain = len(shown.by_hand) == 1 and shown.kept == len(self._steps.open)
            lift = self.occupied >> square & 1
            if self._switches.beside(aim, square) and not (plain and lift):
                return False
        return shown.is_left_for(square)

    def _changed(self, squares: int, ms: int) -> Work:
        self._faults.alive(squares)
        self._leading.exchange &= ~(squares & self.occupied)
        early = None if self.leading else self._record.state.early()
        if early:
            for square in sorted(squares_in(squares & early.squares), key=lambda it: self.occupied >> it & 1):
                self._early.touched(square, bool(self.occupied >> square & 1))
            if squares and not squares & ~early.squares:
                return
        asked = self._asked
        if asked and (not asked[0].steps or asked[0].last.weak or squares & asked[0].squares):
            self._asked = []
        yield from self._look(ms)

    def _look(self, ms: int | None = None) -> Work:
        """Works out afresh what the board shows."""
        self._pending, self._accounts.unsensed, self._accounts.recheck = [], [], None
        if self._slow.drop():
            self._explainer.lose_track()
        if self._faults.excused:
            state = self._record.state
            self._faults.excused &= state.occupied ^ self.occupied | self._switches.misfits(state)
        if not self._asked:
            self._countdown = None
        if self.leading and self.linked:
            self._end_lead()
            if not (self.leading or self._stopped):
                yield from self._admit_early()
        if self._stopped or not self.linked or (self.leading and not self._steps.open):
            self._asked, self._countdown = [], None
            return
        search = self._find(self.referee.now if ms is None else ms)
        if self.wrong:
            yield from self._slow.begin(search, self.referee.now, self._lost)
        else:
            yield from search

    def _find(self, since: int) -> Work:
        accounts, hidden, wrong = self._accounts, self._hidden, self.wrong
        if self.leading:
            self._pending = yield from accounts.of_an_unfinished_action(hidden, wrong, self._leading.owed & wrong)
        else:
            self._pending = yield from accounts.of_play(hidden, wrong)
        if self._pending and self._asked and _same(self._pending, self._asked):
            self._pending, self._asked_at = [], self._switches.serial
        elif self._pending or not self.wrong:
            self._asked, self._countdown = [], None
        self._since = since

    def _lead_from(self, before: Board) -> Work:
        self._leading.begin(before, self._record.state.board, lambda: self.wrong)
        self._drop_question()
        self._explainer.made(self._switches.serial)
        yield from self._look()

    def _read_again(self, before: Board) -> Work:
        """After a revision that moves no piece, what hands have done since may at last be legal."""
        self._leading.begin(before, self._record.state.board, lambda: self.wrong)
        self._leading.call_off(self.occupied)
        self._drop_question()
        self._explainer.made(self._explainer.mark)
        yield from self._look()

    def _end_lead(self) -> None:
        wrong = self.wrong
        if self._leading.ends(wrong, self.occupied):
            self._steps.last.occupied = self._record.state.occupied
            self._explainer.forget()
            self._early.keep_only(self.occupied)
            times = {square: self._switches.changed.get(square, self.referee.now) for square in squares_in(wrong)}
            for square in sorted(times, key=times.__getitem__):
                self._switches.note(square, times[square])

    def _decide(self) -> Work:
        yield from self._slow.go_on(self.referee.now, math.inf)
        found, self._pending = self._pending, []
        if len(found) == 1 and found[0].sure:
            yield from self._make(found[0], self._switches.serial)
        elif found:
            first, self._asked, self._asked_at = found[0], found, self._switches.serial
            if first.back_to is not None:
                self._accounts.earlier = Earlier(first.back_to, first.last.state, self._asked_at, self._since)
            usual = first.sure and first.last.gesture.usual
            if (usual or sum(each.countdown for each in found) == 1) and self._record.state.to_move is not None:
                self._countdown = self._since + self.referee.settings.countdown_ms

    def _drop_question(self) -> None:
        self._asked, self._countdown, self._accounts.earlier = [], None, None
        self._explainer.forget_nudges()

    def _make(self, found: Explanation, serial: int, chosen: bool = False) -> Work:
        if found.back_to is not None:
            yield from self._go_back(found)
            return
        steps, explainer, held = self._steps, self._explainer, list(self._record.held)
        lifted_at = self._switches.lifted_since(steps.last.gesture.aim, steps.last.finished)
        verdict = self.referee.consider(steps.proposal(found, chosen=chosen, lifted_at=lifted_at))
        self._asked, self._pending, self._countdown = [], [], None
        if verdict is not Verdict.ACCEPTED:
            self._asked, self._asked_at = [found] * (verdict is Verdict.HELD), serial
            return
        self._faults.excused |= found.fault
        self._accounts.earlier = None
        explainer.making(found, held, closing=chosen or self.referee.settings.touch_move)
        steps.take(found, explainer.mark)
        if found.steps:
            # Whoever has confirmed it, it no longer hangs on a later action.
            found.last.weak = False
        steps.catch_up(serial, self.referee.now)
        explainer.made(explainer.mark if found.partial else serial)
        left, shortcut = found.last.state, found.last.occupied != found.last.state.occupied
        standing = left.board
        if shortcut and (carry := found.last.gesture.shortcut) and carry.target is not None:
            standing = {**standing, carry.target: (Piece(found.last.mover, ""),)}
        owed = found.last.occupied ^ left.occupied | left.occupied ^ self._record.state.occupied
        self._leading.hands_have_left(standing, owed)
        yield from self._look()
        yield from self._admit_early()

    def _go_back(self, found: Explanation) -> Work:
        """What has been played from there is then read like any other action, so it stays open."""
        mark = self._accounts.earlier.mark if self._accounts.earlier and found.steps else self._switches.serial
        accepted = self.referee.consider(self._steps.proposal(found)) is Verdict.ACCEPTED
        self._pending = []
        self._drop_question()
        if accepted:
            self._steps.reset()
            self._explainer.made(mark)
            yield from self._look()
            yield from self._decide()

    def _admit_early(self) -> Work:
        while not self._record.state.early() and (square := self._early.take()) is not None:
            self._switches.note(square, self.referee.now)
            yield from self._look()
            yield from self._decide()


def _same(some: list[Explanation], others: list[Explanation]) -> bool:
    return [_gist(it) for it in some] == [_gist(it) for it in others]


def _gist(found: Explanation) -> tuple[object, ...]:
    return found.kept, found.back_to, found.actions, found.sure
