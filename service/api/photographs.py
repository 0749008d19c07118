"""Routes for photographs of the table."""

from typing import Any
from uuid import UUID

from flask import Response, request
from marshmallow import Schema, ValidationError, validates_schema
from msgspec import Struct
from werkzeug.exceptions import RequestEntityTooLarge

from tablescribe.replays.viewing.photographs import SeenPhotograph
from tablescribe.service.api import context
from tablescribe.service.api.fields import ViewQuery, Word, whole_number
from tablescribe.service.api.responses import Routes
from tablescribe.service.app import photographing
from tablescribe.service.app.developing import FORMATS, too_many_bytes
from tablescribe.service.app.photographing import Subject, WrittenPhotograph

blueprint = Routes("photographs", __name__, description="Photographs of the table.")

PICTURE_BODY = {
    "required": True,
    "content": {
        f"image/{kind.lower()}": {"schema": {"type": "string", "format": "binary"}} for kind in FORMATS
    },
}


class SubjectQuery(Schema):
    entry = whole_number(
        metadata={"description": "An entry's id, or 0 for the set-up. By default, the last."}
    )
    statement = whole_number(1, metadata={"description": "The `version` of your remark in a dispute."})
    viewpoint = Word(
        metadata={"description": "Who sees it: `public`, a seat or `all`. By default, the fewest."}
    )

    @validates_schema
    def _one_subject(self, data: dict[str, Any], **_: object) -> None:
        if "entry" in data and "statement" in data:
            raise ValidationError("Give `entry` or `statement`, not both.")


class PhotographList(Struct):
    photographs: list[SeenPhotograph]


@blueprint.get("/records/<uuid:record_id>/photographs")
@blueprint.arguments(ViewQuery, location="query")
@blueprint.answers(PhotographList)
def list_photographs(query: dict[str, Any], record_id: UUID) -> PhotographList:
    """The photographs that a viewpoint may see"""
    return PhotographList(photographing.listed(*context.viewing(record_id, query)))


@blueprint.post("/records/<uuid:record_id>/photographs")
@blueprint.doc(requestBody=PICTURE_BODY)
@blueprint.arguments(SubjectQuery, location="query")
@blueprint.answers(WrittenPhotograph, 201)
def attach_photograph(query: dict[str, Any], record_id: UUID) -> WrittenPhotograph:
    """Attach the picture that is the request's body to an entry or a statement (any link but a spectator's)

    It is stored as a JPEG of at most 1,600 pixels a side, with no metadata.
    """
    history, link = context.opened(record_id)
    try:
        upload = request.get_data()
    except RequestEntityTooLarge:
        raise too_many_bytes() from None
    once = context.retryable(link)
    return photographing.attach(context.tablescribe(), history, link, upload, Subject(**query), once)


@blueprint.get("/records/<uuid:record_id>/photographs/<int:photograph_id>")
@blueprint.arguments(ViewQuery, location="query")
@blueprint.answers_with("image/jpeg")
def get_photograph(query: dict[str, Any], record_id: UUID, photograph_id: int) -> Response:
    """One photograph, if the viewpoint may see it"""
    jpeg = photographing.jpeg_of(*context.viewing(record_id, query), photograph_id)
    return Response(jpeg, mimetype="image/jpeg")


@blueprint.delete("/records/<uuid:record_id>/photographs/<int:photograph_id>")
@blueprint.answers(WrittenPhotograph)
def remove_photograph(record_id: UUID, photograph_id: int) -> WrittenPhotograph:
    """Erase a photograph for good (whoever took it, or the owner)"""
    return photographing.remove(context.tablescribe(), *context.opened(record_id), photograph_id)
