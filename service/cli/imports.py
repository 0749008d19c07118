"""Commands that bring files in."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from tablescribe.domain.errors import Malformed, TablescribeError
from tablescribe.domain.kit.formats import File, Hints
from tablescribe.domain.wording import counted, listed, safe
from tablescribe.replays.formats.reading import holds_archive
from tablescribe.replays.lessons.source import is_lesson, read_lesson
from tablescribe.replays.notation.reader import Unreadable
from tablescribe.service.cli.terminal import (
    application,
    encoding_option,
    json_option,
    progress_bar,
    read_file,
    say,
    say_warnings,
    show_table,
    write_json,
    write_out,
)

if TYPE_CHECKING:
    from tablescribe.service.app.application import Tablescribe
    from tablescribe.service.app.importing.report import ImportReport, Remark


@click.command("import")
@click.argument("files", nargs=-1, required=True)
@click.option("--listed", is_flag=True, help="Let anyone who reaches the server find and watch them.")
@click.option("--dry-run", is_flag=True, help="Say what would be imported, and store nothing.")
@click.option("--json", "as_json", is_flag=True, help="One report a file, as the API gives it.")
@encoding_option
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="Whether days or months come first.")
@click.option("--column", "columns", multiple=True, metavar="HEADING=MEANING", help="As in Spiel=game.")
@click.option("--game", default="", metavar="TITLE", help="For a spreadsheet that has no Game column.")
def import_(files: tuple[str, ...], listed: bool, dry_run: bool, as_json: bool, **options: Any) -> None:
    """Store the games and results in some files, or archives or lessons, and print their ids.

    Each game is stored whole or not at all. Apart from a .game file, one that is stored already keeps its id.
    """
    from tablescribe.service.app.importing.club import Club
    from tablescribe.service.app.importing.importer import Importer

    hints, worst = Hints.of(options["dates"], options["game"], options["columns"]), 0
    with application() as app, progress_bar("Importing") as on_progress:
        club = Club(app, "all")
        for done, name in enumerate(files):
            try:
                file = read_file(name, options["encoding"])
                file.hints = hints
                if holds_archive(file) or is_lesson(file.data):
                    _import_whole(app, file, listed, dry_run, as_json)
                    continue
                importer = Importer(app, club, file, listed, dry_run)
                for games in importer.batches():
                    on_progress(*((done, len(files)) if files[1:] else (len(importer.report.games), 0)))
                    if not (dry_run or as_json):
                        write_out("".join(f"{game.record}\n" for game in games))
                _show(importer.report, as_json)
                worst = max(worst, importer.exit_code)
            except TablescribeError as error:
                for one in error.errors if isinstance(error, Unreadable) else [error]:
                    say(f"{name}:{f'{one.line}:' if one.line else ''} not imported: {one.text}", err=True)
                worst = max(worst, 2 if isinstance(error, Malformed) else 1)
    sys.exit(worst)


def _import_whole(app: "Tablescribe", file: File, listed: bool, dry_run: bool, as_json: bool) -> None:
    """An archive or a lesson, which is one thing with its own id and not a list of games."""
    from tablescribe.replays.archive.format import read_archive
    from tablescribe.service.app.proving import import_archive

    kind, stored = "archive" if holds_archive(file) else "lesson", None
    if kind == "lesson":
        script = read_lesson(file.text())
        stored = None if dry_run else app.lessons.add(script, listed)[0].id
    elif dry_run:
        read_archive(file.data)
    else:
        stored = import_archive(app, file.data, listed).record_id
    say_warnings(file)
    if as_json:
        write_json({"file": safe(file.name), "format": kind, "dry_run": dry_run, "id": stored})
    else:
        say(str(stored) if stored else f"{file.name}: one {kind}. Nothing was stored.")


def _show(report: "ImportReport", as_json: bool) -> None:
    """Standard output is for the ids, or in a dry run for the report."""
    if as_json:
        write_json(report)
        return
    refused = "cannot be imported" if report.dry_run else "not imported"
    for label, remarks in (("warning", report.warnings), (refused, report.refusals)):
        for remark in remarks:
            say(f"{_place(report, remark)} {label}: {remark.text}", err=not report.dry_run)
    if report.dry_run or report.format != "game":
        for line in _summary(report):
            say(line, err=not report.dry_run)


def _place(report: "ImportReport", remark: "Remark") -> str:
    within = f"{remark.line}:" if report.unit == "line" else f" {report.unit} {remark.line}:"
    return f"{report.file}:{within if remark.line else ''}"


def _summary(report: "ImportReport") -> Iterator[str]:
    counts = [f"{report.new:,} {'new' if report.dry_run else 'imported'}", f"{report.known:,} stored already"]
    counts += [f"{len(report.refusals):,} refused"] if report.refusals else []
    plays = counted(report.new + report.known, "play")
    yield f"{report.file} ({report.format_title}): {plays}, {listed(counts)}."
    if report.without_result:
        yield f"With no result, and so in no rating: {report.without_result:,}."
    if report.dry_run:
        if meanings := [f"{heading} = {meaning}" for heading, meaning in report.columns.items() if meaning]:
            yield f"Columns: {'; '.join(meanings)}"
        for kind, names in (("player", report.new_players), ("game", report.new_games)):
            if names:
                yield f"{counted(len(names), f'new {kind}')}: {'; '.join(names)}"
    for one in (*report.alike_players, *report.alike_games):
        yield f"{one.name} looks like {listed(one.like, 'or')}."
    if report.alike_players:
        yield "If two names are one person's, join them with `tablescribe merge NAME INTO`."
    if report.dry_run:
        yield "Nothing was stored."
    elif report.id:
        yield f"To take it all back: tablescribe withdraw {report.id.hex[:12]}"


@click.command()
@json_option
def imports(as_json: bool) -> None:
    """List the files that were imported, latest first."""
    from tablescribe.service.app.importing.batches import all_imports

    with application() as app:
        found = all_imports(app)
    if as_json:
        write_json({"imports": found})
    else:
        rows = ([one.id, f"{one.started:%Y-%m-%d %H:%M}", one.file, one.added, one.state] for one in found)
        show_table(["import", "started", "file", "added", "state"], rows)
