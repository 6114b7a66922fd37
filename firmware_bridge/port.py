"""A serial port that is found by its USB id, never blocks, and says what to do when it cannot be used."""

import contextlib
import errno
import os
import select
import termios
from typing import TYPE_CHECKING

import serial

from hw_config.errors import HardwareError

if TYPE_CHECKING:
    from serial.tools.list_ports_common import ListPortInfo

_PSEUDO_TERMINALS = "/dev/pts/"
_CHUNK = 4096
_MOST_AT_ONCE = 16 * _CHUNK


class PortError(HardwareError):
    """The port cannot be opened, or has gone."""


def usb_ports() -> list["ListPortInfo"]:
    from serial.tools import list_ports

    return sorted(port for port in list_ports.comports() if port.vid is not None)


def usb_id(port: "ListPortInfo") -> str:
    return f"{port.vid:04x}:{port.pid:04x}"


class Port:
    """The port called `name`; or else the only one with the USB id `wanted`; or else the only one on USB."""

    def __init__(self, name: str | None, wanted: str | None = None, baud: int = 115200) -> None:
        self.name = name or ""
        self.fd: int | None = None
        self.unsent = b""
        self._named = name
        self._wanted = wanted
        self._baud = baud
        self._identity: tuple[str, str | None] | None = None
        self._serial: serial.Serial | None = None

    def find(self) -> str:
        if self._named and (os.path.exists(self._named) or not self._identity):
            return self._named
        ports = usb_ports()
        if self._identity:
            found = [port for port in ports if (usb_id(port), port.serial_number) == self._identity]
        else:
            found = []
        if not found and not self._named:
            found = [port for port in ports if self._wanted in (None, usb_id(port))]
        if len(found) > 1:
            names = " and ".join(port.device for port in found)
            raise PortError(f"{names} could each be the board. Unplug the others, or set `port` in [serial]")
        if not found:
            seen = "; ".join(f"{port.device} is {usb_id(port)}" for port in ports)
            raise PortError(
                f"no board was found on USB{f' with the id {self._wanted}' if self._wanted else ''}"
                f"{f' ({seen})' if seen else ''}. Plug it in with a cable that carries data. "
                "A new Pico needs MicroPython first: see `glowboard flash --help`"
            )
        return found[0].device

    def open(self) -> None:
        self.name = self.find()
        try:
            # With an inter-byte timeout set, an empty read means a hang-up and not merely no data.
            self._serial = serial.Serial(self.name, self._baud, timeout=0, inter_byte_timeout=0, exclusive=True)
        except (OSError, termios.error, ValueError) as error:
            raise PortError(f"{self.name}: {self._advice(error)}") from error
        self.fd = self._serial.fileno()
        names = (self.name, os.path.realpath(self.name))
        ports = [] if self.name.startswith(_PSEUDO_TERMINALS) else usb_ports()
        self._identity = next(((usb_id(p), p.serial_number) for p in ports if p.device in names), None)

    def _advice(self, error: Exception) -> str:
        match getattr(error, "errno", None):
            case errno.ENOENT | errno.ENODEV | errno.ENXIO:
                return "no such port. Plug the board in, or remove `port` from the board file to find it by its USB id"
            case errno.EACCES | errno.EPERM:
                return "no permission to use the port. Run `sudo usermod -aG dialout $USER`, then log out and in again"
            case errno.EAGAIN | errno.EBUSY:
                return (
                    "the port is in use. Close the other Glowboard, Thonny or mpremote; "
                    "if the board starts at power-on, stop its service first"
                )
        return "it does not work as a serial port. Check `port` in the board file, or plug the board in again"

    def read(self) -> bytes:
        """All that has arrived. It goes past pyserial, whose read costs several times as much."""
        data = b""
        try:
            while self.fd is not None and len(data) < _MOST_AT_ONCE and select.select([self.fd], [], [], 0)[0]:
                if not (more := os.read(self.fd, _CHUNK)):
                    raise OSError(errno.EIO, "hung up")
                data += more
        except BlockingIOError:
            pass
        except OSError as error:
            if not data:
                raise PortError(f"{self.name}: the cable is out. Plug the board in again") from error
        return data

    def write(self, data: bytes = b"") -> None:
        """Sends what the port takes now, and keeps the rest in `unsent`. pyserial's write spins on a full port."""
        self.unsent += data
        try:
            if self.fd is not None:
                self.unsent = self.unsent[os.write(self.fd, self.unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self.unsent = b""  # the next read reports the loss

    def wait(self, milliseconds: int) -> None:
        select.select([] if self.fd is None else [self.fd], [], [], milliseconds / 1000)

    def close(self, *, abandon: bool = False) -> None:
        """Closing waits until the device has read what was sent, unless that is abandoned."""
        if self._serial:
            if abandon or self.unsent:
                with contextlib.suppress(OSError, termios.error):
                    self._serial.reset_output_buffer()
            self._serial.close()
        self._serial, self.fd, self.unsent = None, None, b""
