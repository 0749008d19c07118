"""HTTP clients that do as little as they can, since they share the machine with the server."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from bench.figures import Miscount, require

HOST = "127.0.0.1"
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_FRAME = re.compile(rb"id: (\d+)\nevent: frame\n")


def request(path: str, token: str, body: bytes = b"", key: str = "") -> bytes:
    """A POST if it has a body."""
    lines = [f"{'POST' if body else 'GET'} /api/v1{path} HTTP/1.1", f"Host: {HOST}"]
    lines += [f"Authorization: Bearer {token}"]
    if body:
        lines += ["Content-Type: application/json", f"Content-Length: {len(body)}", f"Idempotency-Key: {key}"]
    return "\r\n".join([*lines, "", ""]).encode() + body


class Caller:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def ask(self, request: bytes) -> bytes:
        self._writer.write(request)
        head = await self._reader.readuntil(b"\r\n\r\n")
        body = await self._reader.readexactly(int(_LENGTH.findall(head)[0]))
        if not head.startswith(b"HTTP/1.1 20"):
            raise Miscount(f"A request failed: {body.decode()}")
        return body


@asynccontextmanager
async def calling(port: int) -> AsyncIterator[Caller]:
    reader, writer = await asyncio.open_connection(HOST, port)
    with closing(writer):
        yield Caller(reader, writer)


class Spectator(asyncio.Protocol):
    """Notes when each frame of a stream has wholly arrived, and leaves after that of version `last`."""

    def __init__(self, request: bytes, last: int) -> None:
        self.joined, self.left = asyncio.Event(), asyncio.Event()
        self._request, self._last = request, b"%d" % last
        self._unread = b""
        self._arrivals: list[tuple[float, tuple[bytes, ...]]] = []

    async def connect(self, port: int) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport
        transport.write(self._request)

    def data_received(self, data: bytes) -> None:
        if not self.joined.is_set() and not data.startswith(b"HTTP/1.1 200"):
            self._transport.close()
        self.joined.set()
        messages, _, self._unread = (self._unread + data).rpartition(b"\n\n")
        if versions := tuple(_FRAME.findall(messages)):
            self._arrivals.append((time.perf_counter(), versions))
            if versions[-1] == self._last:
                self._transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self.joined.set()
        self.left.set()

    def delays(self, sent: dict[int, float]) -> list[float]:
        """`sent` has, for each version, when the player sent the move that led to it."""
        arrivals = [(int(version), at) for at, versions in self._arrivals for version in versions]
        require([version for version, _ in arrivals] == list(sent), "A spectator missed or repeated a frame.")
        return [at - sent[version] for version, at in arrivals]
