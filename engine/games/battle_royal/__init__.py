"""Battle Royal."""

from engine.games.battle_royal.rules import BattleRoyal

GAME = BattleRoyal
