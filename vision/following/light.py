"""Whether a change of light, and no piece, may be why a square looks new.

Light does not stop at a piece's outline. So the bare board round the square shows how much darker or brighter it has
become there, and a change that goes no further than that is no evidence of a move.
"""

from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from hw_config.reading import DARK, EMPTY, LIGHT, OCCUPIED, UNKNOWN
from vision.images import Image
from vision.squares.reader import SquareLogits, contradicts
from vision.squares.view import LOG, MARGIN, SQUARE, View

_FOOT, _HEAD, _HEIGHT = 0.46, 0.3, 1.3
"""The room that a piece may take, in squares."""
_FRAME = 3
"""Pixels round the squares that are still board. The table beyond is at another height."""
_REACH = SQUARE + 2
"""How far from a square's middle the bare board is looked at, in pixels."""
_MIDDLE = np.s_[_REACH - 9 : _REACH + 9, _REACH - 9 : _REACH + 9]
_PATCH = 24
"""So many pixels must agree, of the bare board or of a piece."""
_SLACK = np.ones((3, 3), np.uint8)
_UNEVEN = 0.25
"""The light has changed if one part of the bare board has gained so much more than another, as a logarithm."""
_PER_LOGIT, _OWN_SHADOW = 0.02, 0.08
"""It takes more to doubt a surer verdict, and more where a piece has gone and taken its shadow along."""
_VEIL = 15
"""The least glare, in levels of 255."""
_PLAIN = 8.0
"""A piece that has come with such a logit is believed in any light."""
_DEEPEST, _DEEPEST_PLAIN = -1.35, -1.15
"""What a shadow may take, as a logarithm: at the very most, and where nothing else speaks for one."""
_CORE = 12
_HUE, _DENT, _BUMP = 0.4, 0.12, 0.16
"""As parts of its depth: how far a shadow may differ between the colours, and how uneven it may be."""
_DENTS, _BUMPS = (cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (each, each)) for each in (7, 5))


class _Patch(NamedTuple):
    pixels: Image
    bare: Image


class Exposure:
    """One look at the board. `taken` has the squares that may hold a piece, and `covered` those under an arm or lit."""

    def __init__(self, view: View, flat: Image, taken: Image, covered: Image) -> None:
        self._view, self._flat, self._taken, self._covered = view, flat, taken, covered

    @cached_property
    def _bare(self) -> Image:
        view = self._view
        bare = np.pad(np.ones((view.size * SQUARE + 2 * _FRAME,) * 2, np.uint8), MARGIN - _FRAME)
        for row, column in np.argwhere(self._taken[view.squares]):
            foot = MARGIN + SQUARE * (np.array([column, row]) + 0.5)
            lean = SQUARE * _HEIGHT * view.lean[:, int(foot[1]), int(foot[0])]
            x, y, top_x, top_y = (round(each) for each in (*foot, *foot + lean))
            cv2.circle(bare, (x, y), round(_FOOT * SQUARE), 0, cv2.FILLED)
            cv2.line(bare, (x, y), (top_x, top_y), 0, round(2 * _HEAD * SQUARE))
        bare[MARGIN:-MARGIN, MARGIN:-MARGIN] &= ~self._covered[view.squares].repeat(SQUARE, 0).repeat(SQUARE, 1)
        return bare > 0

    def about(self, square: int) -> _Patch:
        """The pixels round a square and which of them are bare board, the same way up from any camera."""
        squares = self._view.squares
        y, x = MARGIN + SQUARE * np.argwhere(squares == square)[0] + SQUARE // 2
        window = np.s_[y - _REACH : y + _REACH, x - _REACH : x + _REACH]
        turns = next(each for each in range(4) if np.rot90(squares, each)[0, 0] == 0)
        pixels, bare = (np.rot90(each[window], turns).copy() for each in (self._flat, self._bare))
        return _Patch(pixels.astype(np.float32), bare)


class LightMemory:
    """Remembers how each square looked when it was last read, and how it looked before its last change."""

    def __init__(self, count: int) -> None:
        self._letters: Image = np.full(count, UNKNOWN)
        self._scenes: Image = np.full(count, None)
        self._former: dict[int, tuple[str, _Patch]] = {}

    def note(self, scene: Exposure, letters: Image) -> None:
        """Takes the letters that are believed of this scene."""
        known = (letters != UNKNOWN) & ~((letters == OCCUPIED) & np.isin(self._letters, (LIGHT, DARK)))
        for square in np.flatnonzero(known & contradicts(letters, self._letters)).tolist():
            self._former[square] = self._letters[square], self._scenes[square].about(square)
        self._letters[known], self._scenes[known] = letters[known], scene

    def may_explain(self, scene: Exposure, letters: Image, verdict: SquareLogits) -> Image:
        """The squares whose new letters may be a trick of the light."""
        doubtful = np.zeros(len(letters), bool)
        for square in np.flatnonzero(contradicts(letters, self._letters)).tolist():
            then, now = self._scenes[square].about(square), scene.about(square)
            letter, former = self._former.get(square, (UNKNOWN, then))
            # A trick that was believed must be able to end.
            if letter == letters[square] and _unevenness(former, now) < _UNEVEN + _OWN_SHADOW:
                continue
            come, gone = self._letters[square] == EMPTY, letters[square] == EMPTY
            logit = abs((verdict.occupied if come or gone else verdict.light)[square])
            uneven = _unevenness(then, now)
            if uneven > _UNEVEN + _PER_LOGIT * logit + _OWN_SHADOW * gone and not (come and logit > _PLAIN):
                doubtful[square] = _explains(then, now, uneven)
        return doubtful

    def spot(self, scene: Exposure, square: int) -> "Spot":
        """What has come to a square that was bare."""
        return Spot(self._scenes[square].about(square).pixels, scene.about(square).pixels)

    def was_bare(self) -> Image:
        return np.asarray(self._letters == EMPTY)


class Spot:
    """A change that is no larger than a piece, so that the board round it tells nothing."""

    def __init__(self, then: Image, now: Image) -> None:
        old, new = _log(then), _log(now)
        new = new - np.median((new - old).reshape(-1, 3), axis=0)
        self._change = (new - old)[_MIDDLE]
        levels = np.sort((new - new.clip(cv2.erode(old, _SLACK), cv2.dilate(old, _SLACK)))[_MIDDLE].mean(axis=2), None)
        darker = levels[_CORE] + levels[-_CORE] < 0
        self._peak, self._against = (levels[_CORE], levels[-4]) if darker else (levels[-_CORE], -levels[3])

    @property
    def may_be_light(self) -> bool:
        """It has only darkened the square or only brightened it. Many flat pieces do no more."""
        return bool(self._peak > _DEEPEST and self._against < 0.06 + 0.15 * abs(self._peak))

    @property
    def like_a_shadow(self) -> bool:
        """It has darkened all colours alike, and has no shape within its outline."""
        if not (self.may_be_light and _DEEPEST_PLAIN < self._peak < -0.1):
            return False
        depth = cv2.blur(self._change.mean(axis=2), (2, 2)) / self._peak
        core = self._change[depth > 0.7 * np.sort(depth, None)[-_CORE]].mean(axis=0)
        dent, bump = (
            np.sort(cv2.morphologyEx(depth, way, shape)[3:-3, 3:-3], None)[-3]
            for way, shape in ((cv2.MORPH_BLACKHAT, _DENTS), (cv2.MORPH_TOPHAT, _BUMPS))
        )
        return bool(np.ptp(core) < _HUE * -core.mean() and dent < _DENT and bump < _BUMP)


def _range(old: Image, new: Image, bare: Image) -> tuple[Image, Image]:
    """The least and the most that the bare board has gained in each channel, allowing for a shift of a pixel."""
    low = np.sort((new - cv2.erode(old, _SLACK))[bare], axis=0)[_PATCH]
    high = np.sort((new - cv2.dilate(old, _SLACK))[bare], axis=0)[-_PATCH]
    return np.minimum(low, high), np.maximum(low, high)


def _unevenness(then: _Patch, now: _Patch) -> float:
    bare = then.bare & now.bare
    if bare.sum() < 3 * _PATCH:
        return 0
    low, high = _range(_log(then.pixels), _log(now.pixels), bare)
    return float((high - low).mean())


def _explains(then: _Patch, now: _Patch, uneven: float) -> bool:
    """A shadow or the sun multiplies, glare adds, and what is burnt out shows nothing."""
    bare, old, new = then.bare & now.bare, then.pixels, now.pixels
    least, most, seen = cv2.erode(old, _SLACK)[_MIDDLE], cv2.dilate(old, _SLACK)[_MIDDLE], _log(new[_MIDDLE])
    low, high = _range(_log(old), _log(new), bare)
    bounds = [(_log(least) + low, _log(most) + high)]
    low, high = _range(old, new, bare)
    if high.mean() + min(low.mean(), 0) > _VEIL:
        # Glare may be at its brightest on the piece.
        bounds.append((_log(least + low), _log(most + high + (high - low) / 2)))
    beyond = (np.maximum(lower - seen, seen - upper).clip(0).max(axis=2) for lower, upper in bounds)
    unexplained = min(np.sort(each, axis=None)[-_PATCH:].mean() for each in beyond)
    was_burnt, burnt = ((each[_MIDDLE].max(axis=2) > 250).mean() for each in (old, new))
    return bool(unexplained < 0.05 + 0.15 * uneven or burnt - was_burnt > 0.5)


def _log(pixels: Image) -> Image:
    return np.asarray(LOG[pixels.clip(0, 255).astype(np.uint8)])
