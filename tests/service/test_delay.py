"""Spectators who are kept behind the table learn nothing of the latest play, on any route."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest

from tablescribe.domain.record import history
from tablescribe.service.live import feeds
from tests.callers import ok, problem
from tests.operations.test_feeds import Phone, followed

LATEST = "red conflict duel Ford red blue\nred score 7771 for the ford\nred move takes-the-ford"


def delayed(api, **delay):
    seats = [{"id": "red", "player": "Ada"}, {"id": "blue", "player": "Bea"}]
    record = api.create(game="freeform", seats=seats, listed=True, referee="flag", chance="table")
    record.enter("red move opens")
    assert set_delay(record, **delay)["delay"] == {"entries": 0, "minutes": 0, **delay}
    return record


def set_delay(record, **delay):
    return ok(record.call("patch", "", "owner", json={"delay": delay}))


def lengths(record):
    return [record.get(by=by)["length"] for by in ("red", "judge", "spectator", None)]


@pytest.fixture
def later(monkeypatch):
    def move_clock(**span):
        class Clock(datetime):
            now = staticmethod(lambda _: datetime.now(UTC) + timedelta(**span))

        monkeypatch.setattr(history, "datetime", Clock)

    return move_clock


def test_spectators_stay_so_many_entries_behind_until_there_is_a_result(api):
    record = delayed(api, entries=2)
    for played, seen in ((2, 1), (3, 1), (4, 2), (5, 3)):
        record.enter("blue move on")
        assert lengths(record) == [played, played, seen, seen]
    record.enter("set winner red")
    assert lengths(record) == [6] * 4


def test_spectators_stay_so_many_minutes_behind(api, later):
    record = delayed(api, minutes=15)
    record.enter("blue move on\nred move on")
    later(minutes=14)
    assert lengths(record) == [3, 3, 1, 1]
    later(minutes=16)
    assert lengths(record) == [3] * 4


def test_a_longer_delay_or_a_correction_lets_nothing_out_and_no_delay_lets_all_out(api):
    record = delayed(api, entries=2)
    record.enter("blue move on\nred move on")
    set_delay(record, entries=5)
    ok(
        record.post("/corrections", "scribe", kind="amend", entry=1, text="red move waits", reason="A slip."),
        201,
    )
    assert lengths(record) == [3, 3, 1, 1]
    assert set_delay(record)["delay"] is None
    assert lengths(record) == [3] * 4


def test_only_the_owner_sets_a_delay_and_only_within_its_limits(api):
    record = delayed(api, entries=2)
    for by in ("red", "judge", "spectator"):
        assert problem(record.call("patch", "", by, json={"delay": {}})) == (403, "link.role")
    assert "0 to 200" in record.call("patch", "", "owner", json={"delay": {"entries": 201}}).text


def test_no_route_tells_a_spectator_what_is_held_back(api):
    record = delayed(api, entries=3)
    record.enter(LATEST)
    ok(record.post("/notes", "judge", entry=4, text="On the ford.", viewpoint="public"), 201)
    ok(record.post("/disputes", "blue", entry=4, claim="The ford is mine."), 201)
    values = {"record_id": record.id, "game_id": "freeform", "player": "ada", "name": "ada", "n": "4"}
    paths = [
        re.sub(r"<(?:[^:>]+:)?(\w+)>", lambda found: values.get(found[1], "1"), rule.rule)
        for rule in api.client.application.url_map.iter_rules()
        if "GET" in rule.methods and rule.rule.startswith("/api/")
    ]
    queries = (
        {},
        {"format": "csv"},
        {"format": "html"},
        {"since": 1},
        {"version": record.version},
        {"at": 4},
    )

    def telling(token):
        answers = {
            (path, str(query)): api.client.get(path, query_string={**query, "token": token}).text
            for path in paths
            for query in queries
        }
        return {path for (path, _), text in answers.items() if re.search(r"\b([Ff]ord|7771)\b(?!-)", text)}

    assert telling(record.tokens["spectator"]) == set()
    set_delay(record)
    told = {path.rpartition("/")[2] for path in telling(record.tokens["spectator"])}
    assert told >= {"records", "frames", "stream", "export", "scoreboard", "conflicts", "disputes", "notes"}


def test_a_stream_is_given_each_entry_when_its_time_comes(app, api, later, monkeypatch):
    monkeypatch.setattr(feeds, "HELD_SECONDS", 0.01)
    monkeypatch.setattr(feeds, "FAR_BEHIND_EVENTS", 0)
    record = delayed(api, minutes=5)

    async def watch():
        phone = Phone()
        async with followed(app, record, phone) as node:
            record.enter("blue move on\nred move on")
            node.wake(UUID(record.id))
            await asyncio.sleep(0.3)
            assert phone.versions == []
            later(minutes=6)
            await phone.gets(b"id: %d\n" % record.version)
        assert phone.versions == [record.version - 1, record.version]

    asyncio.run(watch())
