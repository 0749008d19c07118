"""Other people's clients, platforms and ways of running a database."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import psycopg
import pytest
from openapi_spec_validator import validate

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tablescribe.service.storage import postgres as store
from tablescribe.service.storage import sqlite
from tests.callers import ADMIN_KEY, Api, ok, problem
from tests.operations.tables import connect, move, moves_of, new_table
from tests.servers import serving


@contextmanager
def opened(url):
    with closing(Tablescribe(Settings(url, admin_key=ADMIN_KEY))) as app:
        yield Api(create_app(app).test_client())


def play_and_count(api):
    record = new_table(api)
    for number in range(8):
        ok(move(record, number), 201)
    assert len(moves_of(record)) == 8
    return len(ok(api.call("get", "/records", ADMIN_KEY))["records"])


def command(tmp_path, *words, **environment):
    settings = os.environ | {"TABLESCRIBE_DATABASE_URL": f"sqlite:///{tmp_path}/db", **environment}
    return subprocess.run(
        [sys.executable, "-m", "tablescribe", *words], env=settings, capture_output=True, timeout=60
    )


def test_the_openapi_document_is_valid_and_its_patterns_are_javascripts(tmp_path):
    with opened(f"sqlite:///{tmp_path}/db") as api:
        document = api.client.get("/openapi.json")
    validate(document.json)
    operations = [
        one for path in document.json["paths"].values() for one in path.values() if "responses" in one
    ]
    assert all(one["operationId"] for one in operations)
    assert r"\\Z" not in document.text


def test_an_unknown_parameter_is_warned_of_and_a_known_one_is_not(api):
    assert "'sinse'" in api.call("get", "/leaderboards?sinse=2020&%0d%0a\u20ac=1").headers["Warning"]
    record = new_table(api)
    assert "Warning" not in record.call("get", "/frames?as=public&start=0&token=x", "red").headers


def test_a_client_that_offers_http2_keeps_its_body_and_a_bad_request_is_logged_as_json(tmp_path):
    body = '{"game": "go"}'
    head = "POST /api/v1/records HTTP/1.1\r\nHost: localhost"
    head += "\r\nConnection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c"
    head += f"\r\nHTTP2-Settings: AAMAAABk\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    with (tmp_path / "log").open("w") as log, serving(f"sqlite:///{tmp_path}/db", log=log) as server:
        for request, status in ((f"{head}\r\n\r\n{body}", b"201"), ("\x16\x03 hello\r\n\r\n", b"400")):
            with connect(server, request) as client:
                assert client.recv(12)[9:] == status
    lines = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert "Invalid HTTP request received." in [line["text"] for line in lines]


def test_scripts_keep_their_type_where_the_system_has_them_as_text():
    script = "import mimetypes; mimetypes.add_type('text/plain', '.js'); from tablescribe.service import api"
    script += "; api.create_app(None); print(mimetypes.guess_type('page.js')[0])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "text/javascript"


def test_output_that_is_redirected_is_utf8_whatever_the_code_page(tmp_path):
    with opened(f"sqlite:///{tmp_path}/db") as api:
        api.create(game="go", title="\u56f2\u7881")
    assert "\u56f2\u7881" in command(tmp_path, "records", PYTHONIOENCODING="cp1252").stdout.decode()


@pytest.mark.parametrize(
    ("name", "value"),
    [("PUBLIC_URL", "https://club.example/games"), ("REDIS_URL", "redis://127.0.0.1:1?ssl=false")],
)
def test_a_setting_that_could_not_work_is_refused_at_the_start(tmp_path, name, value):
    refused = command(tmp_path, "serve", "--port", "0", **{f"TABLESCRIBE_{name}": value})
    assert refused.returncode == 2 and name in refused.stderr.decode()


def test_sqlites_log_stays_short_and_the_file_sound(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "SETTINGS", sqlite.SETTINGS.replace(str(sqlite.LOG_BYTES), "100000"))
    monkeypatch.setattr(sqlite, "LOG_BYTES", 100_000)
    with opened(f"sqlite:///{tmp_path}/db") as api:
        assert [play_and_count(api) for _ in range(8)][-1] == 8
        assert (tmp_path / "db-wal").stat().st_size < 400_000
        with closing(sqlite3.connect(tmp_path / "db")) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_two_clubs_share_one_postgresql_database_in_schemas_of_their_own(postgres):
    with postgres.database() as url:
        for schema in ("north", "south"):
            with psycopg.connect(url) as connection:
                connection.execute(f"CREATE SCHEMA {schema}")
            with opened(f"{url}?options=-csearch_path%3D{schema}") as api:
                assert play_and_count(api) == 1


def test_postgresql_works_through_a_pooler_of_transactions(postgres):
    with postgres.database() as url, postgres.pooled(url) as pooled, opened(pooled) as api:
        assert [play_and_count(api), play_and_count(api)] == [1, 2]


def test_a_paused_postgresql_gives_a_503_and_then_play_goes_on(postgres, monkeypatch):
    with postgres.database() as url, opened(f"{url}?connect_timeout=2") as api:
        record = new_table(api)
        ok(api.client.get("/healthz"))
        with monkeypatch.context() as patch, postgres.paused():
            patch.setattr(store, "SILENT_SECONDS", 0.3)
            for answer in (move(record, "lost"), api.client.get("/healthz")):
                assert problem(answer) == (503, "database.unavailable")
        ok(move(record, "on"), 201)
        assert moves_of(record) == ["on"]
