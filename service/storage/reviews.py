"""Each record's review, and how far one that is being made has got."""

import time
import zlib
from typing import NamedTuple
from uuid import UUID

from tablescribe.service.storage.database import Database, Statement

FORMAT = 1
"""A review in any other is passed over, and made again when it is asked for."""
_SAVE = """INSERT INTO tablescribe_reviews AS old VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (record) DO UPDATE
    SET version = excluded.version, format = excluded.format, percent = excluded.percent,
        touched = excluded.touched, review = excluded.review
    WHERE old.version < excluded.version OR old.format <> excluded.format
        OR (old.version = excluded.version AND old.review IS NULL)"""


class KeptReview(NamedTuple):
    """`review` is JSON, once it is whole. `age` is the seconds since it last got further."""

    percent: int
    age: float
    review: bytes | None


class ReviewStore:
    """`version` is that of the record's last change of play, so a correction outdates a review."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, record_id: UUID, version: int) -> KeptReview | None:
        sql = "SELECT percent, touched, review FROM tablescribe_reviews WHERE record = ? AND version = ?"
        for percent, touched, review in self._database.query(
            f"{sql} AND format = ?", record_id.hex, version, FORMAT
        ):
            return KeptReview(percent, time.time() - touched, review and zlib.decompress(review))
        return None

    def save(self, record_id: UUID, version: int, percent: int, review: bytes | None = None) -> None:
        """It replaces neither a finished review nor one of later play."""
        row = (record_id.hex, version, FORMAT, percent, int(time.time()), review and zlib.compress(review))
        self._database.execute(Statement(_SAVE, row))

    def forget(self, record_id: UUID, version: int) -> None:
        """One that was cut short."""
        sql = "DELETE FROM tablescribe_reviews WHERE record = ? AND version = ? AND review IS NULL"
        self._database.execute(Statement(sql, (record_id.hex, version)))
