"""A picture of what was read, for people to check."""

import cv2
import numpy as np

from hw_config.reading import DARK, EMPTY, LIGHT, Reading
from vision.images import Image

_LONGEST = 1600
_GREEN, _RED, _BLACK, _WHITE = (60, 220, 60), (40, 40, 255), (0, 0, 0), (255, 255, 255)


def mark_squares(image: Image, corners: Image, reading: Reading) -> Image:
    """The grid, a white or black spot on each piece, a red question mark where unsure, and the corners' names."""
    scale = min(1, _LONGEST / max(image.shape))
    picture = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    size, corners = reading.size, np.asarray(corners, np.float32) * np.float32(scale)
    to_picture = cv2.getPerspectiveTransform(
        np.array([[0, size], [size, size], [size, 0], [0, 0]], np.float32), corners
    )
    unit = float(np.sqrt(cv2.contourArea(corners))) / size
    thin = max(1, round(unit / 50))

    def at(file: float, rank: float) -> list[int]:
        return [round(each) for each in cv2.perspectiveTransform(np.array([[[file, rank]]], float), to_picture)[0, 0]]

    def write(text: str, place: list[int], colour: tuple[int, int, int]) -> None:
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, unit / 70, thin)
        left, bottom = place[0] - width // 2, place[1] + height // 2
        cv2.rectangle(picture, (left - 2, bottom - height - 2), (left + width + 2, bottom + 3), _BLACK, cv2.FILLED)
        cv2.putText(picture, text, (left, bottom), cv2.FONT_HERSHEY_SIMPLEX, unit / 70, colour, thin, cv2.LINE_AA)

    for line in range(size + 1):
        cv2.line(picture, at(line, 0), at(line, size), _GREEN, thin, cv2.LINE_AA)
        cv2.line(picture, at(0, line), at(size, line), _GREEN, thin, cv2.LINE_AA)
    for square, cell in enumerate(reading.cells):
        centre = at(square % size + 0.5, square // size + 0.5)
        if cell in (LIGHT, DARK):
            cv2.circle(picture, centre, round(unit * 0.13) + thin + 1, _GREEN, cv2.FILLED, cv2.LINE_AA)
            cv2.circle(
                picture, centre, round(unit * 0.13), _WHITE if cell == LIGHT else _BLACK, cv2.FILLED, cv2.LINE_AA
            )
        elif cell != EMPTY:
            write("?", centre, _RED)
    last = chr(ord("a") + size - 1)
    for name, file, rank in (("a1", 0, 0), (f"{last}1", size, 0), (f"a{size}", 0, size), (f"{last}{size}", size, size)):
        write(name, at(file, rank), _GREEN)
    return picture
