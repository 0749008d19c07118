"""Which player or game a name counts as, after the merges in the log."""

from sqlalchemy import Connection, select

from tablescribe.domain.people.merges import GAME, Merged
from tablescribe.projections.digest.shares import term
from tablescribe.projections.engine.sql import put, remove
from tablescribe.projections.engine.tables import Tables

TOPIC = "players.merged"


def merged(connection: Connection, tables: Tables, player: str) -> str:
    """The player that an id counts as."""
    aliases = tables.aliases.c
    return connection.scalar(select(aliases.player).where(aliases.alias == player)) or player


def aliases_of(connection: Connection, tables: Tables, player: str) -> list[str]:
    aliases = tables.aliases.c
    return list(
        connection.scalars(select(aliases.alias).where(aliases.player == player).order_by(aliases.alias))
    )


def apply(connection: Connection, tables: Tables, merge: Merged) -> None:
    """Changes the aliases, and marks every record with one of those names to be read afresh."""
    if merge.into:
        source, target = (merged(connection, tables, one) for one in (merge.alias, merge.into))
        moved = [source, *aliases_of(connection, tables, source)] if source != target else []
        put(connection, tables.aliases, [(alias, target) for alias in moved])
    else:
        moved = [merge.alias]
        remove(connection, tables.aliases, [moved])
    records, terms = tables.records.c, tables.terms.c
    named = select(terms.rank).where(terms.term.in_(list(map(_term_of, moved))))
    affected = connection.execute(select(records.rank, records.record).where(records.rank.in_(named)))
    put(connection, tables.stale_records, affected.all())


def _term_of(alias: str) -> int:
    return term("all", "title" if alias.startswith(GAME) else "name", alias.removeprefix(GAME))
