"""Reviews: what they find, who may have one, and how they are kept."""

import json
import time
from uuid import UUID

import pytest
from click.testing import CliRunner

from tablescribe.service.app import reviews
from tablescribe.service.cli import main
from tablescribe.service.storage import reviews as stored
from tests.backends import eventually
from tests.callers import ADMIN_KEY, ok, problem
from tests.judged import at_the_table
from tests.tutored import BLUNDER


def finished(api):
    record = api.create(game="backgammon", options={"length": "1"}, referee="flag", chance="table")
    record.enter(BLUNDER)
    return record


def reviewed(record, by="owner"):
    ok(record.post("/review", by))
    state = eventually(lambda: (found := record.get("/review", by))["state"] != "working" and found)
    assert state["state"] == "done"
    return state["review"]


def test_a_review_finds_the_blunder_and_says_what_was_better(api):
    record = finished(api)
    review = reviewed(record, "spectator")
    assert [one["frame"] for one in review["chances"]] == list(range(record.get()["length"] + 1))
    assert review["chances"][-1]["seats"] == {"white": 0, "black": 1}
    (point,) = review["turning_points"]
    assert (point["frame"], point["seat"]) == (2, "white")
    assert (point["played"]["line"], point["better"]["line"]) == ("white move 6/5 6/3", "white move 8/5 6/5")
    assert point["loss"] == pytest.approx(point["better"]["chance"] - point["played"]["chance"], abs=1e-3)
    assert point["better"]["reason"].startswith("It leaves White with")
    white, black = (review["fortunes"][seat] for seat in ("white", "black"))
    assert white["given_away"] == point["loss"] == pytest.approx(black["decisions"], abs=0.01)
    assert black["dice"] == pytest.approx(-white["dice"], abs=1e-3)
    assert black["dice"] > 0.03, "Black rolled double sixes"


def test_a_resignation_is_not_put_down_to_the_dice(api):
    record = api.create(game="backgammon", options={"length": "1"}, referee="flag", chance="table")
    record.enter("chance open 3 1\nwhite move 8/5 6/5\nblack roll = 2 1\nwhite resign")
    review = reviewed(record)
    assert review["chances"][-2]["seats"]["white"] > 0.5
    assert 0 < review["fortunes"]["white"]["dice"] < 0.1, "White had a little the better of two rolls"


def test_it_is_kept_until_a_correction_or_a_new_format(app, api, monkeypatch):
    record = finished(api)
    first = reviewed(record)
    ok(record.post("/close", "owner"))
    assert ok(record.post("/review", "white")) == {"state": "done", "percent": 100, "review": first}

    ok(record.post("/reopen", "owner"))
    ok(record.post("/corrections", "scribe", kind="amend", entry=2, text="white move 8/5 6/5"), 201)
    assert record.get("/review")["state"] == "none"
    assert reviewed(record)["turning_points"] == []

    monkeypatch.setattr(stored, "FORMAT", stored.FORMAT + 1)
    assert record.get("/review")["state"] == "none"
    assert reviewed(record)["turning_points"] == []


def test_one_that_another_node_is_making_is_left_to_it_until_it_goes_quiet(app, api, monkeypatch):
    record = finished(api)
    stored.ReviewStore(app.database).save(UUID(record.id), app.store.record(UUID(record.id)).changed_at, 40)
    assert ok(record.post("/review", "owner")) == {"state": "working", "percent": 40, "review": None}
    later = time.time() + reviews.ABANDONED_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert reviewed(record)["turning_points"]


def test_a_failure_is_told_and_can_be_tried_again(api, monkeypatch):
    record = finished(api)
    with monkeypatch.context() as broken:
        broken.setattr(reviews, "review", lambda *_: 1 / 0)
        ok(record.post("/review", "owner"))
        eventually(lambda: record.get("/review")["state"] == "failed")
    assert reviewed(record)["turning_points"]


def test_there_is_none_of_a_game_in_play_or_with_no_evaluation(api):
    playing, plugin = api.create(game="backgammon"), at_the_table(api)
    assert problem(playing.post("/review", "owner")) == (409, "review.unfinished")
    assert problem(plugin.post("/review", "owner")) == (409, "review.no-evaluation")
    assert [one.get()["reviewable"] for one in (playing, plugin, finished(api))] == [False, False, True]


def test_where_there_are_secrets_it_is_a_recorded_look_at_them_all(api):
    record = api.create(game="hammer-of-the-scots", referee="flag", chance="table")
    record.enter("england resign")
    for path in ("/review", "/review/mistakes?seat=england"):
        for by in ("spectator", "england"):
            assert problem(record.call("get", path, by)) == (403, "link.viewpoint")
    version = record.version
    reviewed(record, "judge")
    assert record.version == version + 1
    ok(record.post("/close", "owner"))
    assert record.get("/review", "spectator")["state"] == "done"


def test_a_seats_mistakes_make_a_lesson_that_asks_for_the_better_move(api):
    record = finished(api)
    assert problem(record.call("get", "/review/mistakes?seat=white", "white")) == (409, "review.none")
    reviewed(record)
    assert problem(record.call("get", "/review/mistakes?seat=black", "white")) == (409, "review.no-mistakes")
    script = record.get("/review/mistakes?seat=white", "white")
    assert "White plays 3-1: 6/" in script["chapters"][0]["steps"][0]["text"]
    made = ok(api.call("post", "/lessons", ADMIN_KEY, json={"script": script}), 201)

    def verdict(line):
        body = {"chapter": 1, "step": 1, "line": line}
        return ok(api.call("post", f"/lessons/{made['id']}/tries", made["learn"]["token"], json=body))

    assert verdict("white move 8/5 6/5")["kind"] == "right"
    assert "That is what you played" in json.dumps(verdict("white move 6/3 6/5"))


def test_the_command_reviews_a_file_and_keeps_a_records_review(api, database_url, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(
            main, ["review", *arguments], env={"TABLESCRIBE_DATABASE_URL": database_url}
        )
        assert result.exit_code == 0, result.output
        return result.output

    record, path = finished(api), tmp_path / "lost.game"
    path.write_text(record.export())
    unsearched = json.loads(run(str(path), "--json", "--think", "0"))
    assert "Better: white move 8/5 6/5" in run(record.id[:8])
    assert record.get("/review")["review"]["chances"] == unsearched["chances"]
