"""`glowboard doctor`: tries each part of a board, and says what is likely wrong with it."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing

from engine import games
from engine.squares import grid
from firmware_bridge import protocol
from firmware_bridge.drivers import driver_for
from firmware_bridge.link import PicoLink
from firmware_bridge.sensors import pico_port, sensor_for
from glowboard.board_setup.bench import Bench, NoBuilderError, map_of, named, telltale_squares
from glowboard.board_setup.diagnosis import Wiring, flicker_faults, led_faults
from glowboard.board_setup.driver_checks import DriverChecks
from glowboard.board_setup.learn_leds import COLOURS
from glowboard.board_setup.probe import Probe
from glowboard.scene.message import say
from glowboard.scene.scene import Button, Diagram, GameFacts, Scene, Sound
from glowboard.ui.panel import Panel
from hw_config.board import Board
from hw_config.errors import HardwareError
from hw_config.maps import OFF
from hw_config.reading import UNKNOWN, Reading
from hw_config.sensor import Lamps

FLICKER_MS = 10_000
CAMERA_MS = 20_000
_SETUP = "Run `glowboard setup`"


class Doctor:
    def __init__(self, bench: Bench, board: Board, panel: Callable[..., Panel] = Panel) -> None:
        self.faults: list[str] = []
        self._bench, self._board, self._panel = bench, board, panel
        self._tried_all = True

    def examine(self) -> None:
        board = self._board
        reached = board.sensor == "camera" and not board.leds
        if board.homemade or board.eboard:
            self._examine_driver()
        elif not reached:
            reached = self._check("Port and firmware" if board.has_pico else "Connection", self._connection)
        if board.camera:
            self._check("Camera", self._camera)
        if reached and board.matrix:
            self._check("Switches", self._switches)
        if reached and board.leds:
            self._check("LEDs", self._leds)
        if board.buttons or board.buzzer or board.display or board.dice:
            self._check("Buttons, buzzer and displays", self._panel_parts)
        if self.faults:
            self._bench.say("\nTo put right:\n" + "\n".join(f"- {fault}" for fault in self.faults))
        else:
            self._bench.say("\nAll is well." if self._tried_all else "\nNo fault so far. The rest needs a terminal.")

    def _examine_driver(self) -> None:
        """It stays connected throughout, since that can take many seconds."""
        bench, board = self._bench, self._board
        driver = driver_for(board, bench.port, bench.idle)
        checks = DriverChecks(bench, driver, board.size)
        with ExitStack() as stack:

            def connection() -> Iterator[str]:
                stack.enter_context(bench.attached(driver))
                yield from checks.connection()

            self._check("Connection", connection)
            if bench.sensor and board.eboard:
                self._check("Chessmen", checks.chessmen)
            if bench.sensor:
                self._check("Squares", checks.squares)
            if bench.sensor and driver.lamps is not Lamps.NONE:
                self._check("Lights", checks.lights)

    def _check(self, part: str, check: Callable[[], Iterator[str]]) -> bool:
        self._bench.say(f"\n{part}")
        found, verdict = [], "Good."
        try:
            for fault in check():
                found.append(fault)
        except HardwareError as error:
            found.append(str(error))
        except NoBuilderError:
            self._tried_all, verdict = False, "Not tried: there is nobody to ask."
        self._bench.say("\n".join(f"Fault: {fault}" for fault in found) or verdict)
        self.faults += found
        return not found

    def _strip_link(self) -> PicoLink:
        board = self._board
        return PicoLink(pico_port(board, self._bench.port), board.size, None, board.leds, self._bench.idle)

    def _connection(self) -> Iterator[str]:
        bench, board = self._bench, self._board
        if board.has_pico:
            with bench.attached(link := self._strip_link()):
                bench.say(f"{link.port.name} answers with firmware version {protocol.VERSION}.")
                before = link.damaged  # start-up messages are no fault
                bench.pause(300)
                if link.damaged > before:
                    yield "the line carries noise: try a shorter cable, or a supply of its own for the strip"
        if board.sensor in ("gpio", "liboard"):
            with bench.attached(sensor_for(board.model_copy(update={"leds": None}), bench.port)):
                pass

    def _camera(self) -> Iterator[str]:
        from vision.camera import CameraSensor

        bench, board = self._bench, self._board
        if board.camera and board.camera.from_phone:
            bench.say(
                "A phone is the camera, so there is none to try here. The page of `glowboard play` helps to aim it."
            )
            return
        camera = CameraSensor(board)
        reads_squares, end = board.sensor == "camera", bench.now + CAMERA_MS
        with bench.attached(camera):
            bench.follow(
                lambda: (bench.reading if reads_squares else camera.picture()) or bench.now > end, listen=False
            )
            if not camera.picture():
                yield bench.trouble or "the camera gives no picture: check `source` in [camera]"
            elif reads_squares and not bench.reading:
                yield bench.trouble or "the camera finds no board: aim it at the whole board"
            elif bench.reading:
                bench.say(map_of(board.size, bench.reading.cells))
                bench.say("It sees light pieces (w), dark ones (b) and empty squares (.), or is unsure (?).")
                if bench.reading.cells.count(UNKNOWN) > board.size:
                    yield "many squares are unsure: give the board more even light, and look from higher up"
                elif not bench.confirm("Is that how the pieces stand, with rank 1 at the bottom?"):
                    yield "the camera misreads: if the map is turned change `near`, and if shifted give `corners`"

    def _switches(self) -> Iterator[str]:
        bench, matrix = self._bench, self._board.matrix
        assert matrix
        wiring, probe = Wiring(self._board, matrix), Probe(bench, self._board, (*matrix.ranks, *matrix.files))
        squares = range(wiring.size**2)
        with bench.attached(probe.sensor):
            empty = probe.clear_board()
            swept = set(empty)
            bench.say("Slide one piece over every square: # is the piece, and o has answered. Enter gives up.")
            with bench.live_map(wiring.size) as draw:

                def note(reading: Reading | None) -> None:
                    swept.update(joins := probe.joins(reading))
                    under, done = wiring.closed(joins), wiring.closed(swept)
                    draw(["#" if square in under else "o" if square in done else "." for square in squares])

                note(None)
                bench.follow(lambda: len(wiring.closed(swept)) == len(squares), note)
            if bench.trouble and wiring.closed(swept):
                raise HardwareError(bench.trouble)
            yield from wiring.faults(empty, swept)
            if wiring.closed(swept) and not any(wiring.shorts(empty)):
                yield from self._order(wiring, probe, working=wiring.closed(swept) - wiring.closed(empty))
                yield from self._flickers(wiring, probe)

    def _order(self, wiring: Wiring, probe: Probe, working: set[int]) -> Iterator[str]:
        def piece() -> int | None:
            under = wiring.closed(probe.joins()) & working
            return under.pop() if len(under) == 1 else None

        names = grid(wiring.size).names
        for square in (square for square in telltale_squares(wiring.size) if square in working):
            self._bench.say(f"Put the piece on {names[square]}. Enter skips it.")
            found = self._bench.settled(piece)
            if isinstance(found, int) and found != square:
                yield f"{names[square]} reads as {names[found]}: the wires are in another order. {_SETUP}"
                return

    def _flickers(self, wiring: Wiring, probe: Probe) -> Iterator[str]:
        bench = self._bench
        bench.ask(f"Set up all your pieces and press Enter. Then keep your hands off for {FLICKER_MS // 1000} s.")
        bench.pause(100)
        flickers: Counter[int] = Counter()
        standing = wiring.closed(probe.joins())
        with bench.live_map(wiring.size) as draw:

            def note(reading: Reading | None) -> None:
                nonlocal standing
                before, standing = standing, wiring.closed(probe.joins(reading))
                flickers.update(before - standing)
                marks = ["#" if square in standing else "." for square in range(wiring.size**2)]
                draw([str(min(9, flickers[square]) or mark) for square, mark in enumerate(marks)])

            note(None)
            bench.pause(FLICKER_MS, note)
        yield from flicker_faults(wiring.size, flickers)
        if not bench.confirm("Does the map have a # or a count of flickers under each piece?"):
            yield "a piece that the map lacks has a magnet that is too weak, or too far up in its base"

    def _leds(self) -> Iterator[str]:
        bench, leds, size = self._bench, self._board.leds, self._board.size
        assert leds
        with bench.attached(link := self._strip_link()):
            link.show([(255, 255, 255)] * size**2)
            dark = self._ask_squares("Every square should be white. Type those that are not, or all. Enter is none.")
            yield from led_faults(leds, size, dark)
            if len(dark) == size**2:
                return
            for name, colour in (("red", (255, 0, 0)), ("green", (0, 255, 0))):
                link.show([colour] * size**2)
                if (seen := bench.choose("What colour are the LEDs now?", COLOURS)) != name:
                    yield f"{name} shows as {seen}: the strip takes its colours in another order. {_SETUP}"
                    break
            pattern = set(telltale_squares(size)) - dark
            if leds.at == "corners":
                pattern.discard(size)  # with a2, all four corners of b2 would be lit as well
            link.show([(255, 255, 255) if square in pattern else OFF for square in range(size**2)])
            if not bench.confirm(f"Are just these lit: {named(size, pattern)}?"):
                yield f"the strip lies otherwise than the board file says. {_SETUP}"

    def _ask_squares(self, question: str) -> set[int]:
        index = grid(self._board.size).index
        while True:
            words = self._bench.ask(question).lower().replace(",", " ").split()
            if words in (["all"], ["none"]):
                return set(index.values()) if words == ["all"] else set()
            if all(word in index for word in words):
                return {index[word] for word in words}

    def _panel_parts(self) -> Iterator[str]:
        bench, board = self._bench, self._board
        pressed: list[Button] = []
        state = games.load(games.FIRST_GAME).start()
        with closing(self._panel(board, lambda button, held: pressed.append(button))) as panel:
            blank = Scene(GameFacts.of(state.game), Diagram.of(state), ("Test", "Test"))
            panel.show(
                blank._replace(prompt=say("words", words="Hello!"), dice=("5", "2"), sound=Sound.END, sounded_at=1)
            )
            panel.wait()
            if panel.fault:
                yield panel.fault
            if board.buzzer and not bench.confirm("Did the buzzer sound?"):
                yield f"the buzzer is silent: check GPIO {board.buzzer.pin}, its + and -, and `kind` in [buzzer]"
            if board.display and not bench.confirm("Does the display say Hello!, the right way up?"):
                yield "the display is wrong: upside down needs `turned = 180`; garbled, another `kind`"
            if board.dice and not bench.confirm("Do the dice show 5 and, if there is a second, 2?"):
                yield "the dice display is wrong: check its wires, and the order of `pins` or `block_turned` in [dice]"
            for button in Button if board.buttons else ():
                pressed.clear()
                bench.say(f"Press the {button} button. Enter gives up.")
                bench.follow(lambda: pressed)
                if not pressed:
                    yield f"the {button} button does nothing: check its wires to GPIO {getattr(board.buttons, button)}"
                elif pressed[0] != button:
                    yield f"the {button} button acts as {pressed[0]}: swap their pins in [buttons]"
