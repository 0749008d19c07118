"""The machine in a seat."""

import os
import pickle
from functools import partial
from uuid import UUID

import pytest

from tablescribe.domain.table.actions import Action
from tablescribe.replays.tutoring import thinking
from tablescribe.service.storage.machine_turns import waiting_records
from tests.backends import eventually
from tests.callers import ADMIN_KEY, OpenRecord, ok, problem
from tests.judged import at_the_table
from tests.tutored import answer, entries, my_turn

pytestmark = pytest.mark.usefixtures("opponent")


def played_out(record, seat):
    while answer(record, seat):
        pass
    return record


def test_it_plays_any_plugin_to_the_end_and_signs_the_result(app, api):
    record = played_out(api.high_card(bots={"east": "random"}), "north")
    assert {one["by"] for one in entries(record) if one["seat"] == "east"} == {"machine"}
    eventually(lambda: app.store.record(UUID(record.id)).signed_off == ("east",))
    assert waiting_records(app.database) == set()
    ok(record.post("/close", "north"))
    assert ok(record.post("/verify", "owner"))["verified"]


def test_its_games_are_marked_and_never_rated(api):
    record = api.high_card(bots={"east": "random"})
    detail = record.get()
    assert (detail["bots"], detail["rated"]) == ({"east": "random"}, False)
    assert "east" not in record.tokens
    assert "rated: no\nseat: north\nseat: east Random machine\n" in record.export()
    assert problem(record.call("patch", "", "owner", json={"rated": True})) == (409, "rated.machine")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"bots": {"east": "strong"}}, "bot.level"),
        ({"bots": {"east": "hard"}}, "word.unknown"),
        ({"bots": {"west": "random"}}, "word.unknown"),
        ({"bots": {"east": "random"}, "chance": "table"}, "bot.real-table"),
        ({"bots": {"east": "random"}, "game": "freeform"}, "bot.no-turns"),
    ],
)
def test_a_seat_that_it_cannot_take_is_refused(app, api, body, code):
    body = {"game": "high-card", "seats": [{"id": "north"}, {"id": "east"}]} | body
    assert problem(api.call("post", "/records", ADMIN_KEY, json=body)) == (400, code)
    assert app.log.head() == 0


def test_it_mixes_its_randomness_in_when_the_dice_wait(api):
    record = api.high_card(bots={"east": "random"}, await_seats=True)
    ok(record.post("/mix", "north", randomness="words"))
    assert played_out(record, "north").get()["result"]


def test_it_takes_a_seat_of_a_what_if(api):
    body = {"entry": 2, "viewpoint": "all", "bots": {"north": "random"}}
    what_if = OpenRecord(api, ok(at_the_table(api).post("/variations", "scribe", **body), 201))
    assert played_out(what_if, "east").get()["result"]


def test_alone_against_it_a_move_is_taken_back_at_once_with_its_answer(api):
    record = api.create(game="backgammon", bots={"black": "easy"})
    while not (moves := [one for one in entries(record) if (one["seat"], one["verb"]) == ("white", "move")]):
        answer(record, "white")
    eventually(lambda: entries(record)[-1]["seat"] == "black" and my_turn(record, "white"))
    assert ok(record.post("/take-back", "white"), 201)["done"]
    assert moves[0]["line"] in [one["line"] for one in my_turn(record, "white")["legal"]]


def test_it_agrees_to_a_take_back_that_the_people_at_the_table_agree_to(api):
    seats = [{"id": seat} for seat in ("north", "east", "south")]
    record = api.create(game="high-card", seats=seats, bots={"south": "random"})
    eventually(lambda: entries(record)[-1]["by"] == "machine")
    (taken_back,) = answer(record, "north")["entries"]
    answer(record, "east")
    eventually(lambda: "south" not in record.get("/questions")["question"]["seats"])
    assert not ok(record.post("/take-back", "north", ask=True), 201)["done"]

    def proposal():
        return record.get("/disputes", "north")["disputes"][0]["proposal"]

    eventually(lambda: proposal()["awaited"] == ["east"])
    ok(record.post("/disputes/1/agreements", "east", proposal=proposal()["version"]), 201)
    assert taken_back["id"] not in [one["id"] for one in entries(record)]


def test_it_declines_a_draw_unless_it_is_losing(api):
    record = api.create(game="backgammon", options={"length": "3"}, bots={"black": "easy"})
    for points, verb in ((0, "decline-draw"), (2, "accept-draw")):
        my_turn(record, "white")
        record.enter(f"set points white {points}")
        record.enter("white offer-draw", "white")
        eventually(lambda verb=verb: entries(record)[-1]["line"] == f"black {verb}")


def test_a_worker_is_handed_the_same_bytes_whatever_the_secrets(app, api, monkeypatch):
    handed, submit = [], app.workers.submit
    monkeypatch.setattr(app.workers, "submit", lambda work: handed.append(work.args[0]) or submit(work))
    for hand in ("1 9", "2 8"):
        record = at_the_table(api, f"chance deal north 5 6\nchance deal east {hand}\nset winner east")
        body = {"entry": 2, "viewpoint": "all", "bots": {"north": "random"}}
        ok(record.post("/variations", "scribe", **body), 201)
    eventually(lambda: handed[1:])
    assert handed[0].table.zones["north-hand"][0].face == "5"
    assert pickle.dumps(handed[0]) == pickle.dumps(handed[1])


@pytest.mark.parametrize("thought", [partial(divmod, 1, 0), partial(Action, "north", "play", ("10",))])
def test_thinking_that_fails_or_finds_an_illegal_move_leaves_no_game_stuck(app, api, monkeypatch, thought):
    submit = app.workers.submit
    monkeypatch.setattr(app.workers, "submit", lambda work: submit(thought))
    record = api.high_card(bots={"north": "random"})
    eventually(lambda: entries(record)[-1]["by"] == "machine")


def test_a_move_is_thought_about_again_if_its_worker_dies(app, api, monkeypatch):
    submit, given = app.workers.submit, []

    def dying_at_first(work):
        given.append(work.func)
        return submit(work if given[1:] else partial(os._exit, 1))

    monkeypatch.setattr(app.workers, "submit", dying_at_first)
    record = api.high_card(bots={"north": "random"})
    eventually(lambda: entries(record)[-1]["by"] == "machine")
    assert given == [thinking.move_for] * 2
