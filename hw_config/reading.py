"""What a sensor says about the whole board at one moment."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import quote, unquote

EMPTY = "."
OCCUPIED = "x"
LIGHT = "w"
DARK = "b"
UNKNOWN = "?"
LETTERS = EMPTY + OCCUPIED + LIGHT + DARK + UNKNOWN

SURE = 6
"""The highest odds that a reading tells apart: about 400 to 1."""


class Odds(NamedTuple):
    """Natural logarithms of odds, as whole numbers from -SURE to SURE, so that a trace holds them exactly."""

    piece: int
    """That a piece stands on the square."""
    light: int
    """That such a piece is of the light side."""


_PLAIN_ODDS = {
    EMPTY: Odds(-SURE, 0),
    OCCUPIED: Odds(SURE, 0),
    LIGHT: Odds(SURE, SURE),
    DARK: Odds(SURE, -SURE),
    UNKNOWN: Odds(0, 0),
}
_AS_CELLS = bytes.maketrans(b"01", (EMPTY + OCCUPIED).encode())
_VERSION = "v2"
_SQUARE = re.compile(rf"([.xwb?])(?:([+-][0-{SURE}])([+-][0-{SURE}])?)?(?:\(([\w%.~-]{{1,40}})\))?", re.ASCII)


@cache
def _as_bits(letters: str) -> bytes:
    return bytes.maketrans(LETTERS.encode(), "".join("01"[cell in letters] for cell in LETTERS).encode())


@dataclass(frozen=True, slots=True)
class Reading:
    """One letter a square, in the order a1, b1, … so that square `rank * size + file` indexes `cells`.

    Switches give EMPTY and OCCUPIED; a camera also LIGHT and DARK where it can tell the side, and UNKNOWN.
    """

    size: int
    cells: str
    odds: tuple[Odds, ...] = ()
    """For each square, how likely each reading is. Empty where every letter is as sure as can be."""
    kinds: tuple[str, ...] = ()
    """For each square, the name of its piece's kind, or "" if that is not known. Empty where none is."""
    heights: tuple[float, ...] = ()
    """Only in a position that a camera is taught: for each square, how tall its piece is, in squares."""

    def __post_init__(self) -> None:
        # Readings that say the same are equal.
        if self.odds and all(_PLAIN_ODDS[cell] == odds for cell, odds in zip(self.cells, self.odds, strict=True)):
            object.__setattr__(self, "odds", ())
        if self.kinds and not any(self.kinds):
            object.__setattr__(self, "kinds", ())

    @classmethod
    def from_rows(cls, rows: list[str]) -> "Reading":
        """From rows as they are printed: the far rank first."""
        return cls(len(rows), "".join(reversed(rows)))

    @classmethod
    def from_mask(cls, size: int, occupied: int) -> "Reading":
        """From a bit a square, a1 lowest."""
        return cls(size, bin(occupied | 1 << size * size)[:2:-1].encode().translate(_AS_CELLS).decode())

    @classmethod
    def from_text(cls, size: int, text: str) -> "Reading":
        """From its form in a trace, after `read:`. Raises ValueError, with words for a user."""
        version, colon, rest = text.partition(":")
        if colon and version.lower() != _VERSION:
            raise ValueError(f"this Glowboard does not know readings of the form {version[:10]!r}")
        if colon:
            return cls._from_squares(size, rest.split("/"))
        rows = text.lower().split("/")
        if len(rows) != size or any(len(row) != size or row.strip(LETTERS) for row in rows):
            raise ValueError(f"a reading is {size} rows of {size} letters: . w b or ?")
        return cls.from_rows(rows)

    @classmethod
    def _from_squares(cls, size: int, rows: list[str]) -> "Reading":
        found = [_SQUARE.findall(row) for row in reversed(rows)]
        if len(rows) != size or any(len(row) != size for row in found) or any(_SQUARE.sub("", row) for row in rows):
            raise ValueError(f"a reading is {size} rows of {size} squares, such as . or w+4-1 or b(knight)")
        squares = [square for row in found for square in row]
        odds = (Odds(int(piece), int(light or 0)) if piece else _PLAIN_ODDS[cell] for cell, piece, light, _ in squares)
        kinds = (unquote(square[3]) for square in squares)
        return cls(size, "".join(square[0] for square in squares), tuple(odds), tuple(kinds))

    def text(self) -> str:
        """Its form in a trace, which has no space or `#` in it."""
        if not (self.odds or self.kinds):
            return "/".join(self.rows())
        size = self.size
        rows = ("".join(map(self._spelt, range(rank * size, (rank + 1) * size))) for rank in reversed(range(size)))
        return f"{_VERSION}:{'/'.join(rows)}"

    def _spelt(self, square: int) -> str:
        word, odds = self.cells[square], self.odds_on(square)
        if odds != _PLAIN_ODDS[word]:
            word += f"{odds.piece:+}{odds.light:+}" if odds.light else f"{odds.piece:+}"
        return f"{word}({quote(self.kinds[square], safe='')})" if self.kinds and self.kinds[square] else word

    def odds_on(self, square: int) -> Odds:
        return self.odds[square] if self.odds else _PLAIN_ODDS[self.cells[square]]

    def rows(self) -> list[str]:
        """The far rank first."""
        return [self.cells[rank * self.size : (rank + 1) * self.size] for rank in reversed(range(self.size))]

    def mask(self, letters: str) -> int:
        """A bit for each square that reads as one of `letters`."""
        return int(self.cells.encode().translate(_as_bits(letters))[::-1], 2)

    def of_squares(self, size: int, squares: Sequence[int]) -> "Reading":
        """The reading of a board of that size whose squares are these, in this order."""
        cells = self.cells
        return Reading(
            size,
            "".join(itemgetter(*squares)(cells)),
            self.odds and tuple(self.odds[square] for square in squares),
            self.kinds and tuple(self.kinds[square] for square in squares),
        )
