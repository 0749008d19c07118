"""Attaching, showing and removing photographs on a link's behalf."""

from typing import NamedTuple

from msgspec.structs import asdict

from tablescribe.domain.errors import Conflict, Forbidden, NotFound, TooLarge
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.history import History
from tablescribe.domain.record.photographs import Photographed, PhotographRemoved, Picture
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.replays.archive.receipts import Receipt, receipt_for
from tablescribe.replays.viewing import photographs
from tablescribe.replays.viewing.photographs import SeenPhotograph, no_such_photograph, photograph_of
from tablescribe.service.app.access import OFFICIALS, Link
from tablescribe.service.app.application import Retryable, Tablescribe
from tablescribe.service.app.developing import developed

MAX_PHOTOGRAPHS = 500
MAX_BYTES_IN_A_RECORD = 32_000_000
"""Leaves room in an archive for the record itself."""


class Subject(NamedTuple):
    """With no `statement` and no `entry`, it is the last entry. With no `viewpoint`, the narrowest."""

    entry: int | None = None
    statement: int = 0
    viewpoint: str | None = None


class WrittenPhotograph(SeenPhotograph):
    receipt: Receipt


def attach(
    app: Tablescribe, history: History, link: Link, upload: bytes, subject: Subject, once: Retryable | None
) -> WrittenPhotograph:
    link.require(*OFFICIALS, "seat")
    history.record.require_original()
    if history.record.parent:
        raise Conflict(
            "photograph.variation", "A variation was never on a table, so it takes no photographs."
        )
    sight = link.viewpoint(history.record, subject.viewpoint or link.seat or ALL)
    dispute = _dispute_of(history.record, link, subject.statement) if subject.statement else 0
    entry = 0 if dispute else _entry_of(history, subject.entry)
    picture = Picture.salted(developed(upload))
    size = len(picture.jpeg)

    def photograph(writing: Writing) -> None:
        _require_room(writing.record, size)
        writing.pictures[picture.commitment] = picture
        writing.append(
            Photographed(link.id, picture.commitment, size, sight.name, entry, dispute, subject.statement)
        )

    after = app.write(history.record.id, photograph, once).history
    return _with_receipt(photograph_of(after, after.record.version), after)


def listed(history: History, sight: Viewpoint) -> list[SeenPhotograph]:
    """An archive may have come without some of its pictures."""
    stored = set(history.log.pictures(history.record.id))
    return [one for one in photographs.seen_photographs(history, sight) if one.commitment in stored]


def jpeg_of(history: History, sight: Viewpoint, photograph_id: int) -> bytes:
    photograph = photograph_of(history, photograph_id)
    is_seen = photographs.is_for(photograph, sight)
    if not (picture := is_seen and history.log.pictures(history.record.id).get(photograph.commitment)):
        raise no_such_photograph(photograph_id)
    return picture.jpeg


def remove(app: Tablescribe, history: History, link: Link, photograph_id: int) -> WrittenPhotograph:
    """Like a name, it can be erased from a closed record or a copy: by the owner, or by whoever took it."""
    link.require(*OFFICIALS, "seat")
    photograph = photograph_of(history, photograph_id)
    if link.role != "owner" and not _is_holder(link, photograph.by):
        if not photographs.is_for(photograph, Viewpoint(link.usual_viewpoint(history.record))):
            raise no_such_photograph(photograph_id)
        raise Forbidden("photograph.not-yours", "Only whoever took it, or the record's owner, may remove it.")

    def erase(writing: Writing) -> None:
        if photograph_id in writing.record.photographs:
            writing.erased_pictures.add(photograph.commitment)
            writing.append(PhotographRemoved(link.id, photograph_id))

    return _with_receipt(photograph, app.write(history.record.id, erase).history)


def _is_holder(link: Link, by: str) -> bool:
    """A link that was issued again is still the same holder's."""
    return by.partition(".")[0] == link.id.partition(".")[0]


def _dispute_of(record: Record, link: Link, statement: int) -> int:
    for dispute in record.disputes:
        for remark in (one for one in dispute.remarks if one.version == statement):
            if not _is_holder(link, remark.by) and not (link.seat and link.seat == remark.seat):
                raise Forbidden(
                    "photograph.not-yours", "Only its author may add a photograph to a statement."
                )
            return dispute.id
    raise NotFound("statement.unknown", f"No dispute has a claim or statement of version {statement}.")


def _entry_of(history: History, entry: int | None) -> int:
    """An entry that was struck while the photograph waited for a signal may yet be restored."""
    if entry is None:
        return next((one.entry.id for one in history.entries(max(history.record.length - 1, 0))), 0)
    return entry and history.entry(entry).placed.entry.id


def _require_room(record: Record, size: int) -> None:
    sizes = record.photographs.values()
    if len(sizes) >= MAX_PHOTOGRAPHS or sum(sizes) + size > MAX_BYTES_IN_A_RECORD:
        limits = f"{MAX_PHOTOGRAPHS} photographs, and {MAX_BYTES_IN_A_RECORD // 1_000_000} MB of them"
        raise TooLarge("photographs.full", f"A record holds at most {limits}. Remove one first.")


def _with_receipt(photograph: SeenPhotograph, after: History) -> WrittenPhotograph:
    return WrittenPhotograph(**asdict(photograph), receipt=receipt_for(after.record))
