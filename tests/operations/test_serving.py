"""Logs, metrics, workers and shutting down."""

import json
import signal

import pytest
from click.testing import CliRunner
from prometheus_client.parser import text_string_to_metric_families

from tablescribe.service.cli import main
from tests.backends import eventually
from tests.callers import ADMIN_KEY, ok
from tests.operations.tables import connect, move, moves_of, new_table, through, watching
from tests.servers import serving

ENTRIES = "/api/v1/records/<uuid:record_id>/entries"


def metric(server, name, **labels):
    families = text_string_to_metric_families(server.http.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples if sample.name == name)
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def test_every_request_is_logged_and_no_token_is(tmp_path):
    with (tmp_path / "log").open("w") as log, serving(f"sqlite:///{tmp_path}/db", log=log) as server:
        record = new_table(server.api)
        token = record.tokens["red"]
        move(record, "on")
        for path in (f"/api/v1/records/{record.id}?token={token}", f"/records/{record.id}%23token={token}"):
            server.http.get(path, headers={"Referer": path})
        record.call("delete", f"/links/{token}", "owner")

    text = (tmp_path / "log").read_text()
    lines = [json.loads(line) for line in text.splitlines()][-4:]
    assert [(line["method"], line["status"]) for line in lines] == [
        ("POST", 201),
        ("GET", 200),
        ("GET", 404),
        ("DELETE", 404),
    ]
    assert (lines[0]["route"], lines[0]["record"], lines[0]["client"]) == (ENTRIES, record.id, "127.0.0.1")
    assert not [secret for secret in (ADMIN_KEY, *record.tokens.values()) if secret in text]


def test_workers_without_redis_act_as_one_and_sum_their_metrics(tmp_path):
    with serving(f"sqlite:///{tmp_path}/db", "--workers", "2") as server:
        # A new connection each time, which either worker may take.
        server.http.headers["Connection"] = "close"
        record = new_table(server.api)
        with watching(record) as stream:
            for number in range(20):
                ok(move(record, number), 201)
            assert [next(stream) for _ in range(20)] == [str(number) for number in range(20)]
            assert metric(server, "tablescribe_open_streams") == 1
        assert metric(server, "tablescribe_requests_total", route=ENTRIES, status="201") == 20
        assert metric(server, "tablescribe_request_seconds_count", route=ENTRIES) == 20
        assert metric(server, "tablescribe_writes_total") == 21
        eventually(lambda: metric(server, "tablescribe_open_streams") == 0)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda one: one.name)
def test_shutting_down_ends_streams_and_finishes_the_request_in_progress(tmp_path, stop):
    url, body = f"sqlite:///{tmp_path}/db", '{"text": "red move last"}'
    with (
        (tmp_path / "log").open("w") as log,
        serving(url, log=log, TABLESCRIBE_LOG_LEVEL="warning") as server,
    ):
        record = new_table(server.api)
        head = (
            f"POST /api/v1/records/{record.id}/entries HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {record.tokens['red']}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n"
        )
        with connect(server, head) as writer, watching(record) as stream:
            server.process.send_signal(stop)
            assert list(stream) == []
            writer.sendall(body.encode())
            assert writer.recv(12) == b"HTTP/1.1 201"
        assert server.process.wait(30) == 0
    assert (tmp_path / "log").read_text() == ""
    with serving(url) as server:
        assert moves_of(through(server, record)) == ["last"]


@pytest.mark.parametrize(
    "name", ["DATABASE_URL", "REDIS_URL", "REQUESTS_PER_SECOND", "MAX_STREAMS", "LOG_LEVEL"]
)
def test_a_bad_setting_is_named_before_the_server_starts(tmp_path, name):
    settings = {"TABLESCRIBE_DATABASE_URL": f"sqlite:///{tmp_path}/db", f"TABLESCRIBE_{name}": "lots"}
    result = CliRunner(env=settings).invoke(main, ["serve", "--port", "0"], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"TABLESCRIBE_{name} must be" in result.stderr
