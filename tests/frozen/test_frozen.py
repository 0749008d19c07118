"""What each release stored still opens, whole. Never regenerate a folder here: add one."""

import gzip
import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.cli import main
from tablescribe.service.settings import Settings
from tests.callers import ADMIN_KEY, Api, OpenRecord, ok
from tests.frozen.freeze import FOLDER, as_read, play_on
from tests.judged import dispute, rule


@pytest.fixture(params=sorted(FOLDER.glob("*/database.db.gz")), ids=lambda path: path.parent.name)
def thawed(request, tmp_path):
    for path in request.param.parent.iterdir():
        (tmp_path / path.stem).write_bytes(gzip.decompress(path.read_bytes()))
    return tmp_path


@pytest.fixture
def expected(thawed):
    return json.loads((thawed / "expected.json").read_text())


@pytest.fixture
def old(thawed):
    with closing(Tablescribe(Settings(f"sqlite:///{thawed / 'database.db'}", admin_key=ADMIN_KEY))) as app:
        yield Api(create_app(app).test_client())


def run(database_url, *arguments):
    result = CliRunner(env={"TABLESCRIBE_DATABASE_URL": database_url}).invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.stdout


def test_every_record_is_listed_reads_the_same_and_verifies(old, expected, thawed):
    listed = ok(old.call("get", "/records", ADMIN_KEY))["records"]
    assert {record["id"]: as_read(old, record["id"]) for record in listed} == expected["records"]
    for record in listed:
        run(f"sqlite:///{thawed / 'database.db'}", "verify", record["id"])


def test_an_unfinished_game_goes_on_with_its_old_links(old, expected):
    for created in expected["running"]:
        record = OpenRecord(old, created)
        play_on(record, 3)
        assert record.get()["length"] >= len(expected["records"][record.id]["lines"]) + 3


def test_the_archive_verifies_imports_and_exports_with_nothing_lost(thawed, expected, api, database_url):
    archive = thawed / "archive.json"
    run(database_url, "verify", archive)
    assert run(database_url, "import", archive).split()[0] == expected["archived"]
    assert as_read(api, expected["archived"]) == expected["records"][expected["archived"]]
    again, frozen = (
        json.loads(run(database_url, "export", expected["archived"], "--format", "archive")),
        json.loads(archive.read_text()),
    )
    assert (again["record"], again["variations"]) == (frozen["record"], frozen["variations"])


def test_the_lesson_opens_from_the_database_and_from_its_file(old, thawed, expected, api, database_url):
    stored = ok(old.call("get", f"/lessons/{expected['lesson']}"))
    imported = run(database_url, "import", thawed / "lesson.toml").strip()
    assert stored["chapters"]
    assert len(ok(api.call("get", f"/lessons/{imported}", ADMIN_KEY))["chapters"]) == len(stored["chapters"])


def test_a_winner_that_the_first_release_got_wrong_stays_sealed_until_a_ruling_puts_it_right(tmp_path):
    """Two games of Lancaster: one corrected after a penalty, and one whose appeal was reversed."""
    path = tmp_path / "database.db"
    path.write_bytes(gzip.decompress((FOLDER / "0.1.0-wrong-winners.db.gz").read_bytes()))
    with closing(Tablescribe(Settings(f"sqlite:///{path}", admin_key=ADMIN_KEY))) as app:
        api, sentences = Api(create_app(app).test_client()), set()
        for listed in ok(api.call("get", "/records", ADMIN_KEY))["records"]:
            record = OpenRecord(
                api, listed | ok(api.call("post", f"/records/{listed['id']}/links", ADMIN_KEY), 201)
            )
            assert (listed["result"]["winners"], ok(record.post("/verify", "owner"))["verified"]) == (
                ["green"],
                True,
            )
            ok(record.post("/reopen", "owner"))
            rule(record, dispute(record, 1, "judge"), {"kind": "stand"})
            assert ok(record.post("/verify", "owner"))["verified"]
            sentences.add(record.get()["result"]["reason"])
    assert sentences == {"Purple wins with 87 points.", "Purple wins with 89 points."}
