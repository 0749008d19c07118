import json
from uuid import UUID

import pytest

from tests.callers import ADMIN_KEY, ok
from tests.operations.commands import run, succeed


class Club:
    """Files go in and out by the commands, and are looked at through the API."""

    def __init__(self, folder, url, api):
        self.folder, self.url, self.api = folder, url, api

    def saved(self, name, text):
        path = self.folder / name
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def run(self, command, name, text, *more):
        return run(self.url, command, self.saved(name, text), *more)

    def add(self, name, text, *more):
        return [str(UUID(one)) for one in succeed(self.url, "import", self.saved(name, text), *more).split()]

    def audit(self, name, text):
        return list(map(json.loads, self.run("audit", name, text, "--json").stdout.splitlines()))

    def findings(self, name, text):
        return [
            [(one["line"], one["kind"], one["rule"]) for one in game["findings"]]
            for game in self.audit(name, text)
        ]

    def export(self, record, form):
        return succeed(self.url, "export", record, "--format", form)

    def get(self, record, path=""):
        return ok(self.api.call("get", f"/records/{record}{path}", ADMIN_KEY))

    def post(self, record, path, **body):
        return ok(self.api.call("post", f"/records/{record}{path}", ADMIN_KEY, json=body), 201)

    def players(self, record):
        return {seat["id"]: seat["player"] for seat in self.get(record)["seats"]}


@pytest.fixture
def club(tmp_path, database_url, api):
    return Club(tmp_path, database_url, api)
