"""Plays and passes, and then agreeing on the dead stones."""

from collections.abc import Iterator
from typing import Annotated

from tablescribe.kit import Ask, Move, Objection, Step, counted, listed, openly, title

from .counting import count
from .goban import BLACK, OTHER, WHITE
from .table import DEAD, Point, Table


class Play(Move, rule="G1", public=True):
    """Plays a stone."""

    point: Point

    def objections(self, table: Table) -> Iterator[Objection]:
        goban, name = table.goban, self.point.upper()
        if goban[self.point]:
            yield openly.impossible(
                "play.occupied", "G1", f"{name} has a stone on it. Play on an empty point."
            )
            return
        taken = goban.taken_by(self.seat, self.point)
        if self.point in taken and not (table.rules.suicide and len(taken) > 1):
            yield openly.illegal("play.suicide", "G3", f"{name} would have no liberty, and takes nothing.")
        elif table.ko == f"{self.seat} {self.point}":
            yield openly.illegal("play.ko", "G4", f"{name} takes the ko back at once. Play elsewhere first.")
        elif table.rules.ko != "simple":
            board = table.repetition(self.seat, goban.fingerprint_after(self.seat, self.point))
            if (earlier := table.first_left[board]) >= 0:
                when = f"after move {earlier}" if earlier else "at the start"
                yield openly.illegal("play.superko", "G5", f"{name} repeats the board as it was {when}.")

    def weight(self, table: Table) -> float:
        fills_an_eye = all(table.goban[near] == self.seat for near in table.shape.around[self.point])
        return 0 if fills_an_eye else 1


class Pass(Move, rule="G1", public=True, weight=0.05):
    """Passes."""


class Turn(Step[Table, Play | Pass], tag="turn"):
    """`number` is this move's. With free placement, Black has `extra` plays after this one."""

    seat: str
    number: int = 1
    after_pass: bool = False
    extra: int = 0

    def ask(self, table: Table) -> Ask:
        if self.extra:
            return Ask(self.seat, f"Place {self.extra + 1} handicap stones.", "G6")
        return Ask(
            self.seat,
            "Play a stone, or pass too and stop play." if self.after_pass else "Play a stone, or pass.",
        )

    def resolve(self, table: Table, move: Play | Pass) -> None:
        said = self._play(table, move) if isinstance(move, Play) else self._pass(table, move)
        table.tell(f"{self.number}. {title(move.seat)} {said}.")
        if self.extra and move.seat == BLACK:
            table.then(Turn(BLACK, self.number + 1, extra=self.extra - 1))
        elif isinstance(move, Pass) and self.after_pass:
            table.then(Settling(OTHER[move.seat], self.number + 1))
        else:
            table.then(Turn(OTHER[move.seat], self.number + 1, isinstance(move, Pass)))

    def _pass(self, table: Table, move: Pass) -> str:
        table.ko = ""
        table.remember(move.seat, table.goban.fingerprint, self.number)
        return "passes"

    def _play(self, table: Table, move: Play) -> str:
        goban, colour, point = table.goban, move.seat, move.point
        taken = goban.taken_by(colour, point)
        table.put(colour, [point])
        table.lift(taken)
        table.prisoners[OTHER[colour] if point in taken else colour] += len(taken)
        is_ko = len(taken) == 1 and all(goban[near] == OTHER[colour] for near in table.shape.around[point])
        table.ko = f"{OTHER[colour]} {min(taken)}" if is_ko and point not in taken else ""
        if table.rules.ko != "simple":
            table.remember(colour, goban.fingerprint_after(colour, point), self.number)
        loss = f", and {'loses' if point in taken else 'takes'} {counted(len(taken), 'stone')}"
        return f"plays {point.upper()}{loss if taken else ''}"


class Marking(Move, public=True, weight=0.02):
    points: Annotated[tuple[Point, ...], "{}"]

    @classmethod
    def candidates(cls, table: Table, seat: str) -> "Iterator[Marking]":
        dead = table.dead
        return (cls(seat, (point,)) for point in table.goban.stones if (point in dead) == (cls is Alive))

    def objections(self, table: Table) -> Iterator[Objection]:
        if empty := [point.upper() for point in self.points if not table.goban[point]]:
            yield openly.impossible("mark.empty", "G7", f"There is no stone at {listed(empty)}.")

    def resolve(self, table: Table) -> None:
        chains = {stone for point in self.points for stone in table.goban.region(point).points}
        _mark(table, chains, is_dead=isinstance(self, Dead))
        places = listed(point.upper() for point in self.points)
        table.tell(f"{title(self.seat)} marks {counted(len(chains), 'stone')} as {self.verb}, at {places}.")


class Dead(Marking, rule="G7"):
    """Marks the chains at these points as dead."""


class Alive(Marking, rule="G7"):
    """Takes the mark off the chains at these points."""


class Agree(Move, rule="G7", public=True, reads="Agree and count"):
    """Agrees that the marked stones, and no others, are dead."""


class Resume(Move, rule="G7", public=True, reads="Play on", weight=0.1):
    """Has play go on, with every mark taken off."""


class Settling(Step[Table, Marking | Agree | Resume], tag="settling"):
    """If play goes on, it is `seat` who moves."""

    seat: str
    number: int
    agreed: str = ""

    def ask(self, table: Table) -> Ask:
        seats = [seat for seat in (BLACK, WHITE) if seat != self.agreed]
        return Ask(seats, "Mark the dead stones, and agree to count.")

    def resolve(self, table: Table, move: Marking | Agree | Resume) -> None:
        if isinstance(move, Marking):
            move.resolve(table)
            table.then(Settling(self.seat, self.number))
        elif isinstance(move, Resume):
            table.tell(f"{title(move.seat)} has play go on.")
            revive(table)
            table.then(Turn(self.seat, self.number))
        else:
            table.tell(f"{title(move.seat)} agrees to count.")
            if self.agreed:
                count(table)
            else:
                table.then(Settling(self.seat, self.number, move.seat))


class Unbidden(Step[Table, Play | Pass]):
    """A play or pass out of turn, or after play had stopped. The turns go on from it."""

    number: int
    has_stopped: bool

    def resolve(self, table: Table, move: Play | Pass) -> None:
        table.drop_question()
        revive(table)
        Turn(move.seat, self.number, self.has_stopped).resolve(table, move)


def revive(table: Table) -> None:
    _mark(table, table.dead, is_dead=False)


def _mark(table: Table, points: set[str], is_dead: bool) -> None:
    for point in sorted(points):
        (stone,) = table.pieces(point)
        table.change(point, stone, stone.but(tags=(DEAD,) if is_dead else ()))
