"""What waits for each person. A follower works it out for the records in which somebody holds a link."""

import logging
import time
from collections import defaultdict
from collections.abc import Container, Iterator
from threading import Lock
from typing import get_args
from uuid import UUID

from eventsourcing.persistence import PersistenceError
from msgspec import Struct

from tablescribe.domain.events.waiting import waits_for_officials, waits_in
from tablescribe.domain.people.waiting import Wait, WaitKind, waits_for
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.history import History
from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.table.results import Sides, placings
from tablescribe.domain.wording import listed, title
from tablescribe.service.app.access import JUDGES
from tablescribe.service.app.background import OnProgress
from tablescribe.service.app.claims import People
from tablescribe.service.app.competitions import Competitions
from tablescribe.service.storage.followers import Followers
from tablescribe.service.storage.grants import Grant, Standing, standing_row
from tablescribe.service.storage.log import Log
from tablescribe.service.storage.store import RecordStore

FOLLOWER = "notices"
AT_ONCE = 1_000
HEADINGS: dict[WaitKind, str] = {
    "call": "A table calls a judge",
    "pairing": "You are paired",
    "bye": "You have no game this round",
    "result": "Confirm the result",
    "dispute": "A dispute needs you",
    "invitation": "You are invited",
    "move": "Your turn",
    "declined": "Your invitation was declined",
    "sign-off": "Sign off the result",
}
logger = logging.getLogger(__name__)


class Notice(Struct):
    """It is of a record, or of an event. `page` is where to answer it, by that `link` or else by any.

    Asked again, it has another `id`.
    """

    id: str
    kind: WaitKind
    heading: str
    about: str
    of: UUID
    link: str
    page: str


class Notices:
    def __init__(
        self, store: RecordStore, events: Competitions, log: Log, followers: Followers, people: People
    ) -> None:
        self._store, self._events, self._people = store, events, people
        self._log, self._followers = log, followers
        self._following = Lock()

    def catch_up(self, on_progress: OnProgress = lambda position, head: None) -> int:
        """Gives the number of the last turn. Of the log it reads no event, but only whose each is."""
        grants, head = self._people.grants, self._log.head()
        with self._following:
            while True:
                turn, unread = self._followers.next_turn(FOLLOWER), set(grants.unread(AT_ONCE))
                if not unread and (turn.position >= head or not grants.exist()):
                    return turn.number - 1
                on_progress(turn.position, head)
                # At first every grant is unread, and nothing before them concerns anybody.
                changed, position = self._log.versions_after(turn.position or head, AT_ONCE)
                by_record = defaultdict[UUID, list[Grant]](list)
                for grant in {*unread, *grants.to(changed, revoked_too=True), *grants.officiating(changed)}:
                    by_record[grant.opened].append(grant)
                rows = [
                    standing_row(grant, standing, turn.number, int(time.time()))
                    for held in by_record.values()
                    for grant, standing in self._standings(held, unread)
                ]
                self._followers.commit(turn, position, rows)

    def of(self, person_id: UUID) -> list[Notice]:
        """As of the follower's last turn, the most pressing first."""
        notices: dict[tuple[UUID, str, int, int], Notice] = {}
        # Someone who both plays and hosts is told once, as the player.
        for grant in sorted(self._people.grants.waiting(person_id), key=lambda one: not one.seat):
            for wait in grant.waits:
                key = (grant.opened, wait.kind, wait.number, wait.table)
                notices.setdefault(key, self._notice(grant, wait))
        return sorted(notices.values(), key=lambda one: get_args(WaitKind).index(one.kind))

    def _notice(self, grant: Grant, wait: Wait) -> Notice:
        link, page = grant.link, f"/events/{grant.opened}"
        notice_id = f"{grant.opened}.{wait.kind}.{wait.since}"
        if grant.kind == "event":
            about = f"{self._events.store.get(grant.opened).terms.name}, round {wait.since}"
            if wait.table:
                about, page = f"Table {wait.table}, {about}", f"{page}/judge"
                notice_id += f".{wait.table}.{wait.number}"
        else:
            history = self._store.glance(grant.opened)
            about = _title_of(history) if wait.kind == "declined" else _about(history, grant.seat)
            pages = {"dispute": f"disputes/{wait.number}", "declined": "links"}
            page = f"/records/{grant.opened}/{pages.get(wait.kind, 'play')}"
            if wait.kind == "pairing" and (event_id := self._hall_of(history.record)):
                link, page = "", f"/events/{event_id}"
        return Notice(notice_id, wait.kind, HEADINGS[wait.kind], about, grant.opened, link, page)

    def _hall_of(self, record: Record) -> UUID | None:
        """The event at one of whose real tables it is played. Its players give their results there."""
        seated = record.setup.chance == "table" and self._events.store.seated_at(record.id)
        return seated.event if seated else None

    def _standings(self, held: list[Grant], unread: Container[Grant]) -> list[tuple[Grant, Standing]]:
        """Of the grants to one thing, those that need writing."""
        waits: dict[Grant, tuple[Wait, ...]] = dict.fromkeys(held, ())
        try:
            if held[0].kind == "record":
                return list(self._in_record(self._store.glance(held[0].opened).record, held))
            if held[0].kind == "event":
                waits |= self._in_event(held)
        except PersistenceError:
            raise
        except Exception as error:
            # One damaged record, or one broken plugin, must not keep everyone from their games.
            logger.warning("Nobody is told of %s: %r", held[0].opened, error)
        return [(one, Standing(waits[one])) for one in held if one in unread or waits[one] != one.waits]

    def _in_event(self, held: list[Grant]) -> Iterator[tuple[Grant, tuple[Wait, ...]]]:
        event = self._events.store.get(held[0].opened)
        for grant in held:
            if grant.role in JUDGES:
                yield grant, tuple(waits_for_officials(event, self._events.reports(event)))
            elif grant.seat:
                yield grant, tuple(waits_in(event, int(grant.seat), grant.news))

    def _in_record(self, record: Record, held: list[Grant]) -> Iterator[tuple[Grant, Standing]]:
        hosts = {one.person for one in held if one.role == "owner"}
        players = {one.person for one in held if one.seat}
        for grant in held:
            # A host who plays has invited themself, and is no judge of their own game.
            standing = _standing(record, grant, grant.person in hosts & players)
            if any(wait.kind == "sign-off" for wait in standing.waits) and self._hall_of(record):
                standing = standing._replace(waits=())
            yield grant, standing


def _standing(record: Record, grant: Grant, hosts_and_plays: bool) -> Standing:
    if record.withdrawn or record.is_lost_to(grant.seat, grant.link):
        return Standing()
    has_seen = grant.seat in record.takings or (hosts_and_plays and grant.news == "invitation")
    waits = tuple(waits_for(record, grant.role, grant.seat, "" if has_seen else grant.news))
    if hosts_and_plays and not grant.seat:
        waits = tuple(one for one in waits if one.kind != "dispute")
    active, game = int(record.modified_on.timestamp()), game_title(record.setup)
    return Standing(waits, active, game, _outcome(record, grant.seat))


def _outcome(record: Record, seat: str) -> str:
    result = record.table.result
    if result is None:
        return "over" if record.closed else ""
    out = {one: order for order, one in enumerate(record.table.eliminated)}
    placing = placings(Sides.of(record.setup), result, {}, out).get(seat)
    return (placing and placing.outcome) or "over"


def _about(history: History, seat: str) -> str:
    setup, captions = history.record.setup, history.captions
    others = [captions.players.get(one) or title(one) for one in setup.seats if one != seat]
    return _title_of(history) + (f", with {listed(others)}" if others else "")


def _title_of(history: History) -> str:
    captions = history.captions
    return ", ".join(filter(None, [captions.event, captions.title])) or game_title(history.record.setup)
