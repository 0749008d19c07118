"""Signing devices in and out. There are no passwords: a one-time link is exchanged for a device's secret."""

import time
from collections.abc import Collection
from datetime import UTC, date, datetime
from secrets import token_hex, token_urlsafe
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.errors import Unauthorized
from tablescribe.domain.people import person as accounts
from tablescribe.domain.people.person import PASS_LASTS, Account, SignedIn, SignedOut, Way
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.claims import Visitor
from tablescribe.service.app.passes import OneTimeLink, new_pass
from tablescribe.service.app.people.members import with_id
from tablescribe.service.storage.links import hashed
from tablescribe.service.storage.people import Person, device_row, signing_out, using_pass
from tablescribe.service.storage.store import Alongside

ASK_AGAIN = "Ask for a new one: from a device that is signed in, by mail, or from the organiser."


class Device(Struct):
    """`seen` is the last day on which it opened My games."""

    id: str
    label: str
    way: Way
    added: datetime
    seen: date
    is_this: bool


class NewDevice(NamedTuple):
    """A request that is repeated under the same key names the same device, so a lost answer loses nothing."""

    id: str
    secret: str
    label: str

    @classmethod
    def asking(cls, token: str, key: str, label: str) -> "NewDevice":
        return cls(hashed(f"{token} {key}")[:16] if key else token_hex(8), token_urlsafe(32), label)

    def rows(self, person_id: UUID) -> Alongside:
        return [device_row(person_id, self.id, self.secret, self.label, datetime.now(UTC).date())]


def one_time_link(app: Tablescribe, person: Person, way: Way) -> OneTimeLink:
    link, rows = new_pass(person.id, way)
    app.people.store.write(*rows)
    return link


def bearer(app: Tablescribe, token: str, device: str = "") -> tuple[Person, Way]:
    """Whom a one-time link signs in, unless it has expired or another device has used it."""
    found = app.people.store.pass_with(token)
    if found is None or found.purpose not in PASS_LASTS:
        text = "This sign-in link does not work. It may be cut short, or a newer one has taken its place."
        raise Unauthorized("pass.unknown", f"{text} {ASK_AGAIN}")
    if found.device not in ("", device):
        raise Unauthorized("pass.used", f"This sign-in link has been used, and works only once. {ASK_AGAIN}")
    if found.expires < time.time():
        raise Unauthorized("pass.expired", f"This sign-in link has expired. {ASK_AGAIN}")
    return with_id(app, found.person), found.purpose


def sign_in(app: Tablescribe, token: str, device: NewDevice) -> Visitor:
    person, _ = bearer(app, token, device.id)

    def decide(account: Account | None) -> list[SignedIn]:
        # Asked again after each lost race, so only one device gets in by it.
        _, way = bearer(app, token, device.id)
        return [accounts.sign_in(account, device.id, way, datetime.now(UTC))]

    app.people.store.accounts.change(
        person.id, decide, [*using_pass(person.id, token, device.id), *device.rows(person.id)]
    )
    return Visitor(person, device.id)


def sign_out(app: Tablescribe, person: Person, devices: Collection[str] | None = None) -> None:
    """Those devices, or all. Any that is signed out already is passed over."""
    store = app.people.store
    signed_in = accounts.existing(store.accounts.load(person.id).state).devices
    if leaving := tuple(one for one in signed_in if devices is None or one in devices):
        event = SignedOut(datetime.now(UTC), leaving)
        store.accounts.change(person.id, lambda _: [event], signing_out(person.id, leaving))


def devices_of(app: Tablescribe, visitor: Visitor) -> list[Device]:
    """It notes that the visitor's own was seen today."""
    store, person_id, today = app.people.store, visitor.person.id, datetime.now(UTC).date()
    signed_in = accounts.existing(store.accounts.load(person_id).state).devices
    known = {id: (label, date.fromisoformat(seen)) for id, (label, seen) in store.devices(person_id).items()}
    if visitor.device in known and known[visitor.device][1] != today:
        store.note_seen(person_id, visitor.device, today)
        known[visitor.device] = known[visitor.device][0], today
    return [
        Device(id, known[id][0], one.way, one.at, known[id][1], id == visitor.device)
        for id, one in signed_in.items()
        if id in known
    ]
