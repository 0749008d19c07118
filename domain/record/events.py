"""What can happen to a record. Tags and field names are a stored format: only add, with defaults."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import Literal
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.kit.endings import for_a_draw
from tablescribe.domain.record import main_line
from tablescribe.domain.record.aggregate import Parent, Record, look_key
from tablescribe.domain.record.base_event import BaseEvent
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.delay import Delay, Holding
from tablescribe.domain.record.dispute_events import Agreed, Disputed, Proposed, Remarked, Ruled
from tablescribe.domain.record.margins import Transcribed
from tablescribe.domain.record.notes import Annotated, NoteRemoved
from tablescribe.domain.record.photographs import Photographed, PhotographRemoved
from tablescribe.domain.record.proof_events import (
    DiceStarted,
    Imported,
    Mixed,
    NameRemoved,
    Reopened,
    Sealed,
    SignedOff,
)
from tablescribe.domain.record.seating import SeatTaken
from tablescribe.domain.record.tutoring import Automated, Hinted, HintsAgreed
from tablescribe.domain.referee.plugins import Plugin
from tablescribe.domain.table.actions import SCRIBE, Objection
from tablescribe.domain.table.chance import Kept
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import Fact, fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.setup import Setup


class Created(BaseEvent, frozen=True, tag="created"):
    id: UUID
    setup: Setup
    captions: Captions
    facts: tuple[Fact, ...]
    rules: int
    seed_commitment: str
    listed: bool
    dice_await: tuple[str, ...] = ()
    parent: Parent | None = None
    refereed_by: Plugin | None = None


class Played(BaseEvent, frozen=True, tag="played"):
    entry: Entry

    def apply(self, record: Record) -> Record:
        entry = self.entry
        table = fold(record.table, entry.facts)
        return replace(
            record,
            table=table,
            line=main_line.extended(record.line, record.version, entry.id),
            length=record.length + 1,
            next_entry=entry.id + 1,
            next_draw=_draws_after(entry, record.next_draw),
            kept=tuple(one for one in record.kept if one.drawn not in entry.draws),
            asked_at=record.asked_at if _leaves_others_asked(entry, record.table, table) else record.version,
            holding=record.holding and record.holding.after_entry(record.version),
        )


LANDMARK_EVERY = 32
RevisionKind = Literal["amend", "insert", "remove", "take-back", "rewind", "reversal", "appeal", "recount"]


class Misfit(Struct, frozen=True):
    """A later entry that a revision struck because it no longer made sense."""

    entry: int
    objections: tuple[Objection, ...]


class Revised(BaseEvent, frozen=True, dict=True, tag="revised"):
    """The main line after frame `fork` is replaced by `tail`. `base` is the table at that frame.

    `entry` is the one that it was aimed at, and `reverses` the version of the revision that a reversal or
    an appeal undoes. `kept` replaces the record's saved draws. The draws here and in the tail are never new
    ones: see `Drawn` for what to check.
    """

    fork: int
    base: Table
    tail: tuple[Entry, ...]
    kind: RevisionKind = "amend"
    by: str = ""
    reason: str = ""
    entry: int = 0
    reverses: int = 0
    dispute: int = 0
    misfits: tuple[Misfit, ...] = ()
    kept: tuple[Kept, ...] = ()

    def apply(self, record: Record) -> Record:
        line = tuple(main_line.between(record.line, 0, self.fork))
        next_draw = record.next_draw
        for offset, entry in enumerate(self.tail):
            line = main_line.extended(line, record.version, entry.id, offset)
            next_draw = _draws_after(entry, next_draw)
        return replace(
            record,
            table=self.table_after(len(self.tail)),
            line=line,
            length=self.fork + len(self.tail),
            next_entry=max([record.next_entry, *(entry.id + 1 for entry in self.tail)]),
            next_draw=next_draw,
            kept=self.kept,
            asked_at=record.version,
        )

    def table_after(self, entries: int) -> Table:
        return self._folded(self.base, 0, entries)

    def seek(self, entries: int) -> Table:
        """The same, for one who will ask again: a long tail is then folded only once."""
        landmark = entries // LANDMARK_EVERY
        return self._folded(self._landmarks[landmark], landmark * LANDMARK_EVERY, entries)

    @cached_property
    def _landmarks(self) -> list[Table]:
        tables = [self.base]
        for start in range(0, len(self.tail), LANDMARK_EVERY):
            tables.append(self._folded(tables[-1], start, start + LANDMARK_EVERY))
        return tables

    def _folded(self, table: Table, start: int, stop: int) -> Table:
        return fold(table, (fact for entry in self.tail[start:stop] for fact in entry.facts))


class SecretsSeen(BaseEvent, frozen=True, tag="secrets-seen"):
    """A link took a viewpoint with secrets that were not its own while the record was open."""

    by: str
    viewpoint: str

    def apply(self, record: Record) -> Record:
        return replace(record, looks={**record.looks, look_key(self.by, self.viewpoint): record.changed_at})


class Recaptioned(BaseEvent, frozen=True, tag="recaptioned"):
    by: str
    captions: Captions
    listed: bool

    def apply(self, record: Record) -> Record:
        return replace(record, captions=self.captions, listed=self.listed)


class Delayed(BaseEvent, frozen=True, tag="delayed"):
    """Spectators are kept behind the table from here on; or, by a delay of nothing, no longer."""

    by: str
    delay: Delay

    def apply(self, record: Record) -> Record:
        holding = (record.holding or Holding(self.delay, record.version)).changed_to(self.delay)
        return replace(record, holding=None if self.delay == Delay() else holding)


class Withdrawn(BaseEvent, frozen=True, tag="withdrawn"):
    """The record was entered by mistake. It leaves every list and statistic, and its links still open it."""

    by: str

    def apply(self, record: Record) -> Record:
        return replace(record, withdrawn=True)


class Restored(BaseEvent, frozen=True, tag="restored"):
    by: str

    def apply(self, record: Record) -> Record:
        return replace(record, withdrawn=False)


class Closed(BaseEvent, frozen=True, tag="closed"):
    """`seed` is the one that the server's draws came from, in hex. `Sealed` follows in the same write."""

    by: str
    seed: str = ""

    def apply(self, record: Record) -> Record:
        return replace(record, closed=True, opened_seed=self.seed, dice_await=())


Event = (
    Created
    | Played
    | Revised
    | Disputed
    | Remarked
    | Proposed
    | Agreed
    | Ruled
    | SecretsSeen
    | SeatTaken
    | Recaptioned
    | Delayed
    | Withdrawn
    | Restored
    | Closed
    | Sealed
    | Reopened
    | Mixed
    | DiceStarted
    | SignedOff
    | NameRemoved
    | Imported
    | Annotated
    | NoteRemoved
    | Photographed
    | PhotographRemoved
    | Transcribed
    | Automated
    | HintsAgreed
    | Hinted
)


class Body(Struct, frozen=True):
    """What the chain covers."""

    at: datetime
    event: Event


canonical = msgspec.json.Encoder(order="sorted").encode
read_body = msgspec.json.Decoder(Body).decode


class Recorded(Struct, frozen=True):
    """An event in its place, under eventsourcing's names. `body` is the very bytes that were hashed."""

    originator_id: UUID
    originator_version: int
    timestamp: datetime
    event: Event
    body: bytes
    salt: bytes
    link: bytes


def evolve(record: Record | None, recorded: Recorded) -> Record:
    event, version, at = recorded.event, recorded.originator_version, recorded.timestamp
    if record is not None:
        return event.apply(replace(record, version=version, modified_on=at, head=recorded.link))
    assert isinstance(event, Created), "a record starts with its creation"
    return Record(
        id=event.id,
        version=version,
        created_on=at,
        modified_on=at,
        head=recorded.link,
        setup=event.setup,
        captions=event.captions,
        table=fold(Table(), event.facts),
        seed_commitment=event.seed_commitment,
        listed=event.listed,
        dice_await=event.dice_await,
        parent=event.parent,
        refereed_by=event.refereed_by,
    )


def project(record: Record | None, events: Iterable[Recorded]) -> Record | None:
    for recorded in events:
        record = evolve(record, recorded)
    return record


def entries_of(event: Event) -> tuple[Entry, ...]:
    if isinstance(event, Played):
        return (event.entry,)
    return event.tail if isinstance(event, Revised) else ()


def _draws_after(entry: Entry, next_draw: int) -> int:
    for drawn in entry.draws:
        next_draw = max(next_draw, drawn.first + len(drawn.results))
    return next_draw


def _leaves_others_asked(entry: Entry, before: Table, after: Table) -> bool:
    """True of a check, a note, a draw's offer, and all but the last answer of several seats at once."""
    if entry.action.seat == SCRIBE:
        return entry.action.verb not in ("set", "gap", "penalty")
    if for_a_draw(after) != for_a_draw(before) and entry.action.verb.endswith("-draw"):
        return after.result is None
    if before.question is None or after.question is None or len(before.question.seats) < 2:
        return False
    others = tuple(seat for seat in before.awaited if seat != entry.action.seat)
    return after.awaited == others and after.question.verbs == before.question.verbs
