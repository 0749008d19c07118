"""What waits for each person. A follower works it out for the records in which somebody holds a link."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from threading import Lock
from typing import get_args
from uuid import UUID

from eventsourcing.persistence import IntegrityError
from msgspec import Struct

from tablescribe.domain.errors import TablescribeError
from tablescribe.domain.people.waiting import Wait, WaitKind, waits_for
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.history import History
from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.table.results import Sides, placings
from tablescribe.domain.wording import listed, title
from tablescribe.service.app.claims import People
from tablescribe.service.storage.followers import Followers
from tablescribe.service.storage.grants import Grant, Standing, standing_row
from tablescribe.service.storage.log import Log
from tablescribe.service.storage.store import RecordStore

FOLLOWER = "notices"
AT_ONCE = 1_000
HEADINGS: dict[WaitKind, str] = {
    "pairing": "You are paired",
    "dispute": "A dispute needs you",
    "invitation": "You are invited",
    "move": "Your turn",
    "sign-off": "Sign off the result",
}
log = logging.getLogger(__name__)


class Notice(Struct):
    """`page` is where to answer it, and `link` the one to answer with. Asked again, it has another `id`."""

    id: str
    kind: WaitKind
    heading: str
    about: str
    record: UUID
    link: str
    page: str


class Notices:
    def __init__(self, store: RecordStore, events: Log, followers: Followers, people: People) -> None:
        self._store, self._log, self._followers, self._people = store, events, followers, people
        self._following = Lock()

    def catch_up(self, on_progress: Callable[[int, int], object] = lambda position, head: None) -> int:
        """Gives the number of the last turn. Of the log it reads no event, but only whose each is."""
        grants, head = self._people.grants, self._log.head()
        with self._following:
            while True:
                turn, unread = self._followers.next_turn(FOLLOWER), grants.unread(AT_ONCE)
                if not unread and (turn.position >= head or not grants.exist()):
                    return turn.number - 1
                on_progress(turn.position, head)
                # At first every grant is unread, and nothing before them concerns anybody.
                changed, position = self._log.versions_after(turn.position or head, AT_ONCE)
                by_record = defaultdict[UUID, list[Grant]](list)
                for grant in {*unread, *grants.to(changed, revoked_too=True)}:
                    by_record[grant.opened].append(grant)
                rows = [
                    standing_row(grant, standing, turn.number, int(time.time()))
                    for held in by_record.values()
                    for grant, standing in self._standings(held)
                ]
                try:
                    self._people.store.write(turn.claim(position), *rows)
                except IntegrityError:
                    if self._followers.next_turn(FOLLOWER) == turn:
                        raise

    def of(self, person_id: UUID) -> list[Notice]:
        """As of the follower's last turn, the most pressing first."""
        notices: dict[tuple[UUID, str, int], Notice] = {}
        # Someone who both plays and hosts is told once, as the player.
        for grant in sorted(self._people.grants.waiting(person_id), key=lambda one: not one.seat):
            about = _about(self._store.glance(grant.opened), grant.seat)
            for wait in grant.waits:
                notices.setdefault((grant.opened, wait.kind, wait.dispute), _notice(grant, wait, about))
        return sorted(notices.values(), key=lambda one: get_args(WaitKind).index(one.kind))

    def _standings(self, held: list[Grant]) -> Iterator[tuple[Grant, Standing]]:
        record = None
        if held[0].kind == "record":
            try:
                record = self._store.glance(held[0].opened).record
            except TablescribeError as error:
                log.warning("Nobody is told of record %s: %s", held[0].opened, error)
        hosts = {one.person for one in held if one.role == "owner"}
        players = {one.person for one in held if one.seat}
        for grant in held:
            # A host who plays has invited themself, and is no judge of their own game.
            is_both = grant.person in hosts & players
            yield grant, _standing(record, grant, is_both) if record else Standing()


def _standing(record: Record, grant: Grant, hosts_and_plays: bool) -> Standing:
    if record.withdrawn or record.is_lost_to(grant.seat, grant.link):
        return Standing()
    has_seen = grant.seat in record.takings or (hosts_and_plays and grant.news == "invitation")
    waits = tuple(waits_for(record, grant.role, grant.seat, "" if has_seen else grant.news))
    if hosts_and_plays and not grant.seat:
        waits = ()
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
    heading = ", ".join(filter(None, [captions.event, captions.title])) or game_title(setup)
    return f"{heading}, with {listed(others)}" if others else heading


def _notice(grant: Grant, wait: Wait, about: str) -> Notice:
    page = f"/records/{grant.opened}" + (f"/disputes/{wait.dispute}" if wait.dispute else "/play")
    notice_id = f"{grant.opened}.{wait.kind}.{wait.since}"
    return Notice(notice_id, wait.kind, HEADINGS[wait.kind], about, grant.opened, grant.link, page)
