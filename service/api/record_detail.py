"""A record as every route describes it, with its links when they are new."""

from datetime import datetime
from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict

from tablescribe.domain.record.aggregate import Parent
from tablescribe.domain.record.delay import Delay
from tablescribe.domain.record.history import History
from tablescribe.domain.referee.plugins import Plugin, find_game
from tablescribe.domain.table.setup import ChanceMode, RefereeMode
from tablescribe.domain.table.viewpoint import SeenResult
from tablescribe.replays.archive.receipts import Receipt, receipt_for
from tablescribe.replays.formats.registry import writers_of
from tablescribe.replays.tutoring.review import is_reviewable
from tablescribe.replays.tutoring.thinking import levels_of
from tablescribe.replays.viewing.heading import Heading, heading_of
from tablescribe.service.api import context
from tablescribe.service.app.access import Issued, Link, Role
from tablescribe.service.app.hinting import Hints, hints_in
from tablescribe.service.app.records import Created
from tablescribe.service.app.seating import Seating, seating


class OwnFormat(Struct):
    """A kind of file that only this game is exported as."""

    id: str
    suffix: str


class Caller(Struct):
    """The link that asked: the seats that it acts for, the viewpoints it may take, and its usual one."""

    link: str
    role: Role
    seats: tuple[str, ...]
    viewpoints: tuple[str, ...]
    viewpoint: str
    seating: Seating | None


class RecordDetail(Heading, kw_only=True):
    """`length` is the number of the last frame. `tracks` are the counters that are scores.

    A copy from an archive is `read_only`. `taken` are the seats of an online game that have been taken.
    `event_id` is set on the record of a table that an event has paired.
    `bots` has the level of each seat that the machine plays, out of the game's `levels`.
    """

    id: UUID
    event: str
    event_id: UUID | None
    played: str
    location: str
    source: str
    rated: bool
    refereed_by: Plugin | None
    formats: list[OwnFormat]
    referee: RefereeMode
    chance: ChanceMode
    seed_commitment: str
    listed: bool
    delay: Delay | None
    closed: bool
    withdrawn: bool
    read_only: bool
    taken: list[str]
    bots: dict[str, str]
    levels: tuple[str, ...]
    hints: Hints
    reviewable: bool
    open_disputes: int
    result: SeenResult | None
    version: int
    length: int
    created: datetime
    updated: datetime
    receipt: Receipt
    parent: Parent | None
    you: Caller


class NewLink(Struct):
    id: str
    role: Role
    seat: str
    token: str
    url: str


class NewRecord(RecordDetail, kw_only=True):
    links: list[NewLink]


def detail_of(history: History, link: Link) -> RecordDetail:
    record, setup = history.record, history.record.setup
    captions, result = history.captions, record.table.result
    seated = context.tablescribe().events.store.seated_at(record.id)
    game = find_game(setup.game)
    return RecordDetail(
        **asdict(heading_of(setup, captions)),
        id=record.id,
        event=captions.event,
        event_id=seated.event if seated else None,
        played=captions.played,
        location=captions.location,
        source=captions.source,
        rated=captions.rated,
        refereed_by=record.refereed_by,
        formats=[OwnFormat(one.id, one.suffixes[0]) for one in writers_of(setup.game).values()],
        referee=setup.referee,
        chance=setup.chance,
        seed_commitment=record.seed_commitment,
        listed=record.listed,
        delay=record.holding.delay if record.holding else None,
        closed=record.closed,
        withdrawn=record.withdrawn,
        read_only=record.origin is not None,
        taken=list(record.takings) if record.guards_seats else [],
        bots=record.machines,
        levels=levels_of(game) if game else (),
        hints=hints_in(record),
        reviewable=is_reviewable(record),
        open_disputes=sum(dispute.is_open for dispute in record.disputes),
        result=SeenResult.of(result, history.texts.fill) if result else None,
        version=record.version,
        length=record.length,
        created=record.created_on,
        updated=record.modified_on,
        receipt=receipt_for(record),
        parent=record.parent,
        you=Caller(
            link.id,
            link.role,
            link.acts_for(record),
            link.viewpoints(record),
            link.usual_viewpoint(record),
            seating(record, link),
        ),
    )


def shown_once(record_id: UUID, issued: list[Issued]) -> list[NewLink]:
    site = context.site_url()
    return [
        NewLink(one.link.id, one.link.role, one.link.seat, one.token, one.url(site, record_id))
        for one in issued
    ]


def to_its_owner(created: Created) -> NewRecord:
    """A member who makes a record holds its owner's link from the start."""
    history, issued = created
    if (person := context.person()) and not history.record.parent:
        context.tablescribe().people.grant(person, history.record.id, "record", issued[0].link)
    detail = detail_of(history, issued[0].link)
    return NewRecord(**asdict(detail), links=shown_once(detail.id, issued))
