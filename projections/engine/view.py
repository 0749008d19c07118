"""What every query starts from: one generation's tables, as the public or the operator may see them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, get_args

from sqlalchemy import (
    CompoundSelect,
    Connection,
    Executable,
    Row,
    Select,
    Subquery,
    desc,
    exists,
    func,
    select,
    union_all,
)

from tablescribe.domain.errors import Unavailable
from tablescribe.domain.people.merges import GAME
from tablescribe.domain.record.history import History
from tablescribe.projections.digest.names import slug
from tablescribe.projections.digest.reading import Digest, Reading, read
from tablescribe.projections.digest.rows import Status
from tablescribe.projections.digest.shares import LONGEST_PREFIX, Scope, share_of, term
from tablescribe.projections.engine.merges import Merges
from tablescribe.projections.engine.packing import read_digest
from tablescribe.projections.engine.sql import AFTER_ALL_DIGITS
from tablescribe.projections.engine.tables import Tables

Term = tuple[str, str]
"""A facet and its value, such as ("status", "finished")."""
WORD = "word"
"""The facet of the records in which some word begins with the value."""
COMMON = 200
"""A term that finds this many records is not counted further."""
KEYS_AT_ONCE = 1_000
KEYS_WALKED_APART = 8
AFTER_ALL_RANKS = AFTER_ALL_DIGITS


class Ranks(NamedTuple):
    """The records from `lowest` to just before `below`."""

    lowest: str = ""
    below: str = AFTER_ALL_RANKS


class View:
    def __init__(self, connection: Connection, tables: Tables, scope: Scope) -> None:
        self.connection, self.tables, self.scope = connection, tables, scope
        self.merges = Merges(connection, tables)

    def rows(self, query: Executable) -> Sequence[Row[Any]]:
        return self.connection.execute(query).all()

    def digest(self, history: History) -> tuple[Digest, Reading | None]:
        """Of a record that the caller has been found to have access to, whatever the scope.

        The tables are ahead of a spectator who is kept behind, so that one's is read afresh, with its rows.
        """
        records, record = self.tables.records.c, history.record
        stored = self.connection.scalar(select(records.digest).where(records.record == record.id.hex))
        if stored is None:
            text = "This record could not be read into the statistics. The server's log says why."
            raise Unavailable("projections.failed", text)
        digest = read_digest(stored)
        if record.holding and digest.version > record.version:
            reading = read(history, None, self.merges)
            return reading.digest, reading
        return digest, None

    def player(self, name_or_id: str) -> str:
        return self.merges.player(name_or_id)

    def game(self, title_or_key: str) -> str:
        key = slug(title_or_key)
        return key and self.merges.game(key)

    def other_titles(self, game: str) -> list[str]:
        aliases = self.merges.aliases_of(GAME + game)
        return sorted(self.labels("game", (alias.removeprefix(GAME) for alias in aliases)).values())

    def ranks_with(self, wanted: Iterable[Term]) -> Select[str]:
        """The ranks of the records that have all these terms. One may come twice."""
        return self._walk(*self._plan(wanted))

    def find(
        self, wanted: Iterable[Term], ranks: Ranks, at_once: int, latest_first: bool = True
    ) -> Iterator[Digest]:
        """The records that have all these terms."""
        terms, records = self.tables.terms.c, self.tables.records.c
        rarest, *others = self._plan(wanted)
        # SQLite stops each key's walk at the limit by itself. PostgreSQL would sort all that they find.
        is_split = self.connection.dialect.name != "sqlite" and len(rarest) <= KEYS_WALKED_APART
        walks = [self._walk(keys, *others) for keys in ([[key] for key in rarest] if is_split else [rarest])]
        lowest, below = ranks

        def first(query: Select[str] | CompoundSelect[str]) -> Subquery:
            return query.order_by(desc("rank") if latest_first else "rank").limit(at_once).subquery()

        while True:
            found = [first(walk.where(terms.rank >= lowest, terms.rank < below)) for walk in walks]
            some = (first(union_all(*(select(one.c.rank) for one in found))) if found[1:] else found[0]).c
            rows = self.rows(select(some.rank, records.digest).where(records.rank == some.rank))
            rows = sorted(rows, key=attrgetter("rank"), reverse=latest_first)
            yield from (read_digest(next(same).digest) for _, same in groupby(rows, attrgetter("rank")))
            if len(rows) < at_once:
                return
            last = rows[-1].rank
            lowest, below = (lowest, last) if latest_first else (last + AFTER_ALL_RANKS, below)

    def labels(self, facet: str, values: Iterable[str]) -> dict[str, str]:
        """Each player, game or event as the earliest record in scope spells it, by its own name if any does.

        One that no such record has is absent.
        """
        wanted, spellings = {term(self.scope, facet, value): value for value in values}, self.tables.spellings
        keys, spelt = list(wanted), defaultdict[int, dict[int, list[str]]](dict)
        for start in range(0, len(keys), KEYS_AT_ONCE):
            some = spellings.c.term.in_(keys[start : start + KEYS_AT_ONCE])
            for row in self.rows(select(spellings).where(some)):
                spelt[row.term].setdefault(row.is_own, []).append(row.label)
        return {
            wanted[key]: self._earliest((facet, wanted[key]), labels[max(labels)])
            for key, labels in spelt.items()
        }

    def player_names(self, players: Iterable[str]) -> dict[str, str]:
        return self.labels("player", players)

    def totals(self, facet: str, subject: str, limit: int | None = None) -> dict[str, int]:
        """Largest first."""
        totals = self.tables.totals.c
        query = select(totals.value, totals.amount).where(
            totals.scope == self.scope, totals.facet == facet, totals.subject == subject
        )
        rows = self.rows(query.order_by(totals.amount.desc(), totals.value.desc()).limit(limit))
        return {row.value: row.amount for row in rows}

    def _plan(self, wanted: Iterable[Term]) -> list[list[int]]:
        """The keys of each term, the rarest first. A word that very many names have is passed over."""
        found = (self._keys(*one) for one in dict.fromkeys(wanted))
        keys = [some for some in found if len(some) <= KEYS_AT_ONCE]
        keys = keys or [[term(self.scope, "status", one) for one in get_args(Status) if one != "withdrawn"]]
        return sorted(keys, key=self._frequency) if len(keys) > 1 else keys

    def _walk(self, rarest: list[int], *others: list[int]) -> Select[str]:
        terms = self.tables.terms.c
        query = select(terms.rank).where(terms.term.in_(rarest))
        for some in others:
            other = self.tables.terms.alias().c
            query = query.where(exists().where(other.term.in_(some), other.rank == terms.rank))
        return query

    def _keys(self, facet: str, value: str) -> list[int]:
        """A word of a record's title is a term. A word of a name finds the name, which is one."""
        if facet != WORD:
            return [term(self.scope, facet, value)]
        spellings = self.tables.spellings.c
        named = select(spellings.term).where(
            spellings.scope == self.scope, spellings.words.contains(f" {value}")
        )
        names = self.connection.scalars(named.distinct().limit(KEYS_AT_ONCE))
        return [term(self.scope, facet, value[:LONGEST_PREFIX]), *names]

    def _earliest(self, wanted: Term, labels: list[str]) -> str:
        key = term(self.scope, *wanted)
        for digest in self.find([wanted], Ranks(), COMMON // 10, latest_first=False) if labels[1:] else ():
            for spelling in share_of(digest).spellings:
                if spelling.term == key and spelling.label in labels:
                    return spelling.label
        return labels[0]

    def _frequency(self, keys: list[int]) -> int:
        terms = self.tables.terms.c
        some = select(terms.rank).where(terms.term.in_(keys)).limit(COMMON).subquery()
        return self.connection.scalar(select(func.count()).select_from(some)) or 0
