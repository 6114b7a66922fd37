"""Random playing pieces and arms as stacks of level slices. Lengths are in squares.

A slice is a row of x, y, z, radius, slope (how fast the radius shrinks upwards) and corners (0 for a circle).
"""

import numpy as np

STEP = 0.03
FLAT = 30.0


def turned(heights, radii, at=(0.0, 0.0), corners=0):
    """A shape from the lathe."""
    z = np.linspace(heights[0], heights[-1], max(3, int((heights[-1] - heights[0]) / STEP) + 1))
    radius = np.interp(z, heights, radii)
    slope = np.append(-np.diff(radius) / np.diff(z), FLAT)
    return np.column_stack(np.broadcast_arrays(*at, z, radius, slope, corners))


def ball(x, y, z, radius, squash=1.0):
    angles = np.linspace(-1.2, 1.45, 9)
    return turned(z + squash * radius * np.sin(angles), radius * np.cos(angles), at=(x, y))


def _horse(rng, base, height):
    """A knight above its foot: a slab with a breast, a throat and a muzzle."""
    u = rng.uniform
    levels, thick, nose = (0.22, 0.4, 0.58, 0.64, 0.78, 0.9, 1), base * u(0.25, 0.45), u(0.55, 1.05)
    backs, fronts = (-0.35, -0.5, -0.6, -0.6, -0.5, -0.3, -0.05), (0.35, 0.5, 0.05, nose, nose * 0.9, 0.3, 0.05)
    parts = []
    for share in np.linspace(0, 1, 5):
        part = turned(np.array(levels) * height, thick * np.array([1.3, 1.15, 1, 1, 0.95, 0.8, 0.45]))
        part[:, 0] = base * np.interp(part[:, 2] / height, levels, np.add(backs, share * np.subtract(fronts, backs)))
        parts.append(part)
    return parts


def _knobs(rng, kind, waist):
    """The outline of a folk turner's piece: bulbs and rings on a stem. Part of a king may look like a whole pawn."""
    u = rng.uniform
    heights = np.linspace(0, 1, 60)
    radii = np.interp(heights, (0, u(0.05, 0.14), u(0.2, 0.45), 0.9, 1), (1, u(0.85, 1), waist * 1.2, waist * 0.8, 0.1))
    bulbs = [(u(0.84, 0.9), u(0.1, 0.16) / (1.5 if kind > 2 else 1), u(0.45, 0.7))]
    bulbs += [(u(0.15, 0.75), u(0.03, 0.2), u(0.55, 0.95)) for _ in range(rng.integers(1, 3) + kind // 2)]
    for middle, reach, radius in bulbs:
        radii = np.maximum(radii, radius * np.sqrt((1 - ((heights - middle) / reach) ** 2).clip(0)))
    return heights, radii


def _chessman(rng, kind, base, tall, waist, plump, knobbly):
    """`kind` counts pawn, rook, knight, bishop, queen and king. `plump` is the size of heads."""
    u = rng.uniform
    height = tall * (0.52, 0.6, 0.68, 0.76, 0.89, 1.0)[kind] * u(0.92, 1.06)
    base *= (0.8, 0.93, 0.95, 0.93, 1.03, 1.06)[kind] * u(0.95, 1.05)
    foot = [(0, 0.97), (0.06, 1), (0.1, u(0.8, 1)), (0.13, u(0.7, 0.9)), (0.17, u(0.7, 0.9)), (0.24, waist * 1.35)]
    collar = [(0.54, waist), (0.58, u(0.5, 0.85)), (0.62, u(0.5, 0.8)), (0.65, waist)]
    if rng.random() < 0.15:
        collar = [(0.6, waist)]
    rings = [*collar, (0.68, u(waist, 0.6)), (0.71, waist)]
    tops = (
        [*collar, (0.72, 0.5), (0.82, 0.58), (0.92, 0.48), (0.98, 0.26), (1, 0.1)],
        [(0.68, waist * 1.35), (0.74, 0.74), (1, u(0.68, 0.82))],
        [(0.26, 0.6)],
        [*collar, (0.74, 0.53), (0.83, 0.48), (0.93, 0.15), (0.97, 0.2), (1, 0.08)],
        [*rings, (0.76, waist * 1.1), (0.88, u(0.55, 0.75)), (0.9, 0.45), (0.95, 0.15), (0.98, 0.19), (1, 0.1)],
        [*rings, (0.73, waist * 1.1), (0.84, u(0.55, 0.75)), (0.87, 0.2), (0.93, 0.22), (1, 0.1)],
    )
    heights, radii = np.array(foot + tops[kind]).T
    radii *= np.where(heights > 0.66, plump, 1)
    if knobbly and kind not in (1, 2):
        heights, radii = _knobs(rng, kind, waist)
    parts = [turned(heights * height, radii * base)]
    if kind == 2:
        parts += _horse(rng, base, height)
    if kind == 5 and rng.random() < 0.7:
        parts += [ball(x * base, 0, 0.94 * height, base * 0.13) for x in (-0.25, 0.25)]
    if kind in (1, 4):
        top, count = height * (1 if kind == 1 else 0.88), rng.choice([4, 6, 12])
        ring = base * plump * 0.58 * np.exp(2j * np.pi * np.arange(count) / count)
        parts += [turned([top, top + 0.06], [base * 0.17] * 2, at=(each.real, each.imag)) for each in ring]
    return np.vstack(parts)


def _creature(rng, size):
    parts = [ball(x * size, 0, 0.16, size * rng.uniform(0.3, 0.5)) for x in (-0.65, 0, 0.6)]
    if rng.random() < 0.6:
        legs = [(x * reach, y * reach) for x in (-0.7, 0, 0.7) for y in (-1, 1) for reach in (0.45, 0.6, 0.75, 0.9)]
        parts.append([(x * size, y * size, 0.08, 0.03, 1, 0) for x, y in legs])
    return np.vstack(parts)


def _figure(rng, size):
    height = rng.uniform(0.3, 1.2)
    parts = [turned([0, 0.06], [size * 0.9] * 2)] if rng.random() < 0.6 else []
    for z in np.linspace(0.12, height, rng.integers(3, 7)):
        parts.append(ball(*rng.normal(0, 0.07, 2), z, size * rng.uniform(0.35, 0.75)))
    return np.vstack(parts)


def piece_set(rng, family):
    """The shapes that one side plays with."""
    u = rng.uniform
    if family == "chess":
        base, waist, plump, knobbly = u(0.22, 0.42), u(0.24, 0.58), u(0.8, 1.35), rng.random() < 0.35
        tall = min(base * u(4, 7.4), 2.4)
        men = [_chessman(rng, kind, base, tall, waist, plump, knobbly) for kind in range(6)]
        return [men[kind] for kind in (0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5)]
    if family == "household":
        flat = piece_set(rng, rng.choice(["discs", "discs", "coins", "coins", "stones", "blocks"]))[0]
        return piece_set(rng, "chess")[rng.integers(12) :] + [flat] * rng.integers(5, 20)
    if family == "discs":
        radius, thick = u(0.3, 0.47), u(0.1, 0.25)
        return [turned([0, high - 0.03, high], [radius, radius, radius - 0.02]) for high in [thick] * 6 + [2 * thick]]
    if family == "coins":
        return [turned([0, u(0.02, 0.06)], [u(0.19, 0.38)] * 2)]
    if family == "stones":
        radius, squash = u(0.2, 0.42), u(0.4, 1)
        return [ball(0, 0, radius * squash, radius, squash)]
    if family == "blocks":
        return [turned([0, u(0.1, 0.6)], [u(0.25, 0.45)] * 2, corners=rng.choice([3, 4, 4, 4, 6]))]
    if family == "pawns":
        radius, height = u(0.2, 0.35), u(0.5, 1.0)
        return [np.vstack([turned([0, height], [radius, radius * 0.3]), ball(0, 0, height, radius * u(0.3, 0.7))])]
    make = _creature if family == "creatures" else _figure
    return [make(rng, u(0.28, 0.42)) for _ in range(3)]


FAMILIES = {
    "chess": 0.58,
    "household": 0.12,
    "discs": 0.13,
    "coins": 0.06,
    "stones": 0.02,
    "blocks": 0.02,
    "pawns": 0.02,
    "creatures": 0.03,
    "figures": 0.02,
}
