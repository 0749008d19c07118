"""Input past each limit is refused by a real server, which has a cap on its memory and processor time."""

import json
import os
from itertools import repeat
from pathlib import Path

import pytest

from tablescribe.domain.kit.editions import MAX_EDITION_CHARACTERS
from tablescribe.domain.record import writing
from tablescribe.replays.archive.format import MAX_ARCHIVE_BYTES
from tablescribe.replays.notation.spelling import MAX_FILE_BYTES, MAX_LINE_CHARACTERS
from tablescribe.service.api import MAX_REQUEST_BYTES
from tablescribe.service.api.bodies import MAX_VALUES
from tablescribe.service.live.rates import BURST_SECONDS
from tablescribe.service.server.connection import MAX_HEAD_BYTES
from tests.backends import eventually
from tests.callers import ADMIN_KEY, ok, problem
from tests.operations.tables import connect, move, new_table, open_streams, watching, workers_of
from tests.servers import serving

MEMORY_CAP = 700_000_000
SECONDS_A_REFUSAL = 4
JSON = {"Content-Type": "application/json"}
HEADER = "game: freeform\nseat: red\n"


@pytest.fixture
def capped(capped_server):
    """The kernel kills the server or its worker if it takes more than a few seconds of processor time."""
    resource = pytest.importorskip("resource")
    for pid in (capped_server.process.pid, *workers_of(capped_server)):
        ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15]))
        cap = ticks // os.sysconf("SC_CLK_TCK") + 1 + SECONDS_A_REFUSAL
        resource.prlimit(pid, resource.RLIMIT_CPU, (cap, resource.RLIM_INFINITY))
    return capped_server


@pytest.fixture(scope="module")
def capped_server(tmp_path_factory):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can cap another process.")
    with serving(
        f"sqlite:///{tmp_path_factory.mktemp('limits')}/db", TABLESCRIBE_WORK_PROCESSES="1"
    ) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        resource.prlimit(server.process.pid, resource.RLIMIT_CORE, (0, 0))
        # Its one worker is started now, so that starting is not counted against a refusal.
        server.api.call("post", "/records", ADMIN_KEY, JSON, content=" " * 100_000)
        yield server


def filling(piece, size):
    return piece * (size // len(piece))


def file(text):
    return "/records", json.dumps({"text": text})


def edition(text):
    return "/records", json.dumps({"game": "hammer-of-the-scots", "edition": text})


def entries(**body):
    return "/records/{id}/entries", json.dumps(body)


NEARLY_A_REQUEST = MAX_REQUEST_BYTES - 1000
NEARLY_A_FILE = MAX_FILE_BYTES - 1000
PAST_A_LIMIT = {
    "a request": (lambda: ("/records", " " * (MAX_REQUEST_BYTES + 1)), "http.413"),
    "a request in chunks": (lambda: ("/records", repeat(b" " * 1_000_000, 20)), "http.413"),
    "an archive": (
        lambda: ("/archives", repeat(b" " * 1_000_000, MAX_ARCHIVE_BYTES // 10**6 + 1)),
        "http.413",
    ),
    "a file": (lambda: file(filling("#", MAX_FILE_BYTES + 1)), "request.invalid"),
    "a line": (lambda: file(f"{HEADER}red move {'x' * MAX_LINE_CHARACTERS}"), "line.too-long"),
    "a line of accents": (lambda: file("a" + "\u0301\u0316" * 300_000), "line.too-long"),
    "a note": (
        lambda: entries(actions=[{"seat": "scribe", "verb": "note", "text": "x" * 5000}]),
        "request.invalid",
    ),
    "a name of accents": (
        lambda: ("/records", json.dumps({"title": "\u0301\u0316" * 300_000})),
        "request.invalid",
    ),
    "a number": (lambda: ("/records", '{"game": ' + "9" * 1_000_000 + "}"), "request.invalid"),
    "a batch": (lambda: entries(actions=[{}] * 1_900_000), "request.too-many-values"),
    "words in an action": (lambda: entries(actions=[{"args": [0] * 2_500_000}]), "request.too-many-values"),
    "options": (
        lambda: ("/records", json.dumps({"options": dict.fromkeys(range(500_000), 0)})),
        "request.too-many-values",
    ),
    "unknown fields": (
        lambda: ("/records", json.dumps(dict.fromkeys(range(500_000), 0))),
        "request.too-many-values",
    ),
    "entries in a file": (lambda: file(HEADER + filling("red move x\n", NEARLY_A_FILE)), "record.full"),
    "one entry too many": (lambda: file(HEADER + "red move x\n" * (writing.MAX_ENTRIES + 1)), "record.full"),
    "entries in a text": (lambda: entries(text=filling("red move x\n", NEARLY_A_FILE)), "record.full"),
    "a batch as text": (lambda: entries(text="red move x\n" * 10_001), "entries.too-many"),
    "words in a line": (lambda: entries(text="red put pile" + " x" * 700), "entries.too-long"),
    "wrong values": (lambda: entries(actions=[{}] * (MAX_VALUES - 10)), "request.invalid"),
    "a field's name": (lambda: entries(**{"x" * 5_000_000: 1}), "request.invalid"),
    "editions in a header": (
        lambda: file(HEADER + f"edition: a = [{'0,' * 1900}]\n" * 1000),
        "edition.too-large",
    ),
    "header lines": (lambda: file("".join(f"seat: s{n}\n" for n in range(99_000))), "header.too-long"),
    "unreadable lines": (lambda: file(HEADER + "red mvoe x\n" * 99_000), "word.unknown"),
    "nesting in a request": (lambda: ("/records", filling("[", NEARLY_A_REQUEST)), "request.too-deep"),
    "nesting in an archive": (lambda: ("/archives", '{"x":' + "[" * 10_000_000), "archive.too-deep"),
    "nesting in an edition": (lambda: edition("a = " + "[" * 100_000), "edition.too-deep"),
    "dots in an edition's key": (lambda: edition("a." * 99_000 + "a = 1"), "edition.too-deep"),
    "dots in a lesson's key": (
        lambda: ("/lessons", json.dumps({"text": "a.'b'." * 99_000 + "a = 1"})),
        "lesson.unreadable",
    ),
    "an edition": (lambda: edition("#" * (MAX_EDITION_CHARACTERS + 1)), "request.invalid"),
}


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_and_nothing_is_stored(capped, what):
    make, code = PAST_A_LIMIT[what]
    record, (path, body) = new_table(capped.api), make()

    response = capped.api.call("post", path.format(id=record.id), ADMIN_KEY, JSON, content=body)

    assert problem(response) in ((400, code), (413, code))
    assert len(response.content) < 20_000
    assert ok(move(record, "on"), 201)["length"] == 1


def test_a_body_that_is_announced_as_too_large_is_refused_before_it_is_sent(capped):
    with connect(capped, f"POST /api/v1/records HTTP/1.1\r\nContent-Length: {10**15}\r\n\r\n") as client:
        assert client.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(("size", "status"), [(MAX_HEAD_BYTES - 200, b"200"), (MAX_HEAD_BYTES, b"400")])
def test_headers_have_a_limit(capped, size, status):
    with connect(
        capped, f"GET /healthz HTTP/1.1\r\nHost: localhost\r\nCookie: {'x' * size}\r\n\r\n"
    ) as client:
        assert client.recv(12)[9:] == status


def test_a_record_takes_entries_up_to_its_limit(api, monkeypatch):
    monkeypatch.setattr(writing, "MAX_ENTRIES", 3)
    record = new_table(api)
    record.enter("red move 1\nred move 2\nred move 3")
    assert problem(move(record, 4)) == (413, "record.full")


def test_streams_and_requests_past_their_limits_are_told_to_come_back(tmp_path):
    limits = {"TABLESCRIBE_MAX_STREAMS": "2", "TABLESCRIBE_REQUESTS_PER_SECOND": "4"}
    with serving(f"sqlite:///{tmp_path}/db", **limits) as server:
        record = new_table(server.api)
        with watching(record), watching(record):
            assert problem(record.call("get", "/stream", "red")) == (429, "streams.too-many")
        eventually(lambda: open_streams(record) == 0)
        with watching(record):
            answers = (server.http.get("/api/v1/signing-key") for _ in range(1000 * BURST_SECONDS))
            refused = next(answer for answer in answers if answer.status_code != 200)
        assert (problem(refused), refused.headers["Retry-After"]) == ((429, "requests.too-many"), "1")
        eventually(lambda: move(record, "on").status_code == 201)
