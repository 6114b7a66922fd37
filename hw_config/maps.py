"""From wires to squares, and from squares to LEDs."""

from collections.abc import Sequence
from itertools import compress

from hw_config.board import Leds, Matrix
from hw_config.reading import Reading
from hw_config.sensor import Colour

OFF: Colour = (0, 0, 0)


def reading_of(matrix: Matrix, closed: Sequence[int]) -> Reading:
    """`closed` has a number for each driven line, with a bit for each sensed line that it is joined to."""
    size, joined = len(closed), 0
    for line in reversed(closed):
        joined = joined << size | line
    reading = Reading.from_mask(size, joined)
    if matrix.cathodes == "files":
        return Reading(size, "".join([reading.cells[rank::size] for rank in range(size)]))
    return reading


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
            return dict(compress(zip(self._places, colours, strict=False), map(OFF.__ne__, colours)))
        lit: dict[int, Colour] = {}
        for leds, colour in zip(self.of_square, colours, strict=False):
            for led in leds:
                if max(colour) > max(lit.get(led, OFF)):
                    lit[led] = colour
        return lit
