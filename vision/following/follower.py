"""Frames in, readings out.

The network runs only when squares have changed and come to rest, and now and then besides. Until then, and wherever
a hand is or may be, squares read UNKNOWN: a wrong letter can make a wrong move, but UNKNOWN only delays the right one.
"""

from collections.abc import Iterable

import numpy as np

from hw_config.reading import EMPTY, UNKNOWN, Reading
from hw_config.sensor import Lesson
from vision.errors import VisionError
from vision.following.arrivals import BY_HAND, BY_ITSELF, Arrivals
from vision.following.board_grid import BoardGrid
from vision.following.changes import crossed, difference, thumbnail
from vision.following.facing import slid_by, turned_afar, turned_by, turns_to_show
from vision.following.faint import Faintness
from vision.following.fingers import Fingers
from vision.following.light import Exposure, LightMemory
from vision.following.motion import REST_MS, Motion
from vision.following.odds import OddsKeeper
from vision.following.unchanged import LastAgreed
from vision.images import Image
from vision.squares.lessons import Lessons, letters_of, shows
from vision.squares.network import Network, Sight, shipped
from vision.squares.reader import SquareLogits, around, contradicts, joined, judge
from vision.squares.view import View

BUSY_MS = 170
"""While anything moves, the network runs no more often than this."""
REFRESH_MS = 2000
SEARCH_MS, REALIGN_MS = 1000, 200
"""The wait after a search that has failed, and after one that has not."""
PAUSE_MS = 500
"""A photo that comes so long after the last is read even if it looks the same."""
GONE_MS = 4000
"""A board that is out of sight for so long is reported."""

# The logits that it takes to say that a square is as it was, that it has changed, and either while its LED is on.
_KEEP, _CHANGE, _IF_LIT = 0.15, 1.0, 2.5
_FAINT_CHANGE = 0.6
"""Worth a look, though the square is not blanked meanwhile: an ivory pawn on a light square may be no more."""
_LIT_MS = 1500
"""An LED counts as lit for so long afterwards: it may be blinking, and frames arrive late."""


class Follower:
    def __init__(self, placement: BoardGrid, network: Network | None = None) -> None:
        self.placement = placement
        self._network = network or shipped()
        self._size = placement.size
        count = self._size**2
        self._lessons = Lessons()
        self._expected: Reading | None = None
        self._letters: Image = np.full(count, UNKNOWN)
        self._believed: Image = np.full(count, UNKNOWN)
        """Each square's last letter but UNKNOWN."""
        self._proposed: Image = np.full(count, UNKNOWN)
        self._likeliest: Image = np.full(count, UNKNOWN)
        self._confirmed: Image = np.full(count, UNKNOWN)
        self._heights: tuple[float, ...] = ()
        self._sight: Sight | None = None
        self._verdict: SquareLogits | None = None
        self._agreed: LastAgreed | None = None
        self._scene: Exposure | None = None
        self._light = LightMemory(count)
        self._fingers = Fingers()
        self._arrivals = Arrivals(self._size)
        self._tricks: Image = np.zeros(count, bool)
        """The squares whose change the light or a fingertip may explain."""
        self._visible: Image = np.zeros(count, bool)
        """The squares that `_sight` saw at rest and clear of hands."""
        self._motion = Motion(count)
        self._arm_seen = False
        self._read_as: Image | None = None
        self._bare_as: Image | None = None
        """Each square's thumbnail when it was last read clear of hands."""
        self._odds = OddsKeeper(count)
        self._stale: Image = np.ones(count, bool)
        self._faintness = Faintness(self._size)
        self._plain: Image = np.full(count, UNKNOWN)
        """The letters of which the last look was very sure."""
        self._lit: Image = np.full(count, -np.inf)
        self._looked = self._search_due = self._last_came = -np.inf
        self._missing_since: int | None = None
        self._why = ""
        self._before_it_moved: tuple[View, float] | None = None
        """The grid and its fit, until the pieces have shown which way round the new one lies."""

    @property
    def reading(self) -> Reading:
        return Reading(self._size, "".join(np.where(self._stale, UNKNOWN, self._letters)), self._odds.less(self._stale))

    @property
    def taught(self) -> bool:
        return bool(self._lessons)

    @property
    def sides_swapped(self) -> bool:
        return self._lessons.swapped

    @property
    def clear(self) -> bool:
        """Whether the whole board has been read at rest, with no hand over it."""
        return bool((self._visible & ~self._stale).all())

    @property
    def likeliest(self) -> Reading:
        """The last look's best guess, doubtful squares and all."""
        return Reading(self._size, "".join(self._likeliest))

    def see(self, image: Image, ms: int, lit: Iterable[int] = (), *, alone: bool = False) -> Reading:
        """Takes the next frame, with the squares whose LEDs are on. Raises VisionError while there is no board.

        A frame that stands `alone` is read at once, as no other may come to show that it is at rest.
        """
        self._lit[list(lit)] = ms
        glowing, paused, self._last_came = ms - self._lit < _LIT_MS, ms - self._last_came >= PAUSE_MS, ms
        if self.placement.view is None:
            self._search_due = ms if alone and paused else self._search_due
            self._find(image, ms)
        small, previous = self._thumbnail(image), self._motion.previous
        if alone and (paused or previous is None or difference(small, previous).max() > _FAINT_CHANGE):
            self._see_alone(image, ms, glowing)
        else:
            self._see_in_a_row(image, small, ms, glowing)
        if self._missing_since is not None and ms - self._missing_since >= GONE_MS:
            raise VisionError("the board is out of sight")
        return self.reading

    def see_photo(self, image: Image) -> Reading:
        """Takes a picture that stands alone: it may be from another place, and any time may have passed."""
        if not self._see_alone(image, 0, np.zeros(self._size**2, bool)):
            raise VisionError("the board is out of sight")
        return self.reading

    def _see_alone(self, image: Image, ms: int, glowing: Image) -> bool:
        flat = self.placement.start(image).flatten(image)
        self._looked, self._search_due = ms, -np.inf
        self._arrivals.look_away()
        if (aligned := self._aligned(image, flat, ms, upset=self._sight is not None)) is None:
            self._motion.previous = self._thumbnail(image)
            return False
        everywhere = np.ones(self._size**2, bool)
        self._read(*self._look(aligned, image, twice=True, at_rest=True), image, everywhere, everywhere, glowing)
        return True

    def _see_in_a_row(self, image: Image, small: Image, ms: int, glowing: Image) -> None:
        view = self.placement.start(image)
        still, calm, restless, moving = self._motion.note(small, ms)
        # With no arm over the board's edge, what stirs can only be a light.
        unhanded = not (calm.all() or self._arm_seen or self._bare_as is None or crossed(view, small, self._bare_as))
        flickering = ~calm & (around(glowing) | restless | unhanded)
        amount = np.full(len(still), np.inf) if self._read_as is None else difference(small, self._read_as)
        changed = amount > 1
        self._arrivals.watch(moving, changed, ms)
        # An LED alone must not blank its square at every blink, but a hand that comes by must.
        self._stale |= changed & (~flickering | around(changed & ~flickering & ~still))
        readable = still | flickering
        unread = self._stale | (self._letters != self._proposed)
        owed = (unread | (amount > _FAINT_CHANGE)) & readable
        if owed.any() and not readable.all():
            owed &= self._news_beside_an_arm(small, readable)
        pause = REFRESH_MS if not owed.any() else REST_MS if still.all() else BUSY_MS
        if ms - self._looked >= pause and readable.mean() > 0.5:
            self._looked = ms
            upset = self._read_as is not None and (changed & still).mean() > 0.4
            if (aligned := self._aligned(image, view.flatten(image), ms, upset)) is not None:
                verdict, flat = self._look(aligned, image, twice=False, at_rest=bool(readable.all()))
                self._read(verdict, flat, image, readable, still, glowing)

    def learn(self, lesson: Lesson) -> None:
        (self.confirm if lesson.confirmed else self.expect)(lesson.position)

    def confirm(self, position: Reading) -> None:
        """A position that the readings have shown. It teaches for as long as they go on showing it."""
        wanted = letters_of(position)
        played = contradicts(wanted, self._confirmed).any()
        moved_on, self._expected, self._confirmed = wanted != self._confirmed, None, wanted
        self._heights = position.heights
        self._learn(moved_on)
        if played or self._agreed is None:
            self._note_agreement()

    def expect(self, position: Reading | None) -> None:
        """The position that is awaited. When a picture plausibly shows it, its pieces are learnt, whatever they are."""
        if position != self._expected:
            self._expected, self._looked = position, -np.inf

    def teach(self, position: Reading) -> None:
        """Starts afresh from the last picture, which shows this position whatever it seemed to show."""
        if self._sight is not None:
            self._expected, self._lessons = None, Lessons()
            self._lessons.learn(self._sight, position, self._visible)
            self._forget_the_squares()
            self._believe(np.where(self._visible, letters_of(position), UNKNOWN))
            self._confirmed, self._heights = letters_of(position), position.heights
            self._letters = self._proposed = self._likeliest = (verdict := judge(self._sight, self._lessons)).letters()
            self._odds.note(verdict, self._letters, verdict.hidden)
            self._verdict = verdict
            self._note_agreement()

    def _note_agreement(self) -> None:
        if self._read_as is not None and self._verdict is not None:
            squares = self._visible & ~self._stale & (self._letters != UNKNOWN) & (self._confirmed != UNKNOWN)
            squares &= ~contradicts(self._letters, self._confirmed)
            self._agreed = LastAgreed(self._read_as, self._verdict, squares)

    def _forget_the_squares(self) -> None:
        count = self._size**2
        self._believed, self._tricks, self._light = np.full(count, UNKNOWN), np.zeros(count, bool), LightMemory(count)
        self._faintness, self._agreed = Faintness(self._size), None

    def _learn(self, settled: Image | bool) -> None:
        wanted = self._confirmed
        if self._sight is None or contradicts(self._letters, wanted).any():
            return
        # A doubtful square that no action has settled may hold a piece that has just come.
        agrees = np.where(settled, ~contradicts(self._plain, wanted), ~contradicts(self._likeliest, wanted))
        sure = self._visible & ~self._stale & agrees
        self._lessons.learn(self._sight, Reading(self._size, "".join(wanted), heights=self._heights), sure)
        self._believe(np.where(sure, wanted, UNKNOWN))

    def _believe(self, letters: Image) -> None:
        assert self._scene is not None and self._sight is not None
        self._faintness.learn(self._sight.occupied, letters)
        self._believed = np.where(letters == UNKNOWN, self._believed, letters)
        self._light.note(self._scene, letters)

    def _news_beside_an_arm(self, small: Image, readable: Image) -> Image:
        """The squares that look new and are no part of what moves. An arm on its way is not worth a look."""
        if self._bare_as is None:
            return ~around(~readable)
        amount = difference(small, self._bare_as)
        arm = joined((amount > 1) | ~readable, ~readable)
        return np.asarray((amount > _FAINT_CHANGE) & ~around(arm))

    def _keep_bare(self, small: Image) -> None:
        bare = self._visible & (self._letters != UNKNOWN)
        self._bare_as = small if self._bare_as is None else np.where(bare[:, None, None], small, self._bare_as)

    def _find(self, image: Image, ms: int) -> None:
        if ms < self._search_due:
            raise VisionError(self._why)
        try:
            self.placement.start(image)
        except VisionError as error:
            self._why, self._search_due = str(error), ms + SEARCH_MS
            raise

    def _thumbnail(self, image: Image) -> Image:
        view = self.placement.start(image)
        return thumbnail(view, view.glance(image))

    def _aligned(self, image: Image, flat: Image, ms: int, upset: bool) -> Image | None:
        """The flat picture after following any nudge, or None if the board is not where it should be."""
        placement = self.placement
        if upset or placement.slipped(flat):
            if ms >= self._search_due:
                before = self._before_it_moved or (placement.start(image), placement.usual)
                if moved := placement.realign(image, flat):
                    flat, self._before_it_moved = placement.start(image).flatten(image), before
                self._search_due = ms + (REALIGN_MS if moved or not placement.slipped(flat) else SEARCH_MS)
            elif upset:
                return None
        if placement.holds(flat):
            self._missing_since = None
            return flat
        self._missing_since = ms if self._missing_since is None else self._missing_since
        self._stale[:] = True
        return None

    def _look(self, flat: Image, image: Image, twice: bool, at_rest: bool) -> tuple[SquareLogits, Image]:
        """Puts right a grid that the pieces contradict, so it also returns the flat picture that it ends on."""
        placement = self.placement

        def look() -> SquareLogits:
            self._sight = self._network.look(placement.start(image), flat, twice=twice)
            return judge(self._sight, self._lessons)

        verdict = look()
        awaited = letters_of(self._expected) if self._expected and at_rest and placement.may_turn else None
        known = self._believed if self._before_it_moved else None if self.taught else awaited
        if known is not None and (slid := slid_by(verdict.letters(), known)) and placement.slide(image, *slid):
            flat, self._bare_as = placement.start(image).flatten(image), None
            verdict = look()
        quarters, plain = self._turned(verdict)
        if not plain and verdict.hidden.any():
            return verdict._replace(hidden=np.ones_like(verdict.hidden)), flat
        if not quarters and awaited is not None:
            assert self._sight is not None
            if quarters := turns_to_show(awaited, verdict.letters(), self._sight, self.taught):
                self._forget_the_squares()
        if quarters:
            # The flat picture is the same whatever its squares are called.
            placement.turn(quarters)
            verdict, self._bare_as = look(), None
        if self._before_it_moved or quarters:
            self._arrivals.look_away()
        self._before_it_moved = None
        return verdict, flat

    def _turned(self, verdict: SquareLogits) -> tuple[int, bool]:
        """By how many quarters the board has turned since it was last read, and whether that is plain."""
        if self._before_it_moved and np.isin(self._believed, (EMPTY, UNKNOWN), invert=True).any():
            view, usual = self._before_it_moved
            recoloured = usual * self.placement.usual < 0
            if recoloured or self.placement.far_from(view):
                return turned_afar(verdict.letters(), self._believed, recoloured)
        # Pieces that are set up anew may have changed sides, but those of a game in play have not.
        in_play = self._before_it_moved or self._expected is None
        return turned_by(verdict.letters(), self._believed) if in_play else 0, True

    def _read(
        self, verdict: SquareLogits, flat: Image, image: Image, readable: Image, still: Image, glowing: Image
    ) -> None:
        view, sight = self.placement.view, self._sight
        assert view is not None and sight is not None
        small, covered = self._thumbnail(image), verdict.hidden | ~readable
        self._visible = ~around(covered) & still
        unchanged = self._agreed.unchanged(small, self._visible) if self._agreed else np.zeros(len(still), bool)
        self._verdict = verdict = self._agreed.steadied(verdict, unchanged) if self._agreed else verdict
        self._motion.previous = self._read_as = small
        self._likeliest, self._plain = verdict.letters(_KEEP), verdict.letters(_IF_LIT)
        self._arm_seen = bool(verdict.hidden.any())
        # An LED's glow is a change of light too, but one that is known of and allowed for.
        self._scene = Exposure(view, flat, verdict.occupied > -1, covered | glowing)
        self._tricks = self._light.may_explain(self._scene, self._likeliest, verdict)
        news, bare = contradicts(self._likeliest, self._believed), self._likeliest == EMPTY
        self._tricks |= self._fingers.among(view, image, news & ~bare, news & bare, clear=not covered.any())
        self._arrivals.note(small, self._visible, bare, carried=bool((news & bare & ~self._tricks).any()))
        strange = self._lessons.strange(sight)
        self._tricks |= self._spots(news & ~bare & ~self._tricks, strange)
        letters, blind = self._wary(verdict, covered, glowing, strange)
        # What has not come to rest must be seen twice running.
        unsteady = ~still & (letters != self._proposed) & (letters != self._believed)
        self._proposed, self._letters = letters, np.where(unsteady, UNKNOWN, letters)
        # A piece that was seen where the record has it does not fade.
        faint = self._faintness.of_square * np.isin(self._confirmed, (EMPTY, UNKNOWN)) * ~unchanged
        # Nor is it sure to be still there, if only its lesson says so.
        recalled = self._faintness.only_recalled(sight.occupied, self._letters, unchanged)
        verdict = verdict._replace(occupied=np.where(recalled, np.minimum(verdict.occupied, _CHANGE), verdict.occupied))
        self._odds.note(verdict, self._letters, blind | unsteady, faint)
        self._believe(self._letters)
        self._stale = ~readable
        if self._expected is not None and not covered.any():
            self._recognise(sight, self._expected)
        elif self._expected is None and not covered.any() and UNKNOWN not in self._letters:
            self._learn(settled=False)
        self._keep_bare(small)

    def _spots(self, come: Image, strange: Image) -> Image:
        """Those of the squares on which what has come may be a shadow or a light of a piece's own size."""
        assert self._scene is not None
        awaited = letters_of(self._expected) if self._expected else self._confirmed
        spots = come & self._light.was_bare() & np.isin(awaited, (EMPTY, UNKNOWN))
        for square in np.flatnonzero(spots).tolist():
            spot, how = self._light.spot(self._scene, square), self._arrivals.how[square]
            spots[square] = spot.may_be_light if how == BY_ITSELF else spot.like_a_shadow
            spots[square] &= how != BY_HAND or strange[square]
        return np.asarray(spots)

    def _wary(self, verdict: SquareLogits, covered: Image, glowing: Image, strange: Image) -> tuple[Image, Image]:
        """The verdict's letters, less the changes that are doubtful or that a hand or a light could explain.

        Also the squares of which the picture says nothing at all.
        """
        likeliest = self._likeliest
        news = contradicts(likeliest, self._believed) | (self._believed == UNKNOWN)
        # A glow can pass for a piece, but hardly for a bare square where there was one before.
        dazzled = glowing & (news | (likeliest != EMPTY))
        letters = verdict.letters(np.where(dazzled, _IF_LIT, np.where(news, _CHANGE, _KEEP)))
        # Fingers, and the piece in them, reach past what is plainly an arm.
        by_hand = around(covered) | joined(around(covered) | (news & (self._believed != UNKNOWN)), covered)
        by_light = glowing & (likeliest != EMPTY) & strange
        blind = covered | (news & (by_hand | by_light)) | (glowing & (letters == UNKNOWN))
        return np.where(blind | self._tricks, UNKNOWN, letters), blind

    def _recognise(self, sight: Sight, position: Reading) -> None:
        wanted = letters_of(position)
        wrong = contradicts(self._letters, wanted) | ((self._letters == UNKNOWN) & (wanted != UNKNOWN))
        # With this set already learnt, a square or two that differ are pieces still to be moved.
        if (wrong.sum() > 2 or not self._lessons) and shows(sight, position):
            self._visible[:] = True
            self.teach(position)
