import re

from tests.archives import archive_of, verified
from tests.callers import ok, problem
from tests.judged import TOO_WEAK_TO_EXPEL, at_the_table, correct, dispute, history, id_of, lancaster, rule


def test_the_desk_has_the_verdict_the_rule_the_legal_moves_and_earlier_rulings(api):
    record = lancaster(api, TOO_WEAK_TO_EXPEL, "blue county c 1")
    first, second = (
        dispute(record, id_of(record, line), "judge") for line in (TOO_WEAK_TO_EXPEL, "blue county c")
    )
    rule(record, second, {"kind": "warning", "seat": "blue"}, rule="l3.6", reason="Count first.")
    desk = record.get(f"{first}/desk", "judge")
    assert (desk["dispute"]["entry"]["verdict"], list(desk["rules"])) == ("illegal", ["L3.6"])
    assert desk["before"]["n"] + 1 == desk["after"]["n"] == desk["dispute"]["entry"]["frame"]
    assert "red county b 1" in desk["instead"] and TOO_WEAK_TO_EXPEL not in desk["instead"]
    assert [(one["orders"], one["reason"]) for one in desk["precedents"]] == [
        (["Blue is warned"], "Count first.")
    ]
    assert desk["offences"] == []


def test_the_desk_says_what_each_seat_knew_what_was_seen_since_and_who_entered_it(api):
    record = at_the_table(api)
    correct(record, "amend", 3, "north play 9", "owner")
    desk = record.get(f"{dispute(record, 3)}/desk", "judge")
    assert {one["seat"]: one["secrets"] for one in desk["knew"]} == {
        "north": ["North Hand: 1 and 9"],
        "east": ["East Hand: 5 and 6"],
    }
    assert [piece["face"] for piece in desk["knew"][1]["frame"]["table"]["zones"]["north-hand"]] == ["?", "?"]
    assert [(one["entry"]["line"], one["seen_by"]) for one in desk["since"][:3]] == [
        ("north play 9", ["north"]),
        ("east play 5", ["north", "east"]),
        ("north roll = 3", ["north", "east"]),
    ]
    assert [(one["kind"], one["by"].partition(".")[0]) for one in desk["provenance"]] == [
        ("played", "scribe"),
        ("amend", "owner"),
    ]


def test_a_judges_look_at_the_desk_is_recorded_for_all_to_see_but_disputing_is_no_look(api):
    record = at_the_table(api)
    path = dispute(record, 3, "judge")

    def looks():
        return [one["by"][:5] for one in history(record, "east") if one["kind"] == "secrets-seen"]

    assert "judge" not in looks()
    record.get(f"{path}/desk", "judge")
    assert "judge" in looks()


def test_a_struck_entry_keeps_its_desk(api):
    record = at_the_table(api)
    path = dispute(record, 5)
    before = record.get(f"{path}/desk", "judge")
    rule(record, path, {"kind": "rewind", "entry": 3})
    after = record.get(f"{path}/desk", "judge")
    assert [after[key] for key in ("before", "after", "since")] == [
        before[key] for key in ("before", "after", "since")
    ]
    assert after["provenance"][-1]["kind"] == "rewind"


def test_a_report_is_one_page_that_needs_nothing_else_and_keeps_text_as_text(api):
    record = at_the_table(api)
    path = dispute(record, 5, claim="<script>alert(1)</script>")
    rule(record, path, {"kind": "penalty", "seat": "north", "points": 1}, reason="Cocked die.", rule="C3")
    report = record.call("get", f"{path}/report?as=all", "judge").text
    for part in ("north roll = 3", "&lt;script&gt;", "Cocked die.", "North loses 1 point", "may roll a die"):
        assert part in report
    assert record.get()["id"] in report
    assert not re.search(r"<script|<link|src=|href=|url\(", report)


def test_a_seats_report_is_the_same_whatever_the_other_seat_holds(api):
    def report(hand):
        record = at_the_table(api, f"chance deal north 9 {hand}\nchance deal east 5 6\nnorth play {hand}")
        answer = record.call("get", f"{dispute(record, 3)}/report", "east")
        return re.sub(r"[0-9a-f-]{36,}|\.[0-9a-f]{6}|\d\d:\d\d:\d\d", "", answer.text)

    assert report(1) == report(2)
    assert "East Hand: 5 and 6" in report(1)


def test_unknown_disputes_and_entries_are_not_found(api):
    record = at_the_table(api)
    for path in ("/disputes/0", "/disputes/1/desk", "/disputes/7/report"):
        assert problem(record.call("get", path, "judge")) == (404, "dispute.unknown")
    assert problem(record.post("/disputes", "east", entry=9, claim="No.")) == (404, "entry.unknown")
    assert ok(record.call("get", "/disputes", "east"))["disputes"] == []


def test_a_removed_name_leaves_claims_rulings_reports_and_the_archive(api):
    record = at_the_table(api)
    path = dispute(record, 5, claim="Zebedee nudged the die.")
    rule(record, path, {"kind": "rewind"}, reason="Zebedee rolls again.")
    ok(record.post("/remove-name", "owner", name="Zebedee"))
    ok(record.post("/close", "owner"))
    for route in (path, f"{path}/report", "/history", "/export?format=archive"):
        answer = record.call("get", route, "owner").text
        assert "Zebedee" not in answer and "[removed] rolls again." in answer
    assert verified(archive_of(record)).fault is None


def test_a_report_names_a_freeform_game_by_its_own_title(api):
    record = api.create(game="freeform", options={"name": "Catan"}, seats=[{"id": "north"}])
    record.enter("north move builds a road")
    assert "Catan" in record.call("get", f"{dispute(record, 1, 'north')}/report", "north").text
