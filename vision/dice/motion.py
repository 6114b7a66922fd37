"""Small copies of the frames, which tell cheaply where something moves and whether a hand is on a die."""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice.reader import Die
from vision.images import Image

_WIDTH = 320
_STIR = 16  # Grey levels by which a pixel must change to count as moving.
_TABLE_MS = (5_000, 30_000)  # What has lain still this long is part of the table; a resting hand seldom lasts both.
_KEPT_FRAMES = 72
_KEPT_EVERY_MS = 60
_REACH = 3.5  # A hand is looked for within this many edges of a die.
_HAND_SHARE = 0.18  # A hand fills more of that ring than this, and the die's own shadow less.


class Motion:
    """Takes and gives places in the frame's pixels."""

    def __init__(self, frame: Image, ms: int) -> None:
        self._scale = min(1, _WIDTH / max(frame.shape[:2]))
        self._size = (max(round(frame.shape[1] * self._scale), 1), max(round(frame.shape[0] * self._scale), 1))
        self.now = self._shrunk(frame)
        self.last_moved = ms
        self._grey = self._smooth_grey()
        self._moved = np.full(self._grey.shape, ms, np.int64)
        self._watched = np.full(self._grey.shape, 255, np.uint8)
        self._tables = [self.now.copy() for _ in _TABLE_MS]
        self._learnt = ms
        self._frames: deque[tuple[int, Image]] = deque(maxlen=_KEPT_FRAMES)

    def _shrunk(self, frame: Image) -> Image:
        return cv2.resize(frame, self._size, interpolation=cv2.INTER_LINEAR)

    def _smooth_grey(self) -> Image:
        return cv2.blur(cv2.cvtColor(self.now, cv2.COLOR_BGR2GRAY), (3, 3))

    def watch(self, inside: Image | None, outside: Image | None) -> None:
        """Heeds only what moves inside the one outline and outside the other."""
        self._watched[:] = 255 if inside is None else 0
        for outline, value in ((inside, 255), (outside, 0)):
            if outline is not None:
                cv2.fillPoly(self._watched, [(outline * self._scale).round().astype(np.int32)], (value,))

    def add(self, frame: Image, ms: int) -> bool:
        """Takes the next frame, and says whether anything moved."""
        self.now = self._shrunk(frame)
        grey = self._smooth_grey()
        # Compared with the last frame in which anything moved, so that a slow hand is noticed too.
        moving = cv2.threshold(cv2.absdiff(grey, self._grey), _STIR, 255, cv2.THRESH_BINARY)[1]
        moving = cv2.bitwise_and(moving, self._watched)
        if cv2.countNonZero(moving) < 4:
            return False
        self._grey = grey
        self._moved[moving > 0] = self.last_moved = ms
        if not self._frames or ms - self._frames[-1][0] >= _KEPT_EVERY_MS:
            self._frames.append((ms, self.now))
        return True

    def learn_table(self, ms: int, wary: bool) -> None:
        """Takes what lies still for the table; `wary` while a hand may be resting in view."""
        if ms - self._learnt >= 1000:
            self._learnt = ms
            for table, still_ms in zip(self._tables, _TABLE_MS, strict=True):
                still = self._moved <= ms - (_TABLE_MS[-1] if wary else still_ms)
                cv2.copyTo(self.now, still.view(np.uint8), table)

    def forget_frames(self) -> None:
        self._frames.clear()

    def _around(self, die: Die, edges: float) -> tuple[slice, slice]:
        x, y, reach = die.x * self._scale, die.y * self._scale, max(die.size * self._scale * edges, 1)
        return slice(max(int(y - reach), 0), int(y + reach) + 1), slice(max(int(x - reach), 0), int(x + reach) + 1)

    def moved_at(self, die: Die) -> int:
        return int(self._moved[self._around(die, 0.8)].max(initial=0))

    def came_by_itself(self, die: Die, others: Sequence[Die]) -> bool:
        """Whether no hand was on the die when it got to where it lies."""
        face = self._around(die, 0.4)
        frames = [frame for _, frame in self._frames] + [self.now]
        unlike = [float(cv2.absdiff(frame[face], self.now[face]).mean()) for frame in frames]
        arrival = next(frame for frame, gap in zip(frames, unlike, strict=True) if gap <= max(0.3 * max(unlike), 4))
        return any(not self._covered(die, others, arrival, table) for table in self._tables)

    def hides(self, die: Die, others: Sequence[Die], seen: Image) -> bool:
        """Whether a hand or the dark may hide a die that was there in the small picture `seen`."""
        return all(self._covered(die, others, self.now, table) for table in (seen, self._tables[-1]))

    def _covered(self, die: Die, others: Sequence[Die], picture: Image, table: Image) -> bool:
        """Whether something large lies on or against the die in one small picture, and not in the other."""
        window = self._around(die, _REACH)
        rows, columns = np.indices(picture[window].shape[:2])

        def edges_from(each: Die) -> Image:
            x, y = (columns + window[1].start) / self._scale, (rows + window[0].start) / self._scale
            return np.asarray(np.hypot(x - each.x, y - each.y) / each.size)

        away = edges_from(die)
        ring = (away > 1) & (away < _REACH)
        for other in others:
            ring &= edges_from(other) > 1
        if not ring.any():
            return False
        gain = _gain(picture[window], table[window])
        # A lamp scales all that is near by one gain, in the colour that it gives to the rest of the picture too.
        tint = np.median(_gain(picture[::4, ::4], table[::4, ::4]), axis=(0, 1))
        gain -= tint - tint.mean()
        brightness = gain.mean(2)
        lamp = float(np.median(brightness[ring]))
        if abs(lamp) > 1:
            return True
        recoloured = np.ptp(gain, axis=2) > 0.08 + 0.15 * np.abs(brightness) + 4 / (table[window].min(2) + 12.0)
        changed = ((recoloured | (np.abs(brightness - lamp) > 0.3)) & ring) | (away <= 1.2)
        parts = cv2.connectedComponents(changed.astype(np.uint8), connectivity=4)[1]
        touching = (parts == parts.flat[away.argmin()]) & ring & (away > 1.2)
        return bool(touching.sum() > _HAND_SHARE * ring.sum())

    def shift_since(self, before: Image, dice: Sequence[Die]) -> tuple[float, float]:
        """How far the whole view has moved, as when the camera is knocked. The dice themselves have no say."""
        details = []
        for picture in (before, self.now):
            grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
            detail = grey - cv2.blur(grey, (7, 7))
            for die in dice:
                detail[self._around(die, 2)] = 0
            details.append(detail)
        margin = min(self._size) // 5
        middle = details[0][margin : -margin or None, margin : -margin or None]
        _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(details[1], middle, cv2.TM_CCORR_NORMED))
        return ((x - margin) / self._scale, (y - margin) / self._scale) if likeness > 0.4 else (0, 0)


def _gain(picture: Image, table: Image) -> Image:
    # The constant keeps the noise of dark pixels from looking like a change.
    ratio = (picture.astype(np.float32) + 12) / (table.astype(np.float32) + 12)
    return np.asarray(cv2.blur(np.log(ratio), (3, 3)))
