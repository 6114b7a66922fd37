"""How much of the likeliest history is beyond doubt at one moment, and what to ask about the rest."""

from collections.abc import Sequence
from functools import cached_property

from engine.squares import squares_in
from engine.terms import CHANCE
from glowboard.settings import Settings
from glowboard.tracker.camera.histories import Histories, courses
from glowboard.tracker.camera.search import MARGIN
from glowboard.tracker.camera.sightings import Sightings
from glowboard.tracker.camera.steps import History, Stride
from glowboard.tracker.interface import Doubt

COVERED_SETTLE = 3
"""With an arm over the board, an action must show this many times as long."""
MOST_MISREAD = 4
"""A history that needs more squares than this to be plainly misread at once explains nothing."""


class Judgement:
    """`selected` is the action that the players have stepped to, and `astray` has the squares of an illegal move."""

    def __init__(
        self, histories: Histories, sightings: Sightings, settings: Settings, now: int, selected: str, astray: int
    ) -> None:
        self._histories, self._sightings, self._settings, self._now = histories, sightings, settings, now
        self._selected, self._astray = selected, astray
        self.wake: int | None = None
        """When waiting alone may change it."""
        self.rivals = self._rivals()
        """The likeliest history, and then those that are nearly as likely."""
        self.best = self.rivals[0]

    def has_passed(self, moment: int) -> bool:
        if moment > self._now:
            self.wake = min(moment, self.wake or moment)
        return moment <= self._now

    # Which histories count

    def _rivals(self) -> list[History]:
        least = self._histories.best.cost
        near = [it for it in self._histories.all if it.cost < least + MARGIN]
        near.sort(key=lambda it: (int(it.cost - least), [self._unusual(stride) for stride in it.strides], it.cost))
        alike = [it for it in near if it.look == near[0].look]
        if any(it.undone for it in alike):
            first = min(map(self._precedence, alike))
            near = [it for it in near if it.look != near[0].look or self._precedence(it) == first]
        return [near[0], *(it for it in near[1:] if not (self._passed_over(it, near[0]) or self._moot(it, near[0])))]

    def _unusual(self, stride: Stride) -> tuple[bool, bool, int]:
        return stride.stage.action != self._selected, not stride.gesture.usual, stride.gesture.rank

    def _precedence(self, history: History) -> tuple[bool, int]:
        """Another seat's action wins over a change to the open ones, and otherwise the fewest actions win."""
        by_hand = [it.stage.mover for it in history.strides if it.changed]
        by_another = not history.undone and any(mover != self._histories.last_seat for mover in by_hand)
        told = any(it.stage.foretold and it.changed for it in history.strides) and not history.undone
        return not (by_another or told), self._histories.made_by_seats(history.base) + len(by_hand)

    def _passed_over(self, rival: History, best: History) -> bool:
        """Whether it differs only in an answer, and play has gone on with the usual or the selected one."""
        if rival.base is not best.base or len(rival.strides) != len(best.strides):
            return False
        for index, (theirs, ours) in enumerate(zip(rival.strides, best.strides, strict=True)):
            if theirs.stage.action != ours.stage.action:
                stands = ours.gesture.usual or (theirs.gesture.usual and ours.stage.action == self._selected)
                stands |= ours.stage.action == self._selected != "" and self._among_usual(index)
                gone_on = any(it.landed for it in best.strides[index + 1 :])
                if not (theirs.stage.look == ours.stage.look and gone_on and stands):
                    return False
        return True

    def _moot(self, rival: History, best: History) -> bool:
        """Whether it disputes only the record's way to a position, which no later picture could settle."""
        end = self._histories.recorded.base
        return best.base is end and rival.base is not end and rival.stage.state.key() == best.stage.state.key()

    def _among_usual(self, index: int) -> bool:
        return any(stride.gesture.usual for it in self._histories.all for stride in it.strides[index : index + 1])

    # What is beyond doubt

    @cached_property
    def agreed(self) -> int | None:
        """How many of the best history's strides all its rivals share. None if not even its base."""
        theirs = [set(courses(it)) for it in self.rivals[1:]]
        shared = (made for made, it in enumerate(courses(self.best)) if all(it in each for each in theirs))
        return max(shared, default=None)

    @cached_property
    def plausible(self) -> int:
        """How many of them are not made senseless by what the best history leaves unexplained."""
        best, sightings = self.best, self._sightings
        left = sightings.plain(best.off & ~best.owed, best.look)
        displaced = sightings.displaced(left, best.look)
        if not displaced and left.bit_count() <= MOST_MISREAD:
            return len(best.strides)
        come = left & ~sightings.empty or left
        # One piece may have been lifted before a legal action and set down after it. Several have not.
        since = min(
            sightings.of[square].since for square in squares_in(left if left.bit_count() > MOST_MISREAD else come)
        )
        for index, stride in enumerate(best.strides):
            seen = sightings.newest(self._lasting(index) & stride.shown)
            if stride.changed & left or (stride.changed and seen > since):
                break
            # A piece that has come to light later may have been placed sooner.
            if stride.is_anyones_placing(sightings) and seen > min(sightings.of[it].before for it in squares_in(come)):
                break
            # In one picture with a legal action, another seat's piece that is astray can only have come second.
            shade = stride.stage.look.light if stride.arrivals & stride.stage.look.light else stride.stage.look.dark
            own = sightings.seen.light if shade == stride.stage.look.light else sightings.seen.dark
            if seen == since and (left.bit_count() > 2 or come & own or not stride.arrivals & shade):
                break
        else:
            return len(best.strides)
        # An illegal move uses up a turn. If turns go on in order beside it, two squares are misread.
        rest = best.strides[index:]
        in_turn = len({it.stage.mover for it in rest if it.landed}) > 1
        misread = in_turn and left.bit_count() < MOST_MISREAD and not any(it.changed & left for it in rest)
        return len(best.strides) if misread else index

    @property
    def in_order(self) -> bool:
        return not any(it.out_of_turn for it in self.best.strides)

    @cached_property
    def set_down(self) -> bool:
        """Whether anything speaks for the best history but pieces that are gone, and so may be in the air."""
        best, recorded = self.best, self._histories.recorded
        come = recorded.off & ~recorded.owed & ~best.off & ~self._sightings.empty
        told = any(it.stage.foretold and it.landed for it in best.strides)
        return bool(come) or told or sum(it.landed for it in best.strides) > 2

    def made(self) -> int | None:
        """How many of the best history's strides to propose. None if there is nothing to propose."""
        best, count = self.best, None
        if self.agreed is None or best is self._histories.recorded or not self.in_order:
            return None
        # What is recorded is changed only for a picture that the change explains.
        if best.base is not self._histories.recorded.base and self._sightings.displaced(
            best.off & ~best.owed, best.look
        ):
            return None
        for index in range(min(self.agreed, self.plausible)):
            if best.strides[index].changed:
                if not self._is_made(index):
                    break
                count = index + 1
        if not best.strides and self.set_down:
            stood = self._has_stood(self._histories.recorded.look.differences(best.look), best.look.occupied, -1)
            return 0 if stood else None
        return count

    def _is_made(self, index: int) -> bool:
        stride, later = self.best.strides[index], self.best.strides[index + 1 :]
        if stride.gesture.confirm and not stride.stage.foretold:
            return False
        if stride.gesture.countdown and any(it.shown for it in later):
            return True
        if not self.set_down or stride.may_be_anyones(self._sightings):
            return False
        answered = any(it.landed and (it.stage.mover != stride.stage.mover or it.stage.foretold) for it in later)
        lasting = self._lasting(index)
        if stride.landed:
            return answered or (not self.passing(index) and self._has_stood(lasting, stride.arrivals, stride.shown))
        unseen = lasting & stride.arrivals & ~self._sightings.visible
        if (lasting and not stride.shown) or stride.changed & self._astray or (unseen and self._sightings.covered):
            return False
        doubted = lasting & stride.arrivals & (self.best.off | self._sightings.unsure)
        return answered or (not doubted and any(it.landed for it in later))

    def passing(self, index: int) -> int | None:
        """The seat whose pass this stride implies before it has had time to see its chance."""
        strides = self.best.strides
        if not index or not strides[index - 1].implied or any(it.landed for it in strides[index + 1 :]):
            return None
        soon = self._sightings.newest(strides[index].shown) < self._histories.changed_at + self._settings.pass_ms
        return strides[index - 1].stage.mover if soon and self._settings.pass_ms else None

    def _lasting(self, index: int) -> int:
        """The squares that a stride changes and no later one does."""
        lasting = self.best.strides[index].changed
        for later in self.best.strides[index + 1 :]:
            lasting &= ~later.changed
        return lasting

    def _has_stood(self, squares: int, arrivals: int, shown: int) -> bool:
        sightings, settings, best = self._sightings, self._settings, self.best
        if sightings.plain(squares & best.off & ~best.owed, best.look).bit_count() * 3 > squares.bit_count():
            return False
        wait = settings.settle_ms * (COVERED_SETTLE if sightings.covered else 1)
        if squares & ~shown:
            if sightings.covered:
                return False
            wait = max(wait, settings.lift_ms)
        if not self.has_passed(sightings.newest(squares & shown) + wait):
            return False
        hidden = (sightings.of[square] for square in squares_in(squares & arrivals & shown & ~sightings.visible))
        return not sightings.covered or all(it.until - it.since >= settings.settle_ms for it in hidden)

    # What to ask

    @property
    def aloft(self) -> bool:
        strides = self.best.strides
        return not self.set_down or bool(strides and not strides[-1].landed)

    @cached_property
    def options(self) -> Sequence[History]:
        """What the board may show, whether or not it has stood long enough."""
        recorded = self._histories.recorded
        if self.best is recorded or self.plausible < len(self.best.strides):
            return ()
        if not self.best.strides and self._sightings.displaced(self.best.off, self.best.look):
            return ()
        return [it for it in self.rivals if it is not recorded]

    @property
    def twins(self) -> bool:
        """Whether the options differ only in a last action that looks the same."""
        endings = {(it.base, tuple(each.stage.action for each in it.strides[:-1])) for it in self.options}
        ways = {it.strides and (it.strides[-1].gesture.handle, it.strides[-1].gesture.aim) for it in self.options}
        return len(endings) == 1 and (len(ways) == 1 or len({it.look for it in self.options}) == 1)

    @property
    def doubt(self) -> Doubt:
        if not self.best.strides:
            return Doubt.TAKE_BACK
        if not self.aloft and self.passing(len(self.best.strides) - 1):
            return Doubt.PASS
        plain = len(self.options) > 1 and self.in_order and not self.aloft
        return Doubt.WHICH if plain else Doubt.DID_YOU_MEAN

    @property
    def self_evident(self) -> bool:
        """Whether the first option is so likely that a countdown makes it."""
        by_hand = [it for it in self.best.strides if it.changed and it.stage.mover != CHANCE]
        if len(by_hand) != 1 or not self.in_order or self._histories.recorded in self.rivals or self._selected:
            return False
        gesture = by_hand[0].gesture
        if gesture.countdown:
            return len(self.options) == 1 and not self.best.undone
        return gesture.usual and self.twins and self.doubt is Doubt.WHICH

    @property
    def stands_unanswered(self) -> bool:
        """Whether the best history may be recorded when no picture and no answer will ever come."""
        best, sightings = self.best, self._sightings
        if not (self.options and best.strides and self.in_order) or sightings.covered:
            return False
        if self._histories.recorded in self.rivals or not (
            len(self.options) == 1 or (best.ends_as_usual and self.twins)
        ):
            return False
        unsure = sightings.unsure | sightings.seen.occupied & ~sightings.sided
        touched = self._histories.proposal(best, best.strides).squares
        seen = all(it.shown or not self._lasting(index) for index, it in enumerate(best.strides))
        return seen and not (self.aloft and touched & unsure)
