"""SQLite: one file and no set-up."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import DatabaseError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteCursor,
    SQLiteDatastore,
)

from service.storage.database import (
    EVENTS_TABLE,
    SCHEMA,
    SNAPSHOTS_TABLE,
    Row,
    Statement,
    require_known_schema,
)

LOCK_SECONDS = 10


class _Events(SQLiteApplicationRecorder):
    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **kwargs: Any
    ) -> Sequence[int] | None:
        ids = super()._insert_events(c, stored_events)
        for statement in kwargs.get("also", ()):
            c.execute(*statement)
        return ids


class SQLiteTransaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def rows(self, sql: str) -> Iterator[Row]:
        return self._connection.execute(sql)

    def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        self._connection.executemany(sql, rows)


class SQLite:
    event_order = "rowid"

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # It holds every secret of every running game.
            path.touch(mode=0o600)
        except OSError as error:
            raise DatabaseError(f"cannot open {path}: {error.strerror}") from None
        self._datastore = SQLiteDatastore(path.resolve().as_uri(), lock_timeout=LOCK_SECONDS, pool_size=15)
        self.events = _Events(self._datastore, EVENTS_TABLE)
        self.snapshots = SQLiteAggregateRecorder(self._datastore, SNAPSHOTS_TABLE)
        self._prepare()

    def query(self, sql: str, *parameters: str | int) -> list[Row]:
        with self._datastore.transaction(commit=False) as cursor:
            cursor.execute(sql, parameters)
            return [tuple(row) for row in cursor.fetchall()]

    def execute(self, *statements: Statement) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            for statement in statements:
                cursor.execute(*statement)

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteTransaction]:
        with self._own_connection() as connection:
            connection.execute("BEGIN IMMEDIATE" if commit else "BEGIN")
            yield SQLiteTransaction(connection)
            connection.execute("COMMIT" if commit else "ROLLBACK")

    def close(self) -> None:
        self._datastore.close()

    @contextmanager
    def _own_connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, LOCK_SECONDS, isolation_level=None)) as connection:
                yield connection
        except sqlite3.Error as error:
            raise DatabaseError(f"{self._path}: {error}") from error

    def _prepare(self) -> None:
        with self._own_connection() as connection:
            _turn_on_write_ahead_log(connection)
            connection.execute("BEGIN IMMEDIATE")
            for sql in (*self.events.create_table_statements, *self.snapshots.create_table_statements):
                connection.execute(sql)
            connection.execute(SCHEMA[0])
            require_known_schema(
                connection.execute("SELECT max(version) FROM tablescribe_schema").fetchone()[0]
            )
            for sql in SCHEMA[1:]:
                connection.execute(sql)
            connection.execute("COMMIT")


def _turn_on_write_ahead_log(connection: sqlite3.Connection) -> None:
    """This one statement does not wait for locks, so processes that start together take turns at it."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
