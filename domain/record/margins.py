"""What a file said beside its moves, other than its notes. Tags and field names are a stored format."""

from collections.abc import Iterator
from uuid import UUID, uuid5

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.base_event import BaseEvent

IMPORT = "import"
"""The author of whatever came from a file."""


class Margin(Struct, frozen=True, omit_defaults=True):
    """A `kit.Line`, with references in place of its words. On the main line it has an `entry`, and no `text`.

    A variation lies here as notation until it is first opened, since a record of its own repeats the whole
    game before it, and an analysed file has a thousand.
    """

    entry: int = 0
    text: str = ""
    comment: str = ""
    arrows: tuple[tuple[str, str], ...] = ()
    highlights: tuple[str, ...] = ()
    clock: str = ""
    labels: tuple[str, ...] = ()
    kept: tuple[tuple[str, str], ...] = ()
    variations: "tuple[tuple[Margin, ...], ...]" = ()

    def variations_of(self, record: UUID) -> "Iterator[tuple[UUID, tuple[Margin, ...]]]":
        """Each with the id that its record has, or will have."""
        return ((uuid5(record, f"{self.entry} {n}"), one) for n, one in enumerate(self.variations))


class Transcribed(BaseEvent, frozen=True, tag="transcribed"):
    by: str
    margins: tuple[Margin, ...]

    def apply(self, record: Record) -> Record:
        return replace(record, margins_at=record.version)
