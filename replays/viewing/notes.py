"""A record's annotations, as one viewpoint sees them."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from msgspec import Struct

from tablescribe.domain.errors import NotFound
from tablescribe.domain.record import main_line
from tablescribe.domain.record.history import History
from tablescribe.domain.record.notes import Annotated
from tablescribe.domain.table.viewpoint import PUBLIC, Viewpoint
from tablescribe.replays.viewing.markdown import Prose, prose


class SeenNote(Struct):
    """`frame` is where its entry now stands, or None while that is struck. `text` is its Markdown."""

    id: int
    entry: int
    frame: int | None
    by: str
    at: datetime
    viewpoint: str
    text: str
    prose: Prose
    arrows: list[tuple[str, str]]
    highlights: list[str]


class Gloss(Struct):
    """What an imported file shows at one entry, beside any note: its clock, and marks such as "!?"."""

    entry: int
    clock: str
    labels: list[str]


class Annotations(Struct):
    notes: list[SeenNote]
    glosses: list[Gloss]

    def for_(self, lesser: Viewpoint) -> "Annotations":
        return Annotations([note for note in self.notes if is_for(note, lesser)], self.glosses)


def annotations(history: History, sight: Viewpoint, start: int = 0, limit: int | None = None) -> Annotations:
    fill, margins = history.texts.fill, (one for one in history.margins if one.clock or one.labels)
    glosses = [Gloss(one.entry, fill(one.clock), list(map(fill, one.labels))) for one in margins]
    return Annotations(list(islice(seen_notes(history, sight), start, limit and start + limit)), glosses)


def seen_notes(history: History, sight: Viewpoint) -> Iterator[SeenNote]:
    notes = (note_of(history, note_id) for note_id in history.record.notes)
    return (note for note in notes if is_for(note, sight))


def is_for(note: SeenNote, sight: Viewpoint) -> bool:
    return note.viewpoint == PUBLIC or sight.sees((note.viewpoint,))


def note_of(history: History, note_id: int) -> SeenNote:
    version = history.record.notes.get(note_id)
    if version is None:
        raise no_such_note(note_id)
    (recorded,) = history.events(version - 1, version)
    note, fill = recorded.event, history.texts.fill
    assert isinstance(note, Annotated)
    text = fill(note.text)
    return SeenNote(
        note_id,
        note.entry,
        main_line.frame_of(history.record.line, note.entry) if note.entry else 0,
        note.by,
        recorded.timestamp,
        note.viewpoint,
        text,
        prose(text),
        [(fill(source), fill(target)) for source, target in note.arrows],
        [fill(zone) for zone in note.highlights],
    )


def no_such_note(note_id: int) -> NotFound:
    return NotFound("note.unknown", f"This record has no note {note_id}.")
