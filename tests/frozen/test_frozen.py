"""What each release stored still opens, whole. Never regenerate a folder here: add one."""

import gzip
import json
import time
from contextlib import closing

import pytest

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.opponent import Opponent
from tablescribe.service.settings import Settings
from tablescribe.service.storage import answers
from tests.callers import ADMIN_KEY, Api, OpenRecord, ok
from tests.events import OpenEvent
from tests.frozen.club import play_on, turning_points
from tests.frozen.freeze import FOLDER, record_ids, waiting_for
from tests.frozen.reading import answer_to, as_read, require_the_same
from tests.judged import dispute, rule
from tests.operations.commands import succeed
from tests.pictures import opened
from tests.tutored import answer

RELEASES = sorted(path.parent.name for path in FOLDER.glob("*/database.db.gz"))
after_the_first_release = pytest.mark.parametrize("thawed", RELEASES[1:], indirect=True)


@pytest.fixture(params=RELEASES)
def thawed(request, tmp_path):
    for path in (FOLDER / request.param).iterdir():
        (tmp_path / path.stem).write_bytes(gzip.decompress(path.read_bytes()))
    return tmp_path


@pytest.fixture
def expected(thawed):
    return json.loads((thawed / "expected.json").read_text())


@pytest.fixture
def old_app(thawed):
    url = f"sqlite:///{thawed / 'database.db'}"
    with closing(Tablescribe(Settings(url, admin_key=ADMIN_KEY, think_ms=2))) as app:
        yield app


@pytest.fixture
def old(old_app):
    return Api(create_app(old_app).test_client(use_cookies=False))


def test_every_record_is_listed_reads_the_same_and_verifies(old, old_app, expected):
    assert {one: as_read(old, one) for one in record_ids(old)} == expected["records"]
    for record_id in expected["records"]:
        succeed(old_app.settings.database_url, "verify", record_id)


def test_an_unfinished_game_goes_on_with_its_old_links(old, expected):
    for created in expected["running"]:
        record = OpenRecord(old, created)
        play_on(record, 3)
        assert record.get()["length"] >= len(expected["records"][record.id]["lines"]) + 3


def test_each_archive_verifies_imports_and_exports_with_nothing_lost(thawed, expected, api, database_url):
    for archive in thawed.glob("archive*.json"):
        frozen = json.loads(archive.read_text())
        record_id = frozen["record"]["id"]
        succeed(database_url, "verify", archive)
        assert succeed(database_url, "import", archive).split()[0] == record_id
        assert as_read(api, record_id) == expected["records"][record_id]
        again = json.loads(succeed(database_url, "export", record_id, "--format", "archive"))
        assert (again["record"], again.get("variations")) == (frozen["record"], frozen.get("variations"))
    assert expected["archived"] in record_ids(api)


def test_the_lesson_opens_from_the_database_and_from_its_file(old, thawed, expected, api, database_url):
    stored = ok(old.call("get", f"/lessons/{expected['lesson']}"))
    imported = succeed(database_url, "import", thawed / "lesson.toml").strip()
    assert stored["chapters"]
    assert len(ok(api.call("get", f"/lessons/{imported}", ADMIN_KEY))["chapters"]) == len(stored["chapters"])


@after_the_first_release
def test_every_link_and_sign_in_is_told_what_it_was_told(old, expected):
    require_the_same(old, expected["told"])


@after_the_first_release
def test_the_photograph_that_was_not_removed_opens(old, expected):
    path = f"/records/{expected['archived']}/photographs"
    (photograph,) = ok(old.call("get", f"{path}?as=all", ADMIN_KEY))["photographs"]
    assert opened(old.call("get", f"{path}/{photograph['id']}?as=all", ADMIN_KEY).data).size == (64, 48)


@after_the_first_release
def test_members_play_on_and_are_told_of_their_turn(old, old_app, expected):
    path, (waiting, moving) = f"/records/{expected['members']['record']}", expected["members"]["cookies"]
    ok(old.call("post", f"{path}/seat", "me", {"Cookie": moving}, json={}))
    ok(old.call("post", f"{path}/entries", "me", {"Cookie": moving}, json={"text": "white play e5"}), 201)
    old_app.notices.catch_up()
    notices = answer_to(old, {"path": "/me/waiting", "token": "me", "cookie": waiting})["waiting"]
    assert ("move", expected["members"]["record"]) in [(one["kind"], one["of"]) for one in notices]


@after_the_first_release
def test_the_event_goes_on_and_its_webhook_is_owed_the_news(old, old_app, expected):
    event, webhook = OpenEvent.resumed(old, **expected["event"]), expected["webhook"]
    assert old_app.webhooks.find(webhook["id"]).secret == webhook["secret"]
    assert waiting_for(old_app, webhook["id"]) == webhook["waiting"]

    for table in event.get()["pairings"]["tables"]:
        ok(event.result(table["table"], table["players"][0]["name"]))
    assert event.pair()["round"] == 3
    table, name = next(
        (number, black) for number, (black, _) in enumerate(event.seating(), 1) if event.tokens.get(black)
    )
    event.record(table).enter("black play d4", name)
    old_app.webhooks.catch_up()
    assert len(waiting_for(old_app, webhook["id"])) > len(webhook["waiting"])


@after_the_first_release
def test_the_machine_takes_up_its_turn_and_a_review_finds_the_same_blunder(old, old_app, expected):
    with closing(Opponent(old_app)) as opponent:
        opponent.start()
        assert answer(OpenRecord(old, expected["machines"]), "white")
    assert turning_points(OpenRecord(old, expected["reviewed"])) == expected["reviewed"]["turning_points"]


@after_the_first_release
def test_a_write_that_is_repeated_after_the_upgrade_is_not_stored_again(old, old_app, expected, monkeypatch):
    monkeypatch.setattr(answers, "KEPT_SECONDS", int(time.time()))
    head = old_app.log.head()
    for write in expected["repeatable"]:
        again = old.call(
            "post", write["path"], ADMIN_KEY, {"Idempotency-Key": write["path"]}, json=write["body"]
        )
        assert ok(again, 201)["receipt"] == write["receipt"]
    assert old_app.log.head() == head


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
