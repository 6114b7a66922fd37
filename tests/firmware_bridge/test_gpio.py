import gpiozero
import pytest

from firmware_bridge.sensors import sensor_for
from hw_config.errors import HardwareError
from simulators.gpio_matrix import SimulatedGpioMatrix
from simulators.lockstep import Lockstep
from tests.firmware_bridge.rig import board, occupied


@pytest.fixture(params=["ranks", "files"])
def both(request, monkeypatch):
    built = board("gpio", matrix={"cathodes": request.param})
    world = SimulatedGpioMatrix(built.matrix)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", world.pins)
    both = Lockstep(world, sensor_for(built))
    yield both
    both.sensor.close()
    world.close()


def test_every_square_reads_as_itself(both):
    both.sensor.open(0)
    assert occupied(both.run(0)) == [set()]
    for square in range(64):
        both.world.matrix.put(square, both.now)
        assert occupied(both.run(30)) == [set(range(square + 1))]
    assert {both.world.pins.pin(number).function for number in range(4, 28)} == {"input"}


def test_a_blink_that_one_scan_sees_is_not_reported(both):
    both.world.matrix.arrange([9])
    both.sensor.open(0)
    both.world.matrix.lift(9, 39)
    both.world.matrix.put(9, 42)
    assert occupied(both.run(100)) == [{9}]


def test_pins_that_fail_are_a_loss_and_not_an_error(both, monkeypatch):
    both.sensor.open(0)
    both.run(0)
    with monkeypatch.context() as patch:
        patch.setattr(both.world.pins.pin(4), "_get_state", None)
        patch.setattr(both.world.pins.pin(18), "_get_state", None)
        assert occupied(both.run(2000)) == ["lost"]
    assert occupied(both.run(600)) == [set()]


def test_a_pin_in_use_is_named_and_the_others_are_freed(both):
    with gpiozero.LED(26), pytest.raises(HardwareError, match="GPIO 26 cannot be used"):
        both.sensor.open(0)
    both.sensor.open(0)
    assert occupied(both.run(0)) == [set()]


def test_off_a_pi_it_says_so(monkeypatch):
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "none")
    with pytest.raises(HardwareError, match="needs a Raspberry Pi"):
        sensor_for(board("gpio")).open(0)
