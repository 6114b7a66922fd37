"""From wires to squares, and from squares to LEDs."""

from collections.abc import Sequence
from functools import lru_cache

from hw_config.board import Leds, Matrix
from hw_config.reading import EMPTY, OCCUPIED, Reading
from hw_config.sensor import Colour

OFF: Colour = (0, 0, 0)


@lru_cache(maxsize=256)
def _cells(closed: int, size: int) -> str:
    return "".join(OCCUPIED if closed >> place & 1 else EMPTY for place in range(size))


def reading_of(matrix: Matrix, closed: Sequence[int]) -> Reading:
    """`closed` has a number for each driven line, with a bit for each sensed line that it is joined to."""
    size = len(closed)
    cells = "".join([_cells(line, size) for line in closed])
    if matrix.cathodes == "files":
        cells = "".join([cells[rank::size] for rank in range(size)])
    return Reading(size, cells)


class LedMap:
    def __init__(self, leds: Leds, size: int) -> None:
        self._places = leds.places(size)
        self._corners = leds.at == "corners"
        self.count = max(self._places) + 1
        side = leds.side(size)
        offsets = (0, 1, side, side + 1) if self._corners else (0,)
        self.of_square = [
            [self._places[rank * side + file + offset] for offset in offsets]
            for rank in range(size)
            for file in range(size)
        ]

    def along_strip(self, colours: Sequence[Colour]) -> dict[int, Colour]:
        """The LEDs to light. A corner takes the brightest of the squares that meet there."""
        if not self._corners:
            return {led: colour for led, colour in zip(self._places, colours, strict=False) if colour != OFF}
        lit: dict[int, Colour] = {}
        for leds, colour in zip(self.of_square, colours, strict=False):
            for led in leds:
                if max(colour) > max(lit.get(led, OFF)):
                    lit[led] = colour
        return lit
