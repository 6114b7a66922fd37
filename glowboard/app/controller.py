"""Joins the game in play to a sensor, the disk, a computer player and whatever shows the scene. It never waits."""

import secrets
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from engine import games, memo
from engine.game import Game
from glowboard.app.alerts import Alerts
from glowboard.app.commands import Sender
from glowboard.app.far.far_play import FarPlay
from glowboard.app.fitting import why_not_on
from glowboard.app.game_area import GameArea
from glowboard.app.gate import Gate, MovableCamera, SimulatedHands
from glowboard.app.leftovers import Leftovers
from glowboard.app.lessons import Lessons
from glowboard.app.lighting import Lighting
from glowboard.app.session import Session
from glowboard.errors import GlowboardError
from glowboard.record.game_record import GameRecord
from glowboard.record.regulars import Regulars
from glowboard.scene.message import Message, say
from glowboard.scene.scene import Phase, Scene, Wins
from glowboard.settings import Seating, Settings
from glowboard.storage.game_saver import GameSaver
from glowboard.table.advice import Advice, Adviser, Request
from glowboard.table.commands import ChangeSettings, Throw
from glowboard.table.next_game import MOST_READINGS
from glowboard.table.occasion import GAME, Occasion
from glowboard.table.own_actions import Dice
from glowboard.table.table import Table
from hw_config.reading import DARK, LIGHT, OCCUPIED, Reading
from hw_config.sensor import Battery, Lamps, Lesson, Lost, News, Sensed, Sensor, SquareLights

if TYPE_CHECKING:
    from glowboard.app.facing import Facing

STEPS_A_TURN = 30
"""What the tracker may do in one turn of the loop."""


class Controller:
    """Call `start`, `resume` or `take_up` before anything else, and after that send every change through `gate`."""

    session: Session

    def __init__(
        self,
        sensor: Sensor,
        board_size: int,
        settings: Settings,
        dice: Dice | None,
        saver: GameSaver | None = None,
        adviser: Adviser | None = None,
        *,
        lights: SquareLights | None = None,
        occasion: Occasion = GAME,
    ) -> None:
        self.sensor = sensor
        self.board_size = board_size
        self.dice = dice
        self.saver = saver
        self.occasion = occasion
        self.gate = Gate(self)
        self.lessons = Lessons(self)
        self.far = FarPlay(self)
        self.now = 0
        self.scene: Scene | None = None
        """The latest that may be shown: every action in it is on disk."""
        self.listeners: list[Callable[[Scene], object]] = []
        self.faults: list[Callable[[], Message | None]] = []
        """Each says what is wrong with one part just now."""
        self.alerts = Alerts()
        self.contained: AbstractContextManager[None] = nullcontext()
        """Goes round whatever the game can do without: the lights, a listener and the adviser."""
        self.hands: SimulatedHands | None = None
        self.camera: MovableCamera | None = None
        self.shut_down: Callable[[], None] | None = None
        """Switches the computer off, or raises GlowboardError."""
        self.address = ""
        """Where phones find the page, while they can."""
        self._first_settings: Settings | None = settings
        self._adviser = adviser
        self._request: Request | None = None
        self.has_lamps = lights is not None and lights.lamps is not Lamps.NONE
        self._lighting = Lighting(lights) if lights else None
        self._news: deque[News] = deque()
        self._reading: Reading | None = None
        self._facing: Facing | None = None
        self._battery: Battery | None = None
        self._recent: deque[Sensed] = deque(maxlen=MOST_READINGS + 1)
        self._lost: Lost | None = None
        self._disk_trouble = ""
        self._taught: Lesson | None = None
        self._reviewed: int | None = None
        self._settings_fault = ""
        self._seating: Seating | None = None
        self._tally: tuple[int, tuple[Wins, ...]] | None = None
        """With the revision of the ending that it is for."""

    @property
    def table(self) -> Table:
        return self.session.table

    @property
    def in_play(self) -> bool:
        """Whether there is a session yet."""
        return self._first_settings is None

    @property
    def minds_leftovers(self) -> bool:
        """Simulated pieces are all alike, and a board that names its chessmen sees a wrong one for itself."""
        return self.hands is None and not self.sensor.perception.kinds

    @property
    def up_to_date(self) -> bool:
        """Whether `scene` shows the table as it is."""
        return not (self.session.changed or self._news)

    # What there is round the table

    @cached_property
    def playable(self) -> Sequence[Game]:
        """Loading them all is slow, so it waits until someone asks."""
        if not self.occasion.lasts:
            return []
        if skipped := games.faults():
            self.alerts.add(f"Skipped: {'; '.join(skipped)}")
        return [game for kind in games.installed() if kind.size <= self.board_size and not self.why_not(game := kind())]

    def why_not(self, game: Game) -> str:
        """Empty if this board can play it. From any thread."""
        return why_not_on(game, self.board_size, self.sensor.perception)

    @property
    def may_shut_down(self) -> bool:
        return self.shut_down is not None

    @property
    def regulars(self) -> Regulars:
        return self.saver.recent.regulars if self.saver else Regulars()

    def recall(self) -> None:
        if self.saver:
            self.saver.recent.refresh()

    def show_address(self, address: str) -> None:
        self.address, self.session.changed = address, True

    def shows(self, game: Game) -> bool:
        if self._reading is None or not (start := game.start().occupied):
            return False
        seen = GameArea(game, self.board_size, self.table.record.seating.side).inward(self._reading)
        return seen.mask(OCCUPIED + LIGHT + DARK) == start

    # Which game is in play

    def start(self, game: Game, seating: Seating | None = None, leftovers: Leftovers | None = None) -> None:
        """Raises GlowboardError if it does not fit the board. The game in play stays stored."""
        self.begin(GameRecord(game, seating=seating), leftovers)

    def begin(self, record: GameRecord, leftovers: Leftovers | None = None) -> None:
        """The same, for a new game that may have its first actions already."""
        self._check_fit(record.game)
        if self.in_play:
            with self.contained:
                self.table.leave()
        self.save()
        self.take_up(record, leftovers=leftovers)
        if self.saver:
            self.saver.begin(record)

    def resume(self, number: int) -> None:
        """Goes on with a stored game, leading the pieces to its position. Raises GlowboardError."""
        if self.saver is None:
            raise GlowboardError("this controller stores no games")
        if self.saver.journal and self.saver.journal.number == number:
            if self.lessons.going_on:
                self.lessons.leave()
            return
        self.save()
        self.saver.go_on(number, self.take_up)
        if self.saver.damage:
            self.alerts.add(f"Game {number}: {self.saver.damage}")

    def save(self, exactly: bool = True) -> None:
        """Hands the game in play to the saver. With `exactly`, its clocks too, however little they have run."""
        if self.saver and self.saver.journal and self.table.occasion.counts:
            self.saver.note(self.table.record, self.table.next_seating, exactly)

    def take_up(
        self,
        record: GameRecord,
        *,
        in_place: bool = False,
        seed: int | None = None,
        occasion: Occasion | None = None,
        session_of: Callable[[Table, GameArea, int], Session] | None = None,
        leftovers: Leftovers | None = None,
    ) -> None:
        """Nothing but the settings carries over from one game to the next."""
        self._check_fit(record.game)
        area = self._face(record)
        first = self._first_settings
        # A random first revision keeps a tap from before a restart out of the game that follows it.
        revision = secrets.randbelow(2**40) if first else self.session.revision + 1
        memo.forget()
        settings, perception = first or self.table.settings, self.sensor.perception
        seed = secrets.randbelow(10**6) if seed is None else seed
        if far := self.far.take_up(record):
            session = far.seated(settings, self.occasion, area, seed, revision)
        else:
            table = Table(record, settings, occasion or self.occasion, perception, now=self.now, in_place=in_place)
            session = (
                session_of(table, area, revision)
                if session_of
                else Session(table, area, self, self.dice, seed, revision)
            )
        session.table.leftovers = leftovers.in_the_way(record.state, area) if leftovers else 0
        if self._reading and not self._lost:
            self._sense(session, self._reading)
        self.session, self._first_settings, self._taught = session, None, None

    def _check_fit(self, game: Game) -> None:
        if why := self.why_not(game):
            raise GlowboardError(why)

    def _face(self, record: GameRecord) -> GameArea:
        if not self.sensor.perception.kinds:
            return GameArea(record.game, self.board_size, record.seating.side)
        from glowboard.app.facing import Facing

        self._facing = Facing(record, turned=bool(self._facing and self._facing.turned))
        return self._facing.area

    def _sense(self, session: Session, reading: Reading) -> None:
        if self._facing and self._facing.turns(reading, session.table.setting_up):
            session.area = self._facing.area
            session.lose()  # No hand has made these changes.
        session.sense(reading)

    # One turn of the loop

    def filenos(self) -> list[int | None]:
        return [self.sensor.fileno(), self._adviser.fileno() if self._adviser else None]

    def due(self) -> int | None:
        writer = self.saver.writer if self.saver else None
        if self._news or self.session.behind or self.alerts.waiting:
            return self.now
        if self.session.changed and not (writer and writer.holds_up(self.now)):
            return self.now
        lights = self._lighting.due if self._lighting else None
        times = (self.sensor.due(), self.session.due(), lights, writer.due(self.now) if writer else None)
        return min((when for when in times if when is not None), default=None)

    def step(self, now: int) -> None:
        if self._reading is None:
            self._teach()
        self._news.extend(self.sensor.poll(now))
        self.catch_up(now, STEPS_A_TURN)
        current = not (self._news or self.session.behind)
        if current and (advice := self._advice()) and self.table.coach.request is self._request:
            self.table.advise(advice)
            self.session.stir()
            self.catch_up(now)
        self._review_alerts()
        if self.session.changed:
            self._follow_up(current)
        if self._saved() and self.session.changed and current:
            self._publish()
        elif self._lighting and self._lighting.due is not None and now >= self._lighting.due:
            self._lighting.due = None
            with self.contained:
                self._lighting.refresh(now)
        if self.table.over and not self.session.changed:
            with self.contained:
                self._count_wins()

    def hear(self, news: News) -> None:
        """From a sensor that is not polled."""
        self._news.append(news)

    def catch_up(self, now: int, steps: float = float("inf")) -> None:
        """Gives the table the sensor's news in order, and then the time, as far as the tracker's steps reach."""
        self.now = max(self.now, now)
        while True:
            steps = self.session.advance(self._news[0].ms if self._news else self.now, self.gate.send_own, steps)
            if self.table.left and self.occasion.lasts:
                self._play_on()
                continue
            if self.session.behind or not self._news:
                return
            news = self._news.popleft()
            if isinstance(news, Sensed):
                self._reading, self._lost = news.reading, None
                self._recent.append(news)
                self._sense(self.session, news.reading)
            elif isinstance(news, Lost):
                self._lost = news
                self.session.lose()
            elif isinstance(news, Battery):
                self._battery, self.session.changed = news, True
            else:
                with suppress(GlowboardError):  # Hands have moved on from the position that they were thrown in.
                    self.gate.send_own(Throw(news.pips), Sender.CAMERA)

    def _play_on(self) -> None:
        """Hands have begun the next game. It starts before their first touch, and is shown all that followed."""
        table, now = self.table, self.now
        start, *touches = list(self._recent)[-1 - table.next_game.readings :]
        self._reading = start.reading
        self.now = max(table.next_game.since, touches[0].ms - table.settings.roll_ms - 1)
        self.start(table.record.game, table.next_seating)
        self.now = now
        self._news.extendleft(reversed(touches))

    def draw(self) -> Scene:
        """The scene as the table stands, whether or not it is on disk yet."""
        lost = say("sensor_lost", why=self._lost.why, awaited=self._lost.awaited) if self._lost else None
        disk = say("disk_fault", why=self._disk_trouble) if self._disk_trouble else None
        full = say("journal_full") if self.saver and self.saver.nearly_full and not disk else None
        battery = say("low_battery", share=self._battery.per_cent) if self._battery and self._battery.low else None
        faults = (lost, disk, full, battery, *(fault() for fault in self.faults), *self.alerts.shown)
        return self.session.view.scene(self.session.revision)._replace(
            faults=tuple(filter(None, faults)),
            tally=self._tally[1] if self._tally and self._tally[0] == self.session.revision else (),
            number=self.saver.number if self.saver and self.table.occasion.counts else None,
            held=self.hands.held if self.hands else None,
            on_board=self.session.area.squares,
            address=self.address,
            lobby=self.far.lobby(),
        )

    def _count_wins(self) -> None:
        """The result is on disk by now, and the evening's wins follow it a moment later."""
        if self.saver and self.saver.journal and (number := self.saver.journal.number):
            self.saver.recent.count_up_to(number, self.session.revision)
            if (tally := self.saver.recent.tally) != self._tally:
                self._tally, self.session.changed = tally, True

    def _advice(self) -> Advice | None:
        with self.contained:
            return self._adviser.poll() if self._adviser else None
        return None

    def _review_alerts(self) -> None:
        if self.saver:
            file = self.saver.settings_file
            if file.fault != self._settings_fault and (fault := file.fault):
                self.alerts.add(fault)
            self._settings_fault = file.fault
            while file.edits:
                self.gate.send(ChangeSettings(file.edits.popleft()), Sender.TABLE)
        if self.table.next_seating is not self._seating:
            self._seating = self.table.next_seating
            for slip in self._seating.slips(self.table.record.game.seats):
                self.alerts.add(slip)
        acted, self._reviewed = self.session.revision != self._reviewed, self.session.revision
        self.session.changed |= self.alerts.review(self.now, acted and any(self.table.record.movers[-1:]))

    def _follow_up(self, current: bool) -> None:
        self.save(exactly=False)
        if not current:
            return
        if self._adviser and self.table.coach.request is not self._request:
            self._request = self.table.coach.request
            with self.contained:
                self._adviser.ask(self._request)
        self._teach()

    def _teach(self) -> None:
        if self.sensor.perception.learns and (lesson := self.table.tracker.lesson()) not in (None, self._taught):
            assert lesson is not None
            self._taught = lesson
            with self.contained:
                self.sensor.teach(lesson._replace(position=self.session.area.outward(lesson.position)))

    def _saved(self) -> bool:
        if self.saver is None:
            return True
        writer = self.saver.writer
        writer.work(self.now)
        if (trouble := writer.trouble(self.now)) != self._disk_trouble:
            self._disk_trouble, self.session.changed = trouble, True
        return not writer.holds_up(self.now)

    def _publish(self) -> None:
        earlier, self.scene, self.session.changed = self.scene, self.draw(), False
        if self._lighting:
            with self.contained:
                self._lighting.show(self.scene, self.session.area, self.now)
        if self.scene != earlier:
            for listener in self.listeners:
                with self.contained:
                    listener(self.scene)
        if self._lighting and self.scene.phase is Phase.PLAY and self.table.record.state.to_move:
            _ = self.table.record.state.touching  # Worked out while the players think, and not when they lift.
