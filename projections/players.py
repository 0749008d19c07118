"""One player across records."""

from collections.abc import Iterable
from itertools import chain, islice, product
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select

from tablescribe.domain.errors import NotFound, advice_on
from tablescribe.domain.people.names import LookAlikes
from tablescribe.domain.referee.plugins import luck_unit
from tablescribe.domain.table.points import Points
from tablescribe.domain.wording import listed, quoted
from tablescribe.projections.catalogue import Page, first_page
from tablescribe.projections.digest.reading import MOST_CATEGORIES
from tablescribe.projections.digest.rows import Luck, day_of
from tablescribe.projections.digest.shares import PARTS_OF_A_HIT, Board, Placing, career_key
from tablescribe.projections.engine.ratings import NEWCOMER, Career, read_career, read_placings
from tablescribe.projections.engine.view import View
from tablescribe.projections.roster import all_names

RATINGS_SHOWN = 100


class RatingStep(Struct):
    """The rating after the player's `plays`th finished game."""

    record: UUID
    day: str
    plays: int
    rating: float


class Category(Struct):
    """What a player scored for one thing, in the `plays` in which they scored for it."""

    name: str
    plays: int
    best: Points | None
    mean: Points | None


class PlayerGame(Struct):
    """`records` counts unfinished games too, and `plays` does not. `ratings` are the latest, oldest first.

    `rating` is null if none was rated. `best` and `mean` are of the scores that were recorded.
    """

    game: str
    game_title: str
    records: int
    plays: int
    wins: int
    draws: int
    losses: int
    win_rate: float
    best: Points | None
    mean: Points | None
    categories: list[Category]
    rating: float | None
    ratings: list[RatingStep]
    luck: Luck | None
    luck_in: str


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
        raise unknown_player(view, name_or_id)
    aliases = view.labels("player", view.merges.aliases_of(who)).values()
    wanted = view.game(game)
    played = {key: count for key, count in view.totals("plays", who).items() if wanted in ("", key)}
    titles, luck = view.labels("game", played), view.totals("luck", who)
    results = {key: _results(view, who, key) for key in played}
    games = [_career(view, who, key, titles.get(key, key), played[key], luck, results[key]) for key in played]

    rivals, has_more = first_page(_head_to_head(who, chain(*results.values()))[page.number :], page)
    names = view.player_names(rival.opponent_id for rival in rivals)
    for rival in rivals:
        rival.opponent = names.get(rival.opponent_id, "")
    after = str(page.number + page.limit) if has_more else None
    return Player(who, name, sorted(set(aliases) - {name}), games, rivals, after)


def unknown_player(view: View, name: str) -> NotFound:
    names = all_names(view)
    alike = LookAlikes(names).of(name)
    advice = f" Did you mean {listed(alike, 'or')}?" if alike else advice_on(name, names, are_all=False)
    return NotFound("player.unknown", f"No record that you can find has a player {quoted(name)}.{advice}")


def _career(
    view: View,
    who: str,
    game: str,
    title: str,
    records: int,
    luck: dict[str, int],
    results: list[list[Placing]],
) -> PlayerGame:
    ratings, listed = view.tables.ratings, view.tables.records.c
    record = select(listed.record).where(listed.rank == ratings.c.rank).scalar_subquery().label("record")
    theirs = select(ratings, record).where(
        ratings.c["key"] == career_key(Board(view.scope, game, "").id, who)
    )
    rows = view.rows(theirs.order_by(ratings.c.rank.desc()).limit(RATINGS_SHOWN))
    steps, career = [], NEWCOMER
    for row in reversed(rows):
        career = read_career(row.career)
        if row.record and career.rating is not None:
            steps.append(RatingStep(UUID(row.record), day_of(row.rank), career.plays, career.rating))
    dice, hits, expected = (luck.get(f"{game} {figure}", 0) for figure in ("dice", "hits", "expected"))
    return PlayerGame(
        game,
        title,
        records,
        career.plays,
        career.wins,
        career.draws,
        career.losses,
        career.win_rate,
        career.best,
        career.mean,
        _categories(who, results),
        career.rating,
        steps,
        Luck(who, dice, hits, expected / PARTS_OF_A_HIT) if dice else None,
        luck_unit(game),
    )


def _results(view: View, who: str, game: str) -> list[list[Placing]]:
    """Of a player's finished games, latest first."""
    ratings, results, board = view.tables.ratings.c, view.tables.results.c, Board(view.scope, game, "").id
    theirs = select(ratings.rank).where(ratings["key"] == career_key(board, who))
    query = select(results.placings).where(results.board == board, results.rank.in_(theirs))
    return list(map(read_placings, view.connection.scalars(query.order_by(results.rank.desc()))))


def _categories(who: str, results: list[list[Placing]]) -> list[Category]:
    tallies: dict[str, Career] = {}
    for own in (one for placings in results for one in placings if one.player == who):
        for name, points in own.categories.items():
            tallies[name] = tallies.get(name, NEWCOMER).after(replace(own, score=points))
    shown = islice(tallies.items(), MOST_CATEGORIES)
    return [Category(name, tally.scored, tally.best, tally.mean) for name, tally in shown]


def _head_to_head(who: str, results: Iterable[list[Placing]]) -> list[HeadToHead]:
    rivals: dict[str, HeadToHead] = {}
    for placings in results:
        for own, other in product([one for one in placings if one.player == who], placings):
            is_rival = own.side != other.side or (own.side, own.outcome) == (0, "won")
            if is_rival and other.player not in ("", who):
                rival = rivals.get(other.player) or rivals.setdefault(
                    other.player, HeadToHead("", other.player)
                )
                rival.ahead += own.place < other.place
                rival.level += own.place == other.place
                rival.behind += own.place > other.place
    return sorted(rivals.values(), key=lambda one: (-one.ahead - one.level - one.behind, one.opponent_id))
