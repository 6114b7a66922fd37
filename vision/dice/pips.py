"""Whether a face really has its pips. The glints on a chessman are fainter, and fewer than they seem."""

import cv2
import numpy as np

from vision.images import Image

_OF_THE_FACE, _OF_WHITE = 0.4, 0.3
"""The faintest pip must stand out by these shares of the close-up's contrast and of the picture's white."""


def white_of(image: Image) -> float:
    """The picture's brightest level, glints aside, so that a dim picture is judged like any other."""
    return float(np.percentile(image[::4, ::4].max(axis=2), 99.5))


def has_pips(close: Image, pips: int, white: float) -> bool:
    """Whether the middle of a close-up has so many plain spots, all light or all dark."""
    dark, light = np.percentile(close[8:-8, 8:-8], (2, 98), axis=(0, 1))
    needed = max(_OF_THE_FACE * (light - dark).max(), _OF_WHITE * white)
    wider_than_a_pip = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11) if pips == 1 else (7, 7))
    spots = (cv2.morphologyEx(close, way, wider_than_a_pip) for way in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT))
    return any(_faintest(each.max(axis=2), pips) >= needed for each in spots)


def _faintest(spots: Image, count: int) -> float:
    face, height = cv2.GaussianBlur(spots.astype(np.float32), (0, 0), 0.8)[10:-10, 10:-10].copy(), 0.0
    for _ in range(count):
        _, height, _, place = cv2.minMaxLoc(face)
        cv2.circle(face, place, 3, 0, cv2.FILLED)
    return height
