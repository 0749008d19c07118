"""The few statements that everything here shares, for SQLite and PostgreSQL alike."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from sqlalchemy import Connection, Dialect, LargeBinary, Table
from sqlalchemy.types import TypeDecorator

Row = Sequence[object]
Statement = tuple[str, Row]
"""SQL from the store, with "?" for each parameter."""
AFTER_ALL_DIGITS = "g"


class Hex(TypeDecorator[str]):
    """Thirty-two hex digits, stored in half the room. A bound may be shorter, and may end in a "g"."""

    impl, cache_ok = LargeBinary, True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes:
        digits, after, _ = (value or "").partition(AFTER_ALL_DIGITS)
        digits = digits.ljust(34, "f") if after else digits
        return bytes.fromhex(digits + "0" * (len(digits) % 2))

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> str | None:
        return value.hex() if value else None


def execute(connection: Connection, statement: Statement) -> None:
    sql, parameters = statement
    connection.exec_driver_sql(_marked(connection, sql), tuple(parameters))


def put(connection: Connection, table: Table, rows: Iterable[Row], merge: str = "") -> None:
    """Inserts or replaces rows. `merge` is SQL that changes an existing row, `old`, given `excluded`."""
    _execute_many(connection, table, _upsert(table, merge), list(rows))


def remove(connection: Connection, table: Table, keys: Iterable[Row], also: str = "") -> None:
    """Deletes the rows whose primary keys begin with these values, if they `also` meet a condition."""
    if rows := list(keys):
        matches = [f'"{name}" = ?' for name in table.columns.keys()[: len(rows[0])]]
        where = " AND ".join([*matches, also] if also else matches)
        _execute_many(connection, table, f"DELETE FROM {table.name} WHERE {where}", rows)


@lru_cache(64)
def _upsert(table: Table, merge: str) -> str:
    keys = ", ".join(f'"{column.name}"' for column in table.primary_key)
    rest = ", ".join(f'"{one.name}" = excluded."{one.name}"' for one in table.c if not one.primary_key)
    insert = f"INSERT INTO {table.name} AS old VALUES ({', '.join('?' * len(table.c))})"
    return f"{insert} ON CONFLICT ({keys}) DO {f'UPDATE SET {merge or rest}' if rest else 'NOTHING'}"


def _execute_many(connection: Connection, table: Table, sql: str, rows: list[Row]) -> None:
    """Straight to the driver, since SQLAlchemy takes longer over each row than the database does."""
    if rows:
        columns = (
            map(bytes.fromhex, values) if isinstance(column.type, Hex) else values
            for column, values in zip(table.c, zip(*rows, strict=True), strict=False)
        )
        connection.exec_driver_sql(_marked(connection, sql), list(zip(*columns, strict=True)))


def _marked(connection: Connection, sql: str) -> str:
    return sql if connection.dialect.paramstyle == "qmark" else sql.replace("?", "%s")
