"""The tables. They come in numbered generations, so that one is built while another is read."""

from functools import cache, lru_cache
from hashlib import sha256

import msgspec
from sqlalchemy import BigInteger, Column, Double, Index, LargeBinary, MetaData, Table, Text
from sqlalchemy.schema import CreateTable, SchemaItem
from sqlalchemy.types import TypeEngine

from tablescribe.projections.digest.reading import Digest
from tablescribe.projections.digest.rows import DisputeRow, Point
from tablescribe.projections.engine.packing import SAMPLE
from tablescribe.projections.engine.sql import Hex

MEANING = 6
"""Raise it when the same events should give different rows. A change of shape is noticed without it."""
PREFIX = "tablescribe_view"


def _text(name: str, key: bool = False) -> SchemaItem:
    # Byte order on every database, so that pages and ties come out the same.
    kind: TypeEngine[str] = Text().with_variant(Text(collation="C"), "postgresql")
    return Column(name, kind, primary_key=key, nullable=False)


def _hex(name: str, key: bool = False) -> SchemaItem:
    return Column(name, Hex, primary_key=key, nullable=False)


def _number(name: str, key: bool = False) -> SchemaItem:
    return Column(name, BigInteger, primary_key=key, nullable=False, autoincrement=False)


def _real(name: str) -> SchemaItem:
    return Column(name, Double, nullable=False)


def _bytes(name: str) -> SchemaItem:
    return Column(name, LargeBinary, nullable=False)


GENERATIONS = Table(
    f"{PREFIX}s",
    MetaData(),
    _number("generation", key=True),
    _text("shape"),
    _number("live"),
    # Always 0. A node of 0.1.0 asks for these two, in the query that tells it that it has been replaced.
    _number("position"),
    _number("turn"),
    _number("touched"),
)


class Tables:
    """`rank` is `Listing.rank`, and `record` a record's id. A table's key is its first columns."""

    def __init__(self, generation: int) -> None:
        self.generation = generation
        self.metadata = MetaData()
        record, rank, n = "record", "rank", "n"

        self.records = self._table("records", _hex(rank, True), _hex(record), _bytes("digest"), rowid=True)
        self.points = self._table("points", _hex(record, True), _number(n, True), _bytes("body"))
        self.conflicts = self._table(
            "conflicts",
            _hex(record, True),
            _number(n, True),
            *map(_text, ("kind", "place", "outcome", "seats")),
            _bytes("body"),
            rowid=True,
        )
        self.disputes = self._table("disputes", _hex(record, True), _number(n, True), _bytes("body"))
        self.terms = self._table("terms", _number("term", True), _hex(rank, True))
        self.spellings = self._table(
            "spellings",
            *(_number("term", True), _text("scope", True), _text("label", True), _number("is_own", True)),
            *(_text("words"), _number("amount")),
        )
        self.totals = self._table(
            "totals", *(_text(key, True) for key in ("subject", "facet", "scope", "value")), _number("amount")
        )
        self.results = self._table("results", _number("board", True), _hex(rank, True), _bytes("placings"))
        # A player's career on a board after each game. `key` is the `career_key` of the two.
        self.ratings = self._table("ratings", _number("key", True), _hex(rank, True), _bytes("career"))
        self.standings = self._table(
            "standings",
            _number("board", True),
            _text("player", True),
            _number("key"),
            _bytes("career"),
            _real("merit"),
        )
        self.aliases = self._table("aliases", _text("alias", True), _text("player"))
        self.failures = self._table("failures", _hex(record, True), _number("version"), _text("reason"))
        # Work that is owed: records to read afresh, boards to rate again from a rank onwards, and
        # the players there who have lost a result.
        self.stale_records = self._table("stale_records", _hex(rank, True), _hex(record, True))
        self.stale_boards = self._table("stale_boards", _number("board", True), _hex(rank))
        self.stale_players = self._table("stale_players", _number("board", True), _text("player", True))

        self._index(self.records, record)
        self._index(self.totals, "subject", "facet", "scope", "amount", "value")
        self._index(self.standings, "board", "merit", "player")
        self._index(self.aliases, "player")

    def _table(self, name: str, *columns: SchemaItem, rowid: bool = False) -> Table:
        return Table(f"{name_of(self.generation)}_{name}", self.metadata, *columns, sqlite_with_rowid=rowid)

    def _index(self, table: Table, *names: str) -> None:
        Index(f"{table.name}_by_{names[-1]}", *(table.c[name] for name in names))


def name_of(generation: int) -> str:
    """How its tables' names begin, and the name under which it follows the log."""
    return f"{PREFIX}{generation}"


@lru_cache(4)
def tables_of(generation: int) -> Tables:
    return Tables(generation)


@cache
def shape() -> str:
    """Differs between two releases whose tables or stored rows differ."""
    tables = Tables(0).metadata.sorted_tables
    described = (
        MEANING,
        SAMPLE,
        [str(CreateTable(table)) for table in tables],
        sorted(str(index.name) for table in tables for index in table.indexes),
        msgspec.json.schema_components([Digest, DisputeRow, Point])[1],
    )
    return sha256(msgspec.json.encode(described, order="sorted")).hexdigest()[:16]
