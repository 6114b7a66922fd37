"""Which way round the board lies, and whether its grid is a square off, as its pieces show."""

from itertools import product

import numpy as np

from hw_config.reading import DARK, EMPTY, LIGHT, OCCUPIED, UNKNOWN
from vision.images import Image
from vision.squares.network import Sight
from vision.squares.reader import contradicts
from vision.squares.shades import tones

_PLAINLY, _FAIRLY = 6, 3
"""Squares that must speak against the grid as it lies, besides twice those that speak against the other."""
_CHEQUER = 2
"""Squares that the colour of a1 is worth. It may mislead, since another board may have been put there."""
_PLAINLY_LIGHTER, _LIGHTER = 0.3, 0.08
"""Between two sides' brightness, as a logarithm. The less will do for two woods, but not for green and red men."""
_NEARLY_ALL = 0.7
"""With the other side under an arm, the network alone says which is in view, if it says so of nearly every piece."""


def turned_by(seen: Image, wanted: Image, doubt: int = _PLAINLY) -> int:
    """The quarter turns after which the letters are plainly most like those that are wanted."""
    apart = _apart(seen, wanted)
    best = int(apart.argmin())
    return best if apart[0] >= 2 * apart[best] + doubt else 0


def turned_afar(seen: Image, wanted: Image, recoloured: bool) -> tuple[int, bool]:
    """The same for a board that was found somewhere else, where any way round is as likely. Also whether it is plain.

    It is `recoloured` if a1 has changed its colour, as after a quarter turn.
    """
    apart = _apart(seen, wanted) + _CHEQUER * (np.arange(4) % 2 != recoloured)
    best, second = np.argsort(apart, kind="stable")[:2]
    return int(best), bool(apart[second] - apart[best] >= _FAIRLY)


def turns_to_show(position: Image, seen: Image, sight: Sight, taught: bool) -> int:
    """The same for a position that is awaited, which the pieces must then all but show.

    Where only their sides speak against the board as it lies, it must be plain which side is the light one.
    """
    pieces, wanted = (np.isin(each, (LIGHT, DARK, OCCUPIED)) for each in (seen, position))
    # A game may begin with as few as one piece a side.
    doubt = int(np.clip(wanted.sum(), 2, _PLAINLY if taught else _FAIRLY))
    # Pieces of one side alone would be split in two.
    one_side = not taught and pieces.any() and abs(np.mean(np.sign(sight.light[pieces]))) > _NEARLY_ALL
    if one_side := one_side and (seen == UNKNOWN).sum() >= pieces.sum() / 2:
        seen = np.where(pieces, LIGHT if np.median(sight.light[pieces]) > 0 else DARK, seen)
    quarters = turned_by(seen, position, doubt)
    if not quarters or _apart(seen, position)[quarters] > 3 + wanted.sum() // 5:
        return 0
    by_places = turned_by(np.where(np.isin(seen, (EMPTY, UNKNOWN)), seen, OCCUPIED), position, doubt)
    return quarters if taught or by_places or one_side or _sides_are_plain(seen, sight) else 0


def slid_by(seen: Image, wanted: Image) -> tuple[int, int] | None:
    """By how many files and ranks all the pieces stand off their places, whichever way round the board lies."""
    if (apart := _apart(seen, wanted).min()) < _PLAINLY:
        return None
    size = round(len(seen) ** 0.5)
    wide = np.pad(seen.reshape(size, size), 1, constant_values=UNKNOWN)
    slid = {
        (files, ranks): _apart(wide[1 + ranks :, 1 + files :][:size, :size].ravel(), wanted).min()
        for files, ranks in product((-1, 0, 1), repeat=2)
    }
    best = min(slid, key=slid.__getitem__)
    return best if apart >= 2 * slid[best] + _PLAINLY else None


def _sides_are_plain(seen: Image, sight: Sight) -> bool:
    light, dark = (tones(sight)[seen == side, :3] for side in (LIGHT, DARK))
    if not (len(light) and len(dark)):
        return False
    brighter, *hue = np.median(light, axis=0) - np.median(dark, axis=0)
    return bool(brighter > np.clip(np.linalg.norm(hue) / 3, _LIGHTER, _PLAINLY_LIGHTER))


def _apart(seen: Image, wanted: Image) -> Image:
    """The squares that differ, after each number of quarter turns."""
    grid = seen.reshape(round(len(seen) ** 0.5), -1)
    return np.asarray(contradicts(np.stack([np.rot90(grid, it).ravel() for it in range(4)]), wanted).sum(axis=1))
