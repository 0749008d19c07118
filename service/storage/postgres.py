"""PostgreSQL, which several nodes can share."""

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

import psycopg
from eventsourcing.persistence import DatabaseError, IntegrityError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresApplicationRecorder, PostgresDatastore
from psycopg import Connection, Cursor
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import TransactionStatus
from psycopg.rows import DictRow, dict_row, tuple_row
from psycopg.types.composite import register_composite

from tablescribe.domain.errors import Malformed
from tablescribe.service.storage.database import (
    EVENTS_TABLE,
    LOCK_SECONDS,
    SNAPSHOTS_TABLE,
    Row,
    Statement,
)

if TYPE_CHECKING:
    from sqlalchemy import Engine

T = TypeVar("T")
SCHEMA_LOCK = 0x7AB1E5C
SILENT_SECONDS = LOCK_SECONDS + 2
_OUR_SCHEMA = f"""SELECT coalesce(max(nspname), current_schema()) FROM pg_class, pg_namespace
    WHERE pg_class.oid = to_regclass('{EVENTS_TABLE}') AND pg_namespace.oid = relnamespace"""
# The URL may override these. The first three bound the wait for a server that has gone silent.
CONNECTION_DEFAULTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "client_encoding": "UTF8",
}


class _Impatient(Connection[Any]):
    """A server that is paused still keeps its sockets alive, so only silence tells of it."""

    def wait(self, gen: PQGen[T], *more: Any, **options: Any) -> T:
        return super().wait(self._unless_silent(gen), *more, **options)

    def _unless_silent(self, steps: PQGen[T]) -> PQGen[T]:
        heard = time.monotonic()
        try:
            wanted = next(steps)
            while time.monotonic() < heard + SILENT_SECONDS:
                ready = yield wanted
                heard, wanted = time.monotonic() if ready else heard, steps.send(ready)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        self.pgconn.finish()
        raise psycopg.OperationalError(f"it has not answered for {SILENT_SECONDS} seconds")


def _time_limits(idle_seconds: int) -> str:
    """A node that freezes in mid-write must not keep a lock that every writer needs.

    They are set for each transaction, since a pooler may give the next one another connection.
    """
    idle = f"SET LOCAL idle_in_transaction_session_timeout = '{idle_seconds}s'"
    return f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'; {idle}"


class _Datastore(PostgresDatastore):
    """Connects on demand, and fails at once with an error that eventsourcing does not retry.

    The stock pool makes each request wait out an outage, and then reconnects after a growing delay. And a
    retried insert whose first commit did land looks like a lost race, so the entry would be made twice.
    """

    def __init__(self, url: str) -> None:
        self._idle: deque[Connection[DictRow]] = deque()
        super().__init__("", "", "", "", "", lock_timeout=LOCK_SECONDS)
        try:
            settings: dict[str, Any] = CONNECTION_DEFAULTS | conninfo_to_dict(url)
        except psycopg.Error:
            # psycopg's own message may quote the password.
            text = "TABLESCRIBE_DATABASE_URL is not a PostgreSQL URL. Percent-encode any odd character in it."
            raise Malformed("settings.database", text) from None
        self.conninfo = make_conninfo(**settings)

    @contextmanager
    def get_connection(self) -> Iterator[Connection[DictRow]]:
        try:
            connection = self._idle_connection() or self._new_connection()
            try:
                for info in self.psycopg_type_adapters.values():
                    if not connection.adapters.types.get(info.oid):
                        register_composite(info, connection)
                yield connection
            finally:
                if connection.pgconn.transaction_status == TransactionStatus.IDLE:
                    self._idle.append(connection)
                else:
                    connection.close()
        except psycopg.IntegrityError as error:
            raise IntegrityError(error.diag.message_primary) from error
        except psycopg.Error as error:
            # The full message may quote a row, and so a secret.
            raise DatabaseError(error.diag.message_primary or str(error)) from error

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _idle_connection(self) -> Connection[DictRow] | None:
        with suppress(IndexError):
            while True:
                connection = self._idle.pop()
                if _is_alive(connection):
                    return connection
                connection.close()
        return None

    def _new_connection(self) -> Connection[DictRow]:
        # Behind a pooler, a prepared statement would not outlast its transaction.
        return _Impatient.connect(
            self.conninfo, autocommit=True, row_factory=dict_row, prepare_threshold=None
        )


def _is_alive(connection: Connection[DictRow]) -> bool:
    """Needs no round trip: a server that has stopped has sent a farewell, and then closed the socket."""
    try:
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return False
    return True


@lru_cache(maxsize=256)
def _for_psycopg(sql: str) -> bytes:
    return sql.replace("%", "%%").replace("?", "%s").encode()


class _Events(PostgresApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> Sequence[int] | None:
        """Unlike the stock method it uses no pipeline, in which a failed statement hides why it failed."""
        with self.datastore.transaction(commit=True) as cursor:
            cursor.execute(_time_limits(LOCK_SECONDS).encode())
            for sql, parameters in kwargs.get("also", ()):
                cursor.execute(_for_psycopg(sql), parameters)
            self._insert_stored_events(cursor, stored_events)
            return self._fetch_ids_after_insert_events(cursor, stored_events)

    def _lock_table(self, curs: Cursor[DictRow]) -> None:
        """One writer at a time, so that events commit in the order of their ids and followers miss none."""
        curs.execute(f"LOCK TABLE {EVENTS_TABLE} IN EXCLUSIVE MODE")

    def _notify_channel(self, curs: Cursor[DictRow]) -> None:
        """Nothing listens: wake-ups go through Redis."""


class _Transaction:
    event_order = "notification_id"

    def __init__(self, connection: Connection[DictRow]) -> None:
        self._connection = connection

    def rows(self, sql: str) -> Iterator[Row]:
        with self._connection.cursor("rows", row_factory=tuple_row) as cursor:
            yield from cursor.execute(sql.encode())

    def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        self._connection.cursor().executemany(_for_psycopg(sql), rows)


class PostgreSQL:
    event_order = _Transaction.event_order
    # It waits however long another's migration takes. Its own statements then wait no longer than usual.
    schema_lock = f"""SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock({SCHEMA_LOCK});
        SET LOCAL lock_timeout = '{LOCK_SECONDS}s'"""

    def __init__(self, url: str) -> None:
        self._datastore = _Datastore(url)
        self._datastore.schema = self.query(_OUR_SCHEMA)[0][0] or "public"
        self.events = _Events(self._datastore, events_table_name=EVENTS_TABLE)
        self.snapshots = PostgresAggregateRecorder(self._datastore, events_table_name=SNAPSHOTS_TABLE)

    def query(self, sql: str, *parameters: str | int | bytes) -> list[Row]:
        with self._datastore.get_connection() as connection:
            return connection.cursor(row_factory=tuple_row).execute(_for_psycopg(sql), parameters).fetchall()

    def execute(self, *statements: Statement) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute(_time_limits(LOCK_SECONDS).encode())
            for sql, parameters in statements:
                cursor.execute(_for_psycopg(sql), parameters)

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[_Transaction]:
        with self._datastore.transaction(commit=commit) as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield _Transaction(cursor.connection)

    def has_table(self, name: str) -> bool:
        return self.query("SELECT to_regclass(?)", name) != [(None,)]

    def scrub(self) -> None:
        """That is left to its vacuum."""

    def load_types(self) -> None:
        self._datastore.register_type_adapters()

    def new_engine(self, patient: bool = False) -> "Engine":
        from sqlalchemy import Connection as Begun
        from sqlalchemy import create_engine, event

        def connect() -> Connection[Any]:
            kind: type[Connection[Any]] = Connection if patient else _Impatient
            return kind.connect(self._datastore.conninfo, prepare_threshold=None)

        def limit(begun: Begun) -> None:
            if begun.get_execution_options().get("isolation_level") != "AUTOCOMMIT":
                begun.exec_driver_sql(_time_limits(60))

        engine = create_engine(
            "postgresql+psycopg://", creator=connect, pool_pre_ping=True, hide_parameters=True
        )
        event.listen(engine, "begin", limit)
        return engine

    def close(self) -> None:
        self._datastore.close()
