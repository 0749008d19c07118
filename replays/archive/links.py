"""Checks an archive's hash chain and, where it breaks, works out what was done to it."""

import re
from collections.abc import Sequence

import msgspec

from domain.record import chain
from domain.record.events import Played, entries_of, read_body
from replays.archive.faults import Unproven, fault_at
from replays.archive.format import ArchivedEvent, ArchivedRecord

SALT = re.compile(f"[0-9a-f]{{{2 * chain.SALT_BYTES}}}")


def check_links(record: ArchivedRecord) -> None:
    """Every event follows the one before, and the last is the one that was signed."""
    events, signed = record.events, record.signature
    head = chain.START
    for index, event in enumerate(events):
        if index == signed.version:
            raise fault_at("added", index + 1, _entry_in(event), "was added after the archive was signed")
        if not _follows(event, head):
            raise _diagnosis(events, index, head, signed.version)
        if event.version != index + 1:
            raise fault_at("changed", index + 1, _entry_in(event), "was changed: its number is wrong")
        head = bytes.fromhex(event.link)
    if len(events) < signed.version:
        last = _next_entry(events) - 1
        text = f"Event {len(events) + 1} was dropped from the end, with whatever came after entry {last}."
        raise Unproven("dropped", f"{text} {signed.version:,} events were signed.", len(events) + 1)


def _follows(event: ArchivedEvent, head: bytes) -> bool:
    if not SALT.fullmatch(event.salt):
        return False
    return chain.next_link(head, bytes.fromhex(event.salt), event.body.encode()).hex() == event.link


def _diagnosis(events: Sequence[ArchivedEvent], index: int, head: bytes, signed_count: int) -> Unproven:
    """The links tell what happened, since whoever tampered may have numbered the events again."""
    found, version, due = events[index], index + 1, _next_entry(events[:index])
    rightful = next((one for one in events[version:] if _follows(one, head)), None)
    if rightful is not None:
        if len(events) > signed_count:
            return fault_at("added", version, _entry_in(found), "was added")
        return fault_at("reordered", version, _entry_in(rightful), "was reordered: it now comes later")
    is_renumbered = len(events) < signed_count and events[-1].version == len(events)
    if len(events) < signed_count and (found.version > version or is_renumbered):
        following = next(filter(None, map(_entry_in, events[index:])), 0)
        return fault_at("dropped", version, 0 if following == due else due, "was dropped")
    return fault_at("changed", version, due if '"played"' in found.body else 0, "was changed")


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
