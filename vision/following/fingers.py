"""A fingertip on a square looks like a piece. But a piece ends near its square, and a finger leads to a hand."""

import cv2
import numpy as np

from vision.images import Image
from vision.squares.reader import rim
from vision.squares.view import LOG, View

_PIXELS = 12
"""Along a square."""
_BEYOND, _WITHIN = 3, 2
"""How many squares past the board's edge a hand is looked for, and how many inside it a finger."""
_EDGE = _PIXELS * _BEYOND
_BOARD = np.s_[_EDGE:-_EDGE, _EDGE:-_EDGE]
_HAND, _MOST_ON_BOARD = 1.5, 8
"""Areas, in squares. A king's head and shadow have less than a hand off the board. More on it is an arm or a light."""
_BRIGHTER, _DARKER, _HUE = 0.12, 0.25, 0.11
"""Changes that count, as logarithms. A soft shadow does not."""
_MOVED = 0.15
"""In squares. From another place, the whole table looks different."""
_TALLEST, _WIDEST = 1.8, 1.1
"""Of a piece, in squares."""
_EARLIER_LOOKS = 5
_SPECK = np.ones((3, 3), np.uint8)


class Fingers:
    """Remembers the board and the table round it, as they were when last no arm was over the board.

    A hand may have lain beside it then, and its going is no finger. So it keeps several looks of the table, and a
    finger must show against all of them.
    """

    def __init__(self) -> None:
        self._corners: Image = np.zeros((4, 2))
        self._before: list[Image] = []

    def among(self, view: View, image: Image, come: Image, gone: Image, clear: bool) -> Image:
        """Those of the squares on which something has `come` that is joined to a hand beside the board."""
        size, side = view.size, view.size * _PIXELS + 2 * _EDGE
        if np.abs(view.corners - self._corners).max() > _MOVED * np.sqrt(cv2.contourArea(view.corners)) / size:
            self._corners, self._before = view.corners, []
        now = cv2.blur(cv2.warpPerspective(image, _from_above(view), (side, side)), (2, 2))
        found = come & rim(size, _WITHIN) & bool(self._before)
        if found.any():
            seen = cv2.warpPerspective(np.ones(view.shape, np.uint8), _from_above(view), (side, side))
            unseen, room = _widened(seen == 0), _room(view, come | gone)
            for then in self._before:
                # An older look may be in another light altogether.
                most = _MOST_ON_BOARD if then is self._before[-1] else np.inf
                found &= _under_hands(_change(now, then), unseen, room, most)
        if clear and not found.any():
            same = not self._before or _same_table(now, self._before[-1])
            self._before = [*(self._before[:-1] if same else self._before[-_EARLIER_LOOKS:]), now]
        return np.asarray(found)


def _change(now: Image, then: Image) -> Image:
    change = cv2.LUT(now, LOG) - cv2.LUT(then, LOG)
    return np.asarray(change - np.median(change[_BOARD][::4, ::4].reshape(-1, 3), axis=0))


def _same_table(now: Image, then: Image) -> bool:
    changed = cv2.cvtColor(np.abs(_change(now, then)), cv2.COLOR_BGR2GRAY) > _BRIGHTER
    return bool(changed.sum() - changed[_BOARD].sum() < _HAND / 3 * _PIXELS**2)


def _from_above(view: View) -> Image:
    """To a picture of the board and its surroundings, with a1 in the first row."""
    outline = _EDGE - 0.5 + _PIXELS * view.size * np.array([(0, 1), (1, 1), (1, 0), (0, 0)], np.float32)
    return cv2.getPerspectiveTransform(view.corners, outline)


def _room(view: View, squares: Image) -> Image:
    """Where in that picture pieces on these squares might show."""
    room = np.zeros((view.size * _PIXELS + 2 * _EDGE,) * 2, np.uint8)
    *ground, height = view.camera
    camera = cv2.perspectiveTransform(np.array([[ground]]), _from_above(view) @ view.to_image)[0, 0]
    for rank, file in np.argwhere(squares.reshape(view.size, -1)):
        foot = _EDGE + _PIXELS * (np.array([file, rank]) + 0.5)
        head = foot + (foot - camera) * _TALLEST / (height - _TALLEST)
        start, end = (it.round().astype(int).tolist() for it in (foot, head))
        cv2.line(room, start, end, 1, round(_WIDEST * _PIXELS))
    return room > 0


def _under_hands(change: Image, unseen: Image, room: Image, most_on_board: float) -> Image:
    """The squares in whose middle lies a changed patch that is large off the board, or that leaves the picture."""
    size = len(change[_BOARD]) // _PIXELS
    blue, green, red = cv2.split(change)  # numpy is many times slower along so short an axis.
    brighter = (blue + green + red) / 3
    hue = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    changed = ((brighter > _BRIGHTER) | (brighter < -_DARKER) | (hue > _HUE)) & ~unseen
    count, patches = cv2.connectedComponents(
        cv2.dilate(cv2.morphologyEx(changed.astype(np.uint8), cv2.MORPH_OPEN, _SPECK), _SPECK)
    )
    whole, on_board = (np.bincount(it.ravel(), minlength=count) / _PIXELS**2 for it in (patches, patches[_BOARD]))
    hands = whole - on_board > _HAND
    no_shadow = (brighter > _BRIGHTER) | (hue > 2 * _HUE)
    hands |= np.isin(np.arange(count), patches[changed & _widened(unseen) & no_shadow & ~room])
    hands &= on_board < most_on_board
    inset = _PIXELS // 4
    middles = patches[_BOARD].reshape(size, _PIXELS, size, _PIXELS)[:, inset:-inset, :, inset:-inset]
    return np.asarray((np.isin(middles, np.flatnonzero(hands)) & (middles > 0)).any(axis=(1, 3)).ravel())


def _widened(pixels: Image) -> Image:
    return cv2.dilate(pixels.astype(np.uint8), _SPECK) > 0
