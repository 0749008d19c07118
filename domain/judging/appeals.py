"""What an appeal has to undo, besides the lines of the ruling that it supersedes."""

from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.disputes import Dispute
from tablescribe.domain.record.events import Revised
from tablescribe.domain.record.history import History
from tablescribe.domain.record.remedies import Uphold


def standing_rewind(history: History, dispute: Dispute) -> int | None:
    """The version of the first rewind or reversal ordered in a dispute that still shapes the main line.

    One that was reversed does not, nor one that lies in play which a later rewind struck.
    """
    events = history.events(dispute.rulings[0].since) if dispute.rulings else ()
    revisions = {one.originator_version: one.event for one in events if isinstance(one.event, Revised)}
    own = {version for version, revised in revisions.items() if revised.dispute == dispute.id}
    first, reversed_from, later_forks = None, history.record.version + 1, list[int]()
    for version, revised in reversed(revisions.items()):
        if version >= reversed_from:
            continue
        reversed_from = revised.reverses or version
        if version not in own:
            later_forks += [revised.fork] if revised.kind in ("rewind", "take-back") else []
        elif revised.kind != "appeal" and revised.reverses not in own:
            first = version if all(revised.fork <= fork for fork in later_forks) else first
    return first


def superseded_lines(record: Record) -> set[int]:
    return {
        entry
        for dispute in record.disputes
        for ruling in dispute.rulings[: -len(dispute.unsuperseded)]
        for entry in ruling.lines
    }


def appeal_since(record: Record, version: int) -> int | None:
    """A dispute whose superseded ruling would come back if the revision at `version` were reversed."""
    for dispute in record.disputes:
        for ruling in dispute.rulings[: -len(dispute.unsuperseded)]:
            later = (one for one in dispute.rulings if one.version > ruling.version)
            superseder = next(one for one in later if Uphold() not in one.remedies)
            if ruling.version < version < superseder.version:
                return dispute.id
    return None
