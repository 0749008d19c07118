"""Routes for joining and signing in, and the organiser's for looking after people."""

from datetime import datetime
from typing import Any
from uuid import UUID

from marshmallow import Schema, fields
from msgspec import Struct

from tablescribe.domain.people.person import Way
from tablescribe.service.api import context, cookies
from tablescribe.service.api.fields import Words
from tablescribe.service.api.qr_codes import QrCode, qr_rows
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.access import Link
from tablescribe.service.app.claims import Person
from tablescribe.service.app.passes import OneTimeLink
from tablescribe.service.app.people import addresses, devices, event_links, keeping, members, removal
from tablescribe.service.app.people.devices import NewDevice
from tablescribe.service.app.people.members import Member

LONGEST_ADDRESS = 254
blueprint = Routes("people", __name__, description="Members, and how a device signs in as one.")


class PersonSchema(Schema):
    name = Words(required=True)


class DeviceSchema(Schema):
    device = Words(60, load_default="", metadata={"description": "What to call it in the list of devices."})


class KeepingSchema(DeviceSchema):
    name = Words(load_default="", metadata={"description": "For someone who joins. By default, the seat's."})


class AddressSchema(Schema):
    address = Words(LONGEST_ADDRESS, required=True)


class LostDeviceSchema(Schema):
    sign_out = fields.Boolean(load_default=False, metadata={"description": "Sign all their devices out."})


class RemovalQuery(Schema):
    keep_name = fields.Boolean(load_default=False, metadata={"description": "Leave it in their records."})


class Members(Struct):
    people: list[Member]


class SignInLink(QrCode):
    """It signs one device in as that `person`, and is shown only this once."""

    person: Member
    expires: datetime


class SigningIn(Struct):
    person: Member
    way: Way


class KeptLink(Struct):
    """Send `Bearer me:LINK` with the cookie to act by this `link`."""

    person: Member
    link: Link


class Removal(Struct):
    """`records` is the number that the name was erased from."""

    records: int


class Acknowledged(Struct):
    pass


def shown_link(person: Person, link: OneTimeLink) -> SignInLink:
    url = link.url(context.site_url())
    return SignInLink(url, qr_rows(url), Member.of(person), link.expires)


def _new_device(label: str = "") -> NewDevice:
    return NewDevice.asking(context.token() or "", context.idempotency_key(), label)


def _member() -> Person | None:
    """None for the organiser."""
    if visitor := not context.is_admin() and context.visitor():
        return visitor.person
    context.tablescribe().links.require_admin(context.token(), "This needs a member, or the admin key.")
    return None


def _for_organiser(person_id: UUID) -> Person:
    context.tablescribe().links.require_admin(context.token())
    return members.with_id(context.tablescribe(), person_id)


@blueprint.get("/people")
@blueprint.answers(Members)
def list_people() -> Members:
    """Every member's name (a member, or the admin key)"""
    return Members(members.everyone(context.tablescribe(), for_organiser=_member() is None))


@blueprint.post("/people")
@blueprint.arguments(PersonSchema)
@blueprint.answers(SignInLink, 201)
def invite_person(body: dict[str, Any]) -> SignInLink:
    """Claim a name for someone new, and get their invitation (a member, or the admin key)"""
    inviter, key = _member(), context.idempotency_key()
    own_key = key and f"{inviter and inviter.id} {key}"
    return shown_link(*members.invite(context.tablescribe(), body["name"], own_key))


@blueprint.patch("/people/<uuid:person_id>")
@blueprint.arguments(PersonSchema)
@blueprint.answers(Member)
def rename_person(body: dict[str, Any], person_id: UUID) -> Member:
    """Change a member's name (admin key)"""
    members.rename(context.tablescribe(), _for_organiser(person_id), body["name"])
    return Member(person_id, body["name"])


@blueprint.post("/people/<uuid:person_id>/sign-in-links")
@blueprint.arguments(LostDeviceSchema, required=False)
@blueprint.answers(SignInLink, 201)
def recover_person(body: dict[str, Any], person_id: UUID) -> SignInLink:
    """A one-time link for a member who has lost their device. It replaces the last (admin key)"""
    app, person = context.tablescribe(), _for_organiser(person_id)
    if body["sign_out"]:
        devices.sign_out(app, person)
    return shown_link(person, devices.one_time_link(app, person, "organiser"))


@blueprint.delete("/people/<uuid:person_id>")
@blueprint.arguments(RemovalQuery, location="query")
@blueprint.answers(Removal)
def remove_person(query: dict[str, Any], person_id: UUID) -> Removal:
    """Remove a member, and erase their name from every record (admin key)"""
    person = _for_organiser(person_id)
    return Removal(removal.remove(context.tablescribe(), person, not query["keep_name"], by_organiser=True))


@blueprint.get("/sign-in")
@blueprint.answers(SigningIn)
def preview_sign_in() -> SigningIn:
    """Whom a one-time link would sign in. It is not used up (that link's token)"""
    person, way = devices.bearer(context.tablescribe(), context.token() or "", _new_device().id)
    return SigningIn(Member.of(person), way)


@blueprint.post("/sign-in")
@blueprint.arguments(DeviceSchema, required=False)
@blueprint.answers(Member)
def sign_in(body: dict[str, Any]) -> Member:
    """Use a one-time link, and get a cookie. Whoever was signed in here is signed out (that link's token)"""
    app, device, before = context.tablescribe(), _new_device(body["device"]), context.visitor()
    cookies.require_own_page()
    person = devices.sign_in(app, context.token() or "", device).person
    if before and before.device != device.id:
        devices.sign_out(app, before.person, [before.device])
    cookies.give(device.secret, context.site_url())
    return Member.of(person)


@blueprint.post("/recoveries")
@blueprint.arguments(AddressSchema)
@blueprint.answers(Acknowledged)
def recover_by_mail(body: dict[str, Any]) -> Acknowledged:
    """Mail a one-time link to a member's address. The answer is the same if it is nobody's"""
    addresses.recover(context.tablescribe(), body["address"])
    return Acknowledged()


@blueprint.post("/records/<uuid:record_id>/keep")
@blueprint.arguments(KeepingSchema, required=False)
@blueprint.answers(KeptLink)
def keep_link(body: dict[str, Any], record_id: UUID) -> KeptLink:
    """Keep the caller's link in My games. With no cookie, a seat's link makes its holder a member"""
    app = context.tablescribe()
    history, link = app.glance(record_id, context.token())
    if visitor := context.visitor():
        keeping.keep(app, visitor.person, history, link)
    else:
        cookies.require_own_page()
        visitor = keeping.join(app, history, link, body["name"], device := _new_device(body["device"]))
        cookies.give(device.secret, context.site_url())
    return KeptLink(Member.of(visitor.person), link)


@blueprint.post("/lessons/<uuid:lesson_id>/keep")
@blueprint.answers(Acknowledged)
def keep_lesson(lesson_id: UUID) -> Acknowledged:
    """Keep the caller's link to a lesson in My games (that link, with a member's cookie)"""
    person = (context.visitor() or context.signed_in()).person
    keeping.keep_lesson(context.tablescribe(), person, lesson_id, context.token())
    return Acknowledged()


@blueprint.post("/events/<uuid:event_id>/keep")
@blueprint.arguments(DeviceSchema, required=False)
@blueprint.answers(KeptLink)
def keep_event_link(body: dict[str, Any], event_id: UUID) -> KeptLink:
    """Keep the caller's link to an event. With no cookie, a player's link makes its holder a member"""
    app, token = context.tablescribe(), context.token()
    if visitor := context.visitor():
        link = event_links.keep(app, visitor.person, event_id, token)
    else:
        cookies.require_own_page()
        visitor, link = event_links.join(app, event_id, token, device := _new_device(body["device"]))
        cookies.give(device.secret, context.site_url())
    return KeptLink(Member.of(visitor.person), link)
