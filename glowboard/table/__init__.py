"""One game in play: it takes readings, presses and tokens, keeps time, rolls the dice, and yields a scene."""

from glowboard.table.table import Table
from glowboard.table.view import scene_of

__all__ = ["Table", "scene_of"]
