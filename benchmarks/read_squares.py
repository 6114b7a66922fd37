"""How many squares are read right, on real photos and on rendered ones, untaught and taught by one other photo."""

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from hw_config.reading import OCCUPIED, UNKNOWN, Reading
from simulators.camera import SHAPES, SimulatedCamera, pieces_from_rows
from vision.errors import VisionError
from vision.finder import find_board
from vision.images import Image, load_image
from vision.squares.lessons import Lessons
from vision.squares.network import MODEL, Network, Sight
from vision.squares.reader import judge
from vision.squares.view import View

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "photos"
SWAP = str.maketrans("wb", "bw")
# The folder `wooden` holds several boards, and only a photo of the same board and pieces can teach.
WOODEN_SETS = ({"chessBoard003", "chessBoard004"}, {"chessBoard002", "chessBoard005", "chessBoard006", "chessBoard007"})


class Case(NamedTuple):
    row: str
    """Of the table."""
    kit: str
    """Cases with the same kit show the same board and pieces."""
    sight: Sight
    truth: Reading
    either_colour: bool = False


def look(network: Network, image: Image, size: int, corners: Image) -> Sight:
    view = View(size, corners, image.shape)
    return network.look(view, view.flatten(image), twice=True)


def photographed(network: Network, folders: Sequence[str], labelled_corners: bool) -> Iterator[Case]:
    for label in map(json.loads, (PHOTOS / "labels.jsonl").read_text().splitlines()):
        path = PHOTOS / label["file"]
        kit = folder = path.parent.name
        if folders and folder not in folders:
            continue
        if folder == "wooden":
            kit = next((min(each) for each in WOODEN_SETS if path.stem in each), path.stem)
        image, corners = load_image(path), label["corners"]
        if not labelled_corners:
            try:
                corners = find_board(image, label["size"], label["near"]).corners
            except VisionError:
                print(f"{label['file']}: no board found, so its labelled corners are used")
        truth = Reading.from_rows(label["rows"])
        yield Case(folder, kit, look(network, image, truth.size, corners), truth, label.get("either_colour", False))


def rendered(network: Network, boards: int) -> Iterator[Case]:
    """The simulated camera shares no code with the renderer that the network was trained on."""
    for seed in range(boards):
        rng, size = random.Random(seed), (8, 8, 10, 12)[seed % 4]
        camera, shape = SimulatedCamera.random(size, seed), rng.choice(sorted(SHAPES))
        for _ in range(3):
            truth = Reading(size, "".join(rng.choices(".wb", (4, 1, 1), k=size * size)))
            image = camera.render(pieces_from_rows(truth.rows(), shape), exposure=rng.uniform(0.7, 1.1))
            yield Case(f"{size}×{size}", str(seed), look(network, image, size, camera.corners), truth)


def score(case: Case, lessons: Lessons) -> Counter[str]:
    cells = "".join(judge(case.sight, lessons).letters()).replace(OCCUPIED, UNKNOWN)
    ways = (cells, cells.translate(SWAP)) if case.either_colour else (cells,)
    right = max(sum(map(str.__eq__, way, case.truth.cells)) for way in ways)
    return Counter(squares=len(cells), right=right, unsure=cells.count(UNKNOWN))


def table(title: str, cases: Sequence[Case]) -> None:
    """Taught: every photo with a few pieces of both sides teaches in turn, and all others of its kit are read."""
    untaught: dict[str, Counter[str]] = defaultdict(Counter)
    taught: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        untaught[case.row] += score(case, Lessons())
        if min(case.truth.cells.count(side) for side in "wb") >= 2:
            lessons = Lessons()
            lessons.learn(case.sight, case.truth, np.ones(len(case.truth.cells), bool))
            for other in cases:
                if other.kit == case.kit and other is not case:
                    taught[case.row] += score(other, lessons)
    for counts in (untaught, taught):
        counts["all"] = sum(counts.values(), Counter())
    print(f"\n{title:<18}{'untaught: right':>24}{'unsure':>8}{'taught: right':>26}{'unsure':>8}")
    for row in untaught:
        cells = (
            f"{it['right']:>8}/{it['squares']:<7}{it['right'] / max(it['squares'], 1):>9.2%}{it['unsure']:>8}"
            for it in (untaught[row], taught[row])
        )
        print(f"{row:<17}", *cells, sep="")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=MODEL)
    parser.add_argument("--folders", nargs="*", default=[], help="only these folders of photos")
    parser.add_argument("--labelled-corners", action="store_true", help="leave the finder out of it")
    parser.add_argument("--rendered", type=int, default=24, metavar="BOARDS")
    asked = parser.parse_args(arguments)
    cv2.setNumThreads(1)
    network = Network(asked.model)
    if PHOTOS.exists():
        table("Real photos", list(photographed(network, asked.folders, asked.labelled_corners)))
    else:
        print(f"{PHOTOS} is absent, so only rendered boards are read")
    if asked.rendered:
        table("Rendered", list(rendered(network, asked.rendered)))
    camera = SimulatedCamera(8)
    image, started = camera.render({}), time.process_time()
    for _ in range(20):
        judge(look(network, image, 8, camera.corners), Lessons())
    print(f"\nOne 8×8 photo, once loaded and found: {(time.process_time() - started) * 50:.0f} ms")


if __name__ == "__main__":
    main()
