"""Insect Chess at the table: what hands do for an action, and its name."""

from functools import cache

from engine.games.insect_chess.bugs import BUG, BUG_NAMES, NAMES, TARANTULA, Cells
from engine.games.insect_chess.tokens import PASS, dropped, read_move
from engine.terms import Carry, Gesture, Press, Style, move, put


@cache
def gesture(action: str) -> Gesture:
    if action == PASS:
        return Gesture(press=Press.MENU)
    if (square := dropped(action)) is not None:
        return put(square)
    source, target, taken, becomes, double = read_move(action)
    if double:
        victims = tuple(Carry(victim, None) for victim in taken)
        if target == source:
            # No countdown, since lifting the victim is also how many begin an ordinary capture.
            return Gesture(victims, source, taken[0], Style.CAPTURE)
        style = Style.CAPTURE if target in taken else Style.SPECIAL
        return Gesture((*victims, Carry(source, target)), source, target, style)
    plain = move(source, target, takes=bool(taken))
    # The strongest bug is offered first, and staying a maggot last.
    return plain._replace(rank=becomes - len(BUG_NAMES), usual=becomes == TARANTULA) if becomes else plain


def say(cells: Cells, action: str) -> str:
    if action == PASS:
        return "pass, by the widow"
    if (square := dropped(action)) is not None:
        return f"cockroach in at {NAMES[square]}"
    made = read_move(action)
    source, target = NAMES[made.source], NAMES[made.target]
    if made.double:
        first = f"{source} takes {NAMES[made.taken[0]]}"
        if source == target:
            return f"{first}, stays"
        return f"{first} and {target}" if made.target in made.taken else f"{first}, to {target}"
    if made.becomes:
        return f"{BUG_NAMES[made.becomes]}: {action.partition('=')[0]}"
    bug = BUG_NAMES[cells[made.source] & BUG]
    words = f"{bug} {source} {'takes' if made.taken else 'to'} {target}"
    return words if len(words) <= 21 else f"{bug} {action}"
