"""Lessons in the event log, under topics of their own, with a row each to list them by."""

import zlib
from collections.abc import Sequence
from uuid import UUID

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, NotFound
from tablescribe.domain.teaching.lesson import Drafted, Lesson, LessonEvent, Rehearsal, Withdrawn
from tablescribe.service.storage.database import Database, Statement

TOPICS = "lesson."
EVENT_FORMAT = b"\x01"
_read_event = msgspec.json.Decoder(LessonEvent).decode


class LessonCard(Struct):
    id: UUID
    title: str
    summary: str
    games: list[str]
    chapters: int
    questions: int
    listed: bool


class LessonStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, lesson_id: UUID) -> Lesson | None:
        rows = self._database.events.select_events(lesson_id, desc=True, limit=1)
        if draft := _draft_in(rows):
            version = rows[0].originator_version
            return Lesson(lesson_id, version, draft.script, draft.listed, draft.rehearsed_in or version)
        return None

    def rehearsals(self, lesson: Lesson) -> tuple[Rehearsal, ...]:
        rows = self._database.events.select_events(lesson.id, gt=lesson.rehearsed_in - 1, limit=1)
        draft = _draft_in(rows)
        assert draft
        return draft.rehearsals

    def get(self, lesson_id: UUID) -> Lesson:
        if lesson := self.find(lesson_id):
            return lesson
        raise NotFound("lesson.unknown", f"There is no lesson {lesson_id}.")

    def cards(self, only_listed: bool, start: int, limit: int) -> list[LessonCard]:
        sql = "SELECT card FROM tablescribe_lessons WHERE listed >= ? ORDER BY title, id LIMIT ? OFFSET ?"
        rows = self._database.query(sql, int(only_listed), limit, start)
        return [msgspec.json.decode(card, type=LessonCard) for (card,) in rows]

    def save(
        self, lesson: Lesson, rehearsals: tuple[Rehearsal, ...], card: LessonCard, also: Sequence[Statement]
    ) -> Lesson:
        if lesson.rehearsed_in and rehearsals == self.rehearsals(lesson):
            draft = Drafted(lesson.script, lesson.listed, rehearsed_in=lesson.rehearsed_in)
        else:
            draft = Drafted(lesson.script, lesson.listed, rehearsals)
        row = (lesson.id.hex, int(card.listed), card.title.casefold(), msgspec.json.encode(card).decode())
        listing = Statement("INSERT INTO tablescribe_lessons VALUES (?, ?, ?, ?)", row)
        self._append(lesson.id, lesson.version, draft, [listing, *also])
        return replace(lesson, rehearsed_in=draft.rehearsed_in or lesson.version)

    def withdraw(self, lesson: Lesson) -> None:
        self._append(lesson.id, lesson.version + 1, Withdrawn(), [])

    def _append(self, lesson_id: UUID, version: int, event: LessonEvent, also: list[Statement]) -> None:
        state = EVENT_FORMAT + zlib.compress(msgspec.json.encode(event))
        stored = StoredEvent(lesson_id, version, f"{TOPICS}{event.__struct_config__.tag}", state)
        unlisting = Statement("DELETE FROM tablescribe_lessons WHERE id = ?", (lesson_id.hex,))
        try:
            self._database.events.insert_events([stored], also=[unlisting, *also])
        except IntegrityError:
            raise stale_lesson() from None


def _draft_in(rows: Sequence[StoredEvent]) -> Drafted | None:
    if not rows or not rows[0].topic.startswith(TOPICS):
        return None
    if rows[0].state[:1] != EVENT_FORMAT:
        raise Conflict("format.newer", "A newer Tablescribe stored this lesson. Upgrade to open it.")
    event = _read_event(zlib.decompress(rows[0].state[1:]))
    return event if isinstance(event, Drafted) else None


def stale_lesson() -> Conflict:
    return Conflict("write.stale", "This lesson has been changed elsewhere. Load it again to see how.")
