"""The squares that have a meaning, and the paths between squares. Pairs hold seat 1's value, then seat 2's."""

from engine.memo import memo
from engine.squares import AROUND, Direction, Square, grid, mask_of

GRID = grid(10)
NAMES = GRID.names
SQUARES = range(100)

TERRITORIES = (mask_of(range(50)), mask_of(range(50, 100)))
HOMES = GRID.squares("e1 f10")
HELLS = GRID.squares("a1 j10")
ZONES = (mask_of(range(1, 40)), mask_of(range(60, 99)))
"""Four ranks each, less the hell."""
GATES = tuple(mask_of(GRID.steps(hell, AROUND)) for hell in HELLS)
TOUCHING_HOMES = tuple(mask_of(GRID.steps(home, AROUND)) for home in HOMES)

MOUNTAINS = mask_of(GRID.squares("c5 h6"))
WATER = mask_of(GRID.squares("e5 f5 e6 f6"))
FORESTS = mask_of(GRID.squares("a6 b6 i5 j5"))


@memo()
def paths(
    source: Square, steps: int, directions: tuple[Direction, ...], closed: int, may_turn: bool
) -> tuple[tuple[int, int], ...]:
    """Each path of exactly that many steps, as the mask of its last square and the mask of those passed through."""
    found = []
    for ways in [directions] if may_turn else [(direction,) for direction in directions]:
        walks: list[tuple[Square, ...]] = [(source,)]
        for _ in range(steps):
            walks = [
                (*walk, to)
                for walk in walks
                for to in GRID.steps(walk[-1], ways)
                if to not in walk and not closed >> to & 1
            ]
        found += [(1 << walk[-1], mask_of(walk[1:-1])) for walk in walks]
    return tuple(found)


def listed(mask: int) -> str:
    """A few squares in words: "b1, a2 or b2"."""
    *most, last = (NAMES[square] for square in SQUARES if mask >> square & 1)
    return f"{', '.join(most)} or {last}" if most else last
