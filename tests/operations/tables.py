"""Freeform games on real servers: their moves are any words, so each can be told from the others."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Barrier
from urllib.parse import urlsplit
from uuid import UUID

from tablescribe.domain.record import chain
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.callers import OpenRecord
from tests.servers import serving


def new_table(api, seats=("red", "blue"), **more):
    return api.create(game="freeform", seats=[{"id": seat} for seat in seats], **more)


def through(server, record):
    return OpenRecord(server.api, record.created)


def move(record, words, key=None):
    return record.post("/entries", "red", key and {"Idempotency-Key": key}, text=f"red move {words}")


def moves_of(record):
    lines = record.export("spectator").splitlines()
    return [line.removeprefix("red move ") for line in lines if line.startswith("red move ")]


def at_once(work, items):
    barrier = Barrier(len(items))

    def when_all_are_ready(item):
        barrier.wait()
        return work(item)

    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(when_all_are_ready, items))


@contextmanager
def nodes(count, database_url, **environment):
    """Servers that start together."""
    with ExitStack() as stack:
        yield at_once(lambda _: stack.enter_context(serving(database_url, **environment)), range(count))


@contextmanager
def watching(record, by="spectator", since=""):
    """Gives the words of each move as it comes."""
    headers = {"Authorization": f"Bearer {record.tokens[by]}", "Last-Event-ID": str(since)}
    with record.api.client.stream("GET", f"/api/v1/records/{record.id}/stream", headers=headers) as response:
        assert response.status_code == 200
        news = (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))
        yield (one["entry"]["text"] for one in news if "entry" in one)


def connect(server, request):
    """A client that has sent this much of a request, and reads nothing unless the test does."""
    client = socket.socket()
    client.settimeout(30)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    client.connect(("127.0.0.1", urlsplit(server.url).port))
    client.sendall(request.encode())
    return client


def stream_request(record):
    path = f"/api/v1/records/{record.id}/stream?token={record.tokens['spectator']}"
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"


def open_streams(record):
    return sum(watcher["streams"] for watcher in record.get("/watchers")["watchers"])


def stored_heads(database_url, record):
    """The head at each version, computed afresh from the stored bodies. Each must be the stored link."""
    head, heads = chain.START, {}
    with closing(Tablescribe(Settings(database_url))) as app:
        for version, recorded in enumerate(app.store.events(UUID(record.id), 0, None), start=1):
            head = chain.next_link(head, recorded.salt, recorded.body)
            assert (recorded.originator_version, recorded.link) == (version, head)
            heads[version] = head.hex()
    return heads


def workers_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [int(pid) for children in lists for pid in children.read_text().split()]
