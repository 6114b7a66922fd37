"""Opens what `play` runs on: the devices of a board file, or the simulated board."""

import shutil
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from firmware_bridge.sensors import sensor_for
from glowboard.app.commands import Sender
from glowboard.scene.message import say
from glowboard.storage.folders import board_file, config_folder
from glowboard.table.commands import PressButton
from hw_config.board import Board
from hw_config.errors import HardwareError
from hw_config.load import load_board
from hw_config.sensor import BoardDevice

if TYPE_CHECKING:
    from glowboard.app.controller import Controller
    from glowboard.app.loop import Loop
    from glowboard.scene.scene import Button
    from glowboard.ui.panel import Panel
    from simulators.board import SimulatedBoard
    from vision.camera import CameraSensor
    from vision.sources import PhoneCamera

SIMULATED = "switches-12"
_PANEL = ("buttons", "display", "dice", "buzzer")


class Devices(NamedTuple):
    board: Board
    sensor: BoardDevice
    simulated: "SimulatedBoard | None" = None
    camera: "CameraSensor | None" = None
    phone: "PhoneCamera | None" = None


def chosen_board(named: str | None) -> Board | None:
    """None where no board is set up."""
    source: str | Path | None = named or (board_file() if board_file().is_file() else None)
    return None if source is None else load_board(source)


def open_devices(board: Board | None, now: int, stack: ExitStack) -> Devices:
    """Raises HardwareError. The stack closes them."""
    if board is None:
        from simulators.board import SimulatedBoard

        simulated = SimulatedBoard(load_board(SIMULATED), pluggable=False)
        stack.callback(simulated.close)
        devices = Devices(simulated.board, simulated.sensor(), simulated)
    elif board.camera:
        from vision.camera import CameraSensor
        from vision.sources import PhoneCamera, open_camera

        source = open_camera(board.camera.source)
        camera = CameraSensor(board, config_folder() / "calibration.json", source)
        phone = source if isinstance(source, PhoneCamera) else None
        devices = Devices(board, sensor_for(board, camera=camera), camera=camera, phone=phone)
    else:
        devices = Devices(board, sensor_for(board))
    devices.sensor.open(now)
    stack.callback(devices.sensor.close)
    return devices


def usual_display(board: Board | None, stack: ExitStack) -> "Panel | None":
    """The board's display alone. Before any set-up, one that is wired as in the guides. None if none answers."""
    from glowboard.ui.panel import Panel

    alone = (board or load_board(SIMULATED)).model_copy(update=dict.fromkeys(set(_PANEL) - {"display"}))
    try:
        return stack.enter_context(closing(Panel(alone, lambda *_: None)))
    except HardwareError:
        return None


def attach(devices: Devices, controller: "Controller", loop: "Loop", stack: ExitStack) -> None:
    """Joins a real board's camera and panel to the controller."""
    board, controller.camera = devices.board, devices.camera
    if devices.simulated or not any(getattr(board, name) for name in _PANEL):
        return
    from glowboard.board_setup.service import shut_down
    from glowboard.ui.panel import Panel

    def pressed(button: "Button", held: bool) -> None:
        loop.submit(lambda: controller.gate.send(PressButton(button, held), Sender.BUTTONS))

    def join(panel: Panel) -> None:
        stack.callback(panel.close)
        controller.listeners.append(panel.show)
        controller.faults.append(lambda: say("device_fault", why=panel.fault) if panel.fault else None)

    # One at a time, so that a loose wire costs only its own device.
    missing = []
    for name in filter(partial(getattr, board), _PANEL):
        try:
            join(Panel(board.model_copy(update=dict.fromkeys(set(_PANEL) - {name})), pressed))
        except HardwareError as error:
            missing.append(str(error))
    if missing:
        controller.alerts.add(". ".join(missing))
    controller.shut_down = shut_down if shutil.which("systemctl") else None
