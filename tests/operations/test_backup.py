from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, takewhile
from threading import Event

import pytest

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tablescribe.service.storage.database import Statement
from tablescribe.service.storage.opening import open_database
from tests.backends import eventually
from tests.callers import ADMIN_KEY, Api, OpenRecord, ok
from tests.operations.commands import run, succeed
from tests.operations.tables import move, moves_of, new_table, stored_heads
from tests.servers import serving

SIDE_TABLES = [
    f"tablescribe_{name}"
    for name in ("schema", "texts", "seeds", "links", "requests", "keys", "lessons", "variations")
]


def everything_in(url):
    with closing(open_database(url)) as database:
        events = database.events.select_notifications(None, 10_000)
        return {
            "events": [(one.originator_id, one.originator_version, one.topic, one.state) for one in events],
            "snapshots": sorted(
                database.query("SELECT originator_version, state FROM tablescribe_snapshots")
            ),
            **{table: sorted(database.query(f"SELECT * FROM {table}")) for table in SIDE_TABLES},
        }


@pytest.fixture(params=["sqlite", "postgresql"], ids="into-{}".format)
def new_home(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/restored"
    else:
        with request.getfixturevalue("postgres").database() as url:
            yield url


@pytest.fixture
def backup(api, database_url, tmp_path):
    new_table(api).enter("\n".join(f"red move {number}" for number in range(99)))
    succeed(database_url, "backup", tmp_path / "backup")
    return tmp_path / "backup"


def test_a_restored_database_has_everything_and_its_games_go_on(api, database_url, new_home, tmp_path):
    record, other = new_table(api, title="Zoë's 100% final?"), api.high_card()
    for number in range(60):
        ok(move(record, number, key=str(number)), 201)
        other.enter(f"note {number}")
    succeed(database_url, "backup", tmp_path / "backup")
    succeed(new_home, "migrate")

    said = succeed(new_home, "restore", tmp_path / "backup")

    assert f"Restored {record.version + other.version} events" in said
    assert everything_in(new_home) == everything_in(database_url)
    assert (tmp_path / "backup").stat().st_mode & 0o077 == 0
    with closing(Tablescribe(Settings(new_home, admin_key=ADMIN_KEY))) as app:
        restored = OpenRecord(Api(create_app(app).test_client()), record.created)
        assert restored.get() == record.get()
        assert (
            restored.api.call("get", "/records", ADMIN_KEY).json
            == api.call("get", "/records", ADMIN_KEY).json
        )
        ok(move(restored, 59, key="59"), 201)
        assert moves_of(restored) == moves_of(record)
        for one in (restored, record):
            one.enter("red roll 9d100", by="red")
        assert restored.export("spectator") == record.export("spectator")


def test_a_backup_of_a_busy_service_is_whole_as_of_one_moment(database_url, tmp_path):
    done, restored = Event(), f"sqlite:///{tmp_path}/restored"
    with serving(database_url) as server, ThreadPoolExecutor(1) as thread:
        record = new_table(server.api)
        numbers = takewhile(lambda _: not done.is_set(), count())
        writing = thread.submit(lambda: [ok(move(record, number, str(number)), 201) for number in numbers])
        try:
            acknowledged = eventually(lambda: (version := record.version) > 20 and version)
            succeed(database_url, "backup", tmp_path / "backup")
        finally:
            done.set()
        writing.result()
    succeed(restored, "restore", tmp_path / "backup")

    heads, tables = stored_heads(restored, record), everything_in(restored)
    assert len(heads) >= acknowledged
    assert heads.items() <= stored_heads(database_url, record).items()
    assert len(tables["tablescribe_texts"]) == len(tables["tablescribe_requests"]) == len(heads) - 1


def test_statistics_that_were_read_before_a_restore_then_take_in_every_record(
    api, database_url, new_database, tmp_path
):
    record, url = new_table(api), new_database()
    for one in (database_url, url):
        succeed(one, "records")
    succeed(database_url, "backup", tmp_path / "backup")
    succeed(url, "restore", tmp_path / "backup")
    assert record.id in succeed(url, "records")


def test_nothing_is_overwritten_by_a_backup_or_a_restore(backup, database_url):
    before = backup.read_bytes(), everything_in(database_url)
    assert "already exists" in run(database_url, "backup", backup).stderr
    assert "already has records" in run(database_url, "restore", backup).stderr
    assert (backup.read_bytes(), everything_in(database_url)) == before


@pytest.mark.parametrize(
    "spoil",
    [lambda data: data[: len(data) // 2], lambda _: b"", lambda _: b"game: freeform\n" * 99],
    ids=["cut-short", "empty", "another-file"],
)
def test_a_spoiled_backup_is_refused_and_restores_nothing(backup, new_database, spoil):
    url = new_database()
    backup.write_bytes(spoil(backup.read_bytes()))
    assert "is not a whole Tablescribe backup" in run(url, "restore", backup).stderr
    assert everything_in(url)["events"] == []


def test_a_backup_of_a_newer_release_is_refused(backup, new_database):
    with closing(open_database(f"sqlite:///{backup}")) as database:
        database.execute(Statement("INSERT INTO tablescribe_schema VALUES (99)"))
    assert "Upgrade" in run(new_database(), "restore", backup).stderr


def test_a_backup_into_a_missing_folder_says_so(database_url, tmp_path):
    assert "No such file or directory" in run(database_url, "backup", tmp_path / "absent" / "backup").stderr
