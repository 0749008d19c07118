"""Annotations: a teacher's words and marks on an entry. Tags and field names are a stored format."""

from msgspec.structs import replace

from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.base_event import BaseEvent


class Annotated(BaseEvent, frozen=True, tag="annotated"):
    """A note on an entry, or on the set-up if that is 0. A later one with the same `note` replaces it.

    It is shown to whoever takes a viewpoint that sees all that its `viewpoint` does. `text` is Markdown,
    and like each zone of `arrows` and `highlights` a reference to words outside the chain.
    """

    by: str
    note: int
    entry: int
    viewpoint: str
    text: str = ""
    arrows: tuple[tuple[str, str], ...] = ()
    highlights: tuple[str, ...] = ()

    def apply(self, record: Record) -> Record:
        return replace(record, notes={**record.notes, self.note: record.version})


class NoteRemoved(BaseEvent, frozen=True, tag="note-removed"):
    by: str
    note: int

    def apply(self, record: Record) -> Record:
        return replace(record, notes={note: at for note, at in record.notes.items() if note != self.note})
