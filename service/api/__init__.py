"""The HTTP API and the pages, as a Flask application."""

import mimetypes
from collections.abc import Callable
from copy import copy
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask, request
from flask_smorest import Api

from tablescribe.replays.archive.format import MAX_ARCHIVE_BYTES
from tablescribe.service.api import (
    annotations,
    corrections,
    disputes,
    events,
    games,
    guard,
    imports,
    lessons,
    me,
    monitoring,
    pages,
    people,
    photographs,
    play,
    problems,
    proof,
    records,
    repeats,
    responses,
    score_sheets,
    scribing,
    seating,
    statistics,
    stray_parameters,
    tutoring,
    watching,
    weighing,
)
from tablescribe.service.app import developing
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.assets import WEB

MAX_REQUEST_BYTES = 8_000_000
BLUEPRINTS = (
    games.blueprint,
    records.blueprint,
    score_sheets.blueprint,
    seating.blueprint,
    play.blueprint,
    scribing.blueprint,
    imports.blueprint,
    proof.blueprint,
    statistics.blueprint,
    watching.blueprint,
    corrections.blueprint,
    disputes.blueprint,
    annotations.blueprint,
    photographs.blueprint,
    lessons.blueprint,
    *events.BLUEPRINTS,
    tutoring.blueprint,
    people.blueprint,
    me.blueprint,
)


class _Flask(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is async, and Flask would inspect each hook and wrapper on every request."""
        return func

    def log_exception(self, *_: object, **__: object) -> None:
        """Flask's own would log the path, in which a caller may have put a token."""
        self.logger.exception("%s %s failed", request.method, request.url_rule)


def create_app(tablescribe: Tablescribe) -> Flask:
    app = copy(_routes())
    app.extensions = app.extensions | {"tablescribe": tablescribe}
    app.config = copy(app.config)
    return app


@cache
def _routes() -> Flask:
    """All that is the same whatever the database and settings. It is slow to build, so it is shared."""
    # Windows may have these registered as plain text, which a browser will not run or apply.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = _Flask(__name__, static_folder=WEB, static_url_path="/static")
    app.config.update(
        API_TITLE="Tablescribe",
        API_VERSION=_release(),
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
    )
    plugin = MarshmallowPlugin(schema_name_resolver=responses.request_schema_name)
    api = Api(app, spec_kwargs={"marshmallow_plugin": plugin})
    for blueprint in BLUEPRINTS:
        api.register_blueprint(blueprint, url_prefix="/api/v1")
    responses.describe(api)
    monitoring.install(app)
    guard.install(app)
    weighing.install(app)
    app.before_request(_allow_its_body)
    repeats.install(app)
    stray_parameters.install(app)
    app.register_blueprint(pages.blueprint)
    problems.install(app)
    return app


def largest_body(path: str) -> int:
    if path.endswith("/photographs"):
        return developing.MAX_UPLOAD_BYTES
    larger = {"/api/v1/archives": MAX_ARCHIVE_BYTES, "/api/v1/imports": imports.MAX_UPLOAD_BYTES}
    return larger.get(path, MAX_REQUEST_BYTES)


def _allow_its_body() -> None:
    request.max_content_length = largest_body(request.path)


def _release() -> str:
    try:
        return version("tablescribe")
    except PackageNotFoundError:
        return "unreleased"
