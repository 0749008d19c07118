"""A learner with a phone: the machine, hints and a review."""

import re

from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, expect_step, press, visit
from tests.browser.play.tapping import TOUCH
from tests.tutored import BLUNDER


def test_a_learner_starts_a_game_against_the_machine_takes_a_hint_and_takes_it_back(new_page):
    page = visit(new_page(**TOUCH), "/new")
    for label in ("Lancaster", "Against the machine"):
        page.get_by_text(label, exact=True).tap()
    assert_accessible(page)
    press(page, "Start the record")
    expect(page.locator(".record-title")).to_contain_text("machine-played")
    press(page, "Hint")
    expect(page.locator(".hint")).to_contain_text("your chance to win")
    assert_accessible(page)
    asked = page.locator(".dock").get_attribute("data-length")
    press(page, "Play it")
    expect(page.locator(".dock[data-state=asking]:has(.hint-tools button)")).not_to_have_attribute(
        "data-length", asked
    )
    press(page, "Undo")
    expect(page.locator(".dock-prompt")).to_contain_text(re.compile("build|expan", re.IGNORECASE))


def test_between_people_hints_wait_for_both(new_page, server):
    record = server.api.create(game="backgammon", referee="flag", chance="table")
    record.enter("chance open 3 1")
    white, black = (
        visit(new_page(**TOUCH), f"/records/{record.id}/play#token={record.tokens[seat]}")
        for seat in ("white", "black")
    )
    expect(white.get_by_role("button", name="Hint", exact=True)).to_have_count(0)
    for name in ("More", "Allow hints…", "Agree"):
        press(white, name)
    expect(white.locator(".hints")).to_contain_text("Hints wait for Black")
    press(black, "Agree")
    white.get_by_role("button", name="Hint", exact=True).dblclick()
    expect(white.locator(".hint")).to_contain_text("8/5 6/5")
    expect(black.locator(".hints")).to_have_text("Hints used: White 1.")


def test_an_open_review_is_made_again_after_a_correction(page, server):
    record = server.api.create(game="backgammon", options={"length": "1"}, referee="flag", chance="table")
    record.enter(BLUNDER)
    visit(page, f"/records/{record.id}/review#token={record.tokens['spectator']}")
    expect(page.locator(".turning-points")).to_contain_text("8/5 6/5")
    record.post("/corrections", "scribe", kind="amend", entry=2, text="white move 8/5 6/5")
    expect(page.locator(".review")).to_contain_text("No move stood out")


def test_a_review_scrubs_the_replay_and_leads_to_a_lesson_and_on_to_a_game(new_page, server):
    record = server.api.create(text=f"game: backgammon\nlength: 1\nseat: white\nseat: black\n{BLUNDER}")
    page = visit(new_page(**TOUCH), record.page("white"))
    page.get_by_role("link", name="Review the game").tap()
    expect(page.locator(".turning-points")).to_contain_text("8/5 6/5")
    assert_accessible(page)
    graph = page.locator(".graph-plot")
    graph.tap(position={"x": graph.bounding_box()["width"] * 0.8, "y": 30})
    expect_step(page, 4)
    press(page, "Show")
    expect_step(page, 1)
    expect(page.locator(".graph")).to_contain_text("Next, White played: Move 6/5 6/3. Better: Move 8/5 6/5.")

    press(page, "Play on from here")
    expect(page.locator(".dock-prompt")).to_contain_text("Play 3-1")
    page.go_back()
    press(page, "Make a lesson of my mistakes")
    for name in ("Hint", "Show the answer", "Finish", "Play the machine", "Start the game"):
        press(page, name)
    expect(page.locator(".record-title")).to_contain_text("machine-played")
