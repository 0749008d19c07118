"""The formats that a record is exported in, for the API and the command alike."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from tablescribe.domain.errors import Forbidden, Malformed
from tablescribe.domain.record.history import History
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.domain.teaching.lesson import Lesson
from tablescribe.domain.wording import listed, quoted
from tablescribe.replays.archive.format import write_archive
from tablescribe.replays.formats.registry import writers_of
from tablescribe.replays.lessons.source import write_lesson
from tablescribe.replays.notation.writer import write_record
from tablescribe.service.app.access import Link
from tablescribe.service.app.variations import fully_seen

if TYPE_CHECKING:
    from tablescribe.service.app.application import Tablescribe


class Format(NamedTuple):
    """A format that `holds_everything` cannot be veiled, so it needs the `all` viewpoint."""

    mimetype: str
    suffix: str
    write: Callable[["Tablescribe", History, Link, Viewpoint], bytes]
    holds_everything: bool = False


def _game(app: "Tablescribe", history: History, link: Link, sight: Viewpoint) -> bytes:
    return write_record(history, sight).encode()


def _archive(app: "Tablescribe", history: History, link: Link, sight: Viewpoint) -> bytes:
    family = fully_seen(app.store, history.record, link)
    for variation, heir in family[1:]:
        app.look(History(variation, app.store), heir, ALL)
    record, *variations = (app.archived(one.id) for one, _ in family)
    return write_archive(record, variations)


def _replay_page(app: "Tablescribe", history: History, link: Link, sight: Viewpoint) -> bytes:
    # Imported late, as below: Markdown and templates would slow every command that has no use for them.
    from tablescribe.service.exports.offline import replay_page

    return replay_page(history, sight)


FORMATS = {
    "game": Format("text/plain", ".game", _game),
    "archive": Format("application/json", ".json", _archive, holds_everything=True),
    "html": Format("text/html", ".html", _replay_page),
}


def record_format(name: str, game: str) -> Format:
    """One of ours, or one that the record's own game is written in."""
    if name in FORMATS:
        return FORMATS[name]
    writers = writers_of(game)
    if name not in writers:
        text = f"This is exported as {listed([*FORMATS, *writers], 'or')}, and not as {quoted(name)}."
        raise Malformed("export.format", text)

    def write(app: "Tablescribe", history: History, link: Link, sight: Viewpoint) -> bytes:
        from tablescribe.replays.viewing.transcript import transcript_of

        record = history.record
        variations = (History(one, app.store) for one, _ in fully_seen(app.store, record, link)[1:])
        table = app.referee(record).draft(record.table if sight.name == ALL else sight.known(record.table))
        return (
            writers[name]
            .write(transcript_of(history, variations if sight.name == ALL else (), sight), table)
            .encode()
        )

    return Format("text/plain", writers[name].suffixes[0], write)


def export(app: "Tablescribe", history: History, link: Link, form: Format, viewpoint: str | None) -> bytes:
    if form.holds_everything:
        if ALL not in link.viewpoints(history.record) or (viewpoint or ALL).lower() != ALL:
            text = (
                "An archive holds every secret, so it needs the `all` viewpoint. The `game` format does not."
            )
            raise Forbidden("link.viewpoint", text)
        viewpoint = ALL
    return form.write(app, history, link, app.look(history, link, viewpoint))


class LessonFormat(NamedTuple):
    """One that `holds_everything` has moves that the chapters do not show, so it needs the edit link."""

    mimetype: str
    suffix: str
    write: Callable[["Tablescribe", Lesson], bytes]
    holds_everything: bool = False


def _lesson_file(app: "Tablescribe", lesson: Lesson) -> bytes:
    return write_lesson(lesson.script).encode()


def _lesson_page(app: "Tablescribe", lesson: Lesson) -> bytes:
    from tablescribe.service.exports.offline import lesson_page

    return lesson_page(app.lessons.shown(lesson), app.lessons.staged(lesson))


LESSON_FORMATS = {
    "lesson": LessonFormat("application/toml", ".toml", _lesson_file, holds_everything=True),
    "html": LessonFormat("text/html", ".html", _lesson_page),
}
