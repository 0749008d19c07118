"""Verifies an archived record: its signatures, chain, texts, dice and receipts. It needs no rules."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.record.events import Recorded
from tablescribe.domain.record.history import unsaved
from tablescribe.domain.record.proof_events import Sealed
from tablescribe.domain.record.signatures import Signature
from tablescribe.domain.record.writing import Writing
from tablescribe.replays.archive.dice import DiceCheck, SeedReport
from tablescribe.replays.archive.faults import Fault, Unproven, fault_at
from tablescribe.replays.archive.format import ArchivedRecord
from tablescribe.replays.archive.links import check_links
from tablescribe.replays.archive.receipts import Receipt
from tablescribe.replays.archive.restoring import making_sense, restored
from tablescribe.replays.archive.wording import findings


class Verification(Struct):
    """`proved` and `unproved` are sentences: what was checked, and what is left to trust.

    With a `fault`, they are empty. `keys` are the public keys that signed any part of the record.
    """

    record: UUID | None
    verified: bool
    fault: Fault | None = None
    proved: list[str] = []
    unproved: list[str] = []
    keys: list[str] = []
    seeds: list[SeedReport] = []


def verify(
    archived: ArchivedRecord, keys: Collection[str] = (), receipts: Sequence[Receipt] = ()
) -> Verification:
    """With `keys`, every signature must be by one of them."""
    try:
        writing, dice = proven(archived, keys, receipts)
    except Unproven as unproven:
        return Verification(archived.id, False, unproven.fault)
    signers = list(dict.fromkeys(one.key for one in (*_seals(writing.events), archived.signature)))
    said = list(findings(archived, writing, dice, signers, is_pinned=bool(keys), receipts=receipts))
    proved, unproved = ([text for holds, text in said if holds is wanted] for wanted in (True, False))
    return Verification(archived.id, True, None, proved, unproved, signers, dice.seeds)


def proven(
    archived: ArchivedRecord, keys: Collection[str] = (), receipts: Sequence[Receipt] = ()
) -> tuple[Writing, DiceCheck]:
    """The record that an archive holds, or `Unproven` with the first fault."""
    signed = archived.signature
    if signed.version < 1 or not signed.is_genuine("archive", archived.id):
        raise Unproven("signature", "The archive's signature does not match its id, version and head.")
    check_links(archived)
    _check_receipts(archived, receipts)
    if archived.events[-1].link != signed.head:
        text = "The chain is not the one that was signed: events were changed and their links made again."
        raise Unproven("changed", f"{text} With no genuine outline, only receipts can narrow down where.")
    writing = restored(archived)
    for seal in _seals(writing.events):
        if not seal.is_genuine("seal", archived.id):
            raise fault_at("signature", seal.version + 1, 0, "holds a seal that is not genuine")
    for one in (*_seals(writing.events), signed):
        if keys and one.key not in keys:
            raise Unproven("key", f"The record was signed with another key: {one.key}.")
    with making_sense():
        dice = DiceCheck(writing.events)
        dice.run(unsaved(writing).entries())
    return writing, dice


def _seals(events: Iterable[Recorded]) -> Iterator[Signature]:
    return (one.event.seal for one in events if isinstance(one.event, Sealed))


def _check_receipts(archived: ArchivedRecord, receipts: Sequence[Receipt]) -> None:
    """In order, so that the last one to hold and the first to fail bracket a rewrite."""
    sound, events = 0, archived.events
    for receipt in sorted(receipts, key=lambda one: one.version):
        version = receipt.version
        if receipt.record not in ("", str(archived.id)):
            raise Unproven("receipt", f"The receipt for event {version} is from another record.")
        if version > len(events):
            text = f"A receipt is for event {version}, but the archive ends at event {len(events)}:"
            raise Unproven("receipt", f"{text} it is older than the receipt, or was cut.", len(events) + 1)
        if events[version - 1].link != receipt.head:
            where = (
                f"at event {version}" if sound + 1 >= version else f"between events {sound + 1} and {version}"
            )
            text = f"The receipt for event {version} does not match: the record was rewritten {where}."
            raise Unproven("receipt", text, min(sound + 1, version))
        sound = version
