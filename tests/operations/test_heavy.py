"""Heavy requests are answered by workers, which leave every serving thread free for moves."""

import os
import select
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from tablescribe.service.api import create_app, weighing
from tablescribe.service.server.heavy import MOST_AT_ONCE
from tests.backends import eventually
from tests.callers import ADMIN_KEY, ok, problem
from tests.operations.tables import connect, move, new_table, stream_request, workers_of
from tests.servers import serving


@pytest.fixture
def server(database_url):
    with serving(database_url, TABLESCRIBE_WORK_PROCESSES="1") as server:
        yield server


@contextmanager
def stalled(server):
    pids = workers_of(server)
    assert pids
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    yield pids
    for pid in set(pids) & set(workers_of(server)):
        os.kill(pid, signal.SIGCONT)


def test_every_weighed_endpoint_exists():
    assert weighing.LIGHT_EVENTS.keys() <= create_app(None).view_functions.keys()


def test_stalled_exports_hold_up_no_move_are_bounded_and_end_when_their_clients_leave(server):
    record, path = new_table(server.api), "/export?format=html"
    record.enter("red move on\n" * 150)
    page = record.call("get", path, "spectator")
    assert page.status_code == 200 and "<html" in page.text
    request = stream_request(record).replace("/stream?", f"{path}&")

    with stalled(server) as pids:
        with ExitStack() as visitors:
            sockets = [visitors.enter_context(connect(server, request)) for _ in range(MOST_AT_ONCE + 1)]
            (refused,), *_ = select.select(sockets, [], [], 30)
            head = refused.recv(1000)
            assert head.startswith(b"HTTP/1.1 503") and b"retry-after: 10" in head.lower()
            assert problem(record.call("get", path, None)) == (401, "token.missing")
            move(record, "meanwhile")
        eventually(lambda: not set(pids) <= set(workers_of(server)))
    assert record.call("get", path, "spectator").status_code == 200


def test_a_large_import_and_its_rating_are_left_to_workers_and_readers_then_see_all_of_it(server):
    plays = "".join(
        f"2020-01-{1 + n % 28},Azul,Player {n % 7},Opponent {n % 5} of a long name\n" for n in range(700)
    )
    files = {"file": ("plays.csv", f"Date,Game,Winner,Loser\n{plays}")}
    assert ok(server.api.call("post", "/imports", ADMIN_KEY, files=files))["new"] == 700

    def plays_counted(_):
        while (answer := server.api.call("get", "/leaderboards?game=azul", ADMIN_KEY)).status_code == 503:
            assert problem(answer) == (503, "projections.behind") and " 0 events" not in answer.text
        return sum(row["plays"] for row in ok(answer)["leaderboards"][0]["players"])

    with ThreadPoolExecutor(8) as readers:
        assert set(readers.map(plays_counted, range(8))) == {1400}
    assert len(workers_of(server)) == 2
