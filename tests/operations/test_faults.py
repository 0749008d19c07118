"""Real processes are killed, stopped and starved."""

import random
import socket
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import count

import httpx
import pytest

from tests.backends import Postgres, eventually
from tests.callers import ADMIN_KEY, ok, problem
from tests.operations.tables import (
    connect,
    move,
    moves_of,
    new_table,
    open_streams,
    stored_heads,
    stream_request,
    through,
    watching,
)
from tests.pictures import picture
from tests.servers import serving

UNAVAILABLE = (503, "database.unavailable")


@pytest.fixture(scope="module")
def postgres():
    with closing(Postgres(durable=True)) as cluster:
        yield cluster


class Scribe:
    """Writes numbered pairs of moves. One that gets no answer is sent again, with the same key."""

    def __init__(self, record):
        self.record, self.receipts = record, []

    def write(self, server):
        pair = len(self.receipts)
        text, key = f"red move {2 * pair}\nred move {2 * pair + 1}", {"Idempotency-Key": str(pair)}
        answer = through(server, self.record).post("/entries", "red", key, text=text)
        if answer.status_code == 201:
            self.receipts.append(answer.json()["receipt"])
        return answer

    def write_until_it_fails(self, server):
        with suppress(httpx.TransportError):
            while (answer := self.write(server)).status_code == 201:
                pass
            return problem(answer)
        return None

    def check(self, server, database_url):
        ok(self.write(server), 201)
        assert moves_of(through(server, self.record)) == [str(n) for n in range(2 * len(self.receipts))]
        heads = stored_heads(database_url, self.record)
        assert [heads[one["version"]] for one in self.receipts] == [one["head"] for one in self.receipts]


def in_mid_write(scribes, server, fault, delay):
    """Brings on a fault while every scribe is writing, and gives the error that stopped each."""
    before = [len(scribe.receipts) for scribe in scribes]
    with ThreadPoolExecutor(len(scribes)) as threads:
        endings = threads.map(lambda scribe: scribe.write_until_it_fails(server), scribes)
        try:
            eventually(lambda: all(len(one.receipts) > had for one, had in zip(scribes, before, strict=True)))
            time.sleep(delay)
        finally:
            fault()
        return list(endings)


def test_after_repeated_kills_every_acknowledged_entry_is_there_once(database_url):
    chance, scribes = random.Random(1), []
    for _ in range(4):
        with serving(database_url) as server:
            scribes = scribes or [Scribe(new_table(server.api)) for _ in range(4)]
            assert in_mid_write(scribes, server, server.process.kill, chance.random() / 5) == [None] * 4
    with serving(database_url) as server:
        for scribe in scribes:
            scribe.check(server, database_url)


class Organiser:
    """Creates, imports, photographs, founds and pairs in turn. What gets no answer is sent again."""

    def __init__(self, server):
        self.table, self.answer = new_table(server.api), {}
        self.receipts = []

    def write(self, server):
        number = len(self.receipts)
        results = f"Game,Winner,Loser\nAzul,Ada {number},Bea"
        path, body = [
            ("/records", {"json": {"game": "go", "title": "Made"}}),
            ("/imports", {"files": {"file": ("plays.csv", results)}}),
            (f"/records/{self.table.id}/photographs?viewpoint=public", {"content": picture()}),
            ("/events", {"json": {"name": "Kills", "game": "freeform", "players": list("ABCDEF")}}),
            (f"/events/{self.answer.get('id')}/rounds", {"json": {}}),
        ][number % 5]
        answer = server.api.call("post", path, ADMIN_KEY, {"Idempotency-Key": str(number)}, **body)
        assert answer.status_code in (200, 201), answer.text
        self.receipts.append(number % 5)
        self.answer = answer.json()

    def write_until_it_fails(self, server):
        with suppress(httpx.TransportError):
            while True:
                self.write(server)


def test_after_repeated_kills_every_creation_import_pairing_and_photograph_is_there_once(database_url):
    chance, organiser = random.Random(1), None
    for _ in range(5):
        with serving(database_url) as server:
            organiser = organiser or Organiser(server)
            in_mid_write([organiser], server, server.process.kill, chance.random() / 5)
    with serving(database_url) as server:
        organiser.write(server)
        made, imported, photographed, founded, paired = map(organiser.receipts.count, range(5))

        def found(**query):
            return len(
                ok(server.api.call("get", "/records", ADMIN_KEY, params={"limit": 500, **query}))["records"]
            )

        assert (found(q="Made"), found(game="Azul")) == (made, imported)
        assert len(through(server, organiser.table).get("/photographs")["photographs"]) == photographed
        assert len(ok(server.api.call("get", "/events", ADMIN_KEY))["events"]) == founded
        assert found(event="Kills") == 3 * paired


def test_while_postgresql_is_down_writes_get_a_503_and_then_go_on(postgres):
    with postgres.database() as url, serving(url) as server:
        scribes = [Scribe(new_table(server.api)) for _ in range(4)]
        for _ in range(2):
            assert in_mid_write(scribes, server, postgres.stop, 0.05) == [UNAVAILABLE] * 4
            for path in ("/healthz", "/api/v1/records", f"/api/v1/records/{scribes[0].record.id}"):
                assert problem(server.http.get(path)) == UNAVAILABLE
            assert 'status="503"' in server.http.get("/metrics").text
            postgres.start()
        for scribe in scribes:
            scribe.check(server, url)


def test_a_restart_of_postgresql_between_requests_fails_none_of_them(postgres):
    with postgres.database() as url, serving(url) as server:
        record = new_table(server.api)
        last_seen = record.version
        with watching(record) as stream:
            postgres.stop()
            postgres.start()
            ok(move(record, "after the restart"), 201)
            heard = next(stream, None)
        if heard is None:
            # A stream that happened to read during the outage has ended, and a browser would resume it.
            with watching(record, since=last_seen) as stream:
                heard = next(stream)
        assert heard == "after the restart"
        assert record.id in server.http.get("/api/v1/records", params={"token": "test-admin-key"}).text


def test_with_a_full_disk_writes_get_a_503_and_go_on_once_there_is_room(tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the size of another process's files.")
    url, unlimited = f"sqlite:///{tmp_path}/db", resource.RLIM_INFINITY
    with serving(url) as server:
        scribe = Scribe(new_table(server.api))
        full = (tmp_path / "db-wal").stat().st_size + 200_000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, unlimited))
        assert scribe.write_until_it_fails(server) == UNAVAILABLE
        assert len(moves_of(scribe.record)) == 2 * len(scribe.receipts)

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        scribe.check(server, url)


def test_spectators_who_stop_reading_or_vanish_hold_up_nobody(tmp_path):
    with serving(f"sqlite:///{tmp_path}/db") as server, ExitStack() as clients:
        record = new_table(server.api)
        slow, vanishing, *_ = (
            clients.enter_context(connect(server, stream_request(record))) for _ in range(10)
        )
        unfinished = "POST /api/v1/records HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
        for _ in range(10):
            clients.enter_context(connect(server, unfinished))
        eventually(lambda: open_streams(record) == 10)
        vanishing.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        vanishing.close()

        # Far more than the buffers of a socket hold.
        numbers, padding = count(), "x" * 3000
        with watching(record) as stream:
            for _ in range(6):
                batch = [f"{next(numbers)}{padding}" for _ in range(200)]
                record.enter("\n".join(f"red move {words}" for words in batch), by="red")
                assert [next(stream) for _ in batch] == batch
        eventually(lambda: open_streams(record) == 9)

        ids = (
            int(line[4:]) for line in clients.enter_context(slow.makefile("rb")) if line.startswith(b"id: ")
        )
        assert [next(ids) for _ in range(1200)] == list(range(2, 1202))

        server.process.terminate()
        assert server.process.wait(30) == 0


def test_a_log_that_nobody_reads_holds_up_no_request(tmp_path):
    with serving(f"sqlite:///{tmp_path}/db", log=subprocess.PIPE) as server, server.process.stderr:
        # Their lines come to twice what a pipe holds.
        assert {server.http.get("/api/v1/nothing").status_code for _ in range(1000)} == {404}
        server.process.terminate()
        assert server.process.wait(30) == 0
