"""Trains the dice reader's networks. Needs torch and onnx, which Glowboard itself does not."""

import pickle
from pathlib import Path

import click
import cv2
import numpy as np
import torch

from training.dice import course, photos
from training.dice.scenes import rendered
from vision.dice.reader import DiceReader

RENDERED_SCENES = 8000
REAL_SCENES = 3000


@click.command(help=__doc__)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--data", type=click.Path(exists=True, path_type=Path), help="The folder that holds dice/ and photos/.")
@click.option("--without", multiple=True, metavar="FOLDER", help="Leave out this source of photos.")
@click.option("--name", default="final", help="The folder in WORK for the networks that have seen photos.")
def main(work: Path, data: Path | None, without: tuple[str, ...], name: str) -> None:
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
    if data:
        rng, sources = np.random.default_rng(3), photos.sources(data, DiceReader(first), without)
        # A source of dice counts double, since it has both what a die is and what it is not.
        sources += [source for source in sources if source.photos[0].dice]
        real = [photos.cut(rng, sources[number % len(sources)]) for number in range(REAL_SCENES)]
        course.with_photos(scenes, real, first, work / name)


main()
