"""The controller's errors, and the family that the command line turns into messages."""

from engine.errors import RulesError
from hw_config.errors import HardwareError


class GlowboardError(Exception):
    """A file or a stored game cannot be used. The message names the place and the cause."""


class WrongCallError(GlowboardError):
    """An argument turns out to be wrong only once the command is under way."""


EXPECTED = (GlowboardError, RulesError, HardwareError)
