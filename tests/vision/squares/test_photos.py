"""Real photos. Those of the held-out boards show what the reader makes of a board that it has never seen."""

from collections import Counter
from functools import cache

import pytest

from benchmarks.read_squares import misled_by_light, photographed, taught, untaught
from tests.support import shared_path
from training.squares import data
from training.squares.photos import HELD_OUT, labelled
from vision.squares.network import shipped

pytestmark = pytest.mark.long


def photos(board):
    return [photo for photo in labelled(shared_path("photos")) if photo.board == board]


@cache
def cases(board):
    return list(photographed(shipped(), photos(board)))


@pytest.mark.parametrize("way", [untaught, taught])
@pytest.mark.parametrize("board", HELD_OUT)
def test_nine_in_ten_photos_of_a_held_out_board_are_read_exactly(board, way):
    counts = way(cases(board))
    assert counts["exact"] >= 0.9 * counts["photos"] > 40
    assert counts["right"] >= 0.995 * counts["squares"]


def test_training_is_never_given_a_held_out_board(monkeypatch):
    some = [photos(board)[0] for board in (*HELD_OUT, "club", "opera")]
    monkeypatch.setattr(data, "labelled", lambda _: some)
    assert list(data.photographed(shared_path("photos"), left_out=["club"])) == ["opera"]


def test_harsh_light_changes_under_one_square_in_a_hundred_of_the_held_out_boards():
    some = [photo for board in HELD_OUT for photo in photos(board)[::12]]
    counts = sum(misled_by_light(shipped(), some).values(), Counter())
    assert counts["changed"] < 0.01 * 64 * counts["photos"]


@pytest.mark.parametrize("board", ["black-vinyl", "club", "draughts-10x10", "green-vinyl", "scholars-mate", "wooden"])
def test_the_boards_of_training_are_read_too(board):
    for counts in (untaught(cases(board)), taught(cases(board))):
        assert counts["right"] >= 0.995 * counts["squares"] > 0


def test_two_similar_woods_lit_from_one_side_are_told_apart():
    for counts in (untaught(cases("opera")), taught(cases("opera"))):
        assert counts["right"] >= 0.995 * counts["squares"] > 0
