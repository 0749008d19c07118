"""One player across records."""

from uuid import UUID

from msgspec import Struct
from sqlalchemy import select

from tablescribe.domain.errors import NotFound
from tablescribe.domain.wording import quoted
from tablescribe.projections.catalogue import Page, first_page
from tablescribe.projections.digest.names import slug
from tablescribe.projections.digest.rows import Luck, day_of
from tablescribe.projections.digest.shares import PARTS_OF_A_HIT, Board
from tablescribe.projections.engine import merges
from tablescribe.projections.engine.view import View

RATINGS_SHOWN = 100


class RatingStep(Struct):
    """The rating after the player's `plays`th finished game."""

    record: UUID
    day: str
    plays: int
    rating: float


class PlayerGame(Struct):
    """`records` counts unfinished games too, and `plays` does not. `ratings` are the latest, oldest first."""

    game: str
    game_title: str
    records: int
    plays: int
    wins: int
    rating: float | None
    ratings: list[RatingStep]
    luck: Luck | None


class HeadToHead(Struct):
    """How often the player finished ahead of, level with and behind one opponent."""

    opponent: str
    opponent_id: str
    ahead: int = 0
    level: int = 0
    behind: int = 0


class Player(Struct):
    """`aliases` are the other names that count as this player. Paging applies to `head_to_head`."""

    id: str
    name: str
    aliases: list[str]
    games: list[PlayerGame]
    head_to_head: list[HeadToHead]
    next: str | None


def player(view: View, name_or_id: str, game: str, page: Page) -> Player:
    who = view.player(name_or_id)
    name = view.player_names([who]).get(who)
    if name is None:
        raise unknown_player(name_or_id)
    aliases = view.labels("name", merges.aliases_of(view.connection, view.tables, who)).values()
    played = {key: count for key, count in view.totals("plays", who).items() if slug(game) in ("", key)}
    titles, luck = view.labels("title", played), view.totals("luck", who)
    games = [_career(view, who, key, titles.get(key, key), count, luck) for key, count in played.items()]

    rivals, has_more = first_page(_head_to_head(view, who, set(played))[page.number :], page)
    names = view.player_names(rival.opponent_id for rival in rivals)
    for rival in rivals:
        rival.opponent = names.get(rival.opponent_id, "")
    after = str(page.number + page.limit) if has_more else None
    return Player(who, name, sorted(set(aliases) - {name}), games, rivals, after)


def unknown_player(name: str) -> NotFound:
    return NotFound("player.unknown", f"No record that you can find has a player {quoted(name)}.")


def _career(view: View, who: str, game: str, title: str, records: int, luck: dict[str, int]) -> PlayerGame:
    ratings, listed = view.tables.ratings, view.tables.records.c
    record = select(listed.record).where(listed.rank == ratings.c.rank).scalar_subquery().label("record")
    theirs = select(ratings, record).where(
        ratings.c.board == Board(view.scope, game, "").id, ratings.c.player == who
    )
    rows = view.rows(theirs.order_by(ratings.c.rank.desc()).limit(RATINGS_SHOWN))
    steps = [
        RatingStep(UUID(row.record), day_of(row.rank), row.plays, round(row.rating, 2))
        for row in reversed(rows)
        if row.record
    ]
    dice, hits, expected = (luck.get(f"{game} {figure}", 0) for figure in ("dice", "hits", "expected"))
    return PlayerGame(
        game,
        title,
        records,
        rows[0].plays if rows else 0,
        rows[0].wins if rows else 0,
        round(rows[0].rating, 2) if rows else None,
        steps,
        Luck(who, dice, hits, expected / PARTS_OF_A_HIT) if dice else None,
    )


def _head_to_head(view: View, who: str, games: set[str]) -> list[HeadToHead]:
    rivals: dict[str, HeadToHead] = {}
    for value, count in view.totals("versus", who).items():
        game, opponent, verdict = value.split()
        if game in games:
            rival = rivals.setdefault(opponent, HeadToHead("", opponent))
            setattr(rival, verdict, getattr(rival, verdict) + count)
    return sorted(rivals.values(), key=lambda one: (-one.ahead - one.level - one.behind, one.opponent_id))
