"""Whether a whole side of Battle Royal can force the capture of a lone piece, by working back from every capture.

python -m benchmarks.lone_piece

A table has an axis for the hunter's prince, jester and valet, and one for the prey. `draw_after` is left out.
"""

from collections.abc import Iterator

import numpy as np

from engine.games.battle_royal.pieces import JESTER, JESTER_BENDS, KINDS, PRINCE, PRINCE_LINES, VALET_LINES

GONE = 64
"""The place, on a hunter's axis, of a piece that has been taken."""
PREY = 3
SHAPE = (65, 65, 65, 64)
PLACES = np.ix_(*map(range, SHAPE))


def steps(kind: int, source: int) -> Iterator[tuple[int, list[int]]]:
    """Each target, with a mask for each way to it of the squares that must be empty."""
    if kind == JESTER:
        for (target, _, _), *ways in JESTER_BENDS[source]:
            yield target.bit_length() - 1, ways
        return
    for line in (PRINCE_LINES if kind == PRINCE else VALET_LINES)[source]:
        passed = 0
        for target, _, _ in line:
            yield target.bit_length() - 1, [passed]
            passed |= target


def at(axis: int, square: int) -> tuple[slice, ...]:
    return (*[slice(None)] * axis, slice(square, square + 1))


def open_to(axis: int, ways: list[int]) -> np.ndarray:
    """Where the pieces on the other axes leave one of the ways free."""
    found = np.False_
    for way in ways:
        free = np.array([not way >> square & 1 for square in range(GONE + 1)])
        one, two, three = (free[places] for other, places in enumerate(PLACES) if other != axis)
        found = found | one & two & three
    return found


def solve(prey: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions that are possible, and those of them in which the prey is to move and cannot escape."""
    possible = np.ones(SHAPE, bool)
    for one in range(4):
        for other in range(one):
            possible &= (PLACES[one] != PLACES[other]) | (PLACES[one] == GONE)
    lost = np.zeros(SHAPE, bool)
    while True:
        won = np.zeros(SHAPE, bool)
        for kind in range(3):
            for source in range(64):
                for target, ways in steps(kind, source):
                    won[at(kind, source)] |= open_to(kind, ways) & (lost[at(kind, target)] | (PLACES[PREY] == target))
        # A prey that steps onto a hunter takes it.
        for square in range(64):
            for kind in range(3):
                won[..., square][at(kind, square)] = won[..., square][at(kind, GONE)]
        caught, moves = possible.copy(), np.zeros(SHAPE, bool)
        for source in range(64):
            for target, ways in steps(prey, source):
                allowed = open_to(PREY, ways)
                caught[at(PREY, source)] &= ~allowed | won[at(PREY, target)]
                moves[at(PREY, source)] |= allowed
        if np.array_equal(caught := caught & moves, lost):
            return possible, lost
        lost = caught


def main() -> None:
    whole = (slice(GONE),) * 3
    for prey, kind in enumerate(KINDS):
        possible, lost = solve(prey)
        print(f"a lone {kind.name} to move is lost in {lost[whole].sum() / possible[whole].sum():.2%} of positions")


if __name__ == "__main__":
    main()
