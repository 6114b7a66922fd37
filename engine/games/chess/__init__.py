"""Chess and Chess960. Only this folder imports python-chess, which is an optional extra."""

from engine.games.chess.rules import Chess

GAME = Chess
