"""A simulated board and a sensor, run together on virtual time."""

from typing import Protocol

from hw_config.sensor import News, Sensor


class World(Protocol):
    def due(self) -> int | None: ...

    def advance(self, now: int) -> None: ...


class Lockstep:
    def __init__(self, world: World, sensor: Sensor, now: int = 0) -> None:
        self.world = world
        self.sensor = sensor
        self.now = now

    def run(self, milliseconds: int) -> list[News]:
        """What the sensor tells in that time. Idle time is skipped."""
        end = self.now + milliseconds
        news: list[News] = []
        while True:
            self.world.advance(self.now)
            news += self.sensor.poll(self.now)
            if self.now == end:
                return news
            self.now = max(self.now, min(due for due in (self.world.due(), self.sensor.due(), end) if due is not None))
