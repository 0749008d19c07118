"""Facts: the only way a table changes. Folding them needs no rules and no random generator.

Tags and field order are a stored format: add new fields last, with a default.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.table.actions import Action, Question
from tablescribe.domain.table.points import Points, exact
from tablescribe.domain.table.position import (
    EVERYONE,
    Audience,
    Beat,
    Contest,
    Counter,
    Held,
    Pending,
    Piece,
    Result,
    Side,
    Table,
    Value,
)


class _Fact(Struct, frozen=True, array_like=True, omit_defaults=True):
    def apply(self, table: Table) -> None:
        """Changes the table. A fact that only says what happened leaves it alone."""


def _put(table: Table, zone: str, piece: Piece) -> None:
    pieces = table.zones.get(zone)
    table.zones[zone] = tuple(sorted((*pieces, piece))) if pieces else (piece,)


def _take(table: Table, zone: str, piece: Piece) -> None:
    pieces = table.zones[zone]
    index = pieces.index(piece)
    if len(pieces) == 1:
        del table.zones[zone]
    else:
        table.zones[zone] = pieces[:index] + pieces[index + 1 :]


def _set_counter(table: Table, name: str, seat: str, counter: Counter) -> None:
    table.counters[name] = {**table.counters.get(name, {}), seat: counter}


class PiecesAdded(_Fact, frozen=True, tag="added"):
    zone: str
    pieces: tuple[Piece, ...]

    def apply(self, table: Table) -> None:
        table.zones[self.zone] = tuple(sorted(table.zones.get(self.zone, ()) + self.pieces))


class PieceRemoved(_Fact, frozen=True, tag="removed"):
    zone: str
    piece: Piece

    def apply(self, table: Table) -> None:
        _take(table, self.zone, self.piece)


class PieceMoved(_Fact, frozen=True, tag="moved"):
    piece: Piece
    source: str
    target: str
    becomes: Piece | None = None

    def apply(self, table: Table) -> None:
        _take(table, self.source, self.piece)
        _put(table, self.target, self.becomes or self.piece)


class PieceChanged(_Fact, frozen=True, tag="changed"):
    """A piece was revealed, hidden, named, forgotten, weakened or tagged where it lies."""

    zone: str
    piece: Piece
    becomes: Piece

    def apply(self, table: Table) -> None:
        _take(table, self.zone, self.piece)
        _put(table, self.zone, self.becomes)


class CounterSet(_Fact, frozen=True, tag="counted"):
    name: str
    seat: str
    value: int
    seen_by: Audience

    def apply(self, table: Table) -> None:
        _set_counter(table, self.name, self.seat, Counter(self.value, self.seen_by))


class Scored(_Fact, frozen=True, tag="scored"):
    """A public score track moved. `source` groups it on a scoreboard ("law"); `why` names it."""

    track: str
    seat: str
    amount: Points
    source: str
    why: str

    def apply(self, table: Table) -> None:
        total = exact(table.points(self.track, self.seat) + self.amount)
        _set_counter(table, self.track, self.seat, Counter(total, EVERYONE))


class ValueSet(_Fact, frozen=True, tag="value"):
    key: str
    value: Value = None
    seen_by: Audience = ()

    def apply(self, table: Table) -> None:
        if self.value is None:
            table.values.pop(self.key, None)
        else:
            table.values[self.key] = Held(self.value, self.seen_by)


class StackChanged(_Fact, frozen=True, tag="stack"):
    kept: int
    pushed: tuple[Pending, ...] = ()

    def apply(self, table: Table) -> None:
        table.stack = table.stack[: self.kept] + self.pushed


class Asked(_Fact, frozen=True, tag="asked"):
    question: Question | None

    def apply(self, table: Table) -> None:
        table.question = self.question


class AnswerSealed(_Fact, frozen=True, tag="sealed"):
    action: Action

    def apply(self, table: Table) -> None:
        table.sealed += (self.action,)


class SealsOpened(_Fact, frozen=True, tag="unsealed"):
    """The sealed answers became public; or, if not `shown`, were thrown away unseen."""

    shown: bool = True

    def apply(self, table: Table) -> None:
        table.sealed = ()


class ChapterBegan(_Fact, frozen=True, tag="chapter"):
    """A heading at `depth` (0 is outermost). With no title, the chapter at that depth ended."""

    depth: int
    title: str = ""

    def apply(self, table: Table) -> None:
        table.chapter = table.chapter[: self.depth] + ((self.title,) if self.title else ())


class Told(_Fact, frozen=True, tag="told"):
    """A sentence of the story. Those outside `seen_by` read `veiled`, if there is one."""

    text: str
    seen_by: Audience
    veiled: str = ""


class ConflictOpened(_Fact, frozen=True, tag="conflict"):
    key: str
    contest: Contest

    def apply(self, table: Table) -> None:
        table.conflicts[self.key] = self.contest


class ConflictAdvanced(_Fact, frozen=True, tag="beat"):
    key: str
    beat: Beat

    def apply(self, table: Table) -> None:
        contest = table.conflicts[self.key]
        table.conflicts[self.key] = replace(contest, beats=(*contest.beats, self.beat))


class ConflictSettled(_Fact, frozen=True, tag="settled"):
    """`outcome` is a short stable word to filter by, and `winners` are seats.

    `sides`, if given, replace those that it opened with, now with their losses.
    """

    key: str
    outcome: str
    winners: tuple[str, ...]
    text: str
    sides: tuple[Side, ...] = ()

    def apply(self, table: Table) -> None:
        del table.conflicts[self.key]


class SeatEliminated(_Fact, frozen=True, tag="eliminated"):
    seat: str

    def apply(self, table: Table) -> None:
        table.eliminated += (self.seat,)


class GameEnded(_Fact, frozen=True, tag="ended"):
    """By its own rules, with these winners and this sentence."""

    verdict: tuple[tuple[str, ...], str]

    @property
    def result(self) -> Result:
        return Result(*self.verdict)

    def apply(self, table: Table) -> None:
        table.result = self.result


class ResultReached(_Fact, frozen=True, tag="result"):
    """Any other ending, or a result that replaces an earlier one."""

    result: Result

    def apply(self, table: Table) -> None:
        table.result = self.result


Fact = (
    PiecesAdded
    | PieceRemoved
    | PieceMoved
    | PieceChanged
    | CounterSet
    | Scored
    | ValueSet
    | StackChanged
    | Asked
    | AnswerSealed
    | SealsOpened
    | ChapterBegan
    | Told
    | ConflictOpened
    | ConflictAdvanced
    | ConflictSettled
    | SeatEliminated
    | GameEnded
    | ResultReached
)


def fold(table: Table, facts: Iterable[Fact]) -> Table:
    """The table after these facts. The one given is left as it was."""
    table = table.copy()
    for fact in facts:
        fact.apply(table)
    return table
