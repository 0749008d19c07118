"""What an entry let out that no rewind can take back."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tablescribe.domain.table import facts
from tablescribe.domain.table.actions import SCRIBE
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.position import EVERYONE, Audience, Piece, Table


class Exposure(NamedTuple):
    """`seats` came to know it. That they did is public; `piece` must still pass the viewpoint filter."""

    kind: Literal["roll", "piece", "counter", "answers", "look"]
    seats: tuple[str, ...]
    name: str = ""
    piece: Piece | None = None


def exposures(before: Table, entry: Entry, seats: Sequence[str]) -> Iterator[Exposure]:
    action = entry.action
    if action.outcome:
        yield Exposure("roll", seats_in(entry.seen_by, seats))
    if (action.seat, action.verb) == (SCRIBE, "show"):
        yield Exposure("look", action.args[:1], action.args[1])
    for fact in entry.facts:
        match fact:
            case facts.PieceMoved(piece, _, zone, becomes) | facts.PieceChanged(zone, piece, becomes):
                if becomes and (told := _newly(seats, piece.seen_by, becomes.seen_by)):
                    yield Exposure("piece", told, zone, becomes)
            case facts.CounterSet(name, seat, _, seen_by):
                old = before.counters.get(name, {}).get(seat)
                if old and (told := _newly(seats, old.seen_by, seen_by)):
                    yield Exposure("counter", told, f"{name} of {seat}")
            case facts.SealsOpened(shown=True):
                yield Exposure("answers", tuple(seats))


def seats_in(audience: Audience, seats: Sequence[str]) -> tuple[str, ...]:
    return tuple(seat for seat in seats if audience == EVERYONE or seat in audience)


def _newly(seats: Sequence[str], before: Audience, after: Audience) -> tuple[str, ...]:
    return tuple(seat for seat in seats_in(after, seats) if seat not in seats_in(before, seats))
