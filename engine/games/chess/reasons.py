"""Why a chess move is not allowed."""

import chess

from engine.games.chess.table import castled, name_at
from engine.squares import Square, squares_in

_MOVES = {
    "knight": "a knight leaps two squares one way and one to the side",
    "bishop": "a bishop moves only along a diagonal",
    "rook": "a rook moves only along a rank or file",
    "queen": "a queen moves only along a rank, file or diagonal",
    "king": "a king steps just one square, unless it castles",
}


def why_not(board: chess.Board, source: Square | None, target: Square) -> str:
    if source is None:
        return "no piece comes back onto the board in chess"
    if source == target:
        return "a move ends on another square"
    kind = name_at(board, source)
    if kind == "king" and _tries_to_castle(board, source, target):
        return why_not_castle(board, source, kingside=target > source)
    if board.color_at(target) == board.turn:
        return f"your own {name_at(board, target)} stands on {chess.square_name(target)}"
    fault = _pawn_fault(board, source, target) if kind == "pawn" else _piece_fault(board, source, target)
    return fault or _king_fault(board, source, target)


def _the(board: chess.Board, squares: int) -> str:
    square = next(squares_in(squares))
    return f"the {name_at(board, square)} on {chess.square_name(square)}"


def _piece_fault(board: chess.Board, source: Square, target: Square) -> str | None:
    if board.attacks_mask(source) >> target & 1:
        return None
    alone = chess.BaseBoard.empty()
    alone.set_piece_at(source, board.piece_at(source))
    if alone.attacks_mask(source) >> target & 1:
        return f"{_the(board, chess.between(source, target) & board.occupied)} is in the way"
    return _MOVES[name_at(board, source)]


def _pawn_fault(board: chess.Board, source: Square, target: Square) -> str | None:
    forward = (target // 8 - source // 8) * (1 if board.turn else -1)
    aside = abs(target % 8 - source % 8)
    if forward <= 0:
        return "a pawn never moves backward or sideways"
    if (forward, aside) == (1, 1):
        if board.occupied >> target & 1 or target == board.ep_square:
            return None
        if board.piece_at(source - source % 8 + target % 8) == chess.Piece(chess.PAWN, not board.turn):
            return "en passant takes only a pawn that has just stepped two squares"
        return "a pawn moves diagonally only to take a piece"
    if aside:
        return "a pawn steps straight ahead, and takes one square diagonally"
    if forward > (2 if source // 8 == (1 if board.turn else 6) else 1):
        return "a pawn steps one square, or two from where it starts"
    if blockers := chess.between(source, target) & board.occupied:
        return f"{_the(board, blockers)} is in the way"
    return "a pawn takes diagonally, never straight ahead" if board.occupied >> target & 1 else None


def _king_fault(board: chess.Board, source: Square, target: Square) -> str:
    """For a move that the piece itself could make."""
    later = board.copy(stack=False)
    later.push(chess.Move(source, target))
    king = later.king(board.turn)
    attackers = 0 if king is None else later.attackers_mask(later.turn, king)
    if not attackers:
        if name_at(board, source) == "pawn" and target // 8 in (0, 7):
            return "a pawn on the far rank becomes a queen, rook, bishop or knight"
        return f"that move is written {chess.Move(source, target).uci()}"
    if king == target:
        return f"your king would be in check from {_the(later, attackers)}"
    if still := attackers & board.checkers_mask():
        return f"your king is in check from {_the(later, still)}: deal with that first"
    return f"that {name_at(board, source)} is pinned: it shields your king from {_the(later, attackers)}"


def _tries_to_castle(board: chess.Board, king: Square, target: Square) -> bool:
    if not king // 8 == target // 8 == (0 if board.turn else 7):
        return False
    if board.piece_at(target) == chess.Piece(chess.ROOK, board.turn):
        return board.chess960 or abs(target - king) > 1
    return abs(target - king) > 1 and target % 8 in (2, 6) and (board.chess960 or king % 8 == 4)


def why_not_castle(board: chess.Board, king: Square, kingside: bool) -> str:
    rights = board.clean_castling_rights() & (chess.BB_RANK_1 if board.turn else chess.BB_RANK_8)
    rook = next((rook for rook in squares_in(rights) if (rook > king) == kingside), None)
    if rook is None:
        return "castling needs a king and a rook that have not moved"
    king_to, rook_to = castled(king, rook)
    walk = chess.between(king, king_to)
    paths = walk | chess.between(rook, rook_to) | 1 << king_to | 1 << rook_to
    if blockers := paths & board.occupied & ~(1 << king | 1 << rook):
        return f"you cannot castle: {_the(board, blockers)} is in the way"
    if board.is_check():
        return "you cannot castle out of check"
    for square in squares_in(walk):
        if attackers := board.attackers_mask(not board.turn, square):
            return f"you cannot castle through check: {_the(board, attackers)} attacks {chess.square_name(square)}"
    if not any((move.to_square > king) == kingside for move in board.generate_castling_moves()):
        return "you cannot castle into check"
    return f"to castle, the king goes to {chess.square_name(king_to)} and the rook to {chess.square_name(rook_to)}"
