"""How each light and mark looks: a colour, and a rhythm so that colour is never the only difference."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from engine.squares import Square
from engine.terms import Mark
from glowboard.scene.scene import Light, Scene
from hw_config.sensor import Colour

PALETTES = ("standard", "colour-blind")
DARK: Colour = (0, 0, 0)
EDGE: Colour = (28, 24, 18)
"""The ring of squares round a game that is smaller than the board."""


class Rhythm(StrEnum):
    STEADY = "steady"
    FAINT = "faint"
    SLOW = "slow blink"
    FAST = "fast blink"


BEAT_MS = {Rhythm.SLOW: 600, Rhythm.FAST: 200}
"""How long a blink stays bright, and then low. Under three flashes a second, for photosensitive people."""
ALWAYS = 0xFF
_EIGHT_BEATS = {Rhythm.SLOW: 0b11001100, Rhythm.FAST: 0b10101010}
"""For lamps of one colour, which keep their own time."""
_FAINT = 0.25
# A blink dips but never goes out, so that a square is lit in its first frame whenever that comes.
_DIP = 0.2

_HUES: dict[str, Colour] = {
    "white": (255, 255, 255),
    "red": (255, 0, 0),
    "orange": (255, 100, 0),
    "yellow": (255, 210, 0),
    "green": (0, 255, 40),
    "cyan": (0, 220, 255),
    "blue": (0, 60, 255),
    "violet": (150, 0, 255),
    "pink": (255, 40, 150),
}


class _Entry(NamedTuple):
    standard: str
    colour_blind: str
    rhythm: Rhythm
    meaning: str


_ENTRIES: dict[Light | Mark, _Entry] = {
    Light.LIFTED: _Entry("white", "white", Rhythm.FAINT, "the lifted piece came from here"),
    Light.MOVE: _Entry("green", "blue", Rhythm.STEADY, "it may move here"),
    Light.CAPTURE: _Entry("red", "orange", Rhythm.FAST, "it may take this piece"),
    Light.SPECIAL: _Entry("violet", "white", Rhythm.SLOW, "it has a special move here"),
    Light.THREAT: _Entry("orange", "yellow", Rhythm.SLOW, "the lifted or fighting piece threatens this one"),
    Light.TAKER: _Entry("red", "orange", Rhythm.FAST, "this piece may take it"),
    Light.LAST: _Entry("cyan", "cyan", Rhythm.FAINT, "the last move"),
    Light.LIFT: _Entry("orange", "yellow", Rhythm.SLOW, "lift this piece"),
    Light.PLACE: _Entry("green", "blue", Rhythm.STEADY, "put the piece here"),
    Light.LATER: _Entry("white", "white", Rhythm.FAINT, "another piece goes here later"),
    Light.WRONG: _Entry("red", "orange", Rhythm.FAST, "this square is wrong"),
    Light.ASKED: _Entry("violet", "white", Rhythm.SLOW, "the selected answer"),
    Light.HINT: _Entry("cyan", "cyan", Rhythm.SLOW, "a hint"),
    Light.GOOD: _Entry("green", "blue", Rhythm.STEADY, "a good move"),
    Light.FAIR: _Entry("yellow", "white", Rhythm.SLOW, "a fair move"),
    Light.BAD: _Entry("red", "orange", Rhythm.FAST, "a poor move"),
    Light.DANGER: _Entry("orange", "yellow", Rhythm.SLOW, "in danger"),
    Light.UNSEEN: _Entry("pink", "pink", Rhythm.FAINT, "the board cannot sense this square"),
    Light.SHOWN: _Entry("white", "white", Rhythm.STEADY, "a piece that is named"),
    Light.WINNER: _Entry("yellow", "yellow", Rhythm.STEADY, "the winner's pieces"),
    Mark.GOAL: _Entry("yellow", "yellow", Rhythm.FAINT, "a goal: the cake, or a haven"),
    Mark.ZONE: _Entry("green", "blue", Rhythm.FAINT, "the next piece may go here"),
    Mark.HOT: _Entry("orange", "orange", Rhythm.STEADY, "open to a counterattack"),
    Mark.CHECK: _Entry("red", "orange", Rhythm.STEADY, "in check"),
    Mark.FLAG: _Entry("yellow", "yellow", Rhythm.STEADY, "a flag lies here"),
    Mark.CARRIER: _Entry("pink", "white", Rhythm.STEADY, "this piece carries a flag"),
    Mark.CREW: _Entry("violet", "yellow", Rhythm.FAINT, "a crew of two"),
    Mark.HELL: _Entry("red", "orange", Rhythm.FAINT, "hell: captives go here"),
    Mark.MOUNTAIN: _Entry("white", "white", Rhythm.FAINT, "a mountain"),
    Mark.WATER: _Entry("blue", "blue", Rhythm.FAINT, "water"),
    Mark.FOREST: _Entry("green", "green", Rhythm.FAINT, "a forest"),
    Mark.ROOM: _Entry("white", "white", Rhythm.FAINT, "a room of eggs or larvae"),
    Mark.PEST: _Entry("pink", "orange", Rhythm.STEADY, "a pest is in this room"),
    Mark.HIT: _Entry("green", "blue", Rhythm.STEADY, "a bomb here is a hit"),
    Mark.OOPS: _Entry("red", "orange", Rhythm.STEADY, "a bomb here is an oops"),
    Mark.MISS: _Entry("white", "white", Rhythm.FAINT, "a bomb here is a miss"),
    Mark.CLOSING: _Entry("orange", "yellow", Rhythm.STEADY, "about to close: a piece left here is lost"),
    Mark.CLOSED: _Entry("red", "orange", Rhythm.FAINT, "closed: no piece may go here"),
}
_BEATS = {shown: BEAT_MS[entry.rhythm] for shown, entry in _ENTRIES.items() if entry.rhythm in BEAT_MS}
_PRIORITIES: tuple[set[Light | Mark], ...] = (
    {Light.WRONG, Light.LIFT, Light.PLACE, Light.SHOWN},
    {Light.MOVE, Light.CAPTURE, Light.SPECIAL, Light.THREAT, Light.TAKER, Light.GOOD, Light.FAIR, Light.BAD},
    {Light.ASKED, Light.HINT},
    {Light.WINNER, Light.DANGER, Mark.HOT, Mark.CHECK, Mark.ZONE, Mark.HIT, Mark.OOPS, Mark.CLOSING},
    {Light.LIFTED, Light.LAST, Light.LATER, Light.UNSEEN},
)
"""For lamps that cannot tell meanings apart by colour. What is in none of these is only scenery."""


class Appearance(NamedTuple):
    hue: str
    """The colour's name."""
    colour: Colour
    """At full strength, whatever the rhythm."""
    rhythm: Rhythm
    meaning: str

    def at(self, now: int) -> Colour:
        if self.rhythm is Rhythm.FAINT:
            return _dimmed(self.colour, _FAINT)
        dips = self.rhythm in BEAT_MS and now // BEAT_MS[self.rhythm] % 2
        return _dimmed(self.colour, _DIP) if dips else self.colour


def _dimmed(colour: Colour, share: float) -> Colour:
    red, green, blue = colour
    return round(red * share), round(green * share), round(blue * share)


def look(shown: Light | Mark, palette: str = "standard") -> Appearance:
    entry = _ENTRIES[shown]
    hue = (entry.standard, entry.colour_blind)[PALETTES.index(palette)]
    return Appearance(hue, _HUES[hue], entry.rhythm, entry.meaning)


_CYCLE_MS = 2 * BEAT_MS[Rhythm.SLOW]


@cache
def _frame(palette: str, now: int) -> dict[Light | Mark, Colour]:
    return {shown: look(shown, palette).at(now) for shown in _ENTRIES}


def colours(scene: Scene, palette: str, now: int) -> list[Colour]:
    """A colour for each of the game's squares at that millisecond. Lights cover marks."""
    frame = _frame(palette, now % _CYCLE_MS - now % BEAT_MS[Rhythm.FAST])
    squares = [DARK] * scene.game.size**2
    for square, mark in scene.marks.items():
        squares[square] = frame[mark]
    for square, light in scene.lights.items():
        squares[square] = frame[light]
    return squares


def rhythms(scene: Scene) -> dict[Square, int]:
    """For lamps of one colour: only the meanings that matter most just now, each in its rhythm."""
    shown: dict[Square, Light | Mark] = {**scene.marks, **scene.lights}
    foremost = next((rank for rank in _PRIORITIES if not rank.isdisjoint(shown.values())), set())
    return {square: _EIGHT_BEATS.get(_ENTRIES[it].rhythm, ALWAYS) for square, it in shown.items() if it in foremost}


def next_change(scene: Scene, now: int) -> int | None:
    """The time, later than `now`, at which `colours` next differs. None when nothing blinks; marks never do."""
    beat = min((_BEATS[light] for light in scene.lights.values() if light in _BEATS), default=None)
    return None if beat is None else now - now % beat + beat


def legend(palette: str = "standard") -> dict[Light | Mark, str]:
    """Each light and mark in words, such as "red, fast blink: it may take this piece"."""
    looks = {shown: look(shown, palette) for shown in _ENTRIES}
    return {shown: f"{it.hue}, {it.rhythm}: {it.meaning}" for shown, it in looks.items()}
