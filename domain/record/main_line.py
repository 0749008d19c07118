"""The main line: the entries that count, held as ranges of versions and not as a list."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace


class Span(Struct, frozen=True, array_like=True, gc=False):
    """`count` entries whose ids run on from `first_id`.

    They are the events from `version` onwards, one each; or, given an `offset`, part of the tail
    that the one revision at `version` holds.
    """

    version: int
    first_id: int
    count: int
    offset: int | None = None

    def place(self, index: int) -> tuple[int, int | None]:
        """The version and offset of its entry at `index`."""
        return (self.version + index, None) if self.offset is None else (self.version, self.offset + index)


MainLine = tuple[Span, ...]


def extended(line: MainLine, version: int, entry_id: int, offset: int | None = None) -> MainLine:
    if line:
        last = line[-1]
        if last.place(last.count) == (version, offset) and last.first_id + last.count == entry_id:
            return (*line[:-1], replace(last, count=last.count + 1))
    return (*line, Span(version, entry_id, 1, offset))


def between(line: MainLine, start: int, stop: int) -> Iterator[Span]:
    """The spans of the entries that lead from frame `start` to frame `stop`."""
    before = 0
    for span in line:
        first, last = max(start - before, 0), min(stop - before, span.count)
        if first < last:
            version, offset = span.place(first)
            yield Span(version, span.first_id + first, last - first, offset)
        before += span.count


def frame_of(line: MainLine, entry_id: int) -> int | None:
    """The number of the frame that an entry leads to, if it is on the line."""
    before = 0
    for span in line:
        if span.first_id <= entry_id < span.first_id + span.count:
            return before + entry_id - span.first_id + 1
        before += span.count
    return None
