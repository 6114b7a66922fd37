"""The board as if seen from straight above, and which way its pieces lean in that picture."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.images import Image

SQUARE = 24
"""Pixels along a square of the flattened picture."""
MARGIN = 16
"""Pixels kept around the playing area, where the far rank's pieces have their heads and arms come in."""
CHANNELS = 11

# Focal lengths to try, as parts of the picture's longer side. Webcams and phones are near 0.85.
_FOCALS = 0.85 * np.exp(np.linspace(-0.7, 1.2, 39))
# A picture may have been squeezed into another shape, which makes one focal length longer by up to 16:9 and a bit.
_SQUEEZES = np.exp(np.linspace(-0.7, 0.7, 29))
_SQUEEZED = 0.02**2
"""The misfit from which a squeezed picture is likelier than an odd lens."""
LOG = np.log(np.arange(256, dtype=np.float32) + 16)
"""Light multiplies, so all comparisons are of logarithms. The offset keeps the noise in black from counting."""


def side(size: int) -> int:
    return size * SQUARE + 2 * MARGIN


class View:
    """One camera's view of one board.

    The flat picture is turned so that pieces lean upwards in it. `squares` holds the square at each of its places.
    """

    def __init__(self, size: int, corners: ArrayLike, shape: tuple[int, ...]) -> None:
        self.size = size
        self.corners = np.asarray(corners, np.float32).reshape(4, 2)
        self.shape = shape[:2]
        outline = np.array([[0, 0], [size, 0], [size, size], [0, size]], np.float32)
        views = [cv2.getPerspectiveTransform(outline, np.roll(self.corners, -turns, axis=0)) for turns in range(4)]
        cameras = [_camera(each, self.shape) for each in views]
        turns = max(range(4), key=lambda each: cameras[each][1])
        self.to_image = views[turns]
        self.camera = cameras[turns]
        self.squares = np.rot90(np.arange(size * size).reshape(size, size)[::-1], turns)
        self._places = np.argsort(self.squares.ravel())
        self.lean = lean_field(size, self.camera)
        self._pixels = float(np.sqrt(cv2.contourArea(self.corners))) / size

    def flatten(self, image: Image) -> Image:
        """Warps to twice the size and halves that, as warping straight down would alias."""
        return cv2.resize(self._warp(image, 2), (side(self.size),) * 2, interpolation=cv2.INTER_AREA)

    def glance(self, image: Image) -> Image:
        """The same picture at a quarter of the cost, with some aliasing. It is enough to see what stirs."""
        return self._warp(image, 1)

    def _warp(self, image: Image, times: int) -> Image:
        step = 1 / (times * SQUARE)
        start = step / 2 - MARGIN / SQUARE
        warp = self.to_image @ np.array([[step, 0, start], [0, step, start], [0, 0, 1]])
        pixels = self._pixels
        while pixels > 4.5 * SQUARE:
            image, warp, pixels = cv2.pyrDown(image), np.diag([0.5, 0.5, 1]) @ warp, pixels / 2
        full = times * side(self.size)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(image, warp, (full, full), flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def by_square(self, grid: Image) -> Image:
        """From a value for each place of the flat picture to one for each square, a1 first."""
        return grid.reshape(self.size * self.size, *grid.shape[2:])[self._places]

    def moved(self, warp: Image) -> Image:
        """The corners of a board that has moved in the flat picture by this matrix."""
        to_flat = np.array([[SQUARE, 0, MARGIN], [0, SQUARE, MARGIN], [0, 0, 1]]) @ np.linalg.inv(self.to_image)
        return cv2.perspectiveTransform(self.corners[None], np.linalg.inv(to_flat) @ warp @ to_flat).reshape(4, 2)


def patches(flat: Image, inset: int = 0) -> Image:
    """The playing area as rows × columns × height × width (× channels), less `inset` pixels round each square."""
    size = (len(flat) - 2 * MARGIN) // SQUARE
    cut = flat[MARGIN:-MARGIN, MARGIN:-MARGIN].reshape(size, SQUARE, size, SQUARE, *flat.shape[2:]).swapaxes(1, 2)
    return cut[:, :, inset : SQUARE - inset, inset : SQUARE - inset]


def _camera(to_image: Image, shape: tuple[int, ...]) -> tuple[float, float, float]:
    """Where the camera is, in squares: across, down, and its height.

    The right focal length makes the board's axes square and equally long. From overhead any does, hence the prior.
    """
    height, width = shape
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]]) @ to_image
    focal, squeeze = (each.ravel() for each in np.meshgrid(_FOCALS, _SQUEEZES))
    poses = np.repeat(centred[None], len(focal), axis=0)
    poses[:, :2] /= (max(shape) * focal * np.maximum([squeeze, 1 / squeeze], 1)).T[..., None]
    lengths = np.linalg.norm(poses[:, :, :2], axis=1)
    skew = (poses[:, :, 0] * poses[:, :, 1]).sum(axis=1) / lengths.prod(axis=1)
    misfit = skew**2 + np.log(lengths[:, 0] / lengths[:, 1]) ** 2 + (0.04 * np.log(focal / 0.85)) ** 2
    misfit += _SQUEEZED * ~np.isclose(squeeze, 1)
    best = int(misfit.argmin())
    across, down, origin = (poses[best] / np.sqrt(lengths[best].prod())).T
    x, y, z = np.linalg.solve(np.column_stack([across, down, np.cross(across, down)]), -origin)
    return float(x), float(y), max(abs(float(z)), 3.0)


def lean_field(size: int, camera: tuple[float, float, float]) -> Image:
    """How far a point one square high appears from its foot, in squares, at each pixel of the flat picture."""
    along = ((np.arange(side(size)) + 0.5 - MARGIN) / SQUARE).astype(np.float32)
    x, y, height = camera
    return np.stack(np.meshgrid((along - x) / height, (along - y) / height)).clip(-2.5, 2.5).astype(np.float32)


@cache
def _chequer(size: int) -> tuple[Image, tuple[Image, ...]]:
    """Each pixel's colour of square (2 in the margin), and for both colours the pixels that pieces cover least."""
    along = np.arange(size * SQUARE)
    colour = np.pad((along[:, None] // SQUARE + along // SQUARE) % 2, MARGIN, constant_values=2)
    inset = np.pad(np.isin(along % SQUARE, (3, SQUARE - 4)), MARGIN)
    return colour.astype(np.uint8), tuple(np.flatnonzero(inset[:, None] & inset & (colour == each)) for each in (0, 1))


@cache
def _surface_terms(size: int) -> Image:
    """For each square: the terms of a cubic in its place, and last its colour."""
    rows, columns = np.indices((size, size)).reshape(2, -1)
    y, x = rows / size - 0.5, columns / size - 0.5
    return np.column_stack([x**i * y**j for i in range(4) for j in range(4 - i)] + [(rows + columns) % 2 - 0.5])


def evenly_lit(flat: Image) -> Image:
    """Takes out the slow fall of light across the board, which can make a light piece darker than a dark one.

    The light is fitted to the squares' corners, with little weight on those that a piece or an arm covers.
    """
    corners = patches(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY), 3)[:, :, :: SQUARE - 7, :: SQUARE - 7]
    size = len(corners)
    levels, terms = np.sort(LOG[corners].reshape(size * size, 4), axis=1)[:, 1:3].mean(axis=1), _surface_terms(size)
    weights = np.ones(size * size)
    for _ in range(4):
        weighted = terms.T * weights
        fitted = np.linalg.solve(weighted @ terms + 1e-4 * np.eye(terms.shape[1]), weighted @ levels)
        weights = 1 / (1 + np.square((levels - terms @ fitted) / 0.08))
    light = (terms[:, :-1] @ fitted[:-1]).reshape(size, size)
    gain = np.exp((np.quantile(light, 0.3) - light).clip(-0.7, 0.7)).astype(np.float32)
    gain = np.pad(cv2.resize(gain, (size * SQUARE,) * 2), MARGIN, mode="edge")
    return cv2.multiply(flat, cv2.merge([gain] * 3), dtype=cv2.CV_8U)


def network_input(flat: Image, lean: Image) -> tuple[Image, Image, float]:
    """The picture, how it differs from a bare board, the lean and what is faint; then the mean colour and contrast."""
    colour, bare = _chequer((len(flat) - 2 * MARGIN) // SQUARE)
    paints = np.array([np.median(LOG[flat.reshape(-1, 3)[each]], axis=0) for each in bare])
    spread = 0.15 + float(LOG[flat[MARGIN:-MARGIN:3, MARGIN:-MARGIN:3, 1]].std())
    planes = np.zeros((CHANNELS, *colour.shape), np.float32)
    levels, area = (LOG - paints.mean()) / spread, np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
    for channel, pixels in enumerate(cv2.split(flat)):
        cv2.LUT(pixels, levels, planes[channel])
        painted = cv2.LUT(colour[area], np.resize((paints[:, channel] - paints.mean()) / spread, 256))
        np.subtract(planes[channel][area], painted, out=planes[3 + channel][area])
    planes[6:8] = lean
    np.tanh(_faint(planes) * spread, out=planes[8:])
    return planes, paints.mean(axis=0), spread


def _faint(planes: Image) -> Image:
    """Fine shading, and how brightness and warmth differ from a bare square's. Each is magnified, to be cut off.

    So a cream pawn on a cream square shows about as plainly as a black one does.
    """
    shading = planes[1] - cv2.blur(planes[1], (5, 5))
    return np.stack([20 * shading, 6 * planes[4], 8 * (planes[5] - planes[3])])
