"""What the two networks are shown. Training uses the same functions, so the two cannot drift apart."""

import cv2
import numpy as np

from vision.images import Image

STRIDE = 4  # Pixels from one of the finder's answers to the next.
FINDER_EDGE = 13.5  # The finder knows dice from 0.7 to 1.45 times this many pixels.
CLOSE_UP = 40  # A close-up's width in pixels: two edges of the die.


def overview(image: Image) -> Image:
    """The finder's input, channels first: the picture with its local brightness and contrast evened out."""
    pixels = image.astype(np.float32)
    pixels -= cv2.blur(pixels, (31, 31))
    contrast = cv2.blur(cv2.transform(np.abs(pixels), np.full((1, 3), 1 / 3)), (31, 31))
    return np.ascontiguousarray(pixels.transpose(2, 0, 1)) / (contrast + 6)


def close_up(image: Image, x: float, y: float, size: float) -> Image:
    """The square around a die with that edge."""
    width = max(round(2 * size), 4)
    inside = (min(max(float(x), 0), image.shape[1] - 1), min(max(float(y), 0), image.shape[0] - 1))
    patch = cv2.getRectSubPix(image, (width, width), inside)
    return cv2.resize(patch, (CLOSE_UP, CLOSE_UP), interpolation=cv2.INTER_AREA if width > 50 else cv2.INTER_LINEAR)


def evened(close_ups: Image) -> Image:
    """The counter's input, channels first: each close-up at the same brightness and contrast."""
    pixels = np.ascontiguousarray(close_ups.transpose(0, 3, 1, 2), np.float32)
    middle = pixels[:, :, 8:-8, 8:-8]
    pixels -= middle.mean((2, 3), keepdims=True)
    pixels /= middle.std((1, 2, 3), keepdims=True) + 5
    return pixels.clip(-5, 5)
