"""How often, how closely and how fast the board is found: `python -m benchmarks.find_board`."""

import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from benchmarks.board_pictures import ALTERATIONS, Picture, cloth, corner_error, real_photos, rendered
from simulators.camera import SimulatedCamera, pieces_from_rows
from vision.errors import VisionError
from vision.finder import Found, find_board, refind
from vision.images import Image, load_image

SHARED = Path(__file__).resolve().parents[2] / "shared"
SEED = 7000
CLOSE = 0.25  # Squares. The labels of bent boards are no better.


class Tally:
    def __init__(self) -> None:
        self._rows: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def find(self, picture: Picture, *rows: str) -> None:
        start = time.process_time()
        try:
            found = find_board(picture.image, None, picture.near or "bottom")
        except VisionError:
            found = None
        self.add(picture, found, start, *rows)

    def add(self, picture: Picture, found: Found | None, start: float, *rows: str) -> None:
        ms = 1000 * (time.process_time() - start)
        error = np.nan if not found else corner_error(picture, found.corners) if found.size == picture.size else np.inf
        for row in rows:
            self._rows[row].append((error, ms))

    def show(self, title: str) -> None:
        print(f"\n{title:32} tried  found  refused  wrong  error: median, worst  ms: median")
        for row, results in sorted(self._rows.items()):
            errors, ms = np.array(results).T
            right = errors[errors <= CLOSE]
            median, worst = np.percentile(right, [50, 100]) if len(right) else (np.nan, np.nan)
            counts = f"{len(errors):5} {len(right):6} {np.isnan(errors).sum():8} {(errors > CLOSE).sum():6}"
            print(f"  {row:30} {counts} {median:14.3f} {worst:6.3f} {np.median(ms):11.0f}", flush=True)


def photos() -> None:
    plain, altered = Tally(), Tally()
    for index, picture in enumerate(real_photos(SHARED / "photos")):
        source = picture.name.partition("/")[0]
        plain.find(picture, "all", f"from {source}")
        for kind, alter in enumerate(ALTERATIONS):
            copy = alter(picture, np.random.default_rng([SEED, index, kind]))
            altered.find(copy, "all", f"from {source}", f"when {alter.__name__}")
    plain.show("Real photos")
    altered.show("Altered copies of them")


def renders() -> None:
    tally = Tally()
    for seed in range(SEED, SEED + 300):
        picture = rendered(seed)
        tally.find(picture, "all", f"size {picture.size:2}")
    tally.show("Renders")


def nudges() -> None:
    tally = Tally()
    rng = np.random.default_rng(SEED)
    pieces = pieces_from_rows(["b" * 8] * 2 + ["." * 8] * 4 + ["w" * 8] * 2, "bishop")
    for seed in range(SEED, SEED + 30):
        camera = SimulatedCamera.random(8, seed)
        for squares in (0, 0.2, 0.8):
            before = Found(8, camera.corners)
            camera.nudge(*rng.uniform(-squares, squares, 2), degrees=10 * rng.uniform(-squares, squares))
            picture = Picture("", camera.render(pieces), 8, camera.corners, camera.view.near)
            start = time.process_time()
            tally.add(picture, refind(picture.image, before), start, f"up to {squares:.1f} squares")
    tally.show("Renders, found after a nudge")


def no_board(title: str, images: Iterable[Image]) -> None:
    times, mistaken = [], 0
    for image in images:
        start = time.process_time()
        try:
            find_board(image)
            mistaken += 1
        except VisionError:
            pass
        times.append(1000 * (time.process_time() - start))
    print(f"\n{title}: {mistaken} of {len(times)} taken for a board; {np.median(times):.0f} ms, worst {max(times):.0f}")


def main() -> None:
    cv2.setNumThreads(1)
    if (SHARED / "photos").exists():
        photos()
        no_board("Real photos of dice", map(load_image, sorted(SHARED.glob("dice/*/*.jpg"))))
    else:
        print(f"{SHARED / 'photos'} is absent, so only renders are tried.")
    renders()
    nudges()
    no_board("Drawn cloths and tiles", (cloth(np.random.default_rng(SEED + n), kind=n % 4) for n in range(60)))


if __name__ == "__main__":
    main()
