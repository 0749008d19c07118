"""Inviting, listing and renaming people."""

from datetime import UTC, datetime
from typing import Self
from uuid import UUID, uuid4, uuid5

from eventsourcing.persistence import IntegrityError
from msgspec import Struct

from tablescribe.domain.errors import Malformed, NotFound, advice_on
from tablescribe.domain.people.names import claim_on, search_words
from tablescribe.domain.people.person import Enrolled, PersonEvent
from tablescribe.domain.wording import quoted
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.claims import name_claimed
from tablescribe.service.app.passes import OneTimeLink, new_pass
from tablescribe.service.storage.people import Person, person_row, renaming
from tablescribe.service.storage.store import Alongside

LONGEST_NAME = 60
PEOPLE = UUID("3b1f6c1e-8a52-4c57-9d0e-70656f706c65")
"""The namespace of the ids of people whose enrolment can be repeated."""


class Member(Struct, omit_defaults=True):
    """Only the organiser is told how many `devices` are signed in, and whether they have given an address."""

    id: UUID
    name: str
    devices: int | None = None
    has_mail: bool | None = None

    @classmethod
    def of(cls, person: Person) -> Self:
        return cls(person.id, person.name)


def everyone(app: Tablescribe, for_organiser: bool) -> list[Member]:
    people = app.people.store.everyone()
    if not for_organiser:
        return list(map(Member.of, people))
    devices = app.people.store.device_counts()
    return [Member(one.id, one.name, devices.get(one.id, 0), bool(one.mail)) for one in people]


def with_id(app: Tablescribe, person_id: UUID) -> Person:
    if person := app.people.store.find(person_id):
        return person
    raise NotFound("person.unknown", "There is no such person here. They may have been removed.")


def with_name(app: Tablescribe, name: str) -> Person:
    if person := app.people.named([name]).get(name):
        return person
    advice = advice_on(name, (one.name for one in app.people.store.everyone()), are_all=False)
    raise NotFound("person.unknown", f"Nobody here is called {quoted(name)}.{advice}")


def invite(app: Tablescribe, name: str, key: str = "") -> tuple[Person, OneTimeLink]:
    """Claims the name at once. A repeat under the same `key` gets a fresh link, until one has been used."""
    person = Person(uuid5(PEOPLE, ascii((key, name))) if key else uuid4(), name)
    link, rows = new_pass(person.id, "invitation")
    if not enrol(app, person, [], rows):
        account = app.people.store.accounts.load(person.id).state
        if account is None or account.joined:
            raise name_claimed(name, "The organiser can give them a new sign-in link.")
        app.people.store.write(*rows)
    return person, link


def enrol(app: Tablescribe, person: Person, events: list[PersonEvent], also: Alongside) -> bool:
    """Stores nothing, and says so, if the name or the id is taken."""
    _require_a_name(person.name)
    try:
        first = Enrolled(datetime.now(UTC))
        app.people.store.accounts.save(person.id, 0, [first, *events], [person_row(person), *also])
    except IntegrityError:
        return False
    return True


def rename(app: Tablescribe, person: Person, name: str) -> None:
    """Their records keep the name that they were played under."""
    _require_a_name(name)
    try:
        app.people.store.write(renaming(person.id, name))
    except IntegrityError:
        raise name_claimed(name, "Add a surname or an initial.") from None


def _require_a_name(name: str) -> None:
    if max(len(name), len(claim_on(name))) > LONGEST_NAME:
        raise Malformed("name.long", f"A member's name has at most {LONGEST_NAME} characters.")
    if not search_words(name):
        raise Malformed("name.empty", "A member's name needs at least one letter or digit.")
