"""Histories for a follower, which has some of the log's events in hand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.events import Recorded, project
from tablescribe.domain.record.history import History
from tablescribe.domain.record.photographs import Picture
from tablescribe.domain.record.proof_events import Sealed
from tablescribe.domain.record.texts import Text
from tablescribe.service.storage.store import RecordStore
from tablescribe.service.storage.texts import texts_of


class Glances:
    """A record that lies among the events from its creation to its seal is read from them alone."""

    def __init__(self, store: RecordStore, events: Sequence[StoredEvent]) -> None:
        self._store, sealed = store, Sealed.topic()
        rows = defaultdict[UUID, list[StoredEvent]](list)
        for event in events:
            assert isinstance(event.originator_id, UUID)
            rows[event.originator_id].append(event)
        self._events: dict[UUID, list[Recorded]] = {}
        for record_id, its in rows.items():
            if its[0].originator_version == 1 and its[-1].topic == sealed:
                # One that cannot be read says so when it is asked for.
                with suppress(Exception):
                    self._events[record_id] = list(map(store.mapper.to_domain_event, its))

    def __call__(self, record_id: UUID) -> History:
        record = project(None, self._events.get(record_id, ()))
        return History(record, self) if record else self._store.glance(record_id)

    def events(self, record_id: UUID, after: int, until: int) -> Iterable[Recorded]:
        return self._events[record_id][after:until]

    def record(self, record_id: UUID, version: int) -> Record:
        return self._store.record(record_id, version)

    def texts(self, record_id: UUID) -> Mapping[str, Text]:
        return self._texts.get(record_id.bytes, {})

    def pictures(self, record_id: UUID) -> Mapping[str, Picture]:
        return self._store.pictures(record_id)

    @cached_property
    def _texts(self) -> dict[bytes, dict[str, Text]]:
        return texts_of(self._store.database, list(self._events))
