import re
from uuid import UUID

import pytest

from tablescribe.domain.judging import hearing
from tests.callers import ok, problem
from tests.judged import (
    FIRST_TRICK,
    TOO_WEAK_TO_EXPEL,
    at_the_table,
    dispute,
    entries,
    id_of,
    lancaster,
    lines,
    online_after_a_trick,
    play_a_card,
    points,
    rule,
    table,
)

PENALTY = {"kind": "penalty", "seat": "east", "points": 2}
STAND = {"kind": "stand"}


def story(record, by):
    return " ".join(told["text"] for frame in record.get("/frames", by)["frames"] for told in frame["story"])


def test_a_dispute_gathers_statements_and_a_ruling_with_author_reason_and_rule(api):
    record = lancaster(api, TOO_WEAK_TO_EXPEL)
    path = dispute(record, id_of(record, TOO_WEAK_TO_EXPEL), "blue", "Too weak.")
    ok(record.post(f"{path}/statements", "scribe", seat="red", text="I miscounted."), 201)
    before = table(record)
    ruled = rule(record, path, STAND, {"kind": "warning", "seat": "red"}, reason="Found too late.")
    assert [(one["seat"], one["text"]) for one in ruled["remarks"]] == [
        ("blue", "Too weak."),
        ("red", "I miscounted."),
    ]
    (ruling,) = ruled["rulings"]
    assert (ruled["status"], ruling["by"][:5], ruling["rule"]) == ("ruled", "judge", "L3.6")
    assert lines(record)[-1] == "ruling Dispute 1 (L3.6): play stands and Red is warned. Found too late."
    assert table(record) == before
    assert problem(record.post(f"{path}/rulings", "judge", remedies=[STAND], reason="Again.")) == (
        409,
        "dispute.settled",
    )


def test_only_whoever_raised_a_dispute_withdraws_it(api):
    record = at_the_table(api)
    path = dispute(record, 5, "east")
    for by in ("north", "judge"):
        assert problem(record.post(f"{path}/withdrawals", by)) == (403, "dispute.not-yours")
    assert ok(record.post(f"{path}/withdrawals", "east"), 201)["dispute"]["status"] == "withdrawn"
    assert problem(record.post(f"{path}/appeals", "east", text="But.")) == (409, "dispute.not-ruled")


def test_the_players_can_agree_a_repair_without_a_judge(api):
    record = at_the_table(api, FIRST_TRICK)
    path = dispute(record, 4)
    repair = [{"kind": "correct", "lines": "set points north 0 east 1"}]
    proposal = ok(record.post(f"{path}/proposals", "east", remedies=repair), 201)["dispute"]["proposal"]
    assert (points(record), record.get(path, "north")["proposal"]["remedies"]) == ({"north": 1}, repair)
    ok(record.post(f"{path}/agreements", "north", proposal=proposal["version"]), 201)
    assert (points(record), record.get(path)["status"]) == ({"north": 0, "east": 1}, "agreed")


def test_an_agreed_line_that_cannot_be_carried_out_gives_no_reason_to_a_seat(api):
    record = at_the_table(api, FIRST_TRICK)
    path = dispute(record, 4)
    repair = [{"kind": "correct", "lines": "set north-hand 2 2 2"}]
    version = ok(record.post(f"{path}/proposals", "east", remedies=repair), 201)["dispute"]["proposal"][
        "version"
    ]
    assert problem(record.post(f"{path}/agreements", "north", proposal=version)) == (
        409,
        "proposal.impossible",
    )
    assert record.get(path)["proposal"]["awaited"] == ["north"]


def test_annulling_leaves_a_game_with_no_winner(api):
    record = at_the_table(api)
    rule(record, dispute(record, 8), {"kind": "annul"})
    assert record.get()["result"]["winners"] == []


def test_a_reveal_is_shown_to_that_seat_alone(api):
    record = at_the_table(api, FIRST_TRICK)
    path = dispute(record, 3)
    rule(record, path, {"kind": "reveal", "seat": "east", "what": "north-hand"})
    assert "East is shown north-hand: 1." in story(record, "east")
    assert record.get(path, "east")["rulings"][0]["effects"] == ["East is shown north-hand: 1."]
    assert record.get(path, "spectator")["rulings"][0]["effects"] == ["East is shown north-hand."]


def test_an_appeal_supersedes_a_ruling_and_lifts_its_effects_even_after_more_play(api):
    record = at_the_table(api, FIRST_TRICK)
    path = dispute(record, 4)
    rule(record, path, PENALTY)
    record.enter("north play 1\neast play 6")
    assert (
        ok(record.post(f"{path}/appeals", "east", text="Too harsh."), 201)["dispute"]["status"] == "appealed"
    )
    assert points(record)["east"] == -1
    heard = rule(record, path, {"kind": "warning", "seat": "east"})
    assert [ruling["in_force"] for ruling in heard["rulings"]] == [False, True]
    assert points(record) == {"north": 1, "east": 1}
    assert sum(line.startswith("ruling") for line in lines(record)) == 1


def test_an_upheld_ruling_stays_in_force_until_a_later_appeal_succeeds(api):
    record = at_the_table(api, FIRST_TRICK)
    path = dispute(record, 4)
    rule(record, path, {"kind": "award", "winners": ["north"]})
    for remedy, result in (({"kind": "uphold"}, ["north"]), (STAND, None)):
        ok(record.post(f"{path}/appeals", "east", text="No."), 201)
        rule(record, path, remedy)
        assert (record.get()["result"] or {}).get("winners") == result
    record.enter("north roll = 1")


def test_a_penalty_outlives_a_rewind_that_the_players_agree(api):
    record = at_the_table(api)
    rule(record, dispute(record, 8), PENALTY)
    agreed = {"remedies": [{"kind": "rewind"}], "seats": ["north", "east"]}
    ok(record.post(f"{dispute(record, 4)}/proposals", "scribe", **agreed), 201)
    assert (points(record), lines(record)[2]) == ({"east": -2}, "north play 9")


def test_the_players_cannot_agree_a_judges_ruling_away(api):
    record = at_the_table(api, FIRST_TRICK)
    ruled, other, seats = dispute(record, 4), dispute(record, 3), ["north", "east"]
    rule(record, ruled, {"kind": "annul"})
    ok(record.post(f"{ruled}/appeals", "east", text="No."), 201)
    for path, remedy in ((ruled, STAND), (other, {"kind": "rewind"})):
        assert problem(record.post(f"{path}/proposals", "scribe", remedies=[remedy], seats=seats)) == (
            409,
            "ruling.binding",
        )
    assert record.get()["result"]["winners"] == []


def test_a_scribe_cannot_undo_a_ruling_as_a_slip(api):
    record = at_the_table(api)
    rewound = rule(record, dispute(record, 8), {"kind": "rewind"}, PENALTY)["rulings"][0]["revisions"][0]
    removal = record.post("/corrections", "scribe", kind="remove", entry=id_of(record, "penalty"))
    assert problem(removal) == (409, "correction.ruling")
    assert problem(record.post("/corrections", "scribe", kind="reverse", revision=rewound)) == (
        403,
        "link.role",
    )


def test_a_rewind_is_previewed_with_what_cannot_be_unseen_and_can_be_reversed_after_further_moves(api):
    record = at_the_table(api)
    before, position, path = entries(record), table(record), dispute(record, 4)
    preview = ok(record.post(f"{path}/rulings/preview", "judge", remedies=[{"kind": "rewind"}]))
    assert [trace["entry"]["id"] for trace in preview["struck"]] == [4, 5, 6, 7, 8]
    assert {"seats": ["east"], "text": "9 in Played"} in preview["struck"][0]["learnt"]
    assert "East and North cannot unsee" in preview["warnings"][0]
    (rewound,) = rule(record, path, {"kind": "rewind"})["rulings"][0]["revisions"]
    record.enter("east play 6\nnorth roll = 6")
    reversal = ok(record.post("/corrections", "judge", kind="reverse", revision=rewound), 201)
    assert table(record) == position
    assert [one | {"version": 0} for one in entries(record)] == [one | {"version": 0} for one in before]
    ok(record.post("/corrections", "judge", kind="reverse", revision=reversal["receipt"]["version"]), 201)
    assert lines(record)[-2:] == ["east play 6", "north roll = 6"]


def played_out(record):
    """Every seat takes its first legal action to the end, and the lines are given."""
    while question := record.get("/questions")["question"]:
        play_a_card(record, question["seats"][0])
    return [line for line in lines(record) if not line.startswith("ruling")]


def draws(app, record):
    return [drawn for placed in app.store.history(UUID(record.id)).entries() for drawn in placed.entry.draws]


def test_a_rewind_that_keeps_the_dice_gives_the_same_draws_again_and_a_re_roll_uses_new_numbers(api, app):
    record = api.high_card()
    first, drawn = played_out(record), draws(app, record)
    rule(record, dispute(record, 1), {"kind": "rewind", "keep_dice": True})
    assert (played_out(record), draws(app, record)) == (first, drawn)
    assert app.store.record(UUID(record.id)).kept == ()
    rule(record, dispute(record, id_of(record, "chance")), {"kind": "rewind", "keep_dice": False})
    played_out(record)
    assert [one.first for one in draws(app, record)] == [one.first + 6 for one in drawn]


def test_a_preview_of_a_re_roll_shows_no_future_draw(api):
    record, _ = online_after_a_trick(api)
    remedies = [{"kind": "rewind", "keep_dice": False}]
    preview = ok(record.post(f"{dispute(record, 1)}/rulings/preview", "judge", remedies=remedies))
    assert preview["frame"]["table"]["question"]["seats"] == ["chance"]


def test_a_ruled_record_exports_and_imports_to_the_same_position_result_and_text(api):
    record = at_the_table(api)
    rule(record, dispute(record, 8), {"kind": "rewind"}, {"kind": "reveal", "seat": "east", "what": "points"})
    repair = {"kind": "correct", "lines": "set points north 4"}
    rule(
        record, dispute(record, 5), repair, PENALTY, {"kind": "award", "winners": ["north"]}, reason="See #3."
    )
    again = api.create(text=record.export())
    assert (table(again), again.export()) == (table(record), record.export())
    assert points(again) == {"north": 4, "east": -1}


def test_a_closed_record_can_be_argued_about_but_its_play_needs_it_reopened(api):
    record = at_the_table(api)
    assert record.post("/close", "owner").status_code < 300
    path, before = dispute(record, 8), lines(record)
    ok(record.post(f"{path}/statements", "north", text="I saw it."), 201)
    assert ok(record.post(f"{path}/rulings/preview", "judge", remedies=[PENALTY]))["scores"]
    refusals = [
        record.post(f"{path}/rulings", "judge", remedies=[one], reason="So.")
        for one in (PENALTY, {"kind": "rewind"})
    ]
    for refusal in (*refusals, record.post("/corrections", "scribe", kind="remove", entry=8)):
        assert (problem(refusal), "Reopen" in refusal.text) == ((409, "record.closed"), True)
    assert rule(record, path, STAND)["status"] == "ruled"
    assert lines(record) == before


def test_private_words_and_a_corrections_secret_lines_reach_no_other_link(api):
    record = api.create(game="lancaster", seats=[{"id": seat} for seat in ("blue", "red", "green")])
    path = dispute(record, 1, "blue", "I hold 471 gold.", private=True)
    rule(record, path, {"kind": "correct", "lines": "set gold blue 471"})
    routes = (path, "/disputes", f"{path}/report", "/history", "/frames", "/export", "/stream?since=1")
    for by, is_told in (("red", False), ("spectator", False), ("scribe", True)):
        answers = [record.call("get", route, by).text for route in routes]
        assert [bool(re.search(r" 471\b", answer)) for answer in answers] == [is_told] * len(routes)
    assert record.get(path, "blue")["remarks"][0]["text"] == "I hold 471 gold."


@pytest.mark.parametrize(
    "remedy",
    [
        {"kind": "reveal", "seat": "east", "what": "north-hand"},
        {"kind": "correct", "lines": "set points east 1"},
    ],
)
def test_a_seat_cannot_preview_a_remedy_that_turns_on_secrets(api, remedy):
    record = at_the_table(api, FIRST_TRICK)
    assert problem(record.post(f"{dispute(record, 3)}/rulings/preview", "east", remedies=[remedy])) == (
        403,
        "link.viewpoint",
    )


@pytest.mark.parametrize(
    ("remedies", "expected"),
    [
        ([], (400, "request.invalid")),
        ([{"kind": "penalty", "seat": "east"}], (400, "request.invalid")),
        ([{"kind": "stand", "seat": "east"}], (400, "request.invalid")),
        ([{"kind": "warning", "seat": "west"}], (400, "word.unknown")),
        ([{"kind": "reveal", "seat": "east", "what": "nothing"}], (400, "word.unknown")),
        ([{"kind": "correct", "lines": "check north-hand 1"}], (400, "remedy.lines")),
        ([PENALTY, {"kind": "correct", "lines": "set deck 1"}], (422, "repair.impossible")),
        ([STAND, {"kind": "rewind"}], (400, "remedy.clash")),
        ([{"kind": "rewind", "entry": 99}], (404, "entry.unknown")),
        ([{"kind": "uphold"}], (409, "dispute.not-ruled")),
    ],
)
def test_a_bad_ruling_names_its_cause_and_changes_nothing(api, remedies, expected):
    record = at_the_table(api)
    path, before = dispute(record, 5), lines(record)
    assert problem(record.post(f"{path}/rulings", "judge", remedies=remedies, reason="So.")) == expected
    assert (lines(record), record.get(path)["status"]) == (before, "open")


TERMS = {"remedies": [STAND], "reason": "So."}
SLIP = {"kind": "remove", "entry": 5}


@pytest.mark.parametrize(
    ("route", "body", "barred"),
    [
        ("/corrections", SLIP, "east spectator"),
        ("/corrections/preview", SLIP, "east spectator"),
        ("/take-back?seat=north", None, "east judge spectator"),
        ("/take-back", {"seat": "north"}, "east judge spectator"),
        ("/history?as=north", None, "east spectator"),
        ("/audit", None, "east spectator"),
        ("/audit", {"edition": ""}, "east spectator"),
        ("/disputes?as=all", None, "east spectator"),
        ("/disputes", {"entry": 5, "claim": "No."}, "spectator"),
        ("/disputes", {"entry": 5, "claim": "No.", "seat": "north"}, "east judge"),
        ("/disputes/1?as=all", None, "east spectator"),
        ("/disputes/1/desk", None, "east spectator"),
        ("/disputes/1/report?as=all", None, "east spectator"),
        ("/disputes/1/statements", {"text": "No."}, "spectator"),
        ("/disputes/1/appeals", {"text": "No."}, "spectator"),
        ("/disputes/1/withdrawals", {}, "north spectator"),
        ("/disputes/1/proposals", TERMS, "judge spectator"),
        ("/disputes/1/agreements", {"proposal": 1}, "judge spectator"),
        ("/disputes/1/declines", {}, "judge spectator"),
        ("/disputes/1/rulings", TERMS, "east scribe spectator"),
        ("/disputes/1/rulings/preview", TERMS, "spectator"),
    ],
)
def test_each_route_turns_away_the_links_that_may_not_use_it(api, route, body, barred):
    record = at_the_table(api)
    dispute(record, 5)
    version, method = record.version, "get" if body is None else "post"
    for by in (None, *barred.split()):
        assert record.call(method, route, by, json=body).status_code == (403 if by else 401)
    assert record.version == version


def test_a_seat_that_uses_up_the_disputes_cannot_stop_the_judge_from_ruling(api, monkeypatch):
    monkeypatch.setattr(hearing, "MAX_DISPUTES", hearing.KEPT_FOR_OFFICIALS + 1)
    record = at_the_table(api)
    dispute(record, 3, "east")
    assert problem(record.post("/disputes", "east", entry=3, claim="Again.")) == (413, "dispute.too-many")
    assert rule(record, dispute(record, 4, "judge"), {"kind": "warning", "seat": "east"})["status"] == "ruled"


def test_only_a_judge_changes_a_result_that_a_judge_settled(api):
    record = at_the_table(api)
    rule(record, dispute(record, 3), {"kind": "annul"})
    note = record.enter("note Afterwards.")["entries"][0]["id"]
    path, award = dispute(record, 4), {"kind": "award", "winners": ["north"]}
    for attempt in (
        record.post(f"{path}/proposals", "scribe", seats=["north", "east"], remedies=[award]),
        record.post("/entries", "scribe", text="set winner north"),
        record.post("/corrections", "scribe", kind="insert", entry=note, text="set winner north"),
    ):
        assert problem(attempt) == (409, "ruling.binding")
    rule(record, path, award)
    assert table(record)["result"]["winners"] == ["north"]
