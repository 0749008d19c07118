"""In an online game a seat becomes its taker's alone, and any other sight of its secrets shows to them."""

from typing import Literal

from msgspec import Struct

from tablescribe.domain.errors import Conflict, Forbidden
from tablescribe.domain.record.aggregate import Record, look_in
from tablescribe.domain.record.history import History
from tablescribe.domain.record.seating import SeatTaken
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import find_game
from tablescribe.domain.table.viewpoint import ALL
from tablescribe.service.app.access import Issued, Link, new_link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.storage.links import link_rows

Hold = Literal["free", "yours", "taken"]


class Look(Struct):
    """Another link saw this seat's secrets, last at the position of that version."""

    by: str
    version: int


class Seating(Struct):
    """What a link is to its seat. `used_before` says that a link to it was used before it was taken."""

    hold: Hold
    used_before: bool
    looks: list[Look]


def seating(record: Record, link: Link) -> Seating | None:
    """None where no seat is taken: at a real table, and once nothing is secret."""
    if link.role != "seat" or not record.guards_seats:
        return None
    taking = record.takings.get(link.seat)
    hold: Hold = "free"
    if taking:
        hold = "yours" if link.id == taking.link else "taken" if link.id in taking.earlier else "free"
    seen = ((*look_in(key), version) for key, version in record.looks.items())
    looks = [Look(by, version) for by, whose, version in seen if whose in (link.seat, ALL) and by != link.id]
    is_open = (game := find_game(record.setup.game)) and not game.has_secrets
    return Seating(hold, bool(taking and taking.used_before), [] if is_open else looks)


def take(app: Tablescribe, history: History, link: Link, token: str | None) -> History:
    """Gives the seat to a new link with the taker's own token, so a lost answer can be asked for again.

    With no `token` it goes to the link itself, which a member holds on all their devices.
    Only a link that was issued since can take it from them, as when a phone is lost.
    """
    link.require("seat")
    store, record_id = app.links.store, history.record.id
    taker = new_link("seat", link.seat).link if token else link

    def change(writing: Writing) -> None:
        record, held = writing.record, seating(writing.record, link)
        if held is None:
            raise Conflict("seat.not-guarded", "Seats are taken only in an online game that is being played.")
        known, taking = token and store.find(record_id, token), record.takings.get(link.seat)
        if taking and taking.link == (known[0] if known else taker.id):
            return
        if known or held.hold != "free":
            raise Conflict("seat.taken", "This seat has been taken on another device.")
        # The link of an event's player is none of the record's own.
        others = dict.fromkeys(one for one in (*app.links.live(record), link) if one != taker)
        earlier = tuple(one.id for one in others if one.seat == link.seat)
        writing.append(SeatTaken(taker.id, link.seat, earlier, store.was_used(record_id, link.seat)))

    rows = link_rows(record_id, [Issued(taker, token).stored]) if token else []
    return app.write(record_id, change, also=rows).history


def shut_others_out(app: Tablescribe, record: Record, link: Link) -> None:
    """Revokes every other link to the taker's seat."""
    if (held := seating(record, link)) is None or held.hold != "yours":
        raise Forbidden("link.role", "Only whoever has taken a seat can stop its other links.")
    for other in app.links.live(record):
        if other.seat == link.seat and other.id != link.id:
            app.links.revoke(record, other.id)
