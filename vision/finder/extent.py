"""Which squares of an endless grid are the board.

A rank belongs to it if light and dark alternate along that rank. The step from the last rank to the frame is not
counted: it is there whether the frame is light, dark or absent, and counting it is how grids come out shifted.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.finder.sides import Sides
from vision.images import Image

SIZES = (8, 10, 12)
_BAND = 0.15  # A band whose sides are less present than this, on average, is more likely frame or table.


class Extent(NamedTuple):
    size: int
    low: complex  # The corner with the least x and y.
    score: float
    presence: float  # The mean of its sides'.
    weakest: float  # The presence along its least clear rank or file.
    lead: float  # How much clearer its outer band is than the one it would have if shifted by a square, at the least.
    beyond: float  # The presence along the clearest band just outside it.
    around: float  # The same along all four, as far as they are in the picture.
    junctions: int  # How many have all four of their sides in plain view.
    seen: float  # The share of its least seen rank or file that lies in the picture.


def best_extent(sides: Sides, size: int) -> Extent:
    presence, in_view = sides.presence, sides.in_view
    # [axis, band, the first of `size` squares along it]
    bands = sliding_window_view(presence, size - 1, axis=2).mean(axis=3)
    seen = sliding_window_view(in_view, size - 1, axis=2).mean(axis=3)
    worth = _worth(bands) - _BAND * seen - 0.02 * (1 - seen)
    sums = sliding_window_view(worth, size, axis=1).sum(axis=3)
    scores = sums[0] + sums[1].T
    row, column = (int(each) for each in np.unravel_index(scores.argmax(), scores.shape))

    own, outside, outside_seen, leads, shown, through = [], [], [], [], [], []
    for axis, (first, along) in enumerate(((row, column), (column, row))):
        line, value = np.pad(bands[axis, :, along], 1), np.pad(worth[axis, :, along], 1, constant_values=-_BAND)
        own.append(line[first + 1 : first + size + 1])
        outside += [line[first], line[first + size + 1]]
        outside_seen += list(np.pad(seen[axis, :, along], 1)[[first, first + size + 1]])
        leads += [value[first + 1] - value[first + size + 1], value[first + size] - value[first]]
        shown.append(seen[axis, first : first + size, along].min())
        clear = presence[axis, first : first + size, along : along + size - 1] > 0.5
        through.append(clear[1:] & clear[:-1])
    return Extent(
        size=size,
        low=complex(column, row),
        score=float(scores[row, column]),
        presence=float(np.mean(own)),
        weakest=float(np.min(own)),
        lead=float(min(leads)),
        beyond=float(max(outside)),
        around=float(sum(outside) / max(sum(outside_seen), 2)),
        junctions=int((through[0] & through[1].T).sum()),
        seen=float(min(shown)),
    )


def _worth(bands: Image) -> Image:
    """A band that is half hidden is as surely the board's as a bare one."""
    return np.minimum(bands, 0.5 + 0.2 * (bands - 0.5))
