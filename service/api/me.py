"""Routes for whoever is signed in. Each needs the cookie, and `Authorization: Bearer me`."""

from typing import Any
from uuid import UUID

from flask import Response
from marshmallow import Schema, fields
from msgspec import Struct

from tablescribe.service.api import context, cookies
from tablescribe.service.api.fields import TokenQuery, Words, whole_number
from tablescribe.service.api.people import (
    Acknowledged,
    AddressSchema,
    Removal,
    RemovalQuery,
    SignInLink,
    shown_link,
)
from tablescribe.service.api.responses import Routes, event_stream
from tablescribe.service.app.access import Link, by_usefulness, link_of
from tablescribe.service.app.people import addresses, devices, games, keeping, members, removal
from tablescribe.service.app.people.devices import Device
from tablescribe.service.app.people.games import MyGames
from tablescribe.service.live.inboxes import Inbox, Waiting, message_of

blueprint = Routes("me", __name__, description="My games and my devices. Send the cookie, and `Bearer me`.")


class ChangeMeSchema(Schema):
    name = Words()
    wants_mail = fields.Boolean(metadata={"description": "Whether to be mailed what waits."})


class CodeSchema(Schema):
    code = Words(required=True)


class MyGamesQuery(Schema):
    start = whole_number(load_default=0)
    limit = whole_number(1, 200, load_default=30)


class Me(Struct):
    """`new_mail` is an address that waits for its code. Unless the `server_mails`, none can be given."""

    id: UUID
    name: str
    mail: str
    new_mail: str
    wants_mail: bool
    server_mails: bool
    devices: list[Device]


class HeldLinks(Struct):
    """The most useful first. A seat is `news` until it is accepted."""

    links: list[Link]
    news: bool


def _me() -> Me:
    app, visitor = context.tablescribe(), context.signed_in()
    return Me(*visitor.person, bool(app.settings.mail), devices.devices_of(app, visitor))


def _waiting() -> Waiting:
    notices, person = context.tablescribe().notices, context.signed_in().person
    notices.catch_up()
    return Waiting(notices.of(person.id))


@blueprint.get("/me")
@blueprint.answers(Me)
def get_me() -> Me:
    """Who is signed in, and on which devices. It renews the cookie"""
    me = _me()
    if secret := context.device_secret():
        cookies.give(secret, context.site_url())
    return me


@blueprint.patch("/me")
@blueprint.arguments(ChangeMeSchema)
@blueprint.answers(Me)
def change_me(body: dict[str, Any]) -> Me:
    """Change your name, or whether you are mailed what waits"""
    app, person = context.tablescribe(), context.signed_in().person
    if "name" in body:
        members.rename(app, person, body["name"])
    if "wants_mail" in body:
        addresses.ask_for_notices(app, person, body["wants_mail"])
    return _me()


@blueprint.delete("/me")
@blueprint.arguments(RemovalQuery, location="query")
@blueprint.answers(Removal)
def remove_me(query: dict[str, Any]) -> Removal:
    """Leave for good, and erase your name from your records"""
    person = context.signed_in().person
    erased = removal.remove(context.tablescribe(), person, not query["keep_name"], by_organiser=False)
    cookies.take_back(context.site_url())
    return Removal(erased)


@blueprint.put("/me/mail")
@blueprint.arguments(AddressSchema)
@blueprint.answers(Me)
def give_address(body: dict[str, Any]) -> Me:
    """Give a mail address, to which a code is sent"""
    addresses.give(context.tablescribe(), context.signed_in().person, body["address"])
    return _me()


@blueprint.post("/me/mail/code")
@blueprint.arguments(CodeSchema)
@blueprint.answers(Me)
def confirm_address(body: dict[str, Any]) -> Me:
    """Show that the address is yours"""
    addresses.confirm(context.tablescribe(), context.signed_in().person, body["code"])
    return _me()


@blueprint.delete("/me/mail")
@blueprint.answers(Me)
def forget_address() -> Me:
    """Erase your mail address"""
    addresses.forget(context.tablescribe(), context.signed_in().person)
    return _me()


@blueprint.post("/me/sign-in-links")
@blueprint.answers(SignInLink, 201)
def add_device() -> SignInLink:
    """A one-time link for another device of yours. It replaces the last"""
    person = context.signed_in().person
    return shown_link(person, devices.one_time_link(context.tablescribe(), person, "device"))


@blueprint.delete("/me/devices/<device_id>")
@blueprint.answers(Acknowledged)
def sign_out(device_id: str) -> Acknowledged:
    """Sign one of your devices out"""
    visitor = context.signed_in()
    devices.sign_out(context.tablescribe(), visitor.person, [device_id])
    if device_id == visitor.device:
        cookies.take_back(context.site_url())
    return Acknowledged()


@blueprint.get("/me/games")
@blueprint.arguments(MyGamesQuery, location="query")
@blueprint.answers(MyGames)
def list_my_games(query: dict[str, Any]) -> MyGames:
    """What waits for you, and your games, lessons and figures"""
    return games.my_games(context.tablescribe(), context.signed_in().person, **query)


@blueprint.get("/me/games/<uuid:record_id>")
@blueprint.answers(HeldLinks)
def list_held_links(record_id: UUID) -> HeldLinks:
    """The links that you hold to a record. Send `Bearer me:LINK` to its routes to act by one"""
    held = keeping.held_in(context.tablescribe(), context.signed_in().person, record_id)
    return HeldLinks(by_usefulness(map(link_of, held)), any(one.news and one.seat for one in held))


@blueprint.post("/me/games/<uuid:record_id>/accept")
@blueprint.answers(Acknowledged)
def accept_seat(record_id: UUID) -> Acknowledged:
    """Say that you have seen an invitation, its refusal or a pairing; or with an event's id, a bye"""
    keeping.accept(context.tablescribe(), context.signed_in().person, record_id)
    return Acknowledged()


@blueprint.post("/me/games/<uuid:record_id>/decline")
@blueprint.answers(Acknowledged)
def decline_seat(record_id: UUID) -> Acknowledged:
    """Give up a seat that somebody gave you, and take your name off it"""
    keeping.decline(context.tablescribe(), context.signed_in().person, record_id)
    return Acknowledged()


@blueprint.get("/me/waiting")
@blueprint.answers(Waiting)
def list_waiting() -> Waiting:
    """What waits for you, the most pressing first"""
    return _waiting()


@blueprint.get("/me/stream")
@blueprint.arguments(TokenQuery, location="query")
@blueprint.answers_with("text/event-stream")
def stream_waiting(query: dict[str, Any]) -> Response:
    """Follow what waits for you, as Server-Sent Events. Each `waiting` event has the whole list"""
    first = message_of(_waiting())
    return event_stream(Inbox(context.signed_in().person.id, context.token() or "", first), first)
