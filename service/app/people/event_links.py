"""Keeping a link to an event. Each round's seats go to members by name, so a player's must be their own."""

from uuid import UUID

from msgspec.structs import astuple

from tablescribe.domain.errors import Conflict, Unauthorized
from tablescribe.domain.people.names import claim_on
from tablescribe.domain.wording import quoted
from tablescribe.service.app.access import Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.claims import Person, Visitor
from tablescribe.service.app.people.devices import NewDevice
from tablescribe.service.app.people.keeping import joining, newcomer, require_its_own
from tablescribe.service.storage.grants import grant_row


def keep(app: Tablescribe, person: Person, event_id: UUID, token: str | None) -> Link:
    event, link = app.events.open(event_id, token)
    require_its_own(link)
    if link.seat and claim_on(name := event.entrants[int(link.seat)].name) != claim_on(person.name):
        text = f"This link is for {quoted(name)}, and you are signed in as {quoted(person.name)}."
        raise Conflict("name.differs", f"{text} If both are you, change your name under Settings.")
    app.people.grant(person, event_id, "event", link)
    return link


def join(app: Tablescribe, event_id: UUID, token: str | None, device: NewDevice) -> tuple[Visitor, Link]:
    """Under the name that they were entered by."""
    event, link = app.events.open(event_id, token)
    if link.role != "seat":
        raise Unauthorized("sign-in.needed", "Sign in first, or join by keeping a player's link.")
    person = newcomer(device, event.entrants[int(link.seat)].name)
    return joining(app, person, device, [grant_row(person.id, event_id, "event", astuple(link))]), link
