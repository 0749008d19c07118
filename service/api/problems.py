"""Every error as an RFC 9457 problem."""

import logging
from collections.abc import Iterator
from http import HTTPStatus
from itertools import islice

import msgspec
from eventsourcing.persistence import PersistenceError
from flask import Flask, Response
from msgspec import Struct
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from tablescribe.domain import errors
from tablescribe.domain.table.actions import Objection, Refused
from tablescribe.replays.notation.reader import Unreadable

log = logging.getLogger(__name__)

FAULTS_REPORTED = 20
FAULT_CHARACTERS = 300
WRONG_SHAPE = (
    "Missing data",
    "Unknown field",
    "Not a valid",
    "Invalid",
    "Field may",
    "Must be",
    "Longer",
    "Length",
)
CALLED = {
    "player": "A player's name",
    "name": "A name",
    "value": "A name or setting",
    "id": "A seat's name",
    "q": "A search",
    "what": "The zone or counter",
    "cells": "A score",
    "played": "The date",
    "say": "The text",
}
STATUSES: dict[type[errors.TablescribeError], int] = {
    errors.TooLarge: 413,
    errors.Malformed: 400,
    errors.Unauthorized: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    Refused: 422,
    errors.Unavailable: 503,
}


class Problem(Struct, omit_defaults=True):
    """`code` is stable. `line` counts the lines of a text, or the actions of a batch, from 1.

    A refusal by the rules has `objections`, and legal lines to try `instead`. `errors` lists every
    field or line that could not be read.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    line: int | None = None
    objections: tuple[Objection, ...] = ()
    instead: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()


def install(app: Flask) -> None:
    app.register_error_handler(errors.TablescribeError, _ours)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(PersistenceError, database_failure)
    app.register_error_handler(RecursionError, _too_deep)
    app.register_error_handler(MemoryError, _too_much)


def refusal(status: int, code: str, detail: str, retry_seconds: int = 1) -> Response:
    return _respond(_problem(status, code, detail), retry_seconds)


def _problem(status: int, code: str, detail: str) -> Problem:
    return Problem("about:blank", HTTPStatus(status).phrase, status, code, detail)


def _respond(problem: Problem, retry_seconds: int = 1) -> Response:
    response = Response(msgspec.json.encode(problem), problem.status, mimetype="application/problem+json")
    if problem.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif problem.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = str(retry_seconds)
    return response


def _ours(error: errors.TablescribeError) -> Response:
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    problem = _problem(status, error.code, error.text)
    problem.line = error.line
    if isinstance(error, Refused):
        problem.objections, problem.instead = error.objections, error.instead
    elif isinstance(error, Unreadable):
        problem.errors = tuple(f"line {one.line}: {one.text}" for one in error.errors)
    return _respond(problem)


def _http(error: HTTPException) -> Response:
    if messages := getattr(error, "data", {}).get("messages"):
        faults = list(islice(_faults(messages), FAULTS_REPORTED))
        problem = _problem(400, "request.invalid", " ".join(dict.fromkeys(map(_for_people, faults))))
        problem.errors = tuple(f"{field}: {said}"[:FAULT_CHARACTERS] for field, said in faults)
        return _respond(problem)
    status = error.code or 500
    response = refusal(status, f"http.{status}", error.description or "")
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _faults(messages: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """marshmallow's nested messages, each with its field."""
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _faults(inner, path if key == "_schema" else (*path, str(key)))
    else:
        said = " ".join(map(str, messages)) if isinstance(messages, list) else str(messages)
        field, said = (one.encode(errors="replace").decode() for one in (".".join(path[1:] or path), said))
        yield field, said


def _for_people(fault: tuple[str, str]) -> str:
    """A request of the wrong shape comes from a program, and only then is the field named."""
    field, said = fault
    if said[:1].islower():
        name = next((part for part in reversed(field.split(".")) if not part.isdecimal()), "")
        said = f"{CALLED.get(name, f'The {name}')} {said}"
    elif said.startswith(WRONG_SHAPE):
        said = f"{field}: {said}"
    return said[:FAULT_CHARACTERS]


def database_failure(error: PersistenceError) -> Response:
    log.error("The database failed: %s", error)
    detail = "The database is down, busy or full. Send the request again with the same Idempotency-Key."
    return refusal(503, "database.unavailable", detail)


def _too_deep(error: RecursionError) -> Response:
    return refusal(413, "request.too-deep", "The request is nested too deeply.")


def _too_much(error: MemoryError) -> Response:
    text = (
        "This takes more memory than the server gives one job. The `tablescribe` command has no such limit."
    )
    return refusal(413, "request.too-heavy", text)
