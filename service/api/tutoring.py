"""Routes for hints and reviews."""

from typing import Any, get_args
from uuid import UUID

from marshmallow import Schema, fields, validate

from tablescribe.domain.record.tutoring import HintKind
from tablescribe.domain.teaching.lesson import Script
from tablescribe.service.api import context
from tablescribe.service.api.fields import TokenQuery, Word, whole_number
from tablescribe.service.api.record_detail import RecordDetail, detail_of
from tablescribe.service.api.responses import Routes
from tablescribe.service.app import hinting
from tablescribe.service.app.reviewing import mistakes_of, require_may_review
from tablescribe.service.app.reviews import ReviewState

blueprint = Routes("tutoring", __name__, description="Hints, the odds of battle, and reviews.")


class HintSchema(Schema):
    kind = fields.String(load_default="move", validate=validate.OneOf(get_args(HintKind)))
    seat = Word(load_default="", metadata={"description": "For a link that acts for every seat."})
    version = whole_number(1, load_default=None, metadata={"description": "The version that you last saw."})


class HintAgreementSchema(Schema):
    agreed = fields.Boolean(load_default=True, metadata={"description": "False turns hints off for all."})
    seats = fields.List(
        Word(),
        load_default=list,
        validate=validate.Length(max=50),
        metadata={"description": "By default, all that the link acts for."},
    )


class MistakesQuery(TokenQuery):
    seat = Word(load_default="", metadata={"description": "By default, the link's own."})


@blueprint.post("/records/<uuid:record_id>/hints")
@blueprint.arguments(HintSchema, required=False)
@blueprint.answers(hinting.Hint)
def ask_for_a_hint(body: dict[str, Any], record_id: UUID) -> hinting.Hint:
    """A seat's best moves or its odds of battle, from what it knows. The use is recorded"""
    history, link = context.opened(record_id)
    return hinting.hint(context.tablescribe(), history, link, **body, once=context.retryable(link))


@blueprint.post("/records/<uuid:record_id>/hints/agreements")
@blueprint.arguments(HintAgreementSchema, required=False)
@blueprint.answers(RecordDetail)
def agree_to_hints(body: dict[str, Any], record_id: UUID) -> RecordDetail:
    """Agree that every seat may have hints, or turn them off (seat; at a real table, scribe or owner too)"""
    history, link = context.opened(record_id)
    agreed = hinting.agree(context.tablescribe(), history, link, **body, once=context.retryable(link))
    return detail_of(agreed, link)


@blueprint.post("/records/<uuid:record_id>/review")
@blueprint.answers(ReviewState)
def start_review(record_id: UUID) -> ReviewState:
    """Have a finished game reviewed, unless it is or is being. Repeating this changes nothing"""
    app, (history, link) = context.tablescribe(), context.opened(record_id)
    require_may_review(app, history, link)
    return app.reviews.start(history)


@blueprint.get("/records/<uuid:record_id>/review")
@blueprint.arguments(TokenQuery, location="query")
@blueprint.answers(ReviewState)
def get_review(query: dict[str, Any], record_id: UUID) -> ReviewState:
    """A finished game's review, or how far it has got"""
    app, (history, link) = context.tablescribe(), context.opened(record_id)
    require_may_review(app, history, link)
    return app.reviews.state_of(history.record)


@blueprint.get("/records/<uuid:record_id>/review/mistakes")
@blueprint.arguments(MistakesQuery, location="query")
@blueprint.answers(Script)
def script_of_mistakes(query: dict[str, Any], record_id: UUID) -> Script:
    """One seat's turning points as a lesson's script"""
    return mistakes_of(context.tablescribe(), *context.opened(record_id), query["seat"])
