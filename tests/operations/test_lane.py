"""The moves' lane answers as the route would, and leaves to the route whatever it cannot simply store."""

import asyncio
import json
from io import BytesIO
from threading import Event

import httpx
import pytest
from eventsourcing.persistence import DatabaseError

from tablescribe.service.api import create_app, plain_moves
from tablescribe.service.server import lane
from tablescribe.service.server.bridge import answer, environ_of
from tablescribe.service.server.front import Front
from tests.operations.tables import moves_of, new_table


def posting(record, body, by="red", **headers):
    data = json.dumps(body).encode()
    sent = {"host": "localhost", "authorization": f"Bearer {record.tokens.get(by, by)}"}
    sent |= {"content-type": "application/json", "content-length": str(len(data))}
    sent |= {name.replace("_", "-"): value for name, value in headers.items()}
    scope = {"method": "POST", "path": f"/api/v1/records/{record.id}/entries", "query_string": b""}
    scope |= {"server": ("localhost", 80), "client": None, "scheme": "http", "http_version": "1.1"}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in sent.items()]
    return environ_of(scope) | {"wsgi.input": BytesIO(data)}


def moving(record, words, **more):
    return posting(record, {"text": f"red move {words}"}, **more)


def through_the_lane(app, *environs):
    async def together():
        return await asyncio.gather(*map(lane.Lane(app).answer, environs))

    return asyncio.run(together())


def score(**more):
    return {"actions": [{"seat": "red", "verb": "score", "args": ["3"]} | more]}


@pytest.mark.parametrize("body", [score(), score() | {"version": 1}, {"text": "red move  Ünter the hill"}])
def test_it_gives_the_routes_own_answer(app, api, body):
    record = new_table(api)
    (quick,) = through_the_lane(app, posting(record, body, idempotency_key="once"))
    repeated = answer(create_app(app), posting(record, body, idempotency_key="once"))
    assert (quick.status, sorted(quick.headers), quick.body) == (201, sorted(repeated.headers), repeated.body)
    assert record.version == 2


@pytest.mark.parametrize(
    ("body", "more"),
    [
        (score(), {"by": "blue"}),
        (score(), {"by": "spectator"}),
        (score(), {"by": "nonsense"}),
        (score(), {"by": "me"}),
        (score(), {"origin": "http://elsewhere.test"}),
        (score(), {"host": "elsewhere.test"}),
        (score(), {"content_type": "text/plain"}),
        (score(), {"idempotency_key": "k" * 201}),
        (score() | {"version": 9}, {}),
        (score() | {"version": None}, {}),
        (score() | {"text": "note Both."}, {}),
        (score() | {"unknown": 1}, {}),
        (score(seat="Red"), {}),
        (score(args=["3\n"]), {}),
        (score(verb="dance"), {}),
        ({"actions": []}, {}),
        ({"text": "red score 1\n" * 50}, {}),
        ({}, {}),
    ],
)
def test_it_stores_nothing_that_is_unusual_or_refused_and_spoils_no_other_move(app, api, body, more):
    record, other = new_table(api), new_table(api)
    odd = posting(record, body, **more)
    passed_on, stored = through_the_lane(app, odd, moving(other, "on"))
    assert (passed_on, record.version, json.load(odd["wsgi.input"])) == (None, 1, body)
    assert (stored.status, moves_of(other)) == (201, ["on"])


def test_moves_that_come_together_share_a_commit_but_for_a_second_at_one_table(app, api, monkeypatch):
    records, commits, insert = [new_table(api) for _ in range(3)], [], app.database.events.insert_events
    monkeypatch.setattr(
        app.database.events, "insert_events", lambda events, also: commits.append(insert(events, also=also))
    )
    *stored, second = through_the_lane(app, *(moving(one, "on") for one in [*records, records[0]]))
    assert ([one.status for one in stored], second, len(commits)) == ([201] * 3, None, 1)
    assert [moves_of(one) for one in records] == [["on"]] * 3


def test_a_repeat_is_left_to_the_route_with_all_that_came_with_it(app, api):
    record, other = new_table(api), new_table(api)
    through_the_lane(app, moving(record, "on", idempotency_key="once"))
    assert (
        through_the_lane(app, moving(other, "on"), moving(record, "on", idempotency_key="once")) == [None] * 2
    )
    assert (moves_of(record), moves_of(other)) == (["on"], [])


def test_a_commit_that_was_not_confirmed_is_not_made_again(app, api, monkeypatch):
    record, insert = new_table(api), app.database.events.insert_events

    def land_and_fail(events, also):
        insert(events, also=also)
        raise DatabaseError("The connection was lost.")

    monkeypatch.setattr(app.database.events, "insert_events", land_and_fail)
    (failed,) = through_the_lane(app, moving(record, "on"))
    assert (failed.status, json.loads(failed.body)["code"]) == (503, "database.unavailable")
    assert moves_of(record) == ["on"]


def test_those_behind_a_move_that_stalls_are_passed_on(app, api, monkeypatch):
    slow, other, may_go_on, enter = new_table(api), new_table(api), Event(), plain_moves.enter_together
    monkeypatch.setattr(plain_moves, "enter_together", lambda *moves: may_go_on.wait(60) and enter(*moves))
    monkeypatch.setattr(lane, "MOST_TOGETHER", 1)

    async def one_behind_another():
        first, second = map(
            asyncio.create_task, map(lane.Lane(app).answer, [moving(slow, "a"), moving(other, "b")])
        )
        assert await second is None
        may_go_on.set()
        assert (await first).status == 201

    asyncio.run(one_behind_another())
    assert (moves_of(slow), moves_of(other)) == (["a"], [])


def test_the_front_sends_a_move_down_it(app, api, monkeypatch):
    record = new_table(api)
    monkeypatch.delattr("tablescribe.service.api.play.enter")

    async def post():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(Front(app))) as client:
            url, token = f"http://localhost/api/v1/records/{record.id}/entries", record.tokens["red"]
            return await client.post(url, json=score(), headers={"Authorization": f"Bearer {token}"})

    assert asyncio.run(post()).status_code == 201


def test_its_route_is_the_one_that_flask_has():
    assert plain_moves.ROUTE in {
        rule.rule for rule in create_app(None).url_map.iter_rules("play.add_entries")
    }
