"""Mixing in randomness, signing off, closing and reopening. Repeating any of them changes nothing."""

from hashlib import sha256
from secrets import token_bytes

from tablescribe.domain.errors import Conflict
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.events import Closed, Recaptioned, Restored, Withdrawn
from tablescribe.domain.record.photographs import PhotographRemoved
from tablescribe.domain.record.proof_events import (
    DiceStarted,
    Mixed,
    NameRemoved,
    Reopened,
    Sealed,
    SignedOff,
)
from tablescribe.domain.record.signatures import Signer
from tablescribe.domain.record.writing import Writing


def mix(writing: Writing, by: str, seat: str, words: str) -> None:
    """Once a seat for each seed: a seat that knew the seed could otherwise steer every roll."""
    record, randomness = writing.record, sha256(words.encode()).hexdigest()
    _require_live_seed(record)
    earlier = dict(record.mixes).get(seat)
    if earlier is None:
        writing.append(Mixed(by, seat, randomness))
    elif earlier != randomness:
        raise Conflict("dice.mixed", f"Randomness from {seat} is already mixed into this seed.")


def stop_waiting(writing: Writing, by: str) -> None:
    _require_live_seed(writing.record)
    if writing.record.dice_await:
        writing.append(DiceStarted(by))


def sign_off(writing: Writing, by: str, seat: str) -> None:
    if writing.record.table.result is None:
        raise Conflict("result.none", "The game has no result yet, so there is nothing to sign off.")
    if seat not in writing.record.signed_off:
        writing.append(SignedOff(by, seat))


def close(writing: Writing, by: str, seed: bytes) -> None:
    """`seed` is the one committed to, or empty if the dice are real. The store adds the seal."""
    if not writing.record.closed:
        writing.append(Closed(by, seed.hex()))


def seal(writing: Writing, signer: Signer) -> None:
    record = writing.record
    writing.append(Sealed(signer.sign("seal", record.id, record.version, record.head)))


def reopen(writing: Writing, by: str, await_seats: bool) -> None:
    record = writing.record
    if not record.closed:
        return
    if record.setup.chance == "table":
        writing.append(Reopened(by))
    else:
        awaited = record.setup.seats if await_seats else ()
        writing.append(Reopened(by, writing.commit_seed(token_bytes(32)), awaited))


def keep_copy_read_only(before: Record, writing: Writing) -> None:
    """A copy's keeper may still remove a name or a photograph, withdraw it, and choose if it is listed."""
    for event in (one.event for one in writing.events) if before.origin else ():
        is_listing = isinstance(event, Recaptioned) and event.captions == before.captions
        if not (is_listing or isinstance(event, NameRemoved | PhotographRemoved | Withdrawn | Restored)):
            before.require_original()


def _require_live_seed(record: Record) -> None:
    if record.setup.chance == "table":
        raise Conflict("dice.real", "This record's dice are rolled at the table, so it has no seed.")
    if record.closed:
        raise Conflict("record.closed", "This record is closed, and its seed is already public.")
