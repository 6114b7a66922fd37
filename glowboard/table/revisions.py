"""Going back over a record: undo, redo and correction. None of them buys a new roll from the board.

Each returns how many actions it has left untouched, and raises IllegalActionError where it cannot be done.
"""

from typing import NamedTuple

from engine.errors import IllegalActionError
from engine.sentences import Sentence
from engine.terms import CHANCE
from glowboard.record.game_record import TABLE, GameRecord, Note, mover_of

DICE_REACH = 200
"""A turn is never so long that its roll lies further back."""


class _Dropped(NamedTuple):
    keep: int
    actions: list[str]
    notes: list[Note]
    clocks: tuple[int, ...]


class Revisions:
    def __init__(self, record: GameRecord) -> None:
        self._record = record
        self._dropped: list[_Dropped] = []
        self._version = record.version
        """That of the record as the last revision left it. Any other change ends the chance to redo."""
        self._may_undo: tuple[object, bool] = None, False

    @property
    def may_redo(self) -> bool:
        return bool(self._dropped) and self._version == self._record.version

    @property
    def may_undo(self) -> bool:
        about = self._record.version, self._record.seating
        if self._may_undo[0] != about:
            self._may_undo = about, self.last_choice() is not None
        return self._may_undo[1]

    def last_choice(self) -> int | None:
        """Where the last thing that a person chose begins."""
        record = self._record
        people = record.seating.has_people(record.game.seats)
        for index in reversed(range(len(record.actions))):
            mover, note = record.movers[index], record.notes[index]
            if note.joined:
                return self._start_of_choice(index)
            if mover == TABLE or note.given:
                return index
            by_computer = mover > 0 and people and record.seating.seat(mover).computer
            if mover != CHANCE and not by_computer and record.state_at(index).forced() is None:
                return index
        return None

    def last_real_dice(self) -> int | None:
        """Where the last roll, handful or card that people gave begins, if none of theirs is the board's since."""
        record = self._record
        for index in reversed(range(max(0, len(record.actions) - DICE_REACH), len(record.actions))):
            if record.movers[index] != CHANCE:
                continue
            state = record.state_at(index)
            if record.notes[index].given:
                return None if state.draw().chosen else self._start_of_choice(index)
            if state.draw().faces and not record.seating.seat(state.roller() or 1).computer:
                break
        return None

    def _start_of_choice(self, index: int) -> int:
        return next(at for at in reversed(range(index + 1)) if not self._record.notes[at].joined)

    def undo(self) -> int:
        if (keep := self.last_choice()) is None:
            raise IllegalActionError("there is nothing to undo")
        return self.drop(keep)

    def retype_dice(self) -> int:
        if (keep := self.last_real_dice()) is None:
            raise IllegalActionError("only real dice that have been entered can be corrected")
        return self.drop(keep)

    def drop(self, keep: int) -> int:
        """Takes back all but that many actions, so that they can be redone. Real dice among them are forgotten."""
        record = self._record
        dropped = _Dropped(keep, record.actions[keep:], record.notes[keep:], tuple(record.clocks.left))
        self._dropped = [*self._dropped, dropped] if self.may_redo else [dropped]
        self._wind_clocks_back(keep)
        record.cut(keep, hold_given=False)
        record.commit()
        self._version = record.version
        return keep

    def redo(self) -> int:
        if not self.may_redo:
            raise IllegalActionError("there is nothing to redo")
        record, dropped = self._record, self._dropped.pop()
        record.put_back(dropped.actions, dropped.notes)
        record.clocks.restore(dropped.clocks)
        record.commit()
        self._version = record.version
        return dropped.keep

    def correct(self, index: int, action: str, real_dice: bool) -> int:
        """Puts another action in place of one that was misread, and keeps all that followed it."""
        record = self._record
        if not 0 <= index < len(record.actions):
            raise IllegalActionError(f"the game has no action number {index + 1}")
        state, later = record.state_at(index), record.actions[index + 1 :]
        if record.movers[index] == CHANCE == mover_of(state, action) and not (real_dice or record.notes[index].given):
            raise IllegalActionError("the board's own rolls cannot be changed")
        state = state.play(action)
        for each in later:
            try:
                state = state.play(each)
            except IllegalActionError as error:
                raise IllegalActionError(Sentence("then {} could not follow ({}); undo instead", each, error)) from None
        notes, held = record.notes[index:], list(record.held)
        if record.movers[index] == TABLE and not later:
            self._wind_clocks_back(index)
        record.cut(index, hold_given=False)
        record.put_back([action, *later], notes)
        record.held = held
        record.commit()
        return index

    def _wind_clocks_back(self, index: int) -> None:
        """To the moment of that action. A seat that is back in the game with no time gets what it last had."""
        record = self._record
        times = list(record.notes[index].clocks or record.clocks.left)
        for seat, left in enumerate(times):
            if left or f"flag:{seat + 1}" in record.actions[:index]:
                continue
            had = (note.clocks[seat] for note in reversed(record.notes[:index]) if note.clocks and note.clocks[seat])
            times[seat] = next(had, record.seating.seconds(seat + 1) * 1000)
        record.clocks.restore(times)
