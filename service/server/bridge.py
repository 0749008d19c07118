"""From ASGI to Flask. A thread gets a whole request and gives a whole response, so no client holds it up."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, MutableMapping
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge, RequestTimeout, ServiceUnavailable

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

SILENT_UPLOAD_SECONDS = 60
BODY_BYTES_IN_MEMORY = 250_000


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    async def send(self, send: Send, more: bool = False) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": more})


def environ_of(scope: Message) -> WSGIEnvironment:
    """All but the body, which `whole_body` adds."""
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        # With an underscore, a header could pass for another that a proxy has vouched for.
        if b"_" not in name:
            key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ


@asynccontextmanager
async def whole_body(environ: WSGIEnvironment, receive: Receive, limit: int) -> AsyncIterator[None]:
    """Puts the body in `environ` for the length of the block. A large one waits on disk."""
    with SpooledTemporaryFile(BODY_BYTES_IN_MEMORY) as body:
        more = environ.pop("HTTP_TRANSFER_ENCODING", None) or "CONTENT_LENGTH" in environ
        size = int(environ.get("CONTENT_LENGTH", 0))
        while more and size <= limit:
            more = await _receive_into(body, receive)
            size = max(size, body.tell())
        if size > limit:
            raise RequestEntityTooLarge(f"This request may hold at most {limit:,} bytes.")
        body.seek(0)
        environ["CONTENT_LENGTH"], environ["wsgi.input"] = str(size), body
        yield


async def _receive_into(body: IO[bytes], receive: Receive) -> bool:
    """Gives whether more is to come."""
    try:
        async with asyncio.timeout(SILENT_UPLOAD_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnected
        body.write(message["body"])
    except TimeoutError:
        raise RequestTimeout from None
    except OSError:
        raise ServiceUnavailable(
            "The server has no room for a request this large. Its disk may be full."
        ) from None
    return bool(message["more_body"])


def answer(application: WSGIApplication, environ: WSGIEnvironment) -> Answer:
    started: list[tuple[str, list[tuple[str, str]]]] = []
    parts: list[bytes] = []

    def start(status: str, headers: list[tuple[str, str]], _: object = None) -> Callable[[bytes], None]:
        started.append((status, headers))
        return parts.append

    chunks = application(environ, start)
    try:
        parts.extend(chunks)
    finally:
        if hasattr(chunks, "close"):
            chunks.close()
    status, headers = started[-1]
    encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    return Answer(int(status[:3]), encoded, b"".join(parts))
