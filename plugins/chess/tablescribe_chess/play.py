"""Moves, claims, and the ways that a game ends on the board."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

import chess

from tablescribe import kit
from tablescribe.kit import CHANCE, Ask, Move, Objection, Step, counted, listed, openly, title

from .notation import WRITTEN, is_in_its_way, meaning
from .table import OTHER, Limits, Table

San = Annotated[str, kit.Word("MOVE", WRITTEN)]


class Play(Move, verb="move", rule="C3.1", public=True):
    """Moves, in algebraic notation. The verb may be left out, and so may the seat."""

    san: Annotated[San, "@"]

    @classmethod
    def candidates(cls, table: Table, seat: str) -> Iterator[Self]:
        for move in list(table.board.legal_moves):
            yield cls(seat, table.board.san(move))._known_as((move, True))

    def on(self, table: Table) -> tuple[chess.Move, bool]:
        """What it means, and whether that is legal."""
        return vars(self).get("meaning") or meaning(table.board, self.san)

    def _known_as(self, meaning: tuple[chess.Move, bool]) -> Self:
        """A move is made for one position, and reading it again would double an audit's time."""
        vars(self)["meaning"] = meaning
        return self

    def meant(self, table: Table) -> Self:
        move, is_legal = self.on(table)
        san = table.board.san(move) if is_legal else self.san
        return (self if san == self.san else type(self)(self.seat, san))._known_as((move, is_legal))

    def paths(self, table: Table) -> Iterator[list[list[str]]]:
        move, board = self.on(table)[0], table.board
        ends = [move.to_square]
        if self.san.startswith("O-O") and not board.chess960:
            ends.append(_castled(board, move)[1].from_square)
        return ([[chess.square_name(move.from_square), chess.square_name(end)]] for end in ends)

    def objections(self, table: Table) -> Iterator[Objection]:
        (move, is_legal), board, who = self.on(table), table.board, title(self.seat)
        if is_legal:
            return
        start, end = chess.square_name(move.from_square), chess.square_name(move.to_square)
        if not move:
            yield openly.illegal("move.null", "C1.2", f"{who} may not pass.")
        elif self.san.startswith("O-O"):
            yield openly.illegal(
                "castling.illegal", "C3.8", f"{who} may not castle: {_against_castling(board, move)}."
            )
        elif not is_in_its_way(board, move):
            yield openly.illegal(
                "move.wrong", "C3.1", f"The {table.faces(start)[0]} on {start} cannot move to {end}."
            )
        elif not board.is_pseudo_legal(move):
            yield openly.illegal(
                "move.promotion", "C3.7", "A pawn is promoted on the last rank, and only there."
            )
        else:
            is_pinned = board.is_pinned(board.turn, move.from_square)
            why = f": the {table.faces(start)[0]} on {start} is pinned" if is_pinned else ""
            yield openly.illegal("move.in-check", "C3.9", f"{self.san} leaves {who}'s king in check{why}.")

    def weight(self, table: Table) -> float:
        return 1000 if self.san.endswith("#") else 10 if "x" in self.san or "=" in self.san else 1

    def label(self, board: chess.Board) -> str:
        return f"{board.fullmove_number}{'.' if board.turn else '...'} {self.san}"

    def resolve(self, table: Table) -> None:
        move, board = self.on(table)[0], table.board
        table.tell(label := self.label(board))
        if self.san.startswith("O-O"):
            _shift(table, _castled(board, move))
        elif move:
            taken = move.to_square + (-8 if board.turn else 8) * board.is_en_passant(move)
            for piece in table.pieces(square := chess.square_name(taken)):
                table.move(piece, square, table.captures[self.seat])
            _shift(table, [move])
        board.push(move)
        board.clear_stack()
        table.keep(board, f"after {label}")
        table.then(Turn(OTHER[self.seat]))
        if not any(board.generate_legal_moves()):
            if board.is_check():
                table.finish([self.seat], f"{title(self.seat)} wins by checkmate.")
            else:
                table.finish_drawn("The game is drawn by stalemate.")


def _shift(table: Table, moves: Iterable[chess.Move]) -> None:
    """In Chess960 the king may land where its rook still stands, so each man is looked up first."""
    men = [(move, table.pieces(chess.square_name(move.from_square))[0]) for move in moves]
    for move, piece in men:
        if move.from_square != move.to_square:
            promoted = piece.but(face=chess.piece_name(move.promotion)) if move.promotion else None
            table.move(
                piece, chess.square_name(move.from_square), chess.square_name(move.to_square), promoted
            )


def _castled(board: chess.Board, move: chess.Move) -> tuple[chess.Move, chess.Move]:
    """The king's move and the rook's."""
    is_long, corner = move.to_square < move.from_square, move.from_square & 56
    rook = move.to_square if board.piece_at(move.to_square) else corner + (0 if is_long else 7)
    return chess.Move(move.from_square, corner + (2 if is_long else 6)), chess.Move(
        rook, corner + (3 if is_long else 5)
    )


def _against_castling(board: chess.Board, move: chess.Move) -> str:
    if not board.clean_castling_rights() & chess.BB_SQUARES[move.to_square]:
        return "the king or that rook has moved"
    if board.occupied & chess.between(move.from_square, move.to_square):
        return "a man stands between"
    return "the king is in check" if board.is_check() else "the king would cross or reach an attacked square"


class Claim(Move, rule="C9.2", public=True, final=True, reads="Claim a draw"):
    """Claims a draw by repetition or by fifty moves: as the board stands, or after the move named."""

    san: Annotated[San, "@"] = ""

    @classmethod
    def candidates(cls, table: Table, seat: str) -> Iterator[Self]:
        if not any(cls(seat).objections(table)):
            yield cls(seat)
        elif (
            len(table.stood) > 2 * table.box.claimed.repetitions
            or table.board.halfmove_clock >= table.box.claimed.moves
        ):
            yield from (cls(seat, play.san) for play in Play.candidates(table, seat))

    def _evidence(self, table: Table) -> tuple[chess.Board, list[str]]:
        board = table.board.copy()
        if not self.san:
            return board, table.occasions(board)
        play = Play(self.seat, self.san).meant(table)
        board.push(play.on(table)[0])
        return board, [*table.occasions(board), f"after {play.label(table.board)}"]

    def objections(self, table: Table) -> Iterator[Objection]:
        if self.san:
            yield from Play(self.seat, self.san).objections(table)
        board, occasions = self._evidence(table)
        if not _draw_by(table.box.claimed, board, occasions):
            times = counted(len(occasions), "time")
            text = f"The position {board.epd()} has stood {times}: {listed(occasions) or 'now'}. "
            text += (
                f"Each has made {counted(board.halfmove_clock // 2, 'move')} with no capture or pawn move."
            )
            yield openly.illegal("claim.wrong", "C9.5", text)

    def resolve(self, table: Table) -> None:
        reason = _draw_by(table.box.claimed, *self._evidence(table))
        table.tell(f"{title(self.seat)} claims a draw{'' if reason else ', wrongly'}.")
        if self.san:
            Play(self.seat, self.san).meant(table).resolve(table)
        else:
            table.then(Turn(self.seat))
        if reason and not table.state.result:
            table.finish_drawn(reason)


def _draw_by(limits: Limits, board: chess.Board, occasions: list[str]) -> str:
    """C9.2, C9.3, C9.6: the sentence that gives the draw with its evidence, or none."""
    if len(occasions) >= limits.repetitions:
        return f"The game is drawn by repetition: {board.epd()} stood {listed(occasions)}."
    if board.halfmove_clock >= 2 * limits.moves:
        since = max(board.ply() - board.halfmove_clock + 1, 0) // 2
        return f"The game is drawn: {limits.moves} moves have had no capture or pawn move since move {since}."
    return ""


def automatic_draw(table: Table) -> str:
    board = table.board
    if board.is_insufficient_material():
        return "The game is drawn, since neither side has enough to mate."
    is_long = len(table.stood) > 2 * (table.box.automatic.repetitions - 1)
    return _draw_by(table.box.automatic, board, table.occasions(board) if is_long else [])


class Drawn(Move, rule="C9.6", chance=True, public=True, reads="The game is drawn"):
    """Ends a game that the Laws draw with no claim. A real table may have played on instead."""

    def resolve(self, table: Table) -> None:
        table.finish_drawn(automatic_draw(table) or "The game is drawn.")


class Turn(Step[Table, Play | Claim | Drawn], tag="turn"):
    seat: str

    def ask(self, table: Table) -> Ask:
        if not table.played_on and (reason := automatic_draw(table)):
            return Ask(CHANCE, reason, moves=[Drawn])
        table.leave_board()
        return Ask(self.seat, "Move.", moves=[Play, Claim])

    def omission(self, table: Table) -> Objection | None:
        if table.state.awaited != (CHANCE,):
            return None
        rule = "C5.2" if table.board.is_insufficient_material() else "C9.6"
        return openly.unverified(
            "draw.played-on", rule, f"Play went on, perhaps under older Laws. {automatic_draw(table)}"
        )

    def decline(self, table: Table, seat: str) -> None:
        table.played_on = True
        table.then(self)
