"""Hints and odds: who may have them, and what the record keeps."""

import pytest

from tests.callers import OpenRecord, ok, problem
from tests.tutored import happenings

OPENING = "chance open 3 1"


@pytest.fixture
def at_a_table(api):
    record = api.create(game="backgammon", referee="flag", chance="table")
    record.enter(OPENING)
    return record


def test_hints_are_off_until_all_agree_and_each_use_is_recorded_once(at_a_table):
    record = at_a_table
    assert problem(record.post("/hints", "white")) == (409, "hints.off")
    assert not ok(record.post("/hints/agreements", "white"))["hints"]["allowed"]
    assert "Black" in record.post("/hints", "white").json["detail"]
    version = ok(record.post("/hints/agreements", "black"))["version"]

    for _ in range(2):
        best, *others = ok(record.post("/hints", "white", {"Idempotency-Key": "one tap"}))["moves"]
    assert best["line"] == "white move 8/5 6/5"
    assert "It leaves White with" in best["reason"]
    assert all(0 < one["chance"] <= best["chance"] for one in others)
    assert record.get("", "black")["hints"]["used"] == {"white": 1}
    assert happenings(record)[-1] == "White is given a hint, after entry 1."
    ok(record.post("/entries", "white", text=best["line"], version=version), 201)

    assert problem(record.post("/hints", "white")) == (409, "hints.not-asked")
    assert problem(record.post("/hints", "black", version=version)) == (409, "write.stale")
    ok(record.post("/hints/agreements", "white", agreed=False))
    assert problem(record.post("/hints", "black")) == (409, "hints.off")


def test_online_nobody_agrees_or_asks_for_another_seat(api):
    record = api.create(game="backgammon")
    assert problem(record.post("/hints/agreements", "owner")) == (403, "link.role")
    assert problem(record.post("/hints/agreements", "white", seats=["black"])) == (403, "link.seat")
    assert problem(record.post("/hints", "white", seat="black")) == (403, "link.seat")


def test_a_what_if_is_no_way_round_the_others_consent(api, at_a_table):
    branch = {"entry": 1}
    what_if = OpenRecord(api, ok(at_a_table.post("/variations", "white", **branch), 201))
    deeper = OpenRecord(api, ok(what_if.post("/variations", "white", **branch), 201))
    assert problem(deeper.post("/hints", "white")) == (409, "hints.off")
    refused = at_a_table.post("/variations", "white", **branch, bots={"white": "strong"})
    assert problem(refused) == (409, "hints.off")
    deeper.enter("white resign")
    assert problem(deeper.post("/review", "white")) == (409, "hints.off")

    ok(at_a_table.post("/hints/agreements", "scribe"))
    assert ok(what_if.post("/hints", "scribe"))["seat"] == "white"


def test_against_the_machine_they_need_no_agreement_and_no_battle_is_no_use(api):
    record = api.create(game="hammer-of-the-scots", bots={"england": "random"})
    assert ok(record.post("/hints", "scotland", kind="odds"))["odds"] == []
    assert record.get()["hints"]["used"] == {}


def test_every_move_that_a_hint_names_can_be_played(api):
    record = api.create(game="hammer-of-the-scots", referee="enforce", chance="table")
    record.enter(
        "chance levy wales-archers wales-infantry lancaster-infantry edward\n"
        "chance deal england 1 2 2 2 victuals\nchance deal scotland 1 1 2 3 herald\n"
        "england play 2\nscotland play 2"
    )
    ok(record.post("/hints/agreements", "scribe"))
    moves = ok(record.post("/hints", "england"))["moves"]
    assert any(one["sequel"] for one in moves)
    for one in moves:
        what_if = OpenRecord(api, ok(record.post("/variations", "england", entry=5), 201))
        what_if.enter("\n".join([one["line"], *one["sequel"]]))


def test_a_game_with_no_evaluation_has_none(api):
    record = api.high_card(bots={"east": "random"})
    assert problem(record.post("/hints", "north")) == (409, "hints.none")
