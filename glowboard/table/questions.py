"""What the table is asking just now. Play never blocks on a question: hands may go on whatever is on show."""

import random
from collections.abc import Iterable
from functools import partial

from engine.game import State
from engine.squares import mask_of, squares_in
from engine.terms import CHANCE, Choice, Draw
from glowboard.table.dialog import Answer, Dialog
from glowboard.table.referee import Referee
from glowboard.table.wishes import NewGame
from glowboard.tracker import Explanation

MOST_STUCK = 2
"""More wrong squares than this are no faulty switch."""


def current(table: Referee) -> Dialog | None:
    tracker, state = table.tracker, table.line.state
    if table.paused:
        return Dialog("paused", "Paused", [Answer("go on", partial(table.pause, False))])
    if tracker.asked:
        return _from_hands(table)
    if state.to_move == CHANCE and not table.setting_up and state.draw().at_once:
        return _chance(table, state.draw())
    if state.to_move is None and tracker.stopped:
        return _next_game(table) or Dialog(_key(table, "again"), "Play again?", [_again(table, "new game")])
    if tracker.wrong or tracker.leading:
        return _next_game(table) or _lost_track(table) or _stuck(table)
    if state.to_move == CHANCE:
        return _chance(table, state.draw())
    if state.to_move is None or table.coach.for_computer:
        return None
    return _standing(table) or _claim(table) or _formations(table) or _unseen(table)


def answer_for(table: Referee, choice: Choice) -> Answer:
    state = table.line.state
    first = state.gestures.get(choice.actions[0])
    squares = mask_of(first.squares()) if first and len(choice.actions) == 1 else 0
    return Answer(choice.label, partial(table.record, choice.actions), choice.actions, squares)


def action_answers(table: Referee, actions: Iterable[str]) -> list[Answer]:
    return [answer_for(table, Choice(table.line.state.say(action), (action,))) for action in actions]


def formation_answers(table: Referee) -> list[Answer]:
    formations = table.line.state.formations(random.Random(table.seed))
    return [answer_for(table, choice) for choice in formations]


def _key(table: Referee, name: str) -> tuple[str, int]:
    return name, table.line.version


def _declinable(table: Referee, key: object, text: str, answers: list[Answer]) -> Dialog | None:
    if not answers or key == table.declined:
        return None
    return Dialog(key, text, answers, Answer("no", partial(setattr, table, "declined", key)))


def _from_hands(table: Referee) -> Dialog:
    tracker = table.tracker
    answers = [
        Answer(_describe(table, found), partial(tracker.answer, found), found.actions, found.squares)
        for found in tracker.asked
    ]
    first = tracker.asked[0]
    offered = not first.sure and not (first.steps and first.last.gesture.confirm and not first.last.weak)
    passing = next((step for step in first.steps if step.implied), None)
    if passing and not first.last.weak:
        text = f"{table.seating.name(passing.mover)}, do you pass?"
    elif not first.steps:
        text = "Take it back?"
    else:
        text = "Did you mean this?" if offered or len(answers) == 1 else "Which was it?"
    key = tuple(answer.actions for answer in answers)
    return Dialog(key, text, answers, Answer("no", tracker.dismiss) if offered else None)


def _describe(table: Referee, found: Explanation) -> str:
    ledger = table.tracker.ledger
    before, words = (ledger.open[found.kept - 1] if found.kept else ledger.closed).state, []
    for step in found.steps:
        if step.mover != CHANCE:
            words.append(before.say(step.action))
        before = step.state
    return ", ".join(words) or "take it back"


def _chance(table: Referee, draw: Draw) -> Dialog | None:
    if draw.chosen:
        answers = [*action_answers(table, table.line.state.legal), Answer("toss for it", table.act)]
        return Dialog(_key(table, "chosen"), draw.label.capitalize(), answers)
    if not draw.faces or table.settings.dice != "typed":
        return None

    def add(face: str) -> None:
        table.typed += (face,)
        if len(table.typed) == draw.count:
            table.record((draw.token(table.typed),))

    answers = [Answer(face, partial(add, face)) for face in draw.faces] + [Answer("let the board roll", table.act)]
    text = "What does the die show?" if draw.count == 1 else f"What does die {len(table.typed) + 1} show?"
    again = Answer("start again", partial(setattr, table, "typed", ())) if table.typed else None
    return Dialog(_key(table, f"die {len(table.typed)}"), text, answers, again)


def _standing(table: Referee) -> Dialog | None:
    state = table.line.state
    choices = state.choices()
    if not choices or _ok_must_close_first(table, state):
        return None
    text = "Move a piece, or:" if len(state.touching) > 1 else "Which?" if len(choices) > 1 else "Press OK:"
    return Dialog(_key(table, "choices"), text, [answer_for(table, choice) for choice in choices])


def _ok_must_close_first(table: Referee, state: State) -> bool:
    """Moving the same piece again would read as a change of mind unless OK comes between."""
    moved = (step.gesture.carries for step in table.tracker.ledger.open if step.mover == state.to_move)
    landed = {target for carries in moved for source, target in carries if source is not None and target is not None}
    return any(square in state.touching for square in landed)


def _claim(table: Referee) -> Dialog | None:
    reason = table.line.state.claimable()
    claim = [answer_for(table, Choice("claim the draw", ("draw",)))] if reason else []
    return _declinable(table, _key(table, "claim"), f"A draw can be claimed: {reason}", claim)


def _formations(table: Referee) -> Dialog | None:
    if table.line.actions or table.tracker.early.squares:
        return None
    return _declinable(table, _key(table, "formation"), "Place by hand, or take a formation", formation_answers(table))


def _unseen(table: Referee) -> Dialog | None:
    """A camera cannot see an action that leaves every square as it was."""
    state = table.line.state
    if not table.tracker.senses.camera:
        return None
    still = (action for action, it in state.gestures.items() if not (it.carries or it.press or it.confirm))
    return _declinable(table, _key(table, "unseen"), "Was it this? I cannot see it", action_answers(table, still))


def _lost_track(table: Referee) -> Dialog | None:
    """More was played out of sight than the board can work out."""
    tracker, state = table.tracker, table.line.state
    if tracker.leading or tracker.pending or not (tracker.linked and tracker.explainer.blind) or tracker.senses.blocked:
        return None
    if tracker.wrong.bit_count() <= MOST_STUCK or table.now < tracker.stirred + table.settings.lift_ms:
        return None
    if not state.to_move:
        return _chance(table, state.draw()) if state.to_move == CHANCE else None
    first = action_answers(table, tracker.explainer.first_actions(tracker.hidden))
    answers = [answer._replace(run=partial(tracker.assume, *answer.actions)) for answer in first]
    return _declinable(
        table, _key(table, "lost"), f"I lost track. What did {table.seating.name(state.to_move)} play?", answers
    )


def _stuck(table: Referee) -> Dialog | None:
    """Nothing has moved for a while and the board is still wrong, so a switch may be at fault."""
    tracker, state = table.tracker, table.line.state
    wrong = tracker.wrong
    if not 0 < wrong.bit_count() <= MOST_STUCK or table.now < tracker.stirred + table.settings.stuck_ms:
        return None
    if not tracker.linked or tracker.senses.blocked or tracker.pending:
        return None
    names = " and ".join(state.game.grid.names[square] for square in squares_in(wrong))
    answers = [Answer("keep waiting", lambda: None)]
    if not tracker.leading and state.to_move:
        squares = set(squares_in(wrong))
        fitting = (action for action, it in state.gestures.items() if squares & {it.handle, it.aim})
        answers += action_answers(table, fitting)
    answers.append(Answer(f"play on without {names}", partial(tracker.ignore, wrong), (), wrong))
    return Dialog(("stuck", wrong), f"{'Is' if wrong.bit_count() == 1 else 'Are'} {names} not sensed?", answers)


def _again(table: Referee, label: str) -> Answer:
    return Answer(label, partial(table.wishes.append, NewGame(table.line.game)))


def _next_game(table: Referee) -> Dialog | None:
    """The pieces stand as some game starts, and not because this game has brought them there."""
    tracker, game = table.tracker, table.line.game
    occupied = tracker.senses.occupied
    settled = table.now >= tracker.stirred + table.settings.lift_ms
    led_back = tracker.leading and not table.setting_up
    if not occupied or not tracker.wrong or not settled or tracker.pending or led_back or not tracker.linked:
        return None
    answers = []
    if table.line.actions and occupied == game.start().occupied:
        answers.append(_again(table, game.title))
    if table.setting_up or tracker.stopped:
        others = (it for it in table.other_games() if it.name != game.name)
        answers += [Answer(it.title, partial(table.wishes.append, NewGame(it))) for it in others if table.shows(it)]
    return _declinable(table, ("start", occupied), "Start a new game?", answers)
