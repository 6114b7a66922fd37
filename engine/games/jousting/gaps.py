"""A two-player board as its gaps. Where a file's jousters stand, and which file it is, make no difference."""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import TypeAlias

from engine.games.jousting.lists import List, free_ahead

Gaps: TypeAlias = tuple[int, ...]
"""The empty squares between the jousters of each file, rising."""

AT_HOME = 6
BOARDS: tuple[Gaps, ...] = tuple(combinations_with_replacement(range(AT_HOME + 1), 8))
NUMBERS = {gaps: number for number, gaps in enumerate(BOARDS)}


def gaps_of(lists: Iterable[List]) -> Gaps:
    return tuple(sorted(free_ahead(pair, 0) for pair in lists))
