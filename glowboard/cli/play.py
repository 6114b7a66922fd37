"""`glowboard play`."""

import ctypes
import os
import random
import signal
import stat
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, get_args

import click

from engine.dice import pick
from engine.game import State
from engine.games import FIRST_GAME
from engine.records import write_record
from glowboard.app.commands import Sender
from glowboard.app.controller import Controller
from glowboard.app.game_area import GameArea
from glowboard.app.loop import Loop
from glowboard.app.supervisor import Supervisor
from glowboard.cli import far, importing_for_good, opening
from glowboard.cli.common import complain, emit, game_options, json_flag, named_game
from glowboard.cli.devices import Devices, attach, chosen_board, open_devices, usual_display
from glowboard.cli.opening import AskedFor
from glowboard.cli.practice import practice_of, source_of
from glowboard.cli.seating import seating_of
from glowboard.scene.message import say
from glowboard.seats.background_adviser import BackgroundAdviser
from glowboard.settings import Side
from glowboard.storage.background_writer import BackgroundWriter
from glowboard.storage.disk import Disk
from glowboard.storage.game_saver import GameSaver
from glowboard.storage.journal.bookmarks import SIMULATED
from glowboard.table.occasion import GAME
from glowboard.ui.terminal.fault_log import FaultLog
from glowboard.ui.terminal.output import Output
from glowboard.ui.terminal.script import Script
from hw_config.errors import HardwareError

if TYPE_CHECKING:
    from glowboard.cli.at_the_bench import AtTheBench
    from glowboard.ui.page.bench import Job

_M_ARENA_MAX = -8
_TABLE_FLAGS = (
    click.option("--board", metavar="FILE", help="A board file, or the name of a shipped profile."),
    click.option("--players", default="", metavar="A,B", help="Names, or random, easy, medium, hard or engine:RATING."),
    click.option("--side", type=click.Choice(get_args(Side)), default="south", help="Where seat 1 sits."),
    click.option(
        "--clock", metavar="MINUTES[+SECONDS]", help="Each seat's time, and its increment. Time odds: 10,3+5."
    ),
    click.option("--port", type=click.IntRange(0, 65535), help="The page's TCP port."),
    click.option("--lan", is_flag=True, help="Let phones on the local network open the page, with a token."),
    click.option("--no-page", is_flag=True, help="Serve no page."),
)


def table_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Those for the board, the players and the page."""
    for flag in reversed(_TABLE_FLAGS):
        command = flag(command)
    return command


@click.command("play")
@click.argument("name", metavar="[GAME]", required=False)
@game_options
@table_flags
@click.option("--resume", is_flag=True, help="Go on with the last unfinished game.")
@click.option("--after", metavar="RECORD", help="Play on from a record or a PGN, as practice.")
@click.option("--at", type=click.IntRange(0), metavar="N", help="After its first N actions.  [default: all]")
@click.option("--step", is_flag=True, help="Step through the rest of it, with the lights showing each action.")
@click.option("--join", "link", metavar="LINK", help="Take the seat that an invitation gives.")
@click.option(
    "--lichess",
    is_flag=True,
    help="Take up your game on Lichess, or start one. GLOWBOARD_LICHESS_TOKEN and GLOWBOARD_LICHESS_URL override the "
    "stored token and the server.",
)
@click.option(
    "--unattended", is_flag=True, help="For the service: a board that fails to start is reported on the page."
)
@json_flag
def command(**given: Any) -> None:
    """Play a game. With no board set up, on the simulated one."""
    run_table(**given)


def run_table(
    name: str | None,
    options: tuple[str, ...],
    board: str | None,
    players: str,
    side: Side,
    clock: str | None,
    port: int | None,
    lan: bool,
    no_page: bool,
    resume: bool = False,
    after: str | None = None,
    at: int | None = None,
    step: bool = False,
    unattended: bool = False,
    as_json: bool = False,
    lesson: bool = False,
    link: str | None = None,
    lichess: bool = False,
) -> None:
    if link is not None or lichess:
        from engine.pgn import CHESS

        if after or options or clock or (link is not None and (lichess or name)) or (name or CHESS) != CHESS:
            raise click.UsageError("the other side says what is played: give --join or --lichess no game or clock")
        name, resume = CHESS if lichess else None, False
    if resume and (players or clock or options):
        click.echo("A resumed game keeps its own options, players and clock.", err=True)
        players, clock, options = "", None, ()
    if (resume and after) or (not after and (step or at is not None)):
        raise click.UsageError("--at and --step go with --after, which starts a new game and resumes none")
    source = source_of(after, name, options) if after else None
    game = source.game if source else named_game(name or FIRST_GAME, options)
    if unattended and (no_page or as_json):
        raise click.UsageError("--unattended needs the page, so leave out --no-page and --json")

    def wait_at_the_bench(error: HardwareError) -> NoReturn:
        if not unattended:
            raise error
        _bench(board, port, lan, unattended).attend(trouble=str(error))

    try:
        described = chosen_board(board)
    except HardwareError as error:
        wait_at_the_bench(error)
    if no_page and described and described.camera and described.camera.from_phone:
        raise click.UsageError("a phone sends its pictures to the page, so leave out --no-page")
    typing = described or unattended or (sys.stdin and sys.stdin.isatty())
    seating, particular = seating_of(game, players, side, clock), bool(options or players or clock or after)
    practice = practice_of(source, at, seating, step) if source else None
    asked = AskedFor(game, seating, bool(name or after), particular, not typing, practice)
    if described and not resume:
        GameArea(game, described.size)
    _share_one_heap()
    loop = Loop()
    wished: list[Job] = []

    def leave_for(job: "Job") -> None:
        wished.append(job)
        loop.stop()

    with ExitStack() as stack:
        stack.callback(loop.close)
        output = Output(loop.wake, stack)
        kind = f"{described.sensor}-{described.size}" if described else SIMULATED
        saver = GameSaver(BackgroundWriter(Disk(), loop.wake), board=kind)
        stack.callback(saver.writer.close)
        try:
            devices = open_devices(described, loop.now(), stack)
        except HardwareError as error:
            stack.close()
            wait_at_the_bench(error)
        thinker = stack.enter_context(closing(BackgroundAdviser()))
        controller = _controller(devices, saver, thinker, scripted=as_json)
        supervisor = Supervisor(loop, controller, stack)
        attach(devices, controller, loop, stack)
        if unattended and devices.simulated and (display := usual_display(None, stack)):
            controller.listeners.append(display.show)
        _join(loop, controller, devices)
        far.attach_far_play(loop, controller, lan, port, stack)
        saver.command = asked.command
        controller.lessons.offered_to = () if as_json else _people_at_the_table(bool(described) or not no_page)
        if lesson:
            opening.learn(controller, saver, asked)
        elif link is not None:
            far.join(controller, link, seating)
        elif lichess:
            here = partial(opening.offer_or_start, controller, saver, asked)
            far.go_to_lichess(controller, seating, not (no_page or as_json), here)
        elif resume:
            opening.resume(controller, saver, asked)
        elif as_json:
            asked.start(controller)
        else:
            opening.offer_or_start(controller, saver, asked)
        controller.far.open()
        address = ""
        if not no_page:
            from glowboard.ui.page import serve

            page = serve(
                loop,
                controller,
                camera=devices.camera,
                phone=devices.phone,
                port=port,
                lan=lan,
                thinker=thinker.worker,
                leave_for=None if as_json else leave_for,
            )
            stack.callback(page.close)
            address, port = page.url, page.port
            click.echo(f"The page is at {address}", err=True)
            if devices.phone and not lan:
                click.echo("There this computer can be the camera. For a phone, add --lan.", err=True)
        _talk(loop, controller, output, as_json, address, lan)
        if address or not devices.simulated:
            threading.Thread(target=_load_every_game, args=(loop, controller), daemon=True).start()
        signalled = _run(loop, controller, saver, output, asked, stack)
    if wished and not signalled:
        _bench(board, port, lan, unattended).attend(wished[0])
    if not signalled and (supervisor.faulted or output.fault):
        raise click.ClickException(output.fault) if output.fault else SystemExit(1)


def _bench(board: str | None, port: int | None, lan: bool, unattended: bool) -> "AtTheBench":
    from glowboard.cli.at_the_bench import AtTheBench

    return AtTheBench(board, port, lan, unattended)


def _people_at_the_table(elsewhere: bool) -> list[Sender]:
    """Lines from a pipe or a file are a script's. With no input at all, as for a service, people sit `elsewhere`."""
    typing = elsewhere
    with suppress(AttributeError, OSError, ValueError):
        typing = sys.stdin.isatty() or (elsewhere and stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode))
    return [Sender.PAGE, Sender.BUTTONS, *[Sender.TERMINAL] * typing]


def _share_one_heap() -> None:
    """glibc would set 64 MB of addresses aside for each thread, though they take turns anyway."""
    with suppress(AttributeError, OSError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _controller(devices: Devices, saver: GameSaver, thinker: BackgroundAdviser, scripted: bool) -> Controller:
    settings, system = saver.settings_file.settings, random.SystemRandom()
    if scripted and devices.simulated:
        settings = settings.model_copy(update={"dice": "auto", "roll_ms": 0, "show_roll_ms": 0})
    elif devices.board.camera and devices.board.camera.dice and "dice" not in settings.model_fields_set:
        settings = settings.model_copy(update={"dice": "typed"})

    def dice(state: State) -> str:
        return pick(state.odds(), system)

    # A script may send an action that leaves no choice, so the table does not play that unasked.
    occasion = GAME._replace(forces=not (scripted and devices.simulated), carried=scripted or not devices.simulated)
    return Controller(
        devices.sensor, devices.board.size, settings, dice, saver, thinker, lights=devices.sensor, occasion=occasion
    )


def _join(loop: Loop, controller: Controller, devices: Devices) -> None:
    loop.parts.append(controller)
    if devices.simulated is None:
        return
    from glowboard.cli.rig import Attended, Rig

    attended = Attended(Rig(devices.simulated, controller))
    loop.parts.insert(0, attended)
    controller.hands = attended.hands


def _load_every_game(loop: Loop, controller: Controller) -> None:
    """Hands may set up any game and a page lists them all, and loading them would hold up the loop."""
    if controller.playable and controller.alerts.waiting:
        loop.wake()


def _talk(loop: Loop, controller: Controller, output: Output, as_json: bool, address: str, lan: bool) -> None:
    controller.faults.append(lambda: say("device_fault", why=output.fault) if output.fault else None)
    if as_json or not (sys.stdout.isatty() and sys.stderr.isatty()):
        controller.listeners.append(FaultLog(complain))
    if as_json:
        loop.parts.append(Script(loop, controller, output, emit, complain))
        loop.skips = lambda: _moving(controller) and not output.far_behind
    else:
        with importing_for_good():
            from glowboard.ui.terminal.screen import Screen

        screen = Screen(loop, controller, output, address, scrolls=lan)
        loop.parts.append(screen)
        loop.skips = lambda: screen.hurried and _moving(controller)


def _moving(controller: Controller) -> bool:
    """The simulated board is waiting for nothing but time."""
    if (hands := controller.hands) is None or not controller.up_to_date:
        return False
    counting = controller.session.own.counts_down_to() is not None and not controller.session.unhurried
    return hands.busy or controller.table.leading or counting


def _run(
    loop: Loop, controller: Controller, saver: GameSaver, output: Output, asked: AskedFor, stack: ExitStack
) -> bool:
    """Returns whether a signal stopped it. Exits with the records of any games that could not be saved."""

    def stop(*_: object) -> None:
        output.patient = False
        loop.stop()

    # A job in the background is not to be frozen for looking at the terminal.
    handlers = dict.fromkeys((signal.SIGINT, signal.SIGTERM, signal.SIGHUP), stop) | {signal.SIGTTIN: signal.SIG_IGN}
    for number, handler in handlers.items() if threading.current_thread() is threading.main_thread() else ():
        if signal.getsignal(number) is not signal.SIG_IGN:
            stack.callback(signal.signal, number, signal.signal(number, handler))
    try:
        loop.run()
        if output.patient and (
            asked.by_script or (asked.named and controller.table.record.game.name != asked.game.name)
        ):
            saver.command = ""  # It has done what it was for, so next time it means a new game.
    finally:
        controller.far.close()
        controller.save()
        saver.save_trace(controller.session.trace.text(), "latest")
        unsaved = [journal.record for journal in saver.writer.close() if journal.record]
        for record in unsaved:
            from glowboard.storage.history.past import record_of

            complain(f"{saver.store.folder}: the game could not be saved. Here is its record:")
            click.echo(write_record(record_of(record, date.today().isoformat())).encode(), err=True, nl=False)
    if unsaved:
        raise SystemExit(1)
    return not output.patient
