"""Night Bombing."""

from engine.games.night_bombing.rules import NightBombing

GAME = NightBombing
