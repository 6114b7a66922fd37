"""The scene for a table as it stands. Drawing it changes nothing."""

from functools import cache

from engine.game import State
from engine.squares import Square, squares_in
from engine.terms import CHANCE, Mark
from glowboard.scene.message import Message, say
from glowboard.scene.scene import Answer, Diagram, GameFacts, Labels, Light, Phase, Question, Scene, Sound
from glowboard.table.chessmen import naming_chessmen, own_position_at
from glowboard.table.dialog import Dialog
from glowboard.table.dialogs import Dialogs
from glowboard.table.guidance import lit, named
from glowboard.table.own_actions import OwnActions
from glowboard.table.prompts import grades, guidance_for, next_prompt
from glowboard.table.questions import suspects_at
from glowboard.table.rematch import rematches
from glowboard.table.table import Table

_BY_OK = ("roll", "draw_card", "skip_fight", "play_it", "keep_move")
_UNDO = Answer(say("undo"), {"do": "undo"})
_REDO = Answer(say("redo"), {"do": "redo"})
_HINT = Answer(say("ask_hint"), {"do": "hint"})


class TableView:
    def __init__(self, table: Table, dialogs: Dialogs, own: OwnActions) -> None:
        self._table, self._dialogs, self._own = table, dialogs, own
        self._game = GameFacts.of(table.record.game)._replace(arrangement=table.record.arrangement)
        self._drawn: tuple[State, Diagram, dict[Square, Mark]] | None = None

    def next_change(self) -> int | None:
        """When the scene will differ, though nothing has happened."""
        table, tracker, settings = self._table, self._table.tracker, self._table.settings
        times = [table.record.clocks.next_second()]
        if (target := self._counts_down_to()) is not None:
            times.append(table.now + (target - table.now - 1) % 1000 + 1)
        if table.covered_since is not None:
            times.append(table.covered_since + settings.stuck_ms)
        if wrong := tracker.wrong:
            times.append(suspects_at(table))
        if tracker.men:
            times.append(own_position_at(table))
        if wrong or table.next_game.offered:
            times += (tracker.stirred + settings.settle_ms, tracker.stirred + settings.lift_ms)
        return min((when for when in times if when is not None and when > table.now), default=None)

    def scene(self, revision: int) -> Scene:
        table, record, tracker = self._table, self._table.record, self._table.tracker
        state, announcer, dialog, query = record.state, table.announcer, self._dialogs.current(), tracker.query
        guidance = guidance_for(table, query)
        if tracker.men:
            guidance = naming_chessmen(table, guidance)
        lights = lit(tracker.faulty, Light.UNSEEN) | guidance.lights
        if dialog is not None:
            squares = lit(dialog.replies[self._dialogs.selected(dialog)].squares, dialog.light)
            # A held piece's other targets stay lit beside the offer.
            lights = squares | lights if query and query.aloft else lights | squares
        sound, sounded_at = announcer.sound, announcer.sounded_at
        if guidance.refused:
            sound, sounded_at = Sound.WRONG, tracker.stirred + table.settings.settle_ms
        if self._drawn is None or self._drawn[0] is not state:
            self._drawn = state, Diagram.of(state), dict(state.marks())
        acts, time_left = self._counts_down_to(), record.clocks.time_left
        controls, shown, wanted = self._controls(dialog), announcer.dice, table.dice_wanted
        entered = wanted.faces(wanted.thrown) if wanted else ()
        return Scene(
            game=self._game,
            position=self._drawn[1],
            names=record.names,
            phase=self._phase(),
            actions=record.snapshot(),
            revision=revision,
            marks={} if table.setting_up else self._drawn[2],
            first_revision=revision - record.version,
            lights=lights,
            sensed=tracker.sensed,
            turn=(table.fighting and guidance.prompt.seat) or self._turn(),
            prompt=guidance.prompt,
            next_prompt=next_prompt(table),
            aside=guidance.aside,
            notice=table.notice or guidance.notice or self._odd_squares(),
            last=say("fight", words=shown.report) if table.fighting and wanted and shown.report else announcer.last,
            hint=table.coach.hint(record),
            grades=grades(table),
            placed_early=table.early.waiting,
            question=dialog and self._question(dialog),
            controls=controls,
            offers_lesson=table.offers_lesson,
            labels=_labels(dialog, controls, table.offers_lesson),
            opening=self._opening(),
            pages_turned=self._dialogs.pages_turned,
            dice=entered or shown.faces,
            spent=() if entered else shown.spent,
            rolls=record.rolls,
            countdown=None if acts is None else _seconds(acts - table.now),
            clocks=tuple(map(_seconds, record.clocks.left)),
            time_left=None if time_left is None else _seconds(time_left),
            sound=sound if table.settings.sound else None,
            sounded_at=sounded_at,
            settings=table.settings,
            seating=table.next_seating,
        )

    def _counts_down_to(self) -> int | None:
        query = self._table.tracker.query
        target = (query and query.countdown) or self._own.counts_down_to()
        return target if target is not None and target > self._table.now else None

    def _opening(self) -> bool:
        table, record = self._table, self._table.record
        early = table.setting_up or len(record.actions) - record.rolls < record.game.seats
        return early and not (record.paused or table.over or self._dialogs.menu)

    def _turn(self) -> int | None:
        next_game = self._table.next_game
        state = self._table.record.state if next_game.lifted is None else next_game.start
        return state.roller() if state.to_move == CHANCE else state.to_move

    def _phase(self) -> Phase:
        table = self._table
        if table.record.paused:
            return Phase.PAUSED
        if table.over:
            return Phase.OVER
        if table.setting_up:
            return Phase.SETUP
        return Phase.LEAD if table.leading else Phase.PLAY

    def _question(self, dialog: Dialog) -> Question:
        answers = (
            Answer(reply.label, {"do": "choose", "question": dialog.key, "index": index}, reply.actions)
            for index, reply in enumerate(dialog.replies)
        )
        back = dialog.back and Answer(dialog.back.label, {"do": "decline", "question": dialog.key})
        return Question(dialog.message, tuple(answers), self._dialogs.selected(dialog), back)

    def _controls(self, dialog: Dialog | None) -> tuple[Answer, ...]:
        table, record = self._table, self._table.record
        state, free = record.state, dialog is None and table.tracker.at_rest
        controls = []
        if dialog is None and table.fighting:
            controls.append(Answer(say("skip_fight"), {"do": "roll"}))
        elif free and state.to_move == CHANCE:
            controls.append(Answer(say("roll" if state.draw().faces else "draw_card"), {"do": "roll"}))
        elif free and (action := table.coach.proposal):
            controls.append(Answer(say("play_it"), {"do": "play", "action": action}, (action,)))
        elif dialog is None and record.committed < len(record.actions):
            controls.append(Answer(say("keep_move"), {"do": "keep"}))
        if self._dialogs.thrown or table.revisions.may_undo:
            controls.append(_UNDO)
        if self._dialogs.may_redo_a_die or table.revisions.may_redo:
            controls.append(_REDO)
        if not table.refuses_hint():
            controls.append(_HINT)
        if table.settings.dice == "typed" and self._dialogs.dice_entered:
            controls.append(Answer(say("correct_dice"), {"do": "retype_dice"}))
        for label, start in rematches(table) if state.to_move is None else ():
            seating = start.seating and start.seating.model_dump(exclude_defaults=True)
            command = {"do": "start", "game": start.game, "options": start.options, "seating": seating}
            controls.append(Answer(label, command | ({"starter": start.starter} if start.starter else {})))
        return tuple(controls)

    def _odd_squares(self) -> Message | None:
        table, tracker, state = self._table, self._table.tracker, self._table.record.state
        if tracker.faulty:
            return say("without", squares=named(state, tracker.faulty))
        if tracker.exchange and not (tracker.leading or table.over):
            square = next(squares_in(tracker.exchange))
            return say("exchange", square=state.game.grid.names[square], piece=state.board[square][0])
        if (flickering := tracker.flickering) is not None:
            return say("flickers", square=state.game.grid.names[flickering])
        unseen = tracker.unseen & ~state.game.unsensed
        an_arm = table.covered_since is not None and table.now < table.covered_since + table.settings.stuck_ms
        return say("cannot_see", squares=named(state, unseen)) if unseen and not an_arm else None


def _labels(dialog: Dialog | None, controls: tuple[Answer, ...], offers_lesson: bool) -> Labels:
    plain = _labels_unasked(tuple([control.label.id for control in controls]), offers_lesson)
    if dialog is None:
        return plain
    several = len(dialog.replies) > 1
    back = dialog.back.label if dialog.back else say("previous") if several else plain.back
    return Labels(back, say("next") if several else plain.next, say("ok"))


@cache
def _labels_unasked(possible: tuple[str, ...], offers_lesson: bool) -> Labels:
    hint = say("ask_hint") if "ask_hint" in possible else None
    undo = say("hold_undo") if "undo" in possible else say("hold_lesson") if offers_lesson else None
    ok = next((label for label in possible if label in _BY_OK), "hold_menu")
    return Labels(undo, hint, say(ok))


def _seconds(ms: int) -> int:
    return -(-ms // 1000)
