"""Keeps `play` going through a fault that nobody foresaw: in a game's rules, a tracker, a device or a display."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial

from engine import games
from engine.game import Game
from glowboard.app.controller import Controller
from glowboard.app.loop import Loop, Part
from glowboard.errors import one_line
from glowboard.record.game_record import GameRecord
from hw_config.sensor import Lost, News, Perception, Sensed, Sensor

AGAIN_MS = 30_000
"""A fault this soon after the last, with no action between them, calls for the next remedy."""
RETRY_MS = 2000


class Supervisor(logging.Handler):
    """Shows each such fault, and each warning that Glowboard logs, as an alert."""

    def __init__(self, loop: Loop, controller: Controller, stack: ExitStack) -> None:
        super().__init__(logging.WARNING)
        self._loop, self._controller = loop, controller
        self.faulted = False
        self._last_fault: tuple[int, GameRecord, int] | None = None
        """When it was, in which game, and at which version of that."""
        self._remedies: Iterator[Callable[[], None]] = iter(())
        loop.on_fault, controller.contained = self._on_fault, self
        controller.sensor = GuardedSensor(controller.sensor)
        logger = logging.getLogger("glowboard")
        logger.addHandler(self)
        stack.callback(logger.removeHandler, self)

    def emit(self, record: logging.LogRecord) -> None:
        self._controller.alerts.add(record.getMessage())
        self._loop.wake()

    def __enter__(self) -> None:
        """It contains whatever goes wrong within."""

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, Exception):
            return False
        self._on_fault(None, error)
        return True

    def _on_fault(self, part: Part | None, error: Exception) -> bool:
        controller, now, self.faulted = self._controller, self._loop.now(), True
        controller.alerts.add(f"A fault in Glowboard, please report it: {one_line(error)}")
        if part is not controller:
            return False
        record, last = controller.table.record, self._last_fault
        if last is None or now > last[0] + AGAIN_MS or (record is last[1] and record.version != last[2]):
            self._remedies = self._in_order()
            with suppress(Exception):
                if controller.saver:
                    controller.saver.save_trace(controller.session.trace.text(), "fault")
        self._last_fault = now, record, record.version
        return any(map(_works, self._remedies))

    def _in_order(self) -> Iterator[Callable[[], None]]:
        """The same game from its record, then a new one of its kind, then any other."""
        if self._controller.lessons.going_on:
            yield self._controller.lessons.leave
        controller, table = self._controller, self._controller.table

        def start(game: Game) -> None:
            controller.start(game, table.next_seating)

        yield from [partial(controller.take_up, table.record)] * 2 * table.occasion.counts
        stored = ", and stays stored" * table.record.begun
        controller.alerts.add(f"That game of {table.record.game.title} cannot go on{stored}")
        yield partial(start, table.record.game)
        for other in sorted(games.installed(), key=lambda it: it.name != games.FIRST_GAME):
            yield partial(start, other())


def _works(remedy: Callable[[], None]) -> bool:
    try:
        remedy()
    except Exception:
        return False
    return True


class GuardedSensor:
    """An open sensor promises never to raise. One that does counts as lost, and is asked again after a while."""

    def __init__(self, sensor: Sensor) -> None:
        self._sensor = sensor
        self.open, self.teach, self.close = sensor.open, sensor.teach, sensor.close
        self._retry: int | None = None
        self._last: Sensed | Lost | None = None

    @property
    def perception(self) -> Perception:
        return self._sensor.perception

    def fileno(self) -> int | None:
        return self._sensor.fileno() if self._retry is None else None

    def due(self) -> int | None:
        return self._sensor.due() if self._retry is None else self._retry

    def poll(self, now: int) -> Sequence[News]:
        if self._retry is not None and now < self._retry:
            return ()
        try:
            news = self._sensor.poll(now)
        except Exception as error:
            self._retry = now + RETRY_MS
            return [Lost(now, f"The board has failed, and is tried again: {one_line(error)}")]
        told = [it for it in news if isinstance(it, Sensed | Lost)]
        self._last = told[-1] if told else self._last
        if self._retry is not None and self._last and not told:
            news = [*news, self._last._replace(ms=now)]
        self._retry = None
        return news
