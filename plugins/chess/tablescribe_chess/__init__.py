"""Chess and Chess960 for Tablescribe, refereed through python-chess."""

import re
from collections.abc import Iterable, Iterator, Sequence

import chess

from tablescribe import kit
from tablescribe.kit import Malformed, Move, quoted

from .engine import EVALUATION, engine_path
from .notation import plain
from .play import Claim, Play, Turn
from .table import BLACK, MEN, OTHER, WHITE, Square, Table, board_from, man

_NOT_A_MOVE = re.compile(r"(^|\s)(#.*|[0-9]*\.+|e\.p\.|(move|play)s?\b)", re.IGNORECASE)


class Chess(kit.Game[Table]):
    id = "chess"
    title = "Chess"
    aim = (
        "Checkmate wins: attack the other king so that it cannot escape. A game in which neither side"
        " can do that is drawn."
    )
    seat_ids = (WHITE, BLACK)
    seat_counts = range(2, 3)
    checked_with = ({"variant": "chess960", "fen": chess.Board.from_chess960_pos(100).fen()}, {})

    def validate(self, table: Table) -> None:
        board_from(table.fen, table.variant == "chess960")

    def set_up(self, table: Table) -> None:
        board = board_from(table.fen, table.variant == "chess960")
        for square, piece in board.piece_map().items():
            table.add(chess.square_name(square), man(piece))
        table.keep(board, "at the start")
        table.then(Turn(chess.COLOR_NAMES[board.turn]))

    def evaluation(self) -> kit.Evaluation[Table] | None:
        return EVALUATION if engine_path() else None

    def board(self, table: Table) -> Iterator[kit.BoardPart]:
        rows = [[f"{file}{rank}" for file in chess.FILE_NAMES] for rank in reversed(chess.RANK_NAMES)]
        yield kit.Grid(rows, "chequered", symbols=dict(zip(MEN, "♚♛♜♝♞♟", strict=True)), nearest=WHITE)

    def spelt(self, seat: str, text: str) -> Sequence[Move]:
        """`white Nf3`, `white move e8=Q#`, `black claim Kh8`, and `1. e4 e5 2. Nf3` with no seat."""
        words = _NOT_A_MOVE.sub(" ", text).split()
        is_claim = len(words) == 2 and words[0].lower() == Claim.verb
        moves = [plain(word) for word in words[is_claim:]]
        if moves and moves[0] and None in moves:
            stray = words[moves.index(None)]
            raise Malformed(
                "word.unknown", f"{quoted(stray)} is not a move. Write one as e4, Nf3, O-O or e8=Q."
            )
        return [(Claim if is_claim else Play)(seat, move) for move in moves if move and moves[0]]

    def zone(self, table: Table, name: str) -> kit.Listing[Table] | None:
        return Square(table, name) if name in chess.SQUARE_NAMES else super().zone(table, name)

    def points(self, table: Table) -> Iterable[str]:
        return OTHER

    def resume(self, table: Table, point: Sequence[str]) -> None:
        number = point[1] if point[1:] else str(table.board.fullmove_number)
        if point[0] not in OTHER or point[2:] or not (number.isdecimal() and len(number) < 5):
            raise kit.cannot_repair("Say who moves next, and perhaps the move's number: `gap black 31`.")
        board = table.board
        board.turn, board.ep_square, board.halfmove_clock = point[0] == WHITE, None, 0
        board.fullmove_number = max(int(number), 1)
        table.keep(board, "after the gap")
        table.then(Turn(point[0]))


GAME = Chess()
