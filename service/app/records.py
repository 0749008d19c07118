"""Making records, captioning them and managing their links."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import IntegrityError
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict
from tablescribe.domain.kit.editions import read_edition
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.delay import Delay
from tablescribe.domain.record.events import Delayed, Recaptioned, Restored, Withdrawn
from tablescribe.domain.record.history import History
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.setup import ChanceMode, RefereeMode
from tablescribe.replays.notation.dates import read_date
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import GameFile
from tablescribe.service.app.access import ADMIN, ANYONE, Issued, Link, Role
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.machine_seats import automate
from tablescribe.service.storage.store import Alongside


class NewGame(NamedTuple):
    """Each of the `seats` is an id and a player's name. `edition` is TOML."""

    game: str
    seats: Sequence[tuple[str, str]] = ()
    options: dict[str, str] | None = None
    edition: str = ""
    referee: RefereeMode = "enforce"
    chance: ChanceMode = "server"
    await_seats: bool = False
    title: str = ""
    event: str = ""
    played: str = ""
    listed: bool = False
    bots: Mapping[str, str] = {}


class NewCaptions(NamedTuple):
    """Whatever is None stays as it is, and so does the player of a seat that is left out."""

    title: str | None = None
    event: str | None = None
    played: str | None = None
    listed: bool | None = None
    players: Mapping[str, str] = {}
    location: str | None = None
    delay: Delay | None = None
    rated: bool | None = None


class Created(NamedTuple):
    """A new record and its first links, of which the owner's comes first."""

    history: History
    issued: list[Issued]


class Watcher(Struct):
    """`link` is the public id of a link, and `streams` how many it has open."""

    link: str
    role: Role
    seat: str
    streams: int


def added(app: Tablescribe, writing: Writing, also: Alongside = ()) -> Created:
    """A record whose id is stored already is a repeat of its creation, and gets fresh links."""
    try:
        return Created(History(writing.record, app.store), app.add(writing, also))
    except IntegrityError:
        history = app.store.history(writing.record.id)
        return Created(history, app.issue(history))


def create(app: Tablescribe, new: NewGame, record_id: UUID | None = None) -> Created:
    game, seats = game_named(new.game), [seat for seat, _ in new.seats]
    edition, has_players = read_edition(new.edition), any(player for _, player in new.seats)
    setup = game.new_setup(seats, new.options, edition, new.referee, new.chance, has_players)
    captions = Captions(new.title, new.event, _day(new.played), dict(new.seats))
    writing = Writing.create(
        Referee(setup, game), captions, new.listed, await_seats=new.await_seats, record_id=record_id
    )
    automate(writing, new.bots)
    return added(app, writing)


def import_game(app: Tablescribe, file: GameFile, listed: bool) -> Record:
    """With no links."""
    app.store.save(writing := record_of(file, listed))
    return writing.record


def recaption(app: Tablescribe, history: History, link: Link, new: NewCaptions) -> History:
    link.require("owner")
    history.record.setup.require_seats(*new.players)
    if new.rated and history.record.machines:
        raise Conflict("rated.machine", "A game that the machine has played in cannot be rated.")
    if not link.runs_the_server:
        app.people.require_unclaimed(history, new.players)

    def change(writing: Writing) -> None:
        old = writing.record.captions
        captions = replace(
            old,
            players=old.players | {seat: writing.text(name) for seat, name in new.players.items()},
            title=old.title if new.title is None else writing.text(new.title),
            event=old.event if new.event is None else writing.text(new.event),
            played=old.played if new.played is None else _day(new.played),
            location=old.location if new.location is None else writing.text(new.location),
            rated=old.rated if new.rated is None else new.rated,
        )
        listed = writing.record.listed if new.listed is None else new.listed
        if new._replace(delay=None) != NewCaptions() or new.delay is None:
            writing.append(Recaptioned(link.id, captions, listed))
        if new.delay is not None:
            writing.append(Delayed(link.id, new.delay))

    return app.write(history.record.id, change).history


def withdraw(app: Tablescribe, record_id: UUID, link: Link, withdrawn: bool = True) -> History:
    """Takes a record out of every list and statistic, or puts it back. Repeating either changes nothing."""
    link.require("owner")

    def change(writing: Writing) -> None:
        if writing.record.withdrawn != withdrawn:
            writing.append(Withdrawn(link.id) if withdrawn else Restored(link.id))

    return app.write(record_id, change).history


def live_links(app: Tablescribe, history: History, link: Link) -> list[Link]:
    link.require("owner")
    return app.links.live(history.record)


def issue_links(
    app: Tablescribe, history: History, link: Link, holder: str | None = None, revoke: bool = False
) -> list[Issued]:
    link.require("owner")
    return app.issue(history, holder, revoke)


def revoke_link(app: Tablescribe, history: History, link: Link, link_id: str) -> list[Link]:
    """Gives the links that still work."""
    link.require("owner")
    app.links.revoke(history.record, link_id)
    return app.links.live(history.record)


def watchers_of(app: Tablescribe, record: Record) -> list[Watcher]:
    streams, links = app.audience.of(record.id), (ADMIN, *app.links.live(record), ANYONE)
    return [Watcher(one.id, one.role, one.seat, streams[one.id]) for one in links if streams[one.id]]


def _day(written: str) -> str:
    return written and read_date(written)
