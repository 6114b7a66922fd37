"""From a picture to a verdict on each square."""

from typing import NamedTuple

import cv2
import numpy as np

from hw_config.reading import DARK, EMPTY, LIGHT, OCCUPIED, UNKNOWN, Reading
from vision.finder import Found
from vision.images import Image
from vision.squares.heads import allowing_for_heads
from vision.squares.lessons import Lessons
from vision.squares.network import Network, Sight, shipped
from vision.squares.view import View

TOSS_UP = 0.15
"""A logit this near to zero says nothing."""
_AROUND = np.ones((3, 3), np.uint8)


class SquareLogits(NamedTuple):
    """For each square, a1 first: two logits, and whether a hand or an arm is over it."""

    occupied: Image
    light: Image
    hidden: Image

    def letters(self, doubt: float | Image = TOSS_UP) -> Image:
        """OCCUPIED stands for a piece whose side is in doubt."""
        piece = np.where(np.abs(self.light) < doubt, OCCUPIED, np.where(self.light > 0, LIGHT, DARK))
        unsure = self.hidden | (np.abs(self.occupied) < doubt)
        return np.where(unsure, UNKNOWN, np.where(self.occupied > 0, piece, EMPTY))


def judge(sight: Sight, lessons: Lessons) -> SquareLogits:
    """Where the last position taught has `heights`, a change behind a tall piece comes out less sure."""
    hidden = _arms(sight.hidden)
    occupied = lessons.occupied(sight)
    light = lessons.light(sight, (occupied > 0) & ~hidden)
    if lessons.position and lessons.position.heights:
        occupied, light = allowing_for_heads(sight, lessons.position, occupied, light)
    return SquareLogits(occupied, light, hidden)


def read_squares(image: Image, board: Found, lessons: Lessons | None = None, network: Network | None = None) -> Reading:
    """Reads one photo as EMPTY, LIGHT, DARK and UNKNOWN."""
    view = View(board.size, board.corners, image.shape)
    sight = (network or shipped()).look(view, view.flatten(image), twice=True)
    return Reading(board.size, "".join(judge(sight, lessons or Lessons()).letters()).replace(OCCUPIED, UNKNOWN))


def contradicts(these: Image, those: Image) -> Image:
    known = (these != UNKNOWN) & (those != UNKNOWN)
    sided = np.isin(these, (LIGHT, DARK)) & (those != OCCUPIED)
    return np.asarray(known & (((these == EMPTY) != (those == EMPTY)) | (sided & (these != those))))


def around(squares: Image) -> Image:
    """These squares and their neighbours."""
    return cv2.dilate(_grid(squares), _AROUND).ravel() > 0


def rim(size: int, depth: int = 1) -> Image:
    """The squares along the board's edge, so many deep."""
    return np.pad(np.zeros((size - 2 * depth,) * 2, bool), depth, constant_values=True).ravel()


def joined(squares: Image, seeds: Image) -> Image:
    """Those of the squares that are linked to a seed through each other."""
    groups = cv2.connectedComponents(_grid(squares))[1].ravel()
    return np.asarray(squares & np.isin(groups, groups[squares & seeds]))


def _grid(squares: Image) -> Image:
    return squares.astype(np.uint8).reshape(round(len(squares) ** 0.5), -1)


def _arms(logits: Image) -> Image:
    """An arm comes in over an edge, and is plain to see somewhere along its length."""
    edge = rim(len(_grid(logits > 0)))
    return np.asarray(joined(logits > 0, logits > 2) & (joined(logits > -2, edge) | joined(logits > 0, logits > 5)))
