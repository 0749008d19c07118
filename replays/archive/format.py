"""The archive's format, as docs/archive.md describes it: its parts, its reader and its writer."""

from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import TypeVar
from uuid import UUID

import msgspec
from msgspec import Struct

from tablescribe.domain.errors import Malformed, NotFound, TooLarge
from tablescribe.domain.record.events import Recorded
from tablescribe.domain.record.history import Log
from tablescribe.domain.record.photographs import Photographed, Picture
from tablescribe.domain.record.proof_events import Imported, NameRemoved
from tablescribe.domain.record.signatures import Signature, Signer
from tablescribe.domain.record.texts import REFERENCE
from tablescribe.replays.archive.outline import Outline, mark_of, signed_outline
from tablescribe.replays.notation.spelling import decoded

FORMAT = "tablescribe-archive"
VERSION = 2
"""It added `pictures`. An archive that has none is written as version 1, which every release reads."""
MAX_ARCHIVE_BYTES = 64_000_000
_LAST_VERSION = 2**31 - 1
_BEFORE_THE_BRACE = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"

T = TypeVar("T")


class _Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An unknown key is refused, so that nothing in an archive is ever silently lost."""


class ArchivedEvent(_Part, frozen=True):
    """`body` is JSON kept as a string, so that no tool which saves the file again can change its hash."""

    version: int
    salt: str
    link: str
    body: str


class ArchivedText(_Part, frozen=True):
    salt: str
    text: str


class ArchivedPicture(_Part, frozen=True):
    """`jpeg` is written in Base64."""

    salt: str
    jpeg: bytes


class ArchivedRecord(_Part, frozen=True):
    """One record, complete and verifiable by itself. A text or picture that was removed is None."""

    id: UUID
    signature: Signature
    events: list[ArchivedEvent]
    texts: dict[str, ArchivedText | None]
    outline: Outline | None = None
    pictures: dict[str, ArchivedPicture | None] = {}


class Archive(_Part, frozen=True):
    """What belongs to the record without being in its chain, such as variations, goes beside `record`."""

    format: str
    version: int
    record: ArchivedRecord
    variations: tuple[ArchivedRecord, ...] = ()


class _Header(Struct):
    format: object = None
    version: object = None


def archived(log: Log, record_id: UUID, signer: Signer) -> ArchivedRecord:
    """A stored record, unchecked. A copy gives back what was imported, under its first signature."""
    stored = list(log.events(record_id, 0, _LAST_VERSION))
    events = list(takewhile(lambda one: not isinstance(one.event, Imported), stored))
    if not events:
        raise NotFound("record.unknown", f"There is no record {record_id}.")
    version, texts = events[-1].originator_version, dict(log.texts(record_id))
    later = list(log.events(record_id, version, _LAST_VERSION))
    for reference in _redacted_by(later):
        texts.pop(reference, None)
    imported = next((one.event for one in later if isinstance(one.event, Imported)), None)
    rows = [
        ArchivedEvent(one.originator_version, one.salt.hex(), one.link.hex(), one.body.decode())
        for one in events
    ]
    kept = {reference: ArchivedText(text.salt.hex(), text.text) for reference, text in texts.items()}
    cited = {one: kept.get(one) for one in references_in(events)}
    marks = [mark_of(one.salt, one.body) for one in events]
    pictures = _pictures(log.pictures(record_id), events)
    if imported:
        outline = Outline("".join(marks), imported.outline) if imported.outline else None
        return ArchivedRecord(record_id, imported.origin, rows, cited, outline, pictures)
    signature = signer.sign("archive", record_id, version, events[-1].link)
    return ArchivedRecord(
        record_id, signature, rows, cited, signed_outline(signer, record_id, marks), pictures
    )


def _pictures(stored: Mapping[str, Picture], events: Iterable[Recorded]) -> dict[str, ArchivedPicture | None]:
    found = {
        one.event.commitment: stored.get(one.event.commitment)
        for one in events
        if isinstance(one.event, Photographed)
    }
    return {key: ArchivedPicture(one.salt.hex(), one.jpeg) if one else None for key, one in found.items()}


def references_in(events: Iterable[Recorded]) -> dict[str, int]:
    """Every text that the events cite, in order, with the version that first cites it."""
    cited: dict[str, int] = {}
    for one in events:
        for reference in () if isinstance(one.event, NameRemoved) else REFERENCE.findall(one.body.decode()):
            cited.setdefault(reference, one.originator_version)
    return cited


def _redacted_by(events: Iterable[Recorded]) -> list[str]:
    """Only its own event vouches for a redacted text, so an archive without that event drops the text."""
    return [old for one in events if isinstance(one.event, NameRemoved) for old in one.event.redacted]


def write_archive(record: ArchivedRecord, variations: Iterable[ArchivedRecord] = ()) -> bytes:
    archive = Archive(FORMAT, VERSION if record.pictures else 1, record, tuple(variations))
    return msgspec.json.format(msgspec.json.encode(archive), indent=1) + b"\n"


def is_archive(data: bytes) -> bool:
    """Tells JSON in any encoding from notation, whose lines never start with a brace."""
    return data.lstrip(_BEFORE_THE_BRACE).startswith(b"{")


def read_archive(data: bytes) -> Archive:
    """An archive in any encoding and layout. Only its shape is checked here."""
    if len(data) > MAX_ARCHIVE_BYTES:
        raise too_large()
    text = decoded(data, MAX_ARCHIVE_BYTES).rstrip("\x1a") if is_archive(data) else "{}"
    header = _decode(text, _Header)
    if header.format != FORMAT:
        raise Malformed(
            "archive.unknown", "This is not an archive. Make one with `tablescribe export --format archive`."
        )
    if isinstance(header.version, int) and header.version > VERSION:
        raise Malformed("archive.newer", "A newer Tablescribe wrote this archive. Upgrade to read it.")
    if header.version not in (1, VERSION):
        raise Malformed("archive.unreadable", f"The archive's `version` must be 1 or {VERSION}.")
    return _decode(text, Archive)


def too_large() -> TooLarge:
    return TooLarge("archive.too-large", f"An archive holds at most {MAX_ARCHIVE_BYTES:,} bytes.")


def _decode(text: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except RecursionError:
        raise TooLarge("archive.too-deep", "The archive is nested too deeply.") from None
    except msgspec.ValidationError as error:
        raise Malformed("archive.unreadable", f"The archive has the wrong shape: {error!s:.200}.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed("archive.unreadable", f"The archive is cut short or damaged: {error}.") from None
