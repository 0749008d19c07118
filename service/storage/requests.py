"""Idempotency keys: which request wrote which events of a record or of another aggregate."""

import hashlib
from typing import NamedTuple, Protocol
from uuid import UUID

from tablescribe.domain.errors import Conflict
from tablescribe.service.storage.database import Database, Statement


class Retryable(NamedTuple):
    """Makes a write safe to repeat. `key` is unique to the caller's request, and `content` is the request."""

    key: str
    content: bytes


class Versioned(Protocol):
    @property
    def id(self) -> UUID: ...

    @property
    def version(self) -> int: ...


def request_row(once: Retryable, before: Versioned, after: Versioned) -> Statement:
    row = (after.id.hex, _key_hash(once), _digest(once.content), before.version, after.version)
    return Statement("INSERT INTO tablescribe_requests VALUES (?, ?, ?, ?, ?)", row)


def earlier_write(database: Database, record_id: UUID, once: Retryable) -> tuple[int, int] | None:
    """The record's versions before and after this request, if it has been stored already."""
    sql = "SELECT request_hash, after_version, until_version FROM tablescribe_requests"
    rows = database.query(f"{sql} WHERE record = ? AND key_hash = ?", record_id.hex, _key_hash(once))
    if not rows:
        return None
    request_hash, after, until = rows[0]
    if request_hash != _digest(once.content):
        raise key_reused()
    return after, until


def key_reused() -> Conflict:
    return Conflict("request.key-reused", "This Idempotency-Key was already used for a different request.")


def _key_hash(once: Retryable) -> str:
    return _digest(once.key.encode(errors="replace"))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
