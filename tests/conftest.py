import os
from contextlib import closing

import pytest
from hypothesis import settings

from domain.games import all_games
from service.api import create_app
from service.application import Tablescribe
from service.settings import Settings
from tests import high_card
from tests.callers import ADMIN_KEY, Api
from tests.servers import serving

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

all_games()[high_card.GAME.id] = high_card.GAME


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skip means that something was not tested."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'tablescribe.sqlite3'}"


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
