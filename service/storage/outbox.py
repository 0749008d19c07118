"""What waits to be sent outside, and the webhooks that some of it goes to.

A row says only what to tell of. The words are made as it is sent, so none holds a name, an address or a link.
"""

import time
from collections.abc import Iterable
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from eventsourcing.persistence import IntegrityError

from tablescribe.service.storage.database import Database, Statement

_SELECT = "SELECT target, kind, subject, made, due, attempts, failure FROM tablescribe_outbox"
_ONE = "target = ? AND kind = ? AND subject = ?"


class Parcel(NamedTuple):
    """`target` is the id of a person or of a webhook. `made` is in microseconds, and `due` in seconds."""

    target: str
    kind: str
    subject: str
    made: int
    due: int
    attempts: int
    failure: str

    @property
    def key(self) -> tuple[str, str, str]:
        return self.target, self.kind, self.subject

    @property
    def id(self) -> str:
        """The same at every attempt."""
        return uuid5(NAMESPACE_URL, repr((*self.key, self.made))).hex


class Webhook(NamedTuple):
    id: str
    url: str
    secret: str
    kinds: tuple[str, ...]


class OutboxStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def parcels(self) -> list[Parcel]:
        return [Parcel(*row) for row in self._database.query(f"{_SELECT} ORDER BY made")]

    def next_due(self, webhook: str | None, now: int) -> Parcel | None:
        """For that webhook, or with None for the mail server."""
        whose = "target = ?" if webhook else "target IN (SELECT id FROM tablescribe_people)"
        sql = f"{_SELECT} WHERE due <= ? AND {whose} ORDER BY due, made LIMIT 1"
        return next((Parcel(*row) for row in self._database.query(sql, now, *filter(None, [webhook]))), None)

    def take(self, parcel: Parcel, until: int) -> bool:
        """Keeps other nodes off it for a while. Of two that try, the second breaks a constraint."""
        sql = f"""UPDATE tablescribe_outbox
            SET due = ?, attempts = CASE WHEN attempts = ? THEN attempts + 1 END WHERE {_ONE}"""
        try:
            self._database.execute(Statement(sql, (until, parcel.attempts, *parcel.key)))
        except IntegrityError:
            return False
        return bool(self._database.query(f"{_SELECT} WHERE {_ONE}", *parcel.key))

    def put_off(self, parcel: Parcel, until: int, failure: str) -> None:
        sql = f"UPDATE tablescribe_outbox SET due = ?, failure = ? WHERE {_ONE}"
        self._database.execute(Statement(sql, (until, failure, *parcel.key)))

    def remove(self, parcel: Parcel) -> None:
        self._database.execute(Statement(f"DELETE FROM tablescribe_outbox WHERE {_ONE}", parcel.key))

    def hurry(self) -> None:
        self._database.execute(Statement("UPDATE tablescribe_outbox SET due = 0 WHERE failure <> ''"))

    def webhooks(self) -> list[Webhook]:
        rows = self._database.query("SELECT id, url, secret, kinds FROM tablescribe_webhooks ORDER BY id")
        return [Webhook(id, url, secret, tuple(kinds.split())) for id, url, secret, kinds in rows]

    def add_webhook(self, new: Webhook, also: Iterable[Statement]) -> None:
        row = (new.id, new.url, new.secret, " ".join(new.kinds))
        self._database.execute(Statement("INSERT INTO tablescribe_webhooks VALUES (?, ?, ?, ?)", row), *also)

    def remove_webhook(self, webhook_id: str) -> None:
        self._database.execute(
            Statement("DELETE FROM tablescribe_webhooks WHERE id = ?", (webhook_id,)),
            Statement("DELETE FROM tablescribe_outbox WHERE target = ?", (webhook_id,)),
        )


def posting(target: str, kind: str, subject: str = "") -> Statement:
    """What is waiting already is not added twice."""
    sql = "INSERT INTO tablescribe_outbox VALUES (?, ?, ?, '', ?, 0, 0) ON CONFLICT DO NOTHING"
    return Statement(sql, (target, kind, subject, time.time_ns() // 1000))
