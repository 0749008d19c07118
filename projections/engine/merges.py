"""Which player or game a name counts as, after the merges in the log."""

from functools import cache

from sqlalchemy import Connection, exists, select

from tablescribe.domain.people.merges import GAME, Merged
from tablescribe.projections.digest.names import first_player_id, player_id
from tablescribe.projections.digest.shares import CURLY, term
from tablescribe.projections.engine.sql import put, remove
from tablescribe.projections.engine.tables import Tables

TOPIC = "players.merged"


class Merges:
    """As they stand when each is first asked for."""

    def __init__(self, connection: Connection, tables: Tables) -> None:
        self._connection, self._aliases = connection, tables.aliases.c
        self._has_any = cache(lambda: connection.scalar(select(exists(tables.aliases.select()))))
        self.of = cache(self._of)

    def own_id(self, name_or_id: str) -> str:
        """A name with a curly apostrophe keeps its first id only if a stored merge has used that."""
        own, first = player_id(name_or_id), first_player_id(name_or_id)
        return first if first != own and (self.of(first) != first or self.aliases_of(first)) else own

    def player(self, name_or_id: str) -> str:
        return self.of(self.own_id(name_or_id))

    def game(self, key: str) -> str:
        return self.of(GAME + key).removeprefix(GAME)

    def aliases_of(self, player: str) -> list[str]:
        query = select(self._aliases.alias).where(self._aliases.player == player)
        return list(self._connection.scalars(query.order_by(self._aliases.alias)))

    def _of(self, alias: str) -> str:
        if not self._has_any():
            return alias
        return (
            self._connection.scalar(select(self._aliases.player).where(self._aliases.alias == alias)) or alias
        )


def apply(connection: Connection, tables: Tables, merge: Merged) -> None:
    """Changes the aliases, and marks every record with one of those names to be read afresh."""
    merges = Merges(connection, tables)
    source, target = merges.of(merge.alias), merges.of(merge.into or merge.alias)
    if merge.into:
        moved = [source, *merges.aliases_of(source)] if source != target else []
        put(connection, tables.aliases, [(alias, target) for alias in moved])
    else:
        moved = [merge.alias]
        remove(connection, tables.aliases, [moved])
    records, terms = tables.records.c, tables.terms.c
    named = select(terms.rank).where(terms.term.in_([*map(_term_of, moved), term("all", CURLY, target)]))
    affected = connection.execute(select(records.rank, records.record).where(records.rank.in_(named)))
    put(connection, tables.stale_records, affected.all())


def _term_of(alias: str) -> int:
    return term("all", "game" if alias.startswith(GAME) else "player", alias.removeprefix(GAME))
