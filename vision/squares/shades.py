"""Tells the two sides' pieces apart: by how they group in one picture, or by pieces whose side is known."""

import numpy as np

from vision.images import Image
from vision.squares.network import Sight

# Brightness and two hues from blue, green and red. Light and shade move the first far more, so hues count for more.
_AXES = np.array([[0.15, 0.55, 0.3], [0, -1.6, 1.6], [-1.2, 0.6, 0.6]], np.float32)
APART = 0.22
"""Two groups of pieces that are closer in tone than this are one set, unevenly lit."""
_GRAIN = 0.06
"""How closely tones can be measured at all."""
NEIGHBOURS = 3


def tones(sight: Sight) -> Image:
    """A point for each square's piece, such that distance is difference in look."""
    return np.column_stack([sight.colour @ _AXES.T, 0.03 * sight.light.clip(-8, 8)])


def distances(these: Image, those: Image) -> Image:
    squared = np.square(these).sum(axis=1)[:, None] + np.square(those).sum(axis=1) - 2 * these @ those.T
    return np.asarray(np.sqrt(squared.clip(0)))


def two_groups(points: Image) -> tuple[Image, Image] | None:
    """The middles of the lighter and the darker group, or None where the pieces are all alike."""
    if len(points) < 2:
        return None
    centred = points - points.mean(axis=0)
    order = np.argsort(centred @ np.linalg.svd(centred, full_matrices=False)[2][0])
    counts = np.arange(1, len(points))
    # Otsu's cut, with a leaning to even sides so that one odd piece is not taken for a side of its own.
    between = np.square(centred[order].cumsum(axis=0)[:-1]).sum(axis=1) / (counts * counts[::-1]) ** 0.8
    cut = int(between.argmax()) + 1
    groups = points[order[:cut]], points[order[cut:]]
    dark, light = sorted((np.median(group, axis=0) for group in groups), key=lambda middle: middle[0] + middle[3])
    gap = float(np.linalg.norm(light - dark))
    scatter = np.concatenate([(group - np.median(group, axis=0)) @ (light - dark) for group in groups]) / (gap + 1e-6)
    # Cutting a single bell curve in two leaves its halves about 2.3 of their own spreads apart.
    if gap < APART * (1 + 3 / len(points)) or gap < 2.9 * np.sqrt(np.square(scatter).mean()):
        return None
    return light, dark


def untaught(sight: Sight, pieces: Image) -> Image:
    """The logit that each square's piece is of the lighter side, given which squares hold pieces."""
    points = tones(sight)
    groups = two_groups(points[pieces])
    if groups is None:
        return np.full(len(points), sight.light[pieces].mean()) if pieces.any() else sight.light
    light, dark = groups
    return np.asarray(12 * (points - (light + dark) / 2) @ (light - dark) / np.square(light - dark).sum())


def nearness(apart: Image) -> Image:
    """From distances to some known pieces: how far each square's piece is from the few that are most like it."""
    return np.asarray(np.sort(apart, axis=1)[:, :NEIGHBOURS].mean(axis=1) + _GRAIN)


def by_example(from_light: Image, from_dark: Image) -> Image:
    """The same logit, from the distances to known light and dark pieces."""
    return np.asarray(4 * np.log(nearness(from_dark) / nearness(from_light)))
