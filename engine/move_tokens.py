"""The tokens of plain moves and placings on an 8×8 board, made once so that no search builds or parses a string."""

from engine.memo import memo
from engine.squares import Square, grid
from engine.terms import Gesture, move, put

GRID = grid(8)
NAMES = GRID.names
SQUARES = range(64)

MOVES = tuple(tuple(f"{source}-{target}" for target in NAMES) for source in NAMES)
"""`c2-c3`, by source and target."""
TAKES = tuple(tuple(f"{source}x{target}" for target in NAMES) for source in NAMES)
"""`c2xc3`, by source and target."""
PUTS = tuple(f"@{name}" for name in NAMES)


@memo(1024)
def ends(action: str) -> tuple[Square, Square]:
    """Where a move or capture starts and stops."""
    return GRID.index[action[:2]], GRID.index[action[3:]]


def placed(action: str) -> Square:
    """The square of a token such as `@d1` or `bomb:d1`."""
    return GRID.index[action[-2:]]


@memo(512)
def plain_gesture(action: str) -> Gesture:
    """The gesture of a move, capture or placing that shifts nothing else."""
    return put(placed(action)) if action[0] == "@" else move(*ends(action), takes=action[2] == "x")
