"""Watches live frames, and reports each throw once."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.dice.motion import Motion
from vision.dice.reader import Die, read_dice
from vision.dice.views import close_up
from vision.images import Image

Outline = Sequence[Sequence[float]] | Image  # The corners of a polygon, as (x, y) in the frame's pixels.

REST_MS = 600
_BUSY_MS = 1200  # While something else in view keeps moving, the dice are looked at this often.
_LOST_MS = 10_000  # After so long without a frame, nobody knows how the dice came to lie there.
_REMEMBERED = 16


class DiceWatcher:
    """Dice count only inside `region`, or anywhere in the frame without one."""

    def __init__(self, region: Outline | None = None) -> None:
        self._region = _outline(region)
        self._board: Image | None = None
        self._motion: Motion | None = None
        self._ms = 0
        self._due: int | None = None  # Since when a look has been owed.
        self._picture: Image = np.empty(0)  # The frame of the last look that settled anything, and its small copy.
        self._small: Image = np.empty(0)
        self._lying: list[tuple[Die, Image]] = []  # Each with the small picture that it was last seen in.
        self._glimpsed: list[Die] = []
        self._handled = False

    def see(self, frame: Image, ms: int, exclude: Outline | None = None) -> tuple[int, ...] | None:
        """The pips, rising, of the dice that were thrown and have just come to rest. `exclude` is the board."""
        board, motion = _outline(exclude), self._motion
        unbroken, self._ms = 0 <= ms - self._ms <= _LOST_MS and frame.shape == self._picture.shape, ms
        if motion is None or not unbroken:
            self._motion, self._board, self._handled = Motion(frame, ms), board, False
            self._motion.watch(self._region, board)
            self._settle(self._motion, frame, self._read(frame), [])
            return None
        if not np.array_equal(np.asarray(board), np.asarray(self._board)):
            self._board = board
            motion.watch(self._region, board)
        if motion.add(frame, ms) and self._due is None:
            self._due = ms
        if self._due is None:
            motion.learn_table(ms, wary=self._handled)
            return None
        quiet = ms - motion.last_moved >= REST_MS
        return self._look(motion, frame, quiet) if quiet or ms - self._due >= _BUSY_MS else None

    def _read(self, frame: Image) -> list[Die]:
        left = top = 0
        if self._region is not None:
            left, top = (int(each) for each in self._region.min(0).clip(0))
            right, bottom = (int(each) + 1 for each in self._region.max(0).clip(0))
            frame = frame[top:bottom, left:right]
        dice = [replace(die, x=die.x + left, y=die.y + top) for die in read_dice(frame)]
        return [die for die in dice if _inside(die, self._region, True) and not _inside(die, self._board, False)]

    def _look(self, motion: Motion, frame: Image, quiet: bool) -> tuple[int, ...] | None:
        dice = self._read(frame)
        before = [die for die, _ in self._lying]
        new = self._new(motion, frame, dice, before)
        if new and not quiet:
            # What moves may be a die that is still rolling, so it takes two looks that agree.
            agree = len(new) == len(self._glimpsed) and all(_among(die, self._glimpsed, 0.2) for die in new)
            if not agree or any(self._ms - motion.moved_at(die) < REST_MS for die in new):
                self._glimpsed, self._due = new, self._ms
                return None
        # One die that rolled clear shows a throw, even if another stopped against the hand.
        thrown = any(motion.came_by_itself(die, dice + before) for die in new)
        self._handled = bool(new) and not thrown
        hidden = [
            (die, seen)
            for die, seen in self._lying
            if not any(die.distance(other) < die.size for other in dice)
            and (motion.hides(die, dice + before, seen) or self._unchanged(die, frame))
        ]
        self._settle(motion, frame, dice, hidden)
        if quiet or new:
            motion.forget_frames()
        if not quiet:
            self._due = self._ms
            motion.learn_table(self._ms, wary=self._handled)
        return tuple(sorted(die.pips for die in new)) if thrown else None

    def _new(self, motion: Motion, frame: Image, dice: list[Die], before: list[Die]) -> list[Die]:
        """The dice that did not lie there before. If none has turned over or gone far, they were only nudged."""
        new = [die for die in dice if not _among(die, before, 0.4) and not self._unchanged(die, frame)]
        if not new:
            return []
        dx, dy = motion.shift_since(self._small, dice + before)
        if _shifted(new, before, 0, 0, 1) or _shifted(new, before, dx, dy, 1):
            return []
        # Several dice that keep their numbers and their pattern have gone along with their tray.
        slid = len(new) > 1 and any(_shifted(new, before, new[0].x - old.x, new[0].y - old.y, 0.4) for old in before)
        return [] if slid else new

    def _unchanged(self, die: Die, frame: Image) -> bool:
        """Whether the place looks as it did, in whatever light. A reading that wavers is then no throw."""
        then, now = (close_up(each, die.x, die.y, die.size * 0.6) for each in (self._picture, frame))
        return bool(cv2.matchTemplate(then, now[3:-3, 3:-3], cv2.TM_CCOEFF_NORMED).max() > 0.93)

    def _settle(self, motion: Motion, frame: Image, dice: list[Die], hidden: list[tuple[Die, Image]]) -> None:
        self._lying = [(die, motion.now) for die in dice] + hidden[:_REMEMBERED]
        self._picture, self._small = frame.copy(), motion.now
        self._glimpsed, self._due = [], None


def _outline(corners: Outline | None) -> Image | None:
    return None if corners is None else np.array(corners, np.float32).reshape(-1, 2)


def _inside(die: Die, outline: Image | None, otherwise: bool) -> bool:
    return otherwise if outline is None else cv2.pointPolygonTest(outline, (die.x, die.y), False) >= 0


def _among(die: Die, dice: list[Die], edges: float) -> bool:
    return any(die.pips == other.pips and die.distance(other) < edges * die.size for other in dice)


def _shifted(dice: list[Die], before: list[Die], dx: float, dy: float, edges: float) -> bool:
    moved = [replace(die, x=die.x + dx, y=die.y + dy) for die in before]
    return all(_among(die, moved, edges) for die in dice)
