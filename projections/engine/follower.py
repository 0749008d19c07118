"""One turn of a generation's follower, whose rows commit together with its position.

A turn is worked out first and written last, so on SQLite it keeps moves waiting only while it writes.
It commits only if no other turn has since it began, which is what applies each event exactly once.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import cast
from uuid import UUID

from eventsourcing.persistence import Notification, PersistenceError
from sqlalchemy import Connection, Engine, Row, select
from sqlalchemy.exc import DBAPIError, IntegrityError, InterfaceError, OperationalError, StatementError

from tablescribe.domain.record.history import History
from tablescribe.projections.digest.reading import Digest, Reading, read
from tablescribe.projections.engine import changes, generations, merges
from tablescribe.projections.engine.changes import Change
from tablescribe.projections.engine.packing import read_digest
from tablescribe.projections.engine.ratings import Rerating
from tablescribe.projections.engine.source import Source
from tablescribe.projections.engine.sql import execute, put, remove
from tablescribe.projections.engine.tables import name_of, tables_of

EVENTS_AT_ONCE = 1400
WEIGHT_AT_ONCE = 4000
"""A turn ends once it has read this many entries and made about this many rows, counted together."""
SHORT_TURNS_IN_ONE = 20
"""Short turns cost more in all, but each keeps a move waiting only a few milliseconds."""
ROWS_OF_A_RECORD = 10
RECORD_TOPICS = "record."
log = logging.getLogger(__name__)


def take_turn(engine: Engine, source: Source, generation: int, *, rate: bool, short: bool) -> None:
    """Does the next piece of work: owed records, else new events; or with `rate`, a stale board."""
    with engine.begin() as connection:
        turn = _Turn(connection, source, generation, SHORT_TURNS_IN_ONE if short else 1)
        if rate:
            turn.rate()
        else:
            turn.follow()


class _Turn:
    def __init__(self, connection: Connection, source: Source, generation: int, divisor: int) -> None:
        self._connection, self._source, self._tables = connection, source, tables_of(generation)
        generations.find(connection, generation, lock=True)
        self._turn = source.followers.next_turn(name_of(generation))
        self._merges = merges.Merges(connection, self._tables)
        self._digests: dict[str, bytes] = {}
        self._failed_at: dict[str, int] = {}
        self._readings: dict[str, tuple[Digest | None, Reading | None]] = {}
        self._failures: dict[str, tuple[int, str]] = {}
        self._most_events, self._room = EVENTS_AT_ONCE // divisor, WEIGHT_AT_ONCE // divisor

    def rate(self) -> None:
        if stale := self._connection.execute(select(self._tables.stale_boards).limit(1)).first():
            rerating = Rerating(self._connection, self._tables, stale.board, stale.rank)
            if self._claim(self._turn.position):
                rerating.write()

    def follow(self) -> None:
        stale = self._tables.stale_records
        if owed := self._connection.execute(
            select(stale).order_by(stale.c.rank).limit(self._most_events)
        ).all():
            self._refresh(owed)
        elif events := self._source.events.select_notifications(self._turn.position + 1, self._most_events):
            if events[0].topic != merges.TOPIC:
                self._take(list(takewhile(lambda event: event.topic != merges.TOPIC, events)))
            elif self._claim(events[0].id):
                merges.apply(self._connection, self._tables, self._source.merge_in(events[0]))

    def _refresh(self, owed: Sequence[Row[str, str]]) -> None:
        self._look_up([one.record for one in owed])
        history = self._source.reader(())
        for one in takewhile(lambda _: self._room > 0, owed):
            self._read(UUID(one.record), None, history)
        if self._write(self._turn.position):
            paid = [one for one in owed if one.record in self._readings]
            remove(self._connection, self._tables.stale_records, paid)

    def _take(self, events: Sequence[Notification]) -> None:
        """A record may be read up to its present version, so later events of it may find nothing to do."""
        ours = [event for event in events if event.topic.startswith(RECORD_TOPICS)]
        versions = {event.originator_id: event.originator_version for event in ours}
        position, history = events[-1].id, self._source.reader(ours)
        self._look_up([cast("UUID", one).hex for one in versions])
        for event in ours:
            if event.originator_id not in versions:
                continue
            if self._room <= 0:
                position = event.id - 1
                break
            self._read(cast("UUID", event.originator_id), versions.pop(event.originator_id), history)
        self._write(position)

    def _look_up(self, ids: list[str]) -> None:
        records, failures = self._tables.records.c, self._tables.failures.c
        for found, key, value in (
            (self._digests, records.record, records.digest),
            (self._failed_at, failures.record, failures.version),
        ):
            found.update(map(tuple, self._connection.execute(select(key, value).where(key.in_(ids)))))

    def _read(self, record_id: UUID, version: int | None, history_of: Callable[[UUID], History]) -> None:
        """Reads a record that has reached `version`; or with None, reads it afresh in any case."""
        record = record_id.hex
        stored = self._digests.get(record)
        old = read_digest(stored) if stored else None
        if version is not None and version <= (old.version if old else self._failed_at.get(record, 0)):
            return
        try:
            history = history_of(record_id)
            so_far = read_digest(stored) if stored and version is not None else None
            version = history.record.version
            reading = read(history, so_far, self._merges)
        except (PersistenceError, DBAPIError):
            raise
        except Exception as error:
            self._fail(record, version or 0, error)
            reading = None
        self._readings[record] = old, reading
        self._room -= ROWS_OF_A_RECORD + (reading.weight if reading else 0)

    def _change(self, record: str, old: Digest | None, reading: Reading | None) -> Change:
        try:
            return Change(self._tables, record, old, reading)
        except Exception as error:
            self._fail(record, reading.digest.version if reading else 0, error)
            return Change(self._tables, record, old, None)

    def _fail(self, record: str, version: int, error: Exception) -> None:
        """Its rows go, since they can no longer follow it. Its next event, or a rebuild, tries again."""
        cause = error.orig if isinstance(error, StatementError) and error.orig else error
        log.error("Record %s is left out of the statistics", UUID(record), exc_info=cause)
        # Only the kind of error is kept: its message could quote a secret or a name.
        self._failures[record] = version, type(cause).__name__

    def _claim(self, position: int) -> bool:
        """False if another node has had this turn, or has dropped the tables."""
        if generations.touch(self._connection, self._tables.generation):
            with suppress(IntegrityError):
                execute(self._connection, self._turn.claim(position))
                return True
        return False

    def _write(self, position: int) -> bool:
        """False, with nothing written, if the turn cannot be claimed."""
        connection, tables = self._connection, self._tables
        # One stage for all the records and then the next keeps each stage in the processor's caches.
        worked_out = [self._change(record, *its) for record, its in self._readings.items()]
        if not self._claim(position):
            return False
        for change in worked_out if self._refusal(*worked_out) else ():
            if error := self._refusal(change):
                self._fail(change.record, 0, error)
                changes.write(connection, tables, [Change(tables, change.record, change.old, None)])
        remove(connection, tables.failures, [(one,) for one in self._readings if one in self._failed_at])
        put(connection, tables.failures, [(one, *why) for one, why in self._failures.items()])
        return True

    def _refusal(self, *some: Change) -> Exception | None:
        """Writes the changes; or, if the database will not hold one of their values, none of them."""
        try:
            with self._connection.begin_nested():
                changes.write(self._connection, self._tables, some)
        except (OperationalError, InterfaceError):
            raise
        except (StatementError, OverflowError, UnicodeError) as error:
            return error
        return None
