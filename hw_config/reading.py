"""What a sensor says about the whole board at one moment."""

from dataclasses import dataclass

EMPTY = "."
OCCUPIED = "x"
LIGHT = "w"
DARK = "b"
UNKNOWN = "?"


@dataclass(frozen=True, slots=True)
class Reading:
    """One letter a square, in the order a1, b1, … so that square `rank * size + file` indexes `cells`.

    Switches give EMPTY and OCCUPIED; a camera also LIGHT and DARK where it can tell the side, and UNKNOWN.
    """

    size: int
    cells: str

    @classmethod
    def from_rows(cls, rows: list[str]) -> "Reading":
        """From rows as they are printed: the far rank first."""
        return cls(len(rows), "".join(reversed(rows)))

    @classmethod
    def from_mask(cls, size: int, occupied: int) -> "Reading":
        """From a bit a square, a1 lowest."""
        bits = format(occupied, f"0{size * size}b")[::-1]
        return cls(size, bits.replace("0", EMPTY).replace("1", OCCUPIED))

    def rows(self) -> list[str]:
        """The far rank first."""
        return [self.cells[rank * self.size : (rank + 1) * self.size] for rank in reversed(range(self.size))]

    def mask(self, letters: str) -> int:
        """A bit for each square that reads as one of `letters`."""
        table = {ord(cell): "1" if cell in letters else "0" for cell in (EMPTY, OCCUPIED, LIGHT, DARK, UNKNOWN)}
        return int(self.cells.translate(table)[::-1], 2)
