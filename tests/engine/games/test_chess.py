import random
import subprocess
import sys

import chess
import pytest

from engine import games
from engine.errors import AmbiguousActionError, IllegalActionError, OptionError
from engine.perft import perft
from engine.records import read_action
from engine.squares import grid
from engine.terms import Carry, Mark, Piece, Style
from tests.support import ROOT

AT = grid(8).index
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTES = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1"
PASSING = "e2e4 a7a6 e4e5 d7d5"
THERE_AND_BACK = "g1f3 g8f6 f3g1 f6g8 "


def position(moves="", **options):
    state = games.load("chess", options).start()
    for action in moves.split():
        state = state.play(action)
    return state


def carries(*ways):
    return tuple(Carry(*(AT.get(name) for name in way.split(">"))) for way in ways)


@pytest.mark.parametrize(
    ("fen", "depth", "nodes"),
    [
        (chess.STARTING_FEN, 3, 8902),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 2, 2039),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 3, 2812),
    ],
)
def test_known_perft_counts(fen, depth, nodes):
    assert perft(position(fen=fen), depth) == nodes


@pytest.mark.parametrize("seed", range(4))
def test_random_games_go_as_python_chess_judges_them(seed):
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 2 else chess.Board()
    state = position(fen=board.fen(), chess960=str(board.chess960))
    while not board.is_game_over() and board.ply() < 120:
        assert sorted(state.legal) == sorted(move.uci() for move in board.legal_moves)
        assert bool(state.claimable()) == board.can_claim_draw()
        back = board.ply() > 20 and board.move_stack[-2].uci()[2:4] + board.move_stack[-2].uci()[:2]
        action = back if back in state.legal and rng.random() < 0.8 else rng.choice(state.legal)
        board.push_uci(action)
        state = state.play(action)
    assert (state.outcome is not None) == board.is_game_over()


def test_white_is_seat_1_and_there_is_no_score():
    state = position()
    assert (state.to_move, state.score(), state.board[AT["d1"]]) == (1, (0, 0), (Piece(1, "queen"),))


@pytest.mark.parametrize(
    ("fen", "moves", "winners", "reason"),
    [
        (chess.STARTING_FEN, "f2f3 e7e5 g2g4 d8h4", (2,), "checkmate"),
        ("7k/8/8/5Q2/8/8/8/K7 w - - 0 1", "f5f7", (), "stalemate"),
        ("7k/8/8/8/8/8/1r6/K6N w - - 0 1", "a1b2", (), "too few pieces"),
        ("7k/8/8/8/8/8/8/KR6 w - - 149 90", "b1b2", (), "75 moves"),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 149 90", "b1b8", (1,), "checkmate"),
        (chess.STARTING_FEN, THERE_AND_BACK * 4, (), "five times"),
        (chess.STARTING_FEN, "e2e4 resign:1", (2,), "resigned"),
    ],
)
def test_endings(fen, moves, winners, reason):
    state = position(moves, fen=fen)
    assert (state.outcome.winners, state.legal, state.claimable()) == (winners, (), None)
    assert reason in state.outcome.reason


def test_a_draw_that_can_be_claimed_is_only_offered():
    assert position(THERE_AND_BACK + "g1f3 g8f6").claimable() is None
    assert "can come" in position(THERE_AND_BACK + "g1f3 g8f6 f3g1").claimable()
    thrice = position(THERE_AND_BACK * 2)
    assert "three times" in thrice.claimable() and thrice.outcome is None
    assert "50 moves" in position("b1b2", fen="7k/8/8/8/8/8/8/KR6 w - - 99 90").claimable()


def test_a_lost_right_to_castle_makes_another_position():
    assert position("h1h2 h8h7 h2h1 h7h8", fen=CASTLES).key() != position(fen=CASTLES).key()
    assert position("e2e4 e7e5 g1f3").key() == position("g1f3 e7e5 e2e4").key()


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("rubbish", "fen cannot be"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "black has no kings"),
        ("P6k/8/8/8/8/8/8/K7 w - - 0 1", "first or last rank"),
        ("7k/8/8/8/8/8/8/K6R w - - 0 1", "just moved is in check"),
        ("1k5r/8/8/8/8/8/8/1K5R w Kk - 0 1", "chess960=true"),
    ],
)
def test_an_unplayable_start_is_refused(fen, cause):
    with pytest.raises(OptionError, match=cause):
        position(fen=fen)


def test_rights_that_the_pieces_rule_out_are_dropped():
    state = position(fen="4k3/8/8/3P4/8/8/8/4K3 w KQkq e6 0 1")
    assert not {"e1g1", "d5e6"} & set(state.legal)


@pytest.mark.parametrize(
    ("rank", "action", "ways", "aim"),
    [
        ("4K2R w H", "e1h1", ["e1>g1", "h1>f1"], "g1"),
        ("6KR w H", "g1h1", ["h1>f1"], "h1"),
        ("3RK3 w D", "e1d1", ["e1>c1"], "c1"),
        ("5K1R w H", "f1h1", ["f1>g1", "h1>f1"], "h1"),
        ("4K1R1 w G", "e1g1", ["g1>f1", "e1>g1"], "g1"),
        ("5KR1 w G", "f1g1", ["f1>", "g1>f1", ">g1"], "g1"),
    ],
)
def test_castling_in_chess960(rank, action, ways, aim):
    gesture = position(fen=f"8/k7/8/8/8/8/8/{rank} - 0 1", chess960="true").gestures[action]
    assert (gesture.carries, gesture.aim, gesture.style) == (carries(*ways), AT[aim], Style.SPECIAL)


def test_castling_moves_king_and_rook():
    state = position("e1g1", fen=CASTLES)
    assert state.gestures["e8c8"].carries == carries("e8>c8", "a8>d8")
    assert state.say("e8c8") == "castle queenside"


def test_en_passant_lifts_the_pawn_beside():
    gesture = position(PASSING).gestures["e5d6"]
    assert (gesture.carries, gesture.style) == (carries("d5>", "e5>d6"), Style.CAPTURE)


def test_a_queen_is_the_usual_promotion():
    gestures = position(fen=PROMOTES).gestures
    promotions = sorted((action for action in gestures if action.startswith("e7d8")), key=lambda it: gestures[it].rank)
    assert [gestures[action].usual for action in promotions] == [True, False, False, False]
    assert promotions[0] == "e7d8q"


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        (chess.STARTING_FEN, "g1g3", "a knight leaps"),
        (chess.STARTING_FEN, "f1c4", "the pawn on e2 is in the way"),
        (chess.STARTING_FEN, "d1d2", "your own pawn"),
        (chess.STARTING_FEN, "e2e5", "two from where it starts"),
        (chess.STARTING_FEN, "e2d3", "only to take"),
        (chess.STARTING_FEN, "e7e5", "seat 1 is to play"),
        (chess.STARTING_FEN, "e1g1", "cannot castle: the bishop on f1"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1", "e5d6", "just stepped two"),
        ("4k3/8/4p3/4P3/8/8/8/4K3 w - - 0 1", "e5e6", "never straight ahead"),
        ("4k3/8/4p3/4P3/8/8/8/4K3 w - - 0 1", "e5e4", "never moves backward"),
        ("4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 1", "e5d6", "shields your king from the rook on h5"),
        ("4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1", "e2c3", "knight is pinned"),
        ("4r2k/8/8/8/8/8/P7/4K3 w - - 0 1", "a2a3", "in check from the rook on e8"),
        ("3r3k/8/8/8/8/8/P7/4K3 w - - 0 1", "e1d1", "would be in check from the rook on d8"),
        ("k2r4/8/8/8/8/8/8/4K2R b K - 0 1", "d8e6", "rook moves only"),
        ("k3r3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "out of check"),
        ("k4r2/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "through check: the rook on f8 attacks f1"),
        ("k5r1/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "into check"),
        ("k7/8/8/8/8/8/8/4K2R w - - 0 1", "e1g1", "have not moved"),
        (CASTLES, "e1h1", "the king goes to g1 and the rook to f1"),
        (PROMOTES, "e7e8", "becomes a queen"),
    ],
)
def test_each_illegal_try_has_its_reason(fen, move, reason):
    with pytest.raises(IllegalActionError, match=reason):
        position(fen=fen).play(move)


def test_check_is_marked_and_a_pinned_piece_threatens_only_its_pinner():
    checked = position(fen="4r2k/8/8/8/8/8/P7/4K3 w - - 0 1")
    assert checked.marks() == {AT["e1"]: Mark.CHECK} and "check" in checked.prompt()
    assert position(fen="4r2k/8/8/8/p3R3/8/8/4K3 b - - 0 1").threats(AT["e4"]) == (AT["e8"],)


BOTH_TAKE = "4k3/8/2n5/1P6/4B3/8/8/4K3 w - - 0 1"


@pytest.mark.parametrize(
    ("fen", "typed", "action"),
    [
        *((chess.STARTING_FEN, typed, "g1f3") for typed in ("Nf3", "NF3", "nf3", "Ng1-f3", "G1F3", "g1–f3", "♘f3!?")),
        *((chess.STARTING_FEN, typed, "b2b4") for typed in ("b4", "B4", "B2b4", "Pb4")),
        *((CASTLES, typed, "e1c1") for typed in ("O-O-O", "0-0-0+", "o–o–o")),
        *((PROMOTES, typed, "e7d8n") for typed in ("exd8=N", "EXD8N", "Exd8=N", "e7-d8=n")),
        (BOTH_TAKE, "bxc6", "b5c6"),
        (BOTH_TAKE, "Bxc6+", "e4c6"),
        (BOTH_TAKE, "bd3", "e4d3"),
        ("4k3/1B6/8/8/8/8/8/1N2K3 w - - 0 1", "B1C3", "b1c3"),
        ("4k3/8/8/8/8/8/8/1N2K1B1 w - - 0 1", "Be3", "g1e3"),
        ("4k3/8/8/8/8/8/8/1N2B1K1 w - - 0 1", "B1C3", "b1c3"),
    ],
)
def test_algebraic_notation_is_read(fen, typed, action):
    assert read_action(position(fen=fen), typed) == action


@pytest.mark.parametrize(
    ("fen", "typed", "error", "reason"),
    [
        (BOTH_TAKE, "BXC6", AmbiguousActionError, "b5c6 or e4c6"),
        (PROMOTES, "e8", AmbiguousActionError, "what the pawn becomes"),
        ("4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "Rd1", AmbiguousActionError, "square that it leaves"),
        ("4k3/8/2n5/1P6/8/8/8/4K3 w - - 0 1", "Bxc6", IllegalActionError, "no such bishop"),
        ("4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", IllegalActionError, "pinned"),
        (chess.STARTING_FEN, "O-O", IllegalActionError, "in the way"),
        (chess.STARTING_FEN, "e4=Q", IllegalActionError, "far rank"),
        (chess.STARTING_FEN, "--", IllegalActionError, "null move"),
    ],
)
def test_unclear_or_illegal_notation_is_refused(fen, typed, error, reason):
    with pytest.raises(error, match=reason):
        read_action(position(fen=fen), typed)


def test_the_rest_runs_without_python_chess(tmp_path):
    (tmp_path / "a.glow").write_text('[Game "ants"]\nroll:1')
    (tmp_path / "b.pgn").write_text("1. e4 *")
    code = "import sys; sys.modules['chess'] = None; from glowboard.cli import main; main()"
    call = [sys.executable, "-c", code, "check", tmp_path / "a.glow", tmp_path / "b.pgn"]
    result = subprocess.run(call, capture_output=True, text=True, cwd=ROOT, check=False)
    assert "1 legal action" in result.stdout
    assert "b.pgn: chess needs the library chess" in result.stderr
