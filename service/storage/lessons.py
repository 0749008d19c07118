"""Lessons in the event log, under topics of their own, with a row each to list them by."""

from collections.abc import Sequence
from typing import get_args
from uuid import UUID

import msgspec
from eventsourcing.persistence import IntegrityError
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict
from tablescribe.domain.teaching.lesson import Drafted, Lesson, LessonEvent, Rehearsal, Withdrawn
from tablescribe.service.storage.aggregates import Codec, Repository, last_event
from tablescribe.service.storage.database import Database, Statement

CODEC = Codec[LessonEvent]("lesson", get_args(LessonEvent))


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
        self._lessons = Repository[LessonEvent, LessonEvent](database, CODEC, last_event)

    def find(self, lesson_id: UUID, unless_stored: Lesson | None = None) -> Lesson | None:
        version, draft = self._lessons.load(lesson_id)
        if isinstance(draft, Drafted):
            return Lesson(lesson_id, version, draft.script, draft.listed, draft.rehearsed_in or version)
        return None if version else unless_stored

    def rehearsals(self, lesson: Lesson) -> tuple[Rehearsal, ...]:
        draft = self._lessons.load(lesson.id, lesson.rehearsed_in).state if lesson.rehearsed_in else None
        return draft.rehearsals if isinstance(draft, Drafted) else ()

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
        self._append(lesson.id, lesson.version - 1, draft, [listing, *also])
        return replace(lesson, rehearsed_in=draft.rehearsed_in or lesson.version)

    def withdraw(self, lesson: Lesson) -> None:
        self._append(lesson.id, lesson.version, Withdrawn(), [])

    def _append(self, lesson_id: UUID, after: int, event: LessonEvent, also: list[Statement]) -> None:
        unlisting = Statement("DELETE FROM tablescribe_lessons WHERE id = ?", (lesson_id.hex,))
        try:
            self._lessons.save(lesson_id, after, [event], [unlisting, *also])
        except IntegrityError:
            raise stale_lesson() from None


def stale_lesson() -> Conflict:
    return Conflict("write.stale", "This lesson has been changed elsewhere. Load it again to see how.")
