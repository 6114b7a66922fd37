"""The scene in a lesson: the table's own, with the step's words and lights wherever the board wants nothing else."""

from engine.game import State
from engine.squares import Square
from engine.terms import Style
from glowboard.scene.captions import ADVICE, LIFTED
from glowboard.scene.message import say
from glowboard.scene.scene import Answer, Labels, LessonPlace, Light, Scene, Sound
from glowboard.table.dialog import Dialog
from glowboard.table.dialogs import Dialogs
from glowboard.table.lesson.progress import Progress
from glowboard.table.own_actions import OwnActions
from glowboard.table.table import Table
from glowboard.table.view import TableView

_GIVE_WAY = ("turn", "chance_due", "about_to_roll", "about_to_draw", "won", "drawn", *LIFTED)
"""The table's prompts whose place the step's words take."""


class LessonView(TableView):
    def __init__(self, table: Table, dialogs: Dialogs, own: OwnActions, progress: Progress) -> None:
        super().__init__(table, dialogs, own)
        self._progress = progress

    def scene(self, revision: int) -> Scene:
        scene, progress, step = super().scene(revision), self._progress, self._progress.step
        title, number = ("The end", 0) if progress.at_the_end else (step.title, step.number)
        place = LessonPlace(
            title,
            number,
            progress.lesson.steps[-1].number,
            progress.reading,
            bool(progress.wanted),
            progress.lesson.puzzles,
        )
        scene = scene._replace(lesson=place, labels=self._labels(scene), next_prompt=None, aside=None, opening=False)
        if not progress.begun:
            scene = scene._replace(last=None, sound=scene.sound if scene.sound is Sound.WRONG else None)
        return self._to_read(scene) if progress.reading else self._to_play(scene)

    def _to_read(self, scene: Scene) -> Scene:
        progress = self._progress
        if progress.sets_up and self._table.next_game.last_move.led:
            return scene._replace(prompt=progress.words)
        lights = {at: it for at, it in scene.lights.items() if progress.sets_up and it in (Light.LAST, Light.WINNER)}
        sound = None if scene.sound is Sound.WRONG else scene.sound
        return scene._replace(prompt=progress.words, lights=lights, notice=None, sound=sound)

    def _to_play(self, scene: Scene) -> Scene:
        progress, record = self._progress, self._table.record
        assert scene.prompt is not None
        action = progress.wanted[0] if progress.wanted and not progress.lesson.puzzles else None
        complaint = scene.notice if scene.notice and scene.notice.id not in ADVICE else None
        scene = scene._replace(hint=action, notice=complaint or progress.refusal or scene.notice)
        if progress.refusal and self._table.settings.sound:
            scene = scene._replace(sound=Sound.WRONG)
        if self._table.setting_up and scene.prompt and scene.prompt.id == "carry":
            # The piece that has to go may be of another kind than the one that is wanted.
            scene = scene._replace(prompt=scene.prompt._replace(id="clear_and_put"))
        if self._table.fighting or (scene.prompt and scene.prompt.id not in _GIVE_WAY):
            return scene._replace(next_prompt=progress.words if self._table.tracker.leading else None)
        lights: dict[Square, Light] = {
            at: it for at, it in scene.lights.items() if it not in (Light.LAST, Light.WINNER)
        }
        if progress.on_the_way:
            before, made = record.state_at(len(record.actions) - 1), record.actions[-1]
            ends = before.gesture(made).aim, before.gesture(progress.left[0].action).aim
            lights |= {at: it for at, it in zip(ends, (Light.LIFT, Light.PLACE), strict=True) if at is not None}
        elif action:
            lifted = scene.prompt is not None and scene.prompt.id in LIFTED
            # Among a lifted piece's own lights, the wanted square must stand out.
            shown = {Light.LIFT: Light.LIFT, Light.PLACE: Light.HINT if lifted else Light.PLACE}
            wanted = _lights_for(record.state, action).items()
            lights |= {at: shown[it] for at, it in wanted if lights.get(at) is not Light.LIFTED}
        return scene._replace(prompt=progress.words, lights=lights)

    def _counts_down_to(self) -> int | None:
        """The lesson's own short waits are not counted down."""
        query = self._table.tracker.query
        return query.countdown if query and query.countdown and query.countdown > self._table.now else None

    def _controls(self, dialog: Dialog | None) -> tuple[Answer, ...]:
        progress = self._progress
        ways = {"back": say("lesson_back")} if progress.index else {}
        if not progress.at_the_end:
            ways["next"] = say("lesson_next" if progress.reading else "lesson_skip")
        ways["leave"] = say("lesson_leave")
        controls = [Answer(label, {"do": "lesson", "go": way}) for way, label in ways.items()]
        if progress.lesson.puzzles and progress.wanted:
            controls.append(Answer(say("lesson_show"), {"do": "play", "action": progress.wanted[0]}))
        return tuple(controls)

    def _labels(self, scene: Scene) -> Labels:
        if scene.question:
            return scene.labels._replace(next=scene.labels.next or say("lesson_skip"))
        back = say("lesson_back" if self._progress.index or self._progress.begun else "leave")
        if self._progress.reading:
            return Labels(back, None, say("lesson_next"))
        return Labels(back, say("lesson_skip"), say("hold_menu"))


def _lights_for(state: State, action: str) -> dict[Square, Light]:
    """As players would make it: where carrying one piece says it all, the table leads the rest afterwards."""
    gesture = state.gesture(action)
    if gesture.style is Style.CAPTURE and not gesture.carries and gesture.handle is not None:
        return {gesture.handle: Light.LIFT}  # It leaves every piece where it is, so a lift has it offered.
    carries = (gesture.shortcut,) if gesture.shortcut else gesture.carries
    lights = {source: Light.LIFT for source, _ in carries if source is not None}
    return lights | {target: Light.PLACE for _, target in carries if target is not None}
