"""The sensor that a board file describes."""

from collections.abc import Callable, Sequence

from firmware_bridge.gpio import GpioMatrix
from firmware_bridge.liboard import LIBOARD_BAUD, LiBoard
from firmware_bridge.link import PicoLink
from firmware_bridge.port import Port
from hw_config.board import PICO_USB_ID, Board
from hw_config.reading import Reading
from hw_config.sensor import Colour, News, Sensor


def pico_port(board: Board, port: str | None = None) -> Port:
    return Port(port or board.serial.port, board.serial.usb_id or PICO_USB_ID)


def sensor_for(
    board: Board, port: str | None = None, *, idle: Callable[[], object] | None = None, camera: Sensor | None = None
) -> Sensor:
    """Not yet open. `port` overrides the file's. A camera board needs its `camera`, to which its LEDs are added.

    `idle` is called while `open` waits for an answer, so that a simulated board in the same thread can give one.
    """
    if board.sensor == "pico":
        return PicoLink(pico_port(board, port), board.size, board.matrix, board.leds, idle)
    sensor: Sensor
    if board.sensor == "liboard" and board.matrix:
        return LiBoard(Port(port or board.serial.port, board.serial.usb_id, LIBOARD_BAUD), board.matrix)
    if board.sensor == "gpio" and board.matrix:
        sensor = GpioMatrix(board.matrix)
    elif camera is None:
        raise ValueError("a camera board needs its camera")
    else:
        sensor = camera
    if not board.leds:
        return sensor
    return WithLights(sensor, PicoLink(pico_port(board, port), board.size, None, board.leds, idle))


class WithLights:
    """A sensor with no LEDs of its own, and a Pico that only drives a strip. Losing the strip stops no game."""

    def __init__(self, sensor: Sensor, lights: PicoLink) -> None:
        self.sensor = sensor
        self.lights = lights

    def open(self, now: int) -> None:
        self.lights.open(now)
        try:
            self.sensor.open(now)
        except BaseException:
            self.lights.close()
            raise

    def fileno(self) -> int | None:
        return self.sensor.fileno()

    def due(self) -> int | None:
        return min((due for due in (self.sensor.due(), self.lights.due()) if due is not None), default=None)

    def poll(self, now: int) -> Sequence[News]:
        self.lights.poll(now)
        return self.sensor.poll(now)

    def show(self, colours: Sequence[Colour]) -> None:
        self.sensor.show(colours)
        self.lights.show(colours)

    def confirm(self, position: Reading) -> None:
        self.sensor.confirm(position)

    def close(self) -> None:
        self.lights.close()
        self.sensor.close()
