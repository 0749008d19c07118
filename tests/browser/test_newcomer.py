"""From `new-game` to one's own game in the browser, by the guide and outside the checkout."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import visit
from tests.browser.play.tapping import TOUCH
from tests.callers import ADMIN_KEY
from tests.plugins import newcomer
from tests.plugins.installing import declare
from tests.servers import serving


class Newcomer:
    def __init__(self, folder):
        self.folder, self.site = folder, folder / "noughts/src"
        self.database = f"sqlite:///{folder / 'db.sqlite3'}"

    def run(self, command, check=True):
        if command.startswith("pip install"):
            # The tests' own environment is shared, so the real pip is left to `.ci/installs`.
            project = tomllib.loads((self.site.parent / "pyproject.toml").read_text())["project"]
            [point] = map(" = ".join, project["entry-points"]["tablescribe.games"].items())
            return declare(self.site, point, "tablescribe_noughts")
        environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(self.site),
            "TABLESCRIBE_DATABASE_URL": self.database,
        }
        done = subprocess.run(
            command, shell=True, cwd=self.folder, env=environment, capture_output=True, text=True
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done.stdout


@pytest.fixture(scope="module")
def author(tmp_path_factory):
    author = Newcomer(tmp_path_factory.mktemp("newcomer"))
    newcomer.follow(author.folder, author.run)
    return author


@pytest.fixture(scope="module")
def server(author):
    with serving(author.database, PYTHONPATH=str(author.site)) as server:
        yield server


def test_the_guides_own_tests_pass(author):
    assert "2 passed" in author.run("pytest -q --disable-plugin-autoload noughts")


def test_the_imported_game_replays_on_its_board(new_page, server):
    page = visit(new_page(**TOUCH), f"/#key={ADMIN_KEY}")
    page.locator('a[href^="/records/"]').first.tap()
    expect(page.locator(".part [data-zone]")).to_have_count(9)
    page.keyboard.press("End")
    expect(page.locator(".part .token").nth(4)).to_be_visible()
