"""The camera's tracker behind a table, given readings."""

import random
import re

import pytest

from benchmarks.follow import random_game, told
from benchmarks.follow_altered import in_play, rendered
from engine import games
from engine.agreement import agree
from engine.records import positions
from glowboard.tracker.interface import Doubt, Lifted, Misplaced
from hw_config.reading import Reading
from tests.glowboard.tables import ANTS_FACE_TO_FACE, CAMPS, FORK, ITALIAN, PROMOTING, SCANDINAVIAN, TARGETS
from tests.glowboard.tracker.watching import Watching
from tests.support import glowboard, json_lines, shared_path

ARM = "c1 d1 e1 f1 c2 d2 e2 f2 d3 e3 d4 e4"
OPENING = ["e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "g8f6"]


def ranks(numbers):
    return " ".join(file + rank for rank in numbers for file in "abcdefgh")


def through(watching, moves, change="", **more):
    moves = moves.split()
    for count in range(1, len(moves) + 1):
        watching.see(change, after=" ".join(moves[:count]), **more)
    return watching


@pytest.mark.parametrize("name", ["gap", "ignored-check", "pale-piece", "phantom"])
def test_the_shared_traces(name):
    path = shared_path("faults") / f"camera-{name}.trace"
    tags = dict(re.findall(r'\[(\w+) "(.*)"\]', path.read_text()))
    assert json_lines(glowboard("replay", path, "--json"))[0]["actions"] == tags["Want"].split()
    watching = Watching(tags["Game"], tags["Actions"])
    for ms, rows in re.findall(r"^(\d+) read:(\S+)", path.read_text(), re.MULTILINE):
        watching.wait(int(ms) - watching.now).read(Reading.from_text(8, rows))
    assert all(watching.settled.startswith(each) for each in set(watching.ever))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", games.names())
def test_every_game_is_followed_from_true_readings(name, seed):
    record, watching = random_game(games.load(name), 80, seed), Watching(name, pass_ms=0)
    watching.table.foretell(told(record))
    for state in positions(record):
        watching.read(watching.tracker.shades.look(state).reading(record.game.size, 0), 3000)
    assert not watching.table.conclude()
    assert agree(record.game, watching.record.actions, record.actions)


@pytest.mark.parametrize("seed", range(12))
def test_misread_squares_neither_stop_nor_change_a_game(seed):
    rng, record, watching = random.Random(seed), random_game(games.load("chess"), 60, seed), Watching("chess")
    watching.table.foretell(told(record))
    states, square = list(positions(record)), 0
    for count, state in enumerate(states):
        cells = list(watching.tracker.shades.look(state).reading(8, 0).cells)
        if count % 6 == 1:
            square, letter = rng.randrange(64), rng.choice(".wb?")
        if count % 6 in (1, 2, 3) and count < len(states) - 3:
            cells[square] = letter
        watching.read(Reading(8, "".join(cells)), 3000)
    watching.table.conclude()
    assert tuple(watching.record.actions) == record.actions


def test_a_move_is_made_once_it_has_stood():
    watching = Watching("chess").see("e2. e4w", lasting=399)
    assert (watching.played, watching.tracker.settling) == ("", True)
    assert watching.wait(1).played == "e2e4"


def test_a_capture_is_told_by_its_shade_and_is_only_offered_without():
    assert Watching("chess", FORK).see("e4. f5w").played == "e4f5"
    watching = Watching("chess", FORK).see("e4. f5x d5x")
    assert (watching.settled, sorted(watching.offered)) == ("", ["e4d5", "e4f5"])


def test_an_arm_hides_a_whole_turn():
    watching = Watching("ants", "roll:3").see(hidden=ARM)
    assert sorted(watching.see("c1. c2w d1. d2w e1. e2w").played.split()) == ["c1-c2", "d1-d2", "e1-e2"]


def test_a_step_into_a_square_that_another_ant_has_left():
    assert Watching("ants", "roll:2").see("b1. a2w").played == "a1-a2 b1-a1"


def test_steps_that_follow_each_other_are_not_taken_for_one():
    steps = "a1-a2 b1-a1 c1-b1"
    assert through(Watching("ants", "roll:5"), steps).played == steps
    steps = "b1-b2 a1-b1"
    assert through(Watching("ants", "roll:5"), steps).played == steps
    steps = "b2-a2 b1-b2 a1-b1"
    assert through(Watching("ants", "roll:2 b1-b2 c1-b1 roll:1 a8-a7 roll:5"), steps).played == steps


def test_open_steps_are_not_rewritten_for_a_picture_that_stays_unexplained():
    watching = through(Watching("ants", "roll:1 d1-d2 roll:4"), "g8-g7 h8-g8")
    watching.see("h7b g7. f8. f7b g8. f8b a1. a2w", after="g8-g7 h8-g8")
    assert watching.settled == "g8-g7 h8-g8"


def test_nothing_is_made_of_squares_under_an_arm():
    assert Watching("chess").see("e4w", hidden=ARM.replace("e4", "")).settled == ""


def test_the_legal_actions_settle_a_doubtful_square():
    assert Watching("chess").see("e4w", hidden="e2").played == "e2e4"


def test_the_odds_settle_where_a_pale_piece_went():
    watching = Watching("chess").see("e2. e3.-6 e4?+1")
    assert watching.played == ""
    assert watching.see("e2. e4?+1 e7. e5b").played == "e2e4 e7e5"


def test_a_piece_that_has_merely_vanished_is_asked_about():
    watching = Watching("chess").see("e2.", hidden="e4")
    assert (watching.settled, watching.offered, watching.tracker.query.aloft) == ("", ["e2e4"], True)


def test_two_pieces_in_the_air_are_no_exchange():
    watching = Watching("chess", SCANDINAVIAN).see("e4. d8.")
    assert (watching.settled, watching.offered) == ("", ["e4d5 d8d5"])
    assert watching.see("e4. d8. b1. c3w").played == "e4d5 d8d5 b1c3"


def test_a_piece_gone_for_a_second_is_lifted():
    watching = Watching("chess").see("e2.", lasting=999)
    assert (watching.tracker.disturbance(), watching.tracker.due()) == (None, 1000)
    assert isinstance(watching.wait(600_000).tracker.disturbance(), Lifted)


def test_a_change_and_a_take_back():
    watching = Watching("chess").see("e2. e3w").see("e2. e4w")
    assert watching.played == "e2e4"
    assert watching.see().played == ""


def test_an_action_is_closed_once_another_seat_acts():
    watching = through(Watching("chess"), "e2e4 e7e5 g1f3").see(after="e2e4 e7e5").see(after="e2e4")
    assert (watching.settled, watching.record.committed) == ("e2e4 e7e5", 2)


@pytest.mark.parametrize("first", ["e1. g1w", "h1. f1w", "e1.", "e1. h1. g1w"])
def test_castling_in_any_order(first):
    watching = Watching("chess", ITALIAN).see(first).see(after="e1g1")
    assert (watching.played, watching.tracker.at_rest) == ("e1g1", True)


def test_the_lights_lead_the_rest_of_a_shortcut():
    watching = Watching("chess", ITALIAN).see("e1. g1w")
    assert (watching.played, watching.tracker.leading, watching.named(watching.tracker.wrong)) == (
        "e1g1",
        True,
        "f1 h1",
    )


def test_an_illegal_move_stops_the_record_until_it_is_put_right():
    watching = Watching("chess").see("g1. g3w")
    assert isinstance(watching.tracker.disturbance(), Misplaced)
    watching.see("g1. g3w e7. e5b").see("g1. g3w e7. e5b d2. d4w").see("g1. g3w e7. e5b d2. d4w d7. d6b")
    assert (watching.settled, watching.offered) == ("", [])
    assert watching.see().see("g1. f3w").played == "g1f3"


def test_a_move_out_of_turn_is_never_put_in_order_unasked():
    watching = Watching("chess").see("e7. e5b").see(after="e2e4 e7e5")
    assert (watching.settled, watching.offered[0]) == ("", "e2e4 e7e5")


def test_it_asks_when_two_orders_fit_and_a_token_chooses():
    watching = Watching("chess").see(after="g1f3 g8f6 b1c3")
    assert (watching.settled, sorted(watching.offered)) == ("", ["b1c3 g8f6 g1f3", "g1f3 g8f6 b1c3"])
    assert watching.enter("g1f3").settled == "g1f3 g8f6 b1c3"


@pytest.mark.long
def test_it_asks_what_came_first_when_too_much_was_played():
    moves = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 d2d3 d7d6 c1g5 c8g4 b1c3 g8f6 h2h3 h7h6 a2a3 a7a6"
    watching = Watching("chess").see(after=moves)
    assert (watching.settled, watching.tracker.query.doubt) == ("", Doubt.LOST_TRACK)
    assert watching.choose("e2e4").played == "e2e4"


@pytest.mark.long
def test_it_invents_no_moves_bit_by_bit_after_it_has_lost_track():
    before = "d2d4 d7d5 c2c4 d5c4 e2e3 b7b5 a2a4 c7c6 a4b5 c6b5 d1f3 b8c6 f3c6"
    moves = "c8d7 c6b6 d8c8 b6b5 d7b5 a1a5 c8f5 a5b5 f5b1 g2g4 b1c1 e1e2 c4c3 f1g2 c3b2 g2a8"
    watching = Watching("chess", before)
    for count in range(9, 17):
        watching.see(after=" ".join(moves.split()[:count]), lasting=3000)
    assert watching.ever == {""}


def test_a_guess_under_an_arm_does_not_settle_which_piece_moved():
    watching = Watching("chess", "g1f3 e7e6 b1c3 a7a6 c3e4 a6a5").see("f3. e4. g5w").see(hidden=ranks("12345678"))
    assert (watching.see("f3. e4. g5w b7. b6b").settled, len(watching.offered)) == ("", 2)
    assert watching.see(after="e4g5 b7b6").played == "e4g5 b7b6"


def test_a_square_that_was_misread_a_while_ago_is_trusted_again():
    watching = through(Watching("chess"), "e2e4 e7e5", "c3w")
    moves = ["e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "g8f6", "c2c3"]
    for count in range(3, len(moves) + 1):
        watching.see(after=" ".join(moves[:count]))
    assert watching.played.split() == moves


def test_a_promotion_is_asked_about_and_the_queen_stands():
    watching = Watching(PROMOTING).see("a7. a8w")
    assert (watching.played, watching.offered[0], len(watching.offered)) == ("", "a7a8q", 4)
    assert not watching.tracker.query.declinable
    assert watching.settled == "a7a8q"


def test_the_selected_answer_stands_when_play_goes_on():
    watching = Watching(PROMOTING).see("a7. a8w")
    watching.choose("a7a8r", "select")
    assert watching.settled == ""
    assert watching.see("a7. a8w h7. g6b").played == "a7a8r h7g6"


def test_a_later_move_shows_that_a_queen_was_a_knight():
    assert through(Watching(PROMOTING), "a7a8n h7g6 a8b6").played == "a7a8n h7g6 a8b6"


def test_a_bomb_has_its_countdown():
    watching = Watching("night-bombing targets=8", TARGETS + " roll:3,5").see("c5.")
    assert (watching.played, watching.tracker.query.countdown) == ("", 5000)
    assert watching.settled == "bomb:c5"


def test_going_on_implies_a_pass_but_not_at_once():
    before = ANTS_FACE_TO_FACE
    state = Watching("ants", before).enter("d4xd5").record.state
    taken = f"d4xd5 {state.legal[0]}"
    watching = through(Watching("ants", before), taken).see(after=f"{taken} pass a1-a2")
    assert (watching.played, watching.tracker.query.doubt, watching.tracker.query.seat) == (taken, Doubt.PASS, 2)
    watching = through(Watching("ants", before), taken).wait(3000).see(after=f"{taken} pass a1-a2")
    assert watching.played == f"{taken} pass a1-a2"


def test_held_rolls_let_it_catch_up():
    watching = Watching("ants", "roll:1", held="roll:1 roll:2").see("a1. a2w a8. a7b")
    assert watching.played == "a1-a2 roll:1 a8-a7 roll:2"


def test_a_trace_may_give_the_rolls_of_turns_whose_pictures_are_missing():
    watching = Watching("ants", "roll:1").do("roll:1 roll:2").see("a1. a2w a8. a7b")
    assert (watching.played, watching.refused) == ("a1-a2 roll:1 a8-a7 roll:2", [])


def test_a_change_keeps_its_roll():
    watching = Watching("ants", "roll:1").see("a1. a2w").enter("roll:4").see("b1. b2w")
    assert watching.played == "b1-b2 roll:4"


@pytest.mark.parametrize("misread", ["e4w", "c8.", "c8w"])
def test_a_misread_square_holds_up_the_dice_for_a_while_only(misread):
    watching = Watching("ants").see(misread)
    assert not watching.tracker.at_rest
    assert watching.wait(4000).tracker.at_rest
    assert watching.named(watching.tracker.faulty) == misread[:2]


def test_nor_does_a_square_that_flickers():
    watching = Watching("ants")
    for _ in range(10):
        watching.see(lasting=500).see("e4w", lasting=500)
    assert watching.tracker.at_rest
    assert watching.tracker.stirred < 5000


def test_each_of_many_seats_has_its_look_learnt():
    watching, start = Watching("battle-royal players=3"), "a1b b1b a2b a8w b8w a7w h8w g8w h7w"
    assert watching.see(start).tracker.shades.of_seat == {1: "b", 2: "w", 3: "w"}
    assert watching.see(start + " a2. a3w").settled == ""
    assert watching.see(start + " a2. a3b").settled == "a2-a3"


def test_the_pieces_are_led_to_an_entered_action():
    watching = Watching("chess").see().enter("e2e4")
    assert (watching.tracker.leading, watching.named(watching.tracker.wrong)) == (True, "e2 e4")
    assert watching.see("e2. e3w").wait(60_000).tracker.leading
    assert watching.see("e2. e4w").tracker.at_rest
    assert watching.see(after="e2e4 e7e5").played == "e2e4 e7e5"


def test_play_goes_on_past_a_led_piece_that_is_not_seen():
    watching = Watching("chess").see().enter("e2e4").see("e2.").see("e2. e7. e5b")
    assert (watching.played, watching.tracker.leading) == ("e2e4 e7e5", False)


def test_a_set_up_waits_for_the_pieces():
    watching = Watching("chess", in_place=False).see(" ".join(f"{it}." for it in ranks("78").split()))
    assert watching.wait(60_000).tracker.leading
    assert not watching.tracker.lesson().confirmed
    assert watching.see("e7. e6b").wait(60_000).tracker.leading
    assert watching.see(lasting=0).tracker.lesson().confirmed


def test_a_set_up_tolerates_a_misread_square():
    assert Watching("chess", in_place=False).see("c2.").wait(5000).tracker.at_rest
    assert Watching("chess", in_place=False).see("c2.", lasting=1000).see("c2. e2. e4w").played == "e2e4"


def test_play_may_begin_before_the_board_was_ever_in_full_view():
    watching = Watching("chess", in_place=False).see(hidden=ranks("8"), lasting=300).see(hidden=ARM, lasting=700)
    assert watching.see(after="e2e4").played == "e2e4"


def test_seat_2_places_early():
    first, second = CAMPS.split()[:15], CAMPS.split()[15:30]
    watching, placed = Watching("pirates"), ""
    for mine, theirs in zip(first, second, strict=True):
        placed += f" {theirs.partition('@')[2]}b"
        watching.see(placed)
        placed += f" {mine.partition('@')[2]}w"
        watching.see(placed)
    assert watching.played.split() == first + second


def half_hidden(watching, moves):
    """Each mover's own ranks are hidden until the next has moved."""
    for count in range(1, len(moves) + 1):
        watching.see(after=" ".join(moves[:count]), hidden=ranks("12" if count % 2 else "78"), lasting=300)
    return watching


def test_the_order_of_actions_is_read_from_glimpses():
    assert half_hidden(Watching("chess"), OPENING).see(after=" ".join(OPENING)).played.split() == OPENING


def test_an_order_that_was_not_seen_is_left_open():
    watching = Watching("chess").see(after="e2e4 e7e5", hidden=ranks("12"), lasting=300).see(after=" ".join(OPENING))
    assert (watching.settled, len(watching.offered)) == ("e2e4 e7e5", 4)


def test_a_piece_that_was_gone_a_turn_earlier_moved_first():
    watching = (
        Watching("chess", "e2e4").see("e7.", hidden="e5 e6", lasting=200).see(hidden=ranks("12345678"), lasting=200)
    )
    assert watching.see(after="e7e5 d1h5 b8c6").played == "e7e5 d1h5 b8c6"


def test_more_orders_than_it_can_keep_are_no_agreement():
    watching = Watching("scatter").see("c4x e5x f5x c6x e3x")
    assert (watching.settled, watching.tracker.query.doubt) == ("", Doubt.WHICH)


def test_a_piece_that_lay_under_an_arm_may_have_been_placed_first():
    arm = "c4 d4 c5 d5 c6 d6"
    watching = Watching("scatter").see("f3x", arm).see("f3x f5x", arm).see("f3x f5x d5x")
    assert (watching.settled, "@d5 @f3 @f5" in watching.offered) == ("", True)


def test_a_piece_that_lay_under_a_mere_hand_may_have_been_placed_first():
    assert Watching("scatter").see().see("c6x", "d2 d3 e2").settled == ""


@pytest.mark.long
def test_many_pieces_that_come_to_light_at_once_may_have_been_placed_first():
    _, *case = next(it for it in rendered(10) if it[0] == "scatter video, no pause between arms")
    outcome = in_play(*case)
    assert (outcome["games"], outcome["wrong"], outcome["ever wrong"]) == (1, 0, 0)


def test_a_square_that_was_plainly_bare_gives_the_order_though_a_hand_has_dimmed_it_since():
    placed = "pirate@f3 pirate@f4 pirate@a4 pirate@b3 pirate@i1 ninja@g4 ninja@d1 ninja@b4"
    watching = Watching("pirates", placed).see().see("b1x", lasting=2500).see("b1x h1.-3", lasting=200)
    assert watching.see("b1x h1x").settled == "ninja@b1 viking@h1"


def test_the_next_move_shows_that_a_gap_held_more_than_the_shortest_way():
    watching = Watching("chess").see(after="e2e3 d7d5 e3e4")
    assert watching.played == "e2e4 d7d5"
    assert watching.see(after="e2e3 d7d5 e3e4 g8f6").played == "e2e3 d7d5 e3e4 g8f6"


def test_a_piece_in_the_air_is_no_contradiction():
    watching = Watching("chess").see("e7.", ranks("12"), "e2e4", 300).see(after="e2e4 e7e5")
    assert watching.played == "e2e4 e7e5"


def test_a_piece_that_was_never_seen_to_land_has_not_moved():
    assert Watching("chess").see(after="e2e4", hidden=ranks("4")).settled == ""


def test_turns_are_not_caught_up_while_a_move_may_lie_out_of_sight():
    assert Watching("chess").see(after="c2c4 e7e6 e2e3", hidden="c2 c4").settled == ""


def test_a_move_to_a_doubtful_square_keeps_its_place_when_the_square_is_seen():
    watching = through(Watching("chess"), "c2c4 e7e6", hidden="c4").see(after="c2c4 e7e6 e2e3")
    assert watching.played == "c2c4 e7e6 e2e3"


def photos(moves, changes):
    """A picture after so many of the moves, for each of the `changes`."""
    watching = Watching("chess")
    for count, change in changes.items():
        watching.see(change, after=" ".join(moves.split()[:count]), lasting=3000)
    return watching


def test_a_piece_that_was_gone_before_its_turn_is_not_the_one_that_moved():
    moves = "e2e4 e7e5 d1f3"
    assert photos(moves, {1: "", 2: "g1.", 3: "g1."}).played == moves


@pytest.mark.long
@pytest.mark.parametrize(
    "moves",
    [
        "e2e4 c7c5 f2f4 d7d5 | e4d5 d8d5 b1c3 d5d8 | f1c4 c8f5 d2d3 a7a6 g1f3",
        "d2d4 d7d5 c2c4 d5c4 e2e3 b7b5 a2a4 | c7c6 a4b5 c6b5 d1f3 | b8c6",
        "a2a4 d7d5 a4a5 h7h6 | a1a3 c8g4 a3g3 g4h5 |",
    ],
    ids=["the taker goes home", "a trade on a square that stays as it was", "both pieces move twice"],
)
def test_a_gap_of_four_moves_is_bridged(moves):
    before, unseen, after = (len(part.split()) for part in moves.split("|"))
    counts = [*range(1, before + 1), *range(before + unseen, before + unseen + after + 1)]
    moves = " ".join(moves.replace("|", "").split())
    assert photos(moves, dict.fromkeys(counts, "")).played == moves
