"""Batches for each network, cut at random from scenes."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from training.dice.scenes import Scene
from training.dice.surfaces import SIDE, Spot
from vision.dice.reader import DiceReader
from vision.dice.views import FINDER_EDGE, STRIDE, close_up, evened, overview
from vision.images import Image

_WINDOW = 72
_CELLS = np.mgrid[0:_WINDOW:STRIDE, 0:_WINDOW:STRIDE].astype(np.float32)


def _recoloured(rng: Generator, image: Image) -> Image:
    chance = rng.random()
    if chance < 0.2:
        return cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return np.ascontiguousarray(image[..., rng.permutation(3)]) if chance < 0.6 else image


def finder_batch(rng: Generator, scenes: Sequence[Scene], count: int = 16) -> tuple[Image, Image]:
    shown, wanted = [], np.zeros((count, 5, *_CELLS.shape[1:]), np.float32)
    for maps in wanted:
        scene = scenes[rng.integers(len(scenes))]
        side = int(rng.integers(_WINDOW, 112))
        scale, (left, top) = side / SIDE, rng.integers(side - _WINDOW + 1, size=2)
        small = overview(_recoloured(rng, cv2.resize(scene.image, (side, side), interpolation=cv2.INTER_AREA)))
        small = small[:, top : top + _WINDOW, left : left + _WINDOW]
        mirrored = rng.random() < 0.5
        shown.append(small[..., ::-1] if mirrored else small)
        maps[4] = 1
        for die in scene.dice:
            x, y, size = (die.x + 0.5) * scale - 0.5 - left, (die.y + 0.5) * scale - 0.5 - top, die.size * scale
            dx, dy = ((_WINDOW - 1 - x if mirrored else x) - _CELLS[1]) / size, (y - _CELLS[0]) / size
            away, growth = np.hypot(dx, dy), np.log(size / FINDER_EDGE)
            if abs(growth) < 0.8:
                maps[4][away < 0.5] = 0
            if abs(growth) < 0.45:
                on = away < max(0.26, 2.9 / size)
                maps[0][on], maps[1][on], maps[2][on], maps[3][on], maps[4][on] = 1, dx[on], dy[on], growth, 1
    return np.stack(shown), wanted


def is_no_die(scene: Scene, x: float, y: float, size: float) -> bool:
    """Whether a close-up is so far off every die, in place or size, that the counter must refuse it."""
    return all(
        np.hypot(die.x - x, die.y - y) > 0.55 * die.size or not 0.52 < size / die.size < 2.1 for die in scene.dice
    )


def add_decoys(scene: Scene, reader: DiceReader) -> None:
    """Notes where the finder goes wrong, and five times more where the counter is fooled too."""
    places = [place for place in reader.places(scene.image) if is_no_die(scene, *place)]
    fooled = [(die.x, die.y, die.size) for place in places if (die := reader.examine(scene.image, *place))]
    scene.decoys += places + 5 * [place for place in fooled if is_no_die(scene, *place)]


def _no_die(rng: Generator, scene: Scene) -> Spot:
    while True:
        chance = rng.random()
        if scene.decoys and (chance < 0.55 or (chance < 0.9 and not scene.dice)):
            x, y, size = scene.decoys[rng.integers(len(scene.decoys))]
            x, y, size = x + rng.normal(0, size / 10), y + rng.normal(0, size / 10), size * rng.uniform(0.75, 1.3)
        elif chance < 0.85 and scene.dice:  # A part of a die, its side, or the gap between two.
            die = scene.dice[rng.integers(len(scene.dice))]
            size, off = die.size * rng.uniform(0.3, 1.2), rng.normal(0, die.size * 0.4, 2)
            x, y = die.x + off[0], die.y + off[1]
        else:
            x, y, size = rng.uniform(0, SIDE), rng.uniform(0, SIDE), rng.uniform(14, 50)
        if 0 < x < SIDE and 0 < y < SIDE and size > 11 and is_no_die(scene, x, y, size):
            return x, y, size


def counter_batch(rng: Generator, scenes: Sequence[Scene], count: int = 64) -> tuple[Image, Image]:
    shown, wanted = [], np.zeros((count, 4), np.float32)
    for row in wanted:
        scene = scenes[rng.integers(len(scenes))]
        if scene.dice and rng.random() < 0.68:
            die = scene.dice[rng.integers(len(scene.dice))]
            (dx, dy), growth = rng.normal(0, 0.09, 2).clip(-0.25, 0.25), min(max(rng.normal(0, 0.14), -0.36), 0.36)
            size = die.size / np.exp(growth)
            picture = close_up(scene.image, die.x - dx * size, die.y - dy * size, size)
            row[:] = die.pips, dx, dy, growth
        else:
            picture = close_up(scene.image, *_no_die(rng, scene))
        if rng.random() < 0.5:
            picture, row[1] = picture[:, ::-1], -row[1]
        if not scene.upright and rng.random() < 0.5:
            picture, row[2] = picture[::-1], -row[2]
        if not scene.upright and rng.random() < 0.5:
            picture, row[1], row[2] = picture.transpose(1, 0, 2), row[2], row[1]
        if rng.random() < 0.1:  # A die of few pixels.
            few = int(rng.integers(28, 38))
            picture = cv2.resize(cv2.resize(picture, (few, few), interpolation=cv2.INTER_AREA), picture.shape[:2])
        shown.append(_recoloured(rng, np.ascontiguousarray(picture)))
    return evened(np.stack(shown)), wanted
