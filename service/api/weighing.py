"""Which requests are too heavy for the process that serves moves. The front gives those to a worker."""

from flask import Flask, Response, request

from tablescribe.domain.record.aggregate import Record

MAY_PASS_ON = "tablescribe.may-pass-on"
"""The front puts it in a request's environ. A request that is too heavy then sets it to False."""
LIGHT_BYTES = 32_000
LIGHT_EVENTS = {
    "records.export_record": 3_000,
    "proof.verify_record": 1_000,
    "corrections.audit_record": 300,
    "corrections.audit_under_edition": 300,
    "corrections.get_history": 2_000,
    "disputes.get_report": 1_000,
    "teaching.cut_chapter": 1_500,
    "teaching.whole_script": 1_500,
    "teaching.branch_variation": 1_500,
}
"""For each endpoint whose work grows with the record, the longest record that is still light."""


class _TooHeavy(Exception):
    pass


def install(app: Flask) -> None:
    app.before_request(lambda: pass_on_if((request.content_length or 0) > LIGHT_BYTES))
    app.register_error_handler(_TooHeavy, lambda _: Response(status=503))


def is_at_the_front() -> bool:
    return MAY_PASS_ON in request.environ


def pass_on_if(is_heavy: bool) -> None:
    """Call it before anything is written, since the request then starts afresh elsewhere."""
    if is_heavy and is_at_the_front():
        request.environ[MAY_PASS_ON] = False
        raise _TooHeavy


def weigh(record: Record) -> None:
    pass_on_if(record.version > LIGHT_EVENTS.get(request.endpoint or "", record.version))
