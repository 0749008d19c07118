"""Every write honours an Idempotency-Key. The routes are walked, so a new one cannot be left out."""

import pytest

from tablescribe.service.api.repeats import is_write
from tablescribe.service.storage.answers import Answers
from tests.bad_input.test_permissions import ROUTES, Scene, api, app, row_for, stored  # noqa: F401
from tests.callers import ADMIN_KEY, ok, problem

KEY = {"Idempotency-Key": "once"}
POSTED = [route for route in ROUTES if not route.startswith("GET") and row_for(route).callers]
GAME = b"game: freeform\nseat: red\nseat: blue\nred move on"


def first_success(scene, route, headers):
    """The caller who got it and the answer, or else those of the last who was refused."""
    for caller in sorted(row_for(route).callers):
        if (answer := scene.call(route, caller, headers)).status_code < 300:
            break
    return caller, answer


@pytest.mark.parametrize("route", POSTED)
def test_a_repeat_stores_nothing_and_gets_the_first_answer(app, api, route):  # noqa: F811
    scene, headers = Scene(api), {"Idempotency-Key": route}
    before = stored(app)
    caller, first = first_success(scene, route, headers)
    if not is_write(*route.split()):
        topics = {one.topic for one in app.database.events.select_notifications(before[0] + 1, 10)}
        assert topics <= {"record.secrets-seen"} and stored(app)[1] == before[1]
        return
    after = stored(app)
    again = scene.call(route, caller, headers)
    assert (again.status_code, again.data, stored(app)) == (first.status_code, first.data, after)
    assert again.headers.getlist("Set-Cookie") == first.headers.getlist("Set-Cookie")


@pytest.mark.parametrize("path", ["records", "score-sheets", "lessons", "variations", "imports", "events"])
def test_a_creation_whose_answer_was_never_kept_is_found_again(app, api, monkeypatch, path):  # noqa: F811
    monkeypatch.setattr(Answers, "keep", lambda *_: None)
    scene, route = (
        Scene(api),
        next(one for one in POSTED if one.startswith("POST") and one.endswith(f"/{path}")),
    )
    if path == "imports":
        monkeypatch.setitem(row_for(route).body, "file", GAME)
    headers = {"Idempotency-Key": f"lost {path}"}
    first, events = scene.call(route, "key", headers).json, stored(app)[0]
    again = scene.call(route, "key", headers).json
    assert stored(app)[0] == events
    assert (again.get("games") or again["id"]) == (first.get("games") or first["id"])
    assert again.get("links") or again["edit"]


def test_a_key_is_for_one_request_of_one_caller_and_its_kept_answer_shows_no_token(app, api):  # noqa: F811
    def create(**body):
        return api.call("post", "/records", ADMIN_KEY, KEY, json={"game": "go", **body})

    (owner, *_) = ok(create(), 201)["links"]
    assert problem(create(title="Another")) == (409, "request.key-reused")
    assert problem(api.call("post", "/records", None, KEY, json={"game": "go"})) == (401, "key.needed")
    kept = app.database.query("SELECT sealed FROM tablescribe_answers")
    assert kept and not any(owner["token"].encode() in sealed for (sealed,) in kept)
