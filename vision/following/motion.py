"""Which squares are at rest from frame to frame, and which only flicker as a light does."""

from typing import NamedTuple

import numpy as np

from vision.following.changes import difference
from vision.images import Image

REST_MS = 80
"""A square is read once it has been still so long."""
RESTLESS_MS = 1500
"""What flickers for so long is a light, and is read as it is."""
_BLINK_MS, _KNOWN_BLINK_MS = 250, 750
"""A light that blinks may stand still for this long, and for longer once it is known for one."""


class Stirring(NamedTuple):
    still: Image
    calm: Image
    """Still for longer than a blink lasts."""
    restless: Image
    moving: Image
    """Since the last frame."""


class Motion:
    def __init__(self, count: int) -> None:
        self.previous: Image | None = None
        """The last frame's thumbnail."""
        self._moved: Image = np.full(count, -np.inf)
        self._rested: Image = np.zeros(count)

    def note(self, small: Image, ms: int) -> Stirring:
        if self.previous is None:
            self._rested[:] = ms
        else:
            self._moved[difference(small, self.previous) > 1] = ms
        self.previous = small
        calm = ms - self._moved >= np.where(ms - self._rested >= RESTLESS_MS, _KNOWN_BLINK_MS, _BLINK_MS)
        self._rested[calm] = ms
        return Stirring(ms - self._moved >= REST_MS, calm, ms - self._rested >= RESTLESS_MS, self._moved == ms)
