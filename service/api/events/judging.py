"""Routes for calling a judge, and for the judges' queue."""

from typing import Any, get_args
from uuid import UUID

from marshmallow import Schema, fields, validate

from tablescribe.domain.events.competition import CallState
from tablescribe.service.api import context
from tablescribe.service.api.events.context import EVENT, caller_of
from tablescribe.service.api.fields import own_words, whole_number
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.events import calls
from tablescribe.service.app.events.calls import JudgeQueue, TableCall

blueprint = Routes("calls", __name__, description="Calling a judge at an event, and the judges' queue.")

CALL = "/records/<uuid:record_id>/judge-call"


class CallSchema(Schema):
    note = own_words(load_default="", metadata={"description": "Only the judges read it."})


class CallAnswerSchema(Schema):
    state = fields.String(required=True, validate=validate.OneOf(get_args(CallState)))


class WarningSchema(Schema):
    entrant = whole_number(1, required=True)
    reason = own_words(required=True)


@blueprint.post(CALL)
@blueprint.arguments(CallSchema, required=False)
@blueprint.answers(TableCall, 201)
def call_judge(body: dict[str, Any], record_id: UUID) -> TableCall:
    """Call a judge to this table of an event (seat, scribe, owner)"""
    app = context.tablescribe()
    history, link = app.glance(record_id, context.token())
    return calls.call_judge(app, history.record, link, body.get("note", ""), context.retryable(link))


@blueprint.delete(CALL)
@blueprint.answers(TableCall)
def cancel_call(record_id: UUID) -> TableCall:
    """Withdraw this table's call for a judge (seat, scribe, owner)"""
    app = context.tablescribe()
    history, link = app.glance(record_id, context.token())
    return calls.cancel_call(app, history.record, link)


@blueprint.get(f"{EVENT}/queue")
@blueprint.answers(JudgeQueue)
def get_queue(event_id: UUID) -> JudgeQueue:
    """The calls and disputes that wait, with each player's earlier warnings (organiser, judge)"""
    app, event, link, _ = caller_of(event_id)
    return calls.queue_of(app, event, link)


@blueprint.patch(f"{EVENT}/calls/<int:call>")
@blueprint.arguments(CallAnswerSchema)
@blueprint.answers(JudgeQueue)
def answer_call(body: dict[str, Any], event_id: UUID, call: int) -> JudgeQueue:
    """Take a call, hand it back, or finish it (organiser, judge)"""
    caller = caller_of(event_id)
    return calls.queue_of(caller.app, calls.answer(caller, call, body["state"]), caller.link)


@blueprint.post(f"{EVENT}/warnings")
@blueprint.arguments(WarningSchema)
@blueprint.answers(JudgeQueue, 201)
def warn_player(body: dict[str, Any], event_id: UUID) -> JudgeQueue:
    """Warn a player, where there is no entry to rule on (organiser, judge)"""
    caller = caller_of(event_id)
    return calls.queue_of(caller.app, calls.warn(caller, body["entrant"], body["reason"]), caller.link)
