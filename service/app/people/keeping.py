"""Making a link one's own, which is also how a player joins; and answering an invitation to a game."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from secrets import token_urlsafe
from uuid import UUID, uuid5

from msgspec.structs import astuple, replace

from tablescribe.domain.errors import Conflict, Forbidden, NotFound, Unauthorized
from tablescribe.domain.people.person import SignedIn
from tablescribe.domain.record.events import Recaptioned
from tablescribe.domain.record.history import History
from tablescribe.domain.record.writing import Writing
from tablescribe.service.app import proving
from tablescribe.service.app.access import ADMIN, ANYONE, Issued, Link, link_of
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.claims import Visitor, name_claimed
from tablescribe.service.app.people.devices import NewDevice
from tablescribe.service.app.people.members import PEOPLE, enrol, with_id
from tablescribe.service.storage.grants import Grant, grant_row, looking_at, telling_host
from tablescribe.service.storage.links import link_rows
from tablescribe.service.storage.people import Person
from tablescribe.service.storage.store import Alongside

REPEATS_WITHIN = timedelta(minutes=15)
IF_YOURS = "If it is yours, sign this device in first."


def keep(app: Tablescribe, person: Person, history: History, link: Link) -> None:
    _require_keepable(app, history, link, person.id)
    app.people.store.write(*_granting(app, person, history, link))
    _name_the_seat(app, history, link, person)


def keep_lesson(app: Tablescribe, person: Person, lesson_id: UUID, token: str | None) -> None:
    _, link = app.lessons.open(lesson_id, token)
    require_its_own(link)
    app.people.grant(person, lesson_id, "lesson", link)


def join(app: Tablescribe, history: History, link: Link, name: str, device: NewDevice) -> Visitor:
    """A player becomes a member by keeping a seat. Anyone can make a variation, so its seats do not serve."""
    if link.role != "seat" or history.record.parent or history.record.origin:
        raise Unauthorized("sign-in.needed", "Sign in first, or join by keeping a seat in a game.")
    person = newcomer(device, name or history.captions.players.get(link.seat, ""))
    _require_keepable(app, history, link, person.id)
    visitor = joining(app, person, device, _granting(app, person, history, link))
    _name_the_seat(app, history, link, visitor.person)
    return visitor


def newcomer(device: NewDevice, name: str) -> Person:
    return Person(uuid5(PEOPLE, device.id), name)


def joining(app: Tablescribe, person: Person, device: NewDevice, grants: Alongside) -> Visitor:
    """A repeat of the same request, soon after, signs the same device in again."""
    store, now = app.people.store, datetime.now(UTC)
    if not enrol(app, person, [SignedIn(now, device.id, "seat")], [*device.rows(person.id), *grants]):
        account = store.accounts.load(person.id).state
        first = account and account.devices.get(device.id)
        if not first or now - first.at > REPEATS_WITHIN:
            raise name_claimed(person.name, f"{IF_YOURS} If not, you need another.")
        store.write(*device.rows(person.id))
    return Visitor(with_id(app, person.id), device.id)


def held_in(app: Tablescribe, person: Person, record_id: UUID) -> list[Grant]:
    return [one for one in app.people.grants.to([record_id]) if one.person == person.id]


def accept(app: Tablescribe, person: Person, record_id: UUID) -> None:
    if rows := [looking_at(one) for one in held_in(app, person, record_id) if one.news]:
        app.people.store.write(*rows)


def decline(app: Tablescribe, person: Person, record_id: UUID) -> None:
    """Takes their name off a seat that somebody gave them, and tells the record's owner that it is free."""
    for grant in held_in(app, person, record_id):
        if grant.invited:
            with suppress(NotFound):
                proving.remove_name(app, app.store.record(record_id), link_of(grant), grant.seat, person.name)
            app.links.store.revoke(record_id, grant.link)
            app.people.store.write(looking_at(grant), telling_host(record_id))


def require_its_own(link: Link) -> None:
    if link in (ADMIN, ANYONE):
        raise Forbidden("link.role", "Only a link that was issued for it can be kept.")


def _require_keepable(app: Tablescribe, history: History, link: Link, person_id: UUID) -> None:
    require_its_own(link)
    link.require("seat", "scribe", "judge", "owner")
    record = history.record
    if not link.seat and link not in app.links.live(record):
        raise Forbidden("link.role", "This link is of an event, or of an earlier record. Keep it there.")
    if link.role != "seat":
        return
    if record.is_lost_to(link.seat, link.id):
        raise Conflict("seat.taken", "This seat has been taken on another device.")
    claimant = app.people.seated(history.captions.players).get(link.seat)
    if claimant and claimant.id != person_id:
        raise name_claimed(claimant.name, IF_YOURS)
    if any(one.link == link.id and one.person != person_id for one in app.people.grants.to([record.id])):
        raise Conflict("seat.kept", f"A member has already kept this seat. {IF_YOURS}")


def _granting(app: Tablescribe, person: Person, history: History, link: Link) -> Alongside:
    """What an event's link is at a table is stored nowhere, so the record gets a link of that id."""
    record = history.record
    is_stored = link in app.links.live(record)
    stored = [] if is_stored else link_rows(record.id, [Issued(link, token_urlsafe(24)).stored])
    return [*stored, grant_row(person.id, record.id, "record", astuple(link))]


def _name_the_seat(app: Tablescribe, history: History, link: Link, person: Person) -> None:
    def change(writing: Writing) -> None:
        record = writing.record
        if link.seat not in History(record, app.store).captions.players:
            players = record.captions.players | {link.seat: writing.text(person.name)}
            writing.append(Recaptioned(link.id, replace(record.captions, players=players), record.listed))

    if link.role == "seat" and not history.record.origin:
        app.write(history.record.id, change)
