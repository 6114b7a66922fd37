"""Squares are plain integers, `rank * size + file`, with a1 as 0. A set of them is often a mask, a bit a square."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeAlias

Square: TypeAlias = int
Direction: TypeAlias = tuple[int, int]

FILES = "abcdefghijkl"
STRAIGHT: tuple[Direction, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL: tuple[Direction, ...] = ((1, 1), (1, -1), (-1, -1), (-1, 1))
AROUND = STRAIGHT + DIAGONAL


class Grid:
    """The names and geometry of one size of board."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.names = tuple(f"{FILES[file]}{rank + 1}" for rank in range(size) for file in range(size))
        self.index = {name: square for square, name in enumerate(self.names)}

    def squares(self, names: str) -> tuple[Square, ...]:
        """The squares of a list such as "d4 e4"."""
        return tuple(self.index[name] for name in names.split())

    def named_in(self, action: str) -> list[Square]:
        """The squares that a token names, in order."""
        return [self.index[name] for name in re.findall(r"[a-l]\d\d?", action) if name in self.index]

    def step(self, square: Square, direction: Direction) -> Square | None:
        """The square that many files and ranks away, or None off the board."""
        file, rank = square % self.size + direction[0], square // self.size + direction[1]
        return rank * self.size + file if 0 <= file < self.size and 0 <= rank < self.size else None

    def steps(self, square: Square, directions: Iterable[Direction]) -> tuple[Square, ...]:
        return tuple(to for direction in directions if (to := self.step(square, direction)) is not None)

    def ray(self, square: Square, direction: Direction) -> tuple[Square, ...]:
        """Every square from the next one to the edge."""
        to = self.step(square, direction)
        return () if to is None else (to, *self.ray(to, direction))


@cache
def grid(size: int) -> Grid:
    return Grid(size)


def mask_of(squares: Iterable[Square]) -> int:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def squares_in(mask: int) -> Iterator[Square]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
