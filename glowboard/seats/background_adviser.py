"""The table's adviser. It thinks in a worker process, so that the loop never waits for it."""

import json
import logging
import time
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from glowboard.errors import one_line
from glowboard.table.advice import Advice, Request
from hw_config.bell import Bell

if TYPE_CHECKING:
    from glowboard.worker.parent import Worker

GRACE_SECONDS = 10
"""A process that is this late is taken for dead."""
IDLE_SECONDS = 600
NICENESS = 5


class BackgroundAdviser:
    """An `Adviser`. It costs nothing until the first request."""

    def __init__(self) -> None:
        self._running: tuple[Worker, Bell] | None = None
        self._asked: Future[bytes] | None = None
        self._answer: tuple[Future[bytes], dict[str, Any] | None] | None = None

    @property
    def worker(self) -> "Worker":
        """For whoever else needs a computer player: a second one would start a second chess engine."""
        return self._started()[0]

    def _started(self) -> tuple["Worker", Bell]:
        if self._running is None:
            from glowboard.worker.parent import Worker

            self._running = Worker(f"{__package__}.thinking", "The thinking process", NICENESS, IDLE_SECONDS), Bell()
        return self._running

    def ask(self, request: Request | None) -> None:
        if self._asked:
            self._asked.cancel()
        self._asked = None
        if request is not None:
            worker, bell = self._started()
            message = _message(request)
            self._asked = worker.ask(message, request.seconds + GRACE_SECONDS)
            self._asked.add_done_callback(partial(self._take, message, bell))

    def fileno(self) -> int | None:
        return self._running[1].fileno() if self._running else None

    def poll(self) -> Advice | None:
        if self._running:
            self._running[1].hush()
        asked, advice = self._answer or (None, None)
        if advice is None or asked is not self._asked:
            return None
        self._asked = None
        return Advice(**advice)

    def close(self) -> None:
        self.ask(None)
        for each in self._running or ():
            each.close()
        self._running = None

    def _take(self, message: dict[str, Any], bell: Bell, asked: Future[bytes]) -> None:
        """On the worker's thread."""
        if not asked.cancelled():
            error = asked.exception()
            self._answer = asked, _stopgap(message, error) if error else json.loads(asked.result())
            bell.ring()


def _message(request: Request) -> dict[str, Any]:
    options = {name: str(value) for name, value in request.game.given.items()}
    return request._asdict() | {"game": request.game.name, "options": options, "asked": time.monotonic()}


def _stopgap(request: dict[str, Any], cause: BaseException) -> dict[str, Any] | None:
    """A brief search in this process, since a table must not wait for ever."""
    from glowboard.seats.budget import LEAST_SECONDS, Budget
    from glowboard.seats.computer import ComputerPlayer
    from glowboard.seats.thinking import answer, situation_of

    log = logging.getLogger(__name__)
    log.warning("The search keeps failing, so this answer is a quick one: %s", cause)
    try:
        return answer(ComputerPlayer(experts=False), situation_of(request), request, Budget(LEAST_SECONDS))
    except Exception as error:
        log.error("No action was found: %s", one_line(error))
        return None
