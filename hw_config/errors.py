"""The root of every error about a device or a board file."""


class HardwareError(Exception):
    """A device or its description cannot be used. The message names the cause and what to do."""
