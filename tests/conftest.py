import gc
import os
import shutil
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

TESTS = Path(__file__).parent
ON_BOTH_DATABASES = ("service/", "projections/", "operations/")
# These only append a record's events and read them back, which the rest prove of both stores.
ABOVE_THE_STORE = (
    "service/events/test_commands",
    "service/importing/test_other_programs",
    "service/importing/test_spreadsheets",
    "service/judging/",
    "service/proof/test_disputed_archives",
    "service/proof/test_documented_verifier",
    "service/proof/test_proof_commands",
    "service/teaching/test_notes",
    "service/teaching/test_shipped_lessons",
    "service/test_scribing",
)

# The tests start many servers, and each would compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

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


def pytest_collection_finish():
    """Games make many small objects, and the collector would keep walking all that the tests import."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_generate_tests(metafunc):
    """Whatever depends on how things are stored is tested on both databases."""
    path = metafunc.definition.path.relative_to(TESTS).as_posix()
    depends_on_store = path.startswith(ON_BOTH_DATABASES) and not path.startswith(ABOVE_THE_STORE)
    if depends_on_store and "database_kind" in metafunc.fixturenames:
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


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "template.sqlite3"
    Tablescribe(Settings(f"sqlite:///{path}")).close()
    return path


@pytest.fixture(scope="session")
def postgres_template(postgres):
    with postgres.database() as url:
        Tablescribe(Settings(url)).close()
        yield url


@pytest.fixture
def database_url(request, database_kind, new_database, tmp_path):
    """An empty database. Where `app` would make its tables, it is a copy of one that has them."""
    if "app" not in request.fixturenames:
        yield new_database()
    elif database_kind == "postgresql":
        cluster, template = map(request.getfixturevalue, ("postgres", "postgres_template"))
        with cluster.database(like=template) as url:
            yield url
    else:
        path = shutil.copy(request.getfixturevalue("sqlite_template"), tmp_path / f"{uuid4().hex}.sqlite3")
        yield f"sqlite:///{path}"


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
