"""What we ask of a database: eventsourcing's recorders, and our own few tables beside them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from eventsourcing.persistence import AggregateRecorder, ApplicationRecorder

from tablescribe.domain.errors import Conflict

EVENTS_TABLE = "tablescribe_events"
SNAPSHOTS_TABLE = "tablescribe_snapshots"
SCHEMA_VERSION = 1

# Text and integers only, so that one statement serves every database. A backup holds every table here.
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
    "CREATE TABLE IF NOT EXISTS tablescribe_keys (purpose TEXT PRIMARY KEY, private_key TEXT NOT NULL)",
    """CREATE TABLE IF NOT EXISTS tablescribe_lessons (
        id TEXT PRIMARY KEY, listed INTEGER NOT NULL, title TEXT NOT NULL, card TEXT NOT NULL)""",
    """CREATE TABLE IF NOT EXISTS tablescribe_variations (
        parent TEXT, record TEXT, PRIMARY KEY (parent, record))""",
    f"INSERT INTO tablescribe_schema VALUES ({SCHEMA_VERSION}) ON CONFLICT DO NOTHING",
)


Row = tuple[Any, ...]


class Statement(NamedTuple):
    """SQL with "?" for each parameter."""

    sql: str
    parameters: Sequence[str | int | bytes] = ()


class Transaction(Protocol):
    """Long work on one unchanging view of the database."""

    def rows(self, sql: str) -> Iterator[Row]: ...

    def execute_many(self, sql: str, rows: Iterable[Row]) -> None: ...


class Database(Protocol):
    """`events.insert_events` takes `also=`, statements to run in its transaction.

    A broken constraint raises eventsourcing's `IntegrityError`, and any other failure its `PersistenceError`.
    `event_order` is the column that orders the events of all records.
    """

    event_order: str

    @property
    def events(self) -> ApplicationRecorder: ...

    @property
    def snapshots(self) -> AggregateRecorder: ...

    def query(self, sql: str, *parameters: str | int) -> list[Row]: ...

    def execute(self, *statements: Statement) -> None: ...

    def transaction(self, *, commit: bool) -> AbstractContextManager[Transaction]: ...

    def close(self) -> None: ...


def require_known_schema(version: int | None) -> None:
    """`version` is the newest that the database has been prepared for."""
    if version and version > SCHEMA_VERSION:
        raise Conflict(
            "schema.newer",
            f"A newer Tablescribe prepared this database (schema {version}; this one knows {SCHEMA_VERSION})."
            " Upgrade to use it.",
        )
