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
from vision.images import BRIGHTNESS, Image

OUTLINE = np.array([0, 1, 1 + 1j, 1j])  # Clockwise, in a picture.

_GRIDS_AN_ATTEMPT = 4
_SURVEYED = 22  # Squares each way round a new grid's middle: a 12×12 board fits wherever that lies on it.
_TOLD = 0.4  # What a size's score gains from being the one asked for.


class Attempt(NamedTuple):
    """One way of looking for junctions."""

    scale: int  # The picture is scaled to as many pixels as a square of this side.
    mix: tuple[float, float, float] = BRIGHTNESS  # Of blue, green and red.
    wipe: int | None = None  # The morphological operation that takes away lines between the squares.


ATTEMPTS = (
    Attempt(600),
    Attempt(330),
    Attempt(440, wipe=cv2.MORPH_CLOSE),
    Attempt(1100),
    Attempt(240, wipe=cv2.MORPH_CLOSE),
    Attempt(300, wipe=cv2.MORPH_OPEN),
    Attempt(800, wipe=cv2.MORPH_CLOSE),
    Attempt(200),
    # Red and green squares, or orange and blue, may be equally bright.
    Attempt(450, mix=(-0.3, -0.7, 1)),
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
        # An endless pattern always fills the largest size, so that one needs the quietest surroundings.
        allowed = max(0.1, 0.3 * self.extent.weakest) * (0.6 if self.extent.size == max(SIZES) else 1)
        return self.extent.beyond > 0.5 or self.extent.around > allowed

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


def candidates(image: Image, size: int | None, attempts: Sequence[Attempt] = ATTEMPTS) -> Iterator[Candidate]:
    largest, first = scaled(image, max(attempt.scale for attempt in attempts), enlarge=1)
    for attempt in attempts:
        small, second = scaled(largest, attempt.scale, enlarge=2)
        smooth = small if attempt.wipe is None else cv2.morphologyEx(small, attempt.wipe, np.ones((5, 5), np.uint8))
        plane = cv2.transform(smooth.astype(np.float32), np.array([attempt.mix]))
        for grid in islice(grids(plane, find_junctions(plane)), _GRIDS_AN_ATTEMPT):
            if candidate := settle(small, grid, size, _SURVEYED):
                yield candidate._replace(outline=project(np.linalg.inv(second @ first), candidate.outline))


def settle(image: Image, grid: Image, size: int | None, count: int) -> Candidate | None:
    """Picks the board among `count` squares round the grid's origin and fits the grid to it, until neither changes."""
    grid = shift(count // 2 * (1 + 1j)) @ grid
    for _ in range(5):
        sides = Sides(image, grid, count)
        extents = [best_extent(sides, each) for each in SIZES if each <= count - 2]
        extent = max(extents, key=lambda each: each.score + _TOLD * (each.size == size))
        if extent.presence < 0.12 or extent.junctions < 2:
            return None
        board = sides.fitted(extent.low, extent.size)
        outline = project(np.linalg.inv(board), OUTLINE * extent.size)
        if not plausible(outline, extent.size):
            return None
        moved = np.abs(project(grid, outline) - extent.low - OUTLINE * extent.size).max()
        # At the rim of the squares surveyed, nothing is known of what lies beyond.
        surrounded = all(0 < first < count - extent.size for first in (extent.low.real, extent.low.imag))
        if moved < 0.06 and surrounded:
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


def plausible(outline: Image, size: int) -> bool:
    """Whether a camera could see a square so: convex, not a sliver, and with squares large enough to read."""
    edges = np.roll(outline, -1) - outline
    lengths = np.abs(edges)
    if not (np.isfinite(lengths).all() and lengths.min() > max(5 * size, lengths.max() / 5)):
        return False
    return bool((np.sin(np.angle(np.roll(edges, -1) / edges)) > 0.3).all())
