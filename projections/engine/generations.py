"""Making, switching and dropping generations of the tables."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import ColumnElement, Connection, Engine, delete, func, insert, inspect, select, update

from tablescribe.domain.errors import Unavailable
from tablescribe.projections.engine.source import Followers
from tablescribe.projections.engine.sql import execute
from tablescribe.projections.engine.tables import GENERATIONS, PREFIX, name_of, shape, tables_of

ABANDONED_AFTER_SECONDS = 600
_ADVISORY_LOCK = 0x7461626C_76696577
_VIEW_TABLE = re.compile(rf"{PREFIX}(\d+)_\w+")
_column = GENERATIONS.c


def prepare(engine: Engine, followers: Followers) -> None:
    """Starts again from empty tables if there are none, or if another release shaped them."""
    with engine.connect() as connection:
        if _is_prepared(connection):
            return
    with _exclusive(engine) as connection:
        if not _is_prepared(connection):
            GENERATIONS.create(connection, checkfirst=True)
            _make_live(connection, followers, _create(connection, followers))


def begin(engine: Engine, followers: Followers) -> int:
    """Makes empty tables beside the live ones, in place of any that were being built.

    They start by owing the records that the live ones know. Taken in order of rank, those fill each index
    from one end; in the log's order, every turn could rewrite pages all over it.
    """
    with _exclusive(engine) as connection:
        number = _create(connection, followers)
        _drop(connection, followers, (_column.live == 0) & (_column.generation != number))
        known = tables_of(find(connection)).records.c
        ranked = select(known.rank, known.record).order_by(known.rank)
        connection.execute(insert(tables_of(number).stale_records).from_select(["rank", "record"], ranked))
        return number


def switch_to(engine: Engine, followers: Followers, number: int) -> None:
    with _exclusive(engine) as connection:
        find(connection, number)
        _make_live(connection, followers, number)


def drop_abandoned(engine: Engine, followers: Followers) -> None:
    """The tables of a rebuild that was killed would keep names that are removed later."""
    abandoned = (_column.live == 0) & (_column.touched < time.time() - ABANDONED_AFTER_SECONDS)
    with engine.connect() as connection:
        if connection.execute(select(_column.generation).where(abandoned)).first() is None:
            return
    with _exclusive(engine) as connection:
        _drop(connection, followers, abandoned)


def find(connection: Connection, number: int | None = None, lock: bool = False) -> int:
    """The number of the live generation; or of the one given, if it is still there."""
    wanted = _column.live == 1 if number is None else _column.generation == number
    query = select(_column.generation).where(wanted, _column.shape == shape())
    found: int | None = connection.scalar(query.with_for_update() if lock else query)
    if found is None:
        cause = "another release: upgrade or restart" if number is None else "a later rebuild"
        raise Unavailable("projections.replaced", f"The statistics were taken over by {cause}.")
    return found


def touch(connection: Connection, number: int) -> bool:
    """Notes that a generation is being worked on. False if it has been dropped."""
    touching = update(GENERATIONS).where(_column.generation == number).values(touched=int(time.time()))
    return connection.execute(touching).rowcount == 1


@contextmanager
def _exclusive(engine: Engine) -> Iterator[Connection]:
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        yield connection


def _is_prepared(connection: Connection) -> bool:
    names = set(inspect(connection).get_table_names())
    if GENERATIONS.name not in names:
        return False
    number = connection.scalar(select(_column.generation).where(_column.live == 1, _column.shape == shape()))
    return number is not None and names.issuperset(tables_of(number).metadata.tables)


def _create(connection: Connection, followers: Followers) -> int:
    _drop_unowned_tables(connection)
    number: int = (connection.scalar(select(func.max(_column.generation))) or 0) + 1
    connection.execute(insert(GENERATIONS).values((number, shape(), 0, 0, 0, int(time.time()))))
    # If the tables were dropped by hand, this number has been used before.
    execute(connection, followers.forgetting(name_of(number)))
    tables_of(number).metadata.create_all(connection, checkfirst=False)
    return number


def _make_live(connection: Connection, followers: Followers, number: int) -> None:
    _drop(connection, followers, _column.generation != number)
    connection.execute(update(GENERATIONS).values(live=1))


def _drop(connection: Connection, followers: Followers, which: ColumnElement[bool]) -> None:
    numbers = connection.scalars(select(_column.generation).where(which)).all()
    connection.execute(delete(GENERATIONS).where(_column.generation.in_(numbers)))
    for number in numbers:
        execute(connection, followers.forgetting(name_of(number)))
    _drop_unowned_tables(connection)


def _drop_unowned_tables(connection: Connection) -> None:
    kept = set(connection.scalars(select(_column.generation)))
    for name in inspect(connection).get_table_names():
        if (found := _VIEW_TABLE.fullmatch(name)) and int(found[1]) not in kept:
            connection.exec_driver_sql(f'DROP TABLE "{name}"')
