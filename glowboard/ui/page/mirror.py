"""The page's own copy of the game in play.

A position may work on shared scratch data while it answers, so the loop's positions are not for another thread.
"""

from collections import deque
from collections.abc import Sequence

from engine import games
from engine.arrangement import arranged
from engine.game import State
from glowboard.record.game_record import shared_length
from glowboard.scene.scene import GameFacts
from glowboard.storage.history.steps import ToldAction, step
from glowboard.ui.page.move_list import ListedAction, fighting, listed

RECENT = 60
"""How many of the last actions the page can correct."""


class Mirror:
    def __init__(self, facts: GameFacts) -> None:
        self.game = games.load(facts.name, {name: str(value) for name, value in facts.options.items()})
        self._start = arranged(self.game, facts.arrangement)
        self.actions: Sequence[str] = ()
        self.listed: list[ListedAction] = []
        self._recent: deque[tuple[State, ToldAction, State | None]] = deque(maxlen=2 * RECENT)
        """Each step, with the position before it and that in which its fight began.

        The older half is there to refill the list after an undo.
        """

    @property
    def state(self) -> State:
        return self._recent[-1][1].state if self._recent else self._start

    def follow(self, actions: Sequence[str]) -> None:
        kept = shared_length(tuple(self.actions), tuple(actions))
        for _ in range(min(len(self.actions) - kept, len(self._recent))):
            self._recent.pop()
        if len(self._recent) < min(kept, RECENT):
            self._recent.clear()
            kept = 0
        del self.listed[kept:]
        for action in actions[kept:]:
            before, under_way = self.state, self._recent[-1][2] if self._recent else None
            taken = step(before, action)
            fight = (under_way or before) if taken.chance and fighting(before) else None
            self._recent.append((before, taken, fight))
            self.listed.append(listed(taken, fight))
        self.actions = actions

    def recent(self) -> list[ToldAction]:
        return [taken for _, taken, _ in self._recent][-RECENT:]

    def before(self, index: int) -> State | None:
        """The position in which one of the recent actions was played."""
        back = len(self.actions) - index
        return self._recent[-back][0] if 0 < back <= len(self._recent) else None
