"""What a table asks of whoever runs it."""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from engine.game import Game


class NewGame(NamedTuple):
    game: Game


class Errand(Enum):
    SAVE_SETTINGS = auto()
    SAVE_TRACE = auto()
    SHUT_DOWN = auto()


Wish: TypeAlias = NewGame | Errand
