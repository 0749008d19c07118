"""Leaderboards of games and events."""

from msgspec import Struct
from sqlalchemy import select

from tablescribe.projections.catalogue import Page, first_page
from tablescribe.projections.digest.names import name_id, slug
from tablescribe.projections.digest.shares import Board
from tablescribe.projections.engine.view import View

GAMES_SHOWN = 20


class Ranked(Struct):
    """`rating` is openskill's `mu` less three times its `sigma`."""

    position: int
    player: str
    player_id: str
    plays: int
    wins: int
    rating: float
    mu: float
    sigma: float


class Leaderboard(Struct):
    """`game` is empty on an event's board of all its games, and `event` on a game's board."""

    game: str
    game_title: str
    event: str
    players: list[Ranked]
    next: str | None


class Leaderboards(Struct):
    """`next` is set while any of the boards has more players."""

    leaderboards: list[Leaderboard]
    next: str | None


def leaderboards(view: View, game: str, event: str, page: Page) -> Leaderboards:
    """The one board of a game, an event or both; or with neither, those of the most played games."""
    games = [slug(game)] if game or event else list(view.totals("game", "", GAMES_SHOWN))
    titles, event_id = view.labels("title", games), name_id(event)
    event = view.labels("event", [event_id]).get(event_id, event) if event else ""
    boards = [
        Leaderboard(key, titles.get(key, key), event, *_ranking(view, Board(view.scope, key, event_id), page))
        for key in games
    ]
    after = next((board.next for board in boards if board.next), None)
    return Leaderboards([board for board in boards if board.players or game or event], after)


def _ranking(view: View, board: Board, page: Page) -> tuple[list[Ranked], str | None]:
    standings = view.tables.standings
    query = select(standings).where(standings.c.board == board.id).offset(page.number).limit(page.limit + 1)
    best_first = query.order_by(standings.c.rating.desc(), standings.c.player.desc())
    rows, has_more = first_page(view.rows(best_first), page)
    names = view.player_names(row.player for row in rows)
    ranking = [
        Ranked(
            position,
            names.get(row.player, ""),
            row.player,
            row.plays,
            row.wins,
            *(round(figure, 2) for figure in (row.rating, row.mu, row.sigma)),
        )
        for position, row in enumerate(rows, page.number + 1)
    ]
    return ranking, str(ranking[-1].position) if has_more else None
