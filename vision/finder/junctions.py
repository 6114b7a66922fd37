"""The places where four squares meet: two light and two dark, crosswise. Pieces, frames and cloth have few such."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Image

_BLUR = 1.8
_RADIUS = 4.5
_TURN = np.exp(2j * np.pi * np.arange(24) / 24)
_CANDIDATES = 2500
_KEPT = 500
_FAINTEST = 1.2  # Levels of 255.


class Junctions(NamedTuple):
    """Points are complex numbers, x + iy, and the clearest comes first."""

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
    strongest = np.argsort(-saddle[y, x])[:_CANDIDATES]
    y, x = y[strongest], x[strongest]
    if not len(x):
        return Junctions(np.zeros(0, complex), np.zeros(0, complex))
    at = x + summit(saddle[y, x - 1], saddle[y, x], saddle[y, x + 1])
    at = at + 1j * (y + summit(saddle[y - 1, x], saddle[y, x], saddle[y + 1, x]))

    ring = sample(soft, at[:, None] + _RADIUS * _TURN)
    wave = (ring * _TURN**2).mean(axis=1)
    # Opposite sides of a junction look alike, from any angle. Those of a piece's corner, or the board's, do not.
    lopsided = (ring - np.roll(ring, len(_TURN) // 2, axis=1)).std(axis=1) / 2
    clarity = np.abs(wave) - 0.8 * lopsided
    kept = np.argsort(-clarity)[:_KEPT]
    kept = kept[(clarity[kept] > 0) & (np.abs(wave[kept]) > _FAINTEST)]
    return Junctions(at[kept], wave[kept])


def sample(plane: Image, points: Image) -> Image:
    """The plane's values at a table of complex points."""
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    return cv2.remap(plane, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def summit(before: Image, peak: Image, after: Image) -> Image:
    """How far from the middle of three samples the top of their parabola lies."""
    offset: Image = (after - before) / (2 * np.maximum(2 * peak - before - after, 1e-9))
    return offset.clip(-0.5, 0.5)
