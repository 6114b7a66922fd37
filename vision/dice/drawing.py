"""A picture of what the dice reader saw."""

from collections.abc import Sequence

import cv2

from vision.dice.reader import LONGEST_SIDE, Die
from vision.images import Image

_INK = (60, 255, 60)
_OUTLINE = (0, 0, 0)


def mark_dice(image: Image, dice: Sequence[Die]) -> Image:
    """A copy of the picture, no larger than the reader saw it, with each die ringed and its number above it."""
    scale = min(1, LONGEST_SIDE / max(image.shape[:2]))
    height, width = (max(round(side * scale), 1) for side in image.shape[:2])
    marked = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)
    rings = [(round(die.x * scale), round(die.y * scale), round(die.size * scale * 0.62)) for die in dice]
    for x, y, radius in rings:
        cv2.circle(marked, (x, y), radius, _OUTLINE, 4, cv2.LINE_AA)
        cv2.circle(marked, (x, y), radius, _INK, 2, cv2.LINE_AA)
    for die, (x, y, radius) in zip(dice, rings, strict=True):
        letter = max(radius // 6, 10)
        at = (x, max(y - max(radius, 24), letter))
        cv2.circle(marked, at, letter + 2, _OUTLINE, -1, cv2.LINE_AA)
        (across, up), _ = cv2.getTextSize(str(die.pips), cv2.FONT_HERSHEY_SIMPLEX, letter / 16, 2)
        corner = (at[0] - across // 2, at[1] + up // 2)
        cv2.putText(marked, str(die.pips), corner, cv2.FONT_HERSHEY_SIMPLEX, letter / 16, _INK, 2, cv2.LINE_AA)
    return marked
