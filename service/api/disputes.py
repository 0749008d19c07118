"""Routes for disputes: claims, statements, agreements, rulings, the judge's desk and the report."""

from collections.abc import Callable
from typing import Any, get_args
from uuid import UUID

import msgspec
from flask import Response
from marshmallow import Schema, ValidationError, fields, post_load, validate
from msgspec import Struct

from tablescribe.domain.judging.hearing import Terms, dispute_in
from tablescribe.domain.record.disputes import RemarkKind
from tablescribe.domain.record.remedies import Remedy
from tablescribe.domain.table.points import PLACES, exact
from tablescribe.replays.judging.changes import Changes
from tablescribe.replays.judging.desk import Desk
from tablescribe.replays.judging.docket import SeenDispute, seen_dispute
from tablescribe.service.api import context
from tablescribe.service.api.fields import (
    GuardedSchema,
    Several,
    TokenQuery,
    VersionedViewQuery,
    Word,
    Words,
    few_lines,
    own_words,
    whole_number,
)
from tablescribe.service.api.responses import Routes, compressed
from tablescribe.service.app.judging import Change, Clerk, Heard, case_of
from tablescribe.service.exports.report import REPORT_POLICY, report_name, write_report

blueprint = Routes("disputes", __name__, description="Disputes, rulings and the judge's desk.")

DISPUTES = "/records/<uuid:record_id>/disputes"
DISPUTE = f"{DISPUTES}/<int:dispute_id>"
MAX_REMEDIES = 12
MAX_PENALTY = 1_000_000
# These are stored inside the chain, where nothing can be removed, so they are ids and not free text.
_ID = validate.Regexp(r"^[\w.:/-]{0,40}$(?!\n)", error="must be one short word with no spaces, such as H4.2.")


def _id(field: Words) -> Words:
    field.validators.append(_ID)
    return field


def _said() -> Words:
    field = own_words(required=True)
    field.validators.append(validate.Length(min=1, error="Say something here."))
    return field


def _seats(**kwargs: Any) -> fields.List[str]:
    return fields.List(Word(), validate=validate.Length(max=50), **kwargs)


class RemarkSchema(Schema):
    seat = Word(load_default="", metadata={"description": "The seat that a scribe or owner speaks for."})
    private = fields.Boolean(load_default=False, metadata={"description": "Keep the words for the judge."})


class ClaimSchema(RemarkSchema):
    entry = whole_number(1, required=True, metadata={"description": "The entry's id."})
    claim = _said()
    rule = _id(Words(load_default=""))


class StatementSchema(RemarkSchema):
    text = _said()


class RetreatSchema(RemarkSchema):
    text = own_words(load_default="")


class RemedySchema(Schema):
    kind = fields.String(
        required=True, validate=validate.OneOf([one.__struct_config__.tag for one in get_args(Remedy)])
    )
    lines = few_lines(metadata={"description": "correct: `set` and `gap` lines."})
    entry = whole_number(1, metadata={"description": "rewind: the first to strike; by default the disputed."})
    keep_dice = fields.Boolean(metadata={"description": "rewind: by default true."})
    version = whole_number(1, metadata={"description": "reverse: the revision's."})
    seat = Word(metadata={"description": "reveal, warning, penalty"})
    what = _id(Word(metadata={"description": "reveal: a zone or counter."}))
    points = fields.Float(
        validate=validate.Range(
            10**-PLACES, MAX_PENALTY, error=f"A penalty is above 0, and at most {MAX_PENALTY:,} points."
        ),
        metadata={"description": "penalty"},
    )
    winners = fields.List(
        Word(), validate=validate.Length(1, 50, error="Choose who wins."), metadata={"description": "award"}
    )

    @post_load
    def _remedy(self, data: dict[str, Any], **_: object) -> Remedy:
        if "points" in data:
            data["points"] = exact(data["points"])
        try:
            remedy: Remedy = msgspec.convert({"entry": 0, "keep_dice": True} | data, Remedy)
        except msgspec.ValidationError as error:
            raise ValidationError(f"{error} for `{data['kind']}`.") from None
        if extra := sorted(data.keys() - {"kind", *remedy.__struct_fields__}):
            raise ValidationError(f"`{remedy.kind}` takes no {', '.join(extra)}.")
        return remedy


class DraftRulingSchema(GuardedSchema):
    remedies = Several(
        RemedySchema, 1, MAX_REMEDIES, f"Choose from 1 to {MAX_REMEDIES} remedies.", required=True
    )
    reason = own_words(load_default="")
    rule = _id(Words(load_default="", metadata={"description": "By default, the dispute's."}))


class RulingSchema(DraftRulingSchema):
    reason = _said()


class ProposalSchema(DraftRulingSchema):
    seats = _seats(load_default=list, metadata={"description": "Those that a scribe or owner agrees for."})


class AgreementSchema(GuardedSchema):
    proposal = whole_number(1, required=True, metadata={"description": "The proposal's `version`."})
    seats = _seats(load_default=list, metadata={"description": "Those that a scribe or owner agrees for."})


class Docket(Struct):
    version: int
    disputes: list[SeenDispute]


def _hears(path: str, schema: type[Schema]) -> Callable[[Callable[..., Heard]], object]:
    """Declares a write that is safe to retry, and answers with the dispute."""

    def declare(view: Callable[..., Heard]) -> object:
        reading = blueprint.arguments(schema)(blueprint.answers(Heard, 201)(view))
        return blueprint.post(path)(reading)

    return declare


def _terms(body: dict[str, Any]) -> Terms:
    return Terms(body["reason"], body["rule"], tuple(body["remedies"]))


def _heard(clerk: Clerk, change: Change, body: dict[str, Any], dispute_id: int | None = None) -> Heard:
    once = context.retryable(clerk.link)
    return clerk.hear(change, dispute_id, body.get("version"), body.get("strike", False), once)


def _remarked(kind: RemarkKind, body: dict[str, Any], record_id: UUID, dispute_id: int) -> Heard:
    clerk = context.clerk_for(record_id)
    change = clerk.remark(dispute_id, kind, body["seat"], body["text"], body["private"])
    return _heard(clerk, change, body, dispute_id)


@blueprint.get(DISPUTES)
@blueprint.arguments(VersionedViewQuery, location="query")
@blueprint.answers(Docket)
def list_record_disputes(query: dict[str, Any], record_id: UUID) -> Docket:
    """A record's disputes and requests to take a move back"""
    history, sight = context.viewing(record_id, query)
    return Docket(
        history.record.version, [seen_dispute(history, one, sight) for one in history.record.disputes]
    )


@_hears(DISPUTES, ClaimSchema)
def dispute_entry(body: dict[str, Any], record_id: UUID) -> Heard:
    """Dispute an entry (seat, scribe, judge, owner)"""
    clerk = context.clerk_for(record_id)
    return _heard(
        clerk, clerk.dispute(body["entry"], body["seat"], body["claim"], body["rule"], body["private"]), body
    )


@blueprint.get(DISPUTE)
@blueprint.arguments(VersionedViewQuery, location="query")
@blueprint.answers(SeenDispute)
def get_dispute(query: dict[str, Any], record_id: UUID, dispute_id: int) -> SeenDispute:
    """One dispute, with its statements and rulings"""
    history, sight = context.viewing(record_id, query)
    return seen_dispute(history, dispute_in(history.record, dispute_id), sight)


@_hears(f"{DISPUTE}/statements", StatementSchema)
def add_statement(body: dict[str, Any], record_id: UUID, dispute_id: int) -> Heard:
    """Add a statement (seat, scribe, judge, owner)"""
    return _remarked("statement", body, record_id, dispute_id)


@_hears(f"{DISPUTE}/appeals", StatementSchema)
def appeal(body: dict[str, Any], record_id: UUID, dispute_id: int) -> Heard:
    """Appeal a ruling, which stays in force until the next supersedes it (seat, scribe, judge, owner)"""
    return _remarked("appeal", body, record_id, dispute_id)


@_hears(f"{DISPUTE}/withdrawals", RetreatSchema)
def withdraw(body: dict[str, Any], record_id: UUID, dispute_id: int) -> Heard:
    """Withdraw a claim or an appeal (whoever raised it)"""
    return _remarked("withdrawal", body, record_id, dispute_id)


@_hears(f"{DISPUTE}/proposals", ProposalSchema)
def propose(body: dict[str, Any], record_id: UUID, dispute_id: int) -> Heard:
    """Propose remedies, which take effect once every seat agrees (seat, scribe, owner)"""
    clerk = context.clerk_for(record_id)
    return _heard(clerk, clerk.proposal(dispute_id, body["seats"], _terms(body)), body, dispute_id)


@_hears(f"{DISPUTE}/agreements", AgreementSchema)
def agree(body: dict[str, Any], record_id: UUID, dispute_id: int) -> Heard:
    """Agree to the proposal (seat, scribe, owner)"""
    clerk = context.clerk_for(record_id)
    return _heard(clerk, clerk.agreement(dispute_id, body["seats"], body["proposal"]), body, dispute_id)


@_hears(f"{DISPUTE}/declines", RetreatSchema)
def decline(body: dict[str, Any], record_id: UUID, dispute_id: int) -> Heard:
    """Decline the proposal, which leaves the dispute open (seat, scribe, owner)"""
    return _remarked("decline", body, record_id, dispute_id)


@blueprint.post(f"{DISPUTE}/rulings/preview")
@blueprint.arguments(DraftRulingSchema)
@blueprint.answers(Changes)
def preview_ruling(body: dict[str, Any], record_id: UUID, dispute_id: int) -> Changes:
    """See what remedies would do

    For a scribe, judge or owner it is a recorded look at secrets. A seat sees it from its own viewpoint,
    and only if it corrects and reveals nothing.
    """
    return context.clerk_for(record_id).preview_ruling(dispute_id, _terms(body))


@_hears(f"{DISPUTE}/rulings", RulingSchema)
def rule(body: dict[str, Any], record_id: UUID, dispute_id: int) -> Heard:
    """Rule on a dispute or an appeal, and carry the remedies out (judge, owner)"""
    clerk = context.clerk_for(record_id)
    return _heard(clerk, clerk.ruling(dispute_id, _terms(body)), body, dispute_id)


@blueprint.get(f"{DISPUTE}/desk")
@blueprint.arguments(TokenQuery, location="query")
@blueprint.answers(Desk)
def get_desk(query: dict[str, Any], record_id: UUID, dispute_id: int) -> Desk:
    """The judge's desk

    It needs the `all` viewpoint, so during play it is a recorded look and no seat's link opens it.
    """
    return context.clerk_for(record_id).judges_desk(dispute_id)


@blueprint.get(f"{DISPUTE}/report")
@blueprint.arguments(VersionedViewQuery, location="query")
@blueprint.answers_with("text/html")
def get_report(query: dict[str, Any], record_id: UUID, dispute_id: int) -> Response:
    """A dispute as one printable page that needs no server, from the caller's viewpoint"""
    history, sight = context.viewing(record_id, query)
    case = case_of(history, dispute_id, sight)
    response = compressed(write_report(history, case).encode(), "text/html")
    response.headers["Content-Security-Policy"] = REPORT_POLICY
    response.headers["Content-Disposition"] = f'inline; filename="{report_name(case)}"'
    return response
