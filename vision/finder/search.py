"""The search of a whole picture for a board, and the shorter one from where the board last lay."""

import cv2
import numpy as np

from vision.errors import VisionError
from vision.finder.candidates import LOOKS, OUTLINE, Candidate, candidates, scaled, settle
from vision.finder.extent import SIZES
from vision.finder.found import EDGES, Found, as_points, facing, following
from vision.finder.lattice import project
from vision.images import Image

_SMALLEST = 48  # Pixels each way.
_LONGEST = 16  # Times as wide as high, or as high as wide.
_FOLLOWED_SQUARE = 30  # A followed board is scaled to squares of at least so many pixels.
_BY_HAND = "or give its corners by hand"


def find_board(image: Image, size: int | None = None, near: str = "bottom") -> Found:
    """`near` is the picture's edge that rank 1 is nearest to. Where there is doubt, this raises instead of guessing."""
    if size is not None and size not in SIZES:
        raise VisionError(f"a board of {size}×{size} squares cannot be found: the sizes are 8, 10 and 12")
    if near not in EDGES:
        raise VisionError(f"{near!r} is not an edge of a picture: those are {', '.join(EDGES)}")
    if not _searchable(image):
        raise VisionError(f"no board was found: a picture of {image.shape[1]}×{image.shape[0]} pixels cannot show one")
    seen = []
    for candidate in candidates(image, size):
        if candidate.chequered:
            seen.append(candidate)
        if candidate.plain:
            break
    if not seen:
        raise VisionError(f"no board was found; show the whole board, from above and in good light, {_BY_HAND}")
    best = max(seen, key=lambda each: (each.sound, each.extent.score))
    if not best.sound:
        raise VisionError(f"no board was found: {_doubt(best)}")
    if size not in (None, found := best.extent.size):
        raise VisionError(f"the board in the picture has {found}×{found} squares, not {size}×{size}")
    return facing(best.extent.size, best.outline, near)


def refind(image: Image, previous: Found) -> Found | None:
    """Where the board lies now, turned the least from how it lay. None while it cannot be made out."""
    if not _searchable(image):
        return None
    size, before = previous.size, as_points(previous)
    halvings = int(np.log2(max(1, np.abs(before - np.roll(before, 1)).mean() / size / _FOLLOWED_SQUARE)))
    small, shrink = scaled(image, (image.shape[0] * image.shape[1]) ** 0.5 / 2**halvings, enlarge=1)
    ends = (project(shrink, before), (OUTLINE - 0.5 - 0.5j) * size)
    grid = cv2.getPerspectiveTransform(*(np.column_stack([end.real, end.imag]).astype(np.float32) for end in ends))
    nearby = settle(small, grid, size, size + 4)
    if nearby and nearby.sound and nearby.extent.size == size:
        return following(previous, project(np.linalg.inv(shrink), nearby.outline))
    for candidate in candidates(image, size, LOOKS[:3]):
        if candidate.sound and candidate.extent.size == size:
            return following(previous, candidate.outline)
    return None


def _searchable(image: Image) -> bool:
    short, long = sorted(image.shape[:2])
    return bool(short >= _SMALLEST and long <= _LONGEST * short)


def _doubt(candidate: Candidate) -> str:
    if candidate.extent.seen <= 0.3:
        return "the squares run out of the picture; move the camera back until all four edges show"
    if candidate.endless:
        return f"there are squares, but not 8, 10 or 12 each way; if this is a board, show all of it, {_BY_HAND}"
    return f"there are squares, but it is not clear where they end; uncover the board's edges, {_BY_HAND}"
