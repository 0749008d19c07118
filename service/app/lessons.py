"""Making, changing and opening lessons. An owner's link edits one, and a spectator's learns from it."""

from contextlib import suppress
from uuid import UUID, uuid4

from eventsourcing.application import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.kit.game import Rule
from tablescribe.domain.teaching.lesson import Lesson, Script
from tablescribe.replays.lessons.staging import ShownChapter, Staged
from tablescribe.service.app.access import Issued, Link, Links, new_links
from tablescribe.service.storage.database import Database, Statement
from tablescribe.service.storage.lessons import LessonCard, LessonStore, stale_lesson

CACHED_LESSONS = 16


class ShownLesson(Struct):
    """All that a learner is given. `rules` are by game, and then by the id that an objection cites."""

    id: UUID
    version: int
    title: str
    summary: str
    chapters: list[ShownChapter]
    rules: dict[str, dict[str, Rule]]


class Lessons:
    def __init__(self, database: Database, links: Links) -> None:
        self.store = LessonStore(database)
        self._database, self._links = database, links
        self._staged: LRUCache[tuple[UUID, int], Staged] = LRUCache(CACHED_LESSONS)

    def add(self, script: Script, listed: bool) -> tuple[Lesson, list[Issued]]:
        lesson, issued = Lesson(uuid4(), 1, script, listed), _new_links()
        return self._save(lesson, [one.row(lesson.id) for one in issued]), issued

    def change(self, lesson: Lesson, script: Script, listed: bool, version: int | None) -> Lesson:
        if (script, listed) == (lesson.script, lesson.listed):
            return lesson
        if version not in (None, lesson.version):
            raise stale_lesson()
        return self._save(replace(lesson, version=lesson.version + 1, script=script, listed=listed), [])

    def open(self, lesson_id: UUID, token: str | None) -> tuple[Lesson, Link]:
        lesson = self.store.get(lesson_id)
        return lesson, self._links.holder(lesson, token)

    def issue_links(self, lesson: Lesson, revoke: bool) -> list[Issued]:
        issued = _new_links()
        revoking = Statement("UPDATE tablescribe_links SET revoked = 1 WHERE record = ?", (lesson.id.hex,))
        self._database.execute(*([revoking] if revoke else []), *(one.row(lesson.id) for one in issued))
        return issued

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

    def _save(self, lesson: Lesson, also: list[Statement]) -> Lesson:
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


def _new_links() -> list[Issued]:
    return [one for one in new_links(seats=()) if one.link.role in ("owner", "spectator")]
