import json
from contextlib import closing

import pytest

from tablescribe.replays.archive.format import read_archive
from tablescribe.replays.archive.verifying import verify
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.callers import ADMIN_KEY, Api, OpenRecord, ok, problem


@pytest.fixture
def running(api):
    record = api.create(game="hammer-of-the-scots", listed=True, title="The original")
    card = record.get("/questions", "england")["legal"][0]["line"]
    record.enter(card, "england")
    return record


def branch(record, by, **body):
    body.setdefault("entry", record.get()["length"])
    return OpenRecord(record.api, ok(record.post("/variations", by, **body), 201))


def hands(record, seat):
    zones = record.get(f"/frames/{record.get()['length']}", "scribe")["table"]["zones"]
    (name,) = (name for name in zones if "hand" in name and seat in name)
    return [card["face"] for card in zones[name]]


def play_on(record, moves):
    for _ in range(moves):
        offer = next(one for one in record.get("/questions", "scribe")["legal"] if "?" not in one["args"])
        record.enter(offer["line"])


def test_a_branch_of_a_running_game_has_no_rival_hand_no_sealed_choice_and_a_seed_of_its_own(running):
    version = running.version
    variation = branch(running, "scotland")
    assert running.version == version
    assert hands(variation, "england") == ["?"] * 5
    assert hands(variation, "scotland") == hands(running, "scotland")
    assert variation.get()["seed_commitment"] not in ("", running.get()["seed_commitment"])
    assert problem(running.post("/variations", "scotland", entry=1, viewpoint="all")) == (
        403,
        "link.viewpoint",
    )


def test_a_variation_is_played_under_the_referee_and_verifies(running):
    variation = branch(running, "scribe")
    assert problem(variation.post("/entries", "scribe", text="england done"))[0] == 422
    play_on(variation, 12)
    ok(variation.post("/close", "owner"))
    assert ok(variation.post("/verify", "owner"))["verified"]
    assert running.get()["length"] == variation.get()["parent"]["inherited"] < variation.get()["length"]


def test_a_variation_is_its_authors_secret_until_the_original_closes(running, api):
    variation = branch(running, "scotland", title="My plan")

    def opens(by):
        listed = [one["title"] for one in running.get("/variations", by)["variations"]]
        response = api.call("get", f"/records/{variation.id}", by and running.tokens[by])
        return listed, ok(response)["you"]["role"] if listed else response.status_code

    assert opens("scotland") == (["My plan"], "owner")
    assert opens("england") == opens("owner") == opens(None) == ([], 401)
    ok(running.post("/close", "owner"))
    assert opens("england") == opens(None) == (["My plan"], "spectator")


def test_a_strangers_variation_is_not_put_on_the_original(running, api):
    variation = branch(running, None)
    ok(running.post("/close", "owner"))
    assert running.get("/variations")["variations"] == []
    assert api.call("get", f"/records/{variation.id}").status_code == 401


def test_a_variation_counts_in_no_list_or_total_but_has_its_own_scoreboard(running, api):
    def public():
        return [ok(api.call("get", path, ADMIN_KEY)) for path in ("/records", "/statistics", "/conflicts")]

    before, variation = public(), branch(running, "scotland")
    ok(variation.call("patch", "", "owner", json={"listed": True}))
    assert public() == before
    assert variation.get("/scoreboard")


def test_notes_and_variations_survive_export_and_import_whole(running, new_database):
    ok(running.post("/notes", "owner", entry=1, text="**Look**", arrows=[["fife", "mar"]]), 201)
    variation = branch(running, "scribe", title="Another way")
    play_on(variation, 2)
    ok(variation.post("/notes", "owner", entry=2, text="Better"), 201)
    branch(variation, "scribe")
    archive = running.export(query="?format=archive")
    assert len(json.loads(archive)["variations"]) == 2
    with closing(Tablescribe(Settings(new_database(), admin_key=ADMIN_KEY))) as app:
        elsewhere = Api(create_app(app).test_client())
        forged = elsewhere.call("post", "/archives", data=archive.replace("Better", "Worse"))
        assert problem(forged) == (400, "archive.unverified")
        assert not app.database.events.max_notification_id()
        imported = ok(elsewhere.call("post", "/archives", data=archive))
        copy = OpenRecord(elsewhere, {"id": running.id, "links": imported["links"]})
        assert copy.export(query="?format=archive") == archive
        assert copy.get("/notes") == running.get("/notes")
        notes = ok(elsewhere.call("get", f"/records/{variation.id}/notes", copy.tokens["owner"]))
        assert [note["text"] for note in notes["notes"]] == ["Better"]
        assert ok(elsewhere.call("post", "/archives", data=archive))["links"] == []


def test_an_archive_holds_only_the_variations_whose_secrets_its_caller_may_see(running):
    variation = branch(running, "scotland")

    def archived_for(by):
        archive = json.loads(running.export(by, "?format=archive"))
        return [one["id"] for one in archive.get("variations", ())]

    assert archived_for("judge") == archived_for("owner") == []
    ok(running.post("/close", "owner"))
    assert archived_for("england") == archived_for(None) == []
    assert archived_for("scotland") == archived_for("owner") == [variation.id]
    assert variation.get("/history?limit=1000")["happenings"][-1]["kind"] == "secrets-seen"
    ok(variation.post("/close", "owner"))
    assert archived_for(None) == [variation.id]


def test_a_name_removed_from_a_record_leaves_its_variations_too(api):
    seats = [{"id": "north", "player": "Ada Lovelace"}, {"id": "east", "player": "Ada Byron"}]
    record = api.create(game="high-card", seats=seats)
    record.enter("note Lovelace hesitates, and Ada Byron waits.")
    branch(branch(record, "scribe"), "scribe", title="If Ada Lovelace had led")
    ok(record.post("/remove-name", "north", seat="north"))
    archive = api.call("get", f"/records/{record.id}/export?format=archive", ADMIN_KEY).text
    assert "Lovelace" not in archive
    assert archive.count("[removed] hesitates, and Ada Byron waits.") == 3
    parts = read_archive(archive.encode())
    assert all(verify(one).verified for one in (parts.record, *parts.variations))
