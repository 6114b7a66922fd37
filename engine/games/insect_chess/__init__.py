"""Insect Chess."""

from engine.games.insect_chess.rules import InsectChess

GAME = InsectChess
