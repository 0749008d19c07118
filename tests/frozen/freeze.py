"""Freezes what today's code stores: `python -m tests.frozen.freeze NAME`. Run it once for each release."""

import gzip
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tablescribe.replays.lessons.source import read_lesson
from tablescribe.service import examples
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.examples.staging import stage
from tablescribe.service.settings import Settings
from tests.callers import ADMIN_KEY, Api, ok
from tests.lessons import SHIPPED

FOLDER = Path(__file__).parent
RUNNING = {
    "hammer-of-the-scots": ["england", "scotland"],
    "lancaster": ["red", "blue", "green"],
    "ortus-regni": ["blue", "red"],
    "freeform": ["north", "east"],
}


def play_on(record, moves):
    """Machine-plays from the legal lists, as a program would."""
    random = Random(1)
    for _ in range(moves):
        legal = record.get("/questions", by="scribe")["legal"]
        plain = [one for one in legal if "picks" not in one and one["verb"] not in ("concede", "result")]
        record.enter(random.choice(plain)["line"])


def as_read(api, record_id):
    """What a reader is told of a record, in terms that no later release may change."""

    def read(path):
        return ok(api.call("get", f"/records/{record_id}{path}", ADMIN_KEY))

    record, frames = read(""), read("/frames?as=all&limit=1000")["frames"]
    last = read(f"/frames/{record['length']}?as=all")["table"]
    return {
        "players": [seat["player"] for seat in record["seats"]],
        "lines": [frame["entry"]["line"] for frame in frames[1:]],
        "story": [sentence["text"] for frame in frames for sentence in frame["story"]],
        "faces": {zone: [piece["face"] for piece in pieces] for zone, pieces in last["zones"].items()},
        "counters": last["counters"],
        "notes": len(read("/notes?as=all")["notes"]),
    }


def running_game(api, game, moves=25):
    seats = [{"id": seat, "player": f"Bot {seat}"} for seat in RUNNING[game]]
    record = api.create(game=game, seats=seats, title="Machine-played")
    play_on(record, moves)
    return record


def eventful_game(api):
    """Server dice, a dispute, a rewind, a note, a variation and a seal."""
    record = running_game(api, "hammer-of-the-scots", moves=60)
    entry = record.get("/entries?start=50&limit=1")["entries"][0]["id"]
    ok(record.post("/notes", "owner", entry=entry, text="A **note**.", highlights=["fife"]), 201)
    ok(record.post("/variations", "owner", entry=entry, title="What if"), 201)
    ok(record.post("/disputes", "england", entry=entry, claim="Out of order."), 201)
    remedies = [{"kind": "rewind", "keep_dice": True}]
    ok(record.post("/disputes/1/rulings", "judge", reason="Upheld.", rule="H6.4", remedies=remedies), 201)
    play_on(record, 10)
    assert record.post("/close", "owner").status_code < 300
    return record


def freeze(name):
    folder = FOLDER / name
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        live, copy = Path(scratch, "live.sqlite3"), Path(scratch, "copy.sqlite3")
        with closing(Tablescribe(Settings(f"sqlite:///{live}", admin_key=ADMIN_KEY))) as app:
            api = Api(create_app(app).test_client())
            stage(examples.FOLDER / "disputed/lancaster.toml", app)
            app.lessons.add(read_lesson(SHIPPED["ortus-regni"].read_text(encoding="utf-8")), listed=True)
            running = [running_game(api, game) for game in RUNNING]
            archived = eventful_game(api)
            ids = [record["id"] for record in ok(api.call("get", "/records", ADMIN_KEY))["records"]]
            lesson, *_ = ok(api.call("get", "/lessons"))["lessons"]
            expected = {
                "records": {record_id: as_read(api, record_id) for record_id in ids},
                "running": [{key: one.created[key] for key in ("id", "game", "links")} for one in running],
                "archived": archived.id,
                "lesson": lesson["id"],
            }
            archive = archived.export("owner", "?format=archive").encode()
            lesson_file = api.call("get", f"/lessons/{lesson['id']}/export?format=lesson", ADMIN_KEY).data
        with closing(sqlite3.connect(live)) as database:
            database.execute("VACUUM INTO ?", [str(copy)])
        files = {
            "database.db": copy.read_bytes(),
            "archive.json": archive,
            "lesson.toml": lesson_file,
            "expected.json": json.dumps(expected).encode(),
        }
    for file, data in files.items():
        (folder / f"{file}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    freeze(sys.argv[1])
