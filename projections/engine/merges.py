"""Two names for one player. A merge is an event in the log, so a rebuild keeps it."""

from contextlib import suppress
from datetime import UTC, datetime
from uuid import UUID

import msgspec
from eventsourcing.persistence import ApplicationRecorder, IntegrityError, StoredEvent
from msgspec import Struct
from sqlalchemy import Connection, select

from tablescribe.domain.errors import Conflict
from tablescribe.projections.digest.shares import term
from tablescribe.projections.engine.sql import put, remove
from tablescribe.projections.engine.tables import Tables

TOPIC = "players.merged"
PLAYERS = UUID("7d0c3a52-1f0e-5b6a-9c47-706c61796572")
FORMAT = b"\x01"
ATTEMPTS = 20


class Merge(Struct, frozen=True):
    """`alias` counts as `into` from now on, or with no `into` as itself again. Both are ids, not names."""

    alias: str
    into: str
    at: datetime


def append(log: ApplicationRecorder, alias: str, into: str) -> None:
    state = FORMAT + msgspec.json.encode(Merge(alias, into, datetime.now(UTC)))
    for _ in range(ATTEMPTS):
        last = log.select_events(PLAYERS, desc=True, limit=1)
        with suppress(IntegrityError):
            log.insert_events(
                [StoredEvent(PLAYERS, last[0].originator_version + 1 if last else 1, TOPIC, state)]
            )
            return
    raise Conflict("write.contended", "Too many others are merging names. Try again.")


def merged(connection: Connection, tables: Tables, player: str) -> str:
    """The player that an id counts as."""
    aliases = tables.aliases.c
    return connection.scalar(select(aliases.player).where(aliases.alias == player)) or player


def aliases_of(connection: Connection, tables: Tables, player: str) -> list[str]:
    aliases = tables.aliases.c
    return list(
        connection.scalars(select(aliases.alias).where(aliases.player == player).order_by(aliases.alias))
    )


def apply(connection: Connection, tables: Tables, event: StoredEvent) -> None:
    """Changes the aliases, and marks every record with one of those names to be read afresh."""
    merge = msgspec.json.decode(event.state.removeprefix(FORMAT), type=Merge)
    if merge.into:
        source, target = (merged(connection, tables, one) for one in (merge.alias, merge.into))
        moved = [source, *aliases_of(connection, tables, source)] if source != target else []
        put(connection, tables.aliases, [(alias, target) for alias in moved])
    else:
        moved = [merge.alias]
        remove(connection, tables.aliases, [moved])
    records, terms = tables.records.c, tables.terms.c
    named = select(terms.rank).where(terms.term.in_([term("all", "name", alias) for alias in moved]))
    affected = connection.execute(select(records.rank, records.record).where(records.rank.in_(named)))
    put(connection, tables.stale_records, affected.all())
