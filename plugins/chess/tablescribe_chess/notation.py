"""Algebraic notation: what a written move means on a board, legal or not."""

import re
from contextlib import suppress

import chess

from tablescribe.kit import Refused, listed, openly, title

NULL = "--"
_MOVE = re.compile(r"([NBRQK])?([a-h])?([1-8])?[-x]?([a-h][1-8])(?:=?([NBRQnbrq]))?[+#]?")
WRITTEN = re.compile(rf"{_MOVE.pattern}|O-O(-O)?[+#]?|{NULL}")
_SPELLINGS = str.maketrans(
    dict(zip("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, strict=True))
    | dict.fromkeys("♙♟()/", "")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys(":\u00d7", "x")
)
_CASTLING = re.compile(r"[0oO]-?[0oO](-?[0oO])?(?=[+#]?$)")


def plain(word: str) -> str | None:
    """A move as people type and print it, in the standard's own spelling; or None if it is no move."""
    if WRITTEN.fullmatch(word):
        return word
    word = word.translate(_SPELLINGS).rstrip("!?").removesuffix("e.p.").removesuffix("ep").replace("++", "#")
    word = _CASTLING.sub(lambda found: "O-O-O" if found[1] else "O-O", word.removeprefix("P"))
    # A phone capitalises a line's first letter, and only "b" could be a file or a man.
    word = word[:1].lower() + word[1:] if re.match("[AC-H]|B[1-8]$", word) else word
    word = word.capitalize() if re.match("[nrqk]", word) else word
    return NULL if word in ("Z0", "0000") else word if WRITTEN.fullmatch(word) else None


def meaning(board: chess.Board, word: str) -> tuple[chess.Move, bool]:
    """The move, and whether it is legal. It is refused if it names no one man that could be put there."""
    with suppress(ValueError):
        move = board.parse_san(word)
        return move, bool(move)
    if not (found := _MOVE.fullmatch(word)):
        return _castling(board, word), False
    letter, file, rank, end, promotion = found.groups()
    kind = chess.PIECE_SYMBOLS.index(letter.lower()) if letter else chess.PAWN
    men = (
        board.occupied_co[board.turn] if file and rank and not letter else board.pieces_mask(kind, board.turn)
    )
    file = file or ("" if letter else end[0])
    moves = [
        chess.Move(
            start,
            chess.parse_square(end),
            chess.PIECE_SYMBOLS.index(promotion.lower()) if promotion else None,
        )
        for start in chess.SquareSet(men)
        if re.match(f"{file or '.'}{rank or ''}", chess.square_name(start))
    ]
    moves = (
        [move for move in moves if board.is_legal(move)]
        or [move for move in moves if is_in_its_way(board, move)]
        or moves
    )
    who, name = title(chess.COLOR_NAMES[board.turn]), chess.piece_name(kind)
    if not moves:
        raise Refused(
            openly.impossible("move.no-man", "C3.1", f"{who} has no {name} that {word} could mean.")
        )
    if moves[1:]:
        squares = listed((chess.square_name(move.from_square) for move in moves), "or")
        text = f"{word} could be the {name} on {squares}. Say which."
        if not is_in_its_way(board, moves[0]):
            text = f"{who} has no {name} that can move to {end}. If one did, say which: {squares}."
        raise Refused(openly.impossible("move.ambiguous", "C3.1", text))
    if (board.occupied_co[board.turn] | board.kings) & chess.BB_SQUARES[moves[0].to_square]:
        raise Refused(openly.impossible("move.occupied", "C3.1", f"{who} cannot take the man on {end}."))
    return moves[0], False


def is_in_its_way(board: chess.Board, move: chess.Move) -> bool:
    """Whether such a man moves so, leaving check and promotion aside."""
    return any(
        board.generate_pseudo_legal_moves(
            chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
        )
    )


def _castling(board: chess.Board, word: str) -> chess.Move:
    """The king to its rook's square, if both can be put where castling would leave them."""
    rank, is_long = chess.BB_RANK_1 if board.turn else chess.BB_RANK_8, word.startswith("O-O-O")
    own = board.occupied_co[board.turn] & rank
    for king in chess.SquareSet(board.kings & own):
        rooks = [rook for rook in chess.SquareSet(board.rooks & own) if (rook < king) == is_long]
        ends = rank & (chess.BB_FILE_C | chess.BB_FILE_D if is_long else chess.BB_FILE_F | chess.BB_FILE_G)
        rook = rooks[0 if is_long else -1] if rooks else king
        if rooks and not board.occupied & ends & ~chess.BB_SQUARES[king] & ~chess.BB_SQUARES[rook]:
            return chess.Move(king, rook)
    raise Refused(
        openly.impossible(
            "castling.impossible",
            "C3.8",
            f"The king and the rook cannot be put where {word} would leave them.",
        )
    )
