"""The sides between squares, in a picture straightened by a grid: whether each is there, and exactly where."""

import cv2
import numpy as np

from vision.finder.junctions import summit
from vision.finder.lattice import project, shift, solve
from vision.images import Image

_CELL = 20  # Pixels to a square.
# Brightness as a logarithm, so that a side has the same contrast in shadow. The offset keeps noise in black small.
_LOG = np.log(np.arange(256, dtype=np.float32) + 24)


class Sides:
    """The squares from (0, 0) to (count, count) of a grid.

    Tables are indexed [axis, band, line]: on axis 0 a band is a row of squares and line k parts columns k and k + 1;
    on axis 1 it is the other way round.
    """

    def __init__(self, image: Image, grid: Image, count: int) -> None:
        self.grid, self.count = grid, count
        to_flat = shift(-0.5 - 0.5j, _CELL) @ grid
        extent = (count * _CELL, count * _CELL)
        flat = cv2.LUT(cv2.warpPerspective(image, to_flat, extent, borderMode=cv2.BORDER_REPLICATE), _LOG)
        self._inside = _in_picture(image, grid, count)

        squares = flat.reshape(count, _CELL, count, _CELL, 3)
        near, far = squares[:, :, :-1, -3:-1].sum(axis=3), squares[:, :, 1:, 1:3].sum(axis=3)
        above, below = squares[:-1, -3:-1].sum(axis=1), squares[1:, 1:3].sum(axis=1)
        self._parity = (1 - 2 * (np.add.outer(np.arange(count), np.arange(count - 1)) % 2)).astype(np.float32)
        # [axis, band, line, along, colour]
        steps = np.stack([(far - near).transpose(0, 2, 1, 3), (below - above).transpose(1, 0, 2, 3)])
        steps *= (self._parity * self._inside / 2)[..., None, None]

        # Light less dark, in this board's colours: steps that do not alternate as squares do cancel out.
        colour = steps.sum(axis=(0, 1, 2, 3))
        colour /= np.linalg.norm(colour) + 1e-9
        self._steps = steps @ colour
        self._shade = flat @ colour
        self.odd_is_light = bool(colour.sum() > 0)
        clearest = np.sort(self._steps.mean(axis=3), axis=None)[-50:]
        self.contrast = max(float(np.median(clearest)), 1e-3)

    def presence(self) -> Image:
        """About 1 for a side in plain view, 0 for none, and -1 for one with light and dark the wrong way round."""
        share = self._steps[..., 1:-1] / self.contrast
        present: Image = (np.sign(share) * ((np.abs(share) - 0.12) / 0.4).clip(0, 1)).mean(axis=3)
        return present

    def in_view(self) -> Image:
        return self._inside

    def fitted(self, low: complex, size: int) -> Image:
        """The grid bent to lie on the sides within a board of `size`, with that board's corner `low` as its origin."""
        points, across, wanted, weights = [], [], [], []
        reach, half = _CELL * 2 // 5, _CELL // 2
        for axis, shade in enumerate((self._shade, self._shade.T)):
            first_line, first_band = (int(low.real), int(low.imag))[:: -1 if axis else 1]
            lines, bands = first_line + 1 + np.arange(size - 1), first_band + np.arange(size)
            halves = (2 * bands[:, None] + (0, 1)).ravel()
            strips = shade.reshape(2 * self.count, half, -1).mean(axis=1)[halves]
            slope = np.zeros_like(strips)
            slope[:, 2:-1] = strips[:, 3:] + strips[:, 2:-1] - strips[:, 1:-2] - strips[:, :-3]
            usable = (self._parity * self._inside[axis])[np.ix_(halves // 2, lines - 1)]
            profile = slope[:, lines[:, None] * _CELL + np.arange(-reach, reach + 1)] * usable[..., None]
            favoured = profile * (1 - 0.5 * np.linspace(-1, 1, 2 * reach + 1) ** 2)
            top = favoured[..., 1:-1].argmax(axis=2)[..., None] + 1
            before, peak, after = (np.take_along_axis(profile, top + step, axis=2)[..., 0] for step in (-1, 0, 1))
            place = lines + (top[..., 0] - reach + summit(before, peak, after)) / _CELL
            along = np.broadcast_to((halves[:, None] + 0.5) / 2, place.shape)
            points.append(along + 1j * place if axis else place + 1j * along)
            across.append(np.full(place.shape, axis == 0))
            wanted.append(np.broadcast_to(lines - first_line - size / 2, place.shape))
            weights.append((peak / (1.5 * self.contrast)).clip(0, 1) ** 2)
        middle = size / 2 * (1 + 1j)
        seen, is_x, goal, weight = (
            np.ravel(points) - low - middle,
            np.ravel(across),
            np.ravel(wanted),
            np.ravel(weights),
        )
        trust = weight
        for slack in (0.15, 0.08, 0.06, 0.06, 0.06):
            bend = solve(seen, is_x, goal, trust, 1)
            moved = project(bend, seen)
            trust = weight / (1 + ((np.where(is_x, moved.real, moved.imag) - goal) / slack) ** 2) ** 2
        grid: Image = shift(middle) @ bend @ shift(-low - middle) @ self.grid
        return grid


def _in_picture(image: Image, grid: Image, count: int) -> Image:
    middles = np.arange(1, count) + 1j * (np.arange(count)[:, None] + 0.5)
    middles = np.stack([middles, 1j * middles.conj()])
    back = np.linalg.inv(grid)
    pixels = project(back, middles)
    depth = back[2, 0] * middles.real + back[2, 1] * middles.imag + back[2, 2]
    before_horizon = depth * (back[2] @ (count / 2, count / 2, 1)) > 0
    height, width = image.shape[:2]
    inside: Image = (pixels.real >= 0) & (pixels.real < width) & (pixels.imag >= 0) & (pixels.imag < height)
    return inside & before_horizon
