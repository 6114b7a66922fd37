"""The kitchen floor: its havens, and where a bug can run."""

from engine.memo import memo
from engine.move_tokens import GRID, MOVES, SQUARES
from engine.squares import AROUND, Square, mask_of

HAVENS = mask_of(GRID.squares("a1 c1 e1 g1 h2 a3 h4 a5 h6 a7 b8 d8 f8 h8"))
MIDDLE = mask_of(rank * 8 + file for rank in range(2, 6) for file in range(2, 6))
NEAR = tuple(mask_of(GRID.steps(square, AROUND)) for square in SQUARES)


@memo()
def _outlook(square: Square, neighbours: int) -> tuple[tuple[str, ...], int]:
    """A bug's steps, and a mask of the squares just behind its neighbours. At most 256 entries a square."""
    steps, behind = [], 0
    for direction in AROUND:
        ray = GRID.ray(square, direction)
        if ray and not neighbours >> ray[0] & 1:
            steps.append(MOVES[square][ray[0]])
        elif len(ray) > 1:
            behind |= 1 << ray[1]
    return tuple(steps), behind


def runs(bugs: int, occupied: int) -> list[str]:
    """Every step and every chain of jumps of the bugs in a mask.

    A chain moves two squares at a time, so it never jumps over its own start nor ends where a step would, and
    coming back to the start reaches nothing new. The start may therefore be left marked as occupied.
    """
    actions: list[str] = []
    while bugs:
        source = bugs.bit_length() - 1
        bugs ^= 1 << source
        steps, behind = _outlook(source, occupied & NEAR[source])
        actions += steps
        tokens, seen, landings = MOVES[source], occupied, behind & ~occupied
        while landings:
            landing = landings.bit_length() - 1
            actions.append(tokens[landing])
            seen |= 1 << landing
            landings = (landings | _outlook(landing, occupied & NEAR[landing])[1]) & ~seen
    return actions


def can_run(bugs: int, occupied: int) -> bool:
    """Nearly always the first bug tried has an empty square beside it."""
    return bool(bugs and (NEAR[bugs.bit_length() - 1] & ~occupied or runs(bugs, occupied)))
