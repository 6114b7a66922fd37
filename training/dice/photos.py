"""Scenes cut from real photos: of dice, and of boards and pieces, which show what a die is not."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from simulators.dice import Pose
from training.dice.lessons import add_decoys
from training.dice.scenes import Scene, photographed, rendered
from training.dice.surfaces import SIDE
from vision.dice.reader import DiceReader
from vision.images import load_image

_BOARDS_A_SOURCE = 12  # A video has many frames that are all alike.


@dataclass
class Source:
    name: str
    photos: list[Scene]


def sources(data: Path, reader: DiceReader) -> list[Source]:
    """The photos of `data`/dice and `data`/photos by folder, each with the places that `reader` finds dice-like."""
    found: dict[str, list[Scene]] = {}
    for line in (data / "dice" / "labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        name = label["file"].split("/")[0]
        if photo := _placed(data / "dice" / label["file"], label["dice"], reader):
            found.setdefault(name, []).append(photo)
    for folder in sorted((data / "photos").iterdir()):
        if folder.is_dir():
            paths = sorted(folder.glob("*.jpg"))
            spread = paths[:: max(len(paths) // _BOARDS_A_SOURCE, 1)]
            found[folder.name] = [photo for path in spread if (photo := _placed(path, [], reader))]
    return [Source(name, photos) for name, photos in found.items()]


def _placed(path: Path, pips: list[int], reader: DiceReader) -> Scene | None:
    """The labels give no places, so the reader's surest dice do. One that it misreads gets the label left over."""
    image = load_image(path)
    dice = reader.read(image, sure=0.2) if pips else []
    # Cloth can look as sure as a die, but only in small patches.
    dice = sorted(dice, key=lambda die: -(die.confidence**2) * die.size)[: len(pips)]
    read = [die.pips for die in dice]
    missed, extra = (list((Counter(a) - Counter(b)).elements()) for a, b in ((pips, read), (read, pips)))
    if len(dice) < len(pips) or len(missed) > 1 or (extra and read.count(extra[0]) > 1):
        print(f"{path.name}: left out, as {read} cannot be paired with its label {pips}")
        return None
    poses = [Pose(missed[0] if die.pips in extra else die.pips, die.x, die.y, die.size) for die in dice]
    photo = Scene(image, poses, [], upright=False)
    add_decoys(photo, reader)
    return photo


def cut(rng: Generator, source: Source) -> Scene:
    """A turned, stretched and relit piece of a photo, around a die or something like one."""
    photo = source.photos[rng.integers(len(source.photos))]
    height, width = photo.image.shape[:2]
    if photo.dice and rng.random() < 0.65:
        die = photo.dice[rng.integers(len(photo.dice))]
        x, y, size = die.x, die.y, die.size
    elif photo.decoys and rng.random() < 0.85:
        x, y, size = photo.decoys[rng.integers(len(photo.decoys))]
    else:
        x, y, size = rng.uniform(0, width), rng.uniform(0, height), rng.uniform(20, 80)
    scale, stretch = min(rng.uniform(22, 38) / size, 1.5), np.exp(rng.normal(0, 0.09))
    # Shrunk first, since warping does not average the pixels that it skips.
    image = cv2.resize(photo.image, None, fx=min(scale, 1), fy=min(scale, 1), interpolation=cv2.INTER_AREA)
    turn = np.diag([stretch, 1 / stretch]) @ cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)[:, :2]
    shift = rng.uniform(0.3, 0.7, 2) * SIDE - turn @ (x, y) * scale
    warp = np.column_stack([turn * max(scale, 1), shift])
    image = cv2.warpAffine(image, warp, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)

    def moved(x: float, y: float) -> tuple[float, float]:
        across, down = turn @ ((x + 0.5) * scale - 0.5, (y + 0.5) * scale - 0.5) + shift
        return float(across), float(down)

    dice = [
        replace(die, x=at[0], y=at[1], size=die.size * scale) for die in photo.dice if _shown(at := moved(die.x, die.y))
    ]
    decoys = [(*at, size * scale) for x, y, size in photo.decoys if _shown(at := moved(x, y))]
    if not photo.dice and rng.random() < 0.3:
        return replace(rendered(rng, image), decoys=decoys)
    return Scene(photographed(rng, image) if rng.random() < 0.5 else image, dice, decoys, upright=False)


def _shown(place: tuple[float, float]) -> bool:
    return min(place) > 0 and max(place) < SIDE - 1
