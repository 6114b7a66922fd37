from fractions import Fraction

import pytest

from engine.games.ants.rules import AntsState
from engine.terms import CHANCE, Mark, Piece, Press
from tests.engine.games.small_board import at, carry, game, marked, mask, names, pieces, play, reach, refusal


def position(light, dark, actions="", turn=1):
    return play(AntsState(game("ants"), (mask(light), mask(dark)), turn), actions)


def test_eight_ants_a_seat_start_on_the_home_ranks():
    start = game("ants").start()
    assert pieces(start, 1) == "a1 b1 c1 d1 e1 f1 g1 h1"
    assert pieces(start, 2) == "a8 b8 c8 d8 e8 f8 g8 h8"
    assert len(start.board) == 16


def test_a_turn_starts_with_one_fair_die():
    start = game("ants").start()
    assert (start.to_move, start.roller(), start.draw().count) == (CHANCE, 1, 1)
    assert start.why_not(at("a1"), at("a2")) == "not yet: first roll the die"
    assert start.odds() == {f"roll:{face}": Fraction(1, 6) for face in range(1, 7)}


def test_first_names_the_seat_that_starts():
    assert game("ants", first=2).start().play("roll:1").to_move == 2


def test_the_score_counts_centre_squares():
    assert position("d4 e4 c4", "d5 d6").score() == (2, 1)


def test_a_step_is_one_square_along_a_rank_or_file():
    state = position("c3 c2", "d3 d4", "roll:1")
    assert {action for action in state.legal if action.startswith("c3")} == {"c3-b3", "c3-c4", "c3xd3"}


def test_all_steps_must_be_made_each_by_another_ant():
    state = play(game("ants").start(), "roll:3 d1-d2 e1-e2")
    assert (state.to_move, state.steps_left(), reach(state, "d2"), reach(state, "e2")) == (1, 1, "", "")
    assert "pass" not in state.legal
    state = state.play("c1-d1")
    assert (state.to_move, state.roller()) == (CHANCE, 2)


def test_an_ant_steps_again_in_the_next_turn():
    assert reach(play(game("ants").start(), "roll:2 d1-d2 a1-a2 roll:1 a8-a7 roll:1"), "d2") == "c2 d1 d3 e2"


def test_the_turn_ends_early_when_the_ants_yet_to_step_are_walled_in():
    state = position("a1 a3 c1", "h8", "roll:3 a3-a2")
    assert state.play("c1-b1").roller() == 2
    assert state.play("c1-d1").legal == ["a1-b1"]


def test_a_taken_ant_is_off_the_board_until_its_owner_puts_it_home():
    state = position("d4 a1", "d5", "roll:2 d4xd5")
    assert (state.to_move, pieces(state, 2), list(state.reserve())) == (2, "", [Piece(2, "ant")])
    assert marked(state, Mark.ZONE) == "d8 e8"
    state = state.play("@e8")
    assert (state.to_move, pieces(state, 2), list(state.reserve())) == (1, "e8", [])


@pytest.mark.parametrize(
    ("filled", "home"),
    [
        ("", "@d8 @e8"),
        ("d8", "@e8"),
        ("d8 e8", "@c8 @f8"),
        ("c8 d8 e8 f8", "@b8 @g8"),
        ("b8 c8 d8 e8 f8 g8", "@a8 @h8"),
    ],
)
def test_a_taken_ant_goes_as_near_the_middle_as_it_can(filled, home):
    assert " ".join(position("d4", f"d5 {filled}", "roll:1 d4xd5").legal) == home


def test_a_full_home_rank_sends_it_to_the_next():
    assert position("d4 a8 h8 d7 e7", "d5 b8 c8 d8 e8 f8 g8", "roll:1 d4xd5").legal == ["@c7", "@f7"]
    assert position("d4 b1 c1 d1 e1 f1 g1", "d5 a1 h1", "roll:1 d5xd4", turn=2).legal == ["@d2", "@e2"]


def test_only_ants_beside_the_hot_one_may_take_it():
    state = position("d4 b5", "d5 c5 d6 e6", "roll:1 d4xd5 @d8")
    assert (state.to_move, set(state.legal)) == (2, {"c5xd5", "d6xd5", "pass"})


def test_the_exchange_goes_on_until_a_seat_declines_and_then_the_turn_continues():
    state = position("d4 e5 a1", "d5 c5 d6", "roll:2 d4xd5 @d8 c5xd5 @d1")
    assert (state.to_move, state.legal) == (1, ["e5xd5", "pass"])
    state = play(state, "e5xd5 @e8 pass")
    assert (state.to_move, state.steps_left(), marked(state, Mark.HOT)) == (1, 1, "")


def test_with_no_ant_beside_the_hot_one_there_is_no_token():
    assert position("d4", "d5 c6", "roll:1 d4xd5 @d8").roller() == 2


def test_an_ant_that_has_stepped_may_counterattack_and_still_has_stepped():
    state = position("d4 e6 a1", "d5 c5", "roll:3 e6-e5 d4xd5 @d8 c5xd5 @d1 e5xd5 @e8")
    assert (state.steps_left(), reach(state, "d5"), reach(state, "a1")) == (1, "", "a2 b1")


def test_an_ant_that_counterattacked_may_still_step():
    state = position("d4 e5", "d5 c5", "roll:2 d4xd5 @d8 c5xd5 @d1 e5xd5 @e8")
    assert reach(state, "d5") == "c5 d4 d6 e5"


def test_the_ant_just_sent_home_may_counterattack():
    assert position("d6", "d7", "roll:1 d6xd7 @d8").legal == ["d8xd7", "pass"]


def test_an_ant_sent_home_keeps_its_step_or_the_lack_of_it():
    state = position("d4 e5", "d5 c5 d6", "roll:2 d4xd5 @d8 c5xd5 @d1 e5xd5 @e8 d6xd5 @e1")
    assert (reach(state, "d1"), reach(state, "e1")) == ("", "e2 f1")


def test_a_step_wins_at_once_before_the_taken_ant_goes_home():
    state = position("d4 e4 d5 e6 a1", "e5 f5", "roll:4 e6xe5")
    assert (state.outcome.winners, state.to_move, pieces(state, 2), state.score()) == ((1,), None, "f5", (4, 0))
    assert position("d4 e4 d5 e6", "h8", "roll:4 e6-e5").outcome.winners == (1,)


def test_a_counterattack_wins_in_the_other_seats_turn():
    assert position("e3", "d4 e4 d5 e5", "roll:1 e3xe4 @d8 e5xe4").outcome is None
    assert position("e3", "d4 e4 d5 e5 f4", "roll:1 e3xe4 @d8 f4xe4").outcome.winners == (2,)


def test_the_lights_mark_the_cake_and_the_hot_ant():
    assert marked(game("ants").start(), Mark.GOAL) == "d4 d5 e4 e5"
    state = position("d4", "d5 c5", "roll:1 d4xd5 @d8")
    assert (marked(state, Mark.HOT), names(state.threats(at("d5")))) == ("d5", "c5")


def test_declining_is_ok_or_going_on_and_the_dice_wait_for_it():
    state = position("d4", "d5 c5", "roll:1 d4xd5 @d8")
    assert state.gesture("pass").press == Press.IMPLIED
    assert [choice.actions for choice in state.choices()] == [("pass",)]
    assert (state.roller(), state.play("pass").roller()) == (None, 2)
    assert state.gesture("c5xd5").carries == (carry("d5", None), carry("c5", "d5"))


def test_the_order_of_steps_does_not_change_the_key_but_who_stepped_does():
    start = game("ants").start()
    assert play(start, "roll:3 a1-a2 b1-b2").key() == play(start, "roll:3 b1-b2 a1-a2").key()
    assert position("a2 b1", "h8", "roll:2 a2-a1").key() != position("a1 b2", "h8", "roll:2 b2-b1").key()


@pytest.mark.parametrize("actions", ["", "roll:2", "roll:2 d4xd5", "roll:2 d4xd5 @d8"])
def test_resigning_and_an_agreed_draw_end_any_phase(actions):
    state = position("d4 a1", "d5 c5", actions)
    assert [state.play(end).outcome.winners for end in ("resign:1", "resign:2", "draw")] == [(2,), (1,), ()]
    assert "no time limit" in refusal(state, "time-up")


@pytest.mark.parametrize(
    ("actions", "tried", "reason"),
    [
        ("roll:2", "a1-b2", "diagonally"),
        ("roll:2", "a1-a3", "just one square"),
        ("roll:2", "a1-b1", "share a square"),
        ("roll:2", "a1xa2", "empty square"),
        ("roll:2", "c5-c6", "seat 2's"),
        ("roll:2", "@d1", "no ant is waiting"),
        ("roll:2 a1-a2", "a2-a3", "had its step"),
        ("roll:2 d4xd5", "@a8", "d8 or e8"),
        ("roll:2 d4xd5", "c5xd5", "first the taken ant goes home"),
        ("roll:2 d4xd5 @d8", "c5-c4", "only the hot ant"),
        ("roll:2 d4xd5 @d8", "d8xd5", "next to the hot one"),
    ],
)
def test_each_illegal_try_has_its_reason(actions, tried, reason):
    assert reason in refusal(position("a1 b1 d4", "d5 c5", actions), tried)
