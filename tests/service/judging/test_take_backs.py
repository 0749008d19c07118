import pytest

from tests.callers import ok, problem
from tests.judged import (
    FIRST_TRICK,
    at_the_table,
    dispute,
    history,
    lancaster,
    lines,
    online_after_a_trick,
    play_a_card,
    rule,
)


def test_a_seat_takes_back_its_own_sealed_answer_alone_and_leaves_a_trace(api):
    record = api.high_card()
    played = play_a_card(record, "north")
    assert record.get("/take-back", "north")["obstacle"] == ""
    assert ok(record.post("/take-back", "north", reason="Wrong card."), 201)["done"]
    assert record.get("/questions", "east")["question"]["seats"] == ["north", "east"]
    trace = history(record, "east")[-1]
    assert (trace["kind"], trace["said"], trace["by"]) == ("take-back", "Wrong card.", played["by"])
    assert [entry["line"] for entry in trace["struck"]] == ["north play ?"]


def test_a_scribe_takes_back_an_open_move_for_the_seat_that_they_name(api):
    record = lancaster(api, "note Hasty.")
    assert problem(record.post("/take-back", "scribe")) == (400, "seat.missing")
    ok(record.post("/take-back", "scribe", seat="blue"), 201)
    assert lines(record)[-1] == "red county c 2"


@pytest.mark.parametrize(
    ("later", "seat", "obstacle"),
    [
        ("", "north", "Another seat has answered since."),
        ("", "east", "It revealed something."),
        ("north roll = 2", "north", "It rolled or drew something."),
        ("north done\nset points east 1", "north", "The position has been ruled on or repaired since."),
    ],
)
def test_undoing_past_another_seat_a_reveal_or_a_roll_needs_consent(api, later, seat, obstacle):
    record = at_the_table(api, FIRST_TRICK + later)
    version = record.version
    assert record.get("/take-back", seat)["obstacle"] == obstacle
    assert problem(record.post("/take-back", seat)) == (409, "take-back.needs-consent")
    assert record.version == version


def asked_after_a_roll(api):
    record, roller = online_after_a_trick(api)
    (rolled,) = record.enter(f"{roller} roll", roller)["entries"]
    asked = ok(record.post("/take-back", roller, ask=True, reason="A mis-tap."), 201)
    assert not asked["done"]
    return record, roller, "east" if roller == "north" else "north", rolled, f"/disputes/{asked['dispute']}"


def test_with_consent_it_is_taken_back_and_the_history_shows_who_why_and_what_was_struck(api):
    record, roller, other, rolled, path = asked_after_a_roll(api)
    proposal = record.get(path, other)["proposal"]
    assert proposal["awaited"] == [other]
    assert problem(record.post("/take-back", roller, ask=True)) == (409, "take-back.pending")
    ok(record.post(f"{path}/agreements", roller, proposal=proposal["version"]), 201)
    assert problem(
        record.post(f"{path}/agreements", roller, proposal=proposal["version"], seats=[other])
    ) == (403, "link.seat")
    assert lines(record)[-1] == rolled["line"]
    preview = ok(record.post(f"{path}/rulings/preview", other, remedies=proposal["remedies"]))
    assert preview["struck"][0]["learnt"] == [
        {"seats": ["north", "east"], "text": f"what came up: {rolled['outcome'][0]}"}
    ]
    agreed = ok(record.post(f"{path}/agreements", other, proposal=proposal["version"]), 201)
    assert agreed["dispute"]["status"] == "agreed"
    told = {one["kind"]: one for one in history(record, "spectator")}
    assert (told["take-back"]["said"], told["take-back"]["struck"][0]["line"]) == (
        "A mis-tap.",
        rolled["line"],
    )
    assert [told[kind]["by"].partition(".")[0] for kind in ("disputed", "agreed")] == [roller, other]
    assert record.enter(f"{roller} roll", roller)["entries"][0]["outcome"] == rolled["outcome"]


def test_a_declined_take_back_changes_nothing_until_a_judge_allows_it(api):
    record, _, other, rolled, path = asked_after_a_roll(api)
    version = record.get(path)["proposal"]["version"]
    ok(record.post(f"{path}/declines", other), 201)
    assert problem(record.post(f"{path}/agreements", other, proposal=version)) == (409, "proposal.changed")
    assert rolled["line"] in lines(record)
    rule(record, path, {"kind": "rewind"})
    assert rolled["line"] not in lines(record)


def test_a_seat_that_has_not_acted_has_nothing_to_take_back(api):
    assert problem(api.high_card().post("/take-back", "east")) == (409, "take-back.nothing")


def test_a_request_cannot_be_kept_and_accepted_once_play_has_moved_on(api):
    record, roller, other, rolled, path = asked_after_a_roll(api)
    play_a_card(record, roller)
    played = play_a_card(record, other)
    proposal = record.get(path, other)["proposal"]
    assert proposal["awaited"] == ["north", "east"]
    agreed = ok(record.post(f"{path}/agreements", other, proposal=proposal["version"]), 201)
    assert agreed["dispute"]["proposal"]["awaited"] == [roller]
    assert lines(record)[-1] == played["line"]
    ok(record.post(f"{path}/agreements", roller, proposal=proposal["version"]), 201)
    assert rolled["line"] not in lines(record)


def test_consent_to_let_play_stand_outlasts_further_play(api):
    record = at_the_table(api, FIRST_TRICK)
    path = dispute(record, 3)
    proposed = ok(record.post(f"{path}/proposals", "north", remedies=[{"kind": "stand"}]), 201)["dispute"]
    record.enter("north roll = 2")
    agreed = record.post(f"{path}/agreements", "east", proposal=proposed["proposal"]["version"])
    assert ok(agreed, 201)["dispute"]["status"] == "agreed"


def test_an_answer_that_was_itself_taken_back_has_still_been_seen(api):
    record = lancaster(api)
    ok(record.post("/take-back", "blue"), 201)
    assert record.get("/take-back", "red")["obstacle"] == "Another seat has answered since."
