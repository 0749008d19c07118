"""A mail server and a webhook's receiver on loopback. Each can be stopped, and started again on its port."""

import socket
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from aiosmtpd.controller import Controller


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class MailServer:
    """`options` are aiosmtpd's. It gives `answer` to each recipient."""

    def __init__(self, **options):
        self.port, self.mails, self.answer = free_port(), [], "250 OK"
        self._options, self._controller = options, None
        self.start()

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="test", **self._options)
        self._controller.start()

    def close(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answer

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class Receiver:
    """`posts` has the headers and body of each request, which it answers with `status`."""

    def __init__(self):
        self.port, self.posts, self.status = free_port(), [], 204
        self.url = f"http://127.0.0.1:{self.port}/hook?club=1"
        self.start()

    def start(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                receiver.posts.append(
                    (dict(self.headers), self.rfile.read(int(self.headers["Content-Length"])))
                )
                self.send_response(receiver.status)
                self.send_header("Location", "/elsewhere")
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = HTTPServer(("127.0.0.1", self.port), Handler)
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
