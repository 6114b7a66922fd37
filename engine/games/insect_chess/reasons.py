"""Why an action of Insect Chess is not allowed."""

from engine.games.insect_chess import bugs
from engine.games.insect_chess.bugs import BUG, BUG_NAMES, FAR_RANK, GRID, HOME_RANKS, NAMES, Cells
from engine.games.insect_chess.moves import checkers, make, occupancy
from engine.games.insect_chess.tokens import DROPS, PASS
from engine.squares import Square

_MOVES = {
    bugs.MANTIS: "a mantis leaps no more than two squares each way",
    bugs.WATERBUG: "a waterbug leaps no more than two squares each way",
    bugs.TARANTULA: "a tarantula leaps no more than three squares each way",
    bugs.LOCUST: "a locust leaps up to two squares each way, or slides like a queen",
    bugs.HORNET: "a hornet steps once, or steps diagonally and slides on outward, straight",
    bugs.WASP: "a wasp steps once, or steps straight and slides on outward, diagonally",
    bugs.HORSEFLY: "a horsefly steps one square, or slides along a rank or file",
    bugs.MOSQUITO: "a mosquito steps one square, or slides along a diagonal",
    bugs.COCKROACH: "a cockroach steps one square, or leaps like a knight",
    bugs.WIDOW: "a widow goes one or two squares, in a straight line",
    bugs.MAGGOT: "a maggot steps just one square",
}


def _the(cells: Cells, square: Square) -> str:
    return f"{BUG_NAMES[cells[square] & BUG]} on {NAMES[square]}"


def why_not_move(cells: Cells, side: int, source: Square, target: Square) -> str:
    bug = cells[source] & BUG
    if source == target:
        return "a move ends on another square"
    if cells[target] & side:
        return f"that is your own {_the(cells, target)}"
    if not bugs.attacks(bug, source, target, 0):
        return _MOVES[bug]
    if not bugs.attacks(bug, source, target, occupancy(cells)):
        path = next(path for path in bugs.slides(bug, source) if target in path)
        return f"the {_the(cells, next(square for square in path if cells[square]))} is in the way"
    if cells[target] and not bugs.may_take(bug, cells[target] & BUG):
        return "a cockroach takes only maggots, cockroaches and the mantis"
    action = f"{NAMES[source]}{'x' if cells[target] else '-'}{NAMES[target]}"
    return _exposure(cells, side, action) or f"that move is written {action}"


def why_not_drop(cells: Cells, side: int, in_hand: int, target: Square) -> str:
    if not in_hand:
        return "only a taken cockroach comes back, and you have none in hand"
    if target not in HOME_RANKS[side]:
        return "a cockroach comes back only on your first three ranks"
    if cells[target]:
        return "a cockroach comes back only on an empty square"
    return _exposure(cells, side, DROPS[target]) or f"a cockroach is put back by writing {DROPS[target]}"


def _exposure(cells: Cells, side: int, action: str) -> str | None:
    """How an action would leave its own mantis attacked."""
    later, _ = make(cells, side, action)
    attackers = checkers(later, side)
    if not attackers:
        return None
    if later.index(side | bugs.MANTIS) == cells.index(side | bugs.MANTIS):
        for square in checkers(cells, side):
            if square in attackers:
                return f"your mantis is in check from the {_the(cells, square)}: deal with that first"
    return f"that would leave your mantis open to the {_the(later, attackers[0])}"


def refusal(cells: Cells, side: int, action: str) -> str | None:
    """The faults of a written action that its first two squares do not show."""
    if action == PASS:
        return _exposure(cells, side, PASS) or "to pass, you need a widow with an empty square beside it"
    path, promotes, becomes = action.partition("=")
    squares = GRID.named_in(path)
    if len(squares) < 2 or not cells[squares[0]] & side:
        return None
    bug = cells[squares[0]] & BUG
    if promotes and (bug != bugs.MAGGOT or squares[-1] not in FAR_RANK[side]):
        return "only a maggot whose move ends on the far rank is promoted"
    if promotes and becomes not in (BUG_NAMES[promotion] for promotion in bugs.PROMOTIONS):
        return "a maggot may become any other bug but a mantis"
    if len(squares) == 2:
        return None
    return _why_not_double(cells, side, squares) if bug == bugs.WIDOW else "only a widow makes a double step"


def _why_not_double(cells: Cells, side: int, squares: list[Square]) -> str:
    widow, near, to, *further = squares
    lines = dict(bugs.widow_lines(widow))
    if further or near not in lines or to not in (widow, lines[near]):
        return "a widow's double step stays on one line: to a neighbour, then on or back"
    if not cells[near]:
        return "with nothing to take on the way, write it as a plain leap, or as pass"
    for square in (near, to):
        if square != widow and cells[square] & side:
            return f"that is your own {_the(cells, square)}"
    action = f"{NAMES[widow]}x{NAMES[near]}{'x' if to != widow and cells[to] else '-'}{NAMES[to]}"
    return _exposure(cells, side, action) or f"that move is written {action}"
