"""Where a board lies in a picture, and which way round."""

from typing import NamedTuple

import numpy as np

from vision.images import Image

EDGES = {"bottom": 1j, "top": -1j, "left": -1, "right": 1}  # Each with the direction in which it lies.


class Found(NamedTuple):
    size: int
    corners: Image  # 4×2: the outer corners of a8, h8, h1 and a1, as x and y in pixels.


def facing(size: int, outline: Image, near: str) -> Found:
    """Names a clockwise outline's corners (complex points) so that rank 1 is the side nearest to an edge."""
    turns = [np.roll(outline, -turn) for turn in range(4)]
    return Found(size, as_pairs(max(turns, key=lambda corners: ((corners[2] + corners[3]) / EDGES[near]).real)))


def following(previous: Found, outline: Image) -> Found:
    """Names the corners so that the board has turned the least."""
    before = as_points(previous)
    turns = [np.roll(outline, -turn) for turn in range(4)]
    return Found(previous.size, as_pairs(min(turns, key=lambda corners: np.square(np.abs(corners - before)).sum())))


def as_points(found: Found) -> Image:
    points: Image = np.asarray(found.corners, float) @ (1, 1j)
    return points


def as_pairs(points: Image) -> Image:
    return np.column_stack([points.real, points.imag])
