"""What was last seen of each square, since when, and how much it weighs against a history that it contradicts.

Weights are natural logarithms of odds. A misreading lasts, so more pictures of it add nothing to its weight.
"""

from dataclasses import dataclass, replace

from engine.squares import Square, mask_of, squares_in
from glowboard.tracker.camera.looks import Look
from hw_config.reading import DARK, EMPTY, LIGHT, OCCUPIED, SURE, UNKNOWN, Reading

HEAVIEST = 5.0
HEAVIEST_SHADE = 4.0
PLAIN = 3.0
"""A square that weighs this much has been clearly seen."""
SUSPECT = 1.5
"""The most that a square weighs when it reads as it did when it was found to be misread."""
SUSPECT_FOR = 2
"""Actions after a misreading for which it is expected again."""
GLIMPSE_MS = 400
"""What is seen for less than this weighs less, once it is over."""
_QUICK_MS = 1000
_UNSURE_SHARE = 12
"""With more than one square in this many unseen, something is over the board."""
_HAND = 3
"""In squares."""
_MOST_STAGES = 4
NEVER = -(10**9)


@dataclass(slots=True)
class Sighting:
    letter: str = UNKNOWN
    piece: float = 0
    """The weight of there being a piece, or of there being none."""
    shade: float = 0
    """That of its shade. On an empty square, how much less that weighs against a piece of the shade `faint`."""
    since: int = NEVER
    until: int = NEVER
    """When the square was last in view. It is kept up only as pictures come."""
    before: int = NEVER
    """Until when the square was clearly seen as something else."""
    was_empty: bool = False
    faint: str = UNKNOWN
    fainter: tuple["Sighting", ...] = ()
    """How it was before each time that it grew plainer."""
    grew: int = NEVER
    """When it last did."""
    faded: int = NEVER
    """Until when it was clearly bare, or clearly taken, if it has grown fainter since."""


class Sightings:
    def __init__(self, size: int) -> None:
        self._size = size
        self.of = [Sighting() for _ in range(size**2)]
        self.seen = Look(0, 0, 0)
        """Each square as it was when last in view."""
        self.empty = 0
        self.visible = 0
        """The squares of which the last picture says something."""
        self.unsure = 0
        """Those for which it gives no letter, even if it leans one way."""
        self._blind = 0
        """How many squares have neither a letter nor a lean."""
        self._misread: dict[tuple[Square, bool], int] = {}
        """The length of the record when a square was last found to be misread as occupied, or as empty."""

    @property
    def ever_seen(self) -> bool:
        return bool(self.empty | self.seen.occupied)

    @property
    def wholly_seen(self) -> bool:
        """Whether all but a few squares have been seen at some time."""
        return (self._size**2 - (self.empty | self.seen.occupied).bit_count()) * _UNSURE_SHARE <= self._size**2

    @property
    def covered(self) -> bool:
        return self._blind * _UNSURE_SHARE > self._size**2

    @property
    def reached_into(self) -> bool:
        """Whether as much as a hand is over the board."""
        return self._blind >= _HAND

    @property
    def sided(self) -> int:
        return self.seen.light | self.seen.dark

    def assume(self, look: Look) -> None:
        """Until the first picture, the pieces are taken to stand so."""
        self.take(look.reading(self._size, 0), NEVER, 0)

    def take(self, reading: Reading, now: int, ignored: int) -> tuple[dict[Square, Sighting], int]:
        """Returns the sightings that this picture has ended, and a mask of all the squares on which it has news."""
        ended, news, visible = {}, 0, 0
        for square, old in enumerate(self.of):
            if self.visible >> square & 1:
                old.until = now
            piece, light = reading.odds_on(square)
            if not piece or ignored >> square & 1:
                continue
            visible |= 1 << square
            letter = EMPTY if piece < 0 else LIGHT if light > 0 else DARK if light < 0 else OCCUPIED
            if letter == OCCUPIED and old.letter in (LIGHT, DARK):
                letter = old.letter
            weights = abs(piece) * HEAVIEST / SURE, abs(light) * HEAVIEST_SHADE / SURE
            faint = UNKNOWN if piece > 0 or not light else LIGHT if light > 0 else DARK
            if faint != UNKNOWN:
                weights = weights[0], min(abs(light), abs(piece) - 1) * HEAVIEST / SURE
            if letter != old.letter and (old.letter != OCCUPIED or letter == EMPTY):
                ended[square], news = old, news | 1 << square
                clear, faded = (old.piece, old.faded) if EMPTY in (letter, old.letter) else (old.shade, NEVER)
                before = old.until if clear >= PLAIN else faded
                self.of[square] = Sighting(letter, *weights, now, now, before, old.letter == EMPTY, faint)
            else:
                news |= ((letter, *weights) != (old.letter, old.piece, old.shade)) << square
                if weights[0] > old.piece or (weights[1] > old.shade and letter != EMPTY):
                    old.fainter, old.grew = (*old.fainter[-_MOST_STAGES:], replace(old, fainter=())), now
                old.faded = old.until if weights[0] < PLAIN <= old.piece else old.faded
                old.letter, (old.piece, old.shade), old.until, old.faint = letter, weights, now, faint
        self.visible, self.unsure = visible, reading.mask(UNKNOWN) & ~ignored
        self._blind = (self.unsure & ~visible).bit_count()
        light, dark = (
            mask_of(at for at, it in enumerate(self.of) if it.letter == s and it.shade) for s in (LIGHT, DARK)
        )
        self.empty = mask_of(square for square, it in enumerate(self.of) if it.letter == EMPTY)
        self.seen = Look(mask_of(at for at, it in enumerate(self.of) if it.letter not in (EMPTY, UNKNOWN)), light, dark)
        return ended, news

    def against(self, look: Look) -> int:
        """The squares whose last sighting contradicts it."""
        seen = self.seen
        shades = look.light & seen.dark | look.dark & seen.light
        return look.occupied & self.empty | ~look.occupied & seen.occupied | shades

    def weight(self, square: Square, look: Look, sighting: Sighting | None = None) -> float:
        """That of a sighting against a look which it contradicts."""
        it = sighting or self.of[square]
        piece = it.letter != EMPTY
        weight = min(it.piece, it.shade) if piece and look.occupied >> square & 1 else it.piece
        if it.faint != UNKNOWN and (look.light if it.faint == LIGHT else look.dark) >> square & 1:
            weight -= it.shade
        return min(weight, SUSPECT) if (square, piece) in self._misread else weight

    def course(self, square: Square, look: Look) -> list[tuple[int, float]]:
        """Since when the square has contradicted the look with each weight that it has had."""
        it = self.of[square]
        stages = [*it.fainter, it]
        times = [it.since, *(each.grew for each in stages[1:])]
        return [(since, self.weight(square, look, each)) for since, each in zip(times, stages, strict=True)]

    def weigh(self, squares: int, look: Look) -> float:
        return sum(self.weight(square, look) for square in squares_in(squares))

    def plain(self, squares: int, look: Look) -> int:
        """Those of the squares that clearly contradict the look."""
        return mask_of(square for square in squares_in(squares) if self.weight(square, look) >= PLAIN)

    def showing(self, squares: int, before: Look, after: Look) -> int:
        """Those of the squares that bear out this change. A faint piece does not, nor one of the wrong shade."""
        against, replaced = self.against(after) & squares, self.against(before)
        shown = squares & ~(against & (self.empty | ~after.occupied) | self.plain(against, after))
        for square in squares_in(shown & after.occupied):
            if not replaced >> square & 1 or self.weight(square, before) <= SUSPECT:
                shown ^= 1 << square
        return shown

    def unchanged_until(self, squares: int, look: Look, now: int) -> int:
        """Until when all these squares were clearly as that look has them."""
        changed, times = self.against(look), []
        for square in squares_in(squares):
            it = self.of[square]
            if not changed >> square & 1:
                times.append(self.last_seen(square, now) if it.piece >= PLAIN else it.faded)
            else:
                times.append(it.before if it.was_empty != bool(look.occupied >> square & 1) else NEVER)
        return min(times, default=NEVER)

    def held_early(self, sources: int, arrivals: int, look: Look, answered: int) -> float:
        """What it weighs that a piece was gone, and not yet set down, when the action that it answers was first seen.

        `answered` has that action's squares. Few players are so quick, so the piece was more likely misread.
        """
        came = min((self.of[square].since for square in squares_in(answered)), default=NEVER)
        if came == NEVER or self.newest(arrivals) < came + _QUICK_MS:
            return 0
        early = (it for it in squares_in(sources & self.empty & ~answered) if self.of[it].since <= came)
        return sum(max(0, self.weight(square, look) - SUSPECT) for square in early)

    def displaced(self, squares: int, look: Look) -> int:
        """How many pieces have plainly left one of these squares for another."""
        plain, seen = self.plain(squares, look), self.seen
        gone, come = plain & self.empty, plain & ~self.empty
        if gone & ~(look.light | look.dark) or come & ~self.sided:
            return min(gone.bit_count(), come.bit_count())
        shades = ((look.light, seen.light), (look.dark, seen.dark))
        return sum(min((gone & left).bit_count(), (come & arrived).bit_count()) for left, arrived in shades)

    def last_seen(self, square: Square, now: int) -> int:
        return now if self.visible >> square & 1 else self.of[square].until

    def newest(self, squares: int) -> int:
        """When the last of these squares came to look as it does."""
        return max((self.of[square].since for square in squares_in(squares)), default=NEVER)

    def suspect(self, squares: int, count: int) -> None:
        """These are misread, now that the record has so many actions."""
        self._misread = {key: at for key, at in self._misread.items() if abs(count - at) <= SUSPECT_FOR}
        self._misread |= {(square, self.of[square].letter != EMPTY): count for square in squares_in(squares)}

    def trust(self, squares: int) -> None:
        """An action has changed these, so what was misread of them is no longer there."""
        self._misread = {key: at for key, at in self._misread.items() if not squares >> key[0] & 1}

    def unreliable(self, square: Square) -> bool:
        return (square, True) in self._misread or (square, False) in self._misread

    def suspects(self, squares: int) -> int:
        """Those of the squares that read as they did when they were misread."""
        return mask_of(it for it in squares_in(squares) if (it, self.of[it].letter != EMPTY) in self._misread)
