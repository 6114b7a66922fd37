"""Jousting."""

from engine.games.jousting.rules import Jousting

GAME = Jousting
