"""The scene of a table with far seats."""

from engine.sentences import SeatReference
from engine.terms import CHANCE
from glowboard.record.far import Holder
from glowboard.scene.far import FarGame, Role
from glowboard.scene.message import Message, say
from glowboard.scene.scene import Answer, Phase, Scene
from glowboard.table.dialog import Dialog
from glowboard.table.far.distance import link_line
from glowboard.table.far.sending import is_doubtful
from glowboard.table.far.table import FarTable
from glowboard.table.view import TableView

_AT_REST = ("turn", "chance_due", "about_to_roll", "about_to_draw", "won", "won_together", "drawn", "thinking")
_ROLES: dict[Holder, Role] = {"here": "host", "host": "board", "lichess": "lichess"}
_OF_THE_DICE = ("roll", "draw_card", "skip_fight", "correct_dice")


class FarView(TableView):
    _table: FarTable

    def next_change(self) -> int | None:
        table, later = self._table, super().next_change()
        claim = table.distance.claim_at
        return min(claim, later or claim) if claim is not None and claim > table.now else later

    def scene(self, revision: int) -> Scene:
        scene, table = super().scene(revision), self._table
        record, distance = table.record, table.distance
        sending = table.unsent or table.unconfirmed
        turn = record.movers[-1] if table.unsent else scene.turn
        up, paused = distance.linked and not distance.absent, distance.paused or (record.paused and not table.is_copy)
        line = link_line(up, turn, table.here, paused, table.over, sending)
        role = _ROLES[table.far.holder]
        absent = distance.absent if distance.linked else table.far.seats
        hinted = tuple(sorted(distance.hinted | record.hinted))
        far = FarGame(role, up, line, table.far.seats, absent, hinted, record.committed, distance.links)
        word = distance.word and distance.word.for_seats(record, table.here)
        sends = any(it.label.id == "send_move" for it in scene.controls)
        early = scene.aside is not None and scene.aside.id in ("place_early", "placed_early")
        return scene._replace(
            far=far,
            turn=turn,
            phase=Phase.PLAY if scene.phase is Phase.OVER and sending else scene.phase,
            prompt=self._prompt(scene.prompt),
            next_prompt=self._prompt(scene.next_prompt),
            aside=self._aside() or (None if early else scene.aside),
            notice=self._notice(scene.notice) or word,
            labels=scene.labels._replace(ok=say("send_move")) if sends else scene.labels,
            countdown=None if table.unsent and not is_doubtful(table) else scene.countdown,
        )

    def _prompt(self, prompt: Message | None) -> Message | None:
        table, record = self._table, self._table.record
        state = record.state
        going_on = prompt is not None and prompt.id == "lifted_other" and is_doubtful(table)
        if prompt is None or not (prompt.id in _AT_REST or going_on):
            return prompt
        if table.unsent:
            words = record.state_at(len(record.actions) - 1).say(record.actions[-1])
            return say("send_or_go_on" if is_doubtful(table) else "about_to_send", words=words)
        if table.unconfirmed and state.to_move not in table.here:
            return say("on_its_way" if table.distance.linked else "waits_for_link")
        if table.over or table.plays_here(state):
            return prompt
        if state.to_move == CHANCE:
            return say("host_chooses", words=state.draw().label) if state.draw().chosen else say("host_rolls")
        return say("far_turn", who=SeatReference(state.to_move or 0))

    def _aside(self) -> Message | None:
        table, distance = self._table, self._table.distance
        if (request := distance.request) and request.waiting and not set(request.waiting) & set(table.here):
            return say("awaits_consent", who=list(map(SeatReference, request.waiting)))
        if distance.why or table.over or not distance.absent:
            return distance.why
        return say("not_connected", who=list(map(SeatReference, distance.absent)))

    def _notice(self, notice: Message | None) -> Message | None:
        """A move that the rules allow has not been taken, and that is no fault of a switch."""
        table, seat = self._table, self._table.record.state.to_move
        if notice and notice.id == "was_there" and seat and seat in table.far.seats:
            return say("far_piece", who=SeatReference(seat))
        if notice and notice.id == "was_there" and table.distance.word:
            return table.distance.word.for_seats(table.record, table.here) or notice
        return notice

    def _controls(self, dialog: Dialog | None) -> tuple[Answer, ...]:
        table, record = self._table, self._table.record
        if table.unsent:
            send = [Answer(say("send_move"), {"do": "keep"})] * (dialog is None)
            return (*send, Answer(say("undo"), {"do": "undo"}))
        unwanted = {"redo", *_OF_THE_DICE} if table.is_copy else {"redo"}
        if not (self._dialogs.thrown or set(table.here) & set(record.movers)) or (
            table.over and not table.occasion.hints
        ):
            unwanted.add("undo")
        controls = [it for it in super()._controls(dialog) if it.label.id not in unwanted]
        return (*controls, *[Answer(say("abort"), {"do": "lichess", "go": "abort"})] * table.distance.may_abort)
