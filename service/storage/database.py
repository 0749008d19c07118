"""eventsourcing's recorders, with our own few tables written in the same transaction as the events."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from eventsourcing.persistence import AggregateRecorder, ApplicationRecorder, StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteCursor,
    SQLiteDatastore,
)

from domain.errors import Malformed

EVENTS_TABLE = "tablescribe_events"
SNAPSHOTS_TABLE = "tablescribe_snapshots"
SCHEMA_VERSION = 1

# Text and integers only, so that one statement serves every database.
SCHEMA = (
    "CREATE TABLE IF NOT EXISTS tablescribe_schema (version INTEGER PRIMARY KEY)",
    """CREATE TABLE IF NOT EXISTS tablescribe_texts (
        record TEXT, reference TEXT, salt TEXT NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (record, reference))""",
    """CREATE TABLE IF NOT EXISTS tablescribe_seeds (
        record TEXT, commitment TEXT, seed TEXT NOT NULL, PRIMARY KEY (record, commitment))""",
    """CREATE TABLE IF NOT EXISTS tablescribe_links (
        record TEXT, token_hash TEXT, id TEXT NOT NULL, role TEXT NOT NULL, seat TEXT NOT NULL,
        revoked INTEGER NOT NULL, PRIMARY KEY (record, token_hash))""",
    """CREATE TABLE IF NOT EXISTS tablescribe_requests (
        record TEXT, key_hash TEXT, request_hash TEXT NOT NULL, after_version INTEGER NOT NULL,
        until_version INTEGER NOT NULL, PRIMARY KEY (record, key_hash))""",
    f"INSERT INTO tablescribe_schema VALUES ({SCHEMA_VERSION}) ON CONFLICT DO NOTHING",
)


class Statement(NamedTuple):
    """SQL with "?" for each parameter."""

    sql: str
    parameters: Sequence[str | int] = ()


class Database(Protocol):
    """`events.insert_events` takes `also=`, statements to run in its transaction."""

    @property
    def events(self) -> ApplicationRecorder: ...

    @property
    def snapshots(self) -> AggregateRecorder: ...

    def query(self, sql: str, *parameters: str | int) -> list[tuple[Any, ...]]: ...

    def execute(self, *statements: Statement) -> None: ...

    def close(self) -> None: ...


def open_database(url: str) -> Database:
    scheme, _, path = url.partition(":///")
    if scheme != "sqlite" or not path:
        raise Malformed("settings.database", "TABLESCRIBE_DATABASE_URL must be sqlite:///PATH.")
    return SQLite(Path(path).expanduser())


class _SQLiteEvents(SQLiteApplicationRecorder):
    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **kwargs: Any
    ) -> Sequence[int] | None:
        ids = super()._insert_events(c, stored_events)
        for statement in kwargs.get("also", ()):
            c.execute(*statement)
        return ids


class SQLite:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds every secret of every running game.
        path.touch(mode=0o600)
        self._datastore = SQLiteDatastore(path.resolve().as_uri(), lock_timeout=10, pool_size=15)
        self.events = _SQLiteEvents(self._datastore, EVENTS_TABLE)
        self.snapshots = SQLiteAggregateRecorder(self._datastore, SNAPSHOTS_TABLE)
        self.events.create_table()
        self.snapshots.create_table()
        for sql in SCHEMA:
            self.execute(Statement(sql))

    def query(self, sql: str, *parameters: str | int) -> list[tuple[Any, ...]]:
        with self._datastore.transaction(commit=False) as cursor:
            cursor.execute(sql, parameters)
            return [tuple(row) for row in cursor.fetchall()]

    def execute(self, *statements: Statement) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            for statement in statements:
                cursor.execute(*statement)

    def close(self) -> None:
        self._datastore.close()
