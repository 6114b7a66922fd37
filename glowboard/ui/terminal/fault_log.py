"""Faults as lines, for standard error."""

from collections.abc import Callable

from glowboard.scene.scene import Scene
from glowboard.scene.wording import Viewer, Wording


class FaultLog:
    """A listener that tells each fault once, as it appears. A sensor that people have yet to start is none."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._told: list[str] = []

    def __call__(self, scene: Scene) -> None:
        if not (scene.faults or self._told):
            return
        wording = Wording(scene.names, Viewer.BUTTONS)
        faults = [wording.message(fault).text for fault in scene.faults if not fault.args.get("awaited")]
        for fault in faults:
            if fault not in self._told:
                self._tell(fault)
        self._told = faults
