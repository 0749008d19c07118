"""Lessons in the event log, under topics of their own, with a row each to list them by."""

from collections.abc import Callable, Sequence
from typing import get_args
from uuid import UUID

import msgspec
from eventsourcing.persistence import IntegrityError
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict
from tablescribe.domain.record.texts import REMOVED
from tablescribe.domain.teaching.lesson import Drafted, Lesson, LessonEvent, Rehearsal, Script, Withdrawn
from tablescribe.domain.teaching.redacting import Redaction
from tablescribe.service.storage.aggregates import Codec, Repository, last_event
from tablescribe.service.storage.database import Database, Statement
from tablescribe.service.storage.variations import lesson_filing, lessons_from

CODEC = Codec[LessonEvent]("lesson", get_args(LessonEvent))


class LessonCard(Struct):
    id: UUID
    title: str
    summary: str
    games: list[str]
    chapters: int
    questions: int
    listed: bool


_read_card = msgspec.json.Decoder(LessonCard).decode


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
        return [_read_card(card) for (card,) in rows]

    def save(
        self, lesson: Lesson, rehearsals: tuple[Rehearsal, ...], card: LessonCard, also: Sequence[Statement]
    ) -> Lesson:
        if lesson.rehearsed_in and rehearsals == self.rehearsals(lesson):
            draft = Drafted(lesson.script, lesson.listed, rehearsed_in=lesson.rehearsed_in)
        else:
            draft = Drafted(lesson.script, lesson.listed, rehearsals)
        sources = {chapter.source for chapter in lesson.script.chapters}
        filings = [lesson_filing(source, lesson.id) for source in sources if source]
        self._append(lesson.id, lesson.version - 1, draft, [_listing(card), *filings, *also])
        return replace(lesson, rehearsed_in=draft.rehearsed_in or lesson.version)

    def withdraw(self, lesson: Lesson) -> None:
        """No draft can be opened again, so none is kept."""
        self._append(lesson.id, lesson.version, Withdrawn(), [])
        blank = Drafted(Script(REMOVED), listed=False)
        self._lessons.overwrite(lesson.id, dict.fromkeys(range(1, lesson.version + 1), blank))
        self._database.scrub()

    def remove_name(self, source: UUID, redact: Callable[[str], str]) -> list[UUID]:
        """From every draft of each lesson that was made from a record. Gives those that held it."""
        return [one for one in lessons_from(self._database, source) if self._redact(one, redact)]

    def _redact(self, lesson_id: UUID, redact: Callable[[str], str]) -> bool:
        events = self._lessons.events(lesson_id)
        drafts = {version: one for version, one in events.items() if isinstance(one, Drafted)}
        redacted = {
            version: Redaction(redact, drafts[one.rehearsed_in or version].rehearsals).draft(one)
            for version, one in drafts.items()
        }
        changed = {version: one for version, one in redacted.items() if one != drafts[version]}
        # Every node's cache goes by the version, and an open editor must not save the name again.
        if changed and (draft := redacted.get(last := max(events))):
            rehearsals = redacted[draft.rehearsed_in or last].rehearsals
            [(row,)] = self._database.query(
                "SELECT card FROM tablescribe_lessons WHERE id = ?", lesson_id.hex
            )
            card = replace(_read_card(row), title=draft.script.title, summary=draft.script.summary)
            self._append(lesson_id, last, Drafted(draft.script, draft.listed, rehearsals), [_listing(card)])
        self._lessons.overwrite(lesson_id, changed)
        return bool(changed)

    def _append(self, lesson_id: UUID, after: int, event: LessonEvent, also: list[Statement]) -> None:
        unlisting = Statement("DELETE FROM tablescribe_lessons WHERE id = ?", (lesson_id.hex,))
        try:
            self._lessons.save(lesson_id, after, [event], [unlisting, *also])
        except IntegrityError:
            raise stale_lesson() from None


def _listing(card: LessonCard) -> Statement:
    row = (card.id.hex, int(card.listed), card.title.casefold(), msgspec.json.encode(card).decode())
    return Statement("INSERT INTO tablescribe_lessons VALUES (?, ?, ?, ?)", row)


def stale_lesson() -> Conflict:
    return Conflict("write.stale", "This lesson has been changed elsewhere. Load it again to see how.")
