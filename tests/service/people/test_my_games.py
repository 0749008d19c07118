"""Keeping seats, inviting members, claimed names, and what waits."""

import pytest

from tests.bad_input.test_permissions import SCRIPT
from tests.callers import ADMIN_KEY, ok, problem
from tests.judged import FIRST_TRICK
from tests.members import Device
from tests.service.people.playing import move, play_out, seated, take_seat


def keep(api, record, by, key="", **body):
    headers = {"Idempotency-Key": key}
    return api.call("post", f"/records/{record.id}/keep", record.tokens[by], headers, json=body)


def players(record):
    return [seat["player"] for seat in record.get()["seats"]]


def test_a_player_joins_by_keeping_a_seat_and_the_plain_link_goes_on_working(api):
    record = api.high_card()
    eve = Device(api, keep(api, record, "east", name="Eve"))
    assert players(record) == ["", "Eve"]
    assert eve.waiting == ["move"]
    assert move(eve.other_device(), record)["seat"] == "east"
    assert eve.waiting == []
    assert record.get(by="east")["you"]["link"] == eve.get(f"/records/{record.id}")["you"]["link"]
    assert eve.id not in record.export("owner", "?format=archive")


def test_joining_twice_under_one_key_is_one_person_and_otherwise_a_kept_seat_is_refused(api):
    record = api.high_card()
    first, second = (Device(api, keep(api, record, "east", "a-key", name="Eve")) for _ in range(2))
    assert first.get("/me") == second.get("/me")
    assert problem(keep(api, record, "east", "another-key", name="Mallory")) == (409, "name.claimed")
    ok(record.call("patch", "", "owner", json={"players": {"east": "Evie"}}))
    assert problem(keep(api, record, "east", name="Mallory")) == (409, "seat.kept")
    assert problem(keep(api, record, "north", name=" eVE")) == (409, "name.claimed")
    assert problem(keep(api, record, "north")) == (400, "name.empty")


def test_a_variations_seat_makes_nobody_a_member(api):
    record = api.high_card(referee="flag", chance="table")
    record.enter(FIRST_TRICK)
    variation = ok(record.post("/variations", "east", entry=3), 201)
    token = next(link["token"] for link in variation["links"] if link["seat"])
    response = api.call("post", f"/records/{variation['id']}/keep", token, json={"name": "Eve"})
    assert problem(response) == (401, "sign-in.needed")


def test_a_member_keeps_a_judges_link_and_a_lesson_but_no_spectators_link(api, ada):
    record = api.high_card()
    ok(ada.call("post", f"/records/{record.id}/keep", record.tokens["judge"]))
    for token in (record.tokens["spectator"], ADMIN_KEY):
        assert problem(ada.call("post", f"/records/{record.id}/keep", token)) == (403, "link.role")
    lesson = ok(api.call("post", "/lessons", ADMIN_KEY, json={"script": SCRIPT}), 201)
    ok(ada.call("post", f"/lessons/{lesson['id']}/keep", lesson["learn"]["token"]))
    own = ok(ada.call("post", "/lessons", json={"script": SCRIPT | {"title": "Mine"}}), 201)

    mine = ada.get("/me/games")
    assert [link["role"] for link in mine["games"][0]["links"]] == ["judge"]
    assert [(one["title"], one["is_author"]) for one in mine["lessons"]] == [
        ("Leading", False),
        ("Mine", True),
    ]
    assert ada.call("get", f"/lessons/{lesson['id']}/draft").status_code == 403
    assert ada.call("get", f"/lessons/{own['id']}/draft").status_code == 200


def test_members_play_a_whole_game_with_no_key_and_no_link(ada, bea):
    record = ada.start("Ada", "bea")
    assert record.tokens.keys() == {"owner", "scribe", "judge", "spectator"}
    assert (ada.waiting, bea.waiting) == (["move"], ["invitation"])
    assert bea.get("/me/waiting")["waiting"][0]["about"] == "High Card, with Ada"
    ok(bea.call("post", f"/me/games/{record.id}/accept"))
    for member in (ada, bea):
        assert take_seat(member, record)["you"]["seating"] == {
            "hold": "yours",
            "used_before": False,
            "looks": [],
        }
    play_out(record, ada, bea)

    assert ada.waiting == bea.waiting == ["sign-off"]
    ok(bea.call("post", f"/records/{record.id}/sign-off"))
    assert (ada.waiting, bea.waiting) == (["sign-off"], [])
    has_won = "north" in record.get()["result"]["winners"]
    figures = {"game_title": "High Card", "won": int(has_won), "drawn": 0, "lost": int(not has_won)}
    assert ada.get("/me/games")["figures"] == [figures]


def test_a_dispute_waits_for_the_other_seat_and_the_judge_until_each_has_answered(api, ada, bea):
    record = ada.start("Bea", "", referee="flag", chance="table")
    record.enter(FIRST_TRICK)
    ok(bea.call("post", f"/me/games/{record.id}/accept"))
    ok(record.post("/disputes", "east", entry=3, claim="That was face up."), 201)
    assert (bea.waiting, ada.waiting) == (["dispute", "move"], ["dispute"])
    assert bea.get("/me/waiting")["waiting"][0]["page"] == f"/records/{record.id}/disputes/1"
    assert (
        bea.call("post", f"/records/{record.id}/disputes/1/statements", json={"text": "No."}).status_code
        < 300
    )
    assert (bea.waiting, ada.waiting) == (["move"], ["dispute"])
    ruling = {"remedies": [{"kind": "stand"}], "reason": "It stands."}
    assert record.post("/disputes/1/rulings", "judge", **ruling).status_code < 300
    assert ada.waiting == []


def test_in_a_game_with_no_rules_it_is_nobodys_turn(ada):
    ada.start("Ada", "", game="freeform", seats=("a", "b"))
    assert ada.waiting == []


def test_nobody_else_can_play_under_a_claimed_name(api, ada, bea):
    record = ada.start("Ada", "B E\u200bA")
    line = record.get("/questions?as=east", "scribe")["legal"][0]["line"]
    for by in ("owner", "scribe"):
        assert problem(record.post("/entries", by, text=line)) == (403, "link.seat")
    theirs = bea.get(f"/me/games/{record.id}")["links"][0]["id"]
    assert ada.call("get", f"/records/{record.id}", f"me:{theirs}").status_code == 401

    links = ok(record.call("delete", f"/links/{theirs}", "owner"))
    assert (links["claimed"], links["held"]) == (["north", "east"], ["north"])
    assert problem(record.post("/entries", "scribe", text=line)) == (403, "link.seat")
    assert ok(record.post("/links", "owner", holder="east"), 201)["links"] == []
    assert move(bea, record)["seat"] == "east"
    assert problem(record.post("/take-back", "owner", seat="east")) == (403, "link.seat")

    other = ada.start("Ada", "Guest")
    assert problem(other.call("patch", "", "owner", json={"players": {"east": "Bea"}})) == (
        409,
        "name.claimed",
    )


def test_a_scribe_at_a_real_table_writes_for_members_too(ada, bea):
    assert len(ada.start("Ada", "Bea", referee="flag", chance="table").enter(FIRST_TRICK)["entries"]) == 4


def test_a_link_from_before_the_claim_goes_on_working_and_is_the_claimants_alone_to_keep(api, request):
    record = api.create(game="high-card", seats=[{"id": "north", "player": "Ada"}, {"id": "east"}])
    ada, bea = map(request.getfixturevalue, ("ada", "bea"))
    record.enter(record.get("/questions?as=north", "scribe")["legal"][0]["line"])
    path, token = f"/records/{record.id}/keep", record.tokens["north"]
    assert problem(bea.call("post", path, token)) == (409, "name.claimed")
    assert ok(ada.call("post", path, token))["link"]["seat"] == "north"


def test_a_member_takes_their_name_off_a_score_sheet_that_another_entered(ada, bea):
    sheet = {"game": "Azul", "players": [{"name": "Ada"}, {"name": "Bea"}], "winners": [0]}
    record_id = ok(ada.call("post", "/score-sheets", json=sheet), 201)["id"]
    mine = bea.get("/me/games")
    assert (mine["waiting"], mine["games"][0]["invited"], mine["figures"][0]["lost"]) == ([], True, 1)
    for _ in range(2):
        ok(bea.call("post", f"/me/games/{record_id}/decline"))
    assert (bea.get("/me/games")["games"], bea.get("/me/games")["figures"]) == ([], [])
    assert [seat["player"] for seat in ada.get(f"/records/{record_id}")["seats"]] == ["Ada", ""]


def test_games_in_play_come_first_in_pages_and_a_withdrawn_one_is_left_out(ada, bea):
    finished = seated(ada, bea)
    play_out(finished, ada, bea)
    playing, withdrawn = ada.start("Ada", ""), ada.start("Ada", "")
    ok(withdrawn.post("/withdraw", "owner"))
    pages = [ada.get(f"/me/games?limit=1&start={start}") for start in (0, 1)]
    assert [(page["games"][0]["id"], page["next"]) for page in pages] == [
        (playing.id, 1),
        (finished.id, None),
    ]
    assert ada.waiting == ["move", "sign-off"]


def test_a_damaged_record_keeps_nobody_from_their_other_games(app, ada, monkeypatch, caplog):
    damaged, sound, glance = ada.start("Ada", ""), ada.start("Ada", ""), app.store.glance
    monkeypatch.setattr(app.store, "glance", lambda one: int("x") if str(one) == damaged.id else glance(one))
    assert [game["id"] for game in ada.get("/me/games")["games"]] == [sound.id]
    assert damaged.id in caplog.text


def test_the_follower_reads_no_record_in_which_nobody_holds_a_link(app, api, ada, monkeypatch):
    assert ada.start("Ada", "") and ada.waiting == ["move"]
    api.high_card()
    monkeypatch.setattr(app.store, "glance", lambda _: pytest.fail("A record was read."))
    app.notices.catch_up()
    assert app.followers.next_turn("notices").position == app.log.head()


def test_a_host_is_told_that_an_invitation_was_declined(ada, bea):
    record = ada.start("Ada", "Bea")
    ok(bea.call("post", f"/me/games/{record.id}/decline"))
    notice = ada.get("/me/waiting")["waiting"][-1]
    assert (notice["kind"], notice["page"]) == ("declined", f"/records/{record.id}/links")
    ok(ada.call("post", f"/me/games/{record.id}/accept"))
    assert "declined" not in ada.waiting
