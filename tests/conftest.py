import os
from contextlib import ExitStack, closing
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import settings

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.backends import Postgres, Redis
from tests.callers import ADMIN_KEY, Api
from tests.servers import serving

ON_BOTH_DATABASES = ("service", "projections", "operations")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skip means that something was not tested."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


def pytest_addoption(parser):
    parser.addoption("--sqlite-only", action="store_true", help="Do not repeat tests on PostgreSQL.")


def pytest_generate_tests(metafunc):
    """Whatever depends on how things are stored is tested on both databases."""
    folder = metafunc.definition.path.relative_to(Path(__file__).parent).parts[0]
    if "database_kind" in metafunc.fixturenames and folder in ON_BOTH_DATABASES:
        kinds = ["sqlite"] if metafunc.config.getoption("--sqlite-only") else ["sqlite", "postgresql"]
        metafunc.parametrize("database_kind", kinds)


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture(scope="session")
def postgres():
    """A cluster that tests share. It does not wait for the disk, so it is not for tests of durability."""
    with closing(Postgres(durable=False)) as cluster:
        yield cluster


@pytest.fixture
def redis_server():
    with closing(Redis()) as server:
        yield server


@pytest.fixture
def new_database(request, database_kind, tmp_path):
    """Makes empty databases of the kind under test, and gives their URLs."""
    with ExitStack() as stack:
        if database_kind == "postgresql":
            cluster = request.getfixturevalue("postgres")
            yield lambda: stack.enter_context(cluster.database())
        else:
            yield lambda: f"sqlite:///{tmp_path / uuid4().hex}.sqlite3"


@pytest.fixture
def database_url(new_database):
    return new_database()


@pytest.fixture
def app(database_url):
    with closing(Tablescribe(Settings(database_url, admin_key=ADMIN_KEY))) as app:
        yield app


@pytest.fixture
def api(app):
    return Api(create_app(app).test_client())


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server process that tests share. It knows the shipped games only."""
    with serving(f"sqlite:///{tmp_path_factory.mktemp('server') / 'tablescribe.sqlite3'}") as server:
        yield server
