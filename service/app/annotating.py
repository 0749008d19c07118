"""Writing and removing notes on a link's behalf."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from tablescribe.domain.errors import Forbidden, Malformed, TooLarge
from tablescribe.domain.record.history import History
from tablescribe.domain.record.notes import Annotated, NoteRemoved
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.archive.receipts import Receipt, receipt_for
from tablescribe.replays.viewing.notes import SeenNote, is_for, no_such_note, note_of
from tablescribe.service.app.access import OFFICIALS, Link
from tablescribe.service.app.application import Retryable, Tablescribe

MAX_NOTES = 2_000


class Wording(NamedTuple):
    """Without a `viewpoint`, a new note takes the link's usual one, so that it gives no secret away."""

    text: str = ""
    arrows: Sequence[tuple[str, str]] = ()
    highlights: Sequence[str] = ()
    viewpoint: str | None = None


class WrittenNote(SeenNote):
    receipt: Receipt


def add_note(
    app: Tablescribe, history: History, link: Link, entry: int, wording: Wording, once: Retryable | None
) -> WrittenNote:
    link.require(*OFFICIALS, "seat")
    if entry:
        history.frame_of(entry)

    def annotate(writing: Writing) -> None:
        if len(writing.record.notes) >= MAX_NOTES:
            raise TooLarge("notes.full", f"A record holds at most {MAX_NOTES:,} notes.")
        _annotate(writing, link, writing.record.version + 1, entry, wording)

    after = app.write(history.record.id, annotate, once).history
    return _with_receipt(note_of(after, after.record.version), after)


def reword_note(
    app: Tablescribe, history: History, link: Link, note_id: int, wording: Wording
) -> WrittenNote:
    old = _own_note(history, link, note_id)
    wording = wording._replace(viewpoint=wording.viewpoint or old.viewpoint)
    written = app.write(
        history.record.id, lambda writing: _annotate(writing, link, note_id, old.entry, wording)
    )
    return _with_receipt(note_of(written.history, note_id), written.history)


def remove_note(app: Tablescribe, history: History, link: Link, note_id: int) -> WrittenNote:
    old = _own_note(history, link, note_id)
    written = app.write(history.record.id, lambda writing: writing.append(NoteRemoved(link.id, note_id)))
    return _with_receipt(old, written.history)


def _with_receipt(note: SeenNote, after: History) -> WrittenNote:
    return WrittenNote(**asdict(note), receipt=receipt_for(after.record))


def _annotate(writing: Writing, link: Link, note_id: int, entry: int, wording: Wording) -> None:
    if not (wording.text.strip() or wording.arrows or wording.highlights):
        raise Malformed("note.empty", "A note needs some text, an arrow or a highlight.")
    sight, kept = link.viewpoint(writing.record, wording.viewpoint), writing.text
    arrows = tuple((kept(source), kept(target)) for source, target in wording.arrows)
    highlights = tuple(map(kept, wording.highlights))
    writing.append(Annotated(link.id, note_id, entry, sight.name, kept(wording.text), arrows, highlights))


def _own_note(history: History, link: Link, note_id: int) -> SeenNote:
    """The owner may also change any note that can be read without a recorded look."""
    link.require(*OFFICIALS, "seat")
    note = note_of(history, note_id)
    if note.by != link.id:
        if not is_for(note, Viewpoint(link.usual_viewpoint(history.record))):
            raise no_such_note(note_id)
        if link.role != "owner":
            raise Forbidden("note.not-yours", "Only its author or the record's owner may change a note.")
    return note
