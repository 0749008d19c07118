"""Turns a `.game` file into a new record."""

from uuid import UUID

from tablescribe.domain.record.events import Closed
from tablescribe.domain.record.margins import IMPORT
from tablescribe.domain.record.remarks import keep_remarks
from tablescribe.domain.record.writing import Writing
from tablescribe.replays.notation.reader import GameFile, at_line


def record_of(file: GameFile, listed: bool = False, record_id: UUID | None = None) -> Writing:
    """The whole file as unsaved events. A finished game is closed; any other can be continued."""
    writing = Writing.create(file.referee, file.captions, listed, record_id=record_id)
    entries = [0]
    for number, action in file.to_enter(lambda: writing.record.table.result):
        with at_line(number):
            writing.enter(file.referee, action, IMPORT, silent=file.referee.setup.seats)
        entries.append(writing.record.length)
    keep_remarks(writing, dict(zip(entries, file.said, strict=False)))
    if writing.record.table.result or file.is_over:
        writing.append(Closed(IMPORT))
    return writing
