"""How events and snapshots become rows. The first byte of each is its format's version."""

import zlib
from functools import lru_cache
from importlib.resources import files
from uuid import UUID

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from tablescribe.domain.errors import Conflict, NotFound
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.chain import SALT_BYTES
from tablescribe.domain.record.events import Body, Recorded, read_body

EVENT_FORMAT = b"\x01"
SNAPSHOT_FORMAT = b"\x01"
"""Change it whenever `Record` gains a field that old events affect: older snapshots are then passed over."""

_SALT_END = 1 + SALT_BYTES
_LINK_END = _SALT_END + 32
_RAW_DEFLATE = -15
_WORTH_KEEPING = range(8_000, 500_000)
"""The stored sizes of a long revision: slow to read, and yet small enough to hold a few in memory."""
# Format 1 can be read only with these very bytes. A better dictionary is a new format.
_DICTIONARY = files(__package__).joinpath("dictionary-1.txt").read_bytes()
_PRIMED = zlib.compressobj(wbits=_RAW_DEFLATE, memLevel=6, zdict=_DICTIONARY)
_read_record = msgspec.json.Decoder(Record).decode


def _compressed(data: bytes) -> bytes:
    compressor = _PRIMED.copy()
    return compressor.compress(data) + compressor.flush()


def _expanded(data: bytes) -> bytes:
    return zlib.decompressobj(_RAW_DEFLATE, _DICTIONARY).decompress(data)


def _body_in(data: bytes) -> tuple[bytes, Body]:
    canonical = _expanded(data)
    return canonical, read_body(canonical)


# Every frame inside a revision reads that one event.
_long_body_in = lru_cache(4)(_body_in)


class EventMapper(Mapper[UUID]):
    """A row is the format, the salt, the link and the compressed body, exactly as it was hashed."""

    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

    def to_stored_event(self, domain_event: DomainEventProtocol[UUID]) -> StoredEvent:
        assert isinstance(domain_event, Recorded)
        state = EVENT_FORMAT + domain_event.salt + domain_event.link + _compressed(domain_event.body)
        topic = domain_event.event.topic()
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Recorded:
        state, record_id = stored_event.state, stored_event.originator_id
        assert isinstance(record_id, UUID)
        if not stored_event.topic.startswith("record."):
            raise NotFound("record.unknown", f"There is no record {record_id}.")
        if state[:1] != EVENT_FORMAT:
            raise Conflict("format.newer", "A newer Tablescribe stored this record. Upgrade to open it.")
        read = _long_body_in if len(state) in _WORTH_KEEPING else _body_in
        canonical, body = read(state[_LINK_END:])
        salt, link = state[1:_SALT_END], state[_SALT_END:_LINK_END]
        return Recorded(
            record_id, stored_event.originator_version, body.at, body.event, canonical, salt, link
        )


def snapshot_of(record: Record) -> StoredEvent:
    state = SNAPSHOT_FORMAT + _compressed(msgspec.json.encode(record))
    return StoredEvent(record.id, record.version, "record.snapshot", state)


def record_in(snapshot: StoredEvent) -> Record | None:
    return _read_record(_expanded(snapshot.state[1:])) if snapshot.state[:1] == SNAPSHOT_FORMAT else None
