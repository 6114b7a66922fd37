"""What can go wrong with a picture or a camera."""

from hw_config.errors import HardwareError


class VisionError(HardwareError):
    """A picture, video or camera that cannot be used, or a picture that does not show what is looked for."""
