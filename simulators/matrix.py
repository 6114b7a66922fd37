"""A matrix of reed switches, with its bounce and the faults that a builder can solder into it."""

import heapq
import random
from collections.abc import Iterable

from hw_config.board import Matrix

PINS = 32
_FLICKER_EVERY_MS = (150, 900)
_FLICKER_FOR_MS = (8, 40)


class SwitchMatrix:
    """`wiring` is how it is really wired, whatever a board file says. Squares are `rank * size + file`.

    `low[pin]` has a bit for each pin that goes low when that one is pulled low.
    """

    def __init__(self, wiring: Matrix, *, diodes: bool = True, bounce_ms: int = 2, seed: int = 0) -> None:
        self.size = len(wiring.ranks)
        self.pieces: set[int] = set()
        self.low = [1 << pin for pin in range(PINS)]
        self.changes: list[tuple[int, int, int, bool | None]] = []
        """A heap of (time, order, square, whether the contact closes); None is a flicker."""
        self._wiring = wiring
        self._ends = [(rank, file) for rank in wiring.ranks for file in wiring.files]
        if wiring.cathodes == "files":
            self._ends = [(file, rank) for rank, file in self._ends]
        self._bounce_ms = bounce_ms
        self._random = random.Random(seed)
        self._order = 0
        self._busy_until = [0] * self.size**2
        self._touching: set[int] = set()
        self._dead: set[int] = set()
        self._stuck: set[int] = set()
        self._weak: set[int] = set()
        self._flickering: set[int] = set()
        self._bare = set() if diodes else set(range(self.size**2))
        self._backwards: set[int] = set()
        self._cut: set[int] = set()
        self._shorts: list[tuple[int, int]] = []
        self._sound = diodes
        self.now = 0
        self.stirred = False
        """Whether `low` has changed with no move, as by a new fault."""

    def put(self, square: int, now: int) -> None:
        if square not in self.pieces:
            self.pieces.add(square)
            self._move(square, now, closes=True)
            self._flicker_later(square, now)

    def lift(self, square: int, now: int) -> None:
        if square in self.pieces:
            self.pieces.remove(square)
            self._move(square, now, closes=False)

    def arrange(self, squares: Iterable[int]) -> None:
        """The pieces stand just so, at once."""
        self.pieces = set(squares)
        self._touching = set(self.pieces)
        self.changes.clear()
        self._flickering.clear()
        self._rewire()

    def cut_rank(self, rank: int) -> None:
        self._fault(self._cut, self._wiring.ranks[rank])

    def cut_file(self, file: int) -> None:
        self._fault(self._cut, self._wiring.files[file])

    def kill(self, square: int) -> None:
        """The switch never closes."""
        self._fault(self._dead, square)

    def stick(self, square: int) -> None:
        """The switch never opens."""
        self._fault(self._stuck, square)

    def weaken(self, square: int) -> None:
        """The switch drops out now and then under a piece."""
        self._fault(self._weak, square)

    def bridge_diode(self, square: int) -> None:
        self._fault(self._bare, square)

    def reverse_diode(self, square: int) -> None:
        self._fault(self._backwards, square)

    def short(self, pin: int, other: int) -> None:
        self._shorts += [(pin, other), (other, pin)]
        self._sound = False
        self._rewire()

    def advance(self, now: int) -> None:
        self.now = now
        while self.changes and self.changes[0][0] <= now:
            at, _, square, closes = heapq.heappop(self.changes)
            if closes is None:
                self._flicker(square, at)
            elif closes != (square in self._touching):
                self._touching ^= {square}
                if self._sound:
                    cathode, anode = self._ends[square]
                    self.low[cathode] ^= 1 << anode
                else:
                    self._rewire()

    def _schedule(self, at: int, square: int, closes: bool | None) -> None:
        self._order += 1
        heapq.heappush(self.changes, (at, self._order, square, closes))

    def _move(self, square: int, now: int, closes: bool) -> None:
        at = max(now, self._busy_until[square])
        self._schedule(at, square, closes)
        # Reeds bounce as they meet, and part cleanly.
        for _ in range(self._bounce_ms // 2 if closes else 0):
            self._schedule(at + 1, square, False)
            self._schedule(at + 2, square, True)
            at += 2
        self._busy_until[square] = at

    def _flicker_later(self, square: int, now: int) -> None:
        if square in self._weak and square not in self._flickering:
            self._flickering.add(square)
            self._schedule(now + self._random.randint(*_FLICKER_EVERY_MS), square, None)

    def _flicker(self, square: int, now: int) -> None:
        self._flickering.remove(square)
        if square in self.pieces:
            self._move(square, now, closes=False)
            self._move(square, now + self._random.randint(*_FLICKER_FOR_MS), closes=True)
            self._flicker_later(square, now)

    def _fault(self, kind: set[int], which: int) -> None:
        kind.add(which)
        self._sound = False
        self._rewire()

    def _rewire(self) -> None:
        paths = list(self._shorts)
        for square in (self._touching | self._stuck) - self._dead:
            cathode, anode = self._ends[square]
            if square not in self._backwards:
                paths.append((cathode, anode))
            if square in self._bare or square in self._backwards:
                paths.append((anode, cathode))
        low = [1 << pin for pin in range(PINS)]
        before: list[int] = []
        while low != before:
            before = low.copy()
            for pulled, follows in paths:
                low[pulled] |= low[follows]
        connected = ~sum(1 << pin for pin in self._cut)
        self.low[:] = [1 << pin | (0 if pin in self._cut else low[pin] & connected) for pin in range(PINS)]
        self.stirred = True
        for square in self._weak & self.pieces:
            self._flicker_later(square, self.now)
