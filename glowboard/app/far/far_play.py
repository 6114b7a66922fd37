"""The controller's one link to far play. Until someone plays far away, it loads nothing and does nothing."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from glowboard.app.far.home import FarGameInPlay, Home
from glowboard.errors import GlowboardError
from glowboard.record.far import HOSTED, Far
from glowboard.record.far import Holder as HeldBy
from glowboard.record.game_record import GameRecord
from glowboard.scene.far import Lobby
from glowboard.scene.message import Message, say
from glowboard.scene.scene import Scene
from glowboard.scene.wording import in_words
from glowboard.settings import Seat, Seating, Side
from glowboard.storage.folders import far_folder, lichess_file
from glowboard.storage.game_saver import GameSaver
from glowboard.table import commands as do
from glowboard.table.dialog import Dialog, Reply

if TYPE_CHECKING:
    from glowboard.app.far.arrival import Arrival, Reach
    from glowboard.app.far.copy import Copy
    from glowboard.app.far.hosting import Door, Hosting
    from glowboard.app.far.lichess_lobby import LichessLobby
    from glowboard.seats.far.holder import Holder, Trouble, Truth
    from glowboard.seats.far.network import Network
    from glowboard.storage.far_files import FarFile

TOKEN_VARIABLE, URL_VARIABLE = "GLOWBOARD_LICHESS_TOKEN", "GLOWBOARD_LICHESS_URL"
UNAIDED = "a game on Lichess is in play, and Lichess allows no help"


class FarPlay:
    """A part of the loop, after the controller. Its methods raise GlowboardError."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.game: FarGameInPlay | None = None
        """That on the table, if it is a far one."""
        self.arrival: Arrival | None = None
        self.wake: Callable[[], None] | None = None
        """Until this and `open_door` are given, no game is a far one."""
        self.open_door: Callable[[Hosting, int], Door] | None = None
        self.lan = False
        self.aborted = False
        """A game has ended with no result."""
        self._inbox: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._file: FarFile | None = None
        """That of the game that was last gone to, which may not be on disk yet."""
        self._failure: Message | None = None

    def post(self, work: Callable[[], object]) -> None:
        """From any thread: has that done on the loop."""
        self._inbox.put(work)
        if self.wake:
            self.wake()

    # Its parts

    @property
    def _saver(self) -> GameSaver:
        if self._home.saver is None or self.wake is None:
            raise GlowboardError("this controller plays with nobody far away")
        return self._home.saver

    @cached_property
    def _network(self) -> "Network":
        from glowboard.seats.far.network import Network

        return Network()

    @cached_property
    def _hosting(self) -> "Hosting":
        from glowboard.app.far.hosting import Hosting

        saver = self._saver
        assert self.open_door is not None
        return Hosting(self._home, saver, self.lan, self.open_door)

    @cached_property
    def lichess(self) -> "LichessLobby":
        from glowboard.app.far.lichess_lobby import LichessLobby

        url, token = os.environ.get(URL_VARIABLE, ""), os.environ.get(TOKEN_VARIABLE, "")
        return LichessLobby(self._home, self._saver, self.post, self._network, url, token, self._go_to_lichess)

    @cached_property
    def _has_token(self) -> bool:
        return self.wake is not None and bool(os.environ.get(TOKEN_VARIABLE) or os.path.exists(lichess_file()))

    def _has(self, part: str) -> bool:
        return part in vars(self)

    def open(self) -> None:
        """Call it once the first game is on the table."""
        with suppress(OSError):
            if any(name.startswith(HOSTED) for name in os.listdir(far_folder())):
                self._hosting.hold_those_aside()

    def owes_the_end(self, far: Far) -> bool:
        """Whether a game that has ended here has guests who may not know that."""
        return far.holder == "here" and bool(far.seats) and self._hosting.file_of(far.key) is not None

    def close(self) -> None:
        """Before the saver, and any number of times."""
        if self._has("_hosting"):
            self._hosting.close()
            del self._hosting
        if self._has("_network"):
            self._network.close()

    # The game on the table

    def take_up(self, record: GameRecord) -> FarGameInPlay | None:
        """Call it for every game. One whose private file has gone is played on as any other."""
        far = record.far if self.wake else None
        if self.game and self.game.record is record and far and far.seats:
            return self.game
        if self.game:
            self.game.put_aside()
            self.game = None
        if far and far.seats and far.holder == "here":
            file = self._hosting.file_of(far.key)
            record.far = far._replace(seats=tuple(sorted(file.secrets)) if file else ())
            self.game = self._hosting.hold(record, file) if file and file.secrets else None
        elif far and far.seats:
            self.game = self._copy(record, far.key, far.holder)
        if record.far and self.game is None:
            record.far = record.far._replace(seats=(), unsent=0)
        return self.game

    def _copy(self, record: GameRecord, key: str, holder: HeldBy) -> "Copy | None":
        from glowboard.app.far.copy import Copy
        from glowboard.storage.far_files import FarFile

        file = self._file if self._file and self._file.key == key else FarFile.of(key)
        if file is None:
            return None

        def reach(copy: Copy) -> "Holder":
            def hear(report: "Truth | Trouble") -> None:
                if copy is self.game:
                    copy.hear(report)

            way = (
                self._way_to_host(copy.file.link)
                if holder == "host"
                else self.lichess.way_to(copy.file.link, copy.seat)
            )
            return way(lambda report: self.post(partial(hear, report)))

        return Copy(self._home, record, file, reach)

    @property
    def unaided(self) -> bool:
        """A game on Lichess is in play, so nothing may help. From any thread."""
        game = self.game
        far = game and game.record.far
        return bool(game and far and far.holder == "lichess" and game.record.state.to_move is not None)

    def check(self, command: do.Command) -> None:
        """For every command."""
        if isinstance(command, do.Learn | do.Puzzles | do.PlayOn) and self.unaided:
            raise GlowboardError(UNAIDED)
        if self.game and isinstance(command, do.Start | do.Resume | do.Join):
            self.game.check_leaving()

    def obey(self, command: do.FarCommand) -> None:
        match command:
            case do.Invite(seat):
                self._hosting.invite(seat)
            case do.Withdraw(seat):
                self._hosting.withdraw(seat)
            case do.Join(link, name):
                self.join(link, Seat(name=name), self._home.session.table.next_seating.side)
            case do.LichessToken(token):
                self.lichess.set_token(token)
                if self.game and self.unaided:
                    self.game.relink()
            case do.Lichess():
                self.lichess.obey(command)
            case do.Consent():
                raise GlowboardError("nobody is asking for that")

    def link_of(self, seat: int) -> str | None:
        far = self._home.session.view.scene(0).far
        return far.links.get(seat) if far else None

    # Going to a game elsewhere

    def join(self, link: str, own: Seat, side: Side) -> None:
        from glowboard.seats.far.invitation import Invitation

        invitation = Invitation.read(link)
        if self._has("_hosting") and invitation.secret in self._hosting.secrets:
            raise GlowboardError("that invitation is this Glowboard's own: send it to the other player")
        self._go("host", invitation.link, own, side, self._way_to_host(invitation.link))

    def _way_to_host(self, link: str) -> "Reach":
        from glowboard.seats.far.invitation import Invitation
        from glowboard.seats.far.joined import JoinedBoard

        return partial(JoinedBoard, Invitation.read(link), self._network)

    def _go_to_lichess(self, game: str, seat: int | None, side: Side) -> None:
        if self.game:
            self.game.check_leaving()
        self._go("lichess", game, Seat(hints="off"), side, self.lichess.way_to(game, seat))

    def _go(self, holder: HeldBy, link: str, own: Seat, side: Side, reach: "Reach") -> None:
        from glowboard.app.far.arrival import Arrival

        if self.arrival:
            self.arrival.call_off()
        self.arrival = Arrival(self._home, self._saver, self.post, holder, link, own, side, reach, self._enter)

    def _enter(self, file: "FarFile") -> bool:
        self._file, game = file, self.game
        if game is None or game.file.key != file.key:
            return False
        game.file = file
        game.relink()
        return True

    @property
    def arriving(self) -> bool:
        return self.arrival is not None and self.arrival.going

    def wait_until(self, done: Callable[[], object], seconds: float) -> None:
        """Before the loop runs."""
        end = time.monotonic() + seconds
        with suppress(Empty):
            while not done():
                self._inbox.get(timeout=max(0, end - time.monotonic()))()

    @property
    def expected(self) -> bool:
        """A far game has been asked for, and has yet to come."""
        return self.arriving or (self._has("lichess") and self.lichess.eager and not self.unaided)

    # One turn of the loop

    def filenos(self) -> Sequence[int | None]:
        return ()

    def due(self) -> int | None:
        return None if self._inbox.empty() else self._home.now

    def step(self, now: int) -> None:
        for _ in range(self._inbox.qsize()):
            self._inbox.get()()
        if self.arrival and self.arrival.failure is not self._failure:
            self._failure = self.arrival.failure
            self._home.session.stir()
            if self._failure:
                self._home.alerts.add(in_words(self._failure))
        if self.game and self.game.aborted:
            self._leave_the_aborted(self.game)
        elif self.game:
            self.game.step()

    def _leave_the_aborted(self, game: FarGameInPlay) -> None:
        record = game.record
        game.file.discard(self._saver.writer)
        self._file, self.aborted = None, True
        self._home.begin(GameRecord(type(record.game)(), seating=Seating(side=record.seating.side)))
        self._home.alerts.add("The game on Lichess was aborted, so it has no result")

    def shown(self, scene: Scene) -> None:
        if self.game:
            self.game.shown(scene)

    # For the scene

    def fault(self) -> Message | None:
        return (self.game and self.game.fault) or (self.lichess.fault if self._has("lichess") else None)

    def lobby(self) -> Lobby:
        lobby = self.lichess.view() if self._has("lichess") else Lobby(self._has_token)
        if self.arrival is None:
            return lobby
        return lobby._replace(joining=say("connecting") if self.arriving else self.arrival.failure)

    def question(self) -> Dialog | None:
        return self.lichess.question() if self._has("lichess") and not self.unaided else None

    def replies(self) -> list[Reply]:
        """For the menu."""
        has_token = self.lichess.has_token if self._has("lichess") else self._has_token
        return [Reply(say("more", label=say("lichess")), do.Lichess("menu"))] * (has_token and not self.unaided)
