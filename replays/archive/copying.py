"""Turns an archive into a read-only copy of its record."""

from itertools import chain

from tablescribe.domain.errors import Malformed, TablescribeError
from tablescribe.domain.record.history import History, unsaved
from tablescribe.domain.record.proof_events import Imported
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import find_game
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.replays.archive.faults import Unproven
from tablescribe.replays.archive.format import Archive, ArchivedRecord
from tablescribe.replays.archive.restoring import making_sense
from tablescribe.replays.archive.verifying import proven
from tablescribe.replays.judging.docket import seen_dispute
from tablescribe.replays.judging.full_history import FullHistory
from tablescribe.replays.notation.writer import write_record
from tablescribe.replays.viewing.frames import frames
from tablescribe.replays.viewing.notes import seen_notes
from tablescribe.replays.viewing.offers import offers_seen


def copy_of(archived: ArchivedRecord, listed: bool = False) -> Writing:
    """The record as unsaved events, if it verifies and opens. It is listed only if asked."""
    try:
        writing, _ = proven(archived)
        writing.append(
            Imported(archived.signature, listed, archived.outline.signature if archived.outline else "")
        )
        with making_sense():
            _open(unsaved(writing))
    except Unproven as unproven:
        raise Malformed("archive.unverified", f"The archive fails verification. {unproven}") from None
    except TablescribeError as error:
        raise Malformed("archive.unopenable", f"This server cannot open the record. {error.text}") from None
    return writing


def copies_of_variations(archive: Archive) -> list[Writing]:
    family, copies = {archive.record.id}, [copy_of(one) for one in archive.variations]
    for record in (copy.record for copy in copies):
        if record.id in family or record.parent is None or record.parent.record not in family:
            raise Malformed("archive.unreadable", f"{record.id} is not a variation of a record before it.")
        family.add(record.id)
    return copies


def _open(history: History) -> None:
    """Reads the record as its pages will, so that whatever imports also opens."""
    record, sight = history.record, Viewpoint(ALL)
    referee = Referee(record.setup) if find_game(record.setup.game) else None
    happenings = FullHistory(history, sight).between(0, record.version)
    for _ in chain(frames(history, 0, record.length, sight), happenings, seen_notes(history, sight)):
        pass
    for dispute in record.disputes:
        seen_dispute(history, dispute, sight)
    write_record(history, sight)
    if referee and not record.closed:
        offers_seen(referee, record.table, sight)
