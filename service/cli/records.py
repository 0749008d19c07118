"""Commands on stored records. Whoever can open the database is every record's owner."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from tablescribe.domain.record.history import History
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.domain.wording import counted
from tablescribe.replays.viewing.frames import frame_at, frames
from tablescribe.service.app.access import OPERATOR
from tablescribe.service.cli import position
from tablescribe.service.cli.sources import history_in, names_a_file, number_option
from tablescribe.service.cli.terminal import (
    application,
    encoding_option,
    progress_bar,
    record_id,
    say,
    write_json,
    write_out,
)
from tablescribe.service.exports import formats as exports

viewpoint_option = click.option(
    "--as", "viewpoint", default=ALL, show_default=True, metavar="VIEWPOINT", help="A seat, public or all."
)


@contextmanager
def stored(record: str, viewpoint: str) -> Iterator[tuple[History, Viewpoint]]:
    with application() as app:
        wanted = record_id(app, record)
        history = app.store.history(wanted)
        yield history, app.look(history, OPERATOR, viewpoint)


@click.command()
@click.argument("record", metavar="ID")
@click.option(
    "--format",
    "form",
    default="game",
    help="game, archive, html, or the game's own: sgf, mat or pgn.",
    show_default=True,
)
@viewpoint_option
def export(record: str, form: str, viewpoint: str) -> None:
    """Write a record or a lesson to standard output. A lesson's file is both its game and its archive."""
    with application() as app:
        wanted = record_id(app, record)
        if lesson := app.lessons.find(wanted):
            exports.record_format(form, "")
            write_out(exports.LESSON_FORMATS["html" if form == "html" else "lesson"].write(app, lesson))
        else:
            history = app.store.history(wanted)
            wanted_form = exports.record_format(form, history.record.setup.game)
            write_out(exports.export(app, history, OPERATOR, wanted_form, viewpoint))


@click.command()
@click.argument("source", metavar="ID_OR_FILE")
@click.option("--at", "frame", type=click.IntRange(0), help="After this many entries.  [default: all]")
@viewpoint_option
@click.option("--json", "as_json", is_flag=True, help="The frame as the API gives it.")
@number_option
@encoding_option
def replay(
    source: str, frame: int | None, viewpoint: str, as_json: bool, number: int | None, encoding: str
) -> None:
    """Show the story so far and the position."""
    if names_a_file(source):
        history = history_in(source, encoding, number)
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
        wanted, site = record_id(app, record), app.settings.site
        if lesson := app.lessons.find(wanted):
            for name, issued in zip(("edit", "learn"), app.links.issue(lesson, revoke=revoke), strict=True):
                say(f"{name:<10} {lesson_url(site, wanted, issued)}")
        else:
            for issued in issue_links(app, app.store.history(wanted), OPERATOR, revoke=revoke):
                say(f"{issued.link.seat or issued.link.role:<10} {issued.url(site, wanted)}")


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--undo", is_flag=True, help="Restore them.")
def withdraw(ids: tuple[str, ...], undo: bool) -> None:
    """Take mistaken records, or whole imports, out of every list and statistic. Nothing is erased."""
    from tablescribe.service.app import records
    from tablescribe.service.app.importing import batches

    with application() as app:
        imports = {one.id for one in batches.all_imports(app)}
        wanted = [record_id(app, one, imports) for one in ids]
        if undo and imports & {*wanted}:
            raise click.UsageError("To bring an import back, import its file again.")
        for record in [app.store.record(one) for one in wanted if one not in imports]:
            records.withdraw(app, record.id, OPERATOR, withdrawn=not undo)
            say(f"{record.id} is {'restored' if undo else 'withdrawn'}.")
        for import_id in (one for one in wanted if one in imports):
            with progress_bar("Withdrawing") as on_progress:
                batch = batches.withdraw_import(app, import_id, OPERATOR, on_progress)
            say(f"The import of {batch.file} is withdrawn: {counted(batch.added, 'record')}.")
