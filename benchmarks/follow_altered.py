"""Whether a wrong move is ever made: in altered copies of the real games, and in rendered games under harsh light."""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

import cv2
import numpy as np

from benchmarks.filmed_table import FilmedTable
from benchmarks.follow import Rendered, random_game, told
from benchmarks.read_squares import PHOTOS
from benchmarks.real_games import real_games
from engine import games
from engine.agreement import agree
from engine.records import Record, last_position, positions
from glowboard.app.follow import PHOTO_MS, Following
from simulators.camera import Arm, SimulatedCamera
from simulators.camera_light import KINDS, HarshLight
from simulators.film import FRAME_MS, Film
from vision.errors import VisionError
from vision.finder import find_board
from vision.images import Image, load_image

Case = tuple[str, Record, str, Iterable[Image], bool]  # The row, the game, `near`, the pictures, whether stills.


def harshly_lit(images: Iterable[Image], size: int, near: str, rng: random.Random, lasts: int) -> Iterator[Image]:
    """After the first few, a new shadow, patch of sun or glare for every `lasts` pictures."""
    corners = light = None
    for index, image in enumerate(images):
        corners = find_board(image, size, near).corners if corners is None else corners
        if index and index % lasts == 0:
            light = HarshLight.random(rng.choice(KINDS), size, rng)
        yield light.over(image, corners, size) if light else image


def _relit(image: Image, rng: random.Random) -> Image:
    gains = rng.uniform(0.5, 1.2) * np.array([rng.uniform(0.85, 1.15) for _ in range(3)])
    return cv2.transform(image, np.diag(gains))


def _compressed(image: Image, rng: random.Random) -> Image:
    decoded = cv2.imdecode(cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(12, 25)))[1], 1)
    assert decoded is not None
    return decoded


def _turned(image: Image, degrees: float) -> Image:
    height, width = image.shape[:2]
    return cv2.warpAffine(image, cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 0.75), (width, height))


def _altered(images: Sequence[Image], near: str, stills: bool, seed: int) -> dict[str, Iterable[Image]]:
    rng = random.Random(seed)
    degrees = rng.uniform(-30, 30)
    copies: dict[str, Iterable[Image]] = {
        "relit": (_relit(image, random.Random(seed + (at if stills else at // 10))) for at, image in enumerate(images)),
        "compressed": (_compressed(image, random.Random(seed + at)) for at, image in enumerate(images)),
        "turned": (_turned(image, degrees) for image in images),
        "harsh light": harshly_lit(images, 8, near, random.Random(seed), 1 if stills else 10),
    }
    if not stills:
        copies["as it is"] = images
        copies["a third dropped"] = (image for at, image in enumerate(images) if at < 4 or rng.random() > 1 / 3)
        copies["twice as fast"] = [*images[:4], *images[4 + seed % 2 :: 2]]
        copies["frames repeated"] = (image for image in images for _ in range(rng.randint(1, 3)))
    return copies


def real(seed: int) -> Iterator[Case]:
    for game in real_games("games.jsonl"):
        images = [load_image(path) for path in game.files]
        record, near, stills = game.record, game.near, len(images) < 100
        for name, copy in _altered(images, near, stills, seed).items():
            yield f"real {'photos' if stills else 'video'}, {name}", record, near, copy, stills


def rendered(seed: int) -> Iterator[Case]:
    """In Scatter a piece is placed, so one misread square can be a move. Pictures are repeated under a new light."""
    shapes = count(seed)
    for name in ("scatter", "chess"):
        game, rng = games.load(name), random.Random(seed)
        camera = SimulatedCamera.random(game.size, seed, (640, 480))
        film, near = Film(camera, ("pawn", "disc", "coin")[next(shapes) % 3]), camera.view.near
        record = random_game(game, 8, seed)
        photos = (image for image in film.photos(record) for _ in range(3))
        yield f"{name} photos, harsh light", record, near, harshly_lit(photos, game.size, near, rng, 1), True
        video = harshly_lit(film.video(record, rest=20), game.size, near, rng, 12)
        yield f"{name} video, harsh light", record, near, video, False
        yield f"{name} video, no pause between arms", record, near, _hurried(film, record), False
        yield f"{name} video, fingertips", record, near, _pointed_at(film, record, rng), False
    for name in ("scatter", "pirates", "night-bombing"):
        record, rng = random_game(games.load(name), 10, seed), random.Random(seed)
        camera = SimulatedCamera.random(record.game.size, seed, (640, 480))
        film = Film(camera, ("pawn", "disc", "coin")[next(shapes) % 3])
        yield f"{name} video, shadows like pieces", record, camera.view.near, _shadowed(film, record, rng), False


def _shadowed(film: Film, record: Record, rng: random.Random) -> Iterator[Image]:
    """Before each action, a round, hard shadow as large as a piece lies for two seconds where one could be put."""
    camera, size = film.camera, record.game.size
    for state, action in zip(positions(record), [*record.actions, None], strict=True):
        image = camera.render(film.pieces(state))
        yield from [image] * 12
        if state.to_move and (aims := sorted({it.aim for it in state.gestures.values()} - {None, *state.board})):
            rank, file = divmod(rng.choice(aims), size)
            centre = complex(file + rng.uniform(0.4, 0.6), rank + rng.uniform(0.4, 0.6))
            shadow = HarshLight("small shadow", centre, rng.uniform(0.33, 0.55), rng.uniform(0.5, 1), 0.05)
            yield from [shadow.over(image, camera.corners, size)] * 20 + [image] * 4
        if action:
            yield from film.reach(state, action)


def _pointed_at(film: Film, record: Record, rng: random.Random) -> Iterator[Image]:
    """After each action, a finger rests for two seconds on a square near the edge."""
    for state in positions(record):
        along, depth = rng.randrange(8) + 0.5, rng.choice((0.6, 1.5))
        tips = {
            "south": (along, depth),
            "north": (along, 8 - depth),
            "west": (depth, along),
            "east": (8 - depth, along),
        }
        side, skin = rng.choice(list(tips)), rng.choice(((230, 185, 160), (200, 140, 110), (95, 60, 45)))
        for arms, frames in ([], 12), ([Arm(tips[side], side, 0.2, skin, pointing=True)], 20), ([], 4):
            yield from [film.camera.render(film.pieces(state), arms=arms)] * frames


def _hurried(film: Film, record: Record) -> Iterator[Image]:
    yield from film.video(Record(record.game))
    yield from film.video(record, rest=0)
    state = last_position(record)
    yield from (film.camera.render(film.pieces(state)) for _ in range(12))


def in_play(record: Record, near: str, images: Iterable[Image], stills: bool) -> Counter[str]:
    table = FilmedTable(record, near)
    for image in images:
        table.hold(image, PHOTO_MS if stills else FRAME_MS)
    table.hold(image, PHOTO_MS)
    return table.outcome()


def as_a_recording(record: Record, near: str, images: Iterable[Image], stills: bool) -> Counter[str]:
    """A move that is wrong for a while counts too, even if it is put right."""
    following, seen = Following(Record(record.game), told(record), near), set()

    def watched() -> Iterator[Image]:
        for image in images:
            yield image
            seen.add(tuple(following.record.actions))

    def right(actions: Sequence[str]) -> bool:
        return agree(record.game, actions, record.actions[: len(actions)])

    try:
        following.watch(Rendered(watched(), stills))
        following.finish()
    except VisionError:
        return Counter(games=1, stopped=1)
    actions = following.record.actions
    end = "wrong" if not right(actions) else "whole" if len(actions) == len(record.actions) else "stopped"
    return Counter({"games": 1, end: 1, "ever wrong": int(end == "wrong" or not all(map(right, seen)))})


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(20, 24))
    parser.add_argument("--only", default="", metavar="TEXT", help="only the rows with this in their name")
    parser.add_argument("--follow", action="store_true", help="as `vision follow` does, in place of `play`")
    asked = parser.parse_args(arguments)
    cv2.setNumThreads(1)
    sources: list[Callable[[int], Iterator[Case]]] = [real, rendered] if PHOTOS.exists() else [rendered]
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for row, *case in (case for source in sources for seed in asked.seeds for case in source(seed)):
        if asked.only in row:
            rows[row] += (as_a_recording if asked.follow else in_play)(*case)
    columns = ("games", "whole", "stopped", "wrong", "ever wrong")
    print(" " * 40, *(f"{column:>11}" for column in columns))
    for row, counts in [*rows.items(), ("all", sum(rows.values(), Counter[str]()))]:
        print(f"{row:<40}", *(f"{counts[column]:>11}" for column in columns))


if __name__ == "__main__":
    main()
