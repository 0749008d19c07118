"""Freezes what today's code stores: `python -m tests.frozen.freeze NAME`. Run it once for each release."""

import gzip
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from tablescribe.domain.events.changes import Change
from tablescribe.domain.people.person import PersonEvent
from tablescribe.domain.record.events import Event
from tablescribe.domain.teaching.lesson import LessonEvent
from tablescribe.projections.engine.tables import PREFIX as PROJECTIONS
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import MailServer as MailSettings
from tablescribe.service.settings import Settings
from tests.callers import ADMIN_KEY, Api, ok
from tests.frozen import club
from tests.frozen.reading import FIELDS, as_read, told
from tests.receivers import MailServer

FOLDER = Path(__file__).parent
AGGREGATES = {"record": Event, "event": Change, "person": PersonEvent, "lesson": LessonEvent}


def staged(app, smtp):
    """Fills the database, and gives the other files of a release's folder."""
    api = Api(create_app(app).test_client(use_cookies=False))
    running = [club.running_game(api, game) for game in club.RUNNING | club.WITHOUT_CARDS]
    eventful = club.eventful_game(api)
    lessons = club.lessons(api, eventful)
    club.other_records(app, api)
    chess, machines = club.imports(api), club.against_the_machine(app, api)
    reviewed = club.reviewed_game(api)
    members, between_members = club.members(app, api, smtp, lessons[1])
    webhook = app.webhooks.add("https://club.example/hook", ())
    league, event = club.events(api)
    # Last, since removing a name forgets every kept answer.
    repeatable = [
        repeatable_write(api, "/score-sheets", club.SHEET),
        repeatable_write(api, f"/records/{running[0].id}/entries", {"text": "note Only once."}),
    ]
    app.notices.catch_up()
    app.webhooks.catch_up()

    archives = {
        "archive.json": eventful,
        "archive-of-a-file.json": chess,
        "archive-of-a-machine.json": machines,
    }
    files = {name: one.export("owner", "?format=archive").encode() for name, one in archives.items()}
    expected = {
        "records": {one: as_read(api, one) for one in record_ids(api)},
        "told": list(requests(api, lessons, members, league, event)),
        "running": list(map(with_links, running)),
        "archived": eventful.id,
        "lesson": lessons[0].id,
        "machines": with_links(machines),
        "reviewed": with_links(reviewed) | {"turning_points": club.turning_points(reviewed)},
        "members": {"record": between_members.id, "cookies": [one.cookie for one in members]},
        "event": {"id": event.id, "tokens": event.tokens},
        "webhook": {"id": webhook.id, "secret": webhook.secret, "waiting": waiting_for(app, webhook.id)},
        "repeatable": repeatable,
    }
    lesson_file = lessons[0].call("get", "/export?format=lesson", "edit").data
    return files | {"lesson.toml": lesson_file, "expected.json": json.dumps(expected).encode()}


def record_ids(api, status=""):
    query = f"&status={status}" if status else ""
    return [one["id"] for one in ok(api.call("get", f"/records?limit=500{query}", ADMIN_KEY))["records"]]


def waiting_for(app, webhook_id):
    return sorted(one.kind for one in app.outbox.parcels() if one.target == webhook_id)


def with_links(record):
    return {key: record.created[key] for key in ("id", "game", "links")}


def repeatable_write(api, path, body):
    answer = ok(api.call("post", path, ADMIN_KEY, {"Idempotency-Key": path}, json=body), 201)
    return {"path": path, "body": body, "receipt": answer["receipt"]}


def requests(api, lessons, members, league, event):
    for record_id in record_ids(api) + record_ids(api, "withdrawn"):
        # An official's first look at a running game is itself an event, so it comes before the receipt.
        as_read(api, record_id)
        yield from (told(api, route, record_id) for route in FIELDS if route.startswith("/records/"))
    yield from (told(api, "/lessons/{}/draft", one.id, one.tokens["edit"]) for one in lessons)
    yield from (told(api, route) for route in ("/imports", "/results", "/players", "/people"))
    for member in members:
        yield from (told(api, route, token="me", cookie=member.cookie) for route in ("/me", "/me/games"))
    yield told(api, "/events/{}", league.id, league.tokens["spectator"])
    for route in (one for one in FIELDS if one.startswith("/events/")):
        yield told(api, route, event.id, event.tokens["judge"])


def unused(database):
    """The kinds of event and the tables of which nothing is stored."""
    topics = {
        f"{kind}.{one.__struct_config__.tag}"
        for kind, events in AGGREGATES.items()
        for one in get_args(events)
    }
    topics -= {topic for (topic,) in database.execute("SELECT topic FROM tablescribe_events")}
    tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    ours = [name for name in tables if not name.startswith(PROJECTIONS)]
    return topics | {name for name in ours if not database.execute(f"SELECT 1 FROM {name}").fetchone()}


def freeze(name):
    with TemporaryDirectory() as scratch, closing(MailServer()) as smtp:
        live, copy = Path(scratch, "live.sqlite3"), Path(scratch, "copy.sqlite3")
        mail = MailSettings("127.0.0.1", smtp.port, "club@club.example")
        settings = Settings(
            f"sqlite:///{live}", admin_key=ADMIN_KEY, public_url="http://club.example", mail=mail, think_ms=2
        )
        with closing(Tablescribe(settings)) as app:
            files = staged(app, smtp)
        with closing(sqlite3.connect(live)) as database:
            assert not unused(database), f"Have the club use these too: {unused(database)}"
            database.execute("VACUUM INTO ?", [str(copy)])
        files["database.db"] = copy.read_bytes()
    (FOLDER / name).mkdir()
    for file, data in files.items():
        (FOLDER / name / f"{file}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    freeze(sys.argv[1])
