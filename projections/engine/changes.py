"""Writes what was read of some records, in a few statements however many they are."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from msgspec import msgpack
from msgspec.json import encode
from sqlalchemy import Connection, Table

from tablescribe.domain.people.names import search_words
from tablescribe.projections.digest.names import slug
from tablescribe.projections.digest.reading import Digest, Reading
from tablescribe.projections.digest.rows import ConflictRow
from tablescribe.projections.digest.shares import Spelling, Total, career_key, share_of
from tablescribe.projections.engine.packing import packed
from tablescribe.projections.engine.sql import Row, put, remove
from tablescribe.projections.engine.tables import Tables

_ADDED_UP = "amount = old.amount + excluded.amount"
_FROM_THE_EARLIER = "rank = CASE WHEN excluded.rank < old.rank THEN excluded.rank ELSE old.rank END"


class Change:
    """One record's rows, worked out before the database is locked. With no `reading`, they all go."""

    def __init__(self, tables: Tables, record: str, old: Digest | None, reading: Reading | None) -> None:
        self.record, self.old = record, old
        self.before, self.after = before, after = share_of(old), share_of(reading.digest if reading else None)
        self.gone: dict[Table, Collection[Row]] = {}
        self.new: dict[Table, Collection[Row]] = {}
        if reading:
            self.new = {
                tables.records: [(after.rank, record, packed(reading.digest))],
                tables.points: [(record, point.n, encode(point)) for point in reading.points],
                tables.conflicts: [_conflict(record, row) for row in reading.conflicts.values()],
                tables.disputes: [(record, row.n, encode(row)) for row in reading.disputes],
            }
        changed = {key: new for key, new in after.results.items() if before.results.get(key) != new}
        self.new[tables.terms] = after.terms - before.terms
        self.new[tables.results] = [(*key, msgpack.encode(placings)) for key, placings in changed.items()]
        self.stale = list(changed)
        if old:
            self._take_out(tables, old, is_whole=reading is None or reading.is_whole)

    def _take_out(self, tables: Tables, old: Digest, is_whole: bool) -> None:
        before, after = self.before, self.after
        if is_whole:
            self.gone = {
                table: [(self.record,)] for table in (tables.points, tables.conflicts, tables.disputes)
            }
            self.gone[tables.records] = [(old.listing.rank,)]
        outdated = {key: was for key, was in before.results.items() if after.results.get(key) != was}
        rated = [(*key, one.player) for key, placings in outdated.items() for one in placings if one.player]
        self.gone[tables.terms] = before.terms - after.terms
        self.gone[tables.results] = list(outdated)
        self.gone[tables.ratings] = [(career_key(board, player), rank) for board, rank, player in rated]
        self.new[tables.stale_players] = [(board, player) for board, _, player in rated]
        self.stale += outdated


def write(connection: Connection, tables: Tables, changes: Iterable[Change]) -> None:
    gone, new = defaultdict[Table, list[Row]](list), defaultdict[Table, list[Any]](list)
    totals, spellings, stale = Counter[Total](), Counter[Spelling](), dict[int, str]()
    for change in changes:
        for table, keys in change.gone.items():
            gone[table] += keys
        for table, rows in change.new.items():
            new[table] += rows
        for total, amount in change.after.totals:
            totals[total] = totals.get(total, 0) + amount
        spellings.update(change.after.spellings)
        if change.old:
            for total, amount in change.before.totals:
                totals[total] -= amount
            spellings.subtract(change.before.spellings)
        for board, rank in change.stale:
            stale[board] = min(rank, stale.get(board, rank))
    for table, keys in gone.items():
        remove(connection, table, keys)
    for table, rows in new.items():
        # In key order, each page of an index is visited once.
        put(connection, table, sorted(rows))
    put(connection, tables.totals, [(*total, by) for total, by in sorted(totals.items()) if by], _ADDED_UP)
    put(
        connection,
        tables.spellings,
        [(*one, _words(one), by) for one, by in spellings.items() if by],
        _ADDED_UP,
    )
    for table, counts in ((tables.totals, totals), (tables.spellings, spellings)):
        remove(connection, table, [key for key, by in counts.items() if by < 0], "amount = 0")
    put(connection, tables.stale_boards, stale.items(), _FROM_THE_EARLIER)


def _words(spelling: Spelling) -> str:
    return "".join(f" {word}" for word in search_words(spelling.label))


def _conflict(record: str, row: ConflictRow) -> Row:
    seats = f" {' '.join(sorted(row.seats))} "
    return record, row.n, slug(row.kind), slug(row.place), slug(row.outcome), seats, encode(row)
