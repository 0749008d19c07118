import json

import pytest

from tests.operations.commands import run, succeed


class Club:
    """A database, used through the commands."""

    def __init__(self, url, folder):
        self.url, self.folder = url, folder

    def run(self, *arguments):
        return run(self.url, *arguments)

    def json(self, *arguments):
        return json.loads(succeed(self.url, *arguments, "--json"))

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def take(self, name, content, *options):
        """Imports a file, and gives the report."""
        return json.loads(self.run("import", self.file(name, content), "--json", *options).stdout)

    def text(self, record):
        return succeed(self.url, "export", record)

    def plays(self):
        """Each finished play as its game, its date, and each seat's name, score, place and outcome."""
        plays = {}
        for row in self.json("results", "--limit", 10_000)["results"]:
            seat = row["player"], row["score"], row["place"], row["outcome"]
            plays.setdefault(row["play"], [row["game"], row["date"]]).append(seat)
        return list(plays.values())


@pytest.fixture
def club(app, database_url, tmp_path):
    return Club(database_url, tmp_path)


@pytest.fixture
def other_club(new_database, tmp_path):
    return Club(new_database(), tmp_path)
