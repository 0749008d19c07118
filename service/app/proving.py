"""Mixing, signing off, closing, reopening, removing a name, verifying and importing an archive."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import IntegrityError

from tablescribe.domain.errors import Conflict, Forbidden, NotFound
from tablescribe.domain.record import names, proof
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.history import History
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.table.viewpoint import ALL
from tablescribe.domain.wording import quoted
from tablescribe.replays.archive.copying import copies_of_variations, copy_of
from tablescribe.replays.archive.format import read_archive
from tablescribe.replays.archive.receipts import Receipt, receipt_for
from tablescribe.replays.archive.verifying import Verification, verify
from tablescribe.service.app.access import Issued, Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.entering import require_fresh
from tablescribe.service.app.variations import descendants_of
from tablescribe.service.storage.variations import filing


def mix(app: Tablescribe, record_id: UUID, link: Link, words: str) -> Record:
    link.require("seat")
    return _then_roll_on(app, record_id, lambda writing: proof.mix(writing, link.id, link.seat, words))


def start_dice(app: Tablescribe, record_id: UUID, link: Link) -> Record:
    link.require("owner", "judge")
    return _then_roll_on(app, record_id, lambda writing: proof.stop_waiting(writing, link.id))


def sign_off(app: Tablescribe, record_id: UUID, link: Link, version: int | None = None) -> Record:
    link.require("seat")

    def sign(writing: Writing) -> None:
        require_fresh(writing.record, version)
        proof.sign_off(writing, link.id, link.seat)

    return _write(app, record_id, sign)


def close(app: Tablescribe, record_id: UUID, link: Link, version: int | None = None) -> Record:
    link.require("owner", "judge", "seat")

    def open_the_seed(writing: Writing) -> None:
        if link.role == "seat" and not writing.record.is_played_out:
            raise Forbidden(
                "link.role", "A player can close only an online game that is over, with no dispute open."
            )
        require_fresh(writing.record, version)
        commitment = writing.record.seed_commitment
        proof.close(writing, link.id, app.store.seed(record_id, commitment) if commitment else b"")

    return _write(app, record_id, open_the_seed)


def reopen(app: Tablescribe, record_id: UUID, link: Link, await_seats: bool = False) -> Record:
    link.require("owner", "judge")
    return _then_roll_on(app, record_id, lambda writing: proof.reopen(writing, link.id, await_seats))


def remove_name(app: Tablescribe, record: Record, link: Link, seat: str = "", name: str = "") -> Record:
    """A seat may remove its own name, and the owner any. It reaches variations, lessons and copies."""
    link.require("owner", "seat")
    if link.role == "seat" and seat != link.seat:
        raise Forbidden("link.seat", "A seat's link may remove only that seat's name.")
    if not name:
        record.setup.require_seats(seat)
    person = names.person_in(History(record, app.store), seat, name)

    def remove(writing: Writing) -> None:
        names.remove_name(writing, History(writing.record, app.store), link.id, person)

    # The record itself goes last: while it has the name, a removal that was cut short can be repeated.
    family, redact = (*descendants_of(app.store, record.id), record), names.redactor(person)
    lessons = [lesson for one in family for lesson in app.lessons.store.remove_name(one.id, redact)]
    written = [app.write(one.id, remove) for one in family]
    if not (lessons or any(one.events for one in written)):
        raise NotFound("name.none", f"This record does not hold the name {quoted(name or seat)}.")
    app.scrub()
    return written[-1].history.record


def verify_stored(app: Tablescribe, history: History, link: Link, receipts: list[Receipt]) -> Verification:
    app.look(history, link, ALL)
    return verify(app.archived(history.record.id), receipts=receipts)


class Copy(NamedTuple):
    """`issued` is empty if the record was here already: holding its archive gives no right to it."""

    record_id: UUID
    receipt: Receipt
    issued: list[Issued]


def import_archive(app: Tablescribe, data: bytes, listed: bool = False) -> Copy:
    """Everything is checked before anything is stored, and no link opens a variation until its parent is."""
    archive = read_archive(data)
    writing, variations = copy_of(archive.record, listed), copies_of_variations(archive)
    record_id, receipt = writing.record.id, receipt_for(writing.record)
    new = [one for one in variations if not _is_here(app, one.record)]
    if not _is_here(app, writing.record):
        with suppress(IntegrityError):
            for variation in new:
                app.store.save(variation)
            return Copy(record_id, receipt, app.add(writing, [filing(one.record) for one in variations]))
        if not _is_here(app, writing.record):
            raise Conflict("write.contended", "This archive is being imported elsewhere too. Try again.")
    return Copy(record_id, receipt, [])


def _is_here(app: Tablescribe, copy: Record) -> bool:
    receipt = receipt_for(copy)
    try:
        history = app.store.history(copy.id)
    except NotFound:
        if not app.log.holds(copy.id):
            return False
    else:
        with suppress(NotFound):
            if history.as_of(receipt.version).record.head.hex() == receipt.head:
                return True
    text = f"Record {copy.id} is already here, and this archive differs from it or goes further."
    raise Conflict("archive.differs", f"{text} A record is never replaced; use another database.")


def _write(app: Tablescribe, record_id: UUID, change: Callable[[Writing], None]) -> Record:
    app.store.record(record_id).require_original()
    return app.write(record_id, change).history.record


def _then_roll_on(app: Tablescribe, record_id: UUID, change: Callable[[Writing], None]) -> Record:
    """Makes a change that may end the dice's wait, and then the draws that were waiting."""

    def change_and_roll(writing: Writing) -> None:
        change(writing)
        record = writing.record
        if dice := app.dice(record, writing.seeds.get(record.seed_commitment)):
            writing.roll_on(app.referee(record), dice)

    return _write(app, record_id, change_and_roll)
