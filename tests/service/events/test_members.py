"""Members at an event: their seats come to them, and nobody else is handed one."""

import pytest

from tablescribe.service.api import create_app
from tests.callers import Api, ok, problem
from tests.events import OpenEvent, new_event
from tests.members import join


@pytest.fixture
def api(app):
    return Api(create_app(app).test_client(use_cookies=False))


def test_a_members_table_is_in_their_games_until_the_pairing_changes(api):
    ada, event = join(api, "ada"), new_event(api, game="go", listed=True)
    assert (event.tokens["Ada"], bool(event.tokens["Bea"])) == ("", True)
    assert ok(ada.call("get", f"/events/{event.id}"))["you"]["entrant"] == 1
    bea = join(api, "Bea")
    event.pair()
    for member, table in ((ada, 1), (bea, 2)):
        (game,) = ok(member.call("get", "/me/games"))["games"]
        assert game["id"] == event.record(table).id
        assert ok(member.call("get", f"/events/{event.id}"))["you"]["table"]["table"] == table

    ok(event.call("post", "/rounds/1/swaps", json={"players": [1, 2]}))
    (game,) = ok(ada.call("get", "/me/games"))["games"]
    assert (game["id"], game["links"][0]["seat"]) == (event.record(2).id, "white")


def test_a_member_organises_from_any_device_but_cannot_take_anothers_name(api):
    host, _ = join(api, "Host"), join(api, "Zed")
    body = {"name": "Night", "game": "go", "players": ["Ada", "Bea"], "listed": True}
    event = OpenEvent(api, ok(host.call("post", "/events", json=body), 201))
    event.pair()
    phone = host.other_device()
    assert [one["event"]["name"] for one in ok(phone.call("get", "/events"))["held"]] == ["Night"]
    assert ok(phone.call("get", f"/records/{event.record(1).id}"))["you"]["role"] == "owner"
    assert problem(event.call("patch", "/entrants/1", json={"name": "zed"})) == (409, "name.claimed")
