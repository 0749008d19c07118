"""Commands on stored records. Whoever can open the database is every record's owner."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tablescribe.domain.errors import Malformed, TablescribeError
from tablescribe.domain.record.history import History, unsaved
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.replays.archive.format import MAX_ARCHIVE_BYTES, is_archive
from tablescribe.replays.lessons.source import is_lesson, read_lesson
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import Unreadable
from tablescribe.replays.notation.spelling import decoded
from tablescribe.replays.viewing.frames import frame_at, frames
from tablescribe.service.app.access import OPERATOR
from tablescribe.service.cli import position
from tablescribe.service.cli.terminal import (
    application,
    read_bytes,
    read_game_file,
    record_id,
    say,
    with_progress,
    write_json,
    write_out,
)
from tablescribe.service.exports import formats as exports
from tablescribe.service.library.files import game_file
from tablescribe.service.settings import DEFAULT_PORT, LOOPBACK

DEFAULT_SITE = f"http://{LOOPBACK[0]}:{DEFAULT_PORT}"
viewpoint_option = click.option(
    "--as", "viewpoint", default=ALL, show_default=True, metavar="VIEWPOINT", help="A seat, public or all."
)


@click.command("import")
@click.argument("files", nargs=-1, required=True)
@click.option("--listed", is_flag=True, help="Let anyone who reaches the server find and watch them.")
def import_(files: tuple[str, ...], listed: bool) -> None:
    """Store .game files, archives or lessons, each whole or not at all, and print their ids."""
    from tablescribe.service.app.proving import import_archive
    from tablescribe.service.app.records import import_game

    worst = 0
    with application() as app:
        for name in with_progress(files, "Importing"):
            try:
                data = read_bytes(name, MAX_ARCHIVE_BYTES)
                if is_archive(data):
                    say(str(import_archive(app, data, listed).record_id))
                elif is_lesson(data):
                    say(str(app.lessons.add(read_lesson(decoded(data)), listed)[0].id))
                else:
                    say(str(import_game(app, game_file(name, data), listed).history.record.id))
            except TablescribeError as error:
                for one in error.errors if isinstance(error, Unreadable) else [error]:
                    say(f"{name}:{f'{one.line}:' if one.line else ''} not imported: {one.text}", err=True)
                worst = max(worst, 2 if isinstance(error, Malformed) else 1)
    sys.exit(worst)


@contextmanager
def stored(record: str, viewpoint: str) -> Iterator[tuple[History, Viewpoint]]:
    wanted = record_id(record)
    with application() as app:
        history = app.store.history(wanted)
        yield history, app.look(history, OPERATOR, viewpoint)


@click.command()
@click.argument("record", metavar="ID")
@click.option("--format", "form", type=click.Choice(list(exports.FORMATS)), default="game", show_default=True)
@viewpoint_option
def export(record: str, form: str, viewpoint: str) -> None:
    """Write a record or a lesson to standard output. A lesson's file is both its game and its archive."""
    wanted = record_id(record)
    with application() as app:
        if lesson := app.lessons.store.find(wanted):
            write_out(exports.LESSON_FORMATS["html" if form == "html" else "lesson"].write(app, lesson))
        else:
            history = app.store.history(wanted)
            write_out(exports.export(app, history, OPERATOR, exports.FORMATS[form], viewpoint))


@click.command()
@click.argument("source", metavar="ID_OR_FILE")
@click.option("--at", "frame", type=click.IntRange(0), help="After this many entries.  [default: all]")
@viewpoint_option
@click.option("--json", "as_json", is_flag=True, help="The frame as the API gives it.")
def replay(source: str, frame: int | None, viewpoint: str, as_json: bool) -> None:
    """Show the story so far and the position."""
    if source == "-" or "." in source or Path(source).exists():
        history = unsaved(record_of(read_game_file(source)))
        _show(history, Viewpoint.among(history.record.setup.seats, viewpoint), frame, as_json)
    else:
        with stored(source, viewpoint) as (history, sight):
            _show(history, sight, frame, as_json)


def _show(history: History, sight: Viewpoint, n: int | None, as_json: bool) -> None:
    frame = frame_at(history, history.record.length if n is None else n, sight)
    if as_json:
        write_json(frame)
    else:
        position.show_story(frames(history, 0, frame.n, sight))
        position.show_table(frame, history.record.length)


@click.command()
@click.argument("record", metavar="ID")
@click.option("--revoke", is_flag=True, help="Stop every earlier link from working.")
def links(record: str, revoke: bool) -> None:
    """Issue fresh links to a record or a lesson."""
    from tablescribe.service.app.lessons import lesson_url
    from tablescribe.service.app.records import issue_links

    with application() as app:
        wanted, site = record_id(record), app.settings.public_url or DEFAULT_SITE
        if lesson := app.lessons.store.find(wanted):
            for name, issued in zip(("edit", "learn"), app.links.issue(lesson, revoke=revoke), strict=True):
                say(f"{name:<10} {lesson_url(site, wanted, issued)}")
        else:
            for issued in issue_links(app, app.store.history(wanted), OPERATOR, revoke=revoke):
                say(f"{issued.link.seat or issued.link.role:<10} {issued.url(site, wanted)}")
