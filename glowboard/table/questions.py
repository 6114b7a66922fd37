"""What the table is asking just now. Play never blocks on a question: hands may go on whatever is on show."""

import random
from collections.abc import Sequence
from functools import reduce
from itertools import starmap
from operator import or_
from zlib import crc32

from engine.sentences import SeatReference
from engine.squares import squares_in
from engine.terms import CHANCE, Draw
from glowboard.scene.message import Message, say
from glowboard.table.chessmen import from_this_position, may_be_own_position
from glowboard.table.commands import Ignore, PickOption, Plain, Play, ToTracker
from glowboard.table.dialog import Dialog, Reply, Surroundings, WaveAway, action_replies, choice_reply, start_of
from glowboard.table.dice_questions import what_is_thrown
from glowboard.table.guidance import named
from glowboard.table.how_many import how_many
from glowboard.table.rematch import rematches
from glowboard.table.table import Table
from glowboard.tracker.interface import Doubt, Proposal, Query

MOST_STUCK = 2
"""More wrong squares than this are no faulty switch."""
MOST_ASTRAY = 4
"""With more wrong squares than this, the players may be setting up another game."""
ASKS = {
    Doubt.DID_YOU_MEAN: "did_you_mean",
    Doubt.WHICH: "which_was_it",
    Doubt.TAKE_BACK: "take_back",
    Doubt.PASS: "do_you_pass",
    Doubt.LOST_TRACK: "lost_track",
}
_NO = Reply(say("no"), WaveAway())


class Questions:
    def __init__(self, table: Table, surroundings: Surroundings, seed: int) -> None:
        self._table, self._record, self._tracker = table, table.record, table.tracker
        self._surroundings = surroundings
        self._seed = seed
        self._about_the_position: tuple[tuple[int, int] | None, list[Dialog | None]] = None, []
        """The questions that no touch can change, with the record's version and committed point."""

    def in_order(self) -> list[Dialog | None]:
        """The first that has not been waved away is asked."""
        table, tracker, state = self._table, self._tracker, self._record.state
        if self._record.paused:
            return [Dialog("paused", say("paused"), [Reply(say("go_on"), Plain("go_on"))])]
        query = tracker.query
        if table.next_game.offered and (anew := self._next_game()):
            return [anew]
        if query and query.doubt is not Doubt.LOST_TRACK:
            return [self._stuck(query.options) if query.aloft else None, self._from_hands(query)]
        if table.clocks_wait and not table.over:
            return [Dialog("clocks", say("go_on_with", title=state.game.title), [Reply(say("go_on"), Plain("go_on"))])]
        if state.to_move == CHANCE and not table.setting_up and state.draw().at_once:
            return [self._chance(state.draw())]
        if table.closed:
            again = [Reply(say("again"), start_of(state.game)), *starmap(Reply, rematches(table))]
            return [self._next_game(), self._own_position(), Dialog(self._key("again"), say("play_again"), again)]
        wrong, leading = tracker.wrong, tracker.leading
        if (leading or not wrong) and (amounts := how_many(table)):
            return [self._stuck() if wrong else None, amounts]
        if wrong or leading:
            lost = query and (self._chance(state.draw()) if state.to_move == CHANCE else self._from_hands(query))
            return [self._next_game(), lost, self._own_position(), self._stuck()]
        if state.to_move == CHANCE:
            return [self._chance(state.draw())]
        if table.over or table.coach.for_computer:
            return []
        about = self._record.version, self._record.committed
        if self._about_the_position[0] != about:
            self._about_the_position = about, [self._standing(), self._claim(), self._unseen()]
        standing, claim, unseen = self._about_the_position[1]
        return [standing, claim, self._formations(), unseen]

    def formations(self) -> list[Reply]:
        state = self._record.state
        return [choice_reply(state, choice) for choice in state.formations(random.Random(self._seed))]

    def _key(self, name: str) -> str:
        return f"{name} {self._record.version}"

    def _declinable(self, name: str, message: Message, replies: Sequence[Reply], no: Reply = _NO) -> Dialog | None:
        return Dialog(self._key(name), message, replies, no) if replies else None

    def _from_hands(self, query: Query) -> Dialog | None:
        if not query.options:
            return None
        who = query.seat or self._record.state.to_move
        message = say(ASKS[query.doubt], aloft=query.aloft, who=SeatReference(who) if who else "")
        key = f"hands {crc32(repr([(it.keep, it.actions) for it in query.options]).encode())}"
        back = Reply(say("no"), ToTracker("dismiss")) if query.declinable else None
        return Dialog(key, message, [self._option(option) for option in query.options], back)

    def _option(self, option: Proposal) -> Reply:
        record = self._record
        pairs = zip((record.state_at(option.keep), *option.states), option.actions, strict=False)
        words = [before.say(action) for before, action in pairs if before.to_move != CHANCE]
        confirm, select = (PickOption(do, option.keep, option.actions) for do in ("confirm", "select"))
        if words:
            label = say("actions", words=words)
        elif option.keep < record.committed:
            taken = (at for at in range(option.keep, len(record.actions)) if record.movers[at] > 0)
            label = say("take_back_these", words=[record.state_at(at).say(record.actions[at]) for at in taken])
        else:
            label = say("take_it_back")
        return Reply(label, confirm, option.actions, option.squares, select)

    def _chance(self, draw: Draw) -> Dialog | None:
        state = self._record.state
        if draw.chosen:
            replies = [*action_replies(state, state.legal), Reply(say("toss"), Plain("roll"))]
            return Dialog(self._key("chosen"), say("chance_due", words=draw.label), replies)
        wanted = self._table.dice_wanted
        return wanted and what_is_thrown(wanted, self._table.settings, self._key)

    def _standing(self) -> Dialog | None:
        state = self._record.state
        choices = state.choices()
        if not choices or self._ok_must_commit_first():
            return None
        message = say("move_or" if len(state.touching) > 1 else "which" if len(choices) > 1 else "only_choice")
        return Dialog(self._key("choices"), message, [choice_reply(state, choice) for choice in choices])

    def _ok_must_commit_first(self) -> bool:
        """Moving the same piece again would read as a change of mind unless OK comes between."""
        record, state = self._record, self._record.state
        own = (at for at in range(record.committed, len(record.actions)) if record.movers[at] == state.to_move)
        gestures = (record.state_at(at).gesture(record.actions[at]) for at in own)
        carries = (carry for gesture in gestures if not gesture.confirm for carry in gesture.carries)
        return any(source is not None and target is not None and target in state.touching for source, target in carries)

    def _claim(self) -> Dialog | None:
        reason = self._record.state.claimable()
        claim = [Reply(say("claim_it"), Play("draw"), ("draw",))] if reason else []
        return self._declinable("claim", say("claim", reason=reason), claim)

    def _formations(self) -> Dialog | None:
        if self._record.actions or any(square is not None for square in self._tracker.placed_early):
            return None
        return self._declinable("formation", say("formations"), self.formations(), Reply(say("by_hand"), WaveAway()))

    def _unseen(self) -> Dialog | None:
        """A camera cannot see an action that leaves every square as it was."""
        state = self._record.state
        if self._tracker.sees_touches:
            return None
        still = [action for action, it in state.gestures.items() if not (it.carries or it.press or it.confirm)]
        return self._declinable("unseen", say("unseen"), action_replies(state, still))

    def _stuck(self, offered: Sequence[Proposal] = ()) -> Dialog | None:
        """The board has long been wrong, so a switch may be at fault. Only the players can say which."""
        table, tracker, state = self._table, self._tracker, self._record.state
        wrong, unsensed = tracker.wrong, tracker.unsensed
        if not tracker.linked or tracker.covered or tracker.settling or table.now < suspects_at(table):
            return None
        if unsensed:
            wrong &= reduce(or_, (it.squares for it in unsensed))
        elif offered or not 0 < wrong.bit_count() <= MOST_STUCK or tracker.misfits:
            return None
        replies = [Reply(say("keep_waiting")), *map(self._option, (*offered, *unsensed))]
        if not (tracker.sees_touches or tracker.leading) and state.to_move:
            squares = set(squares_in(wrong))
            replies += action_replies(
                state, [it for it, made in state.gestures.items() if squares & {made.handle, made.aim}]
            )
        names = named(state, wrong or tracker.wrong)
        replies.append(Reply(say("play_without", squares=names), Ignore(tuple(names)), (), wrong))
        if not unsensed:
            message = say("stuck" if len(names) == 1 else "both_stuck", square=names[0], other=names[-1])
        elif len(names) == 1:
            message = say("held_or_down" if wrong & state.occupied else "came_from", square=names[0])
        else:
            message = say("missed_a_move")
        return Dialog(f"stuck {tracker.wrong}", message, replies)

    def _own_position(self) -> Dialog | None:
        replies = from_this_position(self._table) if may_be_own_position(self._table) else []
        return Dialog(f"position {self._tracker.men}", say("from_here"), replies, _NO) if replies else None

    def _next_game(self) -> Dialog | None:
        """The pieces stand as some game starts, and not because this game has brought them there."""
        table, tracker, game = self._table, self._tracker, self._record.game
        if table.now < tracker.stirred + table.settings.lift_ms or not tracker.linked:
            return None
        if tracker.sees_touches and tracker.sensed != tracker.occupied:
            return None  # The touch that is about to count may complete this game's own set-up.
        shown = [game] if table.next_game.offered else []
        cleared = table.over or (tracker.wrong.bit_count() > MOST_ASTRAY and not tracker.leading)
        if tracker.wrong and tracker.occupied and not shown and (table.setting_up or cleared):
            others = (it for it in self._surroundings.playable if it.name != game.name or game.given)
            ways = (filter(self._surroundings.shows, (it.with_house_rules(), it)) for it in others)
            shown = [first for fitting in ways if (first := next(fitting, None))]
        replies = [Reply(say("words", words=it.title), start_of(it)) for it in shown]
        replies += starmap(Reply, rematches(table) if game in shown else ())
        no = Reply(say("no"), ToTracker("dismiss")) if table.next_game.offered else _NO
        return Dialog(f"start {tracker.occupied}", say("set_up_anew"), replies, no) if replies else None


def suspects_at(table: Table) -> int:
    """When a wrong board begins to look like a fault. Holding a piece, or looking for one, takes longer."""
    tracker, settings = table.tracker, table.settings
    wrong = tracker.wrong
    if tracker.leading and tracker.stirred < table.changed_at:
        return table.changed_at + settings.hold_ms  # No hand has followed the lights yet.
    if tracker.unsensed and wrong.bit_count() > 1:
        return tracker.stirred + settings.lift_ms
    stray = wrong.bit_count() == 1 and wrong & tracker.occupied
    soon = (stray or table.setting_up) and not table.occasion.patient
    return tracker.stirred + (settings.stuck_ms if soon else settings.hold_ms)
