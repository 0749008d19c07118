"""How events and snapshots become rows. The first byte of each is its format's version."""

import zlib
from importlib.resources import files
from uuid import UUID

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from tablescribe.domain.errors import Conflict, NotFound
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.chain import SALT_BYTES
from tablescribe.domain.record.events import Recorded, read_body
from tablescribe.domain.record.writing import Writing

EVENT_FORMAT = b"\x01"
RESULT_FORMAT = b"\x02"
"""For an imported result. Its own small dictionary halves both its size and the time to compress it."""
RESULT_ENTRIES = 3
SNAPSHOT_FORMAT = b"\x01"
"""Change it whenever `Record` gains a field that old events affect: older snapshots are then passed over."""

_SALT_END = 1 + SALT_BYTES
_LINK_END = _SALT_END + 32
_RAW_DEFLATE = -15
# A format can be read only with these very bytes. A better dictionary is a new format.
_DICTIONARIES = {
    version: files(__package__).joinpath(f"dictionary-{version[0]}.txt").read_bytes()
    for version in (EVENT_FORMAT, RESULT_FORMAT)
}
_PRIMED = {
    EVENT_FORMAT: zlib.compressobj(wbits=_RAW_DEFLATE, memLevel=6, zdict=_DICTIONARIES[EVENT_FORMAT]),
    RESULT_FORMAT: zlib.compressobj(
        wbits=-12, memLevel=5, strategy=zlib.Z_FILTERED, zdict=_DICTIONARIES[RESULT_FORMAT]
    ),
}
_read_record = msgspec.json.Decoder(Record).decode


def _compressed(data: bytes, version: bytes = EVENT_FORMAT) -> bytes:
    compressor = _PRIMED[version].copy()
    return compressor.compress(data) + compressor.flush()


def _expanded(data: bytes, version: bytes = EVENT_FORMAT) -> bytes:
    return zlib.decompressobj(_RAW_DEFLATE, _DICTIONARIES[version]).decompress(data)


class EventMapper(Mapper[UUID]):
    """A row is the format, the salt, the link and the compressed body, exactly as it was hashed."""

    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

    def rows_of(self, writing: Writing) -> list[StoredEvent]:
        record = writing.record
        is_result = record.captions.source and record.length <= RESULT_ENTRIES
        return [
            self.to_stored_event(one, RESULT_FORMAT if is_result else EVENT_FORMAT) for one in writing.events
        ]

    def to_stored_event(
        self, domain_event: DomainEventProtocol[UUID], version: bytes = EVENT_FORMAT
    ) -> StoredEvent:
        assert isinstance(domain_event, Recorded)
        state = version + domain_event.salt + domain_event.link + _compressed(domain_event.body, version)
        topic = domain_event.event.topic()
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Recorded:
        state, record_id = stored_event.state, stored_event.originator_id
        assert isinstance(record_id, UUID)
        if not stored_event.topic.startswith("record."):
            raise NotFound("record.unknown", f"There is no record {record_id}.")
        if state[:1] not in _DICTIONARIES:
            raise Conflict("format.newer", "A newer Tablescribe stored this record. Upgrade to open it.")
        canonical = _expanded(state[_LINK_END:], state[:1])
        body = read_body(canonical)
        salt, link = state[1:_SALT_END], state[_SALT_END:_LINK_END]
        return Recorded(
            record_id, stored_event.originator_version, body.at, body.event, canonical, salt, link
        )


def snapshot_of(record: Record) -> StoredEvent:
    state = SNAPSHOT_FORMAT + _compressed(msgspec.json.encode(record))
    return StoredEvent(record.id, record.version, "record.snapshot", state)


def record_in(snapshot: StoredEvent) -> Record | None:
    return _read_record(_expanded(snapshot.state[1:])) if snapshot.state[:1] == SNAPSHOT_FORMAT else None
