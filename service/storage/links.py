"""The links that open records and lessons. A token is stored only as its hash."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self
from uuid import UUID

from tablescribe.service.storage.database import Database, Row, Statement, places

_LIVE = "SELECT id, role, seat FROM tablescribe_links WHERE record = ? AND revoked = 0"
_REVOKE = "UPDATE tablescribe_links SET revoked = 1 WHERE record = ?"
# The seat comes first, since it is the one to play by, and the spectator last.
_HELD = f"""{_LIVE} AND ? IN ('', id) AND id IN (SELECT link FROM tablescribe_grants WHERE opened = ?
        AND person = (SELECT person FROM tablescribe_devices WHERE secret_hash = ?))
    ORDER BY seat = '', role = 'spectator', role DESC, id LIMIT 1"""

NewLink = tuple[str, str, str, str]
"""A token, and the id, role and seat of its link."""


class SignIn(NamedTuple):
    """A device's secret in a token's place. It stands for that `link` of its person's, or the most useful."""

    secret: str
    link: str = ""

    @classmethod
    def of(cls, token: str | None) -> Self | None:
        """No link's own token has a space."""
        kind, *rest = (token or "").split(" ", 2)
        return cls(*rest) if kind == "device" and rest and all(map(str.isprintable, rest)) else None

    @property
    def token(self) -> str:
        return f"device {self.secret} {self.link}"


class LinkStore:
    """It gives a link as its id, role and seat. `opened` is the id of a record or of a lesson."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, opened: UUID, token: str) -> Row | None:
        if sign_in := SignIn.of(token):
            rows = self._database.query(_HELD, opened.hex, sign_in.link, opened.hex, hashed(sign_in.secret))
        else:
            rows = self._database.query(f"{_LIVE} AND token_hash = ?", opened.hex, hashed(token))
        return rows[0] if rows else None

    def among(self, opened: Sequence[UUID]) -> list[UUID]:
        """Those of these that have ever had a link."""
        sql = f"SELECT record FROM tablescribe_links WHERE record IN ({places(opened)})"
        found = set(self._database.query(sql, *(one.hex for one in opened))) if opened else set()
        return [one for one in opened if (one.hex,) in found]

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

    def add(self, opened: UUID, rows: Iterable[Statement], revoke_others: bool) -> None:
        revoking = [Statement(_REVOKE, (opened.hex,))] if revoke_others else []
        self._database.execute(*revoking, *rows)

    def revoke(self, opened: UUID, link_id: str) -> None:
        self._database.execute(Statement(f"{_REVOKE} AND id = ?", (opened.hex, link_id)))


def link_rows(opened: UUID, links: Iterable[NewLink]) -> list[Statement]:
    sql = "INSERT INTO tablescribe_links VALUES (?, ?, ?, ?, ?, 0, 0)"
    return [Statement(sql, (opened.hex, hashed(token), *link)) for token, *link in links]


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
