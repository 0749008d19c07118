"""Finding records, and counting what they hold."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from msgspec import Struct

from tablescribe.domain.errors import Malformed
from tablescribe.domain.people.names import search_words
from tablescribe.projections.digest.names import name_id
from tablescribe.projections.digest.reading import Digest
from tablescribe.projections.digest.rows import ConflictRow, DisputeRow, Listing
from tablescribe.projections.digest.shares import searchable
from tablescribe.projections.engine.view import AFTER_ALL_RANKS, WORD, Ranks, Term, View

T = TypeVar("T")
R = TypeVar("R", bound=ConflictRow | DisputeRow)
MOST_SEARCH_WORDS = 8
VALUES_SHOWN = 100


class Page(NamedTuple):
    """`after` is the `next` of the page before: a record's rank, a number, or both as "RANK-NUMBER"."""

    limit: int = 50
    after: str = ""

    @property
    def rank(self) -> str:
        return self.after.partition("-")[0]

    @property
    def through(self) -> str:
        """Just past `rank`, for a list that goes on within that record."""
        return self.rank and self.rank + AFTER_ALL_RANKS

    @property
    def number(self) -> int:
        digits = self.after.rpartition("-")[2]
        if self.after and not (digits.isdecimal() and len(digits) < 10):
            raise Malformed("page.after", "`after` must be the `next` of an earlier page of this list.")
        return int(digits or 0)


class Search(NamedTuple):
    """Which records. Each word of `q` must begin a word of a title, an event or a name. Days are ISO."""

    q: str = ""
    game: str = ""
    player: str = ""
    event: str = ""
    status: str = ""
    since: str = ""
    until: str = ""


class RecordList(Struct):
    """Latest first. Pass `next` as `after` to get the following page."""

    records: list[Listing]
    next: str | None


class Count(Struct):
    """`value` is what to filter by, and `title` how to show it."""

    value: str
    title: str
    count: int


class RuleCount(Struct):
    game: str
    game_title: str
    rule: str
    count: int


class Statistics(Struct):
    """Each list has the commonest first. Games and events count records; the rest, conflicts or disputes.

    `broken` counts the entries that the referee flagged as illegal.
    """

    games: list[Count]
    events: list[Count]
    kinds: list[Count]
    places: list[Count]
    outcomes: list[Count]
    remedies: list[Count]
    disputed: list[RuleCount]
    broken: list[RuleCount]


def records(view: View, search: Search, page: Page) -> RecordList:
    found = matching(view, search, below=page.rank, at_once=page.limit + 1)
    shown, has_more = first_page((digest.listing for digest in found), page)
    return RecordList(shown, shown[-1].rank if has_more else None)


def matching(
    view: View,
    search: Search,
    also: Iterable[Term] = (),
    below: str = "",
    at_once: int = 10,
    above: str | None = None,
) -> Iterator[Digest]:
    """The records that a search finds, latest first, from just before the rank `below`.

    Given a rank to be `above`, which may be empty, they come earliest first.
    """
    words = search_words(search.q)
    filters = {
        "game": view.game(search.game),
        "player": search.player and view.player(search.player),
        "event": name_id(search.event),
        "status": search.status,
    }
    terms = [(facet, value) for facet, value in (*filters.items(), *also) if value]
    terms += [(WORD, word) for word in words[:MOST_SEARCH_WORDS]]
    ranks = ranks_of(search, below)
    if above:
        ranks = ranks._replace(lowest=max(ranks.lowest, above + AFTER_ALL_RANKS))
    for digest in view.find(terms, ranks, at_once, latest_first=above is None):
        known = search_words(searchable(digest.listing)) if words else []
        if all(any(one.startswith(word) for one in known) for word in words):
            yield digest


def ranks_of(search: Search, below: str = "") -> Ranks:
    """Those of a search's days."""
    day_after = search.until.replace("-", "") + AFTER_ALL_RANKS
    # A record of "1961" is among those since 1961-01-01.
    since = search.since.removesuffix("-01").removesuffix("-01")
    return Ranks(since.replace("-", ""), min(below or day_after, day_after))


def rows_across(
    view: View,
    search: Search,
    terms: Iterable[Term],
    page: Page,
    rows_in: Callable[[Listing, Page], Iterable[R]],
) -> tuple[list[R], list[Listing], str | None]:
    """A page of the rows that `rows_in` gives of each record, those records, and the next page's `after`."""
    found = (
        (digest.listing, row)
        for digest in matching(view, search, terms, page.through)
        for row in rows_in(digest.listing, page if digest.listing.rank == page.rank else Page(page.limit))
    )
    shown, has_more = first_page(found, page)
    listings = {listing.id: listing for listing, _ in shown}
    after = f"{shown[-1][0].rank}-{shown[-1][1].n}" if has_more else None
    return [row for _, row in shown], list(listings.values()), after


def first_page(found: Iterable[T], page: Page) -> tuple[list[T], bool]:
    """One page, and whether another follows."""
    items = list(islice(found, page.limit + 1))
    return items[: page.limit], len(items) > page.limit


def word_counts(counts: dict[str, int]) -> list[Count]:
    return [Count(word, word.replace("-", " ").capitalize(), count) for word, count in counts.items()]


def statistics(view: View, game: str = "") -> Statistics:
    subject = view.game(game)
    games, events = view.totals("game", "", VALUES_SHOWN), view.totals("event", subject, VALUES_SHOWN)
    titles, names = view.labels("game", games), view.labels("event", events)

    def words(facet: str) -> list[Count]:
        return word_counts(view.totals(facet, subject, VALUES_SHOWN))

    def rules(facet: str) -> Iterator[RuleCount]:
        for value, count in view.totals(facet, subject, VALUES_SHOWN).items():
            key, _, rule = value.partition(" ")
            yield RuleCount(key, titles.get(key, key), rule, count)

    return Statistics(
        games=[Count(key, titles.get(key, key), count) for key, count in games.items()],
        events=[Count(name, name, events[key]) for key in events if (name := names.get(key))],
        kinds=words("kind"),
        places=words("place"),
        outcomes=words("outcome"),
        remedies=words("remedy"),
        disputed=list(rules("disputed")),
        broken=list(rules("broken")),
    )
