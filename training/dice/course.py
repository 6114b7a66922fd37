"""The two stages of training: from nothing on rendered scenes, then briefly with real photos among them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from training.dice import networks
from training.dice.lessons import counter_batch, finder_batch, is_no_die
from training.dice.scenes import Scene
from vision.dice.reader import DiceReader


def _save(folder: Path, **named: nn.Module) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, network in named.items():
        torch.save(network.state_dict(), folder / f"{name}.pt")
        networks.export(network, folder / f"{name}.onnx")


def _note_false_finds(scenes: Sequence[Scene], folder: Path) -> None:
    """Notes where the finder goes wrong, since those are the places that the counter must refuse."""
    reader = DiceReader(folder)
    for scene in scenes:
        scene.decoys += 3 * [place for place in reader.places(scene.image) if is_no_die(scene, *place)]


def from_nothing(scenes: Sequence[Scene], folder: Path) -> None:
    torch.manual_seed(0)
    rng, finder, counter = np.random.default_rng(1), networks.finder(), networks.counter()
    networks.fit(finder, lambda: finder_batch(rng, scenes), networks.finder_loss, 4000, 0.008)
    _save(folder, finder=finder, counter=counter)
    _note_false_finds(scenes, folder)
    networks.fit(counter, lambda: counter_batch(rng, scenes), networks.counter_loss, 6000, 0.005)
    _save(folder, counter=counter)


def with_photos(scenes: Sequence[Scene], start: Path, folder: Path) -> None:
    """Goes on from the networks in `start`. Most scenes are still rendered, so that other makes are not forgotten."""
    torch.manual_seed(0)
    rng, finder, counter = np.random.default_rng(2), networks.finder(), networks.counter()
    finder.load_state_dict(torch.load(start / "finder.pt"))
    counter.load_state_dict(torch.load(start / "counter.pt"))
    networks.fit(finder, lambda: finder_batch(rng, scenes), networks.finder_loss, 750, 0.003)
    networks.fit(counter, lambda: counter_batch(rng, scenes), networks.counter_loss, 1800, 0.002)
    _save(folder, finder=finder, counter=counter)
