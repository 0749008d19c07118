"""What webhooks tell of, and in what words. They say no more than a spectator of the record could see."""

import logging
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.errors import TablescribeError
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.disputes import Dispute
from tablescribe.domain.record.events import evolve
from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.table.viewpoint import SeenResult
from tablescribe.service.storage.links import LinkStore
from tablescribe.service.storage.log import Change
from tablescribe.service.storage.store import RecordStore

KINDS = ("game.ended", "dispute.opened", "dispute.settled")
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
    def __init__(self, store: RecordStore, links: LinkStore, site: str) -> None:
        self._store, self._links, self._site = store, links, site

    def among(self, changes: Mapping[UUID, Change]) -> Iterator[Happening]:
        """A record with no links came in a file of many, and nobody is playing it. It is not even read."""
        records = [one for one, change in changes.items() if change.kind == "record"]
        for record_id in self._links.among(records):
            try:
                yield from self._in_record(record_id, changes[record_id].versions)
            except TablescribeError as error:
                log.warning("No webhook is told of record %s: %s", record_id, error)

    def worded(self, kind: str, record_id: UUID, version: int) -> Message:
        """As things stood at that version, but without any name that has been removed since."""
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
