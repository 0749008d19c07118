"""Gives a repeated write its first answer, on every route, before the route is reached.

An answer is kept just after its write commits. Should the process die in between, the repeat runs again and
finds its own write: by the key that was committed with its events, or by the id that `new_id` gave it.
"""

from contextlib import suppress
from hashlib import sha256
from uuid import UUID, uuid4

from eventsourcing.persistence import PersistenceError
from flask import Flask, Response, request
from msgspec import Struct, msgpack

from tablescribe.service.api import context
from tablescribe.service.app.application import key_reused

WRITING_METHODS = ("POST", "PUT", "PATCH", "DELETE")
STORING_NOTHING = ("/preview", "/tries", "/audit", "/audits", "/survey", "/verify", "/qr-code")
"""The ends of the paths that are posted to only for the sake of a body."""
_MOVES = "/entries"
"""A move's answer is made again from its events, since keeping it would take a second flush to disk."""
_SECRET = "tablescribe.repeat"
PARAMETER = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": "Any unique text. A repeat of the request stores nothing and gets the same answer.",
    "schema": {"type": "string", "maxLength": context.MAX_KEY_CHARACTERS},
}


class _Kept(Struct, array_like=True):
    request: bytes
    status: int
    headers: list[tuple[str, str]]
    body: bytes


def install(app: Flask) -> None:
    app.before_request(_first_answer)
    app.after_request(_keep_answer)


def is_write(method: str, path: str) -> bool:
    return method.upper() in WRITING_METHODS and not path.endswith(STORING_NOTHING)


def new_id() -> UUID:
    """For whatever this request creates. A repeat is given the same one."""
    if secret := request.environ.get(_SECRET):
        return UUID(bytes=sha256(secret + _digest()).digest()[:16], version=4)
    return uuid4()


def _first_answer() -> Response | None:
    path = request.path
    if path.endswith(_MOVES) or not (is_write(request.method, path) and (key := context.idempotency_key())):
        return None
    secret = ascii((context.token(), request.method, path, key)).encode()
    if not (found := context.tablescribe().answers.find(secret)):
        request.environ[_SECRET] = secret
        return None
    kept = msgpack.decode(found, type=_Kept)
    if kept.request != _digest():
        raise key_reused()
    return Response(kept.body, kept.status, kept.headers)


def _keep_answer(response: Response) -> Response:
    if response.status_code < 300 and (secret := request.environ.get(_SECRET)):
        kept = _Kept(_digest(), response.status_code, list(response.headers), response.get_data())
        # The write itself is safe, so its answer must go out.
        with suppress(PersistenceError):
            context.tablescribe().answers.keep(secret, msgpack.encode(kept))
    return response


def _digest() -> bytes:
    """A form's files count and its boundary does not, since each sending makes up a new one."""
    digest = sha256(sha256(request.query_string).digest())
    for file in request.files.values() if request.mimetype == "multipart/form-data" else ():
        file.stream.seek(0)
        digest.update(sha256(file.read()).digest())
        file.stream.seek(0)
    digest.update(request.get_data())
    return digest.digest()
