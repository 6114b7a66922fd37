"""Two ways to run the real firmware file a step at a time: in this process, and under the `micropython` program."""

import builtins
import json
import os
import select
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import Any, Protocol, cast

from firmware_bridge import FIRMWARE
from hw_config.errors import HardwareError
from simulators import pico_chip


class Runner(Protocol):
    """One run of main.py, from its start."""

    idle_ms: int
    streams: list[tuple[int, bytes]]
    """What was sent to a strip, with the pin."""

    def step(self, ticks: int, received: bytes) -> bytes:
        """Steps until all is read, and returns what was printed."""

    def stop(self) -> None:
        """As Ctrl-C does."""


@cache
def _compiled(path: Path) -> CodeType:
    return cast(CodeType, SourceFileLoader("main", str(path)).get_code("main"))


def _itself(given: object) -> object:
    return given


class InProcess:
    def __init__(self, low: list[int], path: Path = FIRMWARE) -> None:
        chip = pico_chip.Chip(low)
        self.idle_ms = -1
        self.streams = chip.streams
        self._unread: list[int] = []  # the next byte last
        self._printed: list[str] = []
        unread = self._unread

        def readinto(buffer: bytearray) -> None:
            buffer[0] = unread.pop()  # on a Pico, reading what has not come would block for ever

        poll = SimpleNamespace(register=lambda *_: None, ipoll=lambda _: unread)
        modules = {
            "machine": chip,
            "time": chip,
            "micropython": SimpleNamespace(const=_itself, viper=_itself),
            "select": SimpleNamespace(poll=lambda: poll, POLLIN=1),
            "sys": SimpleNamespace(
                stdin=SimpleNamespace(buffer=SimpleNamespace(readinto=readinto)),
                stdout=SimpleNamespace(write=self._printed.append),
            ),
        }
        own = {**vars(builtins), "ptr8": _itself, "__import__": lambda name, *_: modules.get(name) or __import__(name)}
        scope: dict[str, Any] = {"__name__": "main", "__builtins__": own}
        exec(_compiled(path), scope)
        self._firmware = scope["Firmware"]()

    def step(self, ticks: int, received: bytes) -> bytes:
        self._unread += received[::-1]
        self._firmware.step(ticks)
        while self._unread:
            self._firmware.step(ticks)
        self.idle_ms = self._firmware.idle_ms(ticks)
        if not self._printed:
            return b""
        printed = "".join(self._printed).encode()
        self._printed.clear()
        return printed

    def stop(self) -> None:
        self._firmware.strip.darken()


class UnderMicroPython:
    """The firmware has the interpreter's own standard input and output, `select` and integers."""

    def __init__(self, low: list[int], program: str, path: Path = FIRMWARE) -> None:
        import subprocess

        self.idle_ms = -1
        self.allocated = 0
        """The bytes of heap that the last step took."""
        self.streams: list[tuple[int, bytes]] = []
        self._low = low
        (self._unread, self._input), (self._output, printed) = os.pipe(), os.pipe()
        (commands, self._commands), (answers, answered) = os.pipe(), os.pipe()
        self._process = subprocess.Popen(
            [program, pico_chip.__file__, path, str(commands), str(answered)],
            stdin=self._unread,
            stdout=printed,
            stderr=printed,
            pass_fds=(commands, answered),
        )
        for theirs in (printed, commands, answered):
            os.close(theirs)
        self._answers = os.fdopen(answers)
        self._hear()

    def step(self, ticks: int, received: bytes) -> bytes:
        os.write(self._input, received)
        while True:
            os.write(self._commands, json.dumps([ticks, self._low]).encode() + b"\n")
            self._hear()
            if not select.select([self._unread], [], [], 0)[0]:
                return self._printed()

    def stop(self) -> None:
        os.close(self._commands)
        self._hear()
        self._process.wait()
        self._answers.close()
        for fd in (self._unread, self._input, self._output):
            os.close(fd)

    def _printed(self) -> bytes:
        return os.read(self._output, 1 << 16) if select.select([self._output], [], [], 0)[0] else b""

    def _hear(self) -> None:
        if not (line := self._answers.readline()):
            raise HardwareError(f"the firmware stopped under MicroPython:\n{self._printed().decode(errors='replace')}")
        self.idle_ms, self.allocated, streams = json.loads(line)
        self.streams += [(pin, bytes.fromhex(data)) for pin, data in streams]
