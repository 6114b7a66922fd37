"""Finds the sequences of legal actions that account for the board, and ranks them."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from engine.squares import mask_of
from engine.terms import CHANCE, Press
from glowboard.line import roll_due
from glowboard.tracker.evidence import KNOCK_MS, Evidence, Step

# The search explodes once the record is wrong and play goes on, so it is bounded every way.
BEAM = 32
UNORDERED_BEAM = 400
BUDGET = 4000
DEPTH = 16
CATCH_UP = 3
"""Unseen actions that may reach past the end of a turn."""
MOST_WEAK = 3
MOST_SQUARES = 4
"""That one action changes."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """Keep the first `kept` open steps, and add `steps`."""

    kept: int
    steps: tuple[Step, ...]
    last: Step
    """Where it leaves the board; with no steps, the root."""
    rolls: tuple[str, ...] = ()
    """Known rolls that it has not used."""
    turns: tuple[Hashable, ...] = ()
    """The positions at which the seat to move changed. Explanations that share them, and their end, agree."""
    weak: int = 0
    novel: int = 0
    """Actions that are not among the open ones."""
    disorder: int = 0
    """Pairs of actions that hands finished the other way round."""
    sure: bool = False
    """Hands have shown it beyond doubt, unless another explanation is as good."""
    fault: int = 0
    """A square that it leaves unexplained, as a mask."""

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(step.action for step in self.steps)

    @property
    def by_hand(self) -> list[Step]:
        return [step for step in self.steps if step.by_hand]

    @property
    def squares(self) -> int:
        return mask_of(square for step in self.steps for square in step.gesture.squares())

    def outcome(self) -> Hashable:
        return self.kept if not self.steps else self.turns, self.last.state.key()


class Search:
    def __init__(self, closed: Step, open_steps: Sequence[Step], held: Sequence[str], pass_ms: int) -> None:
        self._closed = closed
        self._open = open_steps
        self._held = held
        self._pass_ms = pass_ms
        self._tokens = tuple(step.action for step in open_steps)
        self._seat = next((step.mover for step in reversed(open_steps) if step.by_hand), None)
        self._budget = BUDGET

    def further(self, evidence: Evidence) -> list[Explanation]:
        """Explanations that leave the open actions as they are."""
        return [self._judged(found, True) for found in self._from(len(self._open), evidence) if found.steps]

    def changes(self, kept: int, evidence: Evidence, fresh: int) -> list[Explanation]:
        """Explanations that alter the open actions from `kept` on. `fresh` has the squares set down on since."""
        standing = [step.action for step in self._open[kept:] if step.by_hand]
        return [
            self._judged(found, bool(fresh & (found.squares | ~self._open[-1].occupied)))
            for found in self._from(kept, evidence)
            if [step.action for step in found.by_hand][: len(standing)] != standing
        ]

    def settles(self, found: Sequence[Explanation]) -> bool:
        """Whether no change could rank above these."""
        return any(self._rank(each)[:2] == (0, False) for each in found)

    def best(self, found: Sequence[Explanation], touched: int) -> list[Explanation]:
        """The best explanation, or all that are as good and disagree, the usual one first."""
        if not found:
            return []
        ranks = [(*self._rank(each), (touched & ~each.squares).bit_count(), self._unusual(each)) for each in found]
        lowest = min(ranks)
        tied = [each for each, rank in zip(found, ranks, strict=True) if rank == lowest]
        tied.sort(key=lambda each: [step.gesture.rank for step in each.steps])
        distinct: dict[Hashable, Explanation] = {}
        for each in tied:
            distinct.setdefault(each.outcome(), each)
        return list(distinct.values())

    def _rank(self, found: Explanation) -> tuple[int, ...]:
        kept = self._open[: found.kept]
        change = found.kept < len(self._open)
        by_another = not change and any(step.mover != self._seat for step in found.by_hand)
        weak = (
            found.weak + sum(step.weak or step.shaky for step in kept) + (change and not found.sure and not found.weak)
        )
        count = sum(step.by_hand for step in kept) + len(found.by_hand)
        return weak, not by_another, count, change, found.novel, found.disorder

    @staticmethod
    def _unusual(found: Explanation) -> int:
        """Where play has gone on past a question, the usual answer stands."""
        return sum(not step.gesture.usual for step in found.by_hand[:-1])

    def _judged(self, found: Explanation, shown: bool) -> Explanation:
        steps = found.by_hand
        sure = shown and not (steps and (steps[-1].weak or steps[-1].gesture.confirm))
        if found.weak and found.disorder:
            sure = False
        if found.kept < len(self._open) and not any(step.weak for step in self._open):
            sure &= not any(a.mover != b.mover and a.finished > b.finished for a, b in pairwise(steps))
        for chance, step in pairwise(found.steps):
            # The seat that would pass has hardly had time to see its chance.
            if chance.implied and chance.action not in self._tokens and step.begun - chance.finished < self._pass_ms:
                sure = False
        return replace(found, sure=sure)

    def _from(self, kept: int, evidence: Evidence) -> list[Explanation]:
        """Breadth first, until some explanation needs no weak step."""
        root = self._open[kept - 1] if kept else self._closed
        rolls = (*(step.action for step in self._open[kept:] if step.mover == CHANCE), *self._held)
        level = [Explanation(kept, (), root, rolls)]
        found = [] if evidence.differences(root) else list(level)
        if found and kept < len(self._open):
            return found
        for depth in range(DEPTH):
            following: dict[Hashable, Explanation] = {}
            for path in level:
                for longer in self._longer(path, evidence, depth):
                    key = longer.outcome(), longer.last.occupied
                    if key not in following or self._promise(longer) < self._promise(following[key]):
                        following[key] = longer
            level = []
            for path in following.values():
                (level if evidence.differences(path.last) else found).append(path)
            if not level or self._budget <= 0 or any(path.steps and not path.weak for path in found):
                break
            if evidence.ordered:
                level = sorted(level, key=self._promise)[:BEAM]
            else:
                level = sorted(level, key=lambda path: evidence.differences(path.last).bit_count())[:UNORDERED_BEAM]
        return found

    @staticmethod
    def _promise(path: Explanation) -> tuple[int, ...]:
        return path.weak, path.novel, path.disorder, sum(step.finished for step in path.steps)

    def _longer(self, path: Explanation, evidence: Evidence, depth: int) -> Iterator[Explanation]:
        if path.steps and path.last.gesture.confirm:
            return
        for start in self._starts(path):
            state = start.last.state
            if not evidence.ordered:
                in_turn = state.steps_left() is not None or all(step.mover == state.to_move for step in start.steps)
                reach = (CATCH_UP - depth) * MOST_SQUARES
                if not in_turn and evidence.differences(start.last).bit_count() > reach:
                    continue
                if not in_turn and depth >= CATCH_UP:
                    continue
            for step in evidence.steps(start.last):
                self._budget -= 1
                if not step.weak or self._may_be_weak(start, step, evidence):
                    yield self._with(start, step)
            if self._budget <= 0:
                return

    @staticmethod
    def _may_be_weak(path: Explanation, step: Step, evidence: Evidence) -> bool:
        if path.weak >= MOST_WEAK or (path.weak and step.occupied == path.last.occupied):
            return False
        together = (abs(other.finished - step.finished) < KNOCK_MS for other in path.steps if other.weak)
        return not (evidence.ordered and any(together))

    def _starts(self, path: Explanation) -> Iterator[Explanation]:
        """The places from which hands may go on: past the known rolls, and past a pass too."""
        while (roll := roll_due(path.last.state, path.rolls)) is not None:
            rest = list(path.rolls)
            rest.remove(roll)
            path = replace(self._unhanded(path, roll), rolls=tuple(rest))
        state = path.last.state
        if not state.to_move or path.last.occupied != state.occupied:
            return
        yield path
        for action in state.touching.get(None, ()):
            if state.gestures[action].press is Press.IMPLIED:
                yield from self._starts(self._unhanded(path, action))

    def _unhanded(self, path: Explanation, action: str) -> Explanation:
        last, mover = path.last, path.last.state.to_move
        assert mover is not None
        step = Step(action, mover, last.state.after(action), last.occupied, used=last.used, finished=last.finished)
        step.implied = mover != CHANCE
        return self._with(path, step)

    def _with(self, path: Explanation, step: Step) -> Explanation:
        handed_over = step.state.to_move != step.mover
        counts = step.by_hand and not step.weak
        later = sum(it.finished > step.finished for it in path.steps if it.by_hand and not it.weak) if counts else 0
        return Explanation(
            path.kept,
            (*path.steps, step),
            step,
            path.rolls,
            (*path.turns, step.state.key()) if handed_over else path.turns,
            path.weak + step.weak,
            path.novel + (step.by_hand and step.action not in self._tokens),
            path.disorder + later,
        )
