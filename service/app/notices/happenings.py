"""What webhooks tell of, and in what words. They say no more than a spectator could see."""

import logging
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import reduce
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import PersistenceError
from msgspec import Struct

from tablescribe.domain.events import changes as event_changes
from tablescribe.domain.events.changes import Paired, Rearranged, Substituted
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.disputes import Dispute
from tablescribe.domain.record.events import evolve
from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.table.viewpoint import SeenResult
from tablescribe.service.storage.competitions import CompetitionStore
from tablescribe.service.storage.links import LinkStore
from tablescribe.service.storage.log import Change
from tablescribe.service.storage.store import RecordStore

KINDS = ("game.ended", "dispute.opened", "dispute.settled", "round.paired", "round.changed")
log = logging.getLogger(__name__)


class Happening(NamedTuple):
    kind: str
    aggregate: UUID
    version: int


class Message(Struct):
    type: str
    timestamp: datetime
    data: dict[str, object]


class Happenings:
    def __init__(self, store: RecordStore, events: CompetitionStore, links: LinkStore, site: str) -> None:
        self._store, self._events, self._links, self._site = store, events, links, site

    def among(self, changes: Mapping[UUID, Change]) -> Iterator[Happening]:
        """A record with no links came in a file of many, and nobody is playing it. It is not even read."""
        readers = {"record": self._in_record, "event": self._in_event}
        for one in self._links.among([one for one, change in changes.items() if change.kind in readers]):
            try:
                yield from readers[changes[one].kind](one, changes[one].versions)
            except PersistenceError:
                raise
            except Exception as error:
                log.warning("No webhook is told of %s: %r", one, error)

    def worded(self, kind: str, aggregate: UUID, version: int, noticed: datetime) -> Message:
        """As things stood at that version, but without any name that has been removed since."""
        if kind.startswith("round."):
            return Message(kind, noticed, self._of_round(aggregate, version))
        return self._of_record(kind, aggregate, version)

    def _of_round(self, event_id: UUID, version: int) -> dict[str, object]:
        event = reduce(event_changes.evolve, self._events.changes(event_id, 0)[:version], None)
        assert event is not None
        round_ = event.round()
        players = {number: {"number": number, "name": one.name} for number, one in event.entrants.items()}
        return {
            "event_id": event_id,
            "version": version,
            "url": f"{self._site}/events/{event_id}",
            "listed": event.listed,
            "game": event.terms.game,
            "event": event.terms.name,
            "round": round_.number,
            "tables": [
                {"table": one.table, "record": one.record, "players": [players[at] for at in one.players]}
                for one in round_.matches
            ],
            "byes": [players[one] for one, bye in round_.byes.items() if bye == "bye"],
        }

    def _in_event(self, event_id: UUID, versions: range) -> Iterator[Happening]:
        for version, change in zip(
            versions, self._events.changes(event_id, versions.start - 1), strict=False
        ):
            if isinstance(change, Paired) and not change.imported:
                yield Happening("round.paired", event_id, version)
            elif isinstance(change, Rearranged | Substituted):
                yield Happening("round.changed", event_id, version)

    def _of_record(self, kind: str, record_id: UUID, version: int) -> Message:
        history = self._store.glance(record_id).as_of(version)
        record, captions = history.record, history.captions
        data: dict[str, object] = {
            "record": record_id,
            "version": version,
            "url": f"{self._site}/records/{record_id}",
            "listed": record.listed,
            "game": record.setup.game,
            "game_title": game_title(record.setup),
            "title": captions.title,
            "event": captions.event,
            "seats": [{"id": seat, "player": captions.players.get(seat, "")} for seat in record.setup.seats],
        }
        if result := record.table.result:
            data["result"] = SeenResult.of(result, history.texts.fill)
        if kind != "game.ended":
            for dispute in _turned(history.as_of(version - 1).record, record):
                data["dispute"] = {"id": dispute.id, "entry": dispute.entry, "status": dispute.state}
        if seated := self._events.seated_at(record_id):
            data["event_id"] = seated.event
        return Message(kind, record.modified_on, data)

    def _in_record(self, record_id: UUID, versions: range) -> Iterator[Happening]:
        latest = self._store.glance(record_id).record
        if latest.parent or latest.origin or not (latest.table.result or latest.disputes):
            return
        record = self._store.record(record_id, versions.start - 1) if versions.start > 1 else None
        for recorded in self._store.events(record_id, versions.start - 1, versions[-1]):
            before, record = record, evolve(record, recorded)
            if before and _ends(before, record):
                yield Happening("game.ended", record_id, record.version)
            for dispute in _turned(before, record) if before else ():
                kind = "dispute.opened" if dispute.is_open else "dispute.settled"
                yield Happening(kind, record_id, record.version)


def _ends(before: Record, after: Record) -> bool:
    """A result that a ruling or a correction changes is told again."""
    return after.table.result not in (None, before.table.result)


def _turned(before: Record, after: Record) -> list[Dispute]:
    """Those that an event has opened, reopened on appeal, or settled. A take-back accuses nobody."""
    was_open = {one.id for one in before.disputes if one.is_open}
    return [one for one in after.disputes if one.is_open != (one.id in was_open) and not one.take_back]
