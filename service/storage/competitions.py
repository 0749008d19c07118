"""Events in the log, under the topics `event.*`. Names and free text lie beside it, so that they can go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple, get_args
from uuid import UUID

from eventsourcing.application import LRUCache
from msgspec.structs import replace

from tablescribe.domain.errors import NotFound
from tablescribe.domain.events.changes import ERASABLE, Amended, Change, Forgotten, Founded, evolve
from tablescribe.domain.events.competition import Competition
from tablescribe.domain.record.texts import REMOVED
from tablescribe.domain.record.writing import Writing
from tablescribe.service.storage.aggregates import Codec
from tablescribe.service.storage.database import Statement
from tablescribe.service.storage.store import Alongside, RecordStore

CODEC = Codec[Change]("event", get_args(Change))
CACHED_EVENTS = 256
_WORDS, _SEATS = "tablescribe_competition_words", "tablescribe_competition_seats"


class Seated(NamedTuple):
    """A record's event, and the seat of each entrant who has one there."""

    event: UUID
    seats: dict[int, str]


class CompetitionStore:
    def __init__(self, records: RecordStore) -> None:
        self._records, self._database = records, records.database
        self._cache: LRUCache[UUID, Competition] = LRUCache(CACHED_EVENTS)

    def get(self, event_id: UUID) -> Competition:
        """Each read catches up with other processes."""
        known = None
        with suppress(KeyError):
            known = self._cache.get(event_id)
        changes = self.changes(event_id, known.version if known else 0)
        if known and any(isinstance(change, Forgotten) for change in changes):
            known, changes = None, self.changes(event_id, 0)
        for change in changes:
            known = evolve(known, change)
        if known is None:
            raise NotFound("event.unknown", f"There is no event {event_id}.")
        self._cache.put(event_id, known)
        return known

    def save(
        self, after: Competition, changes: Sequence[Change], records: Sequence[Writing], also: Alongside
    ) -> None:
        """Stores it all in one transaction, or raises `IntegrityError` if another writer came first."""
        numbered = list(enumerate(changes, start=after.version - len(changes) + 1))
        events = [CODEC.encode(after.id, version, _worded(change, {})) for version, change in numbered]
        rows = [row for version, change in numbered for row in _side_rows(after.id, version, change)]
        self._records.save_all(records, [*rows, *also], events)

    def ids(self, only_listed: bool = False, start: int = 0, limit: int = 2**31 - 1) -> list[UUID]:
        """The latest first."""
        return self._ids(
            "listed >= ? ORDER BY founded DESC, id LIMIT ? OFFSET ?", only_listed + 0, limit, start
        )

    def evenings_of(self, league: UUID) -> list[UUID]:
        return self._ids("league = ? ORDER BY founded, id", league.hex)

    def seated_at(self, record_id: UUID) -> Seated | None:
        sql = f"SELECT competition, entrant, seat FROM {_SEATS} WHERE record = ?"
        rows = self._database.query(sql, record_id.hex)
        return Seated(UUID(rows[0][0]), {entrant: seat for _, entrant, seat in rows}) if rows else None

    def _ids(self, where: str, *parameters: str | int) -> list[UUID]:
        rows = self._database.query(f"SELECT id FROM tablescribe_competitions WHERE {where}", *parameters)
        return [UUID(one) for (one,) in rows]

    def changes(self, event_id: UUID, after: int) -> list[Change]:
        """Those after that version."""
        rows = self._database.events.select_events(event_id, gt=after, limit=None if after else 1)
        if not rows or not CODEC.reads(rows[0]):
            return []
        rows = rows if after else self._database.events.select_events(event_id)
        words = defaultdict[int, dict[str, str]](dict)
        sql = f"SELECT version, field, words FROM {_WORDS} WHERE competition = ? AND version > ?"
        for version, field, text in self._database.query(sql, event_id.hex, after):
            words[version][field] = text
        return [_worded(CODEC.decode(row), {"name": REMOVED} | words[row.originator_version]) for row in rows]


def seat_rows(event_id: UUID, record_id: UUID, seats: Iterable[tuple[str, int]]) -> list[Statement]:
    """Each seat has its entrant's number, or 0 for nobody. Any other link to it stops working."""
    seating = f"""INSERT INTO {_SEATS} VALUES (?, ?, ?, ?)
        ON CONFLICT (record, seat) DO UPDATE SET entrant = excluded.entrant"""
    revoking = "UPDATE tablescribe_links SET revoked = 1 WHERE record = ? AND seat = ?"
    return [
        row
        for seat, entrant in seats
        for row in (
            Statement(seating, (record_id.hex, seat, event_id.hex, entrant)),
            Statement(revoking, (record_id.hex, seat)),
        )
    ]


def _worded(change: Change, words: Mapping[str, str]) -> Change:
    fields = {field: words.get(field, "") for field in ERASABLE if field in change.__struct_fields__}
    return replace(change, **fields) if fields else change


def _side_rows(event_id: UUID, version: int, change: Change) -> Iterator[Statement]:
    for field in ERASABLE:
        if words := getattr(change, field, ""):
            row = (event_id.hex, version, field, getattr(change, "entrant", 0), words)
            yield Statement(f"INSERT INTO {_WORDS} VALUES (?, ?, ?, ?, ?)", row)
    match change:
        case Founded(_, terms, league):
            card = (
                event_id.hex,
                league.hex if league else "",
                int(terms.listed),
                datetime.now(UTC).isoformat(),
            )
            yield Statement("INSERT INTO tablescribe_competitions VALUES (?, ?, ?, ?)", card)
        case Amended(terms):
            sql = "UPDATE tablescribe_competitions SET listed = ? WHERE id = ?"
            yield Statement(sql, (int(terms.listed), event_id.hex))
        case Forgotten(entrant):
            sql = f"DELETE FROM {_WORDS} WHERE competition = ? AND entrant = ?"
            yield Statement(sql, (event_id.hex, entrant))
