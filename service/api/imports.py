"""Routes that bring in files of games and results, and take an import back."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any
from uuid import UUID

from flask import request
from flask_smorest.fields import Upload
from marshmallow import Schema, fields, validate
from msgspec import Struct
from msgspec.structs import asdict
from werkzeug.datastructures import FileStorage

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.domain.kit.formats import File, Format, Hints
from tablescribe.replays.formats.reading import holds_archive
from tablescribe.replays.formats.registry import all_formats
from tablescribe.replays.formats.spreadsheet.headings import MEANINGS
from tablescribe.replays.notation.reader import sent_edition
from tablescribe.replays.notation.spelling import MAX_FILE_BYTES, decoded
from tablescribe.service.api import context, repeats
from tablescribe.service.api.fields import Words
from tablescribe.service.api.record_detail import NewLink, shown_once
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.access import ADMIN
from tablescribe.service.app.importing import batches
from tablescribe.service.app.importing.batches import Import
from tablescribe.service.app.importing.club import Club
from tablescribe.service.app.importing.importer import EVENTS_BESIDE_PLAY, Importer
from tablescribe.service.app.importing.report import ImportReport

MAX_UPLOAD_BYTES = Format.max_bytes + MAX_FILE_BYTES
WAIT_SECONDS = 2
IMPORTS_SHOWN = 200

blueprint = Routes("imports", __name__, description="Files of games and results from other programs.")
_importing = Lock()


class FilesSchema(Schema):
    file = Upload(required=True, metadata={"description": "A file in any format that `GET formats` lists."})
    edition = Upload(metadata={"description": "The edition file that a `.game` file's header names."})


class EncodingQuery(Schema):
    encoding = Words(load_default="", metadata={"description": "That of a file which is not Unicode."})


class FileImportQuery(EncodingQuery):
    dry_run = fields.Boolean(load_default=False, metadata={"description": "Report, and store nothing."})
    listed = fields.Boolean(load_default=False, metadata={"description": "Let anyone find and watch them."})
    dates = fields.String(load_default=None, validate=validate.OneOf(["dmy", "mdy"]))
    game = Words(load_default="", metadata={"description": "For a spreadsheet that has no Game column."})
    column = fields.List(Words(), load_default=(), metadata={"description": "Each is `HEADING=MEANING`."})


class FileImport(ImportReport, kw_only=True):
    """If the file held just one game and it is new, `links` are that record's."""

    links: list[NewLink]


class ImportList(Struct):
    imports: list[Import]


class FormatSummary(Struct):
    id: str
    title: str
    suffixes: tuple[str, ...]


class FormatList(Struct):
    """`meanings` are those that a spreadsheet's column can be given."""

    formats: list[FormatSummary]
    meanings: tuple[str, ...]


def uploaded(files: dict[str, FileStorage], encoding: str) -> tuple[File, str | None]:
    """The file, and the text of its edition if one came with it."""
    edition = decoded(files["edition"].read(MAX_FILE_BYTES + 1)) if "edition" in files else None
    sent = files["file"]
    return File(
        sent.filename or "", sent.read(Format.max_bytes + 1), encoding, sent_edition(edition)
    ), edition


@contextmanager
def _alone() -> Iterator[None]:
    """A small import takes one of the server's few threads for as long as it runs."""
    if not _importing.acquire(timeout=WAIT_SECONDS):
        raise Conflict("import.busy", "Another file is being imported. Try again when it is done.")
    try:
        yield
    finally:
        _importing.release()


@blueprint.before_request
def _before_reading_the_body() -> None:
    if request.endpoint != "imports.list_formats":
        context.require_may_import()


@blueprint.get("/formats")
@blueprint.answers(FormatList)
def list_formats() -> FormatList:
    """The kinds of file that can be imported"""
    return FormatList(
        [FormatSummary(one.id, one.title, one.suffixes) for one in all_formats().values()], MEANINGS
    )


@blueprint.post("/imports")
@blueprint.arguments(FilesSchema, location="files")
@blueprint.arguments(FileImportQuery, location="query")
@blueprint.answers(FileImport)
def import_file(files: dict[str, FileStorage], query: dict[str, Any]) -> FileImport:
    """Store the games in a file that are new, or with `dry_run` say what that would do

    It answers when it has finished. Meanwhile `GET imports` shows how far it has got.
    """
    app, (file, _) = context.tablescribe(), uploaded(files, query["encoding"])
    file.hints = Hints.of(query["dates"], query["game"], query["column"])
    if holds_archive(file):
        raise Malformed(
            "import.archive", "This JSON is in no format of games. Send an archive to `archives`."
        )
    with _alone():
        club = Club(app, "all" if context.is_admin() else "public")
        importer = Importer(app, club, file, query["listed"], query["dry_run"], repeats.new_id())
        report = importer.run(EVENTS_BESIDE_PLAY)
    links = []
    if report.new == len(report.games) == 1 and (record_id := report.games[0].record):
        links = shown_once(record_id, app.issue(app.store.history(record_id)))
    return FileImport(**asdict(report), links=links)


@blueprint.get("/imports")
@blueprint.answers(ImportList)
def list_imports() -> ImportList:
    """The files that were imported, latest first"""
    return ImportList(batches.all_imports(context.tablescribe())[:IMPORTS_SHOWN])


@blueprint.post("/imports/<uuid:import_id>/withdraw")
@blueprint.answers(Import)
def withdraw_import(import_id: UUID) -> Import:
    """Withdraw every record that an import added"""
    with _alone():
        return batches.withdraw_import(context.tablescribe(), import_id, ADMIN)
