"""Renders random boards straight into the flattened view, with their labels.

Seen from a camera and flattened onto the board, a level circle stays a circle, shifted away from the camera in
proportion to its height. So painting every slice of every piece from the lowest up gives exact perspective and
occlusion in a few milliseconds.
"""

from typing import NamedTuple

import cv2
import numpy as np

from training.squares import shapes, surfaces
from training.squares.surfaces import EDGE, FULL, SIZE, UNIT, brightness, clouds, one_of, to_pixels

SMALL = FULL // 4


class Sample(NamedTuple):
    """A flattened picture and a label for each of its squares. NaN is a label that is not known."""

    flat: np.ndarray
    camera: tuple[float, float, float]
    occupied: np.ndarray
    light: np.ndarray
    hidden: np.ndarray
    colour: np.ndarray
    relief: np.ndarray | None = None
    """For each pixel, 0 for the board, or else 20 plus the height of what is seen there in hundredths of a square."""


def _camera(rng):
    tilt = np.radians(rng.uniform(0, 25) if rng.random() < 0.2 else rng.uniform(25, 60))
    turn = rng.uniform(-0.85, 0.85) if rng.random() < 0.5 or tilt < 0.3 else rng.normal(0, 0.12)
    far = rng.uniform(8, 15) if rng.random() < 0.72 else rng.uniform(15, 30)
    out = far * np.sin(tilt)
    return SIZE / 2 + out * np.sin(turn), SIZE / 2 + out * np.cos(turn), max(6.2, far * np.cos(tilt))


def _position(rng, family):
    """0 for an empty square, else the side; with a rim of places beside the board."""
    sides = np.where(rng.random((SIZE, SIZE)) < 0.5, 1, 2)
    chance = np.full((SIZE, SIZE), rng.uniform(0.1, 0.6))
    if rng.random() < 0.4:
        played = rng.uniform(0.04, 0.5)
        chance[:] = played / 2
        home = rng.choice([2, 2, 2, 1, 3])
        chance[:home] = chance[-home:] = 1 - played
        sides = np.where((np.arange(SIZE)[:, None] < SIZE / 2) ^ (rng.random((SIZE, SIZE)) < played / 2), 1, 2)
    if family == "discs" and rng.random() < 0.5:
        chance = 1.5 * chance * ((np.indices((SIZE, SIZE)).sum(axis=0) + rng.integers(2)) % 2)
    position = np.rot90(sides * (rng.random((SIZE, SIZE)) < chance), rng.integers(4))
    beside = rng.integers(1, 3, (SIZE + 2, SIZE + 2)) * (rng.random((SIZE + 2, SIZE + 2)) < rng.choice([0, 0, 0.2]))
    beside[1:-1, 1:-1] = position
    return beside


def _slices(rng, position, sets):
    """Every piece's slices, lowest first, with the side and the piece's own turn as two more columns."""
    untidy = rng.uniform(0.03, 0.15)
    stacks = [np.array([[-9, -9, 0, 0.1, 0, 0, 1, 0]])]
    for row, column in np.argwhere(position):
        side = position[row, column]
        shape = sets[side - 1][rng.integers(len(sets[side - 1]))]
        turn = rng.uniform(0, 2 * np.pi)
        at = np.array([column, row]) - 0.5 + rng.normal(0, untidy, 2).clip(-0.34, 0.34)
        at += 0.2 * ((at > SIZE).astype(float) - (at < 0))
        spun = (shape[:, 0] + 1j * shape[:, 1]) * np.exp(1j * turn) + complex(*at)
        stacks.append(np.column_stack([spun.real, spun.imag, shape[:, 2:], np.tile([side, turn], (len(shape), 1))]))
    slices = np.vstack(stacks)
    return slices[np.argsort(slices[:, 2], kind="stable")]


def _stamp(canvas, centres, radii, slices, values):
    rows = zip(
        (centres * 8).astype(int).tolist(), (radii * 8).astype(int).tolist(), slices.tolist(), values, strict=True
    )
    for centre, radius, row, value in rows:
        if corners := row[5]:
            points = complex(*centre) + radius * np.exp(1j * (row[7] + 2 * np.pi * np.arange(corners) / corners))
            cv2.fillConvexPoly(canvas, np.column_stack([points.real, points.imag]).astype(np.int32), value, shift=3)
        else:
            cv2.circle(canvas, centre, radius, value, -1, shift=3)


def _shadow(slices, shift, blur):
    mask = np.zeros((FULL // 2, FULL // 2), np.float32)
    centres = to_pixels(slices[:, :2] + slices[:, 2:3] * shift) / 2
    _stamp(mask, centres, slices[:, 3] * UNIT / 2, slices, [1.0] * len(slices))
    return cv2.GaussianBlur(mask, (0, 0), blur)


def _lamps(rng):
    """Each lamp's direction and power. What is left of 1 is light from all round."""
    count = rng.choice([1, 1, 2, 3])
    powers = rng.dirichlet(np.ones(count)) * (rng.uniform(0.02, 0.2) if rng.random() < 0.25 else rng.uniform(0.1, 0.8))
    slants, turns = rng.uniform(0.05, 1.15, count), rng.uniform(0, 2 * np.pi, count)
    return np.column_stack([np.sin(slants) * np.cos(turns), np.sin(slants) * np.sin(turns), np.cos(slants)]), powers


def _dot(these, those):
    return np.einsum("ij,ij->i", these, those)


def _unit(vectors):
    return vectors / np.sqrt(_dot(vectors, vectors))[:, None]


def _paint_pieces(rng, picture, slices, camera, paints, lamps, bounce):
    """Returns the relief."""
    u = rng.uniform
    eye = np.array(camera)
    grow = eye[2] / (eye[2] - slices[:, 2])
    centres = to_pixels(eye[:2] + (slices[:, :2] - eye[:2]) * grow[:, None])
    radii = slices[:, 3] * grow * UNIT
    owner = np.zeros((FULL, FULL), np.float32)
    _stamp(owner, centres, radii, slices, range(1, len(slices) + 1))
    rows, columns = np.nonzero(owner)
    index = owner[rows, columns].astype(int) - 1
    at = slices.astype(np.float32)[index]
    out = ((np.column_stack([columns, rows]) - centres[index]) / radii[index, None]).astype(np.float32) + 1e-4
    reach = np.hypot(*out.T)
    top = at[:, 4] >= shapes.FLAT
    rings = np.sin(reach * u(5, 22) + u(0, 6)) * u(0, 0.6) * (rng.random() < 0.7)
    normal = _unit(np.column_stack([out * (np.where(top, rings, 1) / reach)[:, None], np.where(top, 1, at[:, 4])]))
    normal = normal.astype(np.float32)
    view = _unit(eye.astype(np.float32) - at[:, :3])
    height = np.zeros((FULL, FULL), np.float32)
    height[rows, columns] = at[:, 2]
    sheltered = np.exp(-u(0.5, 4) * (cv2.blur(height, (9, 9))[rows, columns] - at[:, 2]).clip(0, 0.3))
    directions, powers = lamps
    lit = (1 - powers.sum()) * (1 - u(0.05, 0.7) * (1 - normal[:, 2])) * sheltered + bounce * (1 - normal[:, 2]) * u(
        0, 0.9
    )
    shine = np.zeros(len(at), np.float32)
    gloss, tight = u(0, 1.2) ** 2, np.exp(u(2, 4.8))
    for direction, power in zip(directions.astype(np.float32), powers, strict=True):
        lit += power * (normal @ direction).clip(0) / max(direction[2], 0.65)
        shine += gloss * power * _dot(normal, _unit(view + direction)).clip(0.3) ** tight * tight / 40
    shine *= np.where(top, 0.15, 1)
    shine += u(0, 0.025) * (normal[:, 2].clip(0) + 2 * (1 - _dot(normal, view).clip(0)) ** 3)
    lit *= np.exp(
        clouds(rng, rng.integers(40, 200))[rows, columns] * u(0, 0.4) ** 2 * 1.5 + 0.08 * np.sin(at[:, 7] * 9)
    )
    picture[rows, columns] = paints[at[:, 6].astype(int) - 1] * lit[:, None] + shine[:, None]
    return ((owner > 0) * 20 + 100 * height).clip(0, 255).astype(np.uint8)


def _arm(rng):
    """Masks of the skin and the sleeve of an arm that comes in from an edge."""
    u = rng.uniform
    skin, sleeve = np.zeros((2, FULL, FULL), np.uint8)
    back = np.exp(1j * u(0, 2 * np.pi))
    palm = complex(*u(0, SIZE, 2)) + back * u(0, 2)
    scale, pointing = u(0.65, 1.5), rng.random() < 0.45
    if pointing:  # Often no more than a fingertip is over the board.
        palm = SIZE / 2 * (1 + 1j) + back * u(2, 7.5) * np.exp(1j * u(-0.5, 0.5))

    def limb(mask, start, end, width):
        ends = [to_pixels([each.real, each.imag]).astype(int).tolist() for each in (start, end)]
        cv2.line(mask, *ends, int(u(190, 255)), max(1, int(width * scale * UNIT)))

    for finger in range(5):
        across = (finger - 2) * 0.3 * 1j * back * scale
        reach = u(0.6, 1.9) if not pointing else u(1.8, 2.6) if finger == 1 else u(0.3, 1)
        limb(skin, palm + across, palm + across * u(0.6, 1.9) - back * scale * reach, u(0.27, 0.45))
    limb(skin, palm, palm + back * 0.5 * scale, u(1.2, 1.6))
    elbow = palm + 14 * back * np.exp(1j * rng.normal(0, 0.25))
    limb(skin, palm, elbow, u(0.9, 1.3))
    if rng.random() < 0.65:
        limb(sleeve, palm + (elbow - palm) * u(0.13, 0.3), elbow, u(1.2, 2.0))
    return skin, sleeve


def _paint_arm(rng, picture):
    """Returns how much of each square's middle the arm covers."""
    u = rng.uniform
    masks = _arm(rng)
    cover = ((masks[0] | masks[1]) > 0).astype(np.float32)
    cast = cv2.warpAffine(cover, np.array([[1, 0, u(-70, 70)], [0, 1, u(-70, 70)]]), (FULL, FULL))
    picture *= 1 - u(0.1, 0.7) * cv2.blur(cast, (int(u(3, 40)),) * 2)[..., None]
    cloth = one_of(rng, surfaces.BLACK, surfaces.BLACK, surfaces.DEEP, surfaces.BRIGHT, surfaces.GREY, surfaces.WHITE)
    for mask, paint in zip(masks, (surfaces.colour(rng, (8, 32), (0.2, 0.6), (0.3, 0.92)), cloth), strict=True):
        level = mask.astype(np.float32) / 255
        round_ = cv2.blur(level, (int(u(7, 40)),) * 2) * level if rng.random() < 0.8 else np.sign(level)
        shade = round_ * np.exp(clouds(rng, rng.integers(10, 60), rng.integers(10, 60)) * u(0, 0.22))
        alpha = cv2.blur(np.sign(level), (int(u(1, 4) ** 2), int(u(1, 4) ** 2)))[..., None]
        picture += alpha * (np.maximum(shade, 0.2)[..., None] * paint - picture)
    return cover[EDGE:-EDGE, EDGE:-EDGE].reshape(SIZE, UNIT, SIZE, UNIT)[:, 6:-6, :, 6:-6].mean(axis=(1, 3))


def _under_an_arm(sample, covered):
    """A square that is partly covered teaches nothing."""
    seen = np.where(covered < 0.25, 1, np.nan)
    return sample._replace(
        occupied=sample.occupied * seen,
        light=sample.light * seen,
        hidden=np.where(covered > 0.3, 1, np.where(covered < 0.05, 0, np.nan)),
        colour=sample.colour * seen[..., None],
        relief=None if covered.any() else sample.relief,
    )


def _glow(rng):
    """LEDs: under a whole square, or a spot in its middle or corner."""
    glow = np.zeros((SMALL, SMALL, 3), np.float32)
    style, radius = rng.integers(4), int(rng.integers(1, 6))
    for _ in range(rng.integers(1, 20)):
        x, y = ((rng.integers(0, SIZE, 2) * UNIT + EDGE) // 4).tolist()
        paint = surfaces.colour(rng, surfaces.ANY, (0.6, 1) if rng.random() < 0.85 else (0, 0.1), (0.4, 1)).tolist()
        if style == 0:
            cv2.rectangle(glow, (x, y), (x + 11, y + 11), paint, -1)
        elif style == 1:
            cv2.circle(glow, (x + 2, y + 2), 1, paint, -1)
        else:
            cv2.circle(glow, (x + 6, y + 6), radius, paint, -1)
    glow = cv2.GaussianBlur(glow, (0, 0), rng.uniform(0.5 if style < 2 else 1, 2.4))
    if style == 3:  # The middle of a bright LED burns out to white.
        glow += (glow.max(axis=2, keepdims=True) / (glow.max() + 1e-6)) ** 6 * rng.uniform(0.2, 1)
    return cv2.resize(glow, (FULL, FULL)) * rng.uniform(0.3, 1.6)


def _room_light(rng):
    u = rng.uniform
    light = np.exp(clouds(rng, rng.integers(2, 5), full=SMALL) * u(0, 0.3))
    if rng.random() < 0.3:  # The shadow of a player or a lampshade.
        shade = (clouds(rng, rng.integers(2, 7), rng.integers(2, 7), full=SMALL) > u(0, 1)).astype(np.float32)
        light *= 1 - u(0.2, 0.8) * cv2.GaussianBlur(shade, (0, 0), u(0.5, 6))
    return cv2.resize(light, (FULL, FULL))


def _photograph(rng, picture, relief, camera):
    """Blur, a grid that is found a little off, and JPEG. The relief moves with the picture."""
    u = rng.uniform
    if rng.random() < 0.4:  # A phone rolls its highlights off, where a webcam clips them.
        picture = cv2.divide(picture, picture * 0.6 + 0.62)
    photo = cv2.convertScaleAbs(cv2.pow(cv2.max(picture, 1e-5), 1 / 2.2), alpha=255)
    blur = u(0.3, 1.0) if rng.random() < 0.82 else u(1, 2.3)
    slant = np.hypot(1, (camera[1] - SIZE / 2) / camera[2])
    photo = cv2.GaussianBlur(photo, (0, 0), blur, sigmaY=blur * slant)
    outline = np.array([[0, 0], [FULL, 0], [FULL, FULL], [0, FULL]], np.float32)
    astray = outline + rng.normal(0, u(0.01, 0.1) * UNIT, (4, 2)).astype(np.float32)
    warp = cv2.getPerspectiveTransform(outline, astray)
    photo = cv2.warpPerspective(photo, warp, (FULL, FULL), borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.2:  # The board runs to the picture's edge.
        edge = np.rot90(photo, rng.integers(4))
        cut = rng.integers(5, EDGE + 2)
        edge[:cut] = edge[cut]
    flat = cv2.resize(photo, (FULL // 2, FULL // 2), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.3:
        flat = cv2.addWeighted(flat, 1.6, cv2.blur(flat, (3, 3)), -0.6, 0)
    if rng.random() < 0.4:
        flat = cv2.imdecode(cv2.imencode(".jpg", flat, [cv2.IMWRITE_JPEG_QUALITY, int(u(70, 98))])[1], cv2.IMREAD_COLOR)
    return flat, cv2.warpPerspective(relief, warp, (FULL, FULL), flags=cv2.INTER_NEAREST)[::2, ::2].copy()


def render(seed):
    rng = np.random.default_rng(seed)
    u = rng.uniform
    camera, lamps = _camera(rng), _lamps(rng)
    picture, light, dark = surfaces.board(rng)
    family, other = rng.choice(list(shapes.FAMILIES), 2, p=list(shapes.FAMILIES.values()))
    first = shapes.piece_set(rng, family)
    second = shapes.piece_set(rng, other) if rng.random() < 0.12 else first
    position = _position(rng, family)
    slices = _slices(rng, position, (first, second))
    paints = np.array(surfaces.piece_colours(rng, light, dark), np.float32)

    lit = 1 - u(0.05, 0.9) ** 2 * _shadow(slices[slices[:, 2] < 0.12], (0, 0), u(0.8, 3))
    for direction, power in zip(*lamps, strict=True):
        lit *= 1 - power * _shadow(slices[::2], -direction[:2] / direction[2], np.exp(u(-0.5, 1.7)))
    picture = cv2.multiply(picture, cv2.merge([cv2.resize(lit, (FULL, FULL))] * 3))
    if rng.random() < 0.4:  # Glare.
        sheen = cv2.resize(clouds(rng, rng.integers(2, 7), full=SMALL).clip(0) ** 2, (FULL, FULL)) * 0.25 * u(0, 1) ** 3
        picture += cv2.merge([sheen * cv2.resize(lit, (FULL, FULL))] * 3)
    glow = _glow(rng) if rng.random() < 0.2 else None
    if glow is not None:
        picture += glow
    relief = _paint_pieces(rng, picture, slices, camera, paints, lamps, brightness(light + dark) / 2)
    if glow is not None:
        picture += glow * u(0, 0.25)
    covered = _paint_arm(rng, picture) if rng.random() < 0.2 else np.zeros((SIZE, SIZE))
    tint = np.exp(rng.normal(0, 0.16) * np.array([1, 0, -0.8]) + rng.normal(0, 0.04, 3) + 0.25 - 1.5 * u(0, 1) ** 1.5)
    room = _room_light(rng)
    flare = 0.02 * u(0, 1) ** 3
    picture = cv2.multiply(picture, cv2.merge([room * float(each) for each in tint])) + flare

    position = position[1:-1, 1:-1]
    piece = np.where(position > 0, 1, np.nan)
    plain = 1 if brightness(paints[0]) > 1.7 * brightness(paints[1]) else np.nan
    flat, relief = _photograph(rng, picture, relief, camera)
    sample = Sample(
        flat,
        camera,
        occupied=(position > 0) * 1.0,
        light=(position == 1) * piece * plain,
        hidden=np.zeros(position.shape),
        colour=255 * (0.8 * paints[position - 1] * tint + flare + 0.003).clip(0, 1) ** (1 / 2.2) * piece[..., None],
        relief=relief,
    )
    return _under_an_arm(sample, covered)


def in_play(rng, sample):
    """A photo with an arm or LEDs drawn in, lest the network learn that real boards have neither."""
    if len(sample.occupied) != SIZE:
        return sample
    picture = cv2.resize(cv2.pow(sample.flat.astype(np.float32) / 255, 2.2), (FULL, FULL))
    if rng.random() < 0.7:
        sample = _under_an_arm(sample, _paint_arm(rng, picture))
    else:
        picture += 0.5 * _glow(rng)
    picture = cv2.resize(picture, sample.flat.shape[:2], interpolation=cv2.INTER_AREA)
    return sample._replace(flat=cv2.convertScaleAbs(cv2.pow(cv2.max(picture, 1e-5), 1 / 2.2), alpha=255))
