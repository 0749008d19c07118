"""The few statements that everything here shares, for SQLite and PostgreSQL alike."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Insert, Table, bindparam, delete
from sqlalchemy.dialects import postgresql, sqlite

Row = Sequence[object]
Statement = tuple[str, Row]
"""SQL from the store, with "?" for each parameter."""
OnConflict = Callable[[Any, Any], dict[str, ColumnElement[Any]]]


def execute(connection: Connection, statement: Statement) -> None:
    sql, parameters = statement
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    connection.exec_driver_sql(sql.replace("?", mark), tuple(parameters))


def put(connection: Connection, table: Table, rows: Iterable[Row], merge: OnConflict | None = None) -> None:
    """Inserts or replaces rows. `merge` is given an existing row and the new one, and gives the changes."""
    names = table.columns.keys()
    if values := [dict(zip(names, row, strict=True)) for row in rows]:
        connection.execute(_upsert(connection.dialect.name, table, merge), values)


@lru_cache(64)
def _upsert(dialect: str, table: Table, merge: OnConflict | None) -> Insert:
    """Kept, since it is wanted while the database is locked and takes longer to build than to run."""
    statement: sqlite.Insert | postgresql.Insert = (sqlite if dialect == "sqlite" else postgresql).insert(
        table
    )
    new, key = statement.excluded, table.primary_key.columns.keys()
    changes = merge(table.c, new) if merge else {one.name: one for one in new if one.name not in key}
    if changes:
        return statement.on_conflict_do_update(index_elements=key, set_=changes)
    return statement.on_conflict_do_nothing()


def remove(connection: Connection, table: Table, keys: Iterable[Row], *also: ColumnElement[bool]) -> None:
    """Deletes the rows whose primary keys begin with these values."""
    names = table.primary_key.columns.keys()
    if values := [dict(zip(names, key, strict=False)) for key in keys]:
        matches = (table.c[name] == bindparam(name) for name in values[0])
        connection.execute(delete(table).where(*matches, *also), values)
