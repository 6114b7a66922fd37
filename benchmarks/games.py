"""Seeded random games of every kind, for the benchmarks and tests that need some."""

import random
from collections.abc import Iterator

from engine import games
from engine.dice import pick
from engine.game import Game, State
from engine.records import Record
from engine.terms import CHANCE

OPTIONS = {
    "ants": ["", "first=2"],
    "battle-royal": ["", "players=3 jester=file", "players=4"],
    "chess": ["", "", "", "chess960=true"],
    "insect-chess": [""],
    "jousting": ["target=5", "players=4 target=3"],
    "night-bombing": ["", "players=3 goal=9", "players=6 teams=true"],
    "pirates": [
        "",
        "duels=true terrain=true",
        "recruit=true cards=true",
        "duels=true recruit=true cards=true solid=true",
    ],
    "scatter": ["", "players=4", "players=4 teams=true"],
    "termites": [""],
}
CAPTURES = 0.35
"""Share of choices made among the captures, which pure chance would make too rare."""


def random_action(state: State, rng: random.Random) -> str:
    if state.to_move == CHANCE:
        return pick(state.odds(), rng)
    if "done" in state.legal and rng.random() < 0.3:
        return "done"
    captures = [action for action in state.legal if "x" in action or state.gesture(action).style == "capture"]
    return rng.choice(captures if captures and rng.random() < CAPTURES else state.legal)


def random_record(game: Game, rng: random.Random, most: int) -> Record:
    state, actions = game.start(), []
    while state.to_move is not None and len(actions) < most:
        actions.append(random_action(state, rng))
        state = state.after(actions[-1])
    return Record(game, tuple(actions))


def records(name: str, seed: int, most: int = 200) -> Iterator[Record]:
    """Without end, going round the game's options."""
    rng = random.Random(f"{name} {seed}")
    while True:
        for options in OPTIONS[name]:
            yield random_record(games.load(name, dict(it.split("=") for it in options.split())), rng, most)
