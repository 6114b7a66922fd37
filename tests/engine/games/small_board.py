"""Shorthand for the tests of the 8×8 games."""

import pytest

from engine.errors import IllegalActionError
from engine.games import load
from engine.move_tokens import GRID, NAMES
from engine.squares import mask_of
from engine.terms import Carry


def game(name, **options):
    return load(name, {option: str(value) for option, value in options.items()})


def play(state, actions):
    for action in actions.split():
        state = state.play(action)
    return state


def at(name):
    return GRID.index[name]


def mask(names):
    return mask_of(GRID.squares(names))


def names(squares):
    return " ".join(sorted(NAMES[square] for square in squares))


def pieces(state, seat):
    return names(square for square, (piece,) in state.board.items() if piece.seat == seat)


def marked(state, mark):
    return names(square for square, found in state.marks().items() if found == mark)


def reach(state, source):
    """Where the piece on that square may go."""
    return " ".join(sorted(action[3:] for action in state.legal if action.startswith(source)))


def carry(source, target):
    return Carry(source and at(source), target and at(target))


def refusal(state, action):
    with pytest.raises(IllegalActionError) as refused:
        state.play(action)
    assert len(str(refused.value)) <= 80
    return str(refused.value)
