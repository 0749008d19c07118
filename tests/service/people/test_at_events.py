"""Members at a tournament."""

from contextlib import closing

from standardwebhooks import Webhook

from tests.callers import ADMIN_KEY, ok, problem
from tests.events import new_event
from tests.members import Device, join
from tests.receivers import Receiver


def give_result(member, event, table, winner):
    path = f"/events/{event.id}/rounds/1/tables/{table}/result"
    return ok(member.call("put", path, json={"places": [[event.number(winner)]]}))


def test_a_pairing_a_bye_and_a_result_to_confirm_each_reach_their_member(api, ada, bea):
    cy = join(api, "Cy")
    event = new_event(api, 3)
    assert ada.waiting == []
    event.pair()
    assert (ada.waiting, bea.waiting, cy.waiting) == (["pairing"], ["pairing"], ["bye"])
    (notice,) = ada.get("/me/waiting")["waiting"]
    assert (notice["about"], notice["page"]) == (
        "Club night, Round 1, table 1, with Bea",
        f"/events/{event.id}",
    )
    assert [(one["name"], one["round"]) for one in cy.get("/me/games")["events"]] == [("Club night", 1)]
    ok(cy.call("post", f"/me/games/{event.id}/accept"))

    give_result(ada, event, 1, "Ada")
    assert (bea.waiting, cy.waiting) == (["pairing", "result"], [])
    give_result(bea, event, 1, "Ada")
    assert ada.waiting == bea.waiting == []
    assert ada.get("/me/games")["figures"][0]["won"] == 1


def test_a_player_joins_by_their_slip_and_is_told_of_the_next_round(api):
    event = new_event(api, 4)
    event.pair()
    at_the_table = Device(api, api.call("post", f"/records/{event.record(1).id}/keep", event.tokens["Ada"]))
    at_the_event = Device(api, api.call("post", f"/events/{event.id}/keep", event.tokens["Bea"]))
    assert at_the_table.get(f"/records/{event.record(1).id}")["you"] == event.record(1).get(by="Ada")["you"]
    assert problem(api.call("post", f"/events/{event.id}/keep", event.tokens["Bea"])) == (409, "name.claimed")
    another = at_the_event.call("post", f"/events/{event.id}/keep", event.tokens["Cy"])
    assert problem(another) == (409, "name.differs")
    assert (
        ok(at_the_event.call("post", f"/events/{event.id}/keep", event.tokens["judge"]))["link"]["role"]
        == "judge"
    )

    for table, players in enumerate(event.seating(), start=1):
        ok(event.result(table, players[0]))
    event.pair()
    assert at_the_table.waiting == at_the_event.waiting == ["pairing"]


def test_a_substitute_takes_the_seat_out_of_the_leavers_games(api, ada):
    event, eve = new_event(api, 2), join(api, "Eve")
    event.pair()
    ok(event.call("post", "/entrants/1/substitute", json={"name": "Eve"}))
    assert (ada.waiting, ada.get("/me/games")["games"], eve.waiting) == ([], [], ["pairing"])


def test_removal_erases_the_name_from_events_and_leaves_their_standings(api, ada, bea):
    event = new_event(api, 2)
    event.play_round()
    ok(ada.call("patch", "/me", json={"name": "Adeline"}))
    ok(ada.call("delete", "/me"))
    assert event.points() == {"[removed]": 1, "Bea": 0}
    ok(api.call("delete", f"/people/{bea.id}", ADMIN_KEY))
    assert [one["name"] for one in event.get()["entrants"]] == ["[removed]"] * 2


def test_a_webhook_hears_of_a_round_a_change_to_it_and_each_result(app, api):
    with closing(Receiver()) as receiver:
        webhook = app.webhooks.add(receiver.url, ())
        event = new_event(api, 3)
        paired = event.pair()
        ok(event.call("post", "/rounds/1/swaps", json={"players": [2, 3]}))
        ok(event.result(1, "Cy"))
        app.webhooks.keep_up()
    heard = {
        one["type"]: one["data"]
        for one in (Webhook(webhook.secret).verify(*post[::-1]) for post in receiver.posts)
    }
    assert len(receiver.posts) == 3
    assert heard["round.paired"]["tables"][0].items() <= paired["tables"][0].items()
    assert [heard[kind]["byes"][0]["name"] for kind in ("round.paired", "round.changed")] == ["Cy", "Bea"]
    assert heard["game.ended"]["event_id"] == event.id
    assert not any(token in repr(receiver.posts) for token in event.tokens.values())


def test_printing_the_slips_leaves_a_members_open_page_its_link(api, ada):
    event = new_event(api)
    (held,) = ada.get("/me/games")["events"][0]["links"]
    event.issue(holder="players")
    assert ok(ada.call("get", f"/events/{event.id}", f"me:{held['id']}"))["you"]["entrant"] == 1
    event.issue(entrant=1, revoke=True)
    assert ada.call("get", f"/events/{event.id}", f"me:{held['id']}").status_code == 401
    assert ada.get(f"/events/{event.id}")["you"]["entrant"] == 1


def test_a_judge_is_told_of_each_call_until_it_is_taken_and_each_dispute_until_it_is_settled(api, ada):
    event, judy = new_event(api, game="go"), join(api, "Judy")
    ok(judy.call("post", f"/events/{event.id}/keep", event.tokens["judge"]))
    event.pair()
    record = event.record(2)
    for table in (1, 2):
        ok(event.record(table).post("/judge-call", "owner"), 201)
    assert [(one["about"], one["page"]) for one in judy.get("/me/waiting")["waiting"]] == [
        (f"Table {table}, Club night, round 1", f"/events/{event.id}/judge") for table in (1, 2)
    ]
    for call in (1, 2):
        ok(event.call("patch", f"/calls/{call}", json={"state": "taken"}))
    record.enter("black play d4", by="Dov")
    assert judy.waiting == []
    ok(record.post("/disputes", "Bea", entry=1, claim="The stone was moved."), 201)
    assert (judy.waiting, ada.waiting) == (["dispute"], ["pairing"])
    ok(record.post("/disputes/1/rulings", "judge", reason="No.", remedies=[{"kind": "stand"}]), 201)
    assert judy.waiting == []
