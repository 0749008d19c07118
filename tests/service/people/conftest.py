from contextlib import closing

import pytest
from click.testing import CliRunner

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.cli import main
from tablescribe.service.settings import Settings
from tests.callers import ADMIN_KEY, Api
from tests.members import join


@pytest.fixture
def settings(database_url):
    return Settings(database_url, admin_key=ADMIN_KEY, exposed=True)


@pytest.fixture
def app(settings):
    with closing(Tablescribe(settings)) as app:
        yield app


@pytest.fixture
def api(app):
    return Api(create_app(app).test_client(use_cookies=False))


@pytest.fixture
def ada(api):
    return join(api, "Ada")


@pytest.fixture
def bea(api):
    return join(api, "Bea")


@pytest.fixture
def run(settings):
    def run(*arguments, exit_code=0):
        result = CliRunner().invoke(main, arguments, env={"TABLESCRIBE_DATABASE_URL": settings.database_url})
        assert result.exit_code == exit_code, result.output
        return result.output

    return run
