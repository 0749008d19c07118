"""Checks an archive's hash chain and, where it breaks, works out what was done to it."""

import re
from collections.abc import Sequence

import msgspec

from tablescribe.domain.record import chain
from tablescribe.domain.record.events import Played, entries_of, read_body
from tablescribe.replays.archive.faults import Unproven, fault_at
from tablescribe.replays.archive.format import ArchivedEvent, ArchivedRecord
from tablescribe.replays.archive.outline import mark_of

SALT = re.compile(f"[0-9a-f]{{{2 * chain.SALT_BYTES}}}")


def check_links(record: ArchivedRecord) -> None:
    """Every event follows the one before and is the one that the outline has in its place."""
    events, signed, outline = record.events, record.signature, record.outline
    is_outlined = outline is not None and outline.is_genuine(record.id, signed)
    head, marks = chain.START, outline.each() if outline and is_outlined else []
    for index, event in enumerate(events):
        if index == signed.version:
            raise fault_at("added", index + 1, _entry_in(event), "was added after the archive was signed")
        if marks and _mark(event) != marks[index]:
            raise _diagnosis(events, index, marks)
        if not _follows(event, head):
            is_gap = not marks and len(events) < signed.version and event.version > index + 1
            raise _dropped(events, index) if is_gap else _changed(events, index)
        if event.version != index + 1:
            raise fault_at("changed", index + 1, _entry_in(event), "was changed: its number is wrong")
        head = bytes.fromhex(event.link)
    if len(events) < signed.version:
        last = _next_entry(events) - 1
        text = f"Event {len(events) + 1} was dropped from the end, with whatever came after entry {last}."
        raise Unproven("dropped", f"{text} {signed.version:,} events were signed.", len(events) + 1)
    if outline and not is_outlined:
        raise Unproven("signature", "The archive's outline is not the one that was signed.")


def _follows(event: ArchivedEvent, head: bytes) -> bool:
    if not SALT.fullmatch(event.salt):
        return False
    return chain.next_link(head, bytes.fromhex(event.salt), event.body.encode()).hex() == event.link


def _mark(event: ArchivedEvent) -> str:
    return mark_of(bytes.fromhex(event.salt), event.body.encode()) if SALT.fullmatch(event.salt) else ""


def _diagnosis(events: Sequence[ArchivedEvent], index: int, marks: Sequence[str]) -> Unproven:
    """Only the marks are believed, since whoever tampered may have numbered and linked the events again."""
    found, version = events[index], index + 1
    belongs_later = _mark(found) in marks[version:]
    rightful = next((one for one in events[version:] if _mark(one) == marks[index]), None)
    if rightful and belongs_later and len(events) <= len(marks):
        return fault_at("reordered", version, _entry_in(rightful), "was reordered: it now comes later")
    if rightful:
        return fault_at("added", version, _entry_in(found), "was added")
    if belongs_later and len(events) < len(marks):
        return _dropped(events, index)
    return _changed(events, index)


def _dropped(events: Sequence[ArchivedEvent], index: int) -> Unproven:
    due, following = _next_entry(events[:index]), next(filter(None, map(_entry_in, events[index:])), 0)
    return fault_at("dropped", index + 1, 0 if following == due else due, "was dropped")


def _changed(events: Sequence[ArchivedEvent], index: int) -> Unproven:
    entry = _next_entry(events[:index]) if '"played"' in events[index].body else 0
    return fault_at("changed", index + 1, entry, "was changed")


def _next_entry(events: Sequence[ArchivedEvent]) -> int:
    return max((max(_ids_in(event), default=0) for event in events), default=0) + 1


def _entry_in(event: ArchivedEvent) -> int:
    return next(iter(_ids_in(event, with_tail=False)), 0)


def _ids_in(event: ArchivedEvent, with_tail: bool = True) -> list[int]:
    try:
        held = read_body(event.body).event
    except (msgspec.DecodeError, RecursionError):
        return []
    return [entry.id for entry in entries_of(held)] if with_tail or isinstance(held, Played) else []
