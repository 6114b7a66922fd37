"""The places where four squares meet: two light and two dark, crosswise. Pieces, frames and cloth have few such."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Image

_BLUR = 1.8
_RADII = (4.0, 8.0)
_TURN = np.exp(2j * np.pi * np.arange(20) / 20)
_CANDIDATES = 12000
_KEPT = 1500
_TILE = 48
_FAINTEST = 1.2  # Levels of 255.


class Junctions(NamedTuple):
    """Points are complex numbers, x + iy."""

    at: Image
    # The shade round each, as a wave of two periods: its size is the contrast, and its angle is twice the light
    # squares' direction. So it changes sign from one junction to the next along a line.
    wave: Image


def find_junctions(plane: Image) -> Junctions:
    """`plane` is one channel, as floats."""
    soft = cv2.GaussianBlur(plane, (0, 0), _BLUR)
    xx, yy, xy = (cv2.Sobel(soft, cv2.CV_32F, dx, dy) for dx, dy in ((2, 0), (0, 2), (1, 1)))
    saddle = xy * xy - xx * yy
    peaks = (saddle >= cv2.dilate(saddle, np.ones((5, 5), np.uint8))) & (saddle > 0.1)
    peaks[:3] = peaks[-3:] = peaks[:, :3] = peaks[:, -3:] = False
    y, x = np.divmod(np.flatnonzero(peaks), plane.shape[1])
    strongest = _spread(x, y, saddle[y, x], 25, _CANDIDATES)
    y, x = y[strongest], x[strongest]
    if not len(x):
        return Junctions(np.zeros(0, complex), np.zeros(0, complex))
    at = x + summit(saddle[y, x - 1], saddle[y, x], saddle[y, x + 1])
    at = at + 1j * (y + summit(saddle[y - 1, x], saddle[y, x], saddle[y + 1, x]))

    (wave, lopsided), (wide, wide_lopsided) = (_ring(soft, at, radius) for radius in _RADII)
    # A junction looks the same further out, and a weave or a grain does not. Pieces may crowd it, so that counts less.
    lasting = (wide * wave.conj()).real / (np.abs(wave) + 1e-9)
    clarity = np.minimum(np.abs(wave) - 0.8 * lopsided, 1.2 * lasting - 0.4 * wide_lopsided)
    kept = np.flatnonzero((clarity > 0) & (np.abs(wave) > _FAINTEST))
    kept = kept[_spread(x[kept], y[kept], clarity[kept], 9, _KEPT)]
    return Junctions(at[kept], wave[kept])


def _spread(x: Image, y: Image, merit: Image, in_tile: int, in_all: int) -> Image:
    """The best few points of each tile, so that a bold cloth round a faint board does not crowd it out."""
    tiles = (y // _TILE << 16) + x // _TILE
    order = np.lexsort((-merit, tiles))
    place = np.arange(len(order)) - np.searchsorted(tiles[order], tiles[order])
    chosen: Image = order[np.argsort(place, kind="stable")[: min(in_all, int((place < in_tile).sum()))]]
    return chosen


def _ring(soft: Image, at: Image, radius: float) -> tuple[Image, Image]:
    """The wave on a circle round each point, and how far opposite sides differ: at a junction they do not."""
    ring = sample(soft, at[:, None] + radius * _TURN)
    half = len(_TURN) // 2
    return (ring * _TURN**2).mean(axis=1), np.sqrt(np.square(ring[:, :half] - ring[:, half:]).mean(axis=1)) / 2


def sample(plane: Image, points: Image) -> Image:
    """The plane's values at a table of complex points."""
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    return cv2.remap(plane, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def summit(before: Image, peak: Image, after: Image) -> Image:
    """How far from the middle of three samples the top of their parabola lies."""
    offset: Image = (after - before) / (2 * np.maximum(2 * peak - before - after, 1e-9))
    return offset.clip(-0.5, 0.5)
