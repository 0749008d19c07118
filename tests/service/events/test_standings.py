"""Results, and standings that follow them: through confirmations, rulings, appeals and a league's season."""

import csv

from tablescribe.service.examples.evening import stage_event
from tests.callers import ADMIN_KEY, ok, problem
from tests.events import OpenEvent, new_event


def rule(record, reason, **remedy):
    ok(record.post("/disputes/1/rulings", "judge", reason=reason, remedies=[remedy]), 201)


def test_a_bare_result_counts_once_the_players_agree_and_goes_into_the_record(api):
    event = new_event(api)
    event.pair()
    ok(event.result(1, "Ada", by="Ada"))
    ok(event.result(1, "Ada", by="Ada"))
    assert event.points()["Ada"] == 0
    assert event.get(by="Cy")["you"]["table"]["claim"]["result"] == "Ada wins"
    assert event.get(by="spectator")["pairings"]["tables"][0]["claim"] is None
    assert problem(event.result(1, "Ada", by="Bea")) == (403, "link.seat")
    assert problem(event.result(1, absent=["Cy"], by="Ada")) == (403, "link.role")

    ok(event.call("delete", "/rounds/1/tables/1/result", "Cy"))
    assert event.get(by="Ada")["you"]["table"]["claim"] is None
    ok(event.result(1, "Ada", by="Ada"))
    ok(event.result(1, drawn=True, by="Cy"))
    assert event.points()["Ada"] == 0
    ok(event.result(1, drawn=True, by="Ada"))
    assert (event.points()["Ada"], event.record(1).get()["result"]["drawn"]) == (0.5, True)
    assert problem(event.result(1, "Ada", by="Ada")) == (409, "result.settled")


def test_a_result_at_the_wrong_table_is_taken_back_and_play_goes_on(api):
    event = new_event(api, game="go")
    event.pair()
    record = event.record(1)
    record.enter("black play d4", by="Ada")
    assert problem(event.result(1, "Bea")) == (400, "result.stranger")
    ok(event.result(1, "Ada"))
    ok(event.result(1, "Cy"))
    ok(event.call("delete", "/rounds/1/tables/1/result"))
    assert (record.get()["result"], record.get()["length"]) == (None, 1)
    record.enter("white resign", by="Cy")
    assert problem(event.call("delete", "/rounds/1/tables/1/result")) == (409, "result.played")


def test_larger_tables_score_by_place_and_equals_share(api):
    event = new_event(api, 7, game="lancaster", table_size=4)
    event.pair()
    ok(event.result(1, "Ada", "Bea+Cy"))
    ok(event.result(2, "Gus", absent=["Eli"]))
    assert event.points() == {"Ada": 1, "Gus": 1, "Bea": 0.5, "Cy": 0.5, "Dov": 0, "Eli": 0, "Fay": 0}
    own = new_event(api, 4, game="lancaster", table_size=4, place_points=[5, 3, 2, 1])
    own.pair()
    ok(own.result(1, "Dov", "Ada+Cy"))
    assert own.points() == {"Dov": 5, "Ada": 2.5, "Cy": 2.5, "Bea": 1}


def test_standings_follow_a_ruling_and_its_appeal_and_warn_of_later_rounds(api):
    event = new_event(api, game="go")
    event.pair()
    record = event.record(1)
    record.enter("black play d4", by="Ada")
    record.enter("white resign", by="Cy")
    ok(record.post("/disputes", "Cy", entry=1, claim="The stone was moved."), 201)
    rule(record, "It was moved.", kind="award", winners=["white"])
    ok(event.result(2, "Bea"))
    (revised,) = event.get("/standings", "spectator")["revised"]
    assert (revised["was"], revised["now"], revised["warning"]) == ("Ada wins", "Cy wins", "")

    event.pair()
    assert sorted(event.seating()[0]) == ["Bea", "Cy"]
    ok(record.post("/disputes/1/appeals", "Ada", text="See the photograph."), 201)
    rule(record, "The photograph shows it still.", kind="stand")
    assert event.points("spectator") == {"Ada": 1, "Bea": 1, "Cy": 0, "Dov": 0}
    (revised,) = event.get("/standings", "spectator")["revised"]
    assert (revised["was"], revised["now"]) == ("Cy wins", "Ada wins")
    assert revised["why"] == "On appeal: The photograph shows it still."
    assert (revised["paired_on_old"], revised["warning"]) == ([2], "Round 2 was paired on the old result.")


def test_only_the_rounds_that_were_paired_before_a_correction_are_warned_of(api):
    event = new_event(api, 8)
    event.play_round()
    event.play_round()
    ok(event.result(1, drawn=True, round=1))
    event.pair()
    (revised,) = event.get("/standings")["revised"]
    assert (revised["why"], revised["paired_on_old"]) == ("The result was corrected.", [2])


def test_a_judge_is_called_once_and_sees_earlier_warnings_and_disputes(api):
    event = new_event(api, game="go")
    event.pair()
    first = event.record(1)
    first.enter("black play d4", by="Ada")
    ok(first.post("/disputes", "Cy", entry=1, claim="Slow."), 201)
    assert [one["kind"] for one in event.get("/queue", "judge")["queue"]] == ["dispute"]
    rule(first, "Slow play.", kind="warning", seat="black")
    ok(event.call("post", "/warnings", "judge", json={"entrant": 1, "reason": "A phone rang."}), 201)
    ok(event.result(1, "Ada"))
    ok(event.result(2, "Bea"))
    event.pair()

    for by in ("Bea", "Bea", "Ada"):
        assert ok(event.record(1).post("/judge-call", by, note="Ko?"), 201) == {
            "state": "waiting",
            "ahead": 0,
        }
    assert ok(event.record(2).post("/judge-call", "Cy"), 201)["ahead"] == 1
    assert problem(event.record(2).post("/judge-call", "Ada")) == (403, "link.role")
    call, _ = event.get("/queue", "judge")["queue"]
    warnings = {one["name"]: [warning["reason"] for warning in one["warnings"]] for one in call["players"]}
    assert (call["by"], call["note"], warnings) == (
        2,
        "Ko?",
        {"Ada": ["A phone rang.", "Slow play."], "Bea": []},
    )

    ok(event.call("patch", "/calls/1", "judge", json={"state": "taken"}))
    assert problem(event.call("patch", "/calls/1", json={"state": "taken"})) == (409, "call.taken")
    assert event.get(by="Ada")["you"]["call"]["state"] == "taken"
    ok(event.record(2).call("delete", "/judge-call", "Dov"))
    assert ok(event.call("patch", "/calls/1", "judge", json={"state": "done"}))["queue"] == []


def test_an_events_delay_holds_at_its_tables_for_spectators_and_other_players(api):
    event = new_event(api, game="go", delay={"entries": 2})
    event.pair()
    record = event.record(1)
    record.enter("black play d4\nwhite play q16\nblack play d16", by="owner")
    lengths = {by: record.get(by=by)["length"] for by in ("spectator", "Bea", "Cy", "judge")}
    assert lengths == {"spectator": 1, "Bea": 1, "Cy": 3, "judge": 3}
    ok(event.call("patch", json={"delay": {}, "listed": True}))
    assert record.get(by=None)["length"] == 3


def test_the_clock_runs_stands_and_starts_afresh_each_round(api):
    event = new_event(api, 2, minutes=50)
    event.play_round()
    assert event.get()["clock"] == {"seconds": 3000, "running": False}
    ok(event.call("post", "/clock", "judge", json={"running": True}))
    clock = ok(event.call("post", "/clock", json={"add_minutes": -60}))["clock"]
    assert (clock["running"], clock["seconds"] <= -600) == (True, True)
    event.pair()
    assert event.get()["clock"] == {"seconds": 3000, "running": False}


def test_standings_download_as_csv_in_which_a_name_is_no_formula(api):
    event = new_event(api, 1)
    ok(event.call("post", "/entrants", json={"names": ["=1+1"]}), 201)
    event.play_round()
    rows = list(csv.DictReader(event.call("get", "/export", "spectator").text.lstrip("\ufeff").splitlines()))
    assert [(row["place"], row["name"], row["points"]) for row in rows] == [
        ("1", "Ada", "1"),
        ("2", "'=1+1", "0"),
    ]
    assert "buchholz" in rows[0]


def sheet(api, winner, loser, **more):
    body = {"game": "Azul", "players": [{"name": winner}, {"name": loser}], "winners": [0], **more}
    return ok(api.call("post", "/score-sheets", ADMIN_KEY, json=body), 201)


def test_a_league_counts_its_evenings_and_the_games_that_name_it(api):
    league = new_event(api, 2, name="Winter", game="", system="league", points=[3, 1, 0])
    body = {"name": "First night", "game": "go", "players": ["Bea", "Cy"]}
    evening = OpenEvent(api, ok(league.call("post", "/evenings", json=body), 201))
    evening.play_round()
    sheet(api, "bea", "Ada", event="winter")
    sheet(api, "Ada", "Bea")
    assert league.points() == {"Bea": 6, "Ada": 0, "Cy": 0}
    ok(evening.result(1, "Cy"))
    assert league.points() == {"Cy": 3, "Bea": 3, "Ada": 0}
    assert [one["name"] for one in league.get()["evenings"]] == ["First night"]


def test_a_season_counts_any_game_between_its_players_once(api):
    league = new_event(api, 2, system="league", since="2020-01", until="2999")
    sheet(api, "Bea", "Ada", played="2020-01-01")
    sheet(api, "Bea", "Ada", played="2019-12-31")
    sheet(api, "Bea", "A stranger", played="2020-02-02")
    league.play_round()
    assert league.points() == {"Ada": 1, "Bea": 1}


def test_a_labels_board_puts_two_wins_in_three_above_one_in_two(api):
    games = [("Ada", "Cy"), ("Ada", "Dov"), ("Bea", "Eli"), ("Fay", "Bea"), ("Gus", "Ada")]
    for winner, loser in [*games, ("Eli", "Cy"), ("Eli", "Dov"), ("Cy", "Gus"), ("Dov", "Gus")]:
        sheet(api, winner, loser, event="Spring")
    for query in ("", "&since=2000-01-01"):
        (board,) = ok(api.call("get", f"/leaderboards?event=Spring{query}", ADMIN_KEY))["leaderboards"]
        rows = [(one["position"], one["wins"], one["plays"]) for one in board["players"]]
        assert rows == [(1, 2, 3), (1, 2, 3), (3, 1, 1), (4, 1, 2), (5, 1, 3), (5, 1, 3), (5, 1, 3)]
    (board,) = ok(api.call("get", "/leaderboards?event=Spring&limit=2&after=5", ADMIN_KEY))["leaderboards"]
    assert [one["position"] for one in board["players"]] == [5, 5]


def test_the_demos_event_is_in_progress_with_an_appeal_and_a_call(app, api):
    stage_event(app)
    (card,) = ok(api.call("get", "/events"))["events"]
    event = ok(api.call("get", f"/events/{card['id']}", ADMIN_KEY))
    assert [table["state"] for table in event["pairings"]["tables"]] == ["playing", "finished", "waiting"]
    assert (event["results"]["revised"][0]["paired_on_old"], event["you"]["queued"]) == ([2], 1)
