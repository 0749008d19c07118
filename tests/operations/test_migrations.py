"""From the database that release 0.1.0 left, on both stores."""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic import op
from sqlalchemy import NullPool, create_engine, inspect

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tablescribe.service.storage.database import Statement
from tablescribe.service.storage.migrations import REVISIONS
from tablescribe.service.storage.opening import open_database
from tablescribe.service.storage.schema import SCHEMA_VERSION
from tests.callers import ADMIN_KEY, Api, OpenRecord, ok
from tests.frozen.club import play_on
from tests.frozen.freeze import FOLDER
from tests.frozen.reading import as_read, require_the_same
from tests.operations.commands import run, succeed

EXPECTED = json.loads(gzip.decompress((FOLDER / "0.1.0/expected.json.gz").read_bytes()))
POSTGRESQL_EXTRAS = """
    SELECT relname, relkind::text, reloptions::text FROM pg_class
        WHERE relnamespace = 'public'::regnamespace AND relname NOT LIKE 'tablescribe_view%%'
    UNION SELECT proname, '', prosrc FROM pg_proc WHERE pronamespace = 'public'::regnamespace
    UNION SELECT attname, attnum::text, atttypid::regtype::text FROM pg_attribute
        WHERE attrelid = 'stored_event_uuid'::regclass"""


@pytest.fixture
def frozen_file(tmp_path):
    file = tmp_path / "0.1.0.db"
    file.write_bytes(gzip.decompress((FOLDER / "0.1.0/database.db.gz").read_bytes()))
    return file


@pytest.fixture
def old_url(database_kind, new_database, frozen_file, tmp_path):
    if database_kind == "sqlite":
        return f"sqlite:///{shutil.copy(frozen_file, tmp_path / 'old.db')}"
    import psycopg

    url = new_database()
    with psycopg.connect(url) as postgres, closing(sqlite3.connect(frozen_file)) as frozen:
        postgres.execute((FOLDER / "0.1.0-postgresql.sql").read_text())
        for (table,) in frozen.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            rows = frozen.execute(f"SELECT * FROM {table}")
            places = ", ".join(["%s"] * len(rows.description))
            postgres.cursor().executemany(f"INSERT INTO {table} VALUES ({places})", rows)
    return url


def connected(url):
    """Unlike opening it, this migrates nothing."""
    return create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=NullPool).connect()


def schema_in(url):
    with connected(url) as connection:
        inspector = inspect(connection)
        aspects = (
            inspector.get_columns,
            inspector.get_pk_constraint,
            inspector.get_indexes,
            inspector.get_unique_constraints,
            inspector.get_foreign_keys,
            inspector.get_check_constraints,
            inspector.get_table_options,
        )
        tables = [name for name in inspector.get_table_names() if not name.startswith("tablescribe_view")]
        return {
            **{table: [json.dumps(aspect(table), default=str) for aspect in aspects] for table in tables},
            "versions": sorted(
                connection.exec_driver_sql("SELECT version FROM tablescribe_schema").scalars()
            ),
            "extras": set(connection.exec_driver_sql(POSTGRESQL_EXTRAS))
            if url.startswith("postgres")
            else None,
        }


def assert_whole(url):
    with closing(Tablescribe(Settings(url, admin_key=ADMIN_KEY))) as app:
        api = Api(create_app(app).test_client())
        listed = ok(api.call("get", "/records", ADMIN_KEY))["records"]
        assert {record["id"]: as_read(api, record["id"]) for record in listed} == EXPECTED["records"]
        assert ok(api.call("get", f"/lessons/{EXPECTED['lesson']}"))["chapters"]
        running = OpenRecord(api, EXPECTED["running"][0])
        before = running.version
        play_on(running, 1)
        assert running.version > before
    succeed(url, "verify", EXPECTED["archived"])


def python(url, *arguments):
    environment = os.environ | {"TABLESCRIBE_DATABASE_URL": url}
    return subprocess.Popen([sys.executable, *arguments], env=environment, stdout=subprocess.PIPE, text=True)


def test_the_revisions_count_up_to_the_schema_of_this_release():
    assert [int(one.revision) for one in REVISIONS.walk_revisions()] == list(range(SCHEMA_VERSION, 0, -1))


def test_an_old_database_is_migrated_by_opening_it_and_loses_nothing(old_url):
    assert_whole(old_url)


def test_a_migrated_database_has_the_schema_of_a_new_one(old_url, new_database):
    fresh, old = new_database(), schema_in(old_url)
    for url in (old_url, fresh, old_url):
        assert succeed(url, "migrate") == f"The database is ready, at schema {SCHEMA_VERSION}.\n"
    assert schema_in(old_url) == schema_in(fresh) != old


def test_a_first_start_that_was_cut_short_is_finished(old_url):
    with connected(old_url) as connection:
        connection.exec_driver_sql("DELETE FROM tablescribe_schema")
        connection.exec_driver_sql("DROP TABLE tablescribe_requests")
        connection.commit()
    succeed(old_url, "migrate")
    assert "tablescribe_requests" in schema_in(old_url)


def test_processes_that_start_together_migrate_once(old_url):
    processes = [python(old_url, "-m", "tablescribe", "migrate") for _ in range(4)]
    assert all("ready" in process.communicate()[0] for process in processes)
    assert schema_in(old_url)["versions"] == list(range(1, SCHEMA_VERSION + 1))


def test_a_failed_migration_leaves_nothing_half_done(old_url, new_database, monkeypatch):
    last = REVISIONS.get_revision("head").module
    upgrade, before, fresh = last.upgrade, schema_in(old_url), new_database()
    with monkeypatch.context() as patch:
        patch.setattr(last, "upgrade", lambda: (upgrade(), op.execute("DROP TABLE unheard_of")))
        for url in (old_url, fresh):
            failed = run(url, "migrate")
            assert failed.exit_code == 1
            assert "could not be migrated" in failed.stderr and "unheard_of" in failed.stderr
    assert schema_in(old_url) == before
    with connected(fresh) as connection:
        assert inspect(connection).get_table_names() == []
    assert_whole(old_url)


def test_a_database_of_a_later_release_is_refused(database_url):
    with closing(open_database(database_url)) as database:
        database.execute(Statement("INSERT INTO tablescribe_schema VALUES (?)", [SCHEMA_VERSION + 1]))
    for command in ("migrate", "key"):
        refused = run(database_url, command)
        assert refused.exit_code == 1
        assert f"A newer Tablescribe prepared this database (schema {SCHEMA_VERSION + 1};" in refused.stderr


def test_all_that_the_second_release_stored_restores_to_either_database(database_url, tmp_path):
    backup = tmp_path / "0.2.0.db"
    backup.write_bytes(gzip.decompress((FOLDER / "0.2.0/database.db.gz").read_bytes()))
    expected = json.loads(gzip.decompress((FOLDER / "0.2.0/expected.json.gz").read_bytes()))
    succeed(database_url, "restore", backup)
    with closing(Tablescribe(Settings(database_url, admin_key=ADMIN_KEY))) as app:
        require_the_same(Api(create_app(app).test_client(use_cookies=False)), expected["told"])


def test_a_backup_of_the_old_release_restores_and_is_left_as_it_was(frozen_file, database_url):
    before = frozen_file.read_bytes()
    succeed(database_url, "restore", frozen_file)
    assert frozen_file.read_bytes() == before
    assert_whole(database_url)


def test_only_a_database_that_is_behind_loads_alembic_and_sqlalchemy(old_url):
    script = """if True:
        import sys
        from tablescribe.service.cli import main
        main(["key"], standalone_mode=False)
        print(sorted({"alembic", "sqlalchemy"} & sys.modules.keys()))"""
    loaded = [python(old_url, "-c", script).communicate()[0].splitlines()[-1] for _ in range(2)]
    assert loaded == ["['alembic', 'sqlalchemy']", "[]"]
