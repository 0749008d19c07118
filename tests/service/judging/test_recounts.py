"""A ruling that changes the score of a finished game."""

from pathlib import Path

import pytest

from tests.callers import ADMIN_KEY, ok
from tests.judged import appeal, at_the_table, dispute, points, rule

RECORDS = Path(__file__).parents[2] / "records"


def penalty(seat, amount):
    return {"kind": "penalty", "seat": seat, "points": amount}


def winners(record):
    return record.get()["result"]["winners"]


def finished(api, game):
    record = api.create(text=min((RECORDS / game / "legal").glob("*.game")).read_text(encoding="utf-8"))
    ok(record.post("/reopen", "owner"))
    return record


def test_a_penalty_on_the_winner_passes_the_win_on_until_an_appeal_lifts_it(api):
    record = at_the_table(api)
    path, remedy = dispute(record, 8, "north"), penalty("east", 2)
    preview = ok(record.post(f"{path}/rulings/preview", "judge", remedies=[remedy]))
    assert preview["scores"] == [{"track": "points", "seat": "east", "before": 2, "after": 0}]
    assert (preview["warnings"], winners(record)) == (["The result changes."], ["east"])
    effects = rule(record, path, remedy)["rulings"][0]["effects"]
    assert effects == ["East is penalised 2 points.", "North wins with 1 point."]
    appeal(record, path)
    rule(record, path, {"kind": "stand"})
    assert (points(record), winners(record)) == ({"north": 1, "east": 2}, ["east"])


def test_the_same_penalty_given_again_on_appeal_has_the_same_result(api):
    record = at_the_table(api)
    path = dispute(record, 8)
    rule(record, path, penalty("east", 2))
    appeal(record, path)
    rule(record, path, penalty("east", 2))
    assert (points(record), winners(record)) == ({"north": 1, "east": 0}, ["north"])


def test_every_penalty_in_force_counts(api):
    record = at_the_table(api)
    first, second = dispute(record, 8), dispute(record, 7)
    rule(record, first, penalty("east", 5))
    rule(record, second, penalty("north", 1))
    assert winners(record) == ["north"]
    rule(record, dispute(record, 6), penalty("north", 9))
    assert winners(record) == ["east"]


def test_a_corrected_score_counts_too(api):
    record = at_the_table(api)
    rule(record, dispute(record, 8), {"kind": "correct", "lines": "set points north 7"})
    assert winners(record) == ["north"]


@pytest.mark.parametrize("named", [["east"], []])
def test_a_result_that_a_judge_named_stands_and_the_preview_says_so(api, named):
    record = at_the_table(api)
    rule(record, dispute(record, 8), {"kind": "award", "winners": named} if named else {"kind": "annul"})
    path, remedy = dispute(record, 7), penalty("east", 2)
    preview = ok(record.post(f"{path}/rulings/preview", "judge", remedies=[remedy]))
    assert "the result stands" in preview["warnings"][0]
    rule(record, path, remedy)
    assert winners(record) == named


def test_lancaster_goes_to_the_runner_up_and_so_does_first_place(api):
    record = finished(api, "lancaster")
    first, second, *_ = record.get("/scoreboard")["standings"]
    lead = first["scores"]["points"] - second["scores"]["points"]
    rule(record, dispute(record, 1, "judge"), penalty(first["seat"], lead))
    assert set(winners(record)) == {first["seat"], second["seat"]}
    rule(record, dispute(record, 2, "judge"), penalty(first["seat"], 1))
    standings = record.get("/scoreboard")["standings"]
    assert [(one["seat"], one["place"]) for one in standings[:2]] == [(second["seat"], 1), (first["seat"], 2)]
    assert winners(api.create(text=record.export())) == [second["seat"]]


def test_the_last_earl_standing_wins_whatever_the_score(api):
    record = finished(api, "ortus-regni")
    (winner,) = winners(record)
    rule(record, dispute(record, 1, "judge"), penalty(winner, 20))
    assert winners(record) == [winner]


def test_orders_name_the_players_and_add_points_where_the_lowest_wins(api):
    seats = [{"id": "p1", "player": "Ada"}, {"id": "p2", "player": "Bea"}]
    record = api.create(game="freeform", seats=seats, options={"scoring": "low"})
    record.enter("set scores p1 60 p2 62 then places")
    path, orders = dispute(record, 1, "p2"), "Ada has 5 points added and Bea is warned"
    ruled = rule(record, path, penalty("p1", 5), {"kind": "warning", "seat": "p2"})
    assert (" and ".join(ruled["rulings"][0]["orders"]), winners(record)) == (orders, ["p2"])

    def everywhere():
        own = (record.call("get", part, "judge") for part in ("/export", "/history", f"{path}/report"))
        return [one.text for one in (*own, api.call("get", "/disputes", ADMIN_KEY))]

    assert all(orders in text for text in everywhere())
    ok(record.post("/remove-name", "owner", seat="p1"))
    assert not any("Ada" in text for text in everywhere())


@pytest.mark.parametrize(("amount", "left"), [(0.5, 41), (2.0, 39.5)])
def test_a_penalty_is_exact(api, amount, left):
    record = api.create(game="freeform", seats=[{"id": "north"}, {"id": "east"}])
    record.enter("set scores north 41.5 east 41.25 then places")
    (ruling,) = rule(record, dispute(record, 1), penalty("north", amount))["rulings"]
    assert ruling["orders"] == [f"North loses {amount:g} points"]
    assert (points(record)["north"], winners(record)) == (left, ["east"])
