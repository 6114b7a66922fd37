"""What games of more than two seats share: whose turn comes next, and who leads."""

from collections.abc import Mapping
from functools import cache

from engine.game import Game
from engine.terms import Outcome


@cache
def round_from(seat: int, seats: int) -> tuple[int, ...]:
    """Every seat in the order of play, starting with this one. One past the last seat is seat 1."""
    return tuple((seat - 1 + later) % seats + 1 for later in range(seats))


@cache
def next_seat(seat: int, seats: int, out: frozenset[int] = frozenset()) -> int:
    """The seat that plays after this one, skipping those that are out."""
    return next(other for other in round_from(seat + 1, seats) if other not in out)


def highest_score(game: Game, scores: Mapping[int, float], why: str) -> Outcome:
    """The side with the highest of these scores wins, and a tie is a draw. `why` says what stopped the game."""
    best = max(scores.values())
    leaders = [side for side, score in scores.items() if score == best]
    if len(leaders) > 1:
        return Outcome((), f"{why}, with the scores level")
    return Outcome(game.team(leaders[0]), f"{why}: the highest score wins")
