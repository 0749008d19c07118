"""openskill ratings, in the order of play. A changed result is rated again from its own place onwards."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

import msgspec
from openskill.models import PlackettLuce, PlackettLuceRating
from sqlalchemy import Connection, select

from tablescribe.domain.table.points import Points, exact
from tablescribe.projections.digest.shares import Placing, career_key
from tablescribe.projections.engine.sql import put, remove
from tablescribe.projections.engine.tables import Tables

RESULTS_AT_ONCE = 400
MODEL = PlackettLuce()
SHOWN_PLACES = 2
BELOW_ANY_RATING = -1e6
read_placings = msgspec.msgpack.Decoder(list[Placing]).decode


class Career(NamedTuple):
    """Of the `plays`, so many were `rated`, and so many `scored`, with that `total` and that `top` score."""

    plays: int = 0
    wins: int = 0
    draws: int = 0
    rated: int = 0
    scored: int = 0
    total: Points = 0
    top: Points = 0
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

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

    def after(self, placing: Placing, skill: PlackettLuceRating | None = None) -> "Career":
        """One play later. `skill` is what it was rated at, if it was."""
        plays, wins, draws, rated, scored, total, top, mu, sigma = self
        if (points := placing.score) is not None:
            top = (min if placing.low_wins else max)(top, points) if scored else points
            scored, total = scored + 1, exact(total + points)
        if skill is not None:
            rated, mu, sigma = rated + 1, skill.mu, skill.sigma
        wins, draws = wins + (placing.outcome == "won"), draws + (placing.outcome == "drawn")
        return Career(plays + 1, wins, draws, rated, scored, total, top, mu, sigma)


NEWCOMER = Career()
read_career = msgspec.msgpack.Decoder(Career).decode


def play(careers: Mapping[str, Career], placings: list[Placing]) -> dict[str, Career]:
    """The careers of one game's players after it. A seat with no name plays as a newcomer each time."""
    teams: dict[int, list[tuple[str, Placing, Career]]] = {}
    for placing in placings:
        player = placing.player
        teams.setdefault(placing.side, []).append((player, placing, careers.get(player, NEWCOMER)))
    if len(teams) < 2:
        return {player: career.after(one) for player, one, career in chain(*teams.values()) if player}
    skills = [[MODEL.rating(career.mu, career.sigma) for _, _, career in team] for team in teams.values()]
    skills = MODEL.rate(skills, ranks=[team[0][1].place for team in teams.values()])
    rated = zip(chain(*teams.values()), chain(*skills), strict=True)
    return {player: career.after(one, skill) for (player, one, career), skill in rated if player}


class Rerating:
    """The next stretch of one stale board, from the rank `start`."""

    def __init__(self, connection: Connection, tables: Tables, board: int, start: str) -> None:
        self._connection, self._tables, self._board = connection, tables, board
        results, stale = tables.results.c, tables.stale_players.c
        later = select(results.rank, results.placings).where(results.board == board, results.rank >= start)
        rows = list(connection.execute(later.order_by(results.rank).limit(RESULTS_AT_ONCE + 1)))
        self._rest: str | None = rows.pop().rank if len(rows) > RESULTS_AT_ONCE else None

        games = [(rank, read_placings(placings)) for rank, placings in rows]
        self._players = {one.player for _, placings in games for one in placings} - {""}
        self._players.update(connection.scalars(select(stale.player).where(stale.board == board)))
        self._careers = self._careers_before(start)
        self._ratings = [row for rank, placings in games for row in self._play(rank, placings)]

    def write(self) -> None:
        connection, tables, board = self._connection, self._tables, self._board
        standings = (
            (board, player, career_key(board, player), msgspec.msgpack.encode(career), career.merit)
            for player, career in self._careers.items()
        )
        put(connection, tables.ratings, sorted(self._ratings))
        put(connection, tables.standings, standings)
        remove(connection, tables.standings, [(board, one) for one in self._players - self._careers.keys()])
        remove(connection, tables.stale_players, [(board,)])
        if self._rest:
            put(connection, tables.stale_boards, [(board, self._rest)])
        else:
            remove(connection, tables.stale_boards, [(board,)])

    def _careers_before(self, start: str) -> dict[str, Career]:
        standings, ratings = self._tables.standings.c, self._tables.ratings.c
        earlier = select(ratings.career).where(ratings["key"] == standings["key"], ratings.rank < start)
        last = earlier.order_by(ratings.rank.desc()).limit(1).scalar_subquery()
        query = select(standings.player, last).where(
            standings.board == self._board, standings.player.in_(self._players)
        )
        return {player: read_career(career) for player, career in self._connection.execute(query) if career}

    def _play(self, rank: str, placings: list[Placing]) -> Iterable[tuple[int, str, bytes]]:
        for player, career in play(self._careers, placings).items():
            self._careers[player] = career
            yield career_key(self._board, player), rank, msgspec.msgpack.encode(career)
