"""A claimed name is its person's. Any new link to a seat of that name goes to them, unseen by anyone."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import astuple

from tablescribe.domain.errors import Conflict, Unauthorized
from tablescribe.domain.people.names import claim_on
from tablescribe.domain.people.waiting import News
from tablescribe.domain.record.history import History
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.wording import quoted
from tablescribe.service.app.access import Issued, Link, link_of
from tablescribe.service.storage.grants import GrantStore, Kind, grant_row
from tablescribe.service.storage.links import SignIn, link_rows
from tablescribe.service.storage.people import PeopleStore
from tablescribe.service.storage.people import Person as Person
from tablescribe.service.storage.store import Alongside


class Visitor(NamedTuple):
    """A person, and the device that they are signed in on."""

    person: Person
    device: str


class People:
    def __init__(self, store: PeopleStore, grants: GrantStore) -> None:
        self.store, self.grants = store, grants

    def visitor(self, token: str | None) -> Visitor | None:
        sign_in = SignIn.of(token)
        device = sign_in and self.store.device_with(sign_in.secret)
        person = device and self.store.find(device[0])
        return Visitor(person, device[1]) if device and person else None

    def require_visitor(self, token: str | None) -> Visitor:
        if visitor := self.visitor(token):
            return visitor
        raise Unauthorized("sign-in.needed", "This device is not signed in.")

    def named(self, names: Collection[str]) -> dict[str, Person]:
        """Whoever has claimed each of these names, however it is typed."""
        people = {claim_on(person.name): person for person in self.store.claiming(names)}
        return {name: people[claim_on(name)] for name in names if claim_on(name) in people}

    def seated(self, players: Mapping[str, str]) -> dict[str, Person]:
        named = self.named(set(players.values()))
        return {seat: named[name] for seat, name in players.items() if name in named}

    def hand_out(
        self, record_id: UUID, players: Mapping[str, str], issued: Iterable[Issued], news: News = "invitation"
    ) -> tuple[Alongside, list[Issued]]:
        """The rows that store these links and grant the claimed seats, and the links that may be shown."""
        people, issued = self.seated(players), list(issued)
        grants = [
            grant_row(people[one.link.seat].id, record_id, "record", astuple(one.link), news)
            for one in issued
            if one.link.seat in people
        ]
        shown = [one for one in issued if one.link.seat not in people]
        return [*link_rows(record_id, (one.stored for one in issued)), *grants], shown

    def grant(self, person: Person, opened: UUID, kind: Kind, link: Link) -> None:
        self.store.write(grant_row(person.id, opened, kind, astuple(link)))

    def links_held(self, person: Person, kind: Kind) -> dict[UUID, list[Link]]:
        """By what they open."""
        held: dict[UUID, list[Link]] = {}
        for grant in self.grants.held(person.id, kind):
            held.setdefault(grant.opened, []).append(link_of(grant))
        return held

    def at_their_seats(self, history: History, revoked_too: bool = False) -> dict[str, Person]:
        """The seats that bear a claimed name, and whose person holds a link to them."""
        record = history.record
        grants = self.grants.to([record.id], revoked_too)
        held = {
            (one.seat, one.person)
            for one in grants
            if one.seat and (revoked_too or not record.is_lost_to(one.seat, one.link))
        }
        people = self.seated(history.captions.players) if held else {}
        return {seat: person for seat, person in people.items() if (seat, person.id) in held}

    def require_unclaimed(self, history: History, players: Mapping[str, str]) -> None:
        """A seat may be given a member's name only if it has it already, or that member holds the seat."""
        before = history.captions.players
        held = {(one.seat, one.person) for one in self.grants.to([history.record.id])}
        for seat, person in self.seated(players).items():
            if claim_on(before.get(seat, "")) != claim_on(person.name) and (seat, person.id) not in held:
                raise name_claimed(person.name, "Send them the seat's link, and they can keep it as theirs.")

    def online_beyond(self, history: History, link: Link) -> dict[str, Person]:
        """The seats that a host may not move for. At a real table, a scribe writes down what all can see."""
        if link.seat or link.runs_the_server or history.record.setup.chance != "server":
            return {}
        return self.at_their_seats(history, revoked_too=True)


def claimable_names(history: History) -> dict[str, str]:
    """Those of a variation or of a copy say who played some other record."""
    return {} if history.record.parent or history.record.origin else history.captions.players


def first_names(new: Writing) -> dict[str, str]:
    """The same, of a record that is not stored yet."""
    record = new.record
    named = {} if record.parent or record.origin else record.captions.players
    return {seat: new.texts[reference].text for seat, reference in named.items() if reference in new.texts}


def name_claimed(name: str, advice: str) -> Conflict:
    return Conflict("name.claimed", f"The name {quoted(name)} belongs to a member here. {advice}")
