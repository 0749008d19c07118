"""Routes for slips, take-backs, the full history and the audit of a stored record."""

from typing import Any
from uuid import UUID

from marshmallow import Schema, ValidationError, fields, validate, validates_schema
from msgspec import Struct

from tablescribe.domain.kit.editions import MAX_EDITION_CHARACTERS
from tablescribe.replays.judging.changes import Changes
from tablescribe.replays.judging.full_history import FullHistory, Happening
from tablescribe.replays.judging.stored_audit import StoredAudit
from tablescribe.service.api import context
from tablescribe.service.api.fields import (
    MAX_PAGE,
    GuardedSchema,
    TokenQuery,
    VersionedViewQuery,
    Word,
    few_lines,
    own_words,
    whole_number,
)
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.judging import Corrected, Correction, LastAction, TakenBack, audit_again

blueprint = Routes("corrections", __name__, description="Slips, take-backs, the full history and audits.")


class CorrectionSchema(GuardedSchema):
    kind = fields.String(required=True, validate=validate.OneOf(["amend", "insert", "remove", "reverse"]))
    entry = whole_number(
        1, metadata={"description": "The id of the entry to amend, remove or insert before."}
    )
    through = whole_number(1, metadata={"description": "To remove a stretch: the id of its last entry."})
    revision = whole_number(1, metadata={"description": "The version of the revision to reverse."})
    text = few_lines(load_default="", metadata={"description": "The lines of notation to write."})
    reason = own_words(load_default="")

    @validates_schema
    def _names_its_target(self, data: dict[str, Any], **_: object) -> None:
        if (target := _target_of(data)) not in data:
            raise ValidationError(f"To {data['kind']}, give `{target}`.")


class TakeBackQuery(TokenQuery):
    seat = Word(load_default="", metadata={"description": "Needed only by a link that acts for every seat."})


class TakeBackSchema(Schema):
    seat = Word(load_default="", metadata={"description": "Needed only by a link that acts for every seat."})
    reason = own_words(load_default="")
    ask = fields.Boolean(load_default=False, metadata={"description": "Ask the others, if they must agree."})
    keep_dice = fields.Boolean(load_default=True)
    version = whole_number(1, load_default=None)


class HistoryQuery(VersionedViewQuery):
    after = whole_number(load_default=0, metadata={"description": "The version that the page follows."})
    limit = whole_number(1, MAX_PAGE, load_default=200)


class AuditSchema(Schema):
    edition = fields.String(
        required=True,
        validate=validate.Length(max=MAX_EDITION_CHARACTERS),
        metadata={"description": "TOML with the values that differ from ours. Empty means ours."},
    )


class HistoryPage(Struct):
    version: int
    happenings: list[Happening]


def _target_of(body: dict[str, Any]) -> str:
    return "revision" if body["kind"] == "reverse" else "entry"


def _correction(body: dict[str, Any]) -> Correction:
    kind = None if body["kind"] == "reverse" else body["kind"]
    return Correction(kind, body[_target_of(body)], body["text"], body["reason"], body.get("through", 0))


@blueprint.post("/records/<uuid:record_id>/corrections/preview")
@blueprint.arguments(CorrectionSchema)
@blueprint.answers(Changes)
def preview_correction(body: dict[str, Any], record_id: UUID) -> Changes:
    """See what a correction would do (scribe, judge, owner)

    It is a recorded look at secrets, and stores nothing else.
    """
    return context.clerk_for(record_id).preview_correction(_correction(body))


@blueprint.post("/records/<uuid:record_id>/corrections")
@blueprint.arguments(CorrectionSchema)
@blueprint.answers(Corrected, 201)
def correct(body: dict[str, Any], record_id: UUID) -> Corrected:
    """Amend, insert or remove an entry, or reverse a revision (scribe, judge, owner)

    Later entries are decided again with their dice and draws kept.
    """
    clerk = context.clerk_for(record_id)
    return clerk.correct(_correction(body), body["version"], body["strike"], context.retryable(clerk.link))


@blueprint.get("/records/<uuid:record_id>/take-back")
@blueprint.arguments(TakeBackQuery, location="query")
@blueprint.answers(LastAction)
def get_last_action(query: dict[str, Any], record_id: UUID) -> LastAction:
    """A seat's last action, and whether it can take it back alone (seat, scribe, owner)"""
    return context.clerk_for(record_id).own_last_action(query["seat"])


@blueprint.post("/records/<uuid:record_id>/take-back")
@blueprint.arguments(TakeBackSchema)
@blueprint.answers(TakenBack, 201)
def take_back(body: dict[str, Any], record_id: UUID) -> TakenBack:
    """Take back a seat's last action, or ask to (seat, scribe, owner)"""
    clerk = context.clerk_for(record_id)
    change = clerk.take_back(body["seat"], body["reason"], body["ask"], body["keep_dice"])
    return clerk.apply_take_back(change, body["version"], context.retryable(clerk.link))


@blueprint.get("/records/<uuid:record_id>/history")
@blueprint.arguments(HistoryQuery, location="query")
@blueprint.answers(HistoryPage)
def get_history(query: dict[str, Any], record_id: UUID) -> HistoryPage:
    """Every event, with who caused it and when, including what was struck"""
    history, sight = context.viewing(record_id, query)
    version = history.record.version
    after = min(query["after"], version)
    happenings = FullHistory(history, sight).between(after, min(after + query["limit"], version))
    return HistoryPage(version, list(happenings))


@blueprint.get("/records/<uuid:record_id>/audit")
@blueprint.arguments(TokenQuery, location="query")
@blueprint.answers(StoredAudit)
def audit_record(query: dict[str, Any], record_id: UUID) -> StoredAudit:
    """Decide every action again under today's rules, and list the differences

    It needs the `all` viewpoint, and leaves play as it is.
    """
    return audit_again(context.tablescribe(), *context.opened(record_id))


@blueprint.post("/records/<uuid:record_id>/audit")
@blueprint.arguments(AuditSchema)
@blueprint.answers(StoredAudit)
def audit_under_edition(body: dict[str, Any], record_id: UUID) -> StoredAudit:
    """The same audit, under another edition"""
    return audit_again(context.tablescribe(), *context.opened(record_id), body["edition"])
