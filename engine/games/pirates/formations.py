"""Ready-made set-ups."""

import random
from collections.abc import Sequence

from engine.games.pirates.geography import GRID, ZONES
from engine.games.pirates.position import KINDS, Position
from engine.games.pirates.rules import ENTRIES, Rules
from engine.squares import Square, squares_in
from engine.terms import Choice

FORMATIONS = {
    "battle line": ("e4 c4 g4 a4 i4", "d3 f3 b3 h3", "e3 c3 g3", "d2 f2", "e1"),
    "fortress": ("e2 d1 f1 d3 f3", "c3 g3 b4 h4", "e3 c4 g4", "d2 f2", "e1"),
    "raiding party": ("e2 d2 f2 d3 f3", "d4 g4 b4 i4", "f4 e4 h4", "e1 e3", "g3"),
}
"""Seat 1's squares for each kind. Seat 2's are the same, seen from its side. A smaller army takes the first ones."""


def formations(rules: Rules, position: Position, rng: random.Random) -> list[Choice]:
    """Each way to finish the set-up of both seats."""
    plans = {}
    for name, kinds in FORMATIONS.items():
        squares = [square for kind in KINDS for square in GRID.squares(kinds[kind])[: rules.army[kind]]]
        plans[name] = [squares, [99 - square for square in squares]]
    plans["random formation"] = [rng.sample(list(squares_in(zone)), len(rules.line_up)) for zone in ZONES]
    return [
        Choice(name, (*_finish(rules, position, 1, first), *_finish(rules, position, 2, second)))
        for name, (first, second) in plans.items()
    ]


def _finish(rules: Rules, position: Position, seat: int, plan: Sequence[Square]) -> list[str]:
    """The placings that a seat has left. One whose square is taken goes on the nearest that nobody needs."""
    placed, occupied = sum(position.armies[seat - 1].raised), position.occupied
    spare = [square for square in squares_in(ZONES[seat - 1] & ~occupied) if square not in plan[placed:]]
    actions = []
    for kind, square in zip(rules.line_up[placed:], plan[placed:], strict=True):
        if occupied >> square & 1:
            square = _nearest(square, spare)
            spare.remove(square)
        actions.append(ENTRIES[kind][square])
    return actions


def _nearest(square: Square, others: Sequence[Square]) -> Square:
    return min(others, key=lambda other: abs(other % 10 - square % 10) + abs(other // 10 - square // 10))
