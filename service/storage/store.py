"""The event store for records, with snapshots and a small cache."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from uuid import UUID, uuid5

from eventsourcing.application import LRUCache
from eventsourcing.persistence import StoredEvent
from msgspec.json import encode
from msgspec.structs import replace

from tablescribe.domain.errors import NotFound
from tablescribe.domain.record import proof
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.events import Recorded, Revised, project
from tablescribe.domain.record.history import History
from tablescribe.domain.record.margins import Transcribed
from tablescribe.domain.record.photographs import Picture
from tablescribe.domain.record.signatures import Signer
from tablescribe.domain.record.texts import Text
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.table.setup import Setup
from tablescribe.service.storage.database import EVENTS_TABLE, SNAPSHOTS_TABLE, Database, Statement
from tablescribe.service.storage.keys import given_signer, stored_signer
from tablescribe.service.storage.machine_turns import turn_rows
from tablescribe.service.storage.mapping import EventMapper, record_in, snapshot_of
from tablescribe.service.storage.pictures import StoredPictures, picture_rows
from tablescribe.service.storage.texts import StoredTexts, text_rows

CACHED_RECORDS = 2_048
CACHED_SETUPS = 64
CACHED_REVISIONS, LONG_TAIL = 4, 64
_FIRST_EVENTS = f"SELECT originator_id FROM {EVENTS_TABLE} WHERE originator_version = 1"
Alongside = Sequence[Statement]
"""Rows that other modules of storage have made, to commit with some events."""


class RecordStore:
    """Records are immutable, so the cache needs no copies. Each read catches up with other processes.

    `listeners` are told of each record that this process has written to, after the commit.
    """

    def __init__(self, database: Database, signing_key: str = "") -> None:
        self.database = database
        self._given_signer = given_signer(signing_key) if signing_key else None
        self.mapper = EventMapper()
        self.listeners: list[Callable[[UUID], None]] = []
        # Every frame inside a revision is read from that one event.
        self._revisions: LRUCache[tuple[UUID, int], Recorded] = LRUCache(CACHED_REVISIONS)
        self._setups: LRUCache[bytes, Setup] = LRUCache(CACHED_SETUPS)
        self._cache: LRUCache[UUID, Record] = LRUCache(CACHED_RECORDS)
        # A commitment is the hash of its seed, so the answer never changes.
        self.seed = lru_cache(CACHED_RECORDS)(self._seed)

    @cached_property
    def signer(self) -> Signer:
        return self._given_signer or stored_signer(self.database)

    def history(self, record_id: UUID) -> History:
        return History(self.record(record_id), self)

    def glance(self, record_id: UUID) -> History:
        """A history for one who goes through many records, and must not push the live ones from the cache."""
        return History(self._load(record_id, None), self)

    def record(self, record_id: UUID, version: int | None = None) -> Record:
        """The record now, or as of a version that it has reached."""
        record = self._load(record_id, version)
        if version is None:
            record = record if self.cached(record_id) else self._sharing_its_setup(record)
            self._cache.put(record_id, record)
        return record

    def _sharing_its_setup(self, record: Record) -> Record:
        """An edition is most of a record's memory, and a hall's tables all have the same one."""
        with suppress(KeyError):
            return replace(record, setup=self._setups.get(key := encode(record.setup)))
        self._setups.put(key, record.setup)
        return record

    def newest_known(self, seen: Record) -> Record:
        """A record that was just read, or this process's newer one. It asks the database nothing."""
        cached = self.cached(seen.id)
        return cached if cached and cached.version > seen.version else seen

    def _load(self, record_id: UUID, version: int | None) -> Record:
        start = self.cached(record_id)
        if start is not None and start.version == version:
            return start
        if start is None or version is not None:
            start = self._snapshot(record_id, version)
        record = project(start, self.events(record_id, start.version if start else 0, version))
        if record is None:
            raise NotFound("record.unknown", f"There is no record {record_id}.")
        return record

    def events(self, record_id: UUID, after: int, until: int | None) -> Iterable[Recorded]:
        if until == after + 1:
            with suppress(KeyError):
                return [self._revisions.get((record_id, until))]
        return map(self._decoded, self.database.events.select_events(record_id, gt=after, lte=until))

    def _decoded(self, row: StoredEvent) -> Recorded:
        recorded = self.mapper.to_domain_event(row)
        if isinstance(recorded.event, Revised) and len(recorded.event.tail) >= LONG_TAIL:
            self._revisions.put((recorded.originator_id, recorded.originator_version), recorded)
        return recorded

    def texts(self, record_id: UUID) -> Mapping[str, Text]:
        return StoredTexts(self.database, record_id)

    def pictures(self, record_id: UUID) -> Mapping[str, Picture]:
        return StoredPictures(self.database, record_id)

    def _seed(self, record_id: UUID, commitment: str) -> bytes:
        sql = "SELECT seed FROM tablescribe_seeds WHERE record = ? AND commitment = ?"
        return bytes.fromhex(self.database.query(sql, record_id.hex, commitment)[0][0])

    def save(self, writing: Writing, also: Alongside = ()) -> None:
        """Stores it all in one transaction, or raises `IntegrityError` if another writer came first.

        No record is stored closed without its seal.
        """
        self._commit([writing], also)
        record = writing.record
        self._cache.put(record.id, record if writing.started_from else self._sharing_its_setup(record))
        self._announce(writing)

    def save_all(
        self, writings: Sequence[Writing], also: Alongside = (), then: Sequence[StoredEvent] = ()
    ) -> None:
        """As `save`, for many records at once, and `then` other aggregates. They push none from the cache."""
        self._commit(writings, also, then)
        for record in (one.record for one in writings if one.started_from and self.cached(one.record.id)):
            self._cache.put(record.id, record)
        # Nobody can be watching a new record, so one wake-up does for all of those.
        for writing in (*(one for one in writings[:-1] if one.started_from), *writings[-1:]):
            self._announce(writing)

    def _commit(self, writings: Sequence[Writing], also: Alongside, then: Sequence[StoredEvent] = ()) -> None:
        for writing in writings:
            if writing.record.needs_seal:
                proof.seal(writing, self.signer)
        rows = [*(row for writing in writings for row in _side_rows(writing)), *also]
        if events := [*(event for writing in writings for event in self.mapper.rows_of(writing)), *then]:
            self.database.events.insert_events(events, also=rows)
        else:
            self.database.execute(*rows)

    def _announce(self, writing: Writing) -> None:
        for listener in self.listeners:
            listener(writing.record.id)

    def existing(self, ids: Sequence[UUID]) -> set[UUID]:
        """Those of these that are records here."""
        sql = (
            f"{_FIRST_EVENTS} AND topic = 'record.created' AND originator_id IN ({', '.join('?' * len(ids))})"
        )
        return (
            {UUID(str(one)) for (one,) in self.database.query(sql, *(one.hex for one in ids))}
            if ids
            else set()
        )

    def ids_starting(self, digits: str, most: int) -> list[UUID]:
        """Of records and lessons."""
        sql = f"{_FIRST_EVENTS} AND topic IN ('record.created', 'lesson.drafted')"
        span = digits.ljust(32, "0"), digits.ljust(32, "f")
        rows = self.database.query(f"{sql} AND originator_id BETWEEN ? AND ? LIMIT ?", *span, most)
        return [UUID(str(one)) for (one,) in rows]

    def cached(self, record_id: UUID) -> Record | None:
        with suppress(KeyError):
            return self._cache.get(record_id)
        return None

    def _snapshot(self, record_id: UUID, version: int | None) -> Record | None:
        rows = self.database.snapshots.select_events(record_id, lte=version, desc=True, limit=1)
        return record_in(rows[0]) if rows else None


def source_shelf(variation: UUID) -> str:
    """Where the record is filed whose file had this variation, which may have no record of its own yet."""
    return uuid5(variation, "source").hex


def _source_rows(writing: Writing) -> Iterable[Statement]:
    record, events = writing.record.id, (one.event for one in writing.events)
    for margin in (one for event in events if isinstance(event, Transcribed) for one in event.margins):
        for variation, _ in margin.variations_of(record):
            row = (source_shelf(variation), record.hex)
            yield Statement("INSERT INTO tablescribe_variations VALUES (?, ?)", row)


def _side_rows(writing: Writing) -> Iterable[Statement]:
    record = writing.record.id.hex
    for snapshot in map(snapshot_of, writing.snapshots):
        values = (record, snapshot.originator_version, snapshot.topic, snapshot.state)
        yield Statement(f"INSERT INTO {SNAPSHOTS_TABLE} VALUES (?, ?, ?, ?)", values)
    yield from text_rows(writing)
    yield from picture_rows(writing)
    yield from _source_rows(writing)
    yield from turn_rows(writing.record)
    for commitment, seed in writing.seeds.items():
        yield Statement("INSERT INTO tablescribe_seeds VALUES (?, ?, ?)", (record, commitment, seed.hex()))
