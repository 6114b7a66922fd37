"""Grids grown from junctions. A grid is a homography from pixels to squares, which knows nothing yet of its edges."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from vision.finder.junctions import Junctions, sample
from vision.images import Image

_NEIGHBOURS = 14
_SHORTEST = 10.0  # Pixels.
_SEEDS = 40
_FEWEST = 7  # Junctions to a grid.
_SLACK = 0.17  # How far from its place a junction may lie, in squares.


def grids(plane: Image, junctions: Junctions) -> Iterator[Image]:
    """Each grid that the junctions form, the likeliest first."""
    if len(junctions.at) < _FEWEST:
        return
    neighbours, linked = _links(plane, junctions)
    links = linked.sum(axis=1).clip(max=4)
    company = links + (links[neighbours] * linked).sum(axis=1) / 4
    # Squares are larger than the mesh of a cloth or a loudspeaker.
    length = np.where(linked, np.abs(junctions.at[neighbours] - junctions.at[:, None]), 60).min(axis=1)
    company *= np.sqrt(length)
    used = links < 2
    for _ in range(_SEEDS):
        if used.all():
            return
        seed = int(np.argmax(np.where(used, -1, company)))
        used[seed] = True
        for first, second in combinations(neighbours[seed, linked[seed]][:4], 2):
            one, other = junctions.at[[first, second]] - junctions.at[seed]
            if abs(np.sin(np.angle(other / one))) > 0.5 and 0.3 < abs(other / one) < 3.3:
                if (other / one).imag < 0:  # Keep the picture's handedness, so that no board comes out mirrored.
                    first, second = second, first
                grid, members = _grow(junctions, np.array([seed, first, second]))
                if len(members) >= _FEWEST:
                    used[members] = True
                    yield grid
                break


def project(matrix: Image, points: Image) -> Image:
    """A homography applied to complex points."""
    x, y, w = (row[0] * points.real + row[1] * points.imag + row[2] for row in matrix)
    moved: Image = (x + 1j * y) / np.where(np.abs(w) < 1e-12, 1e-12, w)
    return moved


def shift(by: complex, scale: float = 1) -> Image:
    """The homography that scales and then shifts."""
    return np.array([[scale, 0, by.real], [0, scale, by.imag], [0, 0, 1]])


def solve(points: Image, across: Image, wanted: Image, weight: Image, stiffness: float) -> Image:
    """The homography that best gives each point its wanted x (where `across`) or y.

    The points should be near the origin, and in squares. Perspective is held back by `stiffness`, so that a few
    points close together give a sane answer.
    """
    x, y = points.real, points.imag
    plain = np.column_stack([x, y, np.ones(len(x))])
    rows = np.column_stack([plain * across[:, None], plain * ~across[:, None], -wanted * x, -wanted * y])
    weighted = rows.T * weight
    prior = np.diag([1e-6] * 6 + [stiffness] * 2)
    terms = np.linalg.solve(weighted @ rows + prior, weighted @ wanted + prior @ np.eye(3).ravel()[:8])
    return np.append(terms, 1).reshape(3, 3)


def _links(plane: Image, junctions: Junctions) -> tuple[Image, Image]:
    """Each junction's nearest others, and which of them one square's side joins it to."""
    at, wave = junctions
    places, waves = (np.column_stack([each.real, each.imag]).astype(np.float32) for each in (at, wave))
    apart = np.square(places[:, :1] - places[:, 0]) + np.square(places[:, 1:] - places[:, 1])
    apart[(apart < _SHORTEST**2) | (waves @ waves.T > 0)] = np.inf
    count = min(_NEIGHBOURS, len(at) - 1)
    neighbours = np.argpartition(apart, count, axis=1)[:, :count]
    step = at[neighbours] - at[:, None]
    heading = step / np.maximum(np.abs(step), 1)
    along = at[:, None, None] + step[..., None] * np.linspace(0.15, 0.85, 6)
    aside = (1j * heading * (0.07 * np.abs(step)).clip(2, 5))[..., None]
    left, right = (sample(plane, (along + side).reshape(len(at), -1)).reshape(along.shape) for side in (aside, -aside))
    # Where a side leaves a junction, the wave passes through zero, and its slope says which hand is the light one.
    slope = (wave[:, None] * heading.conj() ** 2).imag
    contrast = np.sort((left - right) * np.sign(slope)[..., None], axis=2)[..., 1]
    size = np.abs(wave)
    weaker, stronger = np.minimum(size[:, None], size[neighbours]), np.maximum(size[:, None], size[neighbours])
    far_slope = (wave[neighbours] * heading.conj() ** 2).imag
    linked = (np.abs(slope) > 0.6 * size[:, None]) & (np.abs(far_slope) > 0.6 * size[neighbours])
    linked &= (contrast > 0.8 * stronger) & (weaker > 0.3 * stronger)
    linked &= np.isfinite(np.take_along_axis(apart, neighbours, axis=1))
    order = np.argsort(np.abs(step), axis=1)
    return np.take_along_axis(neighbours, order, axis=1), np.take_along_axis(linked, order, axis=1)


def _grow(junctions: Junctions, members: Image) -> tuple[Image, Image]:
    """From three junctions at (0, 0), (1, 0) and (0, 1), takes in those that lie where the grid so far expects one."""
    at, wave = junctions
    origin = at[members[0]]
    one, other = at[members[1:]] - origin
    start = np.linalg.inv([[one.real, other.real, origin.real], [one.imag, other.imag, origin.imag], [0, 0, 1]])
    points = project(start, at)
    likeness = (wave * wave[members[0]].conj()) / np.abs(wave * wave[members[0]])
    strong = np.abs(wave) > 0.2 * np.abs(wave[members]).mean()
    places, bend, reach = np.array([0, 1, 1j]), np.eye(3), 1.5
    for _ in range(16):
        seen = project(bend, points)
        nearest = seen.round()
        miss = np.abs(seen - nearest)
        sign = 1 - 2 * ((nearest.real + nearest.imag) % 2)
        fitting = np.flatnonzero(strong & (miss < _SLACK) & (likeness.real * sign > 0.6) & (np.abs(nearest) < 16))
        fitting = fitting[np.abs(nearest[fitting, None] - places).min(axis=1) < reach]
        fitting = fitting[np.argsort(miss[fitting])]
        found, first = np.unique(nearest[fitting], return_index=True)
        if len(found) < 4:
            break
        if len(found) <= len(places):
            if reach > 2:
                break
            reach = 3.2  # Over a row that pieces hide.
        members, places = fitting[first], found
        across = np.arange(2 * len(places)) < len(places)
        weight = np.tile(1 / (1 + (miss[members] / 0.08) ** 2), 2)
        bend = solve(np.tile(points[members], 2), across, np.append(places.real, places.imag), weight, 0.3)
    return shift(-complex(places.mean().round())) @ bend @ start, members
