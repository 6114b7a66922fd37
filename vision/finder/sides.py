"""The sides between squares, in a picture straightened by a grid: whether each is there, and exactly where."""

import cv2
import numpy as np

from vision.finder.junctions import summit
from vision.finder.lattice import project, shift, solve
from vision.images import Image

_CELL = 20  # Pixels to a square.
_REACH = 8  # How many of them a side is looked for on either hand of its line.
# Brightness as a logarithm, so that a side has the same contrast in shadow. The offset keeps noise in black small.
_LOG = np.log(np.arange(256, dtype=np.float32) + 24)
# What a step in brightness counts for, by its share of the board's contrast. A far greater one is a piece's outline.
_PRESENT = ((-3, -1.8, -0.55, -0.15, 0.15, 0.55, 1.8, 3), (-0.3, -1, -1, 0, 0, 1, 1, 0.3))
_TRUSTED = ((0.1, 0.75, 1.5, 2.5), (0, 1, 1, 0.1))


class Sides:
    """The squares from (0, 0) to (count, count) of a grid.

    Tables are indexed [axis, band, line]: on axis 0 a band is a row of squares and line k parts columns k and k + 1;
    on axis 1 it is the other way round. `presence` is about 1 for a side in plain view, 0 for none, and -1 for one
    with light and dark the wrong way round.
    """

    def __init__(self, image: Image, grid: Image, count: int) -> None:
        self._grid = grid
        self.in_view = _in_picture(image, grid, count)
        self._sign = self.in_view * (1 - 2 * (np.add.outer(np.arange(count), np.arange(count - 1)) % 2))
        to_flat, extent = shift(-0.5 - 0.5j, _CELL) @ grid, (count * _CELL, count * _CELL)
        flat = cv2.LUT(cv2.warpPerspective(image, to_flat, extent, borderMode=cv2.BORDER_REPLICATE), _LOG)

        # [axis, band, line, along, colour]
        steps = np.stack([_steps(flat), _steps(flat.swapaxes(0, 1))])
        steps *= self._sign[..., None, None].astype(np.float32)
        # Light less dark, in this board's colours. Every side has an equal say, so that a black frame cannot outvote
        # faint squares, and steps that do not alternate as squares do cancel out.
        each = steps[:, :, :, 2::5].reshape(-1, 3)
        colour = (1 / (np.linalg.norm(each, axis=1) + 0.1)) @ each
        colour /= np.linalg.norm(colour) + 1e-9
        steps, self._shade = steps @ colour, flat @ colour

        typical = np.sort(steps, axis=3)[..., _CELL // 2]
        through = np.minimum(typical[:, 1:], typical[:, :-1])
        junctions = np.sort(np.minimum(through[0], through[1].T), axis=None)
        self._contrast = max(1.1 * float(junctions[-6]), 0.02)
        self.presence: Image = np.interp(steps[..., 1:-1] / self._contrast, *_PRESENT).mean(axis=3)

    def fitted(self, low: complex, size: int) -> Image:
        """The grid bent to lie on the sides within a board of `size`, with that board's corner `low` as its origin."""
        column, row = int(low.real), int(low.imag)
        measured = zip(self._measure(0, row, column, size), self._measure(1, column, row, size), strict=True)
        place, along, line, weight = (np.concatenate(both, axis=None) for both in measured)
        across = np.arange(len(place)) < len(place) / 2
        points = np.where(across, place + 1j * along, along + 1j * place)
        trust = weight
        for slack in (0.15, 0.08, 0.06, 0.06, 0.06):
            bend = solve(points, across, line, trust, 1)
            moved = project(bend, points)
            trust = weight / (1 + ((np.where(across, moved.real, moved.imag) - line) / slack) ** 2) ** 2
        middle = size / 2 * (1 + 1j)
        grid: Image = shift(middle) @ bend @ shift(-low - middle) @ self._grid
        return grid

    def _measure(self, axis: int, first_band: int, first_line: int, size: int) -> list[Image]:
        """For each half of each side: where it is, how far along, where it should be, and how sure that is.

        Places are in squares from the board's middle.
        """
        shade = self._shade.T if axis else self._shade
        strips = shade[first_band * _CELL : (first_band + size) * _CELL].reshape(2 * size, _CELL // 2, -1).mean(axis=1)
        slope = np.zeros_like(strips)
        slope[:, 2:-1] = (strips[:, 3:] + strips[:, 2:-1] - strips[:, 1:-2] - strips[:, :-3]) / (2 * self._contrast)
        halves, lines, offsets = np.arange(2 * size), np.arange(1, size), np.arange(-_REACH, _REACH + 1)
        sides = np.ix_(first_band + halves // 2, first_line + lines - 1)
        profile = slope[:, (first_line + lines[:, None]) * _CELL + offsets] * self._sign[axis][sides][..., None]
        # A near step of the board's own contrast comes before a far and greater one.
        favoured = np.minimum(profile, 1 + profile / 20) * (1 - 0.5 * (offsets / _REACH) ** 2)
        top = favoured[..., 1:-1].argmax(axis=2)[..., None] + 1
        before, peak, after = (np.take_along_axis(profile, top + step, axis=2)[..., 0] for step in (-1, 0, 1))
        place = lines - size / 2 + (offsets[top[..., 0]] + summit(before, peak, after)) / _CELL
        weight = (np.interp(peak, *_TRUSTED) * self.presence[axis][sides].clip(0.5, 1)) ** 2
        return list(np.broadcast_arrays(place, (halves[:, None] + 0.5 - size) / 2, lines - size / 2, weight))


def _steps(flat: Image) -> Image:
    """The change across each upright side, from a tenth of a square before it to a tenth after."""
    after = flat[:, _CELL + 1 :: _CELL] + flat[:, _CELL + 2 :: _CELL]
    before = flat[:, _CELL - 2 : -_CELL : _CELL] + flat[:, _CELL - 3 : -_CELL : _CELL]
    steps: Image = (after - before).reshape(len(flat) // _CELL, _CELL, -1, 3).swapaxes(1, 2) / 2
    return steps


def _in_picture(image: Image, grid: Image, count: int) -> Image:
    middles = np.arange(1, count) + 1j * (np.arange(count)[:, None] + 0.5)
    middles = np.stack([middles, 1j * middles.conj()])
    back = np.linalg.inv(grid)
    pixels = project(back, middles)
    depth = back[2, 0] * middles.real + back[2, 1] * middles.imag + back[2, 2]
    before_horizon = depth * (back[2] @ (count / 2, count / 2, 1)) > 0
    height, width = image.shape[:2]
    inside: Image = (pixels.real >= 0) & (pixels.real < width) & (pixels.imag >= 0) & (pixels.imag < height)
    inside &= before_horizon
    return inside
