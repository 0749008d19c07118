"""uvicorn's HTTP connection, with the bounds that it lacks and a short way to feed a stream."""

import asyncio
import re
import socket

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 64_000
DEAF_CLIENT_SECONDS = 60
OFFER = "tablescribe.offer"
"""The key of `Connection.offer` in a request's state."""
_UPGRADE = re.compile(rb"\r\nupgrade:[^\r]*", re.IGNORECASE)


class Connection(HttpToolsProtocol):
    _head_bytes: int | None = 0
    """How much of a request's line and headers has come, or None while its body is coming."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Linux then drops a client that takes nothing more from us, such as a phone that has left the hall.
        if option := getattr(socket, "TCP_USER_TIMEOUT", None):
            connection = transport.get_extra_info("socket")
            connection.setsockopt(socket.IPPROTO_TCP, option, DEAF_CLIENT_SECONDS * 1000)

    def data_received(self, data: bytes) -> None:
        while self._head_bytes is not None and self._head_bytes + len(data) > MAX_HEAD_BYTES:
            room = MAX_HEAD_BYTES - self._head_bytes
            if not room:
                self.send_400_response(f"A request's line and headers hold at most {MAX_HEAD_BYTES:,} bytes.")
            else:
                self._parse(data[:room])
            if self.transport.is_closing():
                return
            data = data[room:]
        self._parse(data)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self.scope["state"][OFFER] = self.offer
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def offer(self, part: bytes) -> bool:
        """Adds to a response of no stated length, unless the client has yet to take what came before."""
        if self.flow.write_paused or self.transport.is_closing():
            return False
        if part:
            self.transport.write(b"%x\r\n%b\r\n" % (len(part), part))
        return True

    def shutdown(self) -> None:
        """Does not wait for a client that has stopped reading."""
        if self.flow.write_paused:
            self.transport.abort()
        else:
            super().shutdown()

    def _parse(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            # An upgrade, such as Java's to h2c, is declined (RFC 9110, 7.8). The parser would drop the body.
            head, blank, body = data.partition(b"\r\n\r\n")
            data = _UPGRADE.sub(b"", head) + blank + body
        super().data_received(data)
