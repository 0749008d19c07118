"""Roam: a plugin that moves pieces about on any kind of declared board, and keeps one secret a seat."""

from typing import Annotated

from msgspec import Struct

from tablescribe import kit
from tablescribe.kit import EVERYONE, NOBODY, OWNER, Ask, Piece, openly

from .boards import BOARDS, HEAPS, USUAL_HEAPS, spaces

CARD = kit.Kind("card")
Space = Annotated[str, kit.Word("SPACE", lambda table: table.spaces)]


class Race(Struct, forbid_unknown_fields=True):
    moves: int


class Box(Struct, forbid_unknown_fields=True):
    race: Race


class Land(kit.Draft[Box]):
    board = kit.Option("board", "What it is played on.", "chequered", tuple(BOARDS))
    points = kit.ScoreTrack("points")
    hand = kit.ZoneBy("{}-hand", CARD, OWNER)
    deck = kit.Zone("deck", CARD, NOBODY)

    @property
    def spaces(self):
        return spaces(BOARDS[self.board])

    def held_by(self, seat):
        return [space for space in self.spaces if any(one.owner == seat for one in self.pieces(space))]


class Go(kit.Move, verb="move", rule="R1", public=True):
    """Moves a piece."""

    start: Space
    end: Space

    @classmethod
    def candidates(cls, table, seat):
        return (cls(seat, start, end) for start in table.held_by(seat)[-3:] for end in table.spaces)

    def objections(self, table):
        if self.start not in table.held_by(self.seat):
            yield openly.impossible("move.not-yours", "R1", "Move a piece of your own.")
        if table.pieces(self.end):
            yield openly.illegal("move.occupied", "R1", "Move to an empty space.")


class Turn(kit.Step[Land, Go], tag="turn"):
    number: int

    def ask(self, table):
        return Ask(table.seats[self.number % len(table.seats)], "Move a piece.")

    def resolve(self, table, move):
        table.move(
            next(one for one in table.pieces(move.start) if one.owner == move.seat), move.start, move.end
        )
        table.tell(f"A piece goes from {move.start} to {move.end}.")
        table.points.score(move.seat, 1, "move", "Moved")
        if self.number + 1 < table.box.race.moves:
            table.then(Turn(self.number + 1))
        else:
            table.finish([move.seat], "That was the last move.")


class Roam(kit.Game[Land]):
    id = "roam"
    title = "Roam"
    seat_ids = ("white", "black", "red", "blue")
    seat_counts = range(2, 3)

    def set_up(self, table):
        for seat, places in zip(table.seats, (table.spaces[::-1], table.spaces), strict=True):
            for space, faces in zip(places, HEAPS.get(table.board, USUAL_HEAPS), strict=False):
                table.add(space, *(Piece("piece", face, seat, EVERYONE) for face in faces))
            table.hand[seat].add(f"{seat}-secret")
        table.add("undeclared", Piece("card", "joker", seen_by=EVERYONE))
        table.then(Turn(0))

    def board(self, table):
        yield BOARDS[table.board]


GAME = Roam()
