"""Which squares differ between two flattened pictures, exposure aside. It runs on every frame, so it is cheap."""

import cv2
import numpy as np

from vision.images import Image
from vision.squares.view import LOG, MARGIN, View

CELLS = 6
"""Along a square of the thumbnail. Averaging so far takes out most of a camera's noise."""
_THRESHOLD = 0.07


def thumbnail(view: View, flat: Image) -> Image:
    """Squares × cells × channels, as logarithms."""
    size = view.size
    small = cv2.resize(flat[MARGIN:-MARGIN, MARGIN:-MARGIN], (size * CELLS,) * 2, interpolation=cv2.INTER_AREA)
    cells = cv2.LUT(small, LOG).reshape(size, CELLS, size, CELLS, 3).swapaxes(1, 2)
    return view.by_square(cells.reshape(size, size, CELLS * CELLS, 3))


def differing(these: Image, those: Image) -> Image:
    change = these - those
    change -= np.median(change[:, ::7].reshape(-1, 3), axis=0)
    amount = np.sqrt(np.square(change).reshape(len(change), -1).mean(axis=1))
    # The quietest squares show how much of it is noise.
    return np.asarray(amount > _THRESHOLD + min(float(np.sort(amount)[len(amount) // 4]), _THRESHOLD / 2))
