"""Removing a person. Names lie outside every chain, so each record stays whole and still verifies."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from uuid import UUID

from tablescribe.domain.errors import NotFound
from tablescribe.domain.people.names import folded
from tablescribe.domain.people.person import Removed
from tablescribe.service.app import proving
from tablescribe.service.app.access import ADMIN
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.storage.people import Person, erasing


def remove(app: Tablescribe, person: Person, erase_name: bool, by_organiser: bool) -> int:
    """Gives the number of records that lost the name.

    Anyone can claim a free name, so a person erases it only from the records that they hold a link to.
    The person goes last: a removal that was cut short can be repeated.
    """
    grants = [one for one in app.people.grants.ever_held(person.id) if one.kind == "record"]
    erased = 0
    if erase_name:
        seats = [one for one in app.people.grants.held(person.id, "record") if one.seat]
        record_ids = {one.opened for one in grants} | set(
            _played_as(app, person.name) if by_organiser else ()
        )
        for record_id in record_ids:
            erased += _erase(app, record_id, person, [one.seat for one in seats if one.opened == record_id])
    for grant in grants:
        if grant.seat:
            app.links.store.revoke(grant.opened, grant.link)
    app.people.store.accounts.change(person.id, lambda _: [Removed(datetime.now(UTC))], erasing(person.id))
    if erased:
        app.statistics.catch_up()
    app.people.store.scrub()
    return erased


def _erase(app: Tablescribe, record_id: UUID, person: Person, seats: list[str]) -> bool:
    """A seat of theirs may bear an earlier name, unless it has passed to another member."""
    history = app.store.glance(record_id)
    players, version = history.captions.players, history.record.version
    others = {seat for seat, one in app.people.seated(players).items() if one.id != person.id}
    names = {
        name
        for seat, name in players.items()
        if folded(name) == folded(person.name) or (seat in seats and seat not in others)
    }
    for name in {person.name, *names}:
        with suppress(NotFound):
            version = proving.remove_name(app, app.store.glance(record_id).record, ADMIN, name=name).version
    return version != history.record.version


def _played_as(app: Tablescribe, name: str) -> Iterator[UUID]:
    # Imported late, as the statistics are.
    from tablescribe.projections.catalogue import Page, Search

    for status in ("", "withdrawn"):
        report, page = app.statistics.reports().records(Search(player=name, status=status)), Page(500)
        while True:
            found = report.page(page)
            yield from (one.id for one in found.records)
            if not found.next:
                break
            page = page._replace(after=found.next)
