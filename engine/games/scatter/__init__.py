"""Scatter."""

from engine.games.scatter.rules import Scatter

GAME = Scatter
