"""Starting an event, afresh or from a TRF file, changing its terms, and issuing its links."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple
from uuid import UUID, uuid4, uuid5

from eventsourcing.persistence import IntegrityError
from msgspec.structs import astuple, replace

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.domain.events.changes import Amended, Founded, evolve
from tablescribe.domain.events.competition import Competition
from tablescribe.domain.events.terms import System, Terms, points_for
from tablescribe.domain.events.tie_breaks import chosen_tie_breaks
from tablescribe.domain.kit.formats import File
from tablescribe.domain.record.delay import Delay
from tablescribe.domain.record.events import Delayed, Recaptioned
from tablescribe.domain.referee.plugins import find_game, game_named
from tablescribe.domain.table.points import Points, exact
from tablescribe.domain.wording import counted
from tablescribe.replays.notation.dates import read_date
from tablescribe.replays.trf.reader import Tournament
from tablescribe.service.app.access import OPERATOR, Issued, Role, new_link
from tablescribe.service.app.application import Retryable, Tablescribe
from tablescribe.service.app.claims import Person
from tablescribe.service.app.events import entrants
from tablescribe.service.app.events.editing import Caller, Edit, referee_for
from tablescribe.service.storage.grants import grant_row

HOLDERS: dict[str, Role] = {"organiser": "owner", "judge": "judge", "spectator": "spectator"}
PLAYERS = "players"
_EVENTS = UUID("0e7e2175-51d2-4b0e-8a55-6576656e7473")


class NewEvent(NamedTuple):
    """`points` are for a win, a draw and a loss. The rest is as in `Terms`."""

    name: str
    game: str = ""
    system: System = "swiss"
    players: Sequence[str] = ()
    rounds: int = 0
    table_size: int = 0
    options: dict[str, str] | None = None
    online: bool = False
    points: Sequence[Points] = ()
    place_points: Sequence[Points] = ()
    bye_points: Points | None = None
    tie_breaks: Sequence[str] = ()
    minutes: int = 0
    listed: bool = False
    delay: Delay = Delay()
    since: str = ""
    until: str = ""


class NewTerms(NamedTuple):
    """Whatever is None stays as it is."""

    rounds: int | None = None
    minutes: int | None = None
    listed: bool | None = None
    tie_breaks: Sequence[str] | None = None
    delay: Delay | None = None


class Founder(NamedTuple):
    """One who is `trusted` may see private records. With `once`, a repeat gets fresh links to the event."""

    app: Tablescribe
    trusted: bool = True
    league: Competition | None = None
    once: Retryable | None = None
    member: Person | None = None


class Started(NamedTuple):
    event: Competition
    issued: list[Issued]


def found(founder: Founder, new: NewEvent) -> Started:
    return _start(founder, _terms(new), "", lambda edit: entrants.admit(edit, new.players))


def import_trf(founder: Founder, file: File, game: str = "", listed: bool = False) -> Started:
    """Without the chess plugin, its games are freeform ones."""
    read = Tournament(file)
    is_freeform = not game and not find_game("chess")
    new = NewEvent(
        read.name or PurePath(file.name).stem or "Imported event",
        game or ("freeform" if is_freeform else "chess"),
        read.system,
        rounds=read.rounds,
        table_size=2,
        options={"name": "Chess"} if is_freeform else {},
        listed=listed,
    )
    terms = replace(_terms(new), points=read.points, dutch=read.dutch)

    def fill(edit: Edit) -> None:
        edit.add(*read.changes)
        # A game that has no result yet is still to be played here.
        for round_, match in edit.event.matches():
            if not match.stated and not match.is_walkover:
                edit.record_for(round_.number, match)

    return _start(founder, terms, read.heading, fill)


def amend(caller: Caller, new: NewTerms) -> Competition:
    """Listing it, or not, reaches all its records, and a delay those that are still in play."""
    caller.link.require("owner")

    def decide(edit: Edit) -> None:
        old, paired = edit.event.terms, len(edit.event.rounds)
        terms = replace(old, **{name: value for name, value in new._asdict().items() if value is not None})
        if new.tie_breaks is not None:
            terms = replace(terms, tie_breaks=chosen_tie_breaks(old.system, new.tie_breaks))
        if 0 < terms.rounds < paired:
            raise Conflict("event.rounds", f"It has had {counted(paired, 'round')} already.")
        if terms != old:
            edit.add(Amended(terms))
        for record_id in filter(None, (match.record for _, match in edit.event.matches())):
            if terms.listed != old.listed:
                writing = edit.writing(record_id)
                writing.append(Recaptioned(edit.by.id, writing.record.captions, terms.listed))
            if terms.delay != old.delay and not edit.reports[record_id].places:
                edit.writing(record_id).append(Delayed(edit.by.id, terms.delay))

    return caller.edit(decide)


def issue_links(caller: Caller, holder: str | int | None = None, revoke: bool = False) -> list[Issued]:
    """For one of `HOLDERS`, one entrant, or all `PLAYERS`; by default for the three holders.

    `revoke` stops their earlier links, and the seats that were taken with them.
    """
    caller.link.require("owner")
    app, event = caller.app, caller.event
    if holder is None or holder in HOLDERS:
        issued = [new_link(role, "") for name, role in HOLDERS.items() if holder in (None, name)]
    else:
        numbers = event.entrants if holder == PLAYERS else [event.entrant(holder).number]
        issued = [new_link("seat", str(number)) for number in numbers]
    holders = {(one.link.role, one.link.seat) for one in issued} if revoke else set()
    stale = [link for link, role, seat in app.links.store.live(event.id) if (role, seat) in holders]
    edit = Edit(app, event, caller.link)
    issued = edit.issue(issued, replacing=revoke)
    edit.save()
    for link_id in stale:
        app.links.store.revoke(event.id, link_id)
    for _, match in event.matches() if revoke else ():
        for seat, player in zip(event.terms.seats, match.players, strict=False):
            taking = ("seat", str(player)) in holders and match.record and _taker(app, match.record, seat)
            if taking and match.record:
                app.links.store.revoke(match.record, taking)
    return issued


def holder_of(event: Competition, issued: Issued) -> str:
    """A player's name, or one of `HOLDERS`."""
    link = issued.link
    return event.entrants[int(link.seat)].name if link.seat else link.role.replace("owner", "organiser")


def event_url(site: str, event_id: UUID, issued: Issued) -> str:
    page = {"judge": "/judge", "spectator": "/projector"}.get(issued.link.role, "")
    return f"{site}/events/{event_id}{page}" + (issued.token and f"#token={issued.token}")


def _taker(app: Tablescribe, record_id: UUID, seat: str) -> str:
    taking = app.store.glance(record_id).record.takings.get(seat)
    return taking.link if taking else ""


def _start(founder: Founder, terms: Terms, heading: str, fill: Callable[[Edit], object]) -> Started:
    app, trusted, league, once, member = founder
    if league and (league.terms.system != "league" or terms.system == "league"):
        raise Conflict("event.no-league", "Only a league has evenings, and an evening is no league itself.")
    event_id = uuid5(_EVENTS, ascii((once, member and member.id))) if once else uuid4()
    founded = Founded(event_id, terms, league.id if league else None, trusted, heading)
    edit, issued = (
        Edit(app, evolve(None, founded), OPERATOR),
        [new_link(role, "") for role in HOLDERS.values()],
    )
    edit.changes.append(founded)
    fill(edit)
    edit.issue(issued)
    if member:
        edit.also([grant_row(member.id, event_id, "event", astuple(issued[0].link))])
    with suppress(IntegrityError):
        edit.save()
        return Started(edit.event, issued)
    event = app.events.store.get(event_id)
    return Started(event, issue_links(Caller(app, event, OPERATOR)))


def _terms(new: NewEvent) -> Terms:
    if not new.name.strip():
        raise Malformed("event.name", "An event needs a name.")
    if not new.game and new.system != "league":
        raise Malformed("event.game", "Say which game is played. Only a league can count every game.")
    if (new.since or new.until) and new.system != "league":
        raise Malformed("event.season", "Only a league has a season.")
    since, until = (day and read_date(day) for day in (new.since, new.until))
    if until and since > f"{until}~":
        raise Malformed("event.season", "The season ends before it begins.")
    if len(new.points) not in (0, 3):
        raise Malformed("event.points", "Give three numbers of points: for a win, a draw and a loss.")
    places = tuple(map(exact, new.place_points))
    points = points_for(*(new.points or ((places[0], places[0] / 2) if places else ())))
    game, seats = _game_and_seats(new)
    terms = Terms(
        name=new.name,
        game=game,
        system=new.system,
        seats=seats,
        points=points if new.bye_points is None else points | {"bye": exact(new.bye_points)},
        tie_breaks=chosen_tie_breaks(new.system, new.tie_breaks),
        options=dict(new.options or {}),
        online=new.online,
        rounds=new.rounds,
        place_points=places,
        minutes=new.minutes,
        listed=new.listed,
        delay=new.delay,
        since=since,
        until=until,
    )
    if game:
        referee_for(terms, terms.table_size)
    return terms


def _game_and_seats(new: NewEvent) -> tuple[str, tuple[str, ...]]:
    if not new.game:
        return "", ()
    game = game_named(new.game)
    size = new.table_size or max(game.seat_counts[0], 2)
    if size < 2:
        raise Malformed("event.table-size", "A table seats at least two.")
    game.require_seat_count(size)
    has_enough = size <= len(game.seat_ids)
    return game.id, game.seat_ids[:size] if has_enough else tuple(f"p{n}" for n in range(1, size + 1))
