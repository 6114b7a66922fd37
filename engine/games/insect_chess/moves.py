"""The legal actions of a position.

No move is made in order to test it. Each enemy that bears on the mantis gives a mask of the squares on which a move
must end; only the widow's double step, which empties two squares, is looked at afresh.
"""

from collections.abc import Iterator
from itertools import compress
from typing import TypeAlias

from engine.games.insect_chess.bugs import (
    BUG,
    BUG_NAMES,
    COCKROACH,
    DARK,
    FAR_RANK,
    HOME_RANKS,
    LIGHT,
    MAGGOT,
    MANTIS,
    NAMES,
    PROMOTIONS,
    SQUARES,
    WIDOW,
    Cells,
    approach,
    leaps,
    may_take,
    slides,
    widow_lines,
)
from engine.games.insect_chess.tokens import DROPS, PASS, dropped, read_move
from engine.memo import memo
from engine.squares import Square, mask_of

_Landing: TypeAlias = tuple[Square, str, str]
"""A square, and the tokens for moving and for taking there."""
_Slide: TypeAlias = tuple[tuple[Square, ...], tuple[_Landing, ...]]
"""The squares that the bug could also leap to, which need only be empty, and then the rest."""
_Threat: TypeAlias = tuple[Square, int]
"""An enemy that would attack a square on an empty board, and a mask of the squares between them."""

_FLAGS = bytes(ord("1") if cell else ord("0") for cell in range(256))
_SIDE_FLAGS = {side: bytes(bool(cell & side) for cell in range(256)) for side in (LIGHT, DARK)}


def occupancy(cells: Cells) -> int:
    return int(cells.translate(_FLAGS)[::-1], 2)


def _squares_of(cells: Cells, side: int) -> Iterator[Square]:
    return compress(SQUARES, cells.translate(_SIDE_FLAGS[side]))


@memo()
def _ways(bug: int, square: Square) -> tuple[tuple[_Landing, ...], tuple[_Slide, ...]]:
    def landing(to: Square) -> _Landing:
        return to, f"{NAMES[square]}-{NAMES[to]}", f"{NAMES[square]}x{NAMES[to]}"

    near = leaps(bug, square)
    return tuple(map(landing, near)), tuple(
        (tuple(to for to in path if to in near), tuple(landing(to) for to in path if to not in near))
        for path in slides(bug, square)
        if path[-1] not in near
    )


@memo(1024)
def _bearing(bug: int, source: Square, mantis: Square) -> tuple[int, tuple[tuple[int, int], ...]]:
    """What a bug attacks of the mantis's square and flights: a mask by leaps, and (square's bit, way) by slides."""
    zone = (mantis, *leaps(MANTIS, mantis))
    near, over = approach(bug, source)
    return near & mask_of(zone), tuple((1 << to, over[to]) for to in zone if to in over)


def threats_to(cells: Cells, target: Square, enemy: int) -> list[_Threat]:
    found = []
    for square in _squares_of(cells, enemy):
        near, over = approach(cells[square] & BUG, square)
        if near >> target & 1:
            found.append((square, 0))
        elif target in over:
            found.append((square, over[target]))
    return found


def checkers(cells: Cells, side: int) -> list[Square]:
    """The enemies that attack this side's mantis."""
    occupied = occupancy(cells)
    threats = threats_to(cells, cells.index(side | MANTIS), side ^ (LIGHT | DARK))
    return [square for square, way in threats if not way & occupied]


def flights(cells: Cells, side: int) -> int:
    """How many empty squares this side's mantis could flee to."""
    mantis, occupied = cells.index(side | MANTIS), occupancy(cells)
    attacked = _danger(cells, mantis, side ^ (LIGHT | DARK), occupied ^ 1 << mantis)[1]
    return (approach(MANTIS, mantis).leaps & ~attacked & ~occupied).bit_count()


def legal_actions(cells: Cells, side: int, in_hand: int) -> list[str]:
    enemy = side ^ (LIGHT | DARK)
    mantis = cells.index(side | MANTIS)
    occupied = occupancy(cells)
    threats, attacked = _danger(cells, mantis, enemy, occupied ^ 1 << mantis)

    # A move must take or block every checker, and a lone shield must stay on its attacker's way.
    anywhere = answers = -1
    pins: dict[Square, int] = {}
    for square, way in threats:
        shields = way & occupied
        if not shields:
            answers &= way | 1 << square
        elif not shields & shields - 1:
            shield = shields.bit_length() - 1
            pins[shield] = pins.get(shield, anywhere) & (way | 1 << square)

    actions: list[str] = []
    may_pass = False
    for square in _squares_of(cells, side):
        bug = cells[square] & BUG
        allowed = ~attacked if bug == MANTIS else answers & pins.get(square, anywhere)
        if allowed == anywhere:
            _add_moves(actions, cells, square, bug, side, enemy)
        elif allowed:
            tried: list[str] = []
            _add_moves(tried, cells, square, bug, side, enemy)
            actions += [action for action in tried if allowed >> read_move(action).target & 1]
        if bug == WIDOW:
            actions += _double_steps(cells, square, enemy, occupied, threats)
            may_pass = may_pass or any(not cells[near] for near, _ in widow_lines(square))
    if in_hand:
        actions += [DROPS[square] for square in HOME_RANKS[side] if not cells[square] and answers >> square & 1]
    if may_pass and answers == anywhere:
        actions.append(PASS)
    return actions


def _danger(cells: Cells, mantis: Square, enemy: int, occupied: int) -> tuple[list[_Threat], int]:
    """The threats to the mantis, and a mask of the squares that it may not flee to."""
    threats = []
    attacked = 0
    here = 1 << mantis
    for square in _squares_of(cells, enemy):
        near, slid = _bearing(cells[square] & BUG, square, mantis)
        if near:
            attacked |= near
            if near & here:
                threats.append((square, 0))
        for to, way in slid:
            if not way & occupied:
                attacked |= to
            if to == here:
                threats.append((square, way))
    return threats, attacked


def _add_moves(actions: list[str], cells: Cells, square: Square, bug: int, side: int, enemy: int) -> None:
    """One bug's steps, leaps and slides, whatever becomes of its mantis."""
    landings, paths = _ways(bug, square)
    add = actions.append
    first = len(actions)
    for to, move, take in landings:
        cell = cells[to]
        if not cell:
            add(move)
        elif cell & enemy and (bug != COCKROACH or may_take(bug, cell & BUG)):
            add(take)
    for passed, rest in paths:
        for to in passed:
            if cells[to]:
                break
        else:
            for to, move, take in rest:
                cell = cells[to]
                if cell:
                    if cell & enemy:
                        add(take)
                    break
                add(move)
    if bug == MAGGOT and (square >= 120 if side == LIGHT else square < 24):
        for action in actions[first:]:
            if read_move(action).target in FAR_RANK[side]:
                actions += [f"{action}={BUG_NAMES[promotion]}" for promotion in PROMOTIONS]


def _double_steps(cells: Cells, widow: Square, enemy: int, occupied: int, threats: list[_Threat]) -> list[str]:
    """The widow takes a neighbour, and then comes back or goes on to the square behind."""
    actions = []
    for near, behind in widow_lines(widow):
        if not cells[near] & enemy:
            continue
        for to in (widow, behind):
            if to is None or (to != widow and cells[to] and not cells[to] & enemy):
                continue
            then = occupied ^ 1 << widow ^ 1 << near | 1 << to
            if all(way & then or square in (near, to) for square, way in threats):
                actions.append(f"{NAMES[widow]}x{NAMES[near]}{'x' if cells[to] & enemy else '-'}{NAMES[to]}")
    return actions


def make(cells: Cells, side: int, action: str) -> tuple[bytes, list[int]]:
    """The cells after an action, and the bugs that it takes."""
    later = bytearray(cells)
    taken = []
    if (square := dropped(action)) is not None:
        later[square] = side | COCKROACH
    elif action != PASS:
        move = read_move(action)
        for square in move.taken:
            taken.append(cells[square] & BUG)
            later[square] = 0
        later[move.source] = 0
        later[move.target] = side | move.becomes if move.becomes else cells[move.source]
    return bytes(later), taken
