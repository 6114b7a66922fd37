"""What `play` does in place of a game while the page runs flash, setup or doctor, or while its board cannot be opened.

The game has been saved and every device is free. Afterwards `play` starts afresh, as after a power cut.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import click

from engine import games
from glowboard.board_setup.doctor import Doctor
from glowboard.board_setup.flash import flash
from glowboard.board_setup.page_bench import PageBench, abandoned
from glowboard.board_setup.setup import set_up
from glowboard.cli.devices import chosen_board, open_devices, usual_display
from glowboard.errors import EXPECTED, one_line
from glowboard.scene.message import say
from glowboard.scene.scene import Diagram, GameFacts, Scene
from glowboard.storage.folders import board_file
from glowboard.ui.page.bench import Conversation, Job
from glowboard.ui.page.server import BenchServer
from glowboard.ui.panel import Panel
from hw_config.errors import HardwareError
from hw_config.load import load_board, profile_names

RETRY_SECONDS = 3


class AtTheBench:
    def __init__(self, board: str | None, port: int | None, lan: bool, unattended: bool) -> None:
        """The arguments are those of `play`."""
        self._board, self._port, self._lan, self._unattended = board, port, lan, unattended

    def attend(self, job: Job | None = None, trouble: str = "") -> NoReturn:
        talk = Conversation(job, trouble)
        with closing(BenchServer(talk, self._port, self._lan)) as server:
            click.echo(f"{trouble or 'The game waits'}. The page is at {server.url}", err=True)
            while (job := self._next_job(talk, server)) != "play":
                self._do(job, PageBench(talk))
                talk.trouble = self._trouble() if self._unattended else ""
                talk.finish()
        command = [sys.executable, "-m", "glowboard", "play", "--port", str(server.port), *["--lan"] * self._lan]
        command += [*["--unattended"] * self._unattended, *(["--board", self._board] if self._board else [])]
        os.execv(sys.executable, command)

    def _next_job(self, talk: Conversation, server: BenchServer) -> Job:
        """A board that comes late is played at once, unless someone is reading what a job has said."""
        with self._display() as display:
            while not talk.job:
                if display:
                    display.show(_notice(talk.trouble, server.address_for_phones))
                if talk.bell.wait(RETRY_SECONDS):
                    talk.bell.hush()
                elif abandoned(talk) or not talk.begun:
                    talk.trouble = self._trouble() if self._unattended else ""
                    if not (talk.trouble or talk.job):
                        return "play"
        return talk.job

    def _trouble(self) -> str:
        try:
            with ExitStack() as stack:
                open_devices(chosen_board(self._board), 0, stack)
        except HardwareError as error:
            return str(error)
        return ""

    @contextmanager
    def _display(self) -> Iterator[Panel | None]:
        described = None
        with suppress(HardwareError):
            described = chosen_board(self._board)
        with ExitStack() as stack:
            yield usual_display(described, stack) if described or self._unattended else None

    def _do(self, job: Job, bench: PageBench) -> None:
        own_file = self._board is not None and Path(self._board).is_file()
        path = Path(self._board) if self._board and own_file else board_file()
        try:
            if job == "flash":
                bench.say("Putting the firmware on the Pico. This takes a few seconds.")
                flash(Path(self._board or path), None, bench.say)
            elif job == "doctor":
                Doctor(bench, load_board(self._board or path)).examine()
            else:
                afresh = job == "afresh" and path.exists()
                set_up(bench, path, bench.choose("Which board is this?", profile_names()) if afresh else None)
                self._board = self._board if own_file else None
        except (*EXPECTED, OSError) as error:
            bench.say(str(error))
        except Exception as error:  # The page is the only way in, so it must outlive a fault.
            bench.say(f"A fault in Glowboard, please report it: {one_line(error)}")


def _notice(trouble: str, address: str) -> Scene:
    state = games.load(games.FIRST_GAME).start()
    blank = Scene(GameFacts.of(state.game), Diagram.of(state), ("Glowboard", "Glowboard"), turn=1, address=address)
    return blank._replace(
        prompt=say("words", words=trouble or "The game waits while the board is checked on the page.")
    )
