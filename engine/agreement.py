"""When two records are the same game, though their actions are cut up differently."""

from collections.abc import Hashable, Iterator, Sequence

from engine.game import Game, is_table_action
from engine.terms import CHANCE


def milestones(game: Game, actions: Sequence[str]) -> Iterator[Hashable]:
    """Each roll and card, the position whenever the seat to move changes, and the last position."""
    state = game.start()
    for index, action in enumerate(actions, 1):
        mover, state = state.to_move, state.play(action)
        if mover == CHANCE and not is_table_action(action):
            yield action
        if state.to_move != mover or index == len(actions):
            yield state.key()


def agree(game: Game, some: Sequence[str], others: Sequence[str]) -> bool:
    """`c1-c3 c3-c6` agrees with `c1-c6`."""
    return list(some) == list(others) or list(milestones(game, some)) == list(milestones(game, others))
