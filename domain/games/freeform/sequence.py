"""The flow of a game with no rules: any seat records anything, until somebody records the result (F1, F4)."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from tablescribe.kit import UNKNOWN, Action, Ask, Move, Seat, Step, Text, listed

from . import conflicts, pieces
from .conflicts import Conflict, Settle, report
from .counters import Gain, Roll, Score, Screen
from .notebook import Notebook
from .pieces import Draw, Put, Remove, Shift, Zone

SIMULATED_ROUNDS = 4


class Say(Move, verb="move", rule="F1", public=True):
    """A move, in your own words."""

    text: Text

    def resolve(self, table: Notebook) -> None:
        report(table, self.seat, f"{table.who(self.seat)}: {self.text}")


class Secret(Move, rule="F1"):
    """A move that only this seat may read until the record is closed."""

    text: Text

    def resolve(self, table: Notebook) -> None:
        who = table.who(self.seat)
        table.confide((self.seat,), f"{who}, in secret: {self.text}", f"{who} does something in secret.")
        table.veil((self.seat,), Action(self.seat, self.verb, (UNKNOWN,)))


class Round(Move, rule="F1", public=True, reads="Next round"):
    """This seat begins the next round, which may have a title."""

    text: Text = ""

    def resolve(self, table: Notebook) -> None:
        table.round += 1
        table.begin(0, f"Round {table.round}: {self.text}" if self.text else f"Round {table.round}")
        table.tell(f"{table.who(self.seat)} begins round {table.round}.")


class Phase(Move, rule="F1", public=True):
    """Begins a named part of the round."""

    text: Text

    def resolve(self, table: Notebook) -> None:
        if not table.state.chapter:
            Round(self.seat).resolve(table)
        table.begin(1, self.text)


class Sealed(Move, rule="F4", public=True, reads="Call a sealed choice", weight=0.3):
    """Calls for a sealed choice from these seats, or all."""

    seats: Annotated[tuple[Seat, ...], "from {}", "and {}"] = ()

    def resolve(self, table: Notebook) -> None:
        seats = tuple(seat for seat in table.seats if seat in (self.seats or table.seats))
        table.tell(f"A sealed choice is called for {listed(map(table.who, seats))}.")
        table.then(SealedChoice(seats))


class Choose(Move, rule="F4"):
    """One seat's sealed choice. All are shown after the last."""

    text: Text

    def resolve(self, table: Notebook) -> None:
        report(table, self.seat, f"{table.who(self.seat)} chose: {self.text}")


class Out(Move, rule="F1", public=True, final=True):
    """This seat is eliminated."""

    def resolve(self, table: Notebook) -> None:
        if self.seat not in table.state.eliminated:
            table.eliminate(self.seat)
        table.tell(f"{table.who(self.seat)} is out of the game.")


class Result(Move, rule="F1", public=True, final=True, reads="End the game"):
    """Ends the game with these winners and their partners. With none, all have lost."""

    winners: Annotated[tuple[Seat, ...], "with a win for {}", "and {}"] = ()

    def resolve(self, table: Notebook) -> None:
        conflicts.abandon(table)
        winners = [seat for seat in table.seats if seat in table.with_partners(*self.winners)]
        verb = "wins" if len(winners) < 2 else "win"
        table.finish(winners, f"{listed(map(table.who, winners)) or 'Nobody'} {verb} the game.")

    def weight(self, table: Notebook) -> float:
        return 0.001 if table.round < SIMULATED_ROUNDS else 3


Notes = Say | Secret | Round | Phase | Score | Gain | Screen | Roll
Line = Notes | Zone | Put | Shift | Remove | Draw | Sealed | Conflict | Settle | Out | Result


class Anything(Step[Notebook, Line], tag="anything"):
    def ask(self, table: Notebook) -> Ask:
        return Ask(table.seats, "Record what happens next.")

    def candidates(self, table: Notebook, seat: str) -> Iterator[Line]:
        """Usual lines only: with no rules, there is no end to the legal ones."""
        yield from (Round(seat), Roll(seat, "1d6"), Roll(seat, "2d6"))
        yield from (Score(seat, points) for points in (1, 2, 3))
        yield from (Sealed(seat), Result(seat, (seat,)), Say(seat, "passes"))
        yield from conflicts.usual_lines(table, seat)
        yield from pieces.usual_lines(table, seat)

    def resolve(self, table: Notebook, move: Line) -> None:
        move.resolve(table)
        table.then(self)


class SealedChoice(Step[Notebook, Choose], tag="sealed-choice"):
    seats: tuple[str, ...]

    def ask(self, table: Notebook) -> Ask:
        return Ask(self.seats, "Choose in secret.", sealed=True)

    def candidates(self, table: Notebook, seat: str) -> Iterable[Choose]:
        return Choose(seat, "yes"), Choose(seat, "no")
