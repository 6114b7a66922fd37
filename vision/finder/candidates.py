"""From a grid to a board that may be there, with the evidence for it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from vision.finder.extent import SIZES, Extent, best_extent
from vision.finder.junctions import find_junctions
from vision.finder.lattice import grids, project, shift
from vision.finder.sides import Sides
from vision.images import Image

OUTLINE = np.array([0, 1, 1 + 1j, 1j])  # Clockwise, in a picture.

_GRIDS_A_LOOK = 4
_SURVEYED = 22  # Squares each way round a new grid's middle: a 12×12 board fits wherever that lies on it.
_TOLD = 0.4  # What a size's score gains from being the one asked for.


class Look(NamedTuple):
    """One way of looking for junctions."""

    scale: int  # The picture is scaled to as many pixels as a square of this side.
    mix: tuple[float, float, float] = (0.15, 0.55, 0.3)  # Of blue, green and red.
    median: int = 0  # The width of a filter that wipes out lines between the squares.


LOOKS = (
    Look(600),
    Look(330),
    Look(400, median=7),
    Look(1100),
    Look(700, median=7),
    Look(200),
    # Red and green squares, or orange and blue, may be equally bright.
    Look(450, mix=(-0.3, -0.7, 1)),
)


class Candidate(NamedTuple):
    extent: Extent
    outline: Image  # Complex points, clockwise.

    @property
    def chequered(self) -> bool:
        """Whether there are squares here at all."""
        return self.extent.presence > 0.42 and self.extent.junctions >= 8

    @property
    def endless(self) -> bool:
        """Whether they go on outside the outline, as a tablecloth's do."""
        return self.extent.beyond > 0.4 or self.extent.around > 0.13

    @property
    def sound(self) -> bool:
        """Whether they are a whole board, which could not as well lie one square over."""
        extent = self.extent
        bounded = extent.lead > 0.12 and extent.weakest > 0.08 and not self.endless
        return self.chequered and bounded and extent.seen > 0.3

    @property
    def plain(self) -> bool:
        """Whether there is no need to look further."""
        return self.sound and self.extent.presence > 0.65 and self.extent.lead > 0.2


def candidates(image: Image, size: int | None, looks: Sequence[Look] = LOOKS) -> Iterator[Candidate]:
    largest, first = scaled(image, max(look.scale for look in looks), enlarge=1)
    for look in looks:
        small, second = scaled(largest, look.scale, enlarge=2)
        smooth = cv2.medianBlur(small, look.median) if look.median else small
        plane = cv2.transform(smooth.astype(np.float32), np.array([look.mix]))
        for grid in islice(grids(plane, find_junctions(plane)), _GRIDS_A_LOOK):
            if candidate := settle(small, grid, size, _SURVEYED):
                yield candidate._replace(outline=project(np.linalg.inv(second @ first), candidate.outline))


def settle(image: Image, grid: Image, size: int | None, count: int) -> Candidate | None:
    """Picks the board among `count` squares round the grid's origin and fits the grid to it, until neither changes."""
    grid = shift(count // 2 * (1 + 1j)) @ grid
    for _ in range(5):
        sides = Sides(image, grid, count)
        extents = [best_extent(sides, each) for each in SIZES if each <= count]
        extent = max(extents, key=lambda each: each.score + _TOLD * (each.size == size))
        if extent.presence < 0.12 or extent.junctions < 2:
            return None
        board = sides.fitted(extent.low, extent.size)
        outline = project(np.linalg.inv(board), OUTLINE * extent.size)
        if not _plausible(outline, extent.size):
            return None
        moved = np.abs(project(grid, outline) - extent.low - OUTLINE * extent.size).max()
        has_margin = (
            min(extent.low.real, extent.low.imag) > 0 and max(extent.low.real, extent.low.imag) < count - extent.size
        )
        if moved < 0.06 and has_margin:
            break
        grid, count = shift(2 + 2j) @ board, extent.size + 4
    return Candidate(extent, outline)


def scaled(image: Image, side: float, enlarge: float) -> tuple[Image, Image]:
    """The picture with about `side` squared pixels, and the homography to it."""
    whole = np.eye(3)
    factor = min(side / (image.shape[0] * image.shape[1]) ** 0.5, enlarge)
    # Halving is quick and does not alias, and a last step of less than a half hardly does.
    while abs(factor - 1) > 0.01 and min(image.shape[:2]) > 4:
        step = max(factor, 0.5)
        image = cv2.resize(image, None, fx=step, fy=step, interpolation=cv2.INTER_LINEAR)
        whole, factor = shift((step - 1) / 2 * (1 + 1j), step) @ whole, factor / step
    return image, whole


def _plausible(outline: Image, size: int) -> bool:
    """Whether a camera could see a square so: convex, not a sliver, and with squares large enough to read."""
    edges = np.roll(outline, -1) - outline
    lengths = np.abs(edges)
    if not (np.isfinite(lengths).all() and lengths.min() > max(5 * size, lengths.max() / 5)):
        return False
    return bool((np.sin(np.angle(np.roll(edges, -1) / edges)) > 0.3).all())
