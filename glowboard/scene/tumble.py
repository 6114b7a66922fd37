"""A new roll tumbles for a moment before it lands. Each device that shows dice keeps its own time for that."""

from glowboard.scene.captions import is_die
from glowboard.scene.scene import Scene

FRAME_SECONDS = 0.12
FRAMES = 4
_FACES = "152643"


class Tumble:
    def __init__(self) -> None:
        self._seen: tuple[int, int] | None = None
        self._since: float | None = None

    def frame(self, scene: Scene, now: float) -> tuple[Scene, float | None]:
        """The scene to draw at that second, and how soon the next is due; None once the dice lie still."""
        seen, self._seen = self._seen, (scene.first_revision, scene.rolls)
        if seen != self._seen:
            rolled = seen is not None and seen[0] == scene.first_revision and seen[1] < scene.rolls
            # Whoever has set the dice not to wait wants no show either.
            watched = scene.settings.show_roll_ms > 1000 * FRAMES * FRAME_SECONDS
            self._since = now if rolled and watched else None
        if self._since is None or not (scene.dice and all(map(is_die, scene.dice))):
            return scene, None
        frame, into = divmod(now - self._since, FRAME_SECONDS)
        if frame >= FRAMES:
            return scene, None
        faces = (_FACES.replace(face, "")[(int(frame) + 2 * place) % 5] for place, face in enumerate(scene.dice))
        return scene._replace(dice=tuple(faces), spent=()), FRAME_SECONDS - into
