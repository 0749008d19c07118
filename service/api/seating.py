"""Routes for taking a seat in an online game."""

from typing import Any
from uuid import UUID

from marshmallow import Schema, fields, validate

from tablescribe.domain.errors import Malformed
from tablescribe.service.api import context
from tablescribe.service.api.record_detail import RecordDetail, detail_of
from tablescribe.service.api.responses import Routes
from tablescribe.service.app import seating
from tablescribe.service.app.access import is_sign_in

blueprint = Routes("seating", __name__, description="Making a seat in an online game one's own.")


class TakingSchema(Schema):
    token = fields.String(
        validate=validate.Regexp(r"^[A-Za-z0-9_-]{20,100}$(?!\n)", error="Give 20 to 100 letters or digits."),
        metadata={"description": "A random token of your making, your link from now on. Not for `me`."},
    )


@blueprint.post("/records/<uuid:record_id>/seat")
@blueprint.arguments(TakingSchema)
@blueprint.answers(RecordDetail)
def take_seat(body: dict[str, Any], record_id: UUID) -> RecordDetail:
    """Take your seat, so that any use of its other links is recorded and shown to you (seat)"""
    app = context.tablescribe()
    token = context.token()
    own_token = None if is_sign_in(token) else body.get("token")
    if not (own_token or is_sign_in(token)):
        raise Malformed("request.invalid", "token: Missing data for required field.")
    history = seating.take(app, *app.glance(record_id, token), own_token)
    return detail_of(history, app.holder(history.record, own_token or token))


@blueprint.delete("/records/<uuid:record_id>/seat/other-links")
@blueprint.answers(RecordDetail)
def revoke_other_seat_links(record_id: UUID) -> RecordDetail:
    """Revoke every other link to the seat that you have taken (seat)"""
    history, link = context.opened(record_id)
    seating.shut_others_out(context.tablescribe(), history.record, link)
    return detail_of(history, link)
