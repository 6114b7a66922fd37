"""A camera on the network, such as a phone with a webcam app."""

import threading
from collections.abc import Generator
from urllib.parse import urlsplit

import cv2

from vision.capture import feed
from vision.capture.feed import Frame, LiveSource
from vision.capture.opencv import captured, drained
from vision.errors import VisionError

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "tcp", "udp")


class Stream(LiveSource):
    def __init__(self, url: str) -> None:
        scheme, _, rest = url.partition("://")
        # Messages reach the page and the logs, so the name leaves out a password and a query's tokens.
        self.name = f"{scheme}://{rest.partition('?')[0].rpartition('@')[2]}"
        self._url = f"{scheme.lower()}://{rest}"
        if scheme.lower() not in SCHEMES:
            raise VisionError(f"{self.name}: a stream's address starts with one of {', '.join(SCHEMES)}")
        try:
            parts = urlsplit(url)
            sound = parts.hostname and parts.port != 0
        except ValueError:
            sound = False
        if not sound:
            raise VisionError(f"{self.name}: the address's host or port is not valid")

    def play(self, stop: threading.Event) -> Generator[Frame, None, None]:
        refusal = "no video comes from there; check the address, and that the camera is on"
        while not stop.is_set():
            with captured(self._url, cv2.CAP_FFMPEG, self.name, refusal) as capture:
                count = yield from drained(capture, self.name, stop)
            if count != 1:  # An address that gives one picture is a camera's snapshot, to be asked for again.
                raise VisionError(f"{self.name}: the stream has stopped")
            stop.wait(1 / feed.FRAME_RATE)
