import pytest

from tests.callers import ADMIN_KEY, OpenRecord, ok

PLAYERS = [{"name": "Ada"}, {"name": "Brian"}]
ROWS = [{"category": "Birds", "cells": ["12+7", "20"]}, {"category": "Bonus cards", "cells": ["2,5 - 1", ""]}]


def send(api, key=None, **body):
    sheet = {"game": "Wingspan", "players": PLAYERS, "rows": ROWS, "listed": True} | body
    return api.call("post", "/score-sheets", ADMIN_KEY, key and {"Idempotency-Key": key}, json=sheet)


def test_a_sheet_is_a_closed_record_whose_winner_follows_from_its_sums(api):
    record = OpenRecord(api, ok(send(api), 201))
    assert (record.created["closed"], record.created["result"]["reason"]) == (
        True,
        "Ada wins with 20.5 points.",
    )
    assert record.export().endswith("\nset scores birds p1 19 p2 20 bonus-cards p1 1.5\nset places\n")
    assert api.create(text=record.export()).get("/scoreboard") == record.get("/scoreboard")


@pytest.mark.parametrize(
    ("body", "outcomes"),
    [
        ({"scoring": "low"}, ["lost", "won"]),
        ({"winners": [1]}, ["lost", "won"]),
        ({"rows": [{"cells": ["1", "2"]}, {"category": "2", "cells": ["1", "0"]}]}, ["drawn", "drawn"]),
        ({"rows": [], "drawn": True}, ["drawn", "drawn"]),
        ({"cooperative": True, "winners": []}, ["lost", "lost"]),
        ({"cooperative": True, "winners": [0]}, ["won", "won"]),
        (
            {"players": [{"name": name, "team": team} for name, team in zip("ABC", (1, 2, 1), strict=True)]}
            | {"rows": [{"cells": ["3", "5", "3"]}]},
            ["won", "lost", "won"],
        ),
    ],
)
def test_a_sheet_keeps_every_kind_of_result(api, body, outcomes):
    ok(send(api, **body), 201)
    assert [seat["outcome"] for seat in ok(api.call("get", "/records"))["records"][0]["seats"]] == outcomes


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"rows": [{"cells": ["12+", "1"]}]}, "'12+' is not a score"),
        ({"rows": [{"cells": ["1 2", "1"]}]}, "'1 2' is not a score"),
        ({"rows": [{"cells": ["999999999+1", "1"]}]}, "is not a score"),
        ({"rows": [{"cells": ["1"]}]}, "one cell for each"),
        ({"rows": []}, "say who won"),
        ({"winners": [2]}, "one of the players"),
        ({"players": [{"name": "Ada"}, {"name": "ada"}]}, "on the sheet twice"),
        ({"rows": [{"category": "x" * 40, "cells": ["1", "2"]}] * 100}, "too many scores"),
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused_and_nothing_is_stored(api, body, said):
    assert said in send(api, **body).json["detail"]
    assert ok(api.call("get", "/records"))["records"] == []


def test_a_sheet_that_is_sent_twice_is_stored_once(api):
    first, again, other = (ok(send(api, key), 201) for key in ("one", "one", "two"))
    assert first["id"] == again["id"] != other["id"]
    assert OpenRecord(api, again).get()["you"]["role"] == "owner"


def test_a_games_last_sheet_is_remembered_for_those_who_may_find_it(api):
    ok(send(api, scoring="low"), 201)
    ok(send(api, game="Secret", listed=False), 201)
    players = [{**player, "team": None} for player in PLAYERS]
    kept = {
        "scoring": "low",
        "cooperative": False,
        "categories": ["birds", "bonus cards"],
        "players": players,
    }
    assert ok(api.call("get", "/score-sheets"))["sheets"] == [{"game": "Wingspan", **kept}]
    assert len(ok(api.call("get", "/score-sheets", ADMIN_KEY))["sheets"]) == 2
