"""A switch matrix on gpiozero's mock pins."""

from gpiozero.pins.mock import MockFactory, MockPWMPin

from hw_config.board import Matrix
from simulators.matrix import SwitchMatrix


class SimulatedGpioMatrix:
    """Make `pins` gpiozero's pin factory. The pins outside the matrix are ordinary mock pins."""

    def __init__(self, wiring: Matrix, *, diodes: bool = True) -> None:
        self.matrix = matrix = SwitchMatrix(wiring, diodes=diodes)
        wired = {f"GPIO{number}": number for number in (*wiring.ranks, *wiring.files)}
        held_low: set[int] = set()

        class WiredPin(MockPWMPin):  # type: ignore[misc]
            def _change_state(self, value: bool) -> bool:
                if (number := wired.get(self.info.name)) is None:
                    return bool(super()._change_state(value))
                (held_low.add if self._function == "output" and not value else held_low.discard)(number)
                self._state = value
                return False

            def _get_state(self) -> bool:
                number = wired.get(self.info.name)
                pulled_low = number is not None and any(matrix.low[pin] >> number & 1 for pin in held_low)
                return False if pulled_low else self._state

        self.pins = MockFactory(pin_class=WiredPin)

    def due(self) -> None:
        """Nothing happens until the pins are read."""

    def advance(self, now: int) -> None:
        self.matrix.advance(now)

    def close(self) -> None:
        self.pins.close()
