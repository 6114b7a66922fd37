"""OpenCV's `VideoCapture`, with time limits, a size limit and errors in place of its log lines."""

import os
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager

import cv2

from vision.capture import feed
from vision.capture.feed import Frame
from vision.errors import VisionError
from vision.images import MAX_PIXELS

# FFmpeg and OpenCV would write over the terminal's board, once a second while a camera is away.
# FFmpeg's level is read once, before its first use.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


@contextmanager
def captured(target: str | int, backend: int, name: str, refusal: str) -> Iterator[cv2.VideoCapture]:
    """`refusal` is the cause to give if it does not open."""
    if "OPENCV_LOG_LEVEL" not in os.environ:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    limit = round(1000 * feed.SILENCE_SECONDS)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 2 * limit, cv2.CAP_PROP_READ_TIMEOUT_MSEC, limit]
    # As bytes, since OpenCV cannot take a string with a file name's undecodable characters in it.
    where = os.fsencode(target) if isinstance(target, str) else target
    capture = cv2.VideoCapture(where, backend, limits if backend == cv2.CAP_FFMPEG else [])  # type: ignore[arg-type]
    try:
        if not capture.isOpened():
            raise VisionError(f"{name}: {refusal}")
        if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_PIXELS:
            raise VisionError(f"{name}: its frames are past the limit of {MAX_PIXELS // 1_000_000} megapixels")
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # A phone's video is turned upright, as its photos are.
        yield capture
    finally:
        capture.release()


def drained(capture: cv2.VideoCapture, name: str, stop: threading.Event) -> Generator[Frame, None, int]:
    """Takes every frame, so that none grows old in the driver's queue, but decodes few. Returns how many came."""
    count, due = 0, 0.0
    while not stop.is_set() and capture.grab():
        count += 1
        if (now := time.monotonic()) >= due:
            sound, image = capture.retrieve()
            if sound:
                due = now + 0.9 / feed.FRAME_RATE
                yield Frame(image, 0, name)
    return count
