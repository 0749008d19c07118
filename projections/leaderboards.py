"""Leaderboards of games and events."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import func, select

from tablescribe.domain.table.points import Points
from tablescribe.projections.catalogue import Page, Search, first_page, ranks_of
from tablescribe.projections.digest.names import name_id
from tablescribe.projections.digest.shares import Board, Scope
from tablescribe.projections.engine.ratings import SHOWN_PLACES, Career, play, read_career, read_placings
from tablescribe.projections.engine.view import View

GAMES_SHOWN = 20
_Level = Callable[[Career], tuple[float, ...]]


class Ranked(Struct):
    """`rating` is openskill's `mu` less three times its `sigma`, or null if no game of theirs was rated.

    Those who are not rated come last, by `win_rate`. Equals share a `position`.
    An event's board goes by results instead: a win counts 1 and a draw a half, then by fewer plays.
    `best` and `mean` are of the scores that were recorded.
    """

    position: int
    player: str
    player_id: str
    plays: int
    wins: int
    draws: int
    losses: int
    win_rate: float
    best: Points | None
    mean: Points | None
    rating: float | None
    mu: float
    sigma: float


class Leaderboard(Struct):
    """`game` is empty on an event's board of all its games, and `event` on a game's board.

    `aliases` are the other titles that count as this game.
    """

    game: str
    game_title: str
    aliases: list[str]
    event: str
    players: list[Ranked]
    next: str | None


class Leaderboards(Struct):
    """`next` is set while any of the boards has more players. `private` says that private records count."""

    leaderboards: list[Leaderboard]
    next: str | None
    private: bool


class _Stretch(NamedTuple):
    """Some careers of a board, best first, and the position of the first."""

    careers: Iterable[tuple[str, Career]]
    position: int


def leaderboards(view: View, search: Search, page: Page) -> Leaderboards:
    """The one board of a game, an event or both; or with neither, those of the most played games."""
    is_one = bool(search.game or search.event)
    games = [view.game(search.game)] if is_one else list(view.totals("game", "", GAMES_SHOWN))
    titles, event_id = view.labels("game", games), name_id(search.event)
    event = view.labels("event", [event_id]).get(event_id, search.event) if search.event else ""
    boards = []
    for key in games:
        board = Board(view.scope, key, event_id)
        level = _results if search.event else _rating
        if search.since or search.until:
            stretch = _sorted(_within(view, board, search), level, page)
        else:
            stretch = (
                _sorted(_careers(view, board), level, page) if search.event else _ever(view, board, page)
            )
        shown, has_more = first_page(stretch.careers, page)
        after = str(page.number + page.limit) if has_more else None
        ranking = list(_ranking(view, shown, stretch.position, page, level, has_scores=bool(key)))
        boards.append(Leaderboard(key, titles.get(key, key), view.other_titles(key), event, ranking, after))
    after = next((board.next for board in boards if board.next), None)
    shown_boards = [board for board in boards if board.players or is_one]
    return Leaderboards(shown_boards, after, view.scope == "all" and _has_private(view, games, event_id))


def _has_private(view: View, games: list[str], event: str) -> bool:
    results = view.tables.results.c

    def size(scope: Scope) -> int | None:
        boards = [Board(scope, game, event).id for game in games]
        return view.connection.scalar(select(func.count()).where(results.board.in_(boards)))

    return size("all") != size("public")


def _ever(view: View, board: Board, page: Page) -> _Stretch:
    standings = view.tables.standings.c
    query = select(view.tables.standings).where(standings.board == board.id)
    best_first = query.order_by(standings.merit.desc(), standings.player.desc())
    rows = view.rows(best_first.offset(page.number).limit(page.limit + 1))
    ahead = 0
    if page.number and rows:
        above = round(rows[0].merit, SHOWN_PLACES) + 0.5 / 10**SHOWN_PLACES
        ahead = (
            view.connection.scalar(query.with_only_columns(func.count()).where(standings.merit > above)) or 0
        )
    return _Stretch([(row.player, read_career(row.career)) for row in rows], ahead + 1)


def _careers(view: View, board: Board) -> dict[str, Career]:
    query = select(view.tables.standings).where(view.tables.standings.c.board == board.id)
    return {row.player: read_career(row.career) for row in view.rows(query)}


def _within(view: View, board: Board, search: Search) -> dict[str, Career]:
    """Rated afresh, as if no other day's games had been played."""
    results, days, careers = view.tables.results.c, ranks_of(search), dict[str, Career]()
    query = select(results.placings).where(
        results.board == board.id, results.rank >= days.lowest, results.rank < days.below
    )
    for stored in view.connection.scalars(query.order_by(results.rank)):
        careers |= play(careers, read_placings(stored))
    return careers


def _sorted(careers: dict[str, Career], level: _Level, page: Page) -> _Stretch:
    ranked = sorted(careers.items(), key=lambda pair: (level(pair[1]), pair[1].merit, pair[0]), reverse=True)
    rest = ranked[page.number :]
    ahead = sum(level(career) > level(rest[0][1]) for _, career in ranked) if rest else 0
    return _Stretch(rest, ahead + 1)


def _rating(career: Career) -> tuple[float, ...]:
    return (round(career.merit, SHOWN_PLACES),)


def _results(career: Career) -> tuple[float, ...]:
    """A few games say little of skill, and whom one happened to beat would outweigh how often."""
    return career.wins + career.draws / 2, -career.plays


def _ranking(
    view: View, careers: list[tuple[str, Career]], position: int, page: Page, level: _Level, has_scores: bool
) -> Iterator[Ranked]:
    """Scores mean nothing across games."""
    names = view.player_names(player for player, _ in careers)
    for index, (player, career) in enumerate(careers):
        if index and level(career) != level(careers[index - 1][1]):
            position = page.number + index + 1
        yield Ranked(
            position,
            names.get(player, ""),
            player,
            career.plays,
            career.wins,
            career.draws,
            career.losses,
            career.win_rate,
            career.best if has_scores else None,
            career.mean if has_scores else None,
            career.rating,
            round(career.mu, SHOWN_PLACES),
            round(career.sigma, SHOWN_PLACES),
        )
