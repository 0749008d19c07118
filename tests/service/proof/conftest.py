from contextlib import closing

import pytest

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.archives import archive_text, closed_game
from tests.callers import ADMIN_KEY, Api


def _application(folder):
    return closing(Tablescribe(Settings(f"sqlite:///{folder / 'other.sqlite3'}", admin_key=ADMIN_KEY)))


@pytest.fixture
def other_app(tmp_path):
    with _application(tmp_path) as app:
        yield app


@pytest.fixture
def elsewhere(other_app):
    """Another server, with a database and a key of its own."""
    return Api(create_app(other_app).test_client())


@pytest.fixture(scope="session")
def sound_archive(tmp_path_factory):
    """The text of a finished, closed game's archive."""
    with _application(tmp_path_factory.mktemp("archive")) as app:
        return archive_text(closed_game(Api(create_app(app).test_client()), title="Club night", listed=True))
