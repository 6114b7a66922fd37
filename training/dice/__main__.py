"""Trains the dice reader's networks in the folder WORK, with the photos in DATA/dice and DATA/photos.

Needs torch and onnx, which Glowboard itself does not.
"""

import pickle
from pathlib import Path

import click
import cv2
import numpy as np
import torch

from training.dice import course, photos
from training.dice.lessons import add_decoys
from training.dice.scenes import rendered, without_dice
from vision.dice.reader import DiceReader

RENDERED_SCENES = 8000
SCENES_WITHOUT_DICE = 1500
SCENES_A_SOURCE = 400


@click.command(help=__doc__)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--without", multiple=True, metavar="A,B,…", help="Also train networks that never see these folders.")
def main(work: Path, data: Path, without: tuple[str, ...]) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    first, kept = work / "rendered", work / "scenes.pickle"
    if kept.exists():
        scenes = pickle.loads(kept.read_bytes())
    else:
        rng = np.random.default_rng(0)
        scenes = [rendered(rng) for _ in range(RENDERED_SCENES)]
        course.from_nothing(scenes, first)
        kept.write_bytes(pickle.dumps(scenes))

    rng, reader = np.random.default_rng(3), DiceReader(first)
    for _ in range(SCENES_WITHOUT_DICE):
        scenes.append(without_dice(rng))
        add_decoys(scenes[-1], reader)
    sources = photos.sources(data, reader)
    real = {source.name: [photos.cut(rng, source) for _ in range(SCENES_A_SOURCE)] for source in sources}
    for left_out in ("", *without):
        used = [scene for name, cuts in real.items() if name not in left_out.split(",") for scene in cuts]
        course.with_photos(scenes + used, first, work / (f"without-{left_out}" if left_out else "final"))


main()
