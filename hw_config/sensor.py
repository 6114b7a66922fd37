"""What the controller asks of any board, whether switches or a camera read it.

Times are milliseconds on the caller's clock. Squares are the physical board's, whatever the wiring.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeAlias

from hw_config.reading import Reading

Colour: TypeAlias = tuple[int, int, int]


class Sensed(NamedTuple):
    """The whole board. The first after `Lost` means that the sensor is back."""

    ms: int
    reading: Reading


class Lost(NamedTuple):
    """The sensor has gone, or has missed something. It goes on trying by itself."""

    ms: int
    why: str


class Thrown(NamedTuple):
    """Real dice have come to rest."""

    ms: int
    pips: tuple[int, ...]


News: TypeAlias = Sensed | Lost | Thrown


class Sensor(Protocol):
    """Only `open` may block or raise (a HardwareError)."""

    def open(self, now: int) -> None: ...

    def fileno(self) -> int | None:
        """Readable when `poll` has work. It may change from one poll to the next."""

    def due(self) -> int | None:
        """When to call `poll` even if nothing is readable."""

    def poll(self, now: int) -> Sequence[News]:
        """What has happened since the last call, in order, at times that never fall and never pass `now`."""

    def show(self, colours: Sequence[Colour]) -> None:
        """A colour a square, at full brightness. It is kept, and shown again after a reconnection."""

    def confirm(self, position: Reading) -> None:
        """The pieces are known to stand so, which a camera can learn from."""

    def close(self) -> None: ...
