"""How events and snapshots become rows. The first byte of each is its format's version."""

from functools import lru_cache
from uuid import UUID

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, NotFound
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.chain import SALT_BYTES
from tablescribe.domain.record.events import Recorded, canonical, read_body
from tablescribe.domain.record.writing import Writing
from tablescribe.service.storage import dictionaries
from tablescribe.service.storage.dictionaries import Dictionary

RESULT_ENTRIES = 3
SNAPSHOT_FORMAT, FIRST_SNAPSHOT_FORMAT = b"\x02", b"\x01"
"""Read neither once `Record` gains a field that old events affect: a snapshot can be passed over."""
CACHED_EDITIONS = 16

_SALT_END = 1 + SALT_BYTES
_LINK_END = _SALT_END + 32
_read_record = msgspec.json.Decoder(Record).decode
_read_edition = lru_cache(CACHED_EDITIONS)(msgspec.json.decode)


class EventMapper:
    """A row is a dictionary's number, the salt, the link and the deflated body, exactly as it was hashed."""

    def rows_of(self, writing: Writing) -> list[StoredEvent]:
        record = writing.record
        if record.captions.source and record.length <= RESULT_ENTRIES:
            first = later = dictionaries.RESULTS
        else:
            first = dictionaries.for_positions(record.setup.game)
            later = dictionaries.for_moves(record.setup.game)
        return [_row(one, first if one.originator_version == 1 else later) for one in writing.events]

    def to_domain_event(self, stored_event: StoredEvent) -> Recorded:
        state, record_id = stored_event.state, stored_event.originator_id
        assert isinstance(record_id, UUID)
        if not stored_event.topic.startswith("record."):
            raise NotFound("record.unknown", f"There is no record {record_id}.")
        if not (dictionary := dictionaries.BY_NUMBER.get(state[:1])):
            raise Conflict("format.newer", "A newer Tablescribe stored this record. Upgrade to open it.")
        hashed = dictionary.inflate(state[_LINK_END:])
        body = read_body(hashed)
        salt, link = state[1:_SALT_END], state[_SALT_END:_LINK_END]
        return Recorded(record_id, stored_event.originator_version, body.at, body.event, hashed, salt, link)


def _row(recorded: Recorded, dictionary: Dictionary) -> StoredEvent:
    state = dictionary.number + recorded.salt + recorded.link + dictionary.deflate(recorded.body)
    return StoredEvent(recorded.originator_id, recorded.originator_version, recorded.event.topic(), state)


def snapshot_lines(record: Record) -> tuple[bytes, bytes]:
    """The edition is half of a record and the same in most. On a line of its own, it is parsed only once."""
    rest = replace(record, setup=replace(record.setup, edition={}))
    return canonical(record.setup.edition), msgspec.json.encode(rest)


def snapshot_of(record: Record) -> StoredEvent:
    dictionary = dictionaries.for_positions(record.setup.game)
    state = SNAPSHOT_FORMAT + dictionary.number + dictionary.deflate(b"\n".join(snapshot_lines(record)))
    return StoredEvent(record.id, record.version, "record.snapshot", state)


def record_in(snapshot: StoredEvent) -> Record | None:
    state = snapshot.state
    if state[:1] == FIRST_SNAPSHOT_FORMAT:
        return _read_record(dictionaries.BY_NUMBER[b"\x01"].inflate(state[1:]))
    if state[:1] != SNAPSHOT_FORMAT or not (dictionary := dictionaries.BY_NUMBER.get(state[1:2])):
        return None
    edition, rest = dictionary.inflate(state[2:]).split(b"\n")
    record = _read_record(rest)
    return replace(record, setup=replace(record.setup, edition=_read_edition(edition)))
