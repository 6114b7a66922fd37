"""Pirates vs. Ninjas vs. Vikings vs. Demons vs. Angels."""

from engine.games.pirates.table import Pirates

GAME = Pirates
