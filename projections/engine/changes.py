"""Writes what was read of some records, in a few statements however many they are."""

from collections import Counter
from collections.abc import Collection, Iterable
from operator import itemgetter
from typing import Any

from msgspec.json import encode
from sqlalchemy import ColumnElement, Connection, Table, case

from tablescribe.projections.digest.names import slug
from tablescribe.projections.digest.reading import Digest, Reading
from tablescribe.projections.digest.rows import ConflictRow
from tablescribe.projections.digest.shares import Total, share_of
from tablescribe.projections.engine.sql import Row, put, remove
from tablescribe.projections.engine.tables import Tables


class Change:
    """One record's rows, worked out before the database is locked. With no `reading`, they all go."""

    def __init__(self, tables: Tables, record: str, old: Digest | None, reading: Reading | None) -> None:
        self.record, self.old = record, old
        self.gone: dict[Table, Collection[Row]] = {}
        self.new: dict[Table, Collection[Row]] = {}
        before, after = share_of(old), share_of(reading.digest if reading else None)

        if reading is None or reading.is_whole:
            own = (tables.records, tables.points, tables.conflicts, tables.disputes) if old else ()
            self.gone = {table: [(record,)] for table in (*own, tables.failures)}
        if reading:
            self.new = {
                tables.records: [(record, reading.digest.listing.rank, encode(reading.digest))],
                tables.points: [(record, point.n, encode(point)) for point in reading.points],
                tables.conflicts: [_conflict(record, row) for row in reading.conflicts.values()],
                tables.disputes: [(record, row.n, encode(row)) for row in reading.disputes],
            }
        self.gone[tables.terms] = before.terms.keys() - after.terms.keys()
        self.new[tables.terms] = [(*key, label) for key, label in after.terms.items() - before.terms.items()]

        lost = before.results.keys() - after.results.keys()
        changed = {key: new for key, new in after.results.items() if before.results.get(key) != new}
        self.gone[tables.results] = lost
        self.new[tables.results] = [(*key, encode(placings)) for key, placings in changed.items()]
        self.stale = [*lost, *changed]

        self.totals = Counter(after.totals)
        self.totals.subtract(before.totals)
        self.weight = 1 + (reading.entries if reading else 0) + sum(map(len, self.new.values()))


def write(connection: Connection, tables: Tables, changes: Iterable[Change]) -> None:
    gone: dict[Table, list[Row]] = {}
    new: dict[Table, list[Row]] = {}
    totals: Counter[Total] = Counter()
    stale: list[Row] = []
    for change in changes:
        for table, keys in change.gone.items():
            gone.setdefault(table, []).extend(keys)
        for table, rows in change.new.items():
            new.setdefault(table, []).extend(rows)
        totals.update(change.totals)
        stale += change.stale
    for table, keys in gone.items():
        remove(connection, table, keys)
    for table, rows in new.items():
        # In key order, each page of an index is visited once.
        put(connection, table, sorted(rows, key=itemgetter(0)))

    put(connection, tables.totals, [(*total, by) for total, by in sorted(totals.items()) if by], _added_up)
    lowered = [total for total, by in totals.items() if by < 0]
    remove(connection, tables.totals, lowered, tables.totals.c.amount == 0)
    put(connection, tables.stale_boards, stale, _from_the_earlier)


def _added_up(old: Any, new: Any) -> dict[str, ColumnElement[Any]]:
    return {"amount": old.amount + new.amount}


def _from_the_earlier(old: Any, new: Any) -> dict[str, ColumnElement[Any]]:
    return {"rank": case((new.rank < old.rank, new.rank), else_=old.rank)}


def _conflict(record: str, row: ConflictRow) -> Row:
    seats = f" {' '.join(sorted(row.seats))} "
    return record, row.n, slug(row.kind), slug(row.place), slug(row.outcome), seats, encode(row)
