import json
from contextlib import closing
from pathlib import Path
from unicodedata import normalize

import pytest

from tablescribe.replays.archive import format as archive_format
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.archives import archive_of, archive_text, closed_game, forged, play_out, verified
from tests.callers import ADMIN_KEY, Api, OpenRecord, ok, problem

LANCASTER = Path(__file__).parents[2] / "records" / "lancaster" / "legal" / "2p-01.game"


def send(api, data, query=""):
    return api.call("post", f"/archives{query}", ADMIN_KEY, data=data)


def copied(api, text, query=""):
    return OpenRecord(api, ok(send(api, text, query)))


def test_export_import_export_is_identical(api, elsewhere):
    record = api.create(text=LANCASTER.read_text())
    text = archive_text(record)
    copy = copied(elsewhere, text)
    assert archive_text(copy) == text
    assert (copy.id, copy.export()) == (record.id, record.export())
    assert copy.get("/frames?limit=1000")["frames"] == record.get("/frames?limit=1000")["frames"]
    assert {**copy.get("/proof"), "origin": None} == record.get("/proof")


def test_importing_twice_changes_nothing_and_gives_no_links(elsewhere, other_app, sound_archive):
    first = ok(send(elsewhere, sound_archive))
    stored = other_app.database.events.max_notification_id()
    assert ok(send(elsewhere, sound_archive, "?listed=true")) == {**first, "stored": False, "links": []}
    assert other_app.database.events.max_notification_id() == stored


def test_an_older_archive_gives_no_hold_on_the_original(api):
    record = api.high_card()
    text = archive_text(record)
    assert ok(send(api, text))["links"] == []
    assert play_out(record).get()["result"]


def test_a_record_is_never_replaced_by_another_archive_with_its_id(elsewhere, sound_archive):
    copy = copied(elsewhere, sound_archive)
    rival = forged(json.loads(sound_archive), lambda events: events[-2].update(by="someone"))
    assert problem(send(elsewhere, json.dumps(rival))) == (409, "archive.differs")
    assert archive_text(copy) == sound_archive


def test_a_copy_is_read_only(api, elsewhere):
    text = archive_text(api.high_card())
    copy = copied(elsewhere, text)
    line = copy.get("/questions?as=all", "judge")["legal"][0]["line"]
    refusals = [
        copy.post("/entries", "scribe", text=line),
        copy.post("/mix", "north", randomness="x"),
        copy.post("/close", "owner"),
        copy.call("patch", "", "owner", json={"title": "Mine now"}),
    ]
    assert set(map(problem, refusals)) == {(409, "record.read-only")}
    assert archive_text(copy) == text


def test_a_copy_is_listed_only_when_asked(api, elsewhere, sound_archive):
    copy = copied(elsewhere, sound_archive)
    assert problem(copy.call("get", "", None)) == (401, "token.missing")
    assert ok(elsewhere.call("get", "/records"))["records"] == []
    ok(copy.call("patch", "", "owner", json={"listed": True}))
    assert [one["id"] for one in ok(elsewhere.call("get", "/records"))["records"]] == [copy.id]
    assert archive_text(copy, None) == sound_archive
    assert copied(elsewhere, archive_text(closed_game(api)), "?listed=true").get(by=None)["listed"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_an_archive_saved_again_by_another_tool_is_the_same_archive(elsewhere, sound_archive, encoding):
    text = json.dumps(json.loads(sound_archive), indent="\t", sort_keys=True, ensure_ascii=False)
    assert (
        archive_text(copied(elsewhere, f"\n{text}\n\n".replace("\n", "\r\n").encode(encoding)))
        == sound_archive
    )


def test_accents_that_an_editor_split_from_their_letters_are_the_same_text(elsewhere, sound_archive):
    split = normalize("NFD", sound_archive)
    assert split != sound_archive
    assert archive_text(copied(elsewhere, split)) == sound_archive


def signed(change):
    return lambda text: json.dumps(forged(json.loads(text), change))


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def unknown_step(events):
    del events[1:]
    events[0]["captions"] = {}
    events[0]["facts"].append(["stack", 0, [["no-such-step", {}]]])


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: "", "This is not an archive"),
        (lambda text: '{"name": "another program"}', "This is not an archive"),
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace('"version": 1', '"version": 3', 1), "A newer Tablescribe"),
        (lambda text: '{"record": ' + "[" * 200_000, "nested too deeply"),
        (lambda text: text.replace("Ada Lovelace", "Eve"), "a name or text that was changed"),
        (lambda text: text.replace("takes the trick", "steals the trick", 1), "was changed"),
        (signed(lambda events: events.pop(4)), "holds entry 3 where entry 2 is due"),
        (signed(lambda events: events.pop(0)), "is not the creation of this record"),
        (signed(lambda events: events.pop()), "closed, but it has no seal"),
        (signed(lambda events: events[0]["setup"].update(seats=["east", "east"])), "the same one twice"),
        (signed(lambda events: events[0].update(facts=[])), "does not fit the record before it"),
        (signed(lambda events: events[1].update({"$type": "teleported"})), "may come from a newer"),
        (signed(lambda events: events[0]["setup"].update(edition={"deck": 7})), "do not make sense"),
        (signed(lambda events: events[0]["setup"]["edition"].update(x=nested(200))), "nested too deeply"),
        (
            signed(lambda events: events.insert(1, {"$type": "revised", "fork": 0, "base": {}, "tail": []})),
            "never had",
        ),
    ],
)
def test_an_archive_that_would_not_open_is_refused_and_stores_nothing(
    elsewhere, other_app, sound_archive, spoil, said
):
    response = send(elsewhere, spoil(sound_archive))
    assert problem(response)[0] in (400, 413)
    assert said in response.json["detail"]
    assert not other_app.database.events.max_notification_id()
    assert other_app.database.query("SELECT * FROM tablescribe_texts") == []


def test_an_open_record_whose_question_cannot_be_asked_is_refused(api, elsewhere):
    forgery = forged(archive_of(api.high_card()), unknown_step)
    assert verified(forgery).verified
    assert problem(send(elsewhere, json.dumps(forgery))) == (400, "archive.unopenable")


def test_an_oversized_archive_is_refused(elsewhere):
    assert problem(send(elsewhere, bytes(archive_format.MAX_ARCHIVE_BYTES + 1))) == (413, "archive.too-large")


def test_a_server_open_to_a_network_imports_only_for_its_admin(database_url, sound_archive):
    with closing(Tablescribe(Settings(database_url, admin_key=ADMIN_KEY, exposed=True))) as app:
        api = Api(create_app(app).test_client())
        assert problem(api.call("post", "/archives", data=sound_archive)) == (401, "key.needed")
        assert ok(send(api, sound_archive))["stored"]
