"""The samples to train on: rendered boards, kept on disk once made, and labelled photos."""

import json
import pickle
from pathlib import Path

import numpy as np

from training.squares.scenes import Sample, render
from vision.images import load_image
from vision.squares.view import View

BATCH = 500


def rendered(count, cache: Path):
    cache.mkdir(parents=True, exist_ok=True)
    samples = []
    for first in range(0, count, BATCH):
        path = cache / f"{first}.pickle"
        if not path.exists():
            path.write_bytes(pickle.dumps([render(seed) for seed in range(first, first + BATCH)]))
        samples += pickle.loads(path.read_bytes())
    return samples[:count]


def photographed(folder: Path, left_out, copies=12):
    """For each folder of photos, its samples: each photo several times, with the corners a little off."""
    rng = np.random.default_rng(0)
    sources = {}
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        source = label["file"].split("/")[0]
        if source in left_out:
            continue
        image, size, corners = load_image(folder / label["file"]), label["size"], np.array(label["corners"])
        cells = np.array(list("".join(reversed(label["rows"]))))
        square = np.linalg.norm(corners[0] - corners[2]) / size / np.sqrt(2)
        for _ in range(copies):
            view = View(size, corners + rng.normal(0, 0.05 * square, (4, 2)), image.shape)
            grid = cells[view.squares]
            light = np.where((grid == ".") | label.get("either_colour", False), np.nan, grid == "w")
            unknown = np.full((size, size, 3), np.nan)
            sample = Sample(view.flatten(image), view.camera, (grid != ".") * 1.0, light, np.zeros(grid.shape), unknown)
            sources.setdefault(source, []).append(sample)
    return list(sources.values())
