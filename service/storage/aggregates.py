"""The small aggregates, such as lessons: their events as rows of the log, and their state from those.

Records have a store of their own, for the sake of their hash chain, snapshots and cache.
"""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar
from uuid import UUID

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent
from msgspec import Struct

from tablescribe.domain.errors import Conflict
from tablescribe.service.storage.database import EVENTS_TABLE, Database, Statement

E = TypeVar("E", bound=Struct)
S = TypeVar("S")
FORMAT = b"\x01"
ATTEMPTS = 20


class Codec(Generic[E]):
    """An event is a tagged Struct. Its topic is `kind.tag`, and its row the format and its JSON, deflated."""

    def __init__(self, kind: str, events: Iterable[type[E]]) -> None:
        self.kind = kind
        self._decoders = {self._topic(event): msgspec.json.Decoder(event) for event in events}

    def reads(self, row: StoredEvent) -> bool:
        return row.topic.partition(".")[0] == self.kind

    def encode(self, aggregate_id: UUID, version: int, event: E) -> StoredEvent:
        state = FORMAT + zlib.compress(msgspec.json.encode(event))
        return StoredEvent(aggregate_id, version, self._topic(type(event)), state)

    def decode(self, row: StoredEvent) -> E:
        if row.state[:1] != FORMAT or row.topic not in self._decoders:
            raise Conflict(
                "format.newer", f"A newer Tablescribe stored this {self.kind}. Upgrade to open it."
            )
        body = row.state[1:]
        # Release 0.1.0 did not deflate a merge.
        return self._decoders[row.topic].decode(body if body.startswith(b"{") else zlib.decompress(body))

    def _topic(self, event: type[E]) -> str:
        return f"{self.kind}.{event.__struct_config__.tag}"


class Loaded(NamedTuple, Generic[S]):
    """With no events of this kind, the version is 0 and there is no state."""

    version: int
    state: S | None


def last_event(state: E | None, event: E) -> E:
    """The `evolve` of an aggregate that needs only its last event. The earlier ones are then not read."""
    return event


class Repository(Generic[S, E]):
    """`evolve` gives the state after an event, from the state before it, which at first is None."""

    def __init__(
        self, database: Database, codec: Codec[E], evolve: Callable[[S | None, E], S | None]
    ) -> None:
        self._database, self._events, self._codec, self._evolve = database, database.events, codec, evolve

    def load(self, aggregate_id: UUID, version: int | None = None) -> Loaded[S]:
        """The aggregate now, or as of a version."""
        rows = self._events.select_events(aggregate_id, lte=version, desc=True, limit=1)
        if not rows or not self._codec.reads(rows[0]):
            return Loaded(0, None)
        version, state = rows[0].originator_version, None
        if self._evolve is not last_event:
            rows = self._events.select_events(aggregate_id, lte=version)
        for row in rows:
            state = self._evolve(state, self._codec.decode(row))
        return Loaded(version, state)

    def events(self, aggregate_id: UUID) -> dict[int, E]:
        """By their versions."""
        rows = self._events.select_events(aggregate_id)
        return {row.originator_version: self._codec.decode(row) for row in rows}

    def overwrite(self, aggregate_id: UUID, events: Mapping[int, E]) -> None:
        """Only to erase words. Each takes the place of the event of its type at its version."""
        sql = f"UPDATE {EVENTS_TABLE} SET state = ? WHERE originator_id = ? AND originator_version = ?"
        rows = [self._codec.encode(aggregate_id, *numbered) for numbered in events.items()]
        self._database.execute(
            *(Statement(sql, (row.state, aggregate_id.hex, row.originator_version)) for row in rows)
        )

    def save(
        self, aggregate_id: UUID, after: int, events: Iterable[E], also: Sequence[Statement] = ()
    ) -> None:
        """Stores it all in one transaction, or raises `IntegrityError` if the version is past `after`."""
        rows = [
            self._codec.encode(aggregate_id, *numbered) for numbered in enumerate(events, start=after + 1)
        ]
        self._events.insert_events(rows, also=also)

    def change(
        self, aggregate_id: UUID, decide: Callable[[S | None], Sequence[E]], also: Sequence[Statement] = ()
    ) -> None:
        """Saves the events that `decide` gives for the present state. It runs again after a lost race."""
        for _ in range(ATTEMPTS):
            version, state = self.load(aggregate_id)
            with suppress(IntegrityError):
                if events := decide(state):
                    self.save(aggregate_id, version, events, also)
                return
        raise Conflict("write.contended", "Too many others are changing this. Try again.")
