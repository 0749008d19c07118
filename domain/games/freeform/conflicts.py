"""Lines about conflicts (F5)."""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from tablescribe.kit import Beat, Move, Objection, Side, Text, Word, listed, openly, title

from .notebook import LABEL, NAME, Notebook

CONFLICT, NOBODY_WINS = "conflict", "nobody"
Party = Annotated[str, Word("SIDE", re.compile(rf"{NAME}(:[0-9]{{1,6}})?"), or_seat=True)]


class Conflict(Move, rule="F5", public=True, reads="Open"):
    """Opens a conflict between sides."""

    kind: Annotated[str, Word("KIND", LABEL), "a {}"]
    place: Annotated[str, Word("PLACE", LABEL), "at {}:"]
    sides: Annotated[tuple[Party, ...], Meta(min_length=2), "{}", "against {}"]

    def objections(self, table: Notebook) -> Iterator[Objection]:
        if contest := table.state.conflicts.get(CONFLICT):
            yield _disorder(f"The {contest.kind} at {contest.place} is still open. End it with `settle`.")

    def resolve(self, table: Notebook) -> None:
        sides = [_side(table, word) for word in self.sides]
        table.open_conflict(CONFLICT, self.kind, self.place, *sides)
        names = " against ".join(_called(table, side) for side in sides)
        table.tell(f"{title(self.kind)} at {title(self.place)}: {names}.")


class Settle(Move, rule="F5", public=True, reads="Settle it"):
    """Ends it with the winning side, or `nobody`."""

    side: Annotated[Party, "for {}"]
    text: Text = ""

    def objections(self, table: Notebook) -> Iterator[Objection]:
        if not (contest := table.state.conflicts.get(CONFLICT)):
            yield _disorder("No conflict is open. Begin one with `conflict`.")
            return
        names = [name for side in contest.sides for name in dict.fromkeys((side.name, *side.seats))]
        if self.side not in (*names, NOBODY_WINS):
            yield _disorder(f"The winner is {listed([*names, NOBODY_WINS], 'or')}.")

    def resolve(self, table: Notebook) -> None:
        contest = table.state.conflicts[CONFLICT]
        winner = next((side for side in contest.sides if self.side in (side.name, *side.seats)), None)
        who = _called(table, winner) if winner else "Nobody"
        text = f"{who} wins the {title(contest.kind).lower()}" + (f": {self.text}" if self.text else ".")
        table.settle_conflict(CONFLICT, "won" if winner else "drawn", winner.seats if winner else (), text)
        table.tell(text)


def usual_lines(table: Notebook, seat: str) -> Iterator[Conflict | Settle]:
    if contest := table.state.conflicts.get(CONFLICT):
        return (Settle(seat, side.name) for side in contest.sides)
    return (Conflict(seat, "contest", "table", (seat, rival)) for rival in table.seats if rival != seat)


def report(table: Notebook, seat: str, text: str, dice: tuple[int, ...] = ()) -> None:
    """A sentence of the story, which is also a beat of any open conflict."""
    table.tell(text)
    if contest := table.state.conflicts.get(CONFLICT):
        side = next((side.name for side in contest.sides if seat in side.seats), seat)
        table.advance_conflict(CONFLICT, Beat(side, text, dice=dice))


def abandon(table: Notebook) -> None:
    if CONFLICT in table.state.conflicts:
        table.settle_conflict(CONFLICT, "unfinished", (), "The game ended first.")


def _disorder(text: str) -> Objection:
    return openly.impossible("conflict.order", "F5", text)


def _side(table: Notebook, word: str) -> Side:
    name, _, strength = word.partition(":")
    return Side(name, tuple(seat for seat in name.split("+") if seat in table.seats), int(strength or 0))


def _called(table: Notebook, side: Side) -> str:
    return table.who(side.name) if side.name in table.seats else title(side.name)
