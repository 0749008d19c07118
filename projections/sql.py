"""The few statements that everything here shares, for SQLite and PostgreSQL alike."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete
from sqlalchemy.dialects import postgresql, sqlite

Row = Sequence[object]
OnConflict = Callable[[Any], dict[str, ColumnElement[Any]]]


def put(connection: Connection, table: Table, rows: Iterable[Row], merge: OnConflict | None = None) -> None:
    """Inserts or replaces rows. `merge` is given the new row, and says what an existing one becomes."""
    names = table.columns.keys()
    if values := [dict(zip(names, row, strict=True)) for row in rows]:
        statement = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)
        new, key = statement.excluded, table.primary_key.columns.keys()
        changes = merge(new) if merge else {name: new[name] for name in names if name not in key}
        if changes:
            connection.execute(statement.on_conflict_do_update(index_elements=key, set_=changes), values)
        else:
            connection.execute(statement.on_conflict_do_nothing(), values)


def remove(connection: Connection, table: Table, keys: Iterable[Row], *also: ColumnElement[bool]) -> None:
    """Deletes the rows whose primary keys begin with these values."""
    names = table.primary_key.columns.keys()
    if values := [dict(zip(names, key, strict=False)) for key in keys]:
        matches = (table.c[name] == bindparam(name) for name in values[0])
        connection.execute(delete(table).where(*matches, *also), values)
