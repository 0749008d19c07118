"""Finished games with a row for each player, in the order of play. As CSV, they import back."""

from collections.abc import Iterator
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.table.points import Points
from tablescribe.domain.table.results import Outcome
from tablescribe.projections.catalogue import Page, Search, first_page, matching
from tablescribe.projections.digest.reading import Digest
from tablescribe.projections.digest.rows import Person
from tablescribe.projections.engine.view import View


class PlayerResult(Struct):
    """`play` is the record's id. `game` and `player` are the names that they count as, after any merge."""

    play: UUID
    game: str
    date: str
    player: str
    score: Points | None
    place: int
    team: int | None
    outcome: Outcome | None
    event: str
    title: str
    scoring: str
    cooperative: bool
    rated: bool
    categories: dict[str, Points]


class ResultList(Struct):
    """Earliest first. Paging counts records."""

    results: list[PlayerResult]
    next: str | None


def results(view: View, search: Search, page: Page) -> ResultList:
    found = matching(view, search._replace(status="finished"), above=page.rank, at_once=page.limit + 1)
    digests, has_more = first_page(found, page)
    names = view.player_names(person.player_id for one in digests for _, person in one.listing.people())
    titles = view.labels("game", {one.listing.game_key for one in digests})
    rows = [row for digest in digests for row in _rows(digest, names, titles)]
    return ResultList(rows, digests[-1].listing.rank if has_more else None)


def _rows(digest: Digest, names: dict[str, str], titles: dict[str, str]) -> Iterator[PlayerResult]:
    listing, sides = digest.listing, digest.sides
    has_teams = any(seat.team or seat.shared_by for seat in listing.seats)
    for number, seat in enumerate(listing.seats, start=1):
        for person in seat.shared_by or [Person(seat.player, seat.player_id)]:
            yield PlayerResult(
                listing.id,
                titles.get(listing.game_key, listing.game_title),
                listing.day,
                names.get(person.player_id, person.player),
                seat.score,
                seat.place,
                (seat.team or number) if has_teams else None,
                seat.outcome,
                listing.event,
                listing.title,
                sides.scoring,
                sides.cooperative,
                listing.rated,
                digest.categories.get(seat.id, {}),
            )
