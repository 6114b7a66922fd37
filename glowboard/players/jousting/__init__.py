"""Perfect two-player Jousting, from a table that `python -m glowboard.players.jousting.make` writes."""

from glowboard.players.jousting.champion import Champion

EXPERT = Champion
