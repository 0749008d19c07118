"""Imports of files, and the fingerprints by which their games are known again."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Literal, NamedTuple
from uuid import UUID

from msgspec import Struct

from tablescribe.service.storage.database import Database, Statement

State = Literal["partial", "done", "withdrawn"]
_PRINTS = """SELECT content, copy, origin, record, format FROM tablescribe_fingerprints
    JOIN tablescribe_imports ON id = import WHERE"""


class Import(Struct):
    """`added` counts its records so far. It is `partial` while it runs, or if it was cut short."""

    id: UUID
    file: str
    format: str
    started: datetime
    state: State
    added: int


class Fingerprint(NamedTuple):
    """Hashes of what a game holds, and of its id in the program that it came from, if it has one.

    Games with the same `content` are numbered by `copy`, so two imports cannot both store the next.
    """

    content: int
    copy: int
    origin: int | None
    record: UUID
    format: str


class ImportStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Import]:
        """The latest first."""
        return self._imports("ORDER BY started DESC")

    def find(self, import_id: UUID) -> Import | None:
        return next(iter(self._imports("WHERE id = ?", import_id.bytes)), None)

    def records_of(self, import_id: UUID) -> list[UUID]:
        sql = "SELECT record FROM tablescribe_fingerprints WHERE import = ?"
        return [UUID(bytes=record) for (record,) in self._database.query(sql, import_id.bytes)]

    def with_content(self, contents: Collection[int]) -> list[Fingerprint]:
        return self._prints("content", contents)

    def with_origin(self, origins: Collection[int]) -> list[Fingerprint]:
        return self._prints("origin", origins)

    def forget(self, batch: Import) -> None:
        """Its games are new again to a later import."""
        forgetting = Statement("DELETE FROM tablescribe_fingerprints WHERE import = ?", (batch.id.bytes,))
        self._database.execute(forgetting, import_row(batch))

    def _imports(self, clause: str, *parameters: bytes) -> list[Import]:
        sql = f"SELECT id, file, format, started, state, added FROM tablescribe_imports {clause}"
        return [
            Import(UUID(bytes=id), file, format, datetime.fromisoformat(started), state, added)
            for id, file, format, started, state, added in self._database.query(sql, *parameters)
        ]

    def _prints(self, column: str, values: Collection[int]) -> list[Fingerprint]:
        sql = f"{_PRINTS} {column} IN ({', '.join('?' * len(values))}) ORDER BY content, copy"
        rows = self._database.query(sql, *values) if values else []
        return [
            Fingerprint(content, copy, origin, UUID(bytes=record), format)
            for content, copy, origin, record, format in rows
        ]


def import_row(batch: Import) -> Statement:
    sql = """INSERT INTO tablescribe_imports VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET state = excluded.state, added = excluded.added"""
    started = batch.started.isoformat(timespec="microseconds")
    return Statement(sql, (batch.id.bytes, batch.file, batch.format, started, batch.state, batch.added))


def fingerprint_rows(batch: Import, prints: Iterable[Fingerprint]) -> list[Statement]:
    sql = "INSERT INTO tablescribe_fingerprints VALUES (?, ?, ?, ?, ?)"
    return [Statement(sql, (*one[:3], one.record.bytes, batch.id.bytes)) for one in prints]
