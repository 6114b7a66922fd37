"""The search from junctions to grids to a board, and the shorter one from where the board last lay."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from vision.errors import VisionError
from vision.finder.extent import SIZES, Extent, best_extent
from vision.finder.found import Found, facing, following
from vision.finder.junctions import find_junctions
from vision.finder.lattice import grids, project, shift
from vision.finder.sides import Sides
from vision.images import Image

# The side of a square picture with as many pixels, for each search in turn.
_SCALES = (600, 330, 1100)
_GRIDS_A_SEARCH = 5
_UNIT = np.array([0, 1, 1 + 1j, 1j])


class Candidate(NamedTuple):
    extent: Extent
    outline: Image

    @property
    def sound(self) -> bool:
        extent = self.extent
        return extent.presence > 0.3 and extent.lead > 0.08 and extent.beyond < 0.4 and extent.weakest > 0

    @property
    def plain(self) -> bool:
        return self.sound and self.extent.presence > 0.5 and self.extent.lead > 0.2


def find_board(image: Image, size: int | None = None, near: str = "bottom") -> Found:
    best = None
    for candidate in _candidates(image, [size] if size else SIZES, _SCALES):
        if candidate.sound and (best is None or candidate.extent.score > best.extent.score):
            best = candidate
            if best.plain:
                break
    if best is None:
        raise VisionError("no board was found")
    return facing(best.extent.size, best.outline, near)


def refind(image: Image, previous: Found) -> Found | None:
    size = previous.size
    grid = cv2.getPerspectiveTransform(
        np.array(previous.corners, np.float32), (np.column_stack([_UNIT.real, _UNIT.imag]) * size).astype(np.float32)
    )
    candidate = _settle(image, shift(-size / 2 * (1 + 1j)) @ grid, [size], size + 4)
    if not (candidate and candidate.sound):
        candidate = next((each for each in _candidates(image, [size], _SCALES[:1]) if each.sound), None)
    return following(previous, candidate.outline) if candidate else None


def _candidates(image: Image, sizes: Sequence[int], scales: Sequence[int]) -> Iterator[Candidate]:
    for scale in scales:
        small, shrink = _scaled(image, scale)
        plane = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).astype(np.float32)
        for grid in islice(grids(plane, find_junctions(plane)), _GRIDS_A_SEARCH):
            if candidate := _settle(small, grid, sizes, 22):
                yield candidate._replace(outline=project(np.linalg.inv(shrink), candidate.outline))


def _settle(image: Image, grid: Image, sizes: Sequence[int], count: int) -> Candidate | None:
    grid = shift(count // 2 * (1 + 1j)) @ grid
    for _ in range(3):
        sides = Sides(image, grid, count)
        extent = max((best_extent(sides, size) for size in sizes if size <= count), key=lambda each: each.score)
        if extent.presence < 0.12:
            return None
        board = sides.fitted(extent.low, extent.size)
        count = extent.size + 4
        grid = shift(2 + 2j) @ board
    return Candidate(extent, project(np.linalg.inv(board), _UNIT * extent.size))


def _scaled(image: Image, side: int) -> tuple[Image, Image]:
    height, width = image.shape[:2]
    factor = min(side / (height * width) ** 0.5, 2)
    small = cv2.resize(
        image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    )
    return small, shift((factor - 1) / 2 * (1 + 1j), factor)
