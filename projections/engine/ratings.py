"""openskill ratings, in the order of play. A changed result is rated again from its own place onwards."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple, Self

import msgspec
from openskill.models import PlackettLuce
from sqlalchemy import Connection, and_, delete, func, select

from tablescribe.domain.table.points import Points, exact
from tablescribe.projections.digest.shares import Placing
from tablescribe.projections.engine.sql import Row, put, remove
from tablescribe.projections.engine.tables import Tables

RESULTS_AT_ONCE = 400
MODEL = PlackettLuce()
SHOWN_PLACES = 2
BELOW_ANY_RATING = -1e6
read_placings = msgspec.json.Decoder(list[Placing]).decode


class Career(NamedTuple):
    """Of the `plays`, so many were `rated`, and so many `scored`, with that `total` and that `top` score."""

    plays: int = 0
    wins: int = 0
    draws: int = 0
    rated: int = 0
    scored: int = 0
    total: float = 0
    top: float = 0
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @classmethod
    def of(cls, row: Any) -> Self:
        return cls(*(getattr(row, name) for name in cls._fields))

    @property
    def losses(self) -> int:
        return self.plays - self.wins - self.draws

    @property
    def win_rate(self) -> float:
        return round(self.wins / max(self.plays, 1), 4)

    @property
    def best(self) -> Points | None:
        return exact(self.top) if self.scored else None

    @property
    def mean(self) -> Points | None:
        return exact(round(self.total / self.scored, SHOWN_PLACES)) if self.scored else None

    @property
    def merit(self) -> float:
        """What a board is ordered by: the skill that the player almost surely has, or else the win rate."""
        return self.mu - 3 * self.sigma if self.rated else BELOW_ANY_RATING + 100 * self.win_rate

    @property
    def rating(self) -> float | None:
        return round(self.merit, SHOWN_PLACES) if self.rated else None

    def scoring(self, points: Points | None, low_wins: bool) -> Self:
        if points is None:
            return self
        top = (min if low_wins else max)(self.top, points) if self.scored else points
        return self._replace(scored=self.scored + 1, total=exact(self.total + points), top=top)


def play(careers: Mapping[str, Career], placings: list[Placing]) -> dict[str, Career]:
    """The careers of one game's players after it. A seat with no name plays as a newcomer each time."""
    teams: dict[int, list[Placing]] = {}
    for placing in placings:
        teams.setdefault(placing.side, []).append(placing)
    before = [[careers.get(one.player, Career()) for one in team] for team in teams.values()]
    skills = [[MODEL.rating(career.mu, career.sigma) for career in team] for team in before]
    if is_rated := len(teams) > 1:
        skills = MODEL.rate(skills, ranks=[team[0].place for team in teams.values()])
    return {
        one.player: career.scoring(one.score, one.low_wins)._replace(
            plays=career.plays + 1,
            wins=career.wins + (one.outcome == "won"),
            draws=career.draws + (one.outcome == "drawn"),
            rated=career.rated + is_rated,
            mu=skill.mu,
            sigma=skill.sigma,
        )
        for one, career, skill in zip(chain(*teams.values()), chain(*before), chain(*skills), strict=True)
        if one.player
    }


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

        games = [(row.rank, read_placings(row.placings)) for row in rows]
        self._players = {one.player for _, placings in games for one in placings if one.player}
        self._players.update(connection.scalars(select(ratings.player).where(self._outdated)))
        self._careers = self._careers_before()
        self._ratings = [row for rank, placings in games for row in self._play(rank, placings)]

    def write(self) -> None:
        connection, tables, board = self._connection, self._tables, self._board
        connection.execute(delete(tables.ratings).where(self._outdated))
        put(connection, tables.ratings, self._ratings)
        remove(connection, tables.standings, [(board, one) for one in self._players - self._careers.keys()])
        put(
            connection,
            tables.standings,
            [(board, one, *its, its.merit) for one, its in self._careers.items()],
        )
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
        for player, career in play(self._careers, placings).items():
            self._careers[player] = career
            yield self._board, player, rank, *career
