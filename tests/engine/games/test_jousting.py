from fractions import Fraction

import pytest

from engine.errors import OptionError
from engine.games.jousting.rules import JoustingState
from engine.terms import CHANCE, Press, Style
from tests.engine.games.small_board import at, carry, game, names, pieces, play, reach, refusal

CLOSED = dict.fromkeys("abcdefgh", (4, 5))
"""Every pair stands nose to nose, so only a one can be used."""


def position(ranks, actions="", points=None, **options):
    """`ranks` gives the two jousters' ranks in each file that is not at home."""
    jousting = game("jousting", **options)
    lists = tuple(tuple(rank - 1 for rank in ranks.get(file, (1, 8))) for file in "abcdefgh")
    return play(JoustingState(jousting, lists, points or (0,) * jousting.seats, jousting.number("first")), actions)


def resets(state):
    return "".join(action[-1] for action in state.legal if action.startswith("reset:"))


def test_each_file_starts_with_a_jouster_at_either_end():
    start = game("jousting").start()
    assert (pieces(start, 1), pieces(start, 2)) == ("a1 b1 c1 d1 e1 f1 g1 h1", "a8 b8 c8 d8 e8 f8 g8 h8")
    assert (start.to_move, start.roller(), len(start.legal)) == (CHANCE, 1, 21)
    assert start.why_not(at("a1"), at("a2")) == "not yet: first roll two dice"
    assert (start.odds()["roll:3,5"], start.odds()["roll:6,6"]) == (Fraction(1, 18), Fraction(1, 36))


def test_a_jouster_rides_forward_by_either_die_or_the_sum():
    assert reach(position({"c": (3, 8)}, "roll:1,3"), "c3") == "c4 c6 c7"
    assert reach(position({}, "roll:1,3", first=2), "c8") == "c4 c5 c7"


def test_jousters_never_pass_each_other():
    assert reach(position({"c": (3, 6)}, "roll:2,4"), "c3") == "c5"


def test_each_die_is_spent_once_and_the_sum_spends_both():
    state = position({}, "roll:2,3 a1-a4")
    assert (state.to_move, state.steps_left(), reach(state, "b1")) == (1, 1, "b3")
    assert state.play("b1-b3").roller() == position({}, "roll:2,3 a1-a6").roller() == 2


def test_a_double_is_two_dice():
    assert reach(position({}, "roll:2,2"), "a1") == "a3 a5"
    assert reach(position({}, "roll:2,2 a1-a3"), "b1") == "b3"


def test_landing_on_the_opposing_jouster_scores_and_sends_both_home():
    state = position({"c": (4, 7), "d": (2, 6)}, "roll:1,3 c4xc7")
    assert state.score() == (1, 0)
    assert state.board == position({"d": (2, 6)}).board


def test_the_second_die_may_move_the_same_jouster_which_comes_to_the_sum():
    assert position({}, "roll:2,3 c1-c3 c3-c6").key() == position({}, "roll:2,3 c1-c6").key()
    assert position({}, "roll:3,4 c1-c4 c4xc8").key() == position({}, "roll:3,4 c1xc8").key()


def test_the_other_die_is_not_used_in_a_file_won_this_turn():
    state = position({"c": (4, 7)}, "roll:1,3 c4xc7")
    assert (reach(state, "c1"), reach(state, "d1")) == ("", "d2")
    assert reach(play(state, "d1-d2 roll:1,1"), "c8") == "c6 c7"


def test_a_six_resets_a_file_for_no_point_and_the_other_die_may_move_there():
    state = position({"c": (4, 7)}, "roll:2,6 reset:c")
    assert (state.board, state.score()) == (position({}).board, (0, 0))
    assert (reach(state, "c1"), state.steps_left()) == ("c3", 1)


def test_only_a_die_showing_six_resets_and_never_a_file_at_home():
    ranks = {"c": (4, 8), "d": (1, 7)}
    assert resets(position(ranks, "roll:1,6")) == "cd"
    assert resets(position(ranks, "roll:2,4")) == resets(position(ranks, "roll:1,6 a1-a7")) == ""
    assert resets(position(ranks, "roll:6,6 reset:c")) == "d"


def test_a_die_that_can_move_must_be_used_but_the_order_may_waste_one():
    state = position(CLOSED | {"c": (1, 6)}, "roll:2,5")
    assert set(state.legal) == {"c1-c3", "c1xc6"}
    assert state.play("c1-c3").roller() == 2
    assert "pass" not in position(CLOSED, "roll:1,6").legal


def test_a_roll_that_moves_nothing_ends_the_turn_with_no_token():
    assert position(CLOSED, "roll:2,5").roller() == 2


def test_with_a_six_and_no_ride_the_seat_resets_or_passes():
    state = position(CLOSED, "roll:2,6")
    assert (resets(state), state.legal[8:]) == ("abcdefgh", ["pass"])
    assert state.play("reset:b").legal == ["b1-b3"]
    assert state.gesture("pass").press == Press.IMPLIED
    assert position(CLOSED, "roll:6,6 pass").roller() == 2


def test_reaching_the_target_wins_at_once():
    assert position(CLOSED, "roll:1,1 a4xa5", points=(18, 0)).outcome is None
    assert position(CLOSED, "roll:1,1 a4xa5", points=(19, 0)).outcome.winners == (1,)
    assert position({}, "roll:3,4 a8xa1", target=1, first=2).outcome.winners == (2,)


def test_four_players_ride_reset_and_score_in_their_own_files():
    start = game("jousting", players=4).start()
    homes = ["a1 b1 c1 d1", "a8 b8 c8 d8", "e1 f1 g1 h1", "e8 f8 g8 h8"]
    assert [pieces(start, seat) for seat in (1, 2, 3, 4)] == homes
    state = play(start, "roll:1,1 a1-a3 roll:1,1 b8-b6 roll:1,6 e1-e2")
    assert (state.to_move, resets(state), reach(state, "c1")) == (3, "e", "")
    state = play(state, "e2xe8 roll:3,4 f8xf1")
    assert (state.score(), state.roller()) == ((0, 0, 1, 1), 1)


@pytest.mark.parametrize("players", [6, 8])
def test_six_or_eight_play_as_seats_one_and_two(players):
    assert game("jousting", players=players).start().score() == (0, 0)
    with pytest.raises(OptionError, match="2 seats"):
        game("jousting", players=players, first=3)


def test_a_target_far_out_of_reach_is_allowed():
    assert position({}, "roll:3,4 c1xc8", target=100_000).outcome is None


def test_an_odd_number_of_players_is_refused():
    with pytest.raises(OptionError, match="players"):
        game("jousting", players=3)


def test_a_jouster_whose_opponent_resigned_rides_to_the_far_rank_for_nothing():
    state = position({}, "roll:3,4 resign:2", players=4)
    assert (pieces(state, 2), state.resigned(), "a1xa8" in state.legal) == ("", {2}, False)
    state = state.play("a1-a8")
    assert (state.score(), state.roller()) == ((0, 0, 0, 0), 3)
    state = play(state, "roll:1,1 e1-e3 roll:1,1 f8-f6 roll:1,6")
    assert (reach(state, "a8"), resets(state)) == ("", "a")
    assert state.gesture("reset:a").carries == (carry("a8", "a1"),)
    assert pieces(state.play("reset:a"), 1) == "a1 b1 c1 d1"
    assert "a8-a1" in position({}, "resign:1 roll:3,4", players=4).legal


def test_resigning_in_ones_own_turn_gives_up_the_dice():
    assert position({}, "roll:3,4 resign:1", players=4).roller() == 2


def test_an_opponents_resignation_clears_the_files_for_the_dice_already_rolled():
    state = position({"a": (1, 2), "b": (1, 3)}, "roll:6,6 resign:2", players=4)
    assert (resets(state), reach(state, "a1")) == ("", "a7")


@pytest.mark.parametrize(
    ("points", "actions", "winners"),
    [
        ((9, 1, 0, 2), "resign:1 resign:3", (4,)),
        ((9, 2, 0, 2), "resign:1 roll:1,2 resign:3", ()),
        ((9, 5, 3, 0), "resign:1 resign:2 resign:3", (4,)),
    ],
)
def test_when_no_two_seats_face_each_other_the_highest_remaining_score_wins(points, actions, winners):
    assert position({}, actions, points, players=4).outcome.winners == winners


@pytest.mark.parametrize("actions", ["", "roll:1,2", "roll:1,2 a1-a2"])
def test_with_two_sides_resigning_or_a_draw_ends_the_game(actions):
    state = position({}, actions, (5, 0))
    assert [state.play(end).outcome.winners for end in ("resign:1", "resign:2", "draw")] == [(2,), (1,), ()]


def test_a_win_and_a_reset_move_the_same_pieces_and_the_win_is_selected():
    state = position({"c": (4, 7)}, "roll:3,6")
    win, reset = state.gesture("c4xc7"), state.gesture("reset:c")
    assert win.carries == reset.carries == (carry("c7", "c8"), carry("c4", "c1"))
    assert win.rank < reset.rank
    assert (win.usual, reset.usual, win.shortcut) == (True, False, carry("c4", "c7"))
    assert (reset.handle, reset.aim, reset.style) == (at("c4"), at("c1"), Style.SPECIAL)


def test_a_win_from_home_to_home_changes_no_square_and_names_both_jousters():
    win = position({}, "roll:3,4").gesture("c1xc8")
    assert (win.carries, win.handle, win.aim) == ((), at("c1"), at("c8"))


def test_a_jouster_threatens_the_one_in_its_file():
    assert names(position({"c": (4, 7)}).threats(at("c7"))) == "c4"


def test_the_prompt_names_what_the_dice_allow():
    assert position({}, "roll:2,3").prompt() == "ride 2, 3 or 5 forward"
    assert position({}, "roll:1,6 a1-a2").prompt() == "ride 6 forward, or reset a file"
    assert position(CLOSED, "roll:2,6").prompt() == "no ride fits: reset a file, or pass"


@pytest.mark.parametrize(
    ("actions", "tried", "reason"),
    [
        ("roll:1,3", "a1-b2", "its own file"),
        ("roll:1,3", "c4-c3", "only rides forward"),
        ("roll:1,3", "c4-c8", "never pass"),
        ("roll:1,3", "a1-a3", "that is 2 forward, and the dice give 1, 3 or 4"),
        ("roll:1,3", "a1xa2", "empty square"),
        ("roll:1,3", "@a3", "no jouster is waiting"),
        ("roll:1,3", "e1-e2", "seat 3's"),
        ("roll:1,3 c4xc7", "c1-c2", "just won"),
        ("roll:1,3", "pass", "must be used"),
        ("roll:2,4", "reset:c", "shows six"),
        ("roll:2,6", "reset:a", "at home"),
        ("roll:2,6", "reset:e", "your own files"),
    ],
)
def test_each_illegal_try_has_its_reason(actions, tried, reason):
    assert reason in refusal(position({"c": (4, 7)}, actions, players=4), tried)
