"""The viewpoint filter. Whatever leaves the server about a game is made here."""

from collections.abc import Callable, Iterable
from typing import Self

from msgspec import Struct

from tablescribe.domain.errors import unknown_word
from tablescribe.domain.table import facts
from tablescribe.domain.table.actions import CHANCE, SCRIBE, UNKNOWN, Action, Objection
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.points import Points
from tablescribe.domain.table.position import (
    EVERYONE,
    Audience,
    Beat,
    Contest,
    Counter,
    Ending,
    Held,
    Piece,
    Result,
    Side,
    Table,
    Value,
)
from tablescribe.domain.table.results import ending_of

ALL = "all"
PUBLIC = "public"


class SeenPiece(Struct, frozen=True, order=True, omit_defaults=True, kw_only=True):
    """A piece whose face is "?" is hidden or unknown. `shown` means that everyone can see it."""

    slot: int = 0
    owner: str = ""
    kind: str
    face: str
    strength: int = 0
    tags: tuple[str, ...] = ()
    shown: bool = False


class SeenMove(Struct, frozen=True, order=True):
    """`count` like pieces went from one zone to another. An empty name is off the table."""

    source: str
    target: str
    piece: SeenPiece
    count: int


class SeenConflict(Struct, omit_defaults=True):
    key: str
    kind: str
    place: str
    sides: tuple[Side, ...]
    beats: tuple[Beat, ...]
    outcome: str = ""
    winners: tuple[str, ...] = ()
    text: str = ""


class SeenQuestion(Struct):
    """`sealed` has each answer so far by seat: its line, or None where the viewer may not see it."""

    seats: tuple[str, ...]
    verbs: tuple[str, ...]
    prompt: str
    rule: str
    optional: bool
    sealed: dict[str, str | None] | None


class SeenResult(Struct):
    """`reason` is the sentence that says it. With no `winners`, it is `drawn`, annulled, or lost by all."""

    winners: tuple[str, ...]
    reason: str
    ending: Ending
    drawn: bool

    @classmethod
    def of(cls, result: Result, fill: Callable[[str], str] = str) -> Self:
        return cls(result.winners, fill(result.reason), ending_of(result), result.is_draw)


class SeenTable(Struct):
    """A counter that is unknown, or that the viewer may not see, is None; such a value is absent."""

    zones: dict[str, list[SeenPiece]]
    counters: dict[str, dict[str, Points | None]]
    values: dict[str, Value]
    conflicts: list[SeenConflict]
    question: SeenQuestion | None
    chapter: tuple[str, ...]
    eliminated: tuple[str, ...]
    result: SeenResult | None


class Viewpoint(Struct, frozen=True):
    """One seat, `public` or `all`."""

    name: str

    @classmethod
    def among(cls, seats: Iterable[str], name: str) -> Self:
        known = (*seats, PUBLIC, ALL)
        if name.lower() not in known:
            raise unknown_word("viewpoint", name, known)
        return cls(name.lower())

    def sees(self, audience: Audience) -> bool:
        return audience == EVERYONE or self.name == ALL or self.name in audience

    def sees_choices_of(self, seat: str) -> bool:
        """What chance is about to be asked is no secret: its candidates are never shown."""
        return seat == CHANCE or self.sees((seat,))

    def piece(self, piece: Piece) -> SeenPiece:
        if not self.sees(piece.seen_by):
            return SeenPiece(
                slot=piece.slot, owner=piece.owner, kind=piece.kind, face=UNKNOWN, tags=piece.tags
            )
        return SeenPiece(
            slot=piece.slot,
            owner=piece.owner,
            kind=piece.kind,
            face=piece.face,
            strength=piece.strength,
            tags=piece.tags + piece.secrets,
            shown=piece.seen_by == EVERYONE,
        )

    def zone(self, pieces: Iterable[Piece]) -> list[SeenPiece]:
        """Sorted by what can be seen, so that the order says nothing of hidden faces."""
        return sorted(map(self.piece, pieces))

    def counters(self, table: Table) -> dict[str, dict[str, Points | None]]:
        return {
            name: {
                seat: one.value if self.sees(one.seen_by) and table.knows(name, seat) else None
                for seat, one in sorted(seats.items())
            }
            for name, seats in sorted(table.counters.items())
        }

    def values(self, table: Table) -> dict[str, Value]:
        return {key: held.value for key, held in sorted(table.values.items()) if self.sees(held.seen_by)}

    def value(self, held: Held | None) -> Value:
        return held.value if held and self.sees(held.seen_by) else None

    def question(self, table: Table) -> SeenQuestion | None:
        asked = table.question
        if asked is None:
            return None
        sealed = {one.seat: str(one) if self.sees((one.seat,)) else None for one in table.sealed}
        return SeenQuestion(
            table.awaited,
            asked.verbs,
            asked.prompt,
            asked.rule,
            asked.optional,
            sealed if asked.sealed else None,
        )

    def table(self, table: Table, zones: Iterable[str] | None = None) -> SeenTable:
        """The whole position; or, given `zones`, the position with only those zones, even if empty."""
        names = sorted(table.zones if zones is None else zones)
        return SeenTable(
            {name: self.zone(table.zones.get(name, ())) for name in names},
            self.counters(table),
            self.values(table),
            [seen_conflict(key, contest) for key, contest in table.conflicts.items()],
            self.question(table),
            table.chapter,
            table.eliminated,
            SeenResult.of(table.result) if table.result else None,
        )

    def known(self, table: Table) -> Table:
        """The position with nothing in it that this viewpoint cannot see. A hidden counter is 0."""
        known = table.copy()
        known.zones = {
            name: tuple(sorted(one if self.sees(one.seen_by) else one.back for one in pieces))
            for name, pieces in sorted(table.zones.items())
        }
        known.counters = {
            name: {
                seat: one if self.sees(one.seen_by) else Counter(0, one.seen_by)
                for seat, one in seats.items()
            }
            for name, seats in table.counters.items()
        }
        known.values = {key: held for key, held in table.values.items() if self.sees(held.seen_by)}
        known.sealed = tuple(answer for answer in table.sealed if self.sees((answer.seat,)))
        return known

    def action(self, entry: Entry) -> Action:
        return entry.action if entry.veiled is None or self.sees(entry.seen_by) else entry.veiled

    def objections(self, entry: Entry) -> tuple[Objection, ...]:
        seat = entry.action.seat
        is_sealed = entry.veiled and any(isinstance(fact, facts.AnswerSealed) for fact in entry.facts)
        if self.name == ALL or (seat != SCRIBE and self.name == seat):
            return entry.objections
        return () if is_sealed else tuple(objection for objection in entry.objections if objection.public)

    def sentence(self, told: facts.Told) -> str:
        return told.text if self.sees(told.seen_by) else told.veiled

    def moves(self, happened: Iterable[facts.Fact]) -> list[SeenMove]:
        """Pieces that changed zone, as counts in an order that gives nothing away."""
        counts: dict[tuple[str, str, SeenPiece], int] = {}
        for fact in happened:
            if isinstance(fact, facts.PieceMoved):
                after = fact.becomes or fact.piece
                known_before = self.sees(fact.piece.seen_by) and not self.sees(after.seen_by)
                moved = [(fact.source, fact.target, fact.piece if known_before else after)]
            elif isinstance(fact, facts.PiecesAdded):
                moved = [("", fact.zone, piece) for piece in fact.pieces]
            elif isinstance(fact, facts.PieceRemoved):
                moved = [(fact.zone, "", fact.piece)]
            else:
                continue
            for source, target, piece in moved:
                key = (source, target, self.piece(piece))
                counts[key] = counts.get(key, 0) + 1
        return sorted(SeenMove(*key, count) for key, count in counts.items())


def seen_conflict(key: str, contest: Contest, settled: facts.ConflictSettled | None = None) -> SeenConflict:
    """A conflict is public, so it reads the same from every viewpoint."""
    sides = settled.sides if settled and settled.sides else contest.sides
    seen = SeenConflict(key, contest.kind, contest.place, sides, contest.beats)
    if settled:
        seen.outcome, seen.winners, seen.text = settled.outcome, settled.winners, settled.text
    return seen
