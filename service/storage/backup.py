"""Backups. One is itself a SQLite database, whichever kind it was taken from.

It holds every table that the migrations make. Projections are left to be rebuilt.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.projections.engine.tables import PREFIX as PROJECTIONS
from tablescribe.service.storage.database import (
    EVENTS_TABLE,
    SNAPSHOTS_TABLE,
    Database,
    Row,
    Transaction,
)
from tablescribe.service.storage.followers import FOLLOWERS_TABLE
from tablescribe.service.storage.opening import open_database
from tablescribe.service.storage.schema import SCHEMA_TABLE, SCHEMA_VERSION, SELECT_VERSION, known_schema
from tablescribe.service.storage.sqlite import SQLiteTransaction

_EVENT_COLUMNS = ("originator_id", "originator_version", "topic", "state")
Progress = Callable[[Iterable[Row], int], Iterable[Row]]
"""Is given the events and their number, and gives the events back."""


def back_up(database: Database, file: Path, progress: Progress) -> int:
    """Copies the database as of one moment, and gives the number of events. The file is whole or absent."""
    if file.exists():
        raise Conflict("backup.exists", f"{file} already exists. Name a new file.")
    try:
        with TemporaryDirectory(prefix=f".{file.name}-", dir=file.parent) as folder:
            draft = Path(folder) / "backup"
            with (
                closing(open_database(f"sqlite:///{draft}")) as copy,
                database.transaction(commit=False) as source,
                copy.transaction(commit=True) as target,
            ):
                events = _copy(source, target, _side_tables(target), progress)
            # One plain file, which can be read from a read-only disk.
            with closing(sqlite3.connect(draft)) as connection:
                connection.execute("PRAGMA journal_mode = DELETE")
            draft.rename(file)
    except (OSError, sqlite3.Error) as error:
        raise Conflict("backup.unwritable", f"Cannot write {file}: {_reason(error)}.") from None
    return events


def restore(file: Path, database: Database, progress: Progress) -> int:
    """Fills a database that has no records, in one transaction, and gives the number of events."""
    with _opened(file) as source, database.transaction(commit=True) as target:
        if _count_events(target):
            raise Conflict("restore.not-empty", "This database already has records. Restore into a new one.")
        return _copy(source, target, _side_tables(source), progress)


@contextmanager
def _opened(file: Path) -> Iterator[Transaction]:
    """An earlier release's backup is read through a migrated copy, and is itself left as it is."""
    with ExitStack() as stack:
        if _schema_of_backup(file) < SCHEMA_VERSION:
            file = _copied(file, Path(stack.enter_context(TemporaryDirectory(prefix="tablescribe-"))))
            open_database(f"sqlite:///{file}").close()
        connection = stack.enter_context(closing(_read_only(file)))
        connection.execute("BEGIN")
        yield SQLiteTransaction(connection)


def _schema_of_backup(file: Path) -> int:
    if not file.is_file():
        raise Malformed("file.unreadable", f"Cannot read {file}: there is no such file.")
    try:
        with closing(_read_only(file)) as connection:
            (soundness,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if soundness != "ok":
                raise sqlite3.DatabaseError("it is damaged")
            return known_schema(connection.execute(SELECT_VERSION).fetchone()[0])
    except sqlite3.Error as error:
        raise Malformed("backup.unreadable", f"{file} is not a whole Tablescribe backup: {error}.") from None


def _copied(file: Path, folder: Path) -> Path:
    try:
        with closing(_read_only(file)) as original, closing(sqlite3.connect(folder / "backup")) as copy:
            original.backup(copy)
    except sqlite3.Error as error:
        text = f"{file} is from an earlier release, and cannot be copied to {folder.parent} to be migrated"
        raise Conflict("backup.unwritable", f"{text}: {error}.") from None
    return folder / "backup"


def _read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


def _side_tables(backup: Transaction) -> dict[str, list[str]]:
    """The columns of each table whose rows are copied just as they are."""
    ours = backup.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'tablescribe_*'")
    return {
        name: [column[1] for column in backup.rows(f"PRAGMA table_info({_quoted([name])})")]
        for (name,) in list(ours)
        if name not in (EVENTS_TABLE, SNAPSHOTS_TABLE, FOLLOWERS_TABLE, SCHEMA_TABLE)
        and not name.startswith(PROJECTIONS)
    }


def _copy(source: Transaction, target: Transaction, tables: dict[str, list[str]], progress: Progress) -> int:
    count = _count_events(source)
    events = source.rows(f"{_select(EVENTS_TABLE, _EVENT_COLUMNS)} ORDER BY {source.event_order}")
    _replace(target, EVENTS_TABLE, _EVENT_COLUMNS, progress(_with_hex_ids(events), count))
    snapshots = source.rows(_select(SNAPSHOTS_TABLE, _EVENT_COLUMNS))
    _replace(target, SNAPSHOTS_TABLE, _EVENT_COLUMNS, _with_hex_ids(snapshots))
    for table, columns in tables.items():
        _replace(target, table, columns, source.rows(_select(table, columns)))
    _replace(target, FOLLOWERS_TABLE, ("name", "position", "turn"), list(_followers(source, target)))
    return count


def _followers(source: Transaction, target: Transaction) -> Iterator[Row]:
    """The events have new positions in the target, so each follower is put after as many as it had taken."""
    for name, position, turn in list(source.rows(f"SELECT name, position, turn FROM {FOLLOWERS_TABLE}")):
        if not name.startswith(PROJECTIONS):
            [(taken,)] = source.rows(
                f"SELECT count(*) FROM {EVENTS_TABLE} WHERE {source.event_order} <= {position:d}"
            )
            first = f"SELECT {target.event_order} AS position FROM {EVENTS_TABLE} ORDER BY 1 LIMIT {taken}"
            [(position,)] = target.rows(f"SELECT coalesce(max(position), 0) FROM ({first}) AS taken")
            yield name, position, turn


def _count_events(database: Transaction) -> int:
    [(count,)] = database.rows(f"SELECT count(*) FROM {EVENTS_TABLE}")
    return int(count)


def _with_hex_ids(rows: Iterable[Row]) -> Iterator[Row]:
    """Both databases take an id in this form."""
    return ((id.hex if isinstance(id, UUID) else id, *rest) for id, *rest in rows)


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join('"{}"'.format(column.replace('"', '""')) for column in columns)


def _select(table: str, columns: Iterable[str]) -> str:
    return f"SELECT {_quoted(columns)} FROM {_quoted([table])}"


def _replace(target: Transaction, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """A database with no records may yet have rows, such as a signing key made when it was first served."""
    target.execute_many(f"DELETE FROM {_quoted([table])}", [()])
    places = ", ".join("?" * len(columns))
    target.execute_many(f"INSERT INTO {_quoted([table])} ({_quoted(columns)}) VALUES ({places})", rows)


def _reason(error: Exception) -> object:
    return error.strerror if isinstance(error, OSError) else error
