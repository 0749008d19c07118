"""Making, changing and opening lessons. An owner's link edits one, and a spectator's learns from it."""

from contextlib import suppress
from uuid import UUID, uuid4

from eventsourcing.application import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import NotFound
from tablescribe.domain.kit.game import Rule
from tablescribe.domain.teaching.lesson import Lesson, Script
from tablescribe.replays.lessons.examining import TryVerdict
from tablescribe.replays.lessons.staging import Cue, ShownChapter, Staged
from tablescribe.service.app.access import Issued, Links, new_links
from tablescribe.service.storage.lessons import LessonCard, LessonStore, stale_lesson
from tablescribe.service.storage.links import link_rows
from tablescribe.service.storage.store import Alongside

CACHED_LESSONS = 16


class ShownLesson(Struct):
    """All that a learner is given. `rules` are by game, and then by the id that an objection cites."""

    id: UUID
    version: int
    title: str
    summary: str
    chapters: list[ShownChapter]
    rules: dict[str, dict[str, Rule]]


class LessonList(Struct):
    lessons: list[LessonCard]


class LessonDraft(Struct):
    """`cues` has the lines of each step of each chapter."""

    script: Script
    listed: bool
    lesson: ShownLesson
    cues: list[list[list[Cue]]]


class Lessons:
    def __init__(self, store: LessonStore, links: Links) -> None:
        self.store, self._links = store, links
        self._staged: LRUCache[tuple[UUID, int], Staged] = LRUCache(CACHED_LESSONS)

    def shelf(self, token: str | None, start: int, limit: int) -> LessonList:
        return LessonList(self.store.cards(not self._links.is_admin(token), start, limit))

    def add(self, script: Script, listed: bool) -> tuple[Lesson, list[Issued]]:
        lesson = Lesson(uuid4(), 1, script, listed)
        issued = new_links(lesson)
        return self._save(lesson, link_rows(lesson.id, (one.stored for one in issued))), issued

    def change(self, lesson: Lesson, script: Script, listed: bool, version: int | None) -> LessonDraft:
        if (script, listed) != (lesson.script, lesson.listed):
            if version not in (None, lesson.version):
                raise stale_lesson()
            lesson = self._save(replace(lesson, version=lesson.version + 1, script=script, listed=listed))
        return self.draft(lesson)

    def withdraw(self, lesson: Lesson) -> Script:
        self.store.withdraw(lesson)
        return lesson.script

    def open(self, lesson_id: UUID, token: str | None, to_edit: bool = False) -> Lesson:
        lesson = self.store.get(lesson_id)
        link = self._links.holder(lesson, token)
        if to_edit:
            link.require("owner")
        return lesson

    def judge(self, lesson: Lesson, chapter: int, step: int, line: str) -> TryVerdict:
        """Chapters and steps are counted from 1."""
        if examiner := self.staged(lesson).examiners.get((chapter - 1, step - 1)):
            return examiner.judge(line)
        raise NotFound("question.unknown", "This lesson asks nothing at that step. It may have been changed.")

    def draft(self, lesson: Lesson) -> LessonDraft:
        return LessonDraft(lesson.script, lesson.listed, self.shown(lesson), self.staged(lesson).cues)

    def staged(self, lesson: Lesson) -> Staged:
        with suppress(KeyError):
            return self._staged.get((lesson.id, lesson.version))
        staged = Staged(lesson.script, self.store.rehearsals(lesson))
        self._staged.put((lesson.id, lesson.version), staged)
        return staged

    def shown(self, lesson: Lesson) -> ShownLesson:
        script, staged = lesson.script, self.staged(lesson)
        return ShownLesson(
            lesson.id, lesson.version, script.title, script.summary, staged.chapters, staged.rules
        )

    def _save(self, lesson: Lesson, also: Alongside = ()) -> Lesson:
        """It is refereed first, under today's rules, so that whatever is stored also plays."""
        script, staged = lesson.script, Staged(lesson.script)
        games = list(dict.fromkeys(chapter.record.game_title for chapter in staged.chapters))
        card = LessonCard(
            lesson.id,
            script.title,
            script.summary,
            games,
            len(script.chapters),
            script.questions,
            lesson.listed,
        )
        saved = self.store.save(lesson, staged.rehearsals, card, also)
        self._staged.put((lesson.id, lesson.version), staged)
        return saved


def lesson_url(site: str, lesson_id: UUID, issued: Issued) -> str:
    page = "/edit" if issued.link.role == "owner" else ""
    return f"{site}/lessons/{lesson_id}{page}#token={issued.token}"
