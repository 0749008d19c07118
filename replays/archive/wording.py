"""Says what a verification that found no fault has proved, and what it has not."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tablescribe.domain.record.proof_events import NameRemoved, Sealed
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.wording import counted, listed
from tablescribe.replays.archive.dice import DiceCheck
from tablescribe.replays.archive.format import ArchivedRecord
from tablescribe.replays.archive.receipts import Receipt

Findings = Iterator[tuple[bool, str]]
"""Sentences, each with whether it tells of something proved."""


def findings(
    archived: ArchivedRecord,
    writing: Writing,
    dice: DiceCheck,
    signers: Sequence[str],
    is_pinned: bool,
    receipts: Sequence[Receipt],
) -> Findings:
    record = writing.record
    entries = counted(record.length, "entry", "entries")
    yield (
        True,
        f"The chain is unbroken: {counted(record.version, 'event')}, with {entries} on the main line.",
    )
    yield from _of_seals(writing)
    if is_pinned:
        yield True, f"Every signature is by a key that you named: {listed(signers)}."
    else:
        yield (
            False,
            f"No key was pinned, and anyone can make one. It was signed by {listed(signers)}.",
        )
    yield from _of_dice(dice)
    if receipts:
        last = max(receipt.version for receipt in receipts)
        yield True, f"{counted(len(receipts), 'receipt')} matched: nothing was rewritten up to event {last}."
    else:
        yield False, "No receipt was given, and only a receipt can show a rewrite by the key's own holder."
    if record.signed_off:
        yield True, f"The record holds a sign-off of its result by {listed(record.signed_off)}."
    yield from _of_texts(archived, writing)
    yield from _of_photographs(archived, writing)


def _of_seals(writing: Writing) -> Findings:
    seals = [one.originator_version for one in writing.events if isinstance(one.event, Sealed)]
    if not seals:
        yield False, "The record was never closed, so it has no seal, and more may have been played since."
        return
    yield True, f"The seal is genuine, and covers events 1 to {seals[-1] - 1}."
    if beyond := Counter(one.event.topic().partition(".")[2] for one in writing.events[seals[-1] :]):
        kinds = listed(f"{count} {kind}" for kind, count in beyond.items())
        yield False, f"Beyond the seal, under the archive's signature alone: {kinds}."


def _of_dice(dice: DiceCheck) -> Findings:
    for seed in dice.seeds:
        draws = counted(seed.draws, "server draw")
        if not seed.seed:
            yield False, f"{draws} cannot be checked until closing opens the seed."
            continue
        yield True, f"{draws} came from the seed committed to in event {seed.since}: {seed.commitment}."
        if seed.mixes:
            yield True, f"Randomness from {listed(seed.mixes)} was mixed into that seed."
        if unmixed := min(seed.mixes.values(), default=seed.draws):
            before = f"{counted(unmixed, 'draw')} came before any seat mixed in randomness"
            yield False, f"{before}, so the server could have chosen its seed to suit them."
    if dice.struck:
        struck = counted(dice.struck, "draw")
        yield False, f"Corrections or rewinds struck {struck}. The full history says by whom and why."
    if dice.typed:
        yield False, f"People typed in {counted(dice.typed, 'roll or draw', 'rolls or draws')}."


def _of_texts(archived: ArchivedRecord, writing: Writing) -> Findings:
    removals = [one.event for one in writing.events if isinstance(one.event, NameRemoved)]
    removed = {reference for removal in removals for reference in removal.removed}
    redacted = {reference for removal in removals for reference in removal.redacted}
    if removed or redacted:
        gone = f"{counted(len(removed), 'name')} removed and {counted(len(redacted), 'text')} redacted"
        yield False, f"The record tells of {gone}. What they said before cannot be checked."
    if withheld := len(archived.texts.keys() - writing.texts.keys() - removed):
        yield False, f"{counted(withheld, 'text')} left out of this archive, with no event to say why."


def _of_photographs(archived: ArchivedRecord, writing: Writing) -> Findings:
    held, standing = len(writing.pictures), len(writing.record.photographs)
    if held:
        yield True, f"{counted(held, 'photograph')} matched what the chain committed to."
    if removed := len(archived.pictures) - standing:
        yield False, f"The record tells of {counted(removed, 'photograph')} removed."
    if withheld := standing - held:
        yield False, f"{counted(withheld, 'photograph')} left out of this archive, with no event to say why."
