"""A simulated board joined to the real link."""

from hw_config.board import Board
from hw_config.load import load_board
from hw_config.sensor import Sensed
from simulators.board import SimulatedBoard
from simulators.lockstep import Lockstep

OFF = (0, 0, 0)


def board(profile="switches-8", **sections):
    """A profile with some keys changed, as in `board(leds={"brightness": 1})`."""
    given = load_board(profile).model_dump()
    for name, value in sections.items():
        given[name] = {**(given[name] or {}), **value} if isinstance(value, dict) else value
    return Board.model_validate(given)


def occupied(news):
    """The occupied squares of each reading, and "lost" for each loss."""
    return [
        {n for n, cell in enumerate(each.reading.cells) if cell == "x"} if isinstance(each, Sensed) else "lost"
        for each in news
    ]


def lit(colours, size=8):
    return [colours.get(square, OFF) for square in range(size * size)]


class Rig(Lockstep):
    def __init__(self, built, pieces=(), described=None, **options):
        self.board = SimulatedBoard(built, pieces, **options)
        super().__init__(self.board, self.board.sensor(described))

    def __enter__(self):
        self.sensor.open(0)
        self.first = self.run(0)
        return self

    def __exit__(self, *_):
        self.sensor.close()
        self.board.close()
