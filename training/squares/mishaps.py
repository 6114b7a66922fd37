"""What may befall any flattened picture, a photo as well as a render, without changing what stands on the board."""

import cv2
import numpy as np

from training.squares.surfaces import UNIT, clouds
from vision.squares.view import SQUARE, patches


def harsh_light(rng, flat):
    """Hard shadows or patches of sun: of a window's bars, a lamp, leaves, fingers, or something as small as a piece."""
    u, full = rng.uniform, len(flat)
    mask, style = np.zeros((full, full), np.float32), rng.integers(4)
    for _ in range(rng.integers(1, 6)):
        at = rng.integers(full, size=2)
        if style == 0:
            way = (rng.normal(0, u(1, 8), 2) * SQUARE).astype(int)
            cv2.line(mask, (at - way).tolist(), (at + way).tolist(), 1, int(u(0.2, 1.3) * SQUARE))
        elif style == 1:
            radii = u(0.25, 1.3, 2) if rng.random() < 0.5 else u(0.3, 0.7) * u(0.8, 1.25, 2)
            cv2.ellipse(mask, at.tolist(), (radii * SQUARE).astype(int).tolist(), u(0, 180), 0, 360, 1, -1)
        elif style == 2:
            cv2.fillPoly(mask, [(at + rng.normal(0, u(1, 4) * SQUARE, (4, 2))).astype(np.int32)], 1)
    if style == 3:
        mask[:] = clouds(rng, rng.integers(3, 14), rng.integers(3, 14), full) > u(0, 1.2)
    mask = cv2.GaussianBlur(mask, (0, 0), 0.5 + 2 * rng.random() ** 2)
    change = u(-0.62, -0.2) if rng.random() < 0.75 else u(0.2, 0.6)
    gains = [1 + mask * float(change * each) for each in 1 + rng.normal(0, 0.1) * np.array([1, 0, -1])]
    return cv2.multiply(flat, cv2.merge(gains), dtype=cv2.CV_8U)


def bent(rng, flat, relief):
    """A board of vinyl or card that does not lie flat."""
    full = len(flat)
    reach = rng.uniform(0.02, 0.06) * SQUARE
    down, across = np.indices((full, full), np.float32)
    x, y = (each + clouds(rng, rng.integers(3, 7), full=full) * reach for each in (across, down))
    flat = cv2.remap(flat, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return flat, None if relief is None else cv2.remap(relief, x, y, cv2.INTER_NEAREST)


def printed(rng, flat, occupied):
    """Makers' marks and names on a few squares that are bare and have no piece in front."""
    flat = flat.copy()
    squares, bare = patches(flat), occupied == 0
    bare[:-1] &= occupied[1:] == 0
    for row, column in rng.permutation(np.argwhere(bare))[: rng.integers(2, 6)]:
        square, beside = squares[row, column], squares[row, column ^ 1]
        paint = np.median(beside[::4, ::4], axis=(0, 1)) * rng.uniform(0.6, 1)
        square[:] = square + _emblem(rng)[..., None] * (paint - square)
    return flat


def _emblem(rng):
    """How much ink there is on each pixel of a square."""
    u = rng.uniform
    ink, style = np.zeros((UNIT, UNIT), np.uint8), rng.integers(4)
    if style == 0:
        for line in range(rng.integers(1, 4)):
            word = "".join(rng.choice(list("ABCDEFGHSW12345678"), rng.integers(1, 5)))
            cv2.putText(ink, word, (int(u(3, 12)), 16 + 13 * line), 0, u(0.3, 0.55), 255, int(u(1, 2.5)))
    elif style == 1:
        cells = rng.integers(3, 8)
        pattern = (np.indices((cells, cells)).sum(axis=0) % 2 > 0) ^ (rng.random((cells, cells)) < u(-0.1, 0.3))
        ink[10:-10, 10:-10] = cv2.resize(255 * pattern.astype(np.uint8), (UNIT - 20,) * 2, interpolation=0)
    elif style == 2:
        cv2.polylines(ink, [rng.integers(8, UNIT - 8, (rng.integers(4, 12), 2), np.int32)], True, 255, int(u(1, 3)))
    else:
        ink[9:-9, 9:-9] = 255 * (clouds(rng, rng.integers(6, 14), full=UNIT - 18) > u(0, 0.7))
    turn = cv2.getRotationMatrix2D((UNIT / 2, UNIT / 2), 45 * int(rng.integers(8)), u(0.7, 1.15))
    ink = cv2.GaussianBlur(cv2.warpAffine(ink, turn, ink.shape), (0, 0), u(0.3, 1.2))
    return cv2.resize(ink, (SQUARE, SQUARE), interpolation=cv2.INTER_AREA) / 255
