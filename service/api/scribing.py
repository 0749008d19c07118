"""Routes that help a person to write a record, and store no entry."""

from typing import Any
from uuid import UUID

import segno
from flask_smorest.fields import Upload
from marshmallow import Schema
from msgspec import Struct

from tablescribe.replays.notation.spelling import MAX_FILE_BYTES, decoded
from tablescribe.replays.viewing.phrasebook import Phrasebook, phrasebook
from tablescribe.service.api import context
from tablescribe.service.api.fields import notation, whole_number
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.access import own_url
from tablescribe.service.app.previewing import EntriesPreview, FileAudit, audit_text, preview

blueprint = Routes(
    "scribing", __name__, description="Help with writing a record. Nothing here stores an entry."
)


class PreviewLinesSchema(Schema):
    text = notation(required=True, metadata={"description": "Lines of notation."})
    version = whole_number(1, metadata={"description": "The version that you last saw."})


class AuditFilesSchema(Schema):
    file = Upload(required=True, metadata={"description": "A `.game` file, in any encoding that we read."})
    edition = Upload(metadata={"description": "The edition file that its header names."})


class QrCode(Struct):
    """`rows` spell the code for `url`, with "1" for each dark square."""

    url: str
    rows: list[str]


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


@blueprint.post("/records/<uuid:record_id>/qr-code")
@blueprint.answers(QrCode)
def make_qr_code(record_id: UUID) -> QrCode:
    """The link that makes this request, as a QR code"""
    _, link = context.opened(record_id)
    url = own_url(context.site_url(), record_id, link, context.token() or "")
    matrix = segno.make_qr(url, error="m").matrix
    return QrCode(url, ["".join(map(str, row)) for row in matrix])


@blueprint.post("/audits")
@blueprint.arguments(AuditFilesSchema, location="files")
@blueprint.answers(FileAudit)
def audit_file(files: dict[str, Any]) -> FileAudit:
    """Referee a `.game` file as `tablescribe audit` does, and store nothing"""
    context.require_may_create()
    texts = {name: decoded(file.read(MAX_FILE_BYTES + 1)) for name, file in files.items()}
    return audit_text(texts["file"], texts.get("edition"))
