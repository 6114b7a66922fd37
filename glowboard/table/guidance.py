"""Lights and words for a board that differs from the position: hints for a lifted piece, and the way back or on."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.game import Board, State
from engine.squares import Square, mask_of, squares_in
from glowboard.scene.message import Message, Squares, say
from glowboard.scene.scene import Light

GOOD_WITHIN, FAIR_WITHIN = 0.03, 0.12
"""Of the best action's winning chance."""
_STYLES = {light.value: light for light in Light}


@dataclass(slots=True)
class Guidance:
    prompt: Message
    lights: dict[Square, Light] = field(default_factory=dict)
    notice: Message | None = None
    aside: Message | None = None
    refused: bool = False


def lit(squares: int, light: Light) -> dict[Square, Light]:
    return dict.fromkeys(squares_in(squares), light)


def named(state: State, squares: int) -> Squares:
    return Squares(state.game.grid.names[square] for square in squares_in(squares))


def stand_in(state: State, kind: str) -> Message | None:
    """Which household piece to take, unless it is the one of that name."""
    piece = next(it.stand_in for it in state.game.kinds if it.name == kind)
    return None if piece == f"a {kind}" else say("stand_in", kind=kind, stand_in=piece)


def lead(state: State, missing: int, extra: int, known: Board | None = None) -> Guidance:
    """Towards the position: one seat's one kind at a time, though any order will do.

    With `known`, a kind that is not among those pieces has its household piece named.
    """
    lights = lit(missing, Light.LATER) | lit(extra, Light.LIFT)
    if not missing:
        return Guidance(say("clear", extra=named(state, extra)), lights)
    piece = min(state.board[square][0] for square in squares_in(missing))
    group = mask_of(square for square in squares_in(missing) if state.board[square][0] == piece)
    lights |= lit(group, Light.PLACE)
    carried = missing.bit_count() == extra.bit_count() == 1 and missing != extra
    which = "carry" if carried else "clear_and_put" if extra else "put"
    prompt = say(which, piece=piece, squares=named(state, group), extra=named(state, extra))
    new = known is not None and not carried and all(pieces[0].kind != piece.kind for pieces in known.values())
    return Guidance(prompt, lights, stand_in(state, piece.kind) if new else None)


def hints(state: State, square: Square, values: Mapping[str, float], wanted: bool) -> Guidance:
    """For a lifted piece: where it may go, or what it threatens and who may take it."""
    piece = state.board[square][0]
    lights = {square: Light.LIFTED}
    about: dict[str, object] = {"piece": piece, "square": state.game.grid.names[square]}
    if count := state.counts().get(square):
        about["count"] = count
    actions = state.touching.get(square, ())
    own = [action for action in actions if state.gestures[action].handle == square]
    best = max(values.values(), default=0.0)
    if values:
        own.sort(key=lambda action: values.get(action, 0.0))
    for action in own if wanted else ():
        gesture = state.gestures[action]
        if gesture.aim is not None and gesture.aim != square:
            lights[gesture.aim] = grade(best - values[action]) if action in values else _STYLES[gesture.style]
    if state.to_move and state.owns(state.to_move, piece):
        return Guidance(say("lifted" if actions else "lifted_stuck", None, **about), lights)
    if wanted:
        takers = {state.gestures[action].handle for action in actions} - {square}
        lights |= {taker: Light.TAKER for taker in takers if taker is not None}
        lights |= dict.fromkeys(state.threats(square), Light.THREAT)
    return Guidance(say("lifted_victim" if actions else "lifted_other", None, **about), lights)


def grade(loss: float) -> Light:
    return Light.GOOD if loss <= GOOD_WITHIN else Light.FAIR if loss <= FAIR_WITHIN else Light.BAD


def rest_of_action(state: State, missing: int, extra: int, struck: int) -> Guidance | None:
    """Where hands are part of the way through one action that moves several pieces: what is still to do."""
    changed = missing | extra
    touched = changed if extra else changed | struck  # A piece that is nowhere else was set down on that one.
    begun = []
    for action in state.touching.get(next(squares_in(changed)), ()):
        gesture = state.gestures[action]
        source, target = gesture.shortcut or (None, None)
        if source is not None and target is not None and extra >> target & ~missing >> source & 1:
            continue  # Another piece stands where this one would go.
        if len(gesture.carries) > 1 and not touched & ~mask_of(gesture.squares()):
            begun.append(action)
    if not begun:
        return None
    after = state.after(min(begun, key=lambda action: state.gestures[action].rank))
    standing = state.occupied & ~missing | extra
    if after.occupied == standing:
        return None
    return lead(after, after.occupied & ~standing, standing & ~after.occupied)


def way_back(state: State, missing: int, extra: int, struck: int) -> Guidance:
    """`struck` has the occupied squares on which something has been set down."""
    back = lead(state, missing, extra)
    back.lights |= lit(extra, Light.WRONG)
    target = extra or struck
    if missing.bit_count() <= 1 and target.bit_count() == 1 and missing != target:
        source = next(squares_in(missing), None)
        aim = next(squares_in(target))
        why = state.why_not(source, aim)
        if extra and any((it.handle, it.aim) == (source, aim) for it in state.gestures.values()):
            back.notice = say("was_there", square=named(state, target))
        elif source is None:
            back.notice = say("illegal", why=why)
        else:
            back.notice = say("illegal_move", piece=state.board[source][0], square=named(state, missing), why=why)
        back.lights |= lit(target, Light.WRONG)
        back.refused = True
    return back
