from uuid import UUID

import pytest

from tablescribe.service.storage import mapping
from tests.archives import archive_of, verified
from tests.callers import ok, problem
from tests.judged import (
    FIRST_TRICK,
    TOO_WEAK_TO_EXPEL,
    at_the_table,
    correct,
    dispute,
    entries,
    history,
    id_of,
    lancaster,
    lines,
    online_after_a_trick,
    play_a_card,
    points,
    rule,
    table,
)


def test_an_illegal_move_at_a_real_table_is_flagged_and_the_rest_still_records_and_replays(api):
    record = lancaster(api, TOO_WEAK_TO_EXPEL, "blue county b 1")
    record.enter("set winner red")
    (illegal,) = [entry for entry in entries(record) if entry["verdict"] == "illegal"]
    assert [objection["rule"] for objection in illegal["objections"]] == ["L3.6"]
    assert illegal["frame"] < record.get()["length"]
    assert record.get("/frames?limit=1000", "spectator")["frames"][-1]["table"]["result"]["winners"] == [
        "red"
    ]


def test_a_correction_recomputes_scores_and_result_and_keeps_ids_dice_authors_and_times(api):
    record = at_the_table(api)
    before = entries(record)
    assert record.get()["result"]["winners"] == ["east"]
    correct(record, "amend", id_of(record, "north roll"), "north roll = 6", "judge")
    after = entries(record)
    assert points(record) == {"north": 2, "east": 2}
    assert record.get()["result"]["winners"] == ["north", "east"]
    kept = ("id", "by", "at", "outcome")
    assert [[one[key] for key in kept] for one in after[5:]] == [
        [one[key] for key in kept] for one in before[5:]
    ]
    assert (after[4]["id"], after[4]["by"].partition(".")[0]) == (before[4]["id"], "judge")


def test_a_slip_is_marked_differently_from_an_illegal_play_and_its_flag_is_worked_out_again(api):
    record = lancaster(api, TOO_WEAK_TO_EXPEL)
    assert (entries(record)[-1]["verdict"], "corrected" in entries(record)[-1]) == ("illegal", False)
    changes = correct(record, "amend", id_of(record, "blue county a"), "blue county b 1")
    slip, later = entries(record)[-2:]
    assert (slip["verdict"], slip["corrected"]) == ("legal", True)
    assert (later["verdict"], "corrected" in later) == ("legal", False)
    verdicts = [
        (one["before"]["entry"]["verdict"], one["after"]["entry"]["verdict"]) for one in changes["redecided"]
    ]
    assert verdicts == [("legal", "legal"), ("illegal", "legal")]


def test_a_preview_names_the_entries_that_stop_making_sense_and_stores_nothing(api):
    record = at_the_table(api)
    version, body = record.version, {"kind": "amend", "entry": 3, "text": "north play 1"}
    preview = ok(record.post("/corrections/preview", "scribe", **body))
    assert [one["entry"]["line"] for one in preview["misfits"]][:2] == ["north roll = 3", "north play 1"]
    assert preview["misfits"][1]["objections"][0]["rule"] == "C2"
    assert problem(record.post("/corrections", "scribe", **body)) == (409, "correction.misfits")
    assert record.version == version
    applied = ok(record.post("/corrections", "scribe", **body, strike=True, version=preview["version"]), 201)
    assert record.version == version + 1 == applied["receipt"]["version"]
    assert applied["changes"]["frame"]["table"] == preview["frame"]["table"] == table(record)


def test_a_correction_previewed_before_play_moved_on_is_stale(api):
    record = at_the_table(api, FIRST_TRICK)
    body = {"kind": "amend", "entry": 4, "text": "east play 6"}
    version = ok(record.post("/corrections/preview", "scribe", **body))["version"]
    record.enter("north roll = 2")
    assert problem(record.post("/corrections", "scribe", **body, version=version)) == (409, "write.stale")


def test_inserting_a_missed_line_and_removing_it_work_out_implied_declining_again(api):
    record = at_the_table(api, f"{FIRST_TRICK}north play 1\neast play 6")
    assert lines(record)[4] == "north done"
    correct(record, "insert", id_of(record, "north play 1"), "north roll = 6")
    assert lines(record)[4:] == ["north roll = 6", "north play 1", "east play 6"]
    correct(record, "remove", id_of(record, "north roll"))
    assert [(one["line"], one.get("implied")) for one in entries(record)[4:6]] == [
        ("north done", True),
        ("north play 1", None),
    ]
    assert points(record) == {"north": 1, "east": 1}


def test_implied_declining_keeps_its_id_and_cannot_be_removed_alone(api):
    record = at_the_table(api, f"{FIRST_TRICK}north play 1")
    correct(record, "amend", 4, "east play 6")
    assert [entry["id"] for entry in entries(record)] == [1, 2, 3, 4, 5, 6]
    assert problem(record.post("/corrections", "scribe", kind="remove", entry=5)) == (
        409,
        "correction.implied",
    )


def test_a_stretch_is_removed_at_once_but_not_backwards_or_by_an_amendment(api):
    record = at_the_table(api, f"{FIRST_TRICK}note One.\nnote Two.\nnorth roll = 3")
    before = lines(record)
    for wrong in ({"kind": "remove", "through": 4}, {"kind": "amend", "through": 6, "text": "note Three."}):
        assert problem(record.post("/corrections", "scribe", entry=5, **wrong))[1] == "correction.through"
    assert record.post("/corrections", "scribe", kind="remove", entry=5, through=6).status_code == 201
    assert lines(record) == [*before[:4], before[6]]


def test_notes_and_disputes_stay_with_their_entry_when_it_moves_changes_or_is_struck(api):
    record = at_the_table(api, f"{FIRST_TRICK}north roll = 3\nnote A cocked die.\nnorth play 1")
    path = dispute(record, roll := id_of(record, "north roll"))
    correct(record, "insert", 3, "note Cut first.")
    correct(record, "amend", roll, "north roll = 4")
    assert lines(record)[5:7] == ["north roll = 4", "note A cocked die."]
    assert [record.get(path)["entry"][key] for key in ("line", "frame")] == ["north roll = 4", 6]
    correct(record, "remove", roll)
    assert "note A cocked die." not in lines(record)
    assert [entry["line"] for entry in history(record)[-1]["struck"]] == [
        "north roll = 4",
        "note A cocked die.",
    ]
    assert (record.get(path)["struck"], record.get(path)["entry"]["line"]) == (True, "north roll = 4")


def test_a_kept_outcome_that_no_longer_fits_is_named(api):
    record = at_the_table(api, FIRST_TRICK)
    preview = ok(
        record.post("/corrections/preview", "scribe", kind="amend", entry=1, text="chance deal north 5 9")
    )
    first = preview["misfits"][0]
    assert (first["entry"]["line"], first["objections"][0]["code"]) == (
        "chance deal east 5 6",
        "chance.unavailable",
    )


def test_an_enforcing_record_takes_no_illegal_correction_and_strikes_what_one_makes_illegal(api):
    record = lancaster(api, "red county b 1", referee="enforce")
    last = id_of(record, "red county b")
    assert (
        record.post("/corrections", "scribe", kind="amend", entry=last, text=TOO_WEAK_TO_EXPEL).status_code
        == 422
    )
    changes = correct(record, "amend", last - 1, "blue county b 1", strike=True)
    assert [one["objections"][0]["rule"] for one in changes["misfits"]] == ["L3.6"]
    assert {entry["verdict"] for entry in entries(record)} == {"legal"}


def test_a_correction_keeps_the_servers_draws_and_never_makes_a_new_one(api, app):
    record, roller = online_after_a_trick(api)
    record.enter(f"{roller} done", roller)
    declined = entries(record)[-1]["id"]
    for text, code in ((f"{roller} roll", "correction.new-draw"), (f"{roller} roll = 6", "chance.not-yours")):
        assert problem(
            record.post("/corrections/preview", "judge", kind="amend", entry=declined, text=text)
        ) == (422, code)
    before = [placed.entry.draws for placed in app.store.history(UUID(record.id)).entries()]
    correct(record, "insert", 1, "note Shuffled well.")
    after = app.store.history(UUID(record.id))
    assert [placed.entry.draws for placed in after.entries(1)] == before
    assert after.record.next_draw == 4


def test_removing_a_server_roll_is_no_way_to_roll_again(api):
    record, roller = online_after_a_trick(api)
    rolls = set()
    for _ in range(8):
        (rolled,) = record.enter(f"{roller} roll", roller)["entries"]
        rolls.add(rolled["line"])
        correct(record, "remove", rolled["id"])
    assert len(rolls) == 1


def test_a_scribe_who_fell_behind_marks_a_gap_and_states_the_position(api):
    record = at_the_table(api, FIRST_TRICK)
    record.enter("gap\nset points north 2 east 1")
    correct(record, "amend", 4, "east play 6")
    assert (lines(record)[-2], points(record)) == ("gap", {"north": 2, "east": 1})


def test_a_replay_shows_the_main_line_and_the_full_history_shows_everything(api):
    record = at_the_table(api)
    correct(record, "amend", 5, "north roll = 6", reason="Misread the die.")
    rule(record, dispute(record, 8), {"kind": "rewind"})
    assert [line for line in lines(record) if "roll =" in line] == ["north roll = 6"]
    told = history(record, "spectator")
    assert [one["version"] for one in told] == list(range(1, record.version + 1))
    rolls = [
        (past["entry"]["line"], past["fate"])
        for one in told
        for past in one.get("entries", ())
        if past["entry"]["verb"] == "roll"
    ]
    assert rolls == [("north roll = 3", "amended"), ("east roll = 6", "struck"), ("north roll = 6", "counts")]
    (amendment,) = [one for one in told if one["kind"] == "amend"]
    assert (amendment["said"], amendment["by"].partition(".")[0]) == ("Misread the die.", "scribe")
    assert record.get("/history?after=3&limit=2", "spectator")["happenings"] == told[3:5]


def test_a_struck_entry_keeps_its_audience(api):
    record = at_the_table(api, "chance deal north 1 9\nchance deal east 5 6\nnorth play 9")
    rule(record, dispute(record, 1), {"kind": "rewind"})

    def struck(by):
        return [entry["line"] for one in history(record, by) for entry in one.get("struck", ())]

    assert struck("east") == ["chance deal north ? ?", "chance deal east 5 6", "north play ?"]
    assert struck("north") == ["chance deal north 1 9", "chance deal east ? ?", "north play 9"]


def test_rolls_are_stored_as_outcomes_so_a_revised_record_replays_with_the_generator_off(api, monkeypatch):
    record, roller = online_after_a_trick(api)
    record.enter(f"{roller} roll", roller)
    play_a_card(record, "north")
    before = table(record)
    monkeypatch.setattr("tablescribe.domain.table.chance.draw_from", None)
    correct(record, "insert", 1, "note Decided again.")
    assert table(record) == before
    assert len(record.get("/frames", "scribe")["frames"]) == 8


def test_a_preview_by_a_judge_is_a_recorded_look(api):
    record = at_the_table(api)
    ok(record.post("/corrections/preview", "judge", kind="remove", entry=5))
    assert [history(record, "east")[-1]["kind"], history(record)[-1]["by"][:5]] == ["secrets-seen", "judge"]


def test_a_repeated_correction_is_stored_once(api):
    record = at_the_table(api)
    body = {"kind": "insert", "entry": 3, "text": "note Once.", "headers": {"Idempotency-Key": "k"}}
    assert ok(record.post("/corrections", "scribe", **body), 201) == ok(
        record.post("/corrections", "scribe", **body), 201
    )
    assert lines(record).count("note Once.") == 1


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"kind": "amend", "entry": 3}, (400, "correction.lines")),
        ({"kind": "remove", "entry": 3, "text": "north play 1"}, (400, "correction.lines")),
        ({"kind": "amend", "entry": 3, "text": "north plya 1"}, (400, "word.unknown")),
        ({"kind": "amend", "entry": 3, "text": "north play 2"}, (422, "play.not-held")),
        ({"kind": "remove", "entry": 99}, (404, "entry.unknown")),
        ({"kind": "remove"}, (400, "request.invalid")),
        ({"kind": "reverse", "revision": 2}, (404, "revision.unknown")),
        ({"kind": "reverse", "revision": 999}, (404, "revision.unknown")),
    ],
)
def test_a_bad_correction_names_its_cause_and_stores_nothing(api, body, expected):
    record = at_the_table(api)
    version = record.version
    assert problem(record.post("/corrections", "scribe", **body)) == expected
    assert record.version == version


def many_dice(record):
    return record.enter("north roll 20d6", "north")["entries"][0]["outcome"]


def test_reversing_a_correction_is_no_way_to_roll_again(api):
    record = api.create(game="freeform", seats=[{"id": "north"}])
    record.enter("note Ready.")
    correct(record, "amend", 1, "note Steady.")
    amended, rolled = record.version, many_dice(record)
    ok(record.post("/corrections", "scribe", kind="reverse", revision=amended), 201)
    assert many_dice(record) == rolled
    ok(record.post("/close", "owner"))
    assert verified(archive_of(record)).fault is None


def test_reversing_a_second_roll_does_not_make_it_the_next(api):
    record = api.create(game="freeform", seats=[{"id": "north"}])
    first = many_dice(record)
    ruled = rule(record, dispute(record, 1, "judge"), {"kind": "rewind", "keep_dice": False})
    second = many_dice(record)
    ok(
        record.post("/corrections", "judge", kind="reverse", revision=ruled["rulings"][0]["revisions"][0]),
        201,
    )
    assert many_dice(record) not in (first, second)


def test_a_long_revision_is_decoded_once_for_all_its_frames(api, monkeypatch):
    record = api.create(game="freeform", seats=[{"id": "north"}])
    record.enter("north move waits\n" * 300)
    correct(record, "remove", 1)
    record.get("/frames/1")
    sizes, read_body = [], mapping.read_body
    monkeypatch.setattr(mapping, "read_body", lambda body: sizes.append(len(body)) or read_body(body))
    assert [record.get(f"/frames/{n}")["entry"]["id"] for n in (50, 250)] == [51, 251]
    assert max(sizes, default=0) < 10_000
