"""Folds an archive's events into a record, trusting none of them: anyone can sign an archive."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

import msgspec

from tablescribe.domain.record.dispute_events import Disputed, Ruled
from tablescribe.domain.record.events import Closed, Created, Event, Played, Recorded, Revised, read_body
from tablescribe.domain.record.history import unsaved
from tablescribe.domain.record.photographs import Photographed, PhotographRemoved, Picture
from tablescribe.domain.record.proof_events import Imported, Mixed, NameRemoved, Reopened, Sealed, SignedOff
from tablescribe.domain.record.texts import Text, normalized
from tablescribe.domain.record.writing import MAX_ENTRIES, Writing
from tablescribe.domain.table.viewpoint import ALL, PUBLIC
from tablescribe.replays.archive.faults import Unproven, fault_at
from tablescribe.replays.archive.format import ArchivedEvent, ArchivedRecord, ArchivedText, references_in
from tablescribe.replays.archive.links import SALT

MAX_DEPTH = 40
MAX_SEATS = 50
_JPEG_BEGINS = b"\xff\xd8\xff"
NONSENSE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    StopIteration,
    TypeError,
    ValueError,
)
"""What code that trusts stored events raises on events that were made up."""


def restored(archived: ArchivedRecord) -> Writing:
    """The record as unsaved events and texts. Its links must have been checked."""
    writing = Writing()
    for row in archived.events:
        with making_sense(row.version):
            recorded = _recorded(archived.id, row)
            if wrong := _misfit(writing, recorded.event, archived.id):
                raise fault_at("inconsistent", row.version, 0, wrong)
            writing.adopt(recorded)
    if writing.record.needs_seal:
        raise Unproven("signature", "The record is closed, but it has no seal.")
    writing.texts = _texts(archived, writing.events)
    writing.pictures = dict(_pictures(archived, writing))
    return writing


@contextmanager
def making_sense(version: int = 0) -> Iterator[None]:
    try:
        yield
    except (*NONSENSE, RecursionError):
        if version:
            raise fault_at("inconsistent", version, 0, "does not fit the record before it") from None
        raise Unproven("inconsistent", "The events do not make sense as a record.") from None


def _recorded(record_id: UUID, row: ArchivedEvent) -> Recorded:
    try:
        body = read_body(row.body)
    except msgspec.DecodeError as error:
        reason = f"cannot be read, and may come from a newer Tablescribe: {error!s:.200}"
        raise fault_at("inconsistent", row.version, 0, reason) from None
    if body.at.tzinfo is None or "\\u0000" in row.body:
        raise fault_at("inconsistent", row.version, 0, "has a time with no zone, or a NUL character")
    salt, link = bytes.fromhex(row.salt), bytes.fromhex(row.link)
    return Recorded(record_id, row.version, body.at, body.event, row.body.encode(), salt, link)


def _misfit(writing: Writing, event: Event, record_id: UUID) -> str:
    """Why no server would have written this event next, if none would."""
    if not writing.events:
        if not isinstance(event, Created) or event.id != record_id:
            return "is not the creation of this record"
        if (event.setup.chance == "server") != bool(event.seed_commitment):
            return "has server dice without a commitment, or the reverse"
        if not 0 < len(set(event.setup.seats)) == len(event.setup.seats) <= MAX_SEATS:
            return "has no seats, too many, or the same one twice"
        return "is nested too deeply" if _is_deeper(event.setup.edition, MAX_DEPTH) else ""
    record = writing.record
    match event:
        case Created() | Imported():
            return "is of a kind that cannot come here"
        case Played(entry=entry) if entry.id != record.next_entry or entry.id > MAX_ENTRIES:
            return f"holds entry {entry.id} where entry {record.next_entry} is due"
        case Revised(fork=fork) if (
            not 0 <= fork <= record.length or unsaved(writing).table(fork) != event.base
        ):
            return "revises the record from a position that it never had"
        case Revised(tail=tail) if not all(0 < entry.id <= MAX_ENTRIES for entry in tail):
            return "holds an entry with an impossible id"
        case Disputed(dispute=number) if number != len(record.disputes) + 1:
            return "opens a dispute out of order"
        case Ruled(since=since) if not 0 < since <= record.version:
            return "has effects that do not come before it"
        case Photographed(viewpoint=name) if name not in (PUBLIC, ALL, *record.setup.seats):
            return "shows a photograph to a seat that the record does not have"
        case PhotographRemoved(photograph=one) if one not in record.photographs:
            return "removes a photograph that the record does not have"
        case Closed() if record.closed:
            return "closes a closed record"
        case Reopened() if record.seal is None or bool(event.seed_commitment) != bool(record.seed_commitment):
            return "reopens a record that was not sealed, or without a new seed"
        case Mixed(seat=seat) | SignedOff(seat=seat) if seat not in record.setup.seats:
            return "names a seat that the record does not have"
        case Sealed() if not record.needs_seal:
            return "seals a record that was not just closed"
        case Sealed(seal=seal) if (seal.version, seal.head) != (record.version, record.head.hex()):
            return "seals another chain than the one before it"
    return ""


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(one, levels - 1) for one in inner)


def _texts(archived: ArchivedRecord, events: list[Recorded]) -> dict[str, Text]:
    cited, texts = references_in(events), {}
    if archived.texts.keys() - cited.keys():
        raise Unproven("added", "A text was added that no event cites.")
    commitments: dict[str, str | None] = {reference: reference for reference in cited}
    for removal in (one.event for one in events if isinstance(one.event, NameRemoved)):
        commitments |= dict.fromkeys(removal.removed) | removal.redacted
    for reference, version in cited.items():
        event = events[version - 1].event
        entry = event.entry.id if isinstance(event, Played) else 0
        if reference not in archived.texts:
            raise fault_at("dropped", version, entry, "cites a text that was dropped")
        if given := archived.texts[reference]:
            text = _committed(given, commitments[reference])
            if text is None:
                raise fault_at("changed", version, entry, "cites a name or text that was changed")
            texts[reference] = text
    return texts


def _committed(given: ArchivedText, commitment: str | None) -> Text | None:
    """The text that was committed to, even if an editor has split its accents from their letters."""
    if not SALT.fullmatch(given.salt) or "\0" in given.text:
        return None
    spellings = (Text(bytes.fromhex(given.salt), one) for one in (given.text, normalized(given.text)))
    return next((text for text in spellings if text.reference == commitment), None)


def _pictures(archived: ArchivedRecord, writing: Writing) -> Iterator[tuple[str, Picture]]:
    taken = {
        one.originator_version: one.event for one in writing.events if isinstance(one.event, Photographed)
    }
    if archived.pictures.keys() - {event.commitment for event in taken.values()}:
        raise Unproven("added", "A picture was added that no event cites.")
    for version, event in taken.items():
        if event.commitment not in archived.pictures:
            raise fault_at("dropped", version, 0, "cites a photograph that was dropped")
        if not (given := archived.pictures[event.commitment]):
            continue
        if version not in writing.record.photographs:
            raise fault_at("added", version, 0, "cites a photograph that was removed, and has been put back")
        picture = Picture(bytes.fromhex(given.salt) if SALT.fullmatch(given.salt) else b"", given.jpeg)
        if not picture.salt or (picture.commitment, len(picture.jpeg)) != (event.commitment, event.size):
            raise fault_at("changed", version, 0, "cites a photograph that was changed")
        if not picture.jpeg.startswith(_JPEG_BEGINS):
            raise fault_at("inconsistent", version, 0, "cites a photograph that is no JPEG")
        yield event.commitment, picture
