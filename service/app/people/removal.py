"""Removing a person. Names lie outside every chain, so each record stays whole and still verifies."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from uuid import UUID

from tablescribe.domain.errors import NotFound
from tablescribe.domain.people.names import claim_on
from tablescribe.domain.people.person import Removed
from tablescribe.domain.record.texts import REMOVED
from tablescribe.service.app import proving
from tablescribe.service.app.access import ADMIN
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.events.entrants import forget_in
from tablescribe.service.storage.grants import Grant
from tablescribe.service.storage.people import Person, erasing


def remove(app: Tablescribe, person: Person, erase_name: bool, by_organiser: bool) -> int:
    """Gives the number of records that lost the name.

    Anyone can claim a free name, so a person erases it only from what they hold a link to.
    The person goes last: a removal that was cut short can be repeated.
    """
    grants, erased = app.people.grants.ever_held(person.id), 0
    if erase_name:
        erased = _erase_from_records(app, person, grants, by_organiser)
        _erase_from_events(app, person, by_organiser)
    for grant in grants:
        if grant.seat:
            app.links.store.revoke(grant.opened, grant.link)
    app.people.store.accounts.change(person.id, lambda _: [Removed(datetime.now(UTC))], erasing(person.id))
    if erase_name:
        app.statistics.catch_up()
    app.scrub()
    return erased


def _erase_from_records(app: Tablescribe, person: Person, grants: list[Grant], everywhere: bool) -> int:
    seats = {one.opened: list[str]() for one in grants if one.kind == "record"}
    for grant in app.people.grants.held(person.id, "record"):
        seats.setdefault(grant.opened, []).append(grant.seat)
    record_ids = {*seats, *(_played_as(app, person.name) if everywhere else ())}
    return sum(_erase(app, one, person, seats.get(one, [])) for one in record_ids)


def _erase_from_events(app: Tablescribe, person: Person, everywhere: bool) -> None:
    """An entry of theirs may bear an earlier name, unless it has passed to another member."""
    for entry in app.people.grants.held(person.id, "event"):
        if entry.seat:
            name = app.events.store.get(entry.opened).entrants[int(entry.seat)].name
            if name != REMOVED and app.people.named([name]).get(name, person).id == person.id:
                forget_in(app, [entry.opened], name)
    forget_in(app, app.events.store.ids() if everywhere else (), person.name)


def _erase(app: Tablescribe, record_id: UUID, person: Person, seats: list[str]) -> bool:
    """A seat of theirs may bear an earlier name, unless it has passed to another member."""
    history = app.store.glance(record_id)
    players, version = history.captions.players, history.record.version
    others = {seat for seat, one in app.people.seated(players).items() if one.id != person.id}
    names = {
        name
        for seat, name in players.items()
        if claim_on(name) == claim_on(person.name) or (seat in seats and seat not in others)
    }
    for name in {person.name, *names}:
        with suppress(NotFound):
            version = proving.remove_name(app, app.store.glance(record_id).record, ADMIN, name=name).version
    return version != history.record.version


def _played_as(app: Tablescribe, name: str) -> Iterator[UUID]:
    # Imported late, as the statistics are.
    from tablescribe.projections.catalogue import Search

    for status in ("", "withdrawn"):
        for page in app.statistics.reports().records(Search(player=name, status=status)).pages():
            yield from (one.id for one in page.records)
