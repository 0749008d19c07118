"""The dispute history: precedent for a judge."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from uuid import UUID

import msgspec
from msgspec import Struct
from sqlalchemy import select

from tablescribe.projections.catalogue import Page, Search, rows_across
from tablescribe.projections.digest.names import slug
from tablescribe.projections.digest.rows import DisputeRow, Listing
from tablescribe.projections.engine.view import Term, View


class DisputeFilter(NamedTuple):
    rule: str = ""
    remedy: str = ""
    state: str = ""

    @property
    def terms(self) -> list[Term]:
        wanted = {"disputed": slug(self.rule), "remedy": self.remedy, "dispute": self.state}
        return [(facet, value) for facet, value in wanted.items() if value]

    def takes(self, row: DisputeRow) -> bool:
        return (
            slug(self.rule) in ("", slug(row.rule))
            and self.remedy in ("", *row.remedies)
            and self.state in ("", row.status)
        )


class Precedent(DisputeRow, kw_only=True):
    record: UUID | None = None


class DisputeHistory(Struct):
    """Latest first. `records` describes the records that this page's disputes belong to."""

    disputes: list[Precedent]
    records: list[Listing]
    next: str | None


_read_dispute = msgspec.json.Decoder(Precedent).decode


def across_records(view: View, search: Search, wanted: DisputeFilter, page: Page) -> DisputeHistory:
    rows_in = partial(_in_record, view, search.player and view.player(search.player), wanted)
    return DisputeHistory(*rows_across(view, search, wanted.terms or [("has", "disputes")], page, rows_in))


def _in_record(
    view: View, player: str, wanted: DisputeFilter, listing: Listing, page: Page
) -> Iterator[Precedent]:
    table, theirs = view.tables.disputes.c, set(listing.seats_of(player))
    query = select(table.body).where(table.record == listing.id.hex).order_by(table.n.desc())
    for stored in view.rows(query.where(table.n < page.number) if page.after else query):
        row = _read_dispute(stored.body)
        if wanted.takes(row) and (not player or theirs & {row.against, row.raised_by}):
            row.record = listing.id
            yield row
