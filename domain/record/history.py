"""Reading a record's past. It folds stored facts, and never runs the rules."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from functools import cached_property, partial
from typing import NamedTuple, Protocol
from uuid import UUID

from tablescribe.domain.errors import NotFound
from tablescribe.domain.record import main_line
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.events import Created, Played, Recorded, Revised, project
from tablescribe.domain.record.margins import Margin, Transcribed
from tablescribe.domain.record.photographs import Picture
from tablescribe.domain.record.remedies import Remedy, describe
from tablescribe.domain.record.texts import Text, Texts
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.results import Sides
from tablescribe.domain.wording import title


class Log(Protocol):
    """Where a record's events, texts and pictures are kept."""

    def events(self, record_id: UUID, after: int, until: int) -> Iterable[Recorded]: ...

    def record(self, record_id: UUID, version: int) -> Record: ...

    def texts(self, record_id: UUID) -> Mapping[str, Text]: ...

    def pictures(self, record_id: UUID) -> Mapping[str, Picture]: ...


class Placed(NamedTuple):
    """An entry on the main line: the frame that it leads to, and the event that holds it."""

    frame: int
    entry: Entry
    version: int
    at: datetime


class Found(NamedTuple):
    """An entry, with the record as of the last version at which it counted."""

    history: "History"
    placed: Placed


class History:
    """One record's main line as of one version."""

    def __init__(self, record: Record, log: Log) -> None:
        self.record = record
        self.log = log
        self.texts = Texts(partial(log.texts, record.id), record.captions.players)

    @property
    def captions(self) -> Captions:
        """The record's title, event and players, in their own words."""
        return self.texts.captions(self.record.captions)

    def who(self, seat: str) -> str:
        """What the story calls a seat."""
        return (self.record.setup.by_name and self.captions.players.get(seat)) or title(seat)

    def orders(self, remedies: Iterable[Remedy]) -> list[str]:
        """Each remedy as a public clause."""
        low_wins = Sides.of(self.record.setup).scoring == "low"
        return [describe(remedy, self.who, low_wins) for remedy in remedies]

    @cached_property
    def margins(self) -> tuple[Margin, ...]:
        event = self._event(self.record.margins_at).event if self.record.margins_at else None
        return event.margins if isinstance(event, Transcribed) else ()

    def as_of(self, version: int) -> "History":
        if not 1 <= version <= self.record.version:
            raise NotFound("version.unknown", f"This record has versions 1 to {self.record.version}.")
        is_now = version == self.record.version
        return self if is_now else History(self.log.record(self.record.id, version), self.log)

    def for_spectators(self) -> "History":
        """As far as any delay lets them see it now."""
        holding = self.record.holding
        if not (holding and self.record.delays_spectators):
            return self
        last = holding.held[0] - 1 if holding.held else self.record.version
        due = datetime.now(UTC) - timedelta(minutes=holding.delay.minutes)
        if holding.delay.minutes and self.record.modified_on > due:
            later = range(holding.since + 1, last + 1)
            last = holding.since + bisect(later, due, key=lambda version: self._event(version).timestamp)
        return self.as_of(last)

    def events(self, after: int = 0, until: int | None = None) -> Iterable[Recorded]:
        """The full history: every event, whether or not it still counts."""
        return self.log.events(self.record.id, after, self.record.version if until is None else until)

    def creation(self) -> Created:
        created = self._event(1).event
        assert isinstance(created, Created)
        return created

    def entries(self, start: int = 0, stop: int | None = None) -> Iterator[Placed]:
        """The entries that lead from frame `start` to frame `stop`, by default the last."""
        frame = start
        for span in main_line.between(self.record.line, start, self.record.length if stop is None else stop):
            last_version, _ = span.place(span.count - 1)
            for recorded in self.events(span.version - 1, last_version):
                for entry in _entries_in(recorded, span):
                    frame += 1
                    yield Placed(frame, entry, recorded.originator_version, entry.at or recorded.timestamp)

    def require_frame(self, frame: int) -> None:
        if not 0 <= frame <= self.record.length:
            raise NotFound("frame.unknown", f"This record has frames 0 to {self.record.length}.")

    def table(self, frame: int) -> Table:
        """The position after that many entries."""
        self.require_frame(frame)
        if frame == self.record.length:
            return self.record.table
        if frame == 0:
            return self.log.record(self.record.id, 1).table
        (span,) = main_line.between(self.record.line, frame - 1, frame)
        if span.offset is None:
            return self.log.record(self.record.id, span.version).table
        revision = self._event(span.version).event
        assert isinstance(revision, Revised)
        return revision.seek(span.offset + 1)

    def frame_of(self, entry_id: int) -> int:
        frame = main_line.frame_of(self.record.line, entry_id)
        if frame is None:
            raise NotFound("entry.unknown", f"Entry {entry_id} is not on this record's main line.")
        return frame

    def entry(self, entry_id: int) -> Found:
        """An entry by its id, even if it has been struck."""
        for history in self._main_lines() if 0 < entry_id < self.record.next_entry else ():
            if frame := main_line.frame_of(history.record.line, entry_id):
                return Found(history, next(history.entries(frame - 1, frame)))
        raise NotFound("entry.unknown", f"This record has no entry {entry_id}.")

    def _main_lines(self) -> Iterator["History"]:
        """The record now, then just before each revision, newest first."""
        yield self
        yield from (self.as_of(version - 1) for version in reversed(self._revisions))

    @cached_property
    def _revisions(self) -> list[int]:
        return [one.originator_version for one in self.events() if isinstance(one.event, Revised)]

    def _event(self, version: int) -> Recorded:
        return next(iter(self.events(version - 1, version)))


def _entries_in(recorded: Recorded, span: main_line.Span) -> tuple[Entry, ...]:
    event = recorded.event
    if isinstance(event, Played):
        return (event.entry,)
    assert isinstance(event, Revised) and span.offset is not None
    return event.tail[span.offset : span.offset + span.count]


class UnsavedLog:
    """The log of a record that exists only as a writing, such as a file being replayed."""

    def __init__(self, writing: Writing) -> None:
        self._writing = writing

    def events(self, record_id: UUID, after: int, until: int) -> Iterable[Recorded]:
        return self._writing.events[after:until]

    def record(self, record_id: UUID, version: int) -> Record:
        start = next((one for one in reversed(self._writing.snapshots) if one.version <= version), None)
        record = project(start, self.events(record_id, start.version if start else 0, version))
        assert record is not None
        return record

    def texts(self, record_id: UUID) -> Mapping[str, Text]:
        return self._writing.texts

    def pictures(self, record_id: UUID) -> Mapping[str, Picture]:
        return self._writing.pictures


class PendingLog:
    """A stored log, followed by the events of a writing in progress."""

    def __init__(self, stored: Log, writing: Writing) -> None:
        assert writing.started_from is not None
        self._stored, self._writing, self._start = stored, writing, writing.started_from

    def events(self, record_id: UUID, after: int, until: int) -> Iterable[Recorded]:
        saved = self._start.version
        if after < saved:
            yield from self._stored.events(record_id, after, min(until, saved))
        yield from self._writing.events[max(after - saved, 0) : max(until - saved, 0)]

    def record(self, record_id: UUID, version: int) -> Record:
        if version < self._start.version:
            return self._stored.record(record_id, version)
        record = project(self._start, self.events(record_id, self._start.version, version))
        assert record is not None
        return record

    def texts(self, record_id: UUID) -> Mapping[str, Text]:
        return {**self._stored.texts(record_id), **self._writing.texts}

    def pictures(self, record_id: UUID) -> Mapping[str, Picture]:
        return {**self._stored.pictures(record_id), **self._writing.pictures}


def unsaved(writing: Writing) -> History:
    return History(writing.record, UnsavedLog(writing))
