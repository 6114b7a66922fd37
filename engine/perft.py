"""Counts action sequences, to test and to time a game's rules."""

from engine.game import State


def perft(state: State, depth: int) -> int:
    """How many sequences of exactly that many actions can follow, chance's included."""
    if depth <= 1:
        return len(state.legal) if depth else 1
    return sum(perft(state.after(action), depth - 1) for action in state.legal)
