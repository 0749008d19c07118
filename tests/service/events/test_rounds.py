"""Pairing, and all that upsets an evening: byes, late entries, forfeits, substitutes and changes by hand."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from uuid import UUID

import pytest

from tablescribe.domain.referee.plugins import all_games
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.events import editing
from tablescribe.service.storage.database import Statement
from tests.callers import ADMIN_KEY, Api, ok, problem
from tests.events import new_event


def records_in(app):
    return app.database.query("SELECT count(*) FROM tablescribe_events WHERE topic = 'record.created'")[0][0]


def test_pairing_makes_the_records_and_each_players_link_is_their_seat(api):
    event = new_event(api, 5, game="go")
    paired = event.pair()
    assert event.seating() == [["Ada", "Cy"], ["Dov", "Bea"]]
    assert paired["byes"] == [{"number": 5, "name": "Eli"}]

    record = event.record(2)
    header = record.get(by="Bea")
    assert (header["title"], header["event"]) == ("Round 1, table 2", "Club night")
    assert [seat["player"] for seat in header["seats"]] == ["Dov", "Bea"]
    assert header["you"]["seats"] == ["white"]
    roles = [record.get(by=who)["you"]["role"] for who in ("organiser", "judge", "spectator", "Ada")]
    assert roles == ["owner", "judge", "spectator", "spectator"]
    assert problem(record.call("get", "", None)) == (401, "token.missing")
    stranger = new_event(api).tokens["organiser"]
    assert problem(api.call("get", f"/records/{record.id}", stranger)) == (401, "token.invalid")

    record.enter("black resign", by="Dov")
    assert event.points() == {"Bea": 1, "Eli": 1, "Ada": 0, "Cy": 0, "Dov": 0}


def test_a_round_waits_for_the_last_ones_results_and_the_event_ends(api):
    event = new_event(api, rounds=2)
    event.pair()
    ok(event.result(1, "Ada"))
    refused = event.call("post", "/rounds")
    assert problem(refused) == (409, "round.unfinished")
    assert "table 2" in refused.json["detail"]
    ok(event.result(2, drawn=True))
    event.play_round()
    assert event.get("/standings")["over"]
    assert problem(event.call("post", "/rounds")) == (409, "event.over")
    ok(event.call("patch", json={"rounds": 3}))
    ok(event.call("delete", "/rounds/1/tables/2/result"))
    assert "Round 1 has no result yet at table 2" in event.call("post", "/rounds").text
    ok(event.result(2, drawn=True, round=1))
    assert event.pair()["round"] == 3


def test_a_pairing_that_fails_at_its_last_row_leaves_nothing(app, api, monkeypatch):
    event, before, seat_rows = new_event(api, 8), app.log.head(), editing.seat_rows

    def breaking(event_id, record_id, seats):
        seats = dict(seats)
        return [
            *seat_rows(event_id, record_id, seats.items()),
            *[Statement("no SQL")] * (8 in seats.values()),
        ]

    with monkeypatch.context() as patch:
        patch.setattr(editing, "seat_rows", breaking)
        assert event.call("post", "/rounds").status_code == 503
    assert (app.log.head(), event.get()["round"]) == (before, 0)
    assert len(event.pair()["tables"]) == records_in(app) == 4


def test_two_nodes_that_pair_at_once_make_one_round(app, api, monkeypatch):
    event = new_event(api, 8)
    monkeypatch.setattr(editing, "_LOCKS", [nullcontext()])
    with closing(Tablescribe(app.settings)) as other, ThreadPoolExecutor(4) as threads:
        nodes = [Api(create_app(one).test_client()) for one in (app, other, app, other)]
        path, body = f"/events/{event.id}/rounds", {"round": 1}
        answers = list(
            threads.map(lambda node: ok(node.call("post", path, ADMIN_KEY, json=body), 201), nodes)
        )
    assert all(answer == answers[0] for answer in answers)
    assert records_in(app) == 4


def test_a_write_that_is_repeated_with_its_key_is_stored_once(app, api):
    body, key = {"name": "Twice", "game": "go", "players": ["Ada", "Bea"]}, {"Idempotency-Key": "1"}
    assert len({ok(api.call("post", "/events", headers=key, json=body), 201)["id"] for _ in range(2)}) == 1
    event = new_event(api)
    event.pair()
    for _ in range(2):
        ok(event.call("post", "/rounds/1/swaps", headers=key, json={"players": [1, 2]}))
    assert event.seating() == [["Bea", "Cy"], ["Dov", "Ada"]]


def test_late_entries_withdrawals_and_byes_that_were_asked_for(api):
    event = new_event(api, 5)
    event.play_round()
    ok(event.call("post", "/entrants", json={"names": ["Fay"]}), 201)
    assert problem(event.call("post", "/entrants", json={"names": ["fay "]})) == (400, "entrant.repeated")
    assert problem(event.call("patch", "/entrants/1", "Bea", json={"withdrawn": True})) == (403, "link.seat")
    ok(event.call("patch", "/entrants/2", "Bea", json={"withdrawn": True}))
    ok(event.call("patch", "/entrants/1", json={"next_bye": "half-bye"}))
    paired = event.pair()
    assert sorted(name for table in event.seating() for name in table) == ["Cy", "Dov", "Eli", "Fay"]
    assert (paired["byes"], paired["absent"]) == ([], [{"number": 1, "name": "Ada"}])
    assert event.points() == {"Ada": 1.5, "Bea": 1, "Eli": 1, "Cy": 0, "Dov": 0, "Fay": 0}


def test_a_forfeit_scores_but_is_no_game_and_can_be_taken_back(api):
    event = new_event(api)
    event.pair()
    ok(event.result(1, absent=["Ada"]))
    ok(event.result(2, absent=["Bea", "Dov"]))
    assert [one["result"] for one in event.get()["pairings"]["tables"]] == [
        "Cy wins by forfeit",
        "Nobody came",
    ]
    assert event.points() == {"Cy": 1, "Ada": 0, "Bea": 0, "Dov": 0}
    assert event.record(1).get()["withdrawn"]
    ok(event.call("delete", "/rounds/1/tables/1/result"))
    assert (event.points()["Cy"], event.record(1).get()["withdrawn"]) == (0, False)


def test_a_substitute_takes_over_the_seat_and_its_result(api):
    event = new_event(api, 2, game="go", online=True)
    event.pair()
    record = event.record(1)
    ok(record.post("/seat", "Ada", token="the-token-of-adas-own-phone"))
    record.tokens["Ada's phone"] = "the-token-of-adas-own-phone"
    assert record.get(by="Ada")["you"]["seating"]["hold"] == "taken"
    record.enter("black play d4", by="Ada's phone")

    ok(event.call("post", "/entrants/1/substitute", json={"name": "Zed"}))
    event.issue(entrant=3)
    assert problem(record.call("get", "", "Ada's phone")) == (401, "token.invalid")
    assert record.get(by="Ada")["you"]["role"] == "spectator"
    record = event.record(1)
    assert record.get(by="Zed")["you"]["seating"]["hold"] == "free"
    assert record.get()["seats"][0]["player"] == "Zed"
    record.enter("white resign", by="Bea")
    assert event.points() == {"Zed": 1, "Ada": 0, "Bea": 0}
    assert event.get()["entrants"][0]["withdrawn"]


def test_a_substitute_goes_on_in_a_round_robins_schedule(api):
    event = new_event(api, system="round-robin")
    event.pair()
    ok(event.call("post", "/entrants/1/substitute", json={"name": "Zed"}))
    ok(event.result(1, "Zed"))
    ok(event.result(2, "Bea"))
    event.play_round()
    event.play_round()
    played = {one["name"]: one["played"] for one in event.get("/standings")["standings"]}
    assert (played, event.get("/standings")["over"]) == (
        {"Ada": 0, "Bea": 3, "Cy": 3, "Dov": 3, "Zed": 3},
        True,
    )


@pytest.mark.parametrize("online", [False, True])
def test_any_game_is_paired_and_given_a_bare_result_at_every_size_of_table(api, online):
    for game in all_games().values():
        most = min(game.seat_counts[-1], 6)
        event = new_event(api, 2 * most - 1, game=game.id, table_size=most, online=online)
        event.play_round()
        assert event.points()["Ada"] == 1, game.id
        ok(event.call("delete", "/rounds/1/tables/1/result"))
        ok(event.result(1, drawn=True))
        assert event.points()["Ada"] == 0.5, game.id


def test_a_pairing_is_changed_by_hand_until_a_game_begins(api):
    event = new_event(api, 7, game="hammer-of-the-scots", online=True)
    event.pair()
    old, untouched = event.record(1), event.record(3)
    ok(event.call("post", "/rounds/1/tables", json={"players": [2, 1]}))
    assert event.seating() == [["Bea", "Ada"], ["Dov", "Eli"], ["Cy", "Fay"]]
    assert (old.get()["withdrawn"], old.get(by="Ada")["you"]["role"]) == (True, "spectator")
    assert event.record(3).id == untouched.id

    ok(event.call("post", "/rounds/1/swaps", json={"players": [7, 4]}))
    assert (event.seating()[1], event.points()["Dov"], event.points()["Gus"]) == (["Gus", "Eli"], 1, 0)

    event.record(1).enter("note We have begun.", by="Bea")
    before = event.get()
    assert problem(event.call("post", "/rounds/1/swaps", json={"players": [3, 1]})) == (409, "table.begun")
    assert problem(event.call("delete", "/rounds/1")) == (409, "table.begun")
    assert event.get() == before


def test_a_round_is_taken_back_and_paired_again_with_a_latecomer(api):
    event = new_event(api, 3)
    event.pair()
    old = event.record(1)
    ok(event.call("delete", "/rounds/1"))
    ok(event.call("post", "/entrants", json={"names": ["Dov"]}), 201)
    assert (event.pair()["round"], len(event.seating()), old.get()["withdrawn"]) == (1, 2, True)


def test_a_knockout_needs_a_winner_and_ranks_by_how_far_each_got(api):
    event = new_event(api, 5, system="knockout")
    assert [one["name"] for one in event.pair()["byes"]] == ["Ada", "Bea", "Cy"]
    ok(event.result(1, drawn=True))
    assert problem(event.call("post", "/rounds")) == (409, "round.undecided")
    ok(event.result(1, "Eli"))
    event.play_round()
    assert [sorted(table) for table in event.seating()] == [["Ada", "Eli"], ["Bea", "Cy"]]
    event.pair()
    ok(event.result(1, "Bea"))
    answer = event.get("/standings")
    places = [(one["place"], one["name"]) for one in answer["standings"]]
    assert (places, answer["over"]) == ([(1, "Bea"), (2, "Ada"), (3, "Cy"), (3, "Eli"), (5, "Dov")], True)


def test_a_name_is_changed_or_erased_in_the_event_and_its_records(app, api):
    event = new_event(api, 2)
    event.play_round()
    ok(event.call("patch", "/entrants/1", json={"name": "Adah Quill"}))
    assert event.record(1).get()["seats"][0]["player"] == "Adah Quill"
    with closing(Tablescribe(app.settings)) as other:
        assert other.events.store.get(UUID(event.id)).entrants[1].name == "Adah Quill"
        ok(event.call("delete", "/entrants/1/name", "Ada"))
        assert other.events.store.get(UUID(event.id)).entrants[1].name == "[removed]"
    assert event.points() == {"[removed]": 1, "Bea": 0}
    for table, column in (("tablescribe_competition_words", "words"), ("tablescribe_texts", "text")):
        assert not [text for (text,) in app.database.query(f"SELECT {column} FROM {table}") if "Ada" in text]


def test_a_lost_link_is_stopped_with_the_seat_that_it_took(api):
    event = new_event(api, 2, game="go", online=True)
    event.pair()
    record = event.record(1)
    record.tokens["finder"] = "the-token-of-whoever-found-it"
    ok(record.post("/seat", "Ada", token=record.tokens["finder"]))
    event.issue(entrant=1, revoke=True)
    assert [record.call("get", "", by).status_code for by in ("Ada", "finder", "Bea")] == [401, 401, 200]
    assert event.record(1).get(by="Ada")["you"]["seating"]["hold"] == "free"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "go", "table_size": 3}, "seats.count"),
        ({"game": "go", "options": {"flavour": "mint"}}, "word.unknown"),
        ({"game": "go", "tie_breaks": ["height"]}, "word.unknown"),
        ({"game": "go", "players": ["Ada", "ADA"]}, "entrant.repeated"),
        ({"game": "go", "points": [3]}, "event.points"),
        ({"system": "league", "since": "2026-05", "until": "2026-04"}, "event.season"),
        ({}, "event.game"),
    ],
)
def test_an_event_that_could_not_be_played_is_refused_at_once(app, api, body, code):
    assert problem(api.call("post", "/events", json={"name": "Night", **body})) == (400, code)
    assert app.log.head() == 0
