"""A board that runs LiBoard's Arduino firmware, on the end of a cable."""

from collections import deque
from collections.abc import Iterable

from hw_config.board import LIBOARD_MATRIX, Matrix
from simulators.cable import Cable
from simulators.matrix import SwitchMatrix

_BOOT_MS = 3000


class SimulatedLiBoard:
    """It is silent while it boots, then sends the board at each change: a byte a millisecond, as at 9600 baud."""

    def __init__(self, wiring: Matrix | None = None, pieces: Iterable[int] = ()) -> None:
        wiring = wiring or Matrix.model_validate(LIBOARD_MATRIX)
        towards_its_ranks = "ranks" if wiring.ranks[0] < 8 else "files"
        self.matrix = SwitchMatrix(wiring.model_copy(update={"cathodes": towards_its_ranks}), bounce_ms=0)
        self.matrix.arrange(pieces)
        self.cable = Cable()
        self.unsent: deque[int] = deque()
        self._now = self._reported = 0
        self._next: int | None = _BOOT_MS

    def due(self) -> int | None:
        if self._next is None and self.matrix.stirred:
            return self._now
        if self._next is None and self.matrix.changes:
            return max(self._now, self.matrix.changes[0][0])
        return self._next

    def advance(self, now: int) -> None:
        while (due := self.due()) is not None and due <= now:
            self._now = due
            self.matrix.advance(due)
            self.matrix.stirred = False
            bits = sum(self.matrix.low[rank] >> 8 << 8 * rank for rank in range(8))
            if not self.unsent and bits != self._reported:
                self._reported = bits
                self.unsent += bits.to_bytes(8, "big")
            self._next = due + 1 if self.unsent else None
            if self.unsent:
                self.cable.write(bytes([self.unsent.popleft()]))
        self._now = now

    def unplug(self) -> None:
        self.cable.unplug()

    def plug(self) -> None:
        self.cable.plug()
        self.unsent.clear()
        self._reported, self._next = 0, self._now + _BOOT_MS

    def close(self) -> None:
        self.cable.close()
