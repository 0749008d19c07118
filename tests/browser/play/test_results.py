"""On a phone: the score sheet, taking a seat, what waits for a player, and how an online game ends."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, visit
from tests.callers import ADMIN_KEY, ok
from tests.judged import appeal, dispute, rule


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).last.tap()


def waiting(page):
    return page.get_by_role("region", name="Waiting for you")


def expect_in_view(page, text):
    expect(waiting(page).get_by_text(text)).to_be_in_viewport(ratio=1)


def more(page, deed):
    tap(page, "More")
    tap(page, deed)


@pytest.fixture
def hammer(room):
    seats = [{"id": "england", "player": "Ada"}, {"id": "scotland", "player": "Brian"}]
    return room.api.create(game="hammer-of-the-scots", seats=seats)


@pytest.fixture
def record(room):
    record = room.api.create(game="freeform", seats=[{"id": "north"}, {"id": "east"}])
    record.enter("north round\neast score 1\nnorth score 2\neast score 3")
    return record


def test_a_score_sheet_is_kept_through_a_lost_signal_and_a_second_game_takes_three_taps(phone, room):
    page = phone(f"/sheet#key={ADMIN_KEY}")
    page.get_by_label("Its name").fill("Wings")
    for name in ("Wren", "Tobin", "wren"):
        page.get_by_label("Another player").fill(name)
        tap(page, "Add")
    tap(page, "Add a row")
    for row, category in enumerate(("Birds", "Eggs"), start=1):
        page.get_by_label(f"Name of row {row}").fill(category)
    page.locator(".cell").first.tap()
    page.keyboard.type("12")
    tap(page, "Plus")
    expect(page.get_by_role("button", name="Save the result")).to_be_disabled()
    for score in ("7", "20", "2.5"):
        page.keyboard.type(score)
        tap(page, "Next cell")
    expect(page.locator(".verdict")).to_have_text("Wren wins.")
    assert_accessible(page)

    page.context.set_offline(True)
    tap(page, "Save the result")
    expect(page.get_by_text("The sheet is kept on this device.")).to_be_visible()
    page.context.set_offline(False)
    page.reload()
    page.get_by_role("button", name="Save the result").dblclick()
    expect(page.get_by_text("Wren wins with 21.5 points.")).to_be_visible()
    assert_accessible(page)

    tap(page, "Score another game", "link")
    page.get_by_label("Wren: birds").tap()
    page.keyboard.type("1\n30\n")
    tap(page, "Save the result")
    expect(page.get_by_text("Tobin wins with 30 points.")).to_be_visible()
    assert len(ok(room.api.call("get", "/records?game=wings"))["records"]) == 2

    tap(page, "Withdraw the record")
    tap(page, "Withdraw it")
    expect(page.get_by_role("button", name="Restore it")).to_be_visible()
    assert len(ok(room.api.call("get", "/records?game=wings"))["records"]) == 1

    other = phone("/sheet")
    tap(other, "Wings")
    expect(other.get_by_label("Tobin: eggs")).to_be_visible()
    visit(other, "/leaderboards?game=wings")
    expect(other.get_by_text("Best 21.5, mean 21.5")).to_be_visible()
    assert_accessible(other)
    tap(other, "Wren", "link")
    expect(other.get_by_role("group", name="Wings by category")).to_contain_text("Birds")
    assert_accessible(other)


def test_a_draw_is_offered_and_declined_and_after_a_resignation_the_players_close_the_game(phone, hammer):
    ada, brian = phone(hammer, "england"), phone(hammer, "scotland")
    more(ada, "Offer a draw")
    tap(ada, "Offer a draw")
    expect_in_view(brian, "A draw is offered")
    assert_accessible(brian)
    for _ in range(2):
        tap(brian, "Decline the draw")
    expect(waiting(ada)).to_be_hidden()
    more(ada, "Resign")
    tap(ada, "Resign")
    expect(brian.locator(".dock")).to_contain_text("England resigns, and Scotland wins.")
    tap(ada, "See everything", "link")
    expect(ada.get_by_label("Viewpoint")).to_have_value("all")
    tap(brian, "Close the record")
    tap(brian, "Close and seal")
    expect(brian.get_by_role("button", name="Close the record")).to_be_hidden()
    assert hammer.get()["closed"]


def test_a_seat_is_its_takers_alone_and_a_look_at_it_shows(phone, hammer):
    brian, host = phone(hammer, "scotland"), phone(hammer, "scotland")
    expect(host.get_by_role("alert")).to_contain_text("taken on another device")
    visit(host, f"/records/{hammer.id}/links#token={hammer.tokens['owner']}")
    seat = host.locator("[data-holder=scotland]")
    expect(seat).to_contain_text("Taken")
    expect(seat.get_by_role("button", name="Play here")).to_have_count(0)

    visit(brian, f"/records/{hammer.id}/play#token={hammer.tokens['scotland']}")
    expect(waiting(brian)).to_be_hidden()
    hammer.get("/frames?as=all", "owner")
    hammer.get("/frames", "scotland")
    expect_in_view(brian, "seen by the owner and another link to your seat")
    tap(brian, "Stop other links")
    expect_in_view(brian, "The other links are stopped")
    assert hammer.call("get", "", "scotland").status_code == 401

    for link in hammer.get("/links")["links"]:
        if link["seat"] == "scotland":
            ok(hammer.call("delete", f"/links/{link['id']}", "owner"))
    hammer.enter("note Play on.")
    expect(brian.get_by_role("alert")).to_contain_text("revoked")


def test_a_request_its_refusal_and_a_lapsed_consent_are_in_view(phone, record):
    north, east = phone(record, "north"), phone(record, "east")
    path = dispute(record, 3)
    expect_in_view(north, "East disputes “north score 2”")
    ok(record.post(f"{path}/withdrawals", "east"), 201)
    more(north, "Take back a move")
    expect(north.get_by_role("button", name="Ask to take it back")).to_be_visible()
    record.enter("gap")
    tap(north, "Ask to take it back")
    expect(north.get_by_role("dialog")).to_contain_text("moved on")
    tap(north, "Ask to take it back")
    expect_in_view(east, "North asks to take back")
    for _ in range(2):
        tap(east, "Decline")
    expect_in_view(north, "East declined your take-back")
    expect(north.get_by_text("Waiting to be settled")).to_be_hidden()

    ok(record.post("/take-back", "scribe", seat="north", ask=True), 201)
    record.enter("gap")
    expect_in_view(north, "your agreement has lapsed")
    for page, answer in ((north, "Agree again"), (east, "Agree")):
        tap(page, answer)
        tap(page, "I agree")
        expect(page.get_by_role("dialog")).to_be_hidden()
    expect_in_view(north, "Agreed: play goes back")


def test_only_what_can_succeed_is_offered_and_the_public_report_outlives_closing(phone, record):
    path, page = dispute(record, 3), f"/records/{record.id}"
    judge = phone(f"{page}{path}#token={record.tokens['judge']}")
    expect(judge.get_by_role("link", name="1 to settle")).to_be_in_viewport()
    tap(judge, "Open the desk")
    since = judge.get_by_role("region", name="Play since")
    expect(since).to_contain_text("1 later entry")
    record.enter("north score 4")
    expect(since).to_contain_text("2 later entries")

    rule(record, path, {"kind": "stand"})
    appeal(record, path)
    east = phone(f"{page}{path}#token={record.tokens['east']}")
    expect(east.get_by_text("Settle it among the players")).to_have_count(0)
    visit(judge, f"{page}/proof")
    tap(judge, "Close the record")
    expect(judge.get_by_role("dialog")).to_contain_text(re.compile("1 dispute is still open.*judge alone"))
    tap(judge, "Close and seal")
    expect(judge.get_by_role("button", name="Reopen")).to_be_visible()
    visit(east, f"{page}{path}")
    with east.expect_download() as download:
        tap(east, "Public report")
    assert download.value.suggested_filename == "dispute-1-public.html"

    scribe = phone(f"{page}?at=3#token={record.tokens['scribe']}")
    expect(scribe.get_by_role("button", name="Dispute", exact=True)).to_be_attached()
    expect(scribe.get_by_role("button", name="Correct a slip")).to_have_count(0)
    tap(scribe, "Full history")
    expect(scribe.get_by_role("heading", name="Full history")).to_be_in_viewport()
