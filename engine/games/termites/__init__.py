"""Ants versus Termites."""

from engine.games.termites.table import Termites

GAME = Termites
