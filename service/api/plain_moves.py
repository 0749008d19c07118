"""`POST entries` at its plainest, without Flask and marshmallow, which cost more than the move itself.

It only ever says yes. Whatever is unusual or refused is left unstored for the route, which words every error.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple
from uuid import UUID
from wsgiref.types import WSGIEnvironment

from eventsourcing.persistence import IntegrityError, PersistenceError
from flask import Request
from msgspec import UNSET, Meta, Struct, UnsetType, json

from tablescribe.domain.table.actions import Action
from tablescribe.service.api import context, guard
from tablescribe.service.api.fields import LARGEST_NUMBER, MAX_NAME_CHARACTERS
from tablescribe.service.app.application import Prepared, Tablescribe, prepare
from tablescribe.service.app.entering import Entering
from tablescribe.service.monitoring import telemetry

ROUTE = "/api/v1/records/<uuid:record_id>/entries"
LONGEST_BYTES = 500
"""A few lines. A longer batch would keep other tables waiting."""
_PATH = re.compile(ROUTE.replace("<uuid:record_id>", "([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"))
_Word = Annotated[str, Meta(pattern=r"\A[!-@\[-~]+\Z", max_length=MAX_NAME_CHARACTERS)]
"""One that the route's schema leaves as it is: ASCII, with no space or capital."""


class _Action(Struct, forbid_unknown_fields=True):
    seat: _Word
    verb: _Word
    args: tuple[_Word, ...] = ()
    outcome: tuple[_Word, ...] = ()


class _Body(Struct, forbid_unknown_fields=True):
    text: str | UnsetType = UNSET
    actions: list[_Action] | UnsetType = UNSET
    version: Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)] | UnsetType = UNSET


class _Move(NamedTuple):
    place: int
    entering: Entering
    write: Prepared


def may_be_one(environ: WSGIEnvironment) -> bool:
    return (
        environ["REQUEST_METHOD"] == "POST"
        and environ.get("CONTENT_TYPE") == "application/json"
        and int(environ["CONTENT_LENGTH"]) <= LONGEST_BYTES
        and not environ["QUERY_STRING"]
        and bool(_PATH.fullmatch(environ["PATH_INFO"]))
    )


def enter_together(app: Tablescribe, environs: Sequence[WSGIEnvironment]) -> dict[int, bytes]:
    """Stores them in one commit, and gives the answers by their requests' places."""
    moves: dict[UUID, _Move] = {}
    for place, environ in enumerate(environs):
        record_id = UUID(environ["PATH_INFO"].split("/")[-2])
        environ[telemetry.ROUTE] = telemetry.Route(ROUTE, record_id)
        if record_id not in moves and (prepared := _prepared(app, record_id, environ)):
            moves[record_id] = _Move(place, *prepared)
    with suppress(IntegrityError):
        written = zip(moves.values(), app.write_together([one.write for one in moves.values()]), strict=True)
        return {move.place: json.encode(move.entering.answer(one)) for move, one in written}
    return {}


def _prepared(
    app: Tablescribe, record_id: UUID, environ: WSGIEnvironment
) -> tuple[Entering, Prepared] | None:
    try:
        request = Request(environ, populate_request=False)
        guard.check_host_and_origin(request, app.settings)
        given, version = _read(request.get_data())
        history, link = app.open(record_id, context.token_in(request, app.settings))
        entering = Entering(app, history, link, given, version)
        return entering, prepare(history.record, entering.add_to, context.retryable(link, request))
    except PersistenceError:
        raise
    except Exception:
        return None


def _read(data: bytes) -> tuple[str | list[Action], int | None]:
    body = json.decode(data, type=_Body)
    match body:
        case _Body(text=str(text), actions=UnsetType()):
            return text, body.version or None
        case _Body(text=UnsetType(), actions=list(actions)):
            given = [Action(one.seat, one.verb, one.args, one.outcome) for one in actions]
            return given, body.version or None
    raise ValueError
