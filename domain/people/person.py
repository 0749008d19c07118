"""A person's sign-ins. Tags and field names are a stored format.

No event holds a name or an address. Those are kept beside the log, where they can be erased.
"""

from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, NotFound

MOST_DEVICES = 20
Way = Literal["seat", "invitation", "device", "mail", "organiser"]
"""What let a device in: keeping a seat, or one of the four kinds of one-time link."""
PASS_LASTS: dict[Way, timedelta] = {
    "invitation": timedelta(days=14),
    "organiser": timedelta(days=2),
    "device": timedelta(minutes=15),
    "mail": timedelta(minutes=30),
}


class _Event(Struct, frozen=True, tag_field="$type"):
    at: datetime


class Enrolled(_Event, frozen=True, tag="enrolled"):
    pass


class SignedIn(_Event, frozen=True, tag="signed-in"):
    device: str
    way: Way


class SignedOut(_Event, frozen=True, tag="signed-out"):
    devices: tuple[str, ...]


class Removed(_Event, frozen=True, tag="removed"):
    pass


PersonEvent = Enrolled | SignedIn | SignedOut | Removed


class Account(Struct, frozen=True):
    """`devices` are those signed in now, by id. Someone who is only invited has not `joined`."""

    devices: dict[str, SignedIn] = {}
    joined: bool = False


def evolve(account: Account | None, event: PersonEvent) -> Account | None:
    match event:
        case Enrolled():
            return Account()
        case SignedIn() if account:
            return Account({**account.devices, event.device: event}, joined=True)
        case SignedOut() if account:
            staying = {id: one for id, one in account.devices.items() if id not in event.devices}
            return replace(account, devices=staying)
    return None


def existing(account: Account | None) -> Account:
    if account is None:
        raise NotFound("person.unknown", "There is no such person here. They may have been removed.")
    return account


def sign_in(account: Account | None, device: str, way: Way, now: datetime) -> SignedIn:
    if len(existing(account).devices.keys() - {device}) >= MOST_DEVICES:
        raise Conflict("devices.full", f"A person has at most {MOST_DEVICES} devices. Sign one out first.")
    return SignedIn(now, device, way)
