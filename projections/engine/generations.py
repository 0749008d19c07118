"""Making, switching and dropping generations of the tables."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, delete, func, insert, inspect, select, update

from tablescribe.domain.errors import Unavailable
from tablescribe.projections.engine.tables import GENERATIONS, PREFIX, shape, tables_of

ABANDONED_AFTER_SECONDS = 600
_ADVISORY_LOCK = 0x7461626C_76696577
_VIEW_TABLE = re.compile(rf"{PREFIX}(\d+)_\w+")
_column = GENERATIONS.c


class Generation(NamedTuple):
    """`position` is the last event of the log that it holds. `turn` counts its commits."""

    number: int
    position: int
    turn: int


def prepare(engine: Engine) -> None:
    """Starts again from empty tables if there are none, or if another release shaped them."""
    with engine.connect() as connection:
        if _is_prepared(connection):
            return
    with _exclusive(engine) as connection:
        if not _is_prepared(connection):
            GENERATIONS.create(connection, checkfirst=True)
            _make_live(connection, _create(connection))


def begin(engine: Engine) -> int:
    """Makes empty tables beside the live ones, in place of any that were being built.

    They start by owing the records that the live ones know. Taken in order of rank, those fill each index
    from one end; in the log's order, every turn could rewrite pages all over it.
    """
    with _exclusive(engine) as connection:
        number = _create(connection)
        _drop(connection, (_column.live == 0) & (_column.generation != number))
        known = tables_of(state_of(connection).number).records.c
        ranked = select(known.rank, known.record).order_by(known.rank)
        connection.execute(insert(tables_of(number).stale_records).from_select(["rank", "record"], ranked))
        return number


def switch_to(engine: Engine, number: int) -> None:
    with _exclusive(engine) as connection:
        state_of(connection, number)
        _make_live(connection, number)


def drop_abandoned(engine: Engine) -> None:
    """The tables of a rebuild that was killed would keep names that are removed later."""
    abandoned = (_column.live == 0) & (_column.touched < time.time() - ABANDONED_AFTER_SECONDS)
    with engine.connect() as connection:
        if connection.execute(select(_column.generation).where(abandoned)).first() is None:
            return
    with _exclusive(engine) as connection:
        _drop(connection, abandoned)


def state_of(connection: Connection, number: int | None = None, lock: bool = False) -> Generation:
    """Of one generation, or else of the live one."""
    wanted = _column.live == 1 if number is None else _column.generation == number
    query = select(_column.generation, _column.position, _column.turn).where(wanted, _column.shape == shape())
    row = connection.execute(query.with_for_update() if lock else query).first()
    if row is None:
        cause = "another release: upgrade or restart" if number is None else "a later rebuild"
        raise Unavailable("projections.replaced", f"The statistics were taken over by {cause}.")
    return Generation(*row)


def advance(connection: Connection, state: Generation, position: int) -> bool:
    """Claims the turn after `state`. False if another follower has had it."""
    claim = update(GENERATIONS).where(_column.generation == state.number, _column.turn == state.turn)
    moved = claim.values(position=position, turn=state.turn + 1, touched=int(time.time()))
    return connection.execute(moved).rowcount == 1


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


def _create(connection: Connection) -> int:
    _drop_unowned_tables(connection)
    number: int = (connection.scalar(select(func.max(_column.generation))) or 0) + 1
    connection.execute(insert(GENERATIONS).values((number, shape(), 0, 0, 0, int(time.time()))))
    tables_of(number).metadata.create_all(connection, checkfirst=False)
    return number


def _make_live(connection: Connection, number: int) -> None:
    _drop(connection, _column.generation != number)
    connection.execute(update(GENERATIONS).values(live=1))


def _drop(connection: Connection, which: ColumnElement[bool]) -> None:
    connection.execute(delete(GENERATIONS).where(which))
    _drop_unowned_tables(connection)


def _drop_unowned_tables(connection: Connection) -> None:
    kept = set(connection.scalars(select(_column.generation)))
    for name in inspect(connection).get_table_names():
        if (found := _VIEW_TABLE.fullmatch(name)) and int(found[1]) not in kept:
            connection.exec_driver_sql(f'DROP TABLE "{name}"')
