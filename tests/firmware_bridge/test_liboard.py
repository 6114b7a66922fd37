import pytest

from firmware_bridge.sensors import sensor_for
from simulators.liboard import SimulatedLiBoard
from simulators.lockstep import Lockstep
from tests.firmware_bridge.rig import board, occupied


@pytest.fixture
def start():
    started = []

    def start(pieces=(), **matrix):
        built = board("liboard", matrix=matrix)
        world = SimulatedLiBoard(built.matrix, pieces)
        started.append(Lockstep(world, sensor_for(built, world.cable.port)))
        started[-1].sensor.open(0)
        return started[-1]

    yield start
    for both in started:
        both.sensor.close()
        both.world.close()


def test_the_bytes_are_big_endian_with_a1_lowest(start):
    both = start()
    both.world.cable.write(bytes([0x80, 0, 0, 0, 0, 0, 0x02, 0x01]))
    assert occupied(both.run(50)) == [{0, 9, 63}]


@pytest.mark.parametrize("matrix", [{}, {"ranks": range(15, 7, -1), "files": range(8)}])
def test_it_reports_after_booting_and_at_each_change(start, matrix):
    both = start([1, 20], **matrix)
    assert both.run(2900) == []
    both.world.matrix.lift(1, 4000)
    both.world.matrix.put(62, 4003)
    assert occupied(both.run(60_000)) == [{1, 20}, {20}, {20, 62}]


def test_a_silent_board_is_asked_for_a_nudge(start):
    (lost,) = start().run(60_000)
    assert "Lift a piece and put it back" in lost.why


def test_a_lost_byte_gives_no_false_reading(start):
    both = start([1])
    both.run(4000)
    both.world.matrix.put(2, 4000)
    both.world.matrix.put(3, 4002)
    both.run(3)
    both.world.unsent.popleft()
    both.world.matrix.put(4, 5000)
    assert occupied(both.run(2000)) == ["lost", {1, 2, 3, 4}]


def test_a_wavering_square_does_not_hide_a_move(start):
    both = start([1])
    both.run(4000)
    for at in range(4000, 6000, 20):
        both.world.matrix.put(40, at)
        both.world.matrix.lift(40, at + 10)
    both.world.matrix.lift(1, 4500)
    assert occupied(both.run(1000))[-1] <= {40}


def test_the_cable_may_be_pulled(start):
    both = start([1])
    both.run(4000)
    both.world.unplug()
    both.world.matrix.put(2, 4100)
    assert occupied(both.run(3000)) == ["lost"]
    both.world.plug()
    assert occupied(both.run(4000)) == [{1, 2}]
