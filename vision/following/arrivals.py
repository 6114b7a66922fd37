"""Whether a hand has brought what is new on a square. A piece needs one, and a shadow or a spot of sun does not."""

import numpy as np

from vision.following.changes import difference
from vision.images import Image
from vision.squares.reader import around, joined, rim

BY_ITSELF, UNWATCHED, BY_HAND = range(3)
_GAP_MS = 400
"""A hand may come and go unseen between frames that are so far apart."""
_IN_AND_OUT = 2
"""A hand changes a square in at least so many frames."""
_ARM = 4
"""In squares."""


class Arrivals:
    def __init__(self, size: int) -> None:
        self._rim = rim(size)
        self.how: Image = np.full(size**2, UNWATCHED)
        """For each square, how it came to look as it did when it was last read at rest."""
        self._rested: Image | None = None
        self._bare: Image = np.ones(size**2, bool)
        self._stirs: Image = np.zeros(size**2, int)
        self._reached: Image = np.zeros(size**2, bool)
        self._missed: Image = np.ones(size**2, bool)
        self._shows_hands = False
        """Not every video does: one that is made of photos has none."""
        self._ms = -np.inf

    def watch(self, moving: Image, changed: Image, ms: int) -> None:
        """Takes the squares that differ from the last frame, and those that differ from the last look."""
        self._missed |= ms - self._ms > _GAP_MS
        self._ms = ms
        if moving.any():
            self._stirs += moving
            arm = joined(moving | changed, self._rim)
            self._reached |= around(arm) & moving
            self._shows_hands |= bool(arm.sum() >= _ARM and (self._stirs[arm] >= _IN_AND_OUT).any())

    def look_away(self) -> None:
        """Anything may happen before the next look."""
        self._missed[:] = True

    def note(self, small: Image, visible: Image, bare: Image, carried: bool) -> None:
        """Takes a look at the squares that are at rest. `carried` is whether a piece has gone since the last."""
        new = visible if self._rested is None else visible & (difference(small, self._rested) > 1)
        handled = self._reached & (self._stirs >= _IN_AND_OUT) | carried
        unhandled = np.where(self._missed | (not self._shows_hands), UNWATCHED, BY_ITSELF)
        if (new & (bare != self._bare)).any():  # What stays as it was while play goes on is no passing shadow.
            self.how[self.how == UNWATCHED] = BY_HAND
        # A piece that hardly shows may not count as new.
        self.how = np.where(new | (visible & self._bare), np.where(handled, BY_HAND, unhandled), self.how)
        self._bare = np.where(visible, bare, self._bare)
        self._rested = small if self._rested is None else np.where(visible[:, None, None], small, self._rested)
        self._stirs[visible], self._reached[visible], self._missed[visible] = 0, False, False
