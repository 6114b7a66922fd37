"""Ants and the Cake."""

from engine.games.ants.rules import Ants

GAME = Ants
