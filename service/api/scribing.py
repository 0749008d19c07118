"""Routes that help a person to write a record, and store no entry."""

from typing import Any
from uuid import UUID

from marshmallow import Schema

from tablescribe.replays.viewing.phrasebook import Phrasebook, phrasebook
from tablescribe.replays.viewing.survey import Survey
from tablescribe.service.api import context
from tablescribe.service.api.fields import notation, whole_number
from tablescribe.service.api.imports import EncodingQuery, FilesSchema, uploaded
from tablescribe.service.api.qr_codes import QrCode, qr_rows
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.access import own_url
from tablescribe.service.app.previewing import EntriesPreview, FileAudit, audit_of, preview
from tablescribe.service.app.surveying import survey_after

blueprint = Routes(
    "scribing", __name__, description="Help with writing a record. Nothing here stores an entry."
)


class PreviewLinesSchema(Schema):
    text = notation(required=True, metadata={"description": "Lines of notation."})
    version = whole_number(1, metadata={"description": "The version that you last saw."})


class AuditQuery(EncodingQuery):
    number = whole_number(1, load_default=1, metadata={"description": "Which of the file's games."})


class SurveyLinesSchema(Schema):
    text = notation(load_default="", metadata={"description": "The `gap` and `set` lines so far."})


@blueprint.get("/records/<uuid:record_id>/phrasebook")
@blueprint.answers(Phrasebook)
def get_phrasebook(record_id: UUID) -> Phrasebook:
    """The forms of this record's lines and the words that fill them, for completion"""
    history, _ = context.opened(record_id)
    return phrasebook(context.tablescribe().referee(history.record))


@blueprint.post("/records/<uuid:record_id>/entries/preview")
@blueprint.arguments(PreviewLinesSchema)
@blueprint.answers(EntriesPreview)
def preview_entries(body: dict[str, Any], record_id: UUID) -> EntriesPreview:
    """What the referee would object to in these lines, without storing them (scribe, seat)

    A line that would be refused gets the same error as from `POST entries`. Nothing is rolled or revealed.
    """
    history, link = context.opened(record_id)
    return preview(context.tablescribe(), history, link, body["text"], body.get("version"))


@blueprint.post("/records/<uuid:record_id>/survey")
@blueprint.arguments(SurveyLinesSchema)
@blueprint.answers(Survey)
def survey_position(body: dict[str, Any], record_id: UUID) -> Survey:
    """What a scribe is asked in order to set the position, after these lines (scribe, owner, judge)"""
    history, link = context.opened(record_id)
    return survey_after(context.tablescribe(), history, link, body["text"])


@blueprint.post("/records/<uuid:record_id>/qr-code")
@blueprint.answers(QrCode)
def make_qr_code(record_id: UUID) -> QrCode:
    """The link that makes this request, as a QR code"""
    _, link = context.tablescribe().glance(record_id, context.token())
    url = own_url(context.site_url(), record_id, link, context.token() or "")
    return QrCode(url, qr_rows(url))


@blueprint.post("/audits")
@blueprint.arguments(FilesSchema, location="files")
@blueprint.arguments(AuditQuery, location="query")
@blueprint.answers(FileAudit)
def audit_file(files: dict[str, Any], query: dict[str, Any]) -> FileAudit:
    """Referee one game of a file as `tablescribe audit` does, and store nothing"""
    context.require_may_create()
    return audit_of(*uploaded(files, query["encoding"]), query["number"])
