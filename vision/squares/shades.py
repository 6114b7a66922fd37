"""Tells the two sides' pieces apart: by how they group in one picture, or by pieces whose side is known."""

import cv2
import numpy as np

from vision.images import BRIGHTNESS, Image
from vision.squares.network import PEAKS, Sight

# Brightness and two hues from blue, green and red. Light and shade move the first far more, so hues count for more.
_AXES = np.array([BRIGHTNESS, [0, -1.6, 1.6], [-1.2, 0.6, 0.6]], np.float32)
APART = 0.22
"""Two groups of pieces that are closer in tone than this are one set, unevenly lit."""
_PLAINLY_APART = 1.1
_ONE_SET = 0.8
"""The most that light parts the pieces of one side."""
_ONE_SIDE = 4.0
"""Pieces that are close in tone, and of which the network is so sure, are all of one side."""
_CLEAN = 3.2
"""In standard deviations. The best cut through one set of pieces is seldom cleaner."""
_VERY_CLEAN = 6.0
"""Such a cut overrules the network."""
_ENOUGH = 12
_LIGHTER = np.array([1, 0, 0, 1, 1, -1])
_GRAIN = 0.04
"""How closely tones can be measured at all."""
TONES = 4
NEIGHBOURS = 3


def tones(sight: Sight) -> Image:
    """A point for each square's piece, such that distance is difference in look."""
    return np.column_stack([sight.colour @ _AXES.T, 0.03 * sight.light.clip(-8, 8)])


def details(sight: Sight) -> Image:
    """The tones, then measures that the square's own colour gets into, and last that colour."""
    size = round(len(sight.light) ** 0.5)
    return np.column_stack([tones(sight), sight.peaks, 0.3 * (np.indices((size, size)).sum(axis=0).ravel() % 2)])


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


def _in_even_light(sight: Sight) -> Sight:
    """Takes out the light's local colour, as from a window on one side and a lamp on the other."""
    size = round(len(sight.light) ** 0.5)
    weights = np.where(sight.occupied > 0, 0.2, 1) / (1 + np.square(sight.ground / 0.15).sum(axis=1))
    grid = np.column_stack([sight.ground * weights[:, None], weights]).reshape(size, size, 4)
    sums = cv2.GaussianBlur(grid, (0, 0), 1.2, borderType=cv2.BORDER_CONSTANT).reshape(-1, 4)
    cast: Image = sums[:, :3] / sums[:, 3:]
    # The network has allowed for some of the brightness already.
    cast -= cast @ _AXES[:1].T / 2
    return sight._replace(colour=sight.colour - cast, peaks=sight.peaks - cast @ PEAKS.T)


def untaught(sight: Sight, pieces: Image) -> Image:
    """The logit that each square's piece is of the lighter side, given which squares hold pieces."""
    sight = _in_even_light(sight)
    points = tones(sight)
    groups = two_groups(points[pieces])
    if pieces.any() and (groups is None or np.linalg.norm(groups[0] - groups[1]) < _PLAINLY_APART):
        one_side = abs(np.median(sight.light[pieces])) > _ONE_SIDE and not _plainly_two(groups)
        closer = _by_details(details(sight), pieces, _VERY_CLEAN if one_side else _CLEAN)
        if closer is not None:
            return closer
        groups = None if one_side else groups
    if groups is None:
        return np.full(len(points), sight.light[pieces].mean()) if pieces.any() else sight.light
    light, dark = groups
    return np.asarray(12 * (points - (light + dark) / 2) @ (light - dark) / np.square(light - dark).sum())


def _plainly_two(groups: tuple[Image, Image] | None) -> bool:
    gap = np.zeros(TONES) if groups is None else groups[0] - groups[1]
    return bool(np.linalg.norm(gap[1:3]) > 2 * APART or np.linalg.norm(gap) > _ONE_SET)


def whitening(light: Image, dark: Image) -> Image:
    """A matrix after which the pieces of one side scatter alike in every direction, so that shading counts little."""
    scatter = np.vstack([light - light.mean(axis=0), dark - dark.mean(axis=0)])
    covariance = scatter.T @ scatter / len(scatter) + _GRAIN**2 * np.eye(scatter.shape[1])
    return np.asarray(np.linalg.cholesky(np.linalg.inv(covariance)) * _GRAIN)


def _by_details(points: Image, pieces: Image, clean: float) -> Image | None:
    """For two similar woods: cuts along each measure and along all at once, and lets the clean cuts vote."""
    if pieces.sum() < _ENOUGH:
        return None
    level = _on_any_square(points, pieces)
    level -= np.median(level[pieces], axis=0)
    together = (level - level[pieces].mean(axis=0)) / (level[pieces].std(axis=0) + _GRAIN / 2) @ _LIGHTER
    cuts = [cut for start in (*level.T, together) if (cut := _improved(points, pieces, start)) and cut[0] > clean]
    if not cuts:
        return None
    apart, logits = map(np.array, zip(*cuts, strict=True))
    return np.asarray(np.average(logits, axis=0, weights=np.exp(2 * (apart - apart.max()))))


def _on_any_square(points: Image, pieces: Image, *sides: Image) -> Image:
    """Less what the square's colour adds, or the cleanest cut would be between light squares and dark ones."""
    terms = np.column_stack([points[:, -1], np.ones(len(points)), *sides])
    added = np.linalg.lstsq(terms[pieces], points[pieces, :-1], rcond=None)[0][0]
    return np.asarray(points[:, :-1] - points[:, -1:] * added)


def _improved(points: Image, pieces: Image, logits: Image) -> tuple[float, Image] | None:
    """A better cut: how many standard deviations part its sides, and its logits. None if it finds no two sides."""
    for _ in range(4):
        level = _on_any_square(points, pieces, logits > 0)
        light, dark = level[pieces & (logits > 0)], level[pieces & (logits <= 0)]
        if min(len(light), len(dark)) * 5 < pieces.sum():
            return None
        matrix, gap = whitening(light, dark) / _GRAIN, light.mean(axis=0) - dark.mean(axis=0)
        logits = (level - dark.mean(axis=0) - gap / 2) @ matrix @ (gap @ matrix)
    if np.linalg.norm(gap) <= 1.3 * APART:
        return None
    return float(np.linalg.norm(gap @ matrix)), logits * np.sign(gap @ _LIGHTER)


def nearness(apart: Image) -> Image:
    """From distances to some known pieces: how far each square's piece is from the few that are most like it."""
    return np.asarray(np.sort(apart, axis=1)[:, :NEIGHBOURS].mean(axis=1) + _GRAIN)


def by_example(from_light: Image, from_dark: Image) -> Image:
    """The same logit, from the distances to known light and dark pieces."""
    return np.asarray(4 * np.log(nearness(from_dark) / nearness(from_light)))
