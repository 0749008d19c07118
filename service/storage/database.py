"""What we ask of a database: eventsourcing's recorders, and our own few tables beside them."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from eventsourcing.persistence import AggregateRecorder, ApplicationRecorder

if TYPE_CHECKING:
    from sqlalchemy import Engine

EVENTS_TABLE = "tablescribe_events"
SNAPSHOTS_TABLE = "tablescribe_snapshots"
LOCK_SECONDS = 10

Row = tuple[Any, ...]


class Statement(NamedTuple):
    """SQL with "?" for each parameter."""

    sql: str
    parameters: Sequence[str | int | bytes | None] = ()


def places(parameters: Sized) -> str:
    """What goes between the brackets of an IN."""
    return ", ".join("?" * len(parameters))


class Transaction(Protocol):
    """Long work on one unchanging view of the database."""

    event_order: str

    def rows(self, sql: str) -> Iterator[Row]: ...

    def execute_many(self, sql: str, rows: Iterable[Row]) -> None: ...


class Database(Protocol):
    """`events.insert_events` takes `also=`, statements to run in its transaction.

    A broken constraint raises eventsourcing's `IntegrityError`, and any other failure its `PersistenceError`.
    `event_order` is the column that orders the events of all records. `schema_lock` is SQL that opens a
    transaction, once no other process is migrating.
    """

    event_order: str
    schema_lock: str

    @property
    def events(self) -> ApplicationRecorder: ...

    @property
    def snapshots(self) -> AggregateRecorder: ...

    def query(self, sql: str, *parameters: str | int | bytes) -> list[Row]: ...

    def execute(self, *statements: Statement) -> None: ...

    def transaction(self, *, commit: bool) -> AbstractContextManager[Transaction]: ...

    def has_table(self, name: str) -> bool: ...

    def scrub(self) -> None:
        """Overwrites deleted rows in the database's files now, as far as its kind allows."""

    def load_types(self) -> None:
        """Tells the driver of the types that migrations have made since the database was connected to."""

    def new_engine(self, patient: bool = False) -> "Engine":
        """For projections, and for migrations, which are `patient` with a statement however long it takes.

        Only this imports SQLAlchemy, which is slow to load.
        """

    def close(self) -> None: ...
