"""A short lesson, and a way to call one with its links."""

import tomllib
from pathlib import Path

from tablescribe.domain.referee.plugins import all_games
from tests.callers import ADMIN_KEY, ok

SHIPPED = {game.id: path for game in all_games().values() for path in game.lessons}
FIRST_BATTLE = Path(__file__).with_name("first-battle.toml").read_text(encoding="utf-8")
THE_DEAL = tomllib.loads(FIRST_BATTLE)["chapters"][0]["game"]


class Course:
    """`by` is "edit", "learn", or None for no link."""

    def __init__(self, api, **body):
        links = ok(api.call("post", "/lessons", ADMIN_KEY, json=body), 201)
        self.api, self.id = api, links["id"]
        self.tokens = {name: links[name]["token"] for name in ("edit", "learn")}
        self.urls = {name: links[name]["url"] for name in ("edit", "learn")}

    def call(self, method, path, by, **more):
        return self.api.call(method, f"/lessons/{self.id}{path}", by and self.tokens[by], **more)

    def get(self, path="", by="learn"):
        return ok(self.call("get", path, by))

    def judge(self, step, line):
        return ok(self.call("post", "/tries", "learn", json={"chapter": 1, "step": step, "line": line}))
