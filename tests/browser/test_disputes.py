"""Corrections, disputes and the judge's desk, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_accessible, press, visit
from tests.callers import ok
from tests.judged import TOO_WEAK_TO_EXPEL, dispute, id_of, lancaster, lines, points, rule


def at(record, path, by):
    return f"/records/{record.id}{path}#token={record.tokens[by]}"


def test_an_illegal_move_goes_through_dispute_and_ruling_to_the_corrected_score(new_page, server, tmp_path):
    record = lancaster(server.api, "set points red 5", TOO_WEAK_TO_EXPEL)
    player = visit(new_page(viewport=PHONE), at(record, "", "blue"))
    expect(player.locator(".story-detail")).to_contain_text("Expelling takes 2 or more")
    press(player, "Dispute")
    player.get_by_label("Your claim").fill("<b>Too weak</b> to expel me.")
    press(player, "Open the dispute")
    expect(player.locator(".thread")).to_contain_text("<b>Too weak</b> to expel me.")
    expect(player.get_by_text("Open the desk")).to_have_count(0)

    judge = visit(new_page(), at(record, "/disputes", "judge"))
    judge.get_by_role("link", name="Dispute 1").click()
    press(judge, "Open the desk")
    expect(judge.get_by_role("region", name="verdict")).to_contain_text("red county b 1")
    expect(judge.get_by_label("Board before the entry").locator("[data-piece]").first).to_be_visible()
    judge.get_by_label("Score penalty", exact=True).check()
    judge.get_by_label("Points", exact=True).fill("2")
    expect(judge.locator(".score-changes")).to_have_text("Red points: 5 → 3")
    assert points(record)["red"] == 5
    assert_accessible(judge)
    judge.get_by_role("textbox", name="Reason").fill("It stands, at a price.")
    press(judge, "Give the ruling")
    expect(judge.locator(".ruling")).to_contain_text("Red loses 2 points.")

    expect(player.locator(".ruling")).to_contain_text("It stands, at a price.")
    assert_accessible(player)
    visit(player, at(record, "", "blue"))
    expect(player.get_by_role("row", name="Red")).to_contain_text("3")

    with judge.expect_download() as download:
        press(judge, "Report with secrets")
    download.value.save_as(report := tmp_path / "report.html")
    offline = new_page(offline=True)
    offline.goto(report.as_uri())
    expect(offline.get_by_text("It stands, at a price.").first).to_be_visible()
    assert offline.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True, True]


def test_a_scribe_previews_a_slip_and_one_switch_shows_the_full_history_and_reverses_it(page, server):
    record = lancaster(server.api, TOO_WEAK_TO_EXPEL)
    visit(page, at(record, f"?entry={id_of(record, 'blue county a')}", "scribe"))
    press(page, "Correct a slip")
    page.get_by_label("What really happened").fill("blue county b 1")
    press(page, "Preview")
    expect(page.locator(".changes")).to_contain_text("2 entries read differently")
    assert "blue county a 1" in lines(record)
    assert_accessible(page)
    press(page, "Apply")
    expect(page.locator(".story")).to_contain_text("Slip corrected")
    expect(page.get_by_text("blue county a 1")).to_have_count(0)

    press(page, "Full history")
    expect(page.locator("[data-fate=amended]")).to_contain_text("blue county a 1")
    assert_accessible(page)
    page.locator("[data-fate=amended]").click()
    expect(page.get_by_label("Board after the entry").locator("[data-piece]").first).to_be_visible()
    page.keyboard.press("Escape")
    for name in ("Reverse", "Preview", "Apply"):
        press(page, name)
    expect(page.locator(".full-history")).to_contain_text("is reversed")
    assert lines(record)[-2:] == ["blue county a 1", TOO_WEAK_TO_EXPEL]


def test_a_take_back_after_an_answer_waits_for_the_other_seat(new_page, server):
    record = lancaster(server.api, "red county b 1")
    blue = visit(new_page(viewport=PHONE), at(record, "/disputes", "blue"))
    press(blue, "Take back a move")
    expect(blue.get_by_role("dialog")).to_contain_text("Another seat has answered since.")
    press(blue, "Ask to take it back")
    expect(blue.locator(".dispute-card")).to_contain_text("Open")
    assert_accessible(blue)
    red = visit(new_page(), at(record, "", "red"))
    red.locator(".side > .notice").get_by_role("link", name="Take-back 1").click()
    press(red, "Agree")
    expect(red.get_by_role("dialog")).to_contain_text("2 entries struck")
    press(red, "I agree")
    expect(blue.locator(".dispute-card")).to_contain_text("Agreed")
    assert "blue county a 1" not in lines(record)


def test_a_scribe_marks_a_gap_and_audits_under_another_edition(page, server):
    record = lancaster(server.api)
    visit(page, at(record, "/disputes", "scribe"))
    press(page, "Mark a gap")
    page.get_by_label("The position now").fill("set points blue 4")
    press(page, "Record the gap")
    expect(page.get_by_text("The gap is recorded.")).to_be_visible()
    assert lines(record)[-2:] == ["gap", "set points blue 4"]
    page.get_by_role("link", name="Audit").click()
    expect(page.get_by_text("11 entries, no differences.")).to_be_visible()
    page.get_by_text("Under another edition").click()
    page.get_by_label("Its values, as TOML").fill("[counties.a]\nminimum = 3")
    press(page, "Run the audit")
    expect(page.locator("li.card")).to_have_text(re.compile("blue county a 1.*Now Illegal"))
    assert_accessible(page)


def test_the_desk_offers_to_reopen_a_closed_record_and_hears_an_appeal(page, server):
    record = lancaster(server.api, TOO_WEAK_TO_EXPEL)
    path = dispute(record, id_of(record, TOO_WEAK_TO_EXPEL), "blue")
    rule(record, path, {"kind": "penalty", "seat": "red", "points": 9})
    ok(record.post("/close", "owner"))
    visit(page, at(record, path, "judge"))
    press(page, "Appeal")
    page.get_by_label("Your words").fill("Too harsh.")
    press(page, "Lodge the appeal")
    press(page, "Reopen the record")
    press(page, "Reopen")
    expect(page.get_by_text("The record is open again.")).to_be_visible()
    page.get_by_label("Rewind", exact=True).check()
    expect(page.locator(".changes")).to_contain_text("Red points: -9 → 0")
    page.get_by_role("textbox", name="Reason").fill("Play it again.")
    press(page, "Give the ruling")
    expect(page.locator(".is-superseded")).to_contain_text("Red loses 9 points.")
    assert TOO_WEAK_TO_EXPEL not in lines(record)
