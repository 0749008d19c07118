"""Making, changing and opening lessons. An owner's link edits one, and a spectator's learns from it."""

import logging
from contextlib import suppress
from functools import cached_property
from uuid import NAMESPACE_URL, UUID, uuid4, uuid5

from eventsourcing.application import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, NotFound, TablescribeError, Unauthorized
from tablescribe.domain.kit.game import Rule
from tablescribe.domain.referee.plugins import all_games
from tablescribe.domain.teaching.lesson import Lesson, Script
from tablescribe.replays.lessons.examining import TryVerdict
from tablescribe.replays.lessons.source import read_lesson
from tablescribe.replays.lessons.staging import Cue, ShownChapter, Staged
from tablescribe.service.app.access import ANYONE, Issued, Link, Links, new_links
from tablescribe.service.storage.lessons import LessonCard, LessonStore, stale_lesson
from tablescribe.service.storage.links import link_rows
from tablescribe.service.storage.store import Alongside

CACHED_LESSONS = 16
log = logging.getLogger(__name__)


class ShownLesson(Struct):
    """All that a learner is given. `rules` are by game, and then by the id that an objection cites."""

    id: UUID
    version: int
    title: str
    summary: str
    chapters: list[ShownChapter]
    rules: dict[str, dict[str, Rule]]
    may_edit: bool = False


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
        """The club's own lessons, and then those that the games bring."""
        own = self.store.cards(not self._links.is_admin(token), 0, start + limit)
        brought = [card for lesson, card in self._brought.values() if self.find(lesson.id) is lesson]
        return LessonList([*own, *brought][start : start + limit])

    def find(self, lesson_id: UUID) -> Lesson | None:
        is_brought = lesson_id.version == 5 and lesson_id in self._brought
        return self.store.find(lesson_id, self._brought[lesson_id][0] if is_brought else None)

    @cached_property
    def _brought(self) -> dict[UUID, tuple[Lesson, LessonCard]]:
        """Each is at version 0, and is stored only if the operator changes or withdraws it."""
        found = {}
        for game in all_games().values():
            for path in game.lessons:
                try:
                    script = read_lesson(path.read_text(encoding="utf-8"))
                except (TablescribeError, OSError, UnicodeError) as error:
                    log.error("The lesson %s of %s cannot be read: %s", path.name, game.id, error)
                    continue
                lesson = Lesson(uuid5(NAMESPACE_URL, f"tablescribe:{game.id}/{path.stem}"), 0, script, True)
                found[lesson.id] = lesson, _card(lesson, [game.title])
        return found

    def add(self, script: Script, listed: bool, lesson_id: UUID | None = None) -> tuple[Lesson, list[Issued]]:
        """One whose id is stored already is a repeat of its creation, and gets fresh links."""
        if lesson_id and (lesson := self.find(lesson_id)):
            return lesson, self._links.issue(lesson)
        lesson = Lesson(lesson_id or uuid4(), 1, script, listed)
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

    def open(self, lesson_id: UUID, token: str | None, to_edit: bool = False) -> tuple[Lesson, Link]:
        if (lesson := self.find(lesson_id)) is None:
            raise NotFound("lesson.unknown", f"There is no lesson {lesson_id}. It may have been withdrawn.")
        try:
            link = self._links.holder(lesson, token)
        except Unauthorized:
            # A link that has been replaced is no worse than none.
            if to_edit or not lesson.listed:
                raise
            link = ANYONE
        if to_edit:
            link.require("owner")
        return lesson, link

    def judge(
        self, lesson: Lesson, chapter: int, step: int, line: str, version: int | None = None
    ) -> TryVerdict:
        """Chapters and steps are counted from 1, in the `version` that the learner has."""
        if version not in (None, lesson.version):
            raise Conflict("lesson.changed", "This lesson has been changed. Load it again.")
        if examiner := self.staged(lesson).examiners.get((chapter - 1, step - 1)):
            return examiner.judge(line)
        raise NotFound("question.unknown", "This lesson asks nothing at that step. It may have been changed.")

    def draft(self, lesson: Lesson) -> LessonDraft:
        return LessonDraft(lesson.script, lesson.listed, self.shown(lesson, True), self.staged(lesson).cues)

    def staged(self, lesson: Lesson) -> Staged:
        with suppress(KeyError):
            return self._staged.get((lesson.id, lesson.version))
        staged = Staged(lesson.script, self.store.rehearsals(lesson))
        self._staged.put((lesson.id, lesson.version), staged)
        return staged

    def shown(self, lesson: Lesson, may_edit: bool = False) -> ShownLesson:
        script, staged = lesson.script, self.staged(lesson)
        return ShownLesson(
            lesson.id, lesson.version, script.title, script.summary, staged.chapters, staged.rules, may_edit
        )

    def _save(self, lesson: Lesson, also: Alongside = ()) -> Lesson:
        """It is refereed first, under today's rules, so that whatever is stored also plays."""
        staged = Staged(lesson.script)
        games = list(dict.fromkeys(chapter.record.game_title for chapter in staged.chapters))
        saved = self.store.save(lesson, staged.rehearsals, _card(lesson, games), also)
        self._staged.put((lesson.id, lesson.version), staged)
        return saved


def _card(lesson: Lesson, games: list[str]) -> LessonCard:
    script = lesson.script
    chapters, questions = len(script.chapters), script.questions
    return LessonCard(lesson.id, script.title, script.summary, games, chapters, questions, lesson.listed)


def lesson_url(site: str, lesson_id: UUID, issued: Issued) -> str:
    page = "/edit" if issued.link.role == "owner" else ""
    return f"{site}/lessons/{lesson_id}{page}#token={issued.token}"
