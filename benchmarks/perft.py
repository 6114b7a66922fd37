"""Legal actions generated a second, against python-chess playing chess in the same run."""

import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median

import chess

from engine import games
from engine.game import State
from engine.perft import perft

SEED = 1
ROUNDS = 5
POSITIONS = 30
DEPTHS = {"chess": 3, "insect-chess": 2, "battle-royal": 3, "scatter": 3}


def chess_perft(board: chess.Board, depth: int) -> int:
    """python-chess at its fastest: push and pop, and no tokens."""
    if depth == 1:
        return board.legal_moves.count()
    nodes = 0
    for move in board.legal_moves:
        board.push(move)
        nodes += chess_perft(board, depth - 1)
        board.pop()
    return nodes


def random_lines(name: str) -> list[list[str]]:
    """The actions that lead to positions 0 to 58 actions into random games that are not over."""
    rng = random.Random(SEED)
    lines: list[list[str]] = []
    while len(lines) < POSITIONS:
        state, line = games.load(name).start(), []
        while state.legal and len(line) < 2 * len(lines):
            line.append(rng.choice(state.legal))
            state = state.after(line[-1])
        if state.legal:
            lines.append(line)
    return lines


def reached(name: str, line: Sequence[str]) -> State:
    state = games.load(name).start()
    for action in line:
        state = state.after(action)
    return state


def rate(counts: Sequence[Callable[[], int]]) -> float:
    began = time.process_time()
    nodes = sum(count() for count in counts)
    return nodes / (time.process_time() - began)


def main() -> None:
    boards = []
    for line in random_lines("chess"):
        boards.append(chess.Board())
        for action in line:
            boards[-1].push_uci(action)
    work: dict[str, list[Callable[[], int]]] = {"python-chess": [partial(chess_perft, it, 3) for it in boards]}
    for name, depth in DEPTHS.items():
        work[name] = [partial(perft, reached(name, line), depth) for line in random_lines(name)]
    rounds = [{name: rate(counts) for name, counts in work.items()} for _ in range(ROUNDS)]
    rates = {name: median(each[name] for each in rounds) for name in work}
    print(f"python-chess {chess.__version__}; {POSITIONS} positions a game; median of {ROUNDS} rounds, in CPU time")
    for name, found in rates.items():
        print(f"{name:14}{found:12,.0f} actions a second {found / rates['python-chess']:5.1f}×")


if __name__ == "__main__":
    main()
