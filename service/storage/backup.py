"""Backups. One is itself a SQLite database, whichever kind it was taken from.

It holds the events, the snapshots and every table of `SCHEMA`. Projections are left to be rebuilt.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.service.storage.database import (
    EVENTS_TABLE,
    SCHEMA,
    SNAPSHOTS_TABLE,
    Database,
    Row,
    Transaction,
    require_known_schema,
)
from tablescribe.service.storage.sqlite import SQLite, SQLiteTransaction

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
                closing(SQLite(draft)) as copy,
                database.transaction(commit=False) as source,
                copy.transaction(commit=True) as target,
            ):
                events = _copy(source, database.event_order, target, _side_tables(target), progress)
            # One plain file, which can be read from a read-only disk.
            with closing(sqlite3.connect(draft)) as connection:
                connection.execute("PRAGMA journal_mode = DELETE")
            draft.rename(file)
    except (OSError, sqlite3.Error) as error:
        raise Conflict("backup.unwritable", f"Cannot write {file}: {_reason(error)}.") from None
    return events


def restore(file: Path, database: Database, progress: Progress) -> int:
    """Fills a database that has no records, in one transaction, and gives the number of events."""
    with closing(_opened(file)) as connection, database.transaction(commit=True) as target:
        if _count_events(target):
            raise Conflict("restore.not-empty", "This database already has records. Restore into a new one.")
        source = SQLiteTransaction(connection)
        connection.execute("BEGIN")
        return _copy(source, SQLite.event_order, target, _side_tables(source), progress)


def _opened(file: Path) -> sqlite3.Connection:
    if not file.is_file():
        raise Malformed("file.unreadable", f"Cannot read {file}: there is no such file.")
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            (soundness,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if soundness != "ok":
                raise sqlite3.DatabaseError("it is damaged")
            require_known_schema(
                connection.execute("SELECT max(version) FROM tablescribe_schema").fetchone()[0]
            )
        return sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)
    except sqlite3.Error as error:
        raise Malformed("backup.unreadable", f"{file} is not a whole Tablescribe backup: {error}.") from None


def _side_tables(backup: Transaction) -> dict[str, list[str]]:
    """The columns of each table of `SCHEMA` that a backup has. An older backup may lack some."""
    names = re.findall(r"CREATE TABLE IF NOT EXISTS\s+(\w+)", " ".join(SCHEMA))
    names.remove("tablescribe_schema")
    tables = {name: [column[1] for column in backup.rows(f"PRAGMA table_info({name})")] for name in names}
    return {name: columns for name, columns in tables.items() if columns}


def _copy(
    source: Transaction, order: str, target: Transaction, tables: dict[str, list[str]], progress: Progress
) -> int:
    count = _count_events(source)
    events = source.rows(f"{_select(EVENTS_TABLE, _EVENT_COLUMNS)} ORDER BY {order}")
    _replace(target, EVENTS_TABLE, _EVENT_COLUMNS, progress(_with_hex_ids(events), count))
    snapshots = source.rows(_select(SNAPSHOTS_TABLE, _EVENT_COLUMNS))
    _replace(target, SNAPSHOTS_TABLE, _EVENT_COLUMNS, _with_hex_ids(snapshots))
    for table, columns in tables.items():
        _replace(target, table, columns, source.rows(_select(table, columns)))
    return count


def _count_events(database: Transaction) -> int:
    [(count,)] = database.rows(f"SELECT count(*) FROM {EVENTS_TABLE}")
    return int(count)


def _with_hex_ids(rows: Iterable[Row]) -> Iterator[Row]:
    """Both databases take an id in this form."""
    return ((id.hex if isinstance(id, UUID) else id, *rest) for id, *rest in rows)


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join('"{}"'.format(column.replace('"', '""')) for column in columns)


def _select(table: str, columns: Iterable[str]) -> str:
    return f"SELECT {_quoted(columns)} FROM {table}"


def _replace(target: Transaction, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """A database with no records may yet have rows, such as a signing key made when it was first served."""
    target.execute_many(f"DELETE FROM {table}", [()])
    places = ", ".join("?" * len(columns))
    target.execute_many(f"INSERT INTO {table} ({_quoted(columns)}) VALUES ({places})", rows)


def _reason(error: Exception) -> object:
    return error.strerror if isinstance(error, OSError) else error
