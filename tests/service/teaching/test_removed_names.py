"""A name that is removed from a record leaves the lessons that were made from it."""

import re
import zlib
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tests.callers import Api, OpenRecord, ok, problem
from tests.lessons import Course

NAME = "Zenobia Quill"
PLAY = """
red round Zenobia deals
red score 3 for a trick by Zenobia Quill
blue move zenobia quill is ahead
note Quill takes a break
blue score 2
"""


@pytest.fixture
def record(api):
    seats = [{"id": "red", "player": NAME}, {"id": "blue", "player": "Bea"}]
    record = api.create(game="freeform", seats=seats, referee="flag", chance="table")
    record.enter(PLAY)
    ok(record.post("/notes", "owner", entry=2, text="Zenobia should have waited."), 201)
    return record


def stored(app):
    """The lessons' rows and SQLite's files, with everything in them inflated that can be."""
    rows = app.database.query("SELECT state FROM tablescribe_events WHERE topic LIKE 'lesson.%'")
    data = b"".join(state for (state,) in rows)
    if app.settings.database_url.startswith("sqlite"):
        path = Path(app.settings.database_url.removeprefix("sqlite:///"))
        data += b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    found = [data]
    for header in re.finditer(b"\x78\x9c", data):
        with suppress(zlib.error):
            found.append(zlib.decompressobj().decompress(memoryview(data)[header.start() :]))
    return b"".join(found).lower()


def edit(course, **changes):
    ok(course.call("put", "", "edit", json={"script": course.get("/draft", "edit")["script"] | changes}))


def test_it_leaves_every_draft_and_the_files_and_the_lesson_plays_as_before(app, api, record):
    course = Course(api, script=record.get("/script?as=all"), listed=True)
    edit(course, summary="How Zenobia won.")
    edit(course, summary="How Quill lost.")
    with closing(Tablescribe(app.settings)) as node:
        elsewhere = Api(create_app(node).test_client())
        before = elsewhere.call("get", f"/lessons/{course.id}").text
        assert b"how zenobia won" in stored(app)

        ok(record.post("/remove-name", "red", seat="red"))
        after = elsewhere.call("get", f"/lessons/{course.id}").text

    def plain(text):
        return re.sub(r'(?i)zenobia quill|zenobia|quill|\[removed\]|"version":\d+|"at":"[^"]+"', "", text)

    assert plain(after) == plain(before)
    assert not re.search(b"zenobia|quill", stored(app) + after.lower().encode())
    card = ok(api.call("get", "/lessons"))["lessons"][0]
    assert (card["title"], card["summary"]) == ("[removed] against Bea", "How [removed] lost.")
    edit(course, title="It is refereed again")


def test_it_leaves_a_lesson_that_has_since_lost_the_chapter_from_a_variation(app, api, record):
    variation = OpenRecord(api, ok(record.post("/variations", "owner", entry=3), 201))
    course = Course(api, script={"title": "Tricks", "chapters": [variation.get("/chapter?as=all")]})
    edit(course, chapters=[])
    ok(record.post("/remove-name", "owner", seat="red"))
    assert b"zenobia" not in stored(app)


def test_a_lesson_from_elsewhere_keeps_it_until_it_is_withdrawn(app, api, record):
    made = Course(api, script=record.get("/script?as=all"))
    file = made.call("get", "/export", "edit").text
    imported = Course(api, text=file)
    ok(record.post("/remove-name", "owner", seat="red"))
    assert record.id not in file and NAME in imported.get()["title"]

    edit(imported, title="Tricks")
    ok(imported.call("delete", "", "edit"))
    assert b"zenobia" not in stored(app)


def test_a_name_that_is_a_word_of_the_game_leaves_the_moves_alone_and_no_title_grows_too_long(api):
    record = api.create(
        game="freeform", seats=[{"id": "red", "player": "Red"}], referee="flag", chance="table"
    )
    record.enter("red move red\nred score 1")
    course = Course(api, script=record.get("/script?as=all") | {"title": "Red " * 50})
    version = course.get()["version"]
    ok(record.post("/remove-name", "owner", seat="red"))

    script = course.get("/draft", "edit")["script"]
    assert script["title"] == "[removed] " * 20
    assert script["chapters"][0]["steps"] == [{"play": "red move [removed]\nred score 1\n"}]
    assert course.get()["chapters"][0]["frames"][-1]["table"]["counters"]["points"] == {"red": 1}
    from_an_open_editor = {"script": script | {"title": "Red"}, "version": version}
    assert problem(course.call("put", "", "edit", json=from_an_open_editor)) == (409, "write.stale")
