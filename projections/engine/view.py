"""What every query starts from: one generation's tables, as the public or the operator may see them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import Connection, Executable, Row, Select, exists, func, select

from tablescribe.domain.errors import Unavailable
from tablescribe.domain.people.merges import GAME
from tablescribe.projections.digest.names import player_id, slug
from tablescribe.projections.digest.reading import Digest
from tablescribe.projections.digest.shares import EVERY_RECORD, Scope, term
from tablescribe.projections.engine import merges
from tablescribe.projections.engine.follower import read_digest
from tablescribe.projections.engine.tables import Tables

Term = tuple[str, str]
"""A facet and its value, such as ("status", "finished")."""
COMMON = 200
"""A term that finds this many records is not counted further."""
AFTER_ALL_RANKS = "g"


class Ranks(NamedTuple):
    """The records from `lowest` to just before `below`."""

    lowest: str = ""
    below: str = AFTER_ALL_RANKS


class View(NamedTuple):
    connection: Connection
    tables: Tables
    scope: Scope

    def rows(self, query: Executable) -> Sequence[Row[Any]]:
        return self.connection.execute(query).all()

    def digest(self, record_id: UUID) -> Digest:
        """Of a record that the caller has been found to have access to, whatever the scope."""
        records = self.tables.records.c
        stored = self.connection.scalar(select(records.digest).where(records.record == record_id.hex))
        if stored is None:
            text = "This record could not be read into the statistics. The server's log says why."
            raise Unavailable("projections.failed", text)
        return read_digest(stored)

    def player(self, name_or_id: str) -> str:
        return merges.merged(self.connection, self.tables, player_id(name_or_id))

    def game(self, title_or_key: str) -> str:
        key = slug(title_or_key)
        return key and merges.merged(self.connection, self.tables, GAME + key).removeprefix(GAME)

    def other_titles(self, game: str) -> list[str]:
        aliases = merges.aliases_of(self.connection, self.tables, GAME + game)
        return sorted(self.labels("title", (alias.removeprefix(GAME) for alias in aliases)).values())

    def ranks_with(self, wanted: Iterable[Term]) -> Select[str]:
        """The ranks of the records that have all these terms. It walks the index of the rarest."""
        keys = [term(self.scope, *one) for one in dict.fromkeys(wanted) or [EVERY_RECORD]]
        rarest, *others = sorted(keys, key=self._frequency) if len(keys) > 1 else keys
        terms = self.tables.terms.c
        query = select(terms.rank).where(terms.term == rarest)
        for key in others:
            other = self.tables.terms.alias().c
            query = query.where(exists().where(other.term == key, other.rank == terms.rank))
        return query

    def find(
        self, wanted: Iterable[Term], ranks: Ranks, at_once: int, latest_first: bool = True
    ) -> Iterator[Digest]:
        """The records that have all these terms."""
        terms, records = self.tables.terms.c, self.tables.records.c
        query = self.ranks_with(wanted)
        digest = select(records.digest).where(records.rank == terms.rank).scalar_subquery()
        query = query.add_columns(digest.label("digest")).limit(at_once)
        query = query.order_by(terms.rank.desc() if latest_first else terms.rank)
        lowest, below = ranks
        while True:
            rows = self.rows(query.where(terms.rank >= lowest, terms.rank < below))
            yield from (read_digest(row.digest) for row in rows)
            if len(rows) < at_once:
                return
            last = rows[-1].rank
            lowest, below = (lowest, last) if latest_first else (last + AFTER_ALL_RANKS, below)

    def labels(self, facet: str, values: Iterable[str]) -> dict[str, str]:
        """Each value as the earliest record in scope spells it. One that no such record has is absent."""
        keys = {term(self.scope, facet, value): value for value in values}
        terms = self.tables.terms
        # One index probe a value: a grouped query would read every record of each.
        first = f"SELECT label FROM {terms.name} WHERE term = wanted.column1 ORDER BY rank LIMIT 1"
        listed = ", ".join(f"({key:d})" for key in keys)
        sql = f"SELECT column1, ({first}) FROM (VALUES {listed}) AS wanted"
        return (
            {keys[key]: label for key, label in self.connection.exec_driver_sql(sql) if label} if keys else {}
        )

    def player_names(self, players: Iterable[str]) -> dict[str, str]:
        """The name that others were merged into, if a record in scope has it."""
        wanted = set(players)
        names = self.labels("name", wanted)
        return names | self.labels("player", wanted - names.keys())

    def totals(self, facet: str, subject: str, limit: int | None = None) -> dict[str, int]:
        """Largest first."""
        totals = self.tables.totals.c
        query = select(totals.value, totals.amount).where(
            totals.scope == self.scope, totals.facet == facet, totals.subject == subject
        )
        rows = self.rows(query.order_by(totals.amount.desc(), totals.value.desc()).limit(limit))
        return {row.value: row.amount for row in rows}

    def _frequency(self, key: int) -> int:
        terms = self.tables.terms.c
        some = select(terms.rank).where(terms.term == key).limit(COMMON).subquery()
        return self.connection.scalar(select(func.count()).select_from(some)) or 0
