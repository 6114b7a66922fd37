"""Random boards, colours and textures, in linear light."""

import colorsys
from functools import cache

import cv2
import numpy as np

from vision.squares.view import MARGIN, SQUARE, side

SIZE = 8
UNIT = 2 * SQUARE
EDGE = 2 * MARGIN
FULL = 2 * side(SIZE)


def to_pixels(squares):
    return np.asarray(squares) * UNIT + EDGE - 0.5


def colour(rng, hue, saturation, value):
    """Linear BGR from ranges of hue (degrees), saturation and value."""
    red, green, blue = colorsys.hsv_to_rgb(rng.uniform(*hue) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array([blue, green, red], np.float32) ** 2.2


ANY = (0, 360)
WHITE = (ANY, (0, 0.08), (0.8, 0.98))
IVORY = ((35, 58), (0.08, 0.35), (0.75, 0.97))
BOXWOOD = ((26, 46), (0.25, 0.65), (0.62, 0.92))
BROWN = ((5, 32), (0.35, 0.75), (0.35, 0.72))
WALNUT = ((0, 32), (0.25, 0.7), (0.16, 0.42))
BLACK = (ANY, (0, 0.25), (0.08, 0.24))
BRIGHT = (ANY, (0.4, 0.95), (0.55, 0.95))
DEEP = (ANY, (0.35, 0.9), (0.25, 0.6))
GREY = (ANY, (0, 0.12), (0.35, 0.72))


def one_of(rng, *ranges):
    return colour(rng, *ranges[rng.integers(len(ranges))])


def brightness(bgr):
    return float(bgr @ np.array([0.11, 0.59, 0.3]))


def clouds(rng, across, down=None, full=FULL):
    """Smooth noise of about unit spread, with that many features across and down."""
    coarse = rng.standard_normal((down or across, across), np.float32)
    return cv2.resize(coarse, (full, full), interpolation=cv2.INTER_CUBIC)


@cache
def _places():
    along = (np.arange(FULL) - EDGE) // UNIT
    return along.clip(-1, SIZE) + 1


def board(rng):
    """The bare board with its border and the table, and the two colours of its squares."""
    u = rng.uniform
    light = one_of(rng, *[WHITE] * 3, *[IVORY] * 5, *[BOXWOOD] * 5, BRIGHT)
    dark = one_of(rng, *[BROWN] * 4, *[WALNUT] * 3, *[BLACK] * 3, DEEP, DEEP, GREY)
    if rng.random() < 0.08 or brightness(dark) > 0.7 * brightness(light):
        dark = light * u(0.4, 0.7) * np.array([u(0.6, 1), u(0.75, 1), 1], np.float32)
    wooden = rng.random() < 0.55
    odd = (np.add.outer(np.arange(SIZE + 2), np.arange(SIZE + 2)) + rng.integers(2)) % 2
    paints = np.where(odd[..., None], light, dark)
    paints *= np.exp(rng.normal(0, u(0, 0.14 if wooden else 0.03), (SIZE + 2, SIZE + 2, 1))).astype(np.float32)
    border = (light, dark, one_of(rng, WHITE, BROWN, WALNUT, BLACK, DEEP))[rng.integers(3)]
    paints[[0, -1]] = paints[:, [0, -1]] = border
    picture = paints.take(_places(), axis=0).take(_places(), axis=1)
    _markings(rng, picture, light, dark)
    if wooden:
        grain = clouds(rng, rng.integers(40, 260), rng.integers(5, 30)) * u(0.02, 0.15)
        crossed = (rng.random(odd.shape) < 0.5, odd, odd * 0, odd * 0 + 1)[rng.integers(4)]
        strength = np.where(odd, u(0.3, 1), u(0.8, 1.5)).astype(np.float32)
        grain = np.where(crossed[_places()][:, _places()], grain, grain.T) * strength[_places()][:, _places()]
    else:
        grain = clouds(rng, rng.integers(15, 200)) * u(0, 0.15 if rng.random() < 0.3 else 0.03)
    return cv2.multiply(picture, cv2.merge([np.exp(grain)] * 3)), light, dark


def _markings(rng, picture, light, dark):
    u = rng.uniform
    ink = (dark if rng.random() < 0.6 else one_of(rng, BLACK, WHITE, BOXWOOD)).tolist()
    last = FULL - EDGE
    if rng.random() < 0.25:
        for at in range(EDGE, last + 1, UNIT):
            picture[at - 1 : at + 1, EDGE:last] = picture[EDGE:last, at - 1 : at + 1] = ink
    for _ in range(rng.integers(3)):
        out = int(rng.integers(1, 28))
        cv2.rectangle(picture, (EDGE - out,) * 2, (last + out,) * 2, ink, int(rng.integers(1, 5)))
    if rng.random() < 0.6:
        letters = np.zeros((FULL, FULL), np.uint8)
        for index in range(SIZE):
            at = EDGE + index * UNIT + 18
            for place in ((at, 22), (at, last + 22), (10, at + 12), (last + 10, at + 12)):
                cv2.putText(letters, "ABCDEFGH12345678"[rng.integers(16)], place, 0, 0.55, 255, 1)
        picture[letters > 100] = ink
    if rng.random() < 0.4:
        fold = picture if rng.random() < 0.5 else picture.transpose(1, 0, 2)
        half = rng.choice([1, 1, 2, 2, 3, 5])
        fold[FULL // 2 - half : FULL // 2 + half] = dark * u(0.1, 1) if rng.random() < 0.8 else light
    for _ in range(rng.integers(12) if rng.random() < 0.35 else 0):  # Crumbs, stickers, knots and scratches.
        x, y = rng.integers(0, FULL, 2).tolist()
        mark = (one_of(rng, WHITE, BRIGHT, WALNUT, GREY) * 0.6 + picture[y, x] * 0.4).tolist()
        if rng.random() < 0.6:
            cv2.circle(picture, (x, y), int(rng.integers(1, 5)), mark, -1)
        else:
            cv2.line(picture, (x, y), (x + int(rng.integers(-25, 25)), y + int(rng.integers(-25, 25))), mark)
    if rng.random() < 0.2:  # Worn print, in patches.
        wear = clouds(rng, rng.integers(90, 300), rng.integers(90, 300)) + clouds(rng, rng.integers(8, 30)) * u(
            0.3, 0.9
        )
        worn = wear > u(2, 3.2)
        picture[worn] += u(0.2, 0.8) * (one_of(rng, WHITE, WHITE, IVORY, WALNUT) - picture[worn])
    if rng.random() < 0.6:
        rim = int(rng.integers(1, EDGE - 2))
        table = one_of(rng, WHITE, BROWN, BLACK, DEEP, GREY, BOXWOOD)
        picture[:rim] = picture[-rim:] = picture[:, :rim] = picture[:, -rim:] = table


def piece_colours(rng, light, dark):
    """The lighter side's colour first. Wooden sets are often made of the board's own woods."""
    u = rng.uniform
    if rng.random() < 0.3:  # Pale pieces that only their shading tells from pale squares.
        pair = [light * u(0.85, 1.5) * u(0.9, 1.05, 3), dark if rng.random() < 0.25 else one_of(rng, BLACK, WALNUT)]
    elif rng.random() < 0.2:
        pair = [light * u(0.6, 1.1) * u(0.85, 1.1, 3) * [u(0.6, 1), 1, 1], dark * u(0.4, 1.1) * u(0.85, 1.1, 3)]
    elif rng.random() < 0.85:
        pair = [
            one_of(rng, WHITE, IVORY, IVORY, BOXWOOD, BOXWOOD),
            one_of(rng, BLACK, BLACK, BLACK, BLACK, WALNUT, WALNUT, BROWN, DEEP),
        ]
    else:
        pair = [one_of(rng, BRIGHT, BRIGHT, DEEP, GREY, WHITE), one_of(rng, BRIGHT, DEEP, BLACK, BROWN)]
    dim = u(0.35, 1) if rng.random() < 0.25 else 1
    return sorted((each * dim for each in pair), key=brightness, reverse=True)
