"""How sure a look is of each square, as the whole numbers that a reading carries."""

from itertools import product, starmap

import numpy as np

from hw_config.reading import DARK, EMPTY, LIGHT, SURE, UNKNOWN, Odds
from vision.images import Image
from vision.squares.reader import TOSS_UP, SquareLogits

_PIECE_SCALE, _SHADE_SCALE = 1.5, 2.0
"""From a verdict's logits to odds."""
_LOGITS_A_LEAN, _MOST_LEAN = 3, 3
"""A square that seems bare in a strange light may lean further, since a piece that is only gone makes no move."""
_SPAN = range(-SURE, SURE + 1)
_EVERY = np.fromiter(starmap(Odds, product(_SPAN, _SPAN)), object).reshape(len(_SPAN), -1)
"""Looking odds up is far quicker than making them for every square of every frame."""


class OddsKeeper:
    """It keeps a square's odds while they only waver, so that a still board gives the same reading again."""

    def __init__(self, count: int) -> None:
        self._odds: Image = np.zeros((count, 2), int)

    def note(self, verdict: SquareLogits, letters: Image, blind: Image, faint: Image | int = 0) -> None:
        """A square with no letter that is not `blind` still leans one way.

        `faint` gives an empty square odds of a shade: a piece that is there after all would be of that one.
        """
        piece = np.ceil(np.abs(verdict.occupied) * _PIECE_SCALE).clip(1, SURE) * np.where(letters == EMPTY, -1, 1)
        shade = np.ceil(np.abs(verdict.light) * _SHADE_SCALE).clip(1, SURE)
        shade *= (letters == LIGHT).astype(int) - (letters == DARK)
        shade += (letters == EMPTY) * faint
        lean = np.sign(verdict.occupied) * (np.abs(verdict.occupied) >= TOSS_UP) * ~blind
        lean *= np.ceil(verdict.occupied / -_LOGITS_A_LEAN).clip(1, _MOST_LEAN)
        unsure = letters == UNKNOWN
        shade_lean = (lean > 0) * np.sign(verdict.light) * (np.abs(verdict.light) >= TOSS_UP)
        odds = np.column_stack([np.where(unsure, lean, piece), np.where(unsure, shade_lean, shade)]).astype(int)
        wavers = (np.sign(odds) == np.sign(self._odds)) & (np.abs(odds - self._odds) <= 1) & (np.abs(odds) < SURE)
        self._odds = np.where(wavers & ~unsure[:, None], self._odds, odds)

    def less(self, stale: Image) -> tuple[Odds, ...]:
        return tuple(_EVERY[*(np.where(stale, 0, self._odds.T) + SURE)].tolist())
