"""Conflict histories: of one record in the order of play, and across records latest first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.json import encode
from sqlalchemy import func, select

from tablescribe.domain.record.history import History
from tablescribe.projections.catalogue import (
    VALUES_SHOWN,
    Count,
    Page,
    Search,
    first_page,
    matching,
    rows_across,
    word_counts,
)
from tablescribe.projections.digest.names import slug
from tablescribe.projections.digest.rows import ConflictRow, Listing, Luck
from tablescribe.projections.engine.view import View


class ConflictFilter(NamedTuple):
    kind: str = ""
    place: str = ""
    outcome: str = ""
    seat: str = ""

    @property
    def terms(self) -> list[tuple[str, str]]:
        wanted = {"kind": self.kind, "place": self.place, "outcome": self.outcome}
        return [(facet, slug(value)) for facet, value in wanted.items() if value]


class ConflictEntry(ConflictRow, kw_only=True):
    """One contest. `replay` is the path of the page that plays just this one."""

    record: UUID | None = None
    replay: str = ""


class ConflictList(Struct):
    """`records` describes the records that this page's conflicts belong to."""

    conflicts: list[ConflictEntry]
    records: list[Listing]
    next: str | None


class RecordConflicts(ConflictList):
    """`luck` and `counts` (by kind, place and outcome) are of the whole record, whatever the filters."""

    luck: list[Luck]
    counts: dict[str, dict[str, int]]


class ConflictCounts(Struct):
    """Each list has the commonest first."""

    kinds: list[Count]
    places: list[Count]
    outcomes: list[Count]


_read_conflict = msgspec.json.Decoder(ConflictEntry).decode


def of_record(
    view: View, history: History, player: str, wanted: ConflictFilter, page: Page
) -> RecordConflicts:
    digest, afresh = view.digest(history)
    bodies = map(encode, afresh.conflicts.values()) if afresh else _stored(view, digest.listing, page, False)
    found = _passing(bodies, player and view.player(player), wanted, digest.listing)
    found = (one for one in found if one.n > page.number)
    shown, has_more = first_page(found, page)
    counts = {facet: digest.counts.get(facet, {}) for facet in ("kind", "place", "outcome")}
    after = str(shown[-1].n) if has_more else None
    return RecordConflicts(shown, [digest.listing], after, list(digest.luck.values()), counts)


def across_records(view: View, search: Search, wanted: ConflictFilter, page: Page) -> ConflictList:
    player = search.player and view.player(search.player)

    def rows_in(listing: Listing, page: Page) -> Iterator[ConflictEntry]:
        return _passing(_stored(view, listing, page, True), player, wanted, listing)

    return ConflictList(*rows_across(view, search, wanted.terms or [("has", "conflicts")], page, rows_in))


def counts(view: View, search: Search, wanted: ConflictFilter) -> ConflictCounts:
    """Of the conflicts of one game or player, or of all, that pass the filter."""
    player, game = search.player and view.player(search.player), view.game(search.game)
    terms = [*wanted.terms, *(pair for pair in (("player", player), ("game", game)) if pair[1])]
    table, records = view.tables.conflicts.c, view.tables.records.c
    facets = (table.kind, table.place, table.outcome)
    whose = (table.record, table.seats) if player else ()
    query = select(func.count().label("n"), *facets, *whose).group_by(*facets, *whose)
    query = query.where(table.record == records.record, records.rank.in_(view.ranks_with(terms)))
    theirs = matching(view, search, [*wanted.terms, ("has", "conflicts")], at_once=500) if player else ()
    seats = {one.listing.id.hex: set(one.listing.seats_of(player)) for one in theirs}
    found = [Counter[str]() for _ in facets]
    for row in view.rows(query.where(*(table[facet] == value for facet, value in wanted.terms))):
        if not player or seats.get(row.record, set()) & set(row.seats.split()):
            for counter, value in zip(found, (row.kind, row.place, row.outcome), strict=True):
                counter[value] += row.n
    return ConflictCounts(*(word_counts(dict(one.most_common(VALUES_SHOWN))) for one in found))


def _stored(view: View, listing: Listing, page: Page, latest_first: bool) -> Iterator[bytes]:
    table = view.tables.conflicts.c
    query = select(table.body).where(table.record == listing.id.hex)
    if page.after:
        query = query.where(table.n < page.number if latest_first else table.n > page.number)
    return (row.body for row in view.rows(query.order_by(table.n.desc() if latest_first else table.n)))


def _passing(
    bodies: Iterable[bytes], player: str, wanted: ConflictFilter, listing: Listing
) -> Iterator[ConflictEntry]:
    sides = [listing.seats_of(player)] if player else []
    sides += [wanted.seat.split()] if wanted.seat else []
    for entry in map(_read_conflict, bodies):
        is_wanted = all(slug(getattr(entry, facet)) == value for facet, value in wanted.terms)
        if is_wanted and all(entry.seats.intersection(seats) for seats in sides):
            entry.record = listing.id
            entry.replay = f"/records/{listing.id}?from={entry.opened.entry}&to={entry.until.entry}"
            yield entry
