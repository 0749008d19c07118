"""SQLite: one file and no set-up."""

import sqlite3
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import UUID

from eventsourcing.persistence import DatabaseError, IntegrityError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteCursor,
    SQLiteDatastore,
)

from tablescribe.service.storage.database import (
    EVENTS_TABLE,
    LOCK_SECONDS,
    SNAPSHOTS_TABLE,
    Row,
    Statement,
)

if TYPE_CHECKING:
    from sqlalchemy import Engine

LOG_BYTES = 4_000_000
"""Moves wait while this much of the write-ahead log is copied into the database."""
RETRY_SECONDS = 0.001
# Builds of SQLite differ in these.
SETTINGS = f"""
    PRAGMA secure_delete = ON;  -- A removed name must not linger in a free page.
    PRAGMA fullfsync = ON;  -- Without it, a commit on macOS does not outlast a power cut.
    PRAGMA cache_size = -8000;  -- A batch touches pages all over the indexes, and should write each once.
    PRAGMA temp_store = MEMORY;
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = {LOG_BYTES};
"""


class _Datastore(SQLiteDatastore):
    """Connects on demand, and reads without a transaction.

    In the stock pool a writer who waits holds up every reader, and one who gives up stops all later writes.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self._path, self._log = path, Path(f"{path}-wal")
        self._idle: deque[sqlite3.Connection] = deque()
        # This process's writers queue, so that only one of them contends with other processes.
        self._writing = Lock()

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        with self.connection() as connection:
            if not commit:
                yield SQLiteCursor(connection.cursor())
                return
            if not self._writing.acquire(timeout=LOCK_SECONDS):
                raise sqlite3.OperationalError("database is locked")
            try:
                with connection:
                    _insist(connection, "BEGIN IMMEDIATE")
                    yield SQLiteCursor(connection.cursor())
            finally:
                self._writing.release()
        self.shorten_log()

    def shorten_log(self) -> None:
        """Before 3.51.3, a checkpoint that races a commit can lose it. So writers are kept out meanwhile."""
        # The commit before it is safe whatever happens here, and the next one tries again.
        with suppress(OSError, DatabaseError):
            if self._log.stat().st_size > LOG_BYTES:
                with self.connection() as writer, self.connection() as connection, writer:
                    writer.execute("BEGIN IMMEDIATE")
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        try:
            connection = self._take()
            try:
                yield connection
            finally:
                if connection.in_transaction:
                    connection.close()
                else:
                    self._idle.append(connection)
        except sqlite3.IntegrityError as error:
            raise IntegrityError(error) from error
        except sqlite3.Error as error:
            raise DatabaseError(f"{self._path}: {error}") from error

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _take(self) -> sqlite3.Connection:
        with suppress(IndexError):
            return self._idle.pop()
        connection = sqlite3.connect(
            self._path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.row_factory = sqlite3.Row
        connection.executescript(f"{SETTINGS} PRAGMA synchronous = FULL")
        return connection


class _Write(NamedTuple):
    events: Sequence[StoredEvent]
    also: Sequence[Statement]
    ids: Future[Sequence[int] | None]


class _Events(SQLiteApplicationRecorder):
    """Writes that arrive during one commit share the next, and so its flush to disk. None returns sooner."""

    def __init__(self, datastore: _Datastore) -> None:
        super().__init__(datastore, EVENTS_TABLE)
        self._waiting: deque[_Write] = deque()
        self._committing = Lock()
        # A record's events mostly come together.
        self.convert_originator_id = lru_cache(64)(UUID)  # type: ignore[method-assign]

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> Sequence[int] | None:
        write = _Write(stored_events, kwargs.get("also", ()), Future())
        self._waiting.append(write)
        with self._committing:
            if not write.ids.done():
                self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])
        return write.ids.result()

    def _commit(self, writes: Sequence[_Write]) -> None:
        try:
            with self.datastore.transaction(commit=True) as cursor:
                inserted = [self._insert(cursor, write) for write in writes]
        except Exception as error:
            for write in writes:
                # One that has lost a race must not take the others with it.
                if len(writes) > 1 and isinstance(error, IntegrityError):
                    self._commit([write])
                else:
                    write.ids.set_exception(error)
        else:
            for write, ids in zip(writes, inserted, strict=True):
                write.ids.set_result(ids)

    def _insert(self, cursor: SQLiteCursor, write: _Write) -> Sequence[int] | None:
        ids = self._insert_events(cursor, write.events)
        for sql, statements in groupby(write.also, itemgetter(0)):
            cursor.executemany(sql, [values for _, values in statements])
        return ids


class SQLiteTransaction:
    event_order = "rowid"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def rows(self, sql: str) -> Iterator[Row]:
        return map(tuple, self._connection.execute(sql))

    def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        self._connection.executemany(sql, rows)


class SQLite:
    event_order = SQLiteTransaction.event_order
    schema_lock = "BEGIN IMMEDIATE"

    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # It holds every secret of every running game.
            path.touch(mode=0o600)
        except OSError as error:
            raise DatabaseError(f"cannot open {path}: {error.strerror}") from None
        self._path = path.resolve()
        self._datastore = _Datastore(self._path)
        self.events = _Events(self._datastore)
        # The aggregate recorder's table has no rowid, and would give each snapshot a whole page.
        self.snapshots = SQLiteApplicationRecorder(self._datastore, SNAPSHOTS_TABLE)
        with self._datastore.connection() as connection:
            _insist(connection, "PRAGMA journal_mode = WAL")

    def query(self, sql: str, *parameters: str | int | bytes) -> list[Row]:
        with self._datastore.connection() as connection:
            return list(map(tuple, connection.execute(sql, parameters)))

    def execute(self, *statements: Statement) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            for statement in statements:
                cursor.execute(*statement)

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteTransaction]:
        with self._datastore.connection() as connection:
            connection.execute("BEGIN IMMEDIATE" if commit else "BEGIN")
            yield SQLiteTransaction(connection)
            connection.execute("COMMIT" if commit else "ROLLBACK")

    def has_table(self, name: str) -> bool:
        return bool(self.query("SELECT 1 FROM sqlite_master WHERE name = ?", name))

    def scrub(self) -> None:
        """`secure_delete` has cleared their pages, but the write-ahead log still holds the old ones."""
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    def load_types(self) -> None:
        """SQLite has only its own."""

    def new_engine(self, patient: bool = False) -> "Engine":
        from sqlalchemy import create_engine, event

        def connect() -> sqlite3.Connection:
            connection = sqlite3.connect(self._path, timeout=LOCK_SECONDS, check_same_thread=False)
            # A turn of the statistics that is lost to a power cut is simply taken again.
            connection.executescript(f"{SETTINGS} PRAGMA synchronous = {'FULL' if patient else 'NORMAL'}")
            return connection

        engine = create_engine("sqlite:///file", creator=connect, pool_use_lifo=True, hide_parameters=True)
        event.listen(engine, "checkin", lambda *_: self._datastore.shorten_log())
        return engine

    def close(self) -> None:
        self._datastore.close()


def _insist(connection: sqlite3.Connection, sql: str) -> None:
    """SQLite's own pauses for a lock grow to 100 ms, and it makes none for a change of journal."""
    deadline = time.monotonic() + LOCK_SECONDS
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                connection.execute(sql)
                return
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > deadline:
                    raise
                time.sleep(RETRY_SECONDS)
    finally:
        connection.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")
