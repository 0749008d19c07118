"""openskill ratings, in the order of play. A changed result is rated again from its own place onwards."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from openskill.models import PlackettLuce
from sqlalchemy import Connection, and_, delete, func, select

from tablescribe.projections.digest.shares import Placing
from tablescribe.projections.engine.sql import Row, put, remove
from tablescribe.projections.engine.tables import Tables

RESULTS_AT_ONCE = 400
MODEL = PlackettLuce()
_read_placings = msgspec.json.Decoder(list[Placing]).decode


class Career(NamedTuple):
    plays: int = 0
    wins: int = 0
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def columns(self) -> Row:
        """With the rating: the skill that the player almost surely has."""
        return *self, self.mu - 3 * self.sigma


def rated(careers: list[Career], placings: list[Placing]) -> list[Career]:
    """The careers after one game."""
    teams = [[MODEL.rating(career.mu, career.sigma)] for career in careers]
    if len(teams) > 1:
        teams = MODEL.rate(teams, ranks=[placing.place for placing in placings])
    return [
        Career(career.plays + 1, career.wins + placing.won, skill.mu, skill.sigma)
        for career, placing, (skill,) in zip(careers, placings, teams, strict=True)
    ]


class Rerating:
    """The next stretch of one stale board, from the rank `start`."""

    def __init__(self, connection: Connection, tables: Tables, board: str, start: str) -> None:
        self._connection, self._tables, self._board, self._start = connection, tables, board, start
        results, ratings = tables.results.c, tables.ratings.c
        later = select(results.rank, results.placings).where(results.board == board, results.rank >= start)
        rows = list(connection.execute(later.order_by(results.rank).limit(RESULTS_AT_ONCE + 1)))
        self._rest: str | None = rows.pop().rank if len(rows) > RESULTS_AT_ONCE else None
        self._outdated = and_(ratings.board == board, ratings.rank >= start)
        if self._rest:
            self._outdated &= ratings.rank < self._rest

        games = [(row.rank, _read_placings(row.placings)) for row in rows]
        self._players = {one.player for _, placings in games for one in placings if one.player}
        self._players.update(connection.scalars(select(ratings.player).where(self._outdated)))
        self._careers = self._careers_before()
        self._ratings = [row for rank, placings in games for row in self._play(rank, placings)]

    def write(self) -> None:
        connection, tables, board = self._connection, self._tables, self._board
        connection.execute(delete(tables.ratings).where(self._outdated))
        put(connection, tables.ratings, self._ratings)
        remove(connection, tables.standings, [(board, one) for one in self._players - self._careers.keys()])
        put(connection, tables.standings, [(board, one, *its.columns) for one, its in self._careers.items()])
        if self._rest:
            put(connection, tables.stale_boards, [(board, self._rest)])
        else:
            remove(connection, tables.stale_boards, [(board,)])

    def _careers_before(self) -> dict[str, Career]:
        standings, ratings, earlier = (
            self._tables.standings.c,
            self._tables.ratings.c,
            self._tables.ratings.alias().c,
        )
        theirs = and_(earlier.board == self._board, earlier.player == standings.player)
        last = select(func.max(earlier.rank)).where(theirs, earlier.rank < self._start).scalar_subquery()
        lasts = select(standings.player, last.label("rank"))
        found = lasts.where(standings.board == self._board, standings.player.in_(self._players)).subquery().c
        query = select(ratings.player, *(ratings[name] for name in Career._fields)).where(
            ratings.board == self._board, ratings.player == found.player, ratings.rank == found.rank
        )
        return {player: Career(*career) for player, *career in self._connection.execute(query)}

    def _play(self, rank: str, placings: list[Placing]) -> Iterable[Row]:
        # A seat with no name plays as a newcomer each time.
        before = [self._careers.get(placing.player, Career()) for placing in placings]
        for placing, career in zip(placings, rated(before, placings), strict=True):
            if placing.player:
                self._careers[placing.player] = career
                yield self._board, placing.player, rank, *career.columns
