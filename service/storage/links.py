"""The links that open records and lessons. A token is stored only as its hash."""

import hashlib
from collections.abc import Iterable
from uuid import UUID

from tablescribe.service.storage.database import Database, Row, Statement

_LIVE = "SELECT id, role, seat FROM tablescribe_links WHERE record = ? AND revoked = 0"
_REVOKE = "UPDATE tablescribe_links SET revoked = 1 WHERE record = ?"

NewLink = tuple[str, str, str, str]
"""A token, and the id, role and seat of its link."""


class LinkStore:
    """It gives a link as its id, role and seat. `opened` is the id of a record or of a lesson."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, opened: UUID, token: str) -> Row | None:
        rows = self._database.query(f"{_LIVE} AND token_hash = ?", opened.hex, hashed(token))
        return rows[0] if rows else None

    def live(self, opened: UUID) -> list[Row]:
        return self._database.query(f"{_LIVE} ORDER BY id", opened.hex)

    def note_use(self, opened: UUID, link_id: str) -> None:
        where = "WHERE record = ? AND id = ? AND used = 0"
        if self._database.query(f"SELECT 1 FROM tablescribe_links {where}", opened.hex, link_id):
            self._database.execute(
                Statement(f"UPDATE tablescribe_links SET used = 1 {where}", (opened.hex, link_id))
            )

    def was_used(self, opened: UUID, seat: str) -> bool:
        """Whether any link to a seat was, even one that has been revoked."""
        sql = "SELECT 1 FROM tablescribe_links WHERE record = ? AND seat = ? AND used = 1"
        return bool(self._database.query(sql, opened.hex, seat))

    def add(self, opened: UUID, links: Iterable[NewLink], revoke_others: bool) -> None:
        revoking = [Statement(_REVOKE, (opened.hex,))] if revoke_others else []
        self._database.execute(*revoking, *link_rows(opened, links))

    def revoke(self, opened: UUID, link_id: str) -> None:
        self._database.execute(Statement(f"{_REVOKE} AND id = ?", (opened.hex, link_id)))


def link_rows(opened: UUID, links: Iterable[NewLink]) -> list[Statement]:
    sql = "INSERT INTO tablescribe_links VALUES (?, ?, ?, ?, ?, 0, 0)"
    return [Statement(sql, (opened.hex, hashed(token), *link)) for token, *link in links]


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
