from contextlib import closing

import pytest

from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.opponent import Opponent
from tablescribe.service.settings import Settings
from tablescribe.service.workers.pool import Workers
from tests.callers import ADMIN_KEY


@pytest.fixture(scope="session")
def workers():
    """One process for all these tests, since starting it takes longer than most of them."""
    with closing(Workers(1)) as workers:
        yield workers


@pytest.fixture
def app(database_url, workers):
    with closing(Tablescribe(Settings(database_url, admin_key=ADMIN_KEY, think_ms=2))) as app:
        own, app.workers = app.workers, workers
        yield app
        app.workers = own


@pytest.fixture
def opponent(app):
    with closing(Opponent(app)) as opponent:
        opponent.start()
        yield opponent
