"""Serves the metrics, and notes which route took each request."""

from contextlib import suppress

from eventsourcing.persistence import PersistenceError
from flask import Flask, Response, request

from tablescribe.domain.errors import Unavailable
from tablescribe.service.api import context
from tablescribe.service.monitoring import telemetry


def install(app: Flask) -> None:
    app.before_request(_note_route)
    app.add_url_rule("/metrics", "metrics", _metrics)


def _note_route() -> None:
    if request.url_rule:
        record_id = (request.view_args or {}).get("record_id")
        request.environ[telemetry.ROUTE] = telemetry.Route(request.url_rule.rule, record_id)


def _metrics() -> Response:
    app = context.tablescribe()
    app.require_trusted(context.token(), "metrics need")
    # The other metrics matter most just when the database is down.
    with suppress(PersistenceError, Unavailable):
        telemetry.PROJECTION_LAG.set(app.statistics.health()["lag"])
    return Response(telemetry.exposition(), content_type="text/plain; version=0.0.4; charset=utf-8")
