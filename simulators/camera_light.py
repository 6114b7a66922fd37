"""Harsh light laid over any picture of a board, real or rendered: hard shadows, patches of sun, and glare."""

import random
from dataclasses import dataclass

import cv2
import numpy as np

from simulators.optics.view import Array

KINDS = ("shadow", "small shadow", "bar", "blinds", "sun", "glare")


@dataclass(frozen=True)
class HarshLight:
    """Places and lengths are in squares, from a1's outer corner."""

    kind: str
    centre: complex
    radius: float
    strength: float
    """From 0 to 1."""
    softness: float = 0.08
    """The width of an edge."""
    angle: float = 0

    @classmethod
    def random(cls, kind: str, size: int, rng: random.Random) -> "HarshLight":
        radii = {"shadow": (1, 3), "small shadow": (0.3, 1), "bar": (0.15, 0.7), "blinds": (0.3, 0.9)}
        centre = complex(rng.uniform(0.5, size - 0.5), rng.uniform(0.5, size - 0.5))
        radius = rng.uniform(*radii.get(kind, (0.3, 2)))
        return cls(kind, centre, radius, rng.uniform(0.5, 1), rng.uniform(0.04, 0.25), rng.uniform(0, np.pi))

    def over(self, image: Array, corners: Array, size: int) -> Array:
        """`corners` are a8, h8, h1 and a1 in the picture."""
        height, width = image.shape[:2]
        outline = np.array([(0, size), (size, size), (size, 0), (0, 0)], np.float32)
        to_board = cv2.getPerspectiveTransform(np.asarray(corners, np.float32), outline)
        pixels = np.dstack(np.meshgrid(*(np.arange(1, each, 3, dtype=np.float32) for each in (width, height))))
        places = cv2.perspectiveTransform(pixels, to_board).view(np.complex64)[..., 0]
        share = self.strength * self._share((places - self.centre) * np.exp(1j * self.angle))
        if self.kind == "glare":
            veil = cv2.resize((255 * share).astype(np.uint8), (width, height))
            return cv2.add(image, cv2.merge([veil] * 3))
        # The sky fills a shadow with bluer light than the sun's.
        gain = 1 + share[..., None] * ((0.7, 0.9, 1) if self.kind == "sun" else (-0.64, -0.69, -0.72))
        return cv2.multiply(image, cv2.resize((127 * gain).astype(np.uint8), (width, height)), scale=1 / 127)

    def _share(self, places: Array) -> Array:
        """How much of it falls on each place."""
        away = np.hypot(places.real, 1.3 * places.imag)
        if self.kind == "glare":
            return np.asarray(np.exp(-np.square(away / self.radius)))
        if self.kind == "bar":
            away = np.abs(places.imag)
        elif self.kind == "blinds":
            away = np.abs(places.imag % (4 * self.radius) - 2 * self.radius)
        elif self.kind == "sun":
            away = np.maximum(np.abs(places.real), np.abs(places.imag))
        return np.asarray(((self.radius - away) / self.softness + 0.5).clip(0, 1))
