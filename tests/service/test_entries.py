from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tests.callers import Api, OpenRecord, ok, problem


@pytest.fixture
def table(api):
    record = api.high_card(referee="flag", chance="table")
    record.enter("chance deal north 9 2\nchance deal east 5 4")
    return record


def lines(answer):
    return [entry["line"] for entry in answer["entries"]]


def test_the_server_deals_and_each_seat_sees_only_its_own_hand(api):
    record = api.high_card()
    zones = record.get("/frames/2", by="north")["table"]["zones"]
    assert "?" not in {card["face"] for card in zones["north-hand"]}
    assert [card["face"] for card in zones["east-hand"]] == ["?", "?"]
    legal = record.get("/questions", by="north")["legal"]
    assert [offer["args"] for offer in legal] == [[card["face"]] for card in zones["north-hand"]]
    assert record.get("/questions", by="spectator")["legal"] == []


def test_a_player_may_not_supply_the_servers_dice(api):
    record = api.high_card()
    for seat in ("north", "east"):
        record.enter(record.get("/questions", by=seat)["legal"][0]["line"], by=seat)
    (winner,) = record.get("/questions")["question"]["seats"]
    assert problem(record.post("/entries", winner, text=f"{winner} roll = 6")) == (422, "chance.not-yours")
    assert record.enter(f"{winner} roll", by=winner)["entries"][0]["chance"] == "server"


def test_a_sealed_answer_shows_only_as_made_until_the_last(table):
    table.enter("north play 9", by="north")
    assert table.get("/questions", by="east")["question"]["sealed"] == {"north": None}
    assert lines(table.get("/entries?start=3", by="east")) == ["north play ?"]
    assert "north play" not in table.export("east")
    table.enter("east play 4", by="east")
    assert "north play 9" in table.export("east")


def test_sealed_answers_against_one_version_all_land(table):
    version, answers = table.version, {"north": "north play 9", "east": "east play 4"}
    with ThreadPoolExecutor() as pool:
        sent = pool.map(
            lambda seat: table.post("/entries", seat, text=answers[seat], version=version), answers
        )
    assert [response.status_code for response in sent] == [201, 201]
    assert table.get("/frames/4")["table"]["counters"] == {"points": {"north": 1}}


def test_a_write_is_stale_once_play_has_moved_on(table):
    version = table.version
    table.enter("north play 9\neast play 4")
    before = table.version
    assert problem(table.post("/entries", "north", text="north done", version=version)) == (
        409,
        "write.stale",
    )
    assert table.version == before


@pytest.mark.parametrize(
    ("text", "status", "code", "line"),
    [
        ("north play 9\neast paly 4", 400, "word.unknown", 2),
        ("north play 9\n\neast play 9", 422, "play.not-held", 3),
        ("north play 9\nnorth play 2", 422, "turn.out-of-turn", 2),
        ("# nothing", 400, "entries.none", None),
    ],
)
def test_a_batch_with_a_bad_line_names_it_and_stores_nothing(table, text, status, code, line):
    before = table.version
    response = table.post("/entries", "scribe", text=text)
    assert (*problem(response), response.json.get("line")) == (status, code, line)
    assert table.version == before


def test_a_refusal_says_what_would_be_legal(table):
    refusal = table.post("/entries", "east", text="east play 9").json
    assert [objection["rule"] for objection in refusal["objections"]] == ["C2"]
    assert refusal["instead"] == ["east play 4", "east play 5"]


def test_an_online_games_owner_learns_no_secret_from_a_refusal(api):
    record = api.high_card()
    held = {offer["args"][0] for offer in record.get("/questions", by="east")["legal"]}
    refusal = record.post("/entries", "owner", text=f"east play {min(set('123') - held)}").json
    assert "instead" not in refusal
    assert refusal["detail"].startswith("The reason depends on that seat's secrets")


def test_a_retry_adds_nothing_and_gets_the_same_answer(table):
    key = {"Idempotency-Key": "one"}
    first = ok(table.post("/entries", "north", key, text="north play 9"), 201)
    table.enter("east play 4")
    before = table.version
    assert ok(table.post("/entries", "north", key, text="north play 9"), 201) == first
    assert problem(table.post("/entries", "north", key, text="north done")) == (409, "request.key-reused")
    assert table.version == before


def test_text_implies_declining_only_for_seats_that_the_link_acts_for(table):
    table.enter("north play 9\neast play 4")
    assert problem(table.post("/entries", "east", text="east play 5")) == (422, "turn.out-of-turn")
    action = {"seat": "east", "verb": "play", "args": ["5"]}
    assert problem(table.post("/entries", "scribe", actions=[action])) == (422, "turn.out-of-turn")
    added = [(entry["line"], entry.get("implied")) for entry in table.enter("east play 5")["entries"]]
    assert added == [("north done", True), ("east play 5", None)]


def test_a_structured_action_is_the_same_as_its_line(table):
    actions = [
        {"seat": "North", "verb": "PLAY", "args": ["9"]},
        {"seat": "scribe", "verb": "note", "text": "Bold"},
    ]
    assert lines(ok(table.post("/entries", "scribe", actions=actions), 201)) == ["north play 9", "note Bold"]


def test_a_frame_as_of_a_version_never_changes(table):
    version = table.version
    frame = table.get(f"/frames/2?version={version}")
    table.enter("north play 9\neast play 4")
    assert table.get(f"/frames/2?version={version}") == frame
    assert problem(table.call("get", f"/frames/3?version={version}", "owner")) == (404, "frame.unknown")


def test_two_processes_on_one_database_see_each_others_writes(app, table):
    with closing(Tablescribe(app.settings)) as other:
        elsewhere = OpenRecord(Api(create_app(other).test_client()), table.created)
        assert elsewhere.version == table.version
        table.enter("north play 9")
        elsewhere.enter("east play 4")
    assert table.get()["length"] == 4


def test_names_and_notes_are_stored_outside_the_chain(app, api):
    record = api.create(game="high-card", seats=[{"id": "north", "player": "Ada"}, {"id": "east"}])
    record.enter("note Ada looks worried # really")
    assert record.get("/frames/3")["story"][0]["text"] == "Ada looks worried # really"
    events = app.database.events.select_notifications(None, 100)
    assert not any(b"Ada" in app.store.mapper.to_domain_event(event).body for event in events)
