"""Random tables, and the things on them that are not dice. Pictures are float BGR, 0 to 255."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.images import Image

SIDE = 192
_Y, _X = np.mgrid[:SIDE, :SIDE].astype(np.float32)

Spot = tuple[float, float, float]  # x, y and the edge of a die that might be seen there.


def colour(rng: Generator, low: float = 10, high: float = 250) -> Image:
    tint = 1 - rng.random(3) * rng.choice([0.1, 0.4, 1])
    return np.asarray(tint / tint.max() * rng.uniform(low, high), np.float32)


def noise(rng: Generator, across: float, down: float | None = None) -> Image:
    """Smooth noise with features of about that many pixels."""
    shape = (int(SIDE / (down or across)) + 2, int(SIDE / across) + 2)
    return cv2.resize(rng.standard_normal(shape, np.float32), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)


def _axes(rng: Generator) -> tuple[Image, Image]:
    turn = rng.uniform(0, 6.3) if rng.random() < 0.6 else rng.normal(0, 0.08)
    cos, sin = float(np.cos(turn)), float(np.sin(turn))
    return _X * cos + _Y * sin, (_Y * cos - _X * sin) * rng.uniform(0.8, 1.3)


def surface(rng: Generator) -> Image:
    """Paper, wood, carpet, weave, spotted cloth, squared paper or stone."""
    kind = rng.choice(7, p=[0.28, 0.2, 0.12, 0.2, 0.05, 0.05, 0.1])
    u, v = _axes(rng)
    if kind == 0:
        grain = noise(rng, rng.uniform(1.5, 40)) * rng.uniform(0, 0.04)
    elif kind == 1:
        fibres = noise(rng, rng.uniform(20, 90), rng.uniform(1, 5))
        grain = cv2.remap(fibres, u, v + noise(rng, 70) * 3, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        grain = grain * rng.uniform(0.02, 0.2)
    elif kind == 2:
        grain = noise(rng, rng.uniform(1.5, 7), rng.uniform(1.5, 7)) * rng.uniform(0.08, 0.4)
    elif kind == 3:
        pitch = rng.uniform(0.8, 4)
        warp, weft = np.sin(u / pitch + noise(rng, 12) * 0.6), np.sin(v / pitch + noise(rng, 12) * 0.6)
        cloth = warp * weft if rng.random() < 0.5 else np.minimum(warp, weft)
        grain = np.tanh(2 * cloth + noise(rng, pitch * 3) * rng.uniform(0.1, 1.2)) * rng.uniform(-0.8, 0.8)
    elif kind == 4:
        pitch = rng.uniform(1.2, 6)
        grain = (np.cos(u / pitch) + np.cos(v / pitch) - rng.uniform(0.7, 1.5)).clip(0, 0.3) * rng.uniform(-3, 4)
    elif kind == 5:
        pitch = rng.uniform(1.5, 7)
        grain = (np.maximum(np.cos(u / pitch), np.cos(v / pitch)) - 0.9).clip(0) * rng.uniform(-6, 4)
    else:
        grain = np.tanh(noise(rng, rng.uniform(8, 40)) * 3 + noise(rng, 4)) * rng.uniform(0.05, 0.4)
    return np.asarray((1 + grain[..., None]) * colour(rng, 25, 240), np.float32).clip(0, 255)


def rough(rng: Generator) -> Image:
    """Tufts, crumbs or pebbles under a slanting light: blobs of every size, some of which fall like pips."""
    grain = rng.uniform(2, 9)
    height = np.abs(noise(rng, grain * 2, grain * rng.uniform(1, 3))) + noise(rng, grain) * rng.uniform(0, 0.4)
    slope = cv2.Sobel(height, cv2.CV_32F, 1, 0) * rng.normal(0, 0.03) + cv2.Sobel(height, cv2.CV_32F, 0, 1) * 0.03
    shade = 1 + np.tanh(height - 0.7) * rng.uniform(-0.3, 0.6) + slope * grain / 2
    image = (shade[..., None] * colour(rng, 50, 220)).clip(0, 255).astype(np.uint8)
    paints = [colour(rng) for _ in range(3)]
    for _ in range(rng.choice([0, 0, 60, 300])):
        x, y = rng.uniform(0, SIDE, 2)
        _disc(image, x, y, 2 / rng.uniform(0.1, 1), paints[rng.integers(3)] * rng.uniform(0.5, 1), rng.uniform(0.4, 2))
    return np.asarray(image)


def _disc(image: Image, x: float, y: float, radius: float, paint: Image, squash: float = 1, line: int = -1) -> None:
    box = ((float(x), float(y)), (float(2 * radius), float(2 * radius * squash)), 0.0)
    cv2.ellipse(image, box, paint.clip(0, 255).tolist(), line, cv2.LINE_AA)


def _piece(rng: Generator, image: Image, x: float, y: float, radius: float, paint: Image) -> None:
    """A draught, coin or turned chessman. Its glints and hollows are what pass for pips."""
    squash, tall = rng.uniform(0.7, 1), rng.random() < 0.6
    dx, dy = rng.normal(0, radius * 0.7, 2) if tall else rng.normal(0, radius * 0.1, 2)
    _disc(image, x, y, radius, paint * rng.uniform(0.6, 1), squash)
    for share in np.linspace(0.2, 1, 5) if tall else (1,):
        width = radius * (rng.uniform(0.35, 0.8) if tall else 0.92)
        _disc(image, x + dx * share, y + dy * share, width, paint * rng.uniform(0.7, 1.1) + rng.uniform(0, 14), squash)
    x, y = x + dx, y + dy
    if rng.random() < 0.4:
        _disc(image, x, y, width * rng.uniform(0.4, 0.8), paint * rng.uniform(0.4, 1.4), squash, 1)
    if rng.random() < 0.15:
        for turn in np.linspace(0, 6.28, rng.integers(5, 9), endpoint=False):
            _disc(image, x + np.cos(turn) * width * 0.8, y + np.sin(turn) * width * 0.8, width / 6, paint * 0.6 + 40)
    for _ in range(rng.integers(4)):
        gx, gy = rng.normal(0, width * 0.5, 2)
        _disc(image, x + gx, y + gy, rng.uniform(0.4, 1.5), paint + rng.uniform(40, 220), rng.uniform(0.5, 2))


def chessboard(rng: Generator, image: Image) -> list[Spot]:
    """Covers much of an 8-bit picture with squares, on which stand pieces and LEDs."""
    edge, turn = rng.uniform(18, 52), rng.normal(0, 0.1) if rng.random() < 0.7 else rng.uniform(0, 6.3)
    axes = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) * edge * (1, rng.uniform(0.7, 1))
    origin = rng.uniform(-40, 70, 2) + SIDE / 2 - 4 * axes.sum(0)
    squares, men = (colour(rng, 130), colour(rng, 10, 150)), (colour(rng, 130), colour(rng, 10, 120))
    spots = []
    for file, rank in np.ndindex(8, 8):
        outline = origin + np.add([(0, 0), (1, 0), (1, 1), (0, 1)], (file, rank)) @ axes
        cv2.fillConvexPoly(image, (outline * 8).astype(np.int32), squares[(file + rank) % 2].tolist(), cv2.LINE_AA, 3)
        x, y = outline.mean(0)
        if 0 < x < SIDE and 0 < y < SIDE and rng.random() < 0.55:
            spots.append((x, y, edge))
    for x, y, _ in spots:
        if rng.random() < 0.12:
            _disc(image, x, y, edge * rng.uniform(0.04, 0.14), colour(rng))
        else:
            dx, dy = rng.normal(0, edge * 0.07, 2)
            _piece(rng, image, x + dx, y + dy, edge * rng.uniform(0.2, 0.44), men[rng.integers(2)])
    return spots


def clutter(rng: Generator, image: Image) -> Spot:
    """Adds a piece, stud, label, cable, keyboard, finger, box or rim to an 8-bit picture."""
    kind, (x, y), size, paint = rng.integers(10), rng.uniform(0, SIDE, 2), rng.uniform(18, 44), colour(rng)
    ink = colour(rng, 0, 70) if paint.mean() > 110 else colour(rng, 170)
    if kind < 2:
        _piece(rng, image, x, y, size * rng.uniform(0.4, 0.7), paint)
    elif kind == 2:
        for dx, dy in [(0, 0), *rng.normal(0, size, (rng.integers(4), 2))]:
            _disc(image, x + dx, y + dy, size * rng.uniform(0.04, 0.2), paint, rng.uniform(0.7, 1.3))
    elif kind in (3, 4):
        for key in range(rng.integers(1, 5)):
            left, half = x + key * size * 1.15, size / 2
            if kind == 4:
                cv2.rectangle(
                    image, (int(left - half), int(y - half)), (int(left + half), int(y + half)), paint.tolist(), -1
                )
            text = "".join(rng.choice(list("ABCDEFGHabcdefgh12345678%&#+=?"), rng.integers(1, 3)))
            at = (int(left - size / 4), int(y + size / 5))
            cv2.putText(image, text, at, 0, size / rng.uniform(40, 90), ink.tolist(), rng.integers(1, 3), cv2.LINE_AA)
    elif kind == 5:
        for _ in range(rng.integers(1, 4)):
            box = ((x + rng.normal(0, 20), y), tuple(rng.uniform(15, 200, 2)), rng.uniform(0, 180))
            cv2.ellipse(image, box, paint.tolist(), rng.integers(1, 7), cv2.LINE_AA)
    elif kind == 6:
        skin, tip = np.array([0.6, 0.72, 1]) * rng.uniform(90, 240), (int(x), int(y))
        far = (int(x + rng.normal(0, 90)), int(y + rng.normal(0, 90)))
        for width, shade in ((1, 0.75), (0.8, 0.9), (0.5, 1)):
            cv2.line(image, tip, far, (skin * shade).tolist(), int(size * width), cv2.LINE_AA)
        _disc(image, x, y, size * 0.3, skin * 1.12)
    elif kind in (7, 8):
        sides = (size, size * rng.uniform(0.7, 1.5)) if kind == 7 else tuple(rng.uniform(15, 200, 2))
        outline = cv2.boxPoints(((x, y), sides, rng.uniform(0, 90)))
        cv2.fillConvexPoly(image, outline.astype(np.int32), paint.tolist(), cv2.LINE_AA)
        if kind == 8:  # A screw or a press stud in a corner.
            inwards = (x, y) - outline[0]
            x, y = outline[0] + inwards / np.linalg.norm(inwards) * size * 0.7
            _disc(image, x, y, size * rng.uniform(0.08, 0.25), ink)
    else:
        cv2.circle(image, (int(x), int(y)), rng.integers(90, 170), paint.tolist(), rng.integers(6, 70), cv2.LINE_AA)
    return x, y, size
