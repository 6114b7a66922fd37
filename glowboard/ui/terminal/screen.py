"""`play` for a person: the board drawn in the terminal, and a line to type on."""

import math
import re
import sys
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from engine.game import State
from engine.sentences import with_names
from glowboard.app.commands import Sender
from glowboard.app.controller import Controller
from glowboard.app.loop import Loop
from glowboard.errors import EXPECTED
from glowboard.scene.captions import printable
from glowboard.scene.message import Message, say
from glowboard.scene.scene import Phase, Scene
from glowboard.scene.tumble import Tumble
from glowboard.table.commands import Invite
from glowboard.ui.terminal.drawing import WIDTH, draw
from glowboard.ui.terminal.far_wait import waits_for_far_play
from glowboard.ui.terminal.keyboard import Keyboard
from glowboard.ui.terminal.output import Output
from glowboard.ui.terminal.script import waits_for_people
from glowboard.ui.terminal.typed import meaning

_SAVE, _RESTORE, _HOME, _CLEAR, _CLEAR_LINE, _CLEAR_BELOW = "\0337", "\0338", "\033[H", "\033[2J", "\033[K", "\033[J"
REST_MS = 60
"""Drawing waits this long, so that it never delays the lights."""


class Screen:
    def __init__(self, loop: Loop, controller: Controller, output: Output, address: str, scrolls: bool) -> None:
        """`address` is the page's. With `scrolls`, what has been printed before stays in view."""
        self._loop, self._controller, self._hands, self._address = loop, controller, controller.hands, address
        self._output = output
        self._console = Console(highlight=False)
        self._keyboard = Keyboard(loop.wake)
        self.live = sys.stdin is not None and sys.stdin.isatty()
        """A person is typing, so time passes as it does for them."""
        self._scrolls = scrolls or not (self.live and self._console.is_terminal) or self._console.is_dumb_terminal
        self._drawn: object = None
        self._rows = 0
        self._entered = True
        self._reading = False
        """The rules are on show in place of the board, until the next line."""
        self._due: int | None = None
        self._tumble = Tumble()
        self._frame_due: int | None = None
        self._reply: tuple[object, Message | None] = None, None
        """To the last line, with the revision that it stays on show for."""

    @property
    def hurried(self) -> bool:
        """Its input is a script, and nobody is watching on the page."""
        return not self.live and (self._keyboard.used or not self._address)

    def filenos(self) -> Sequence[int | None]:
        return ()

    def due(self) -> int | None:
        return min((due for due in (self._due, self._frame_due) if due is not None), default=None)

    def step(self, now: int) -> None:
        controller, keyboard = self._controller, self._keyboard
        waiting = waits_for_people(controller)
        due, self._due = self._due, None
        scene, self._frame_due = None if self._reading else controller.scene, None
        if scene and not self._scrolls:
            scene, next_frame = self._tumble.frame(scene, now / 1000)
            self._frame_due = None if next_frame is None else now + math.ceil(next_frame * 1000)
        if self._hands and self._output.far_behind:
            return
        # A terminal that has been stopped gets the newest scene when it goes on, and none of those between.
        stopped = self._console.is_terminal and self.live and self._output.behind
        if scene and (waiting or not self._scrolls) and self._essence(scene) != self._drawn and not stopped:
            if (due is not None and now >= due) or (waiting and not self.live and self._hands):
                self._draw(scene)
            else:
                self._due = now + REST_MS if due is None else due
                return
        if not (waiting or (self.live and not (self._hands and self._hands.busy))):
            return
        if not (self.live or (scene and scene.question)) and (wait := waits_for_far_play(controller, keyboard, now)):
            self._due = wait.until
        elif (line := keyboard.take()) is not None:
            self._obey(line)
            self._due = now
        elif keyboard.ended and self._hands and (self.live or self.hurried):
            self._loop.stop()

    def _obey(self, line: str) -> None:
        controller = self._controller
        if not self.live:
            self._console.print(Text(printable(line)))
        if line.lower() in ("quit", "exit", "q"):
            self._loop.stop()
            return
        reply = None
        reading, self._reading = self._reading, False
        try:
            if line.lower() == "rules":
                self._show_rules()
            elif line or not reading:
                reply = self._send(line)
        except EXPECTED as error:
            reply = say("refused", why=f"{line[:20]}: {with_names(error, controller.table.record.names)}")
        self._reply = controller.session.revision, reply
        self._drawn, self._entered = None, True

    def _send(self, line: str) -> Message | None:
        controller = self._controller
        meant = meaning(line, controller.draw(), controller.table.record.state, self._hands is not None)
        if isinstance(meant, str):
            return say("reply", words=meant)
        controller.gate.send(meant, Sender.TERMINAL)
        if isinstance(meant, Invite):
            return say("reply", words=controller.far.link_of(meant.seat))
        return None

    def _show_rules(self) -> None:
        from rich.markdown import Markdown

        from glowboard.ui.rulebook import rules_of

        words = re.sub(r"!\[.*?\]\(.*?\)", "", rules_of(self._controller.table.record.game.name))
        self._console.print(Markdown(re.sub(r"\[(.*?)\]\(.*?\)", r"\1", words)), width=min(self._console.width, WIDTH))
        self._console.print("\nPress Enter for the board > ", end="")
        self._reading = True

    def _essence(self, scene: Scene) -> object:
        """A log is not printed again for each second of a clock."""
        in_place = self._rows and not self._scrolls
        return (
            scene
            if in_place
            else (scene.actions, scene.prompt, scene.aside, scene.notice, scene.faults, scene.question, scene.far)
        )

    def _lines(self, drawing: Text) -> list[str]:
        if not self._console.is_terminal:
            return drawing.plain.splitlines()
        with self._console.capture() as capture:
            self._console.print(drawing)
        return capture.get().splitlines()

    def _draw(self, scene: Scene) -> None:
        console, (revision, reply) = self._console, self._reply
        lines = self._lines(draw(scene._replace(notice=reply) if reply and revision == scene.revision else scene))
        rows = min(console.height - 1, 23 if scene.game.size == 8 else 29)
        advice, prompt = (
            _advice(scene, self._controller.table.record.state),
            f"Play here, or at {self._address} > " if self._address else "> ",
        )
        if self._scrolls or len(lines) > rows:
            text, self._rows = "\n".join(["", *lines, f"{advice} > "]), 0
        else:
            lines = [*lines, advice][:rows]
            board = _HOME + "".join(f"{line}{_CLEAR_LINE}\n" for line in lines + [""] * (rows - len(lines)))
            # What is being typed stays where it is.
            keep = not self._entered and rows == self._rows
            text, self._rows = _SAVE + board + _RESTORE if keep else _CLEAR + board + _CLEAR_BELOW + prompt, rows
        self._drawn, self._entered = self._essence(scene), False
        sys.stdout.write(text)
        sys.stdout.flush()


def _advice(scene: Scene, state: State) -> str:
    if scene.lesson and not scene.question:
        return (
            f"Type {scene.hint}, n to skip, b for back, or leave" if scene.hint else "Press Enter, or type b or leave"
        )
    if scene.offers_lesson:
        return f"New to it? Type learn. {_how_to_play(scene, state)}"
    return _how_to_play(scene, state)


def _how_to_play(scene: Scene, state: State) -> str:
    if scene.far and not scene.question and state.to_move in scene.far.elsewhere:
        return "Wait for the move, or type help"
    example = next((action for action, gesture in state.gestures.items() if not gesture.press), None)
    if example and scene.phase is Phase.PLAY:
        return f"Type {'a number, ' if scene.question else ''}a move such as {example}, rules, or help"
    return "Type a number, Enter for OK, or help" if scene.question else "Press Enter for OK, or type help"
