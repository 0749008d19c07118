"""The position as a record stores it. python-chess's board is built from that, and only cached."""

import struct
from collections.abc import Sequence
from hashlib import blake2b

import chess
from msgspec import Struct

from tablescribe import kit
from tablescribe.kit import EVERYONE, Malformed, Piece, quoted

WHITE, BLACK = "white", "black"
OTHER = {WHITE: BLACK, BLACK: WHITE}
MEN = ("king", "queen", "rook", "bishop", "knight", "pawn")
_MASKS = dict(zip(chess.SQUARE_NAMES, chess.BB_SQUARES, strict=True))
_MAN = kit.Kind("man")
_PACKED = struct.Struct(">7Q")
MOST_LEFT = 64
_left_boards: dict[tuple[object, ...], chess.Board] = {}


class Limits(Struct, forbid_unknown_fields=True):
    repetitions: int
    moves: int


class Box(Struct, forbid_unknown_fields=True):
    claimed: Limits
    automatic: Limits


def board_from(fen: str, is_chess960: bool) -> chess.Board:
    try:
        if is_chess960 and fen.isdecimal():
            return chess.Board.from_chess960_pos(int(fen))
        return chess.Board(fen or chess.STARTING_FEN, chess960=is_chess960)
    except ValueError:
        raise Malformed("option.invalid", f"{quoted(fen)} is not a position in FEN.") from None


def man(piece: chess.Piece) -> Piece:
    return Piece(_MAN.name, chess.piece_name(piece.piece_type), chess.COLOR_NAMES[piece.color], EVERYONE)


class Table(kit.Draft[Box]):
    variant = kit.Option("variant", "Chess960 also needs its `fen`.", "standard", ("standard", "chess960"))
    fen = kit.Option(
        "fen", "A position to start from, in FEN. In Chess960, its number from 0 to 959 will do.", ""
    )

    captures = kit.ZoneBy("{}-captures", _MAN, EVERYONE)
    rest = kit.Kept("_rest", "w 0 - 0 1", EVERYONE)
    """As FEN has it after the men, but with the castling rooks as a mask."""
    stood = kit.Kept[tuple[str, ...]]("_stood", (), EVERYONE)
    """Each position since the last capture or pawn move: its fingerprint, and the move that led to it."""
    played_on = kit.Kept("_played-on", False, EVERYONE)

    _board: chess.Board | None = None

    @property
    def board(self) -> chess.Board:
        if self._board is None:
            self._board = _left_boards.pop(self._key, None) or self._built_board()
        return self._board

    @property
    def _key(self) -> tuple[object, ...]:
        return self.variant, self.rest, self.stood[-1:]

    def _built_board(self) -> chess.Board:
        board = chess.Board(None, chess960=self.variant == "chess960")
        masks = dict.fromkeys((*MEN, *OTHER), 0)
        for name, (piece, *_) in self.state.zones.items():
            if mask := _MASKS.get(name):
                masks[piece.face] |= mask
                masks[piece.owner] |= mask
        board.kings, board.queens, board.rooks, board.bishops, board.knights, board.pawns = (
            masks[one] for one in MEN
        )
        board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK] = masks[WHITE], masks[BLACK]
        board.occupied = masks[WHITE] | masks[BLACK]
        turn, rooks, passed, clock, number = self.rest.split()
        board.turn, board.castling_rights = turn == "w", int(rooks, 16)
        board.ep_square = None if passed == "-" else chess.parse_square(passed)
        board.halfmove_clock, board.fullmove_number = int(clock), int(number)
        return board

    def keep(self, board: chess.Board, after: str) -> None:
        """Stores what the men alone do not show. It must follow any change to them."""
        self._board, rights = board, _rights(board)
        self.rest = f"{rights} {board.halfmove_clock} {board.fullmove_number}"
        self.stood = (*(self.stood if board.halfmove_clock else ()), f"{_fingerprint(board, rights)} {after}")

    def leave_board(self) -> None:
        """For whichever table next has this position. Only one takes it, so no two threads share a board."""
        if len(_left_boards) > MOST_LEFT:
            _left_boards.clear()
        _left_boards[self._key], self._board = self.board, None

    def put(self, square: str, piece: Piece | None) -> None:
        for old in self.pieces(square):
            self.remove(square, old)
        self.add(square, *filter(None, [piece]))
        self.stood = ()
        self.keep(self._built_board(), "after a correction")

    def occasions(self, board: chess.Board) -> list[str]:
        """When this position has stood."""
        wanted = _fingerprint(board, _rights(board))
        return [one.partition(" ")[2] for one in self.stood if one.startswith(wanted)]


def _rights(board: chess.Board) -> str:
    passed = chess.square_name(board.ep_square) if board.ep_square and board.has_legal_en_passant() else "-"
    return f"{'w' if board.turn else 'b'} {board.clean_castling_rights():x} {passed}"


def _fingerprint(board: chess.Board, rights: str) -> str:
    """C9.2: the same for the same men, mover and rights. It is stored, so it must never change."""
    men = (board.kings, board.queens, board.rooks, board.bishops, board.knights, board.pawns)
    return blake2b(
        _PACKED.pack(*men, board.occupied_co[chess.WHITE]) + rights.encode(), digest_size=8
    ).hexdigest()


class Square(kit.Listing[Table]):
    """`set e4 white knight`, or `set e4` to empty it."""

    def read(self) -> list[str]:
        return [word for piece in self.table.pieces(self.name) for word in (piece.owner, piece.face)]

    def spell(self, word: str) -> str:
        if word not in (*OTHER, *MEN):
            raise kit.unknown_word("colour or man", word, (*OTHER, *MEN))
        return word

    def correct(self, words: Sequence[str]) -> None:
        if words and not (len(words) == 2 and words[0] in OTHER and words[1] in MEN):
            raise kit.cannot_repair(
                f"Write a colour and a man, as in `set {self.name} white knight`, or neither."
            )
        self.table.put(self.name, Piece(_MAN.name, words[1], words[0], EVERYONE) if words else None)
