from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, press, visit
from tests.browser.play.tapping import Finger
from tests.browser.play.test_offline import TABLE
from tests.browser.play.test_playing import type_lines
from tests.callers import ok
from tests.pictures import from_a_phone, opened, picture


def photograph(page, data, audience=None):
    with page.expect_file_chooser() as camera:
        page.get_by_role("button", name="Add a photograph").last.click()
    camera.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": data})
    if audience:
        page.get_by_label("Who may see it").select_option(label=audience)
        press(page, "Attach")


def listed(record, by="scribe"):
    return record.get("/photographs", by)["photographs"]


def test_a_photograph_taken_with_no_signal_is_sent_from_another_page_and_goes_with_its_entry(phone, room):
    record = room.api.create(**TABLE)
    Finger(page := phone(record), record).ready()
    page.context.set_offline(True)
    type_lines(page, "north score 1")
    photograph(page, from_a_phone(), "Everyone")
    expect(page.locator(".waiting")).to_have_text("1 photograph waits on this device.")
    type_lines(page, "east score 2")
    page.goto("about:blank")
    page.context.set_offline(False)

    with page.expect_response("**/photographs?*") as sent:
        visit(page, "/new")

    assert sent.value.status == 201
    expect(page.locator(".waiting")).to_be_hidden()
    [stored] = listed(record, "spectator")
    assert stored["entry"] == 1
    assert opened(record.call("get", f"/photographs/{stored['id']}", "spectator").content).size == (
        1200,
        1600,
    )


def test_a_game_with_no_board_replays_as_its_photographs_for_those_who_may_see_them(phone, room):
    record = room.api.create(**TABLE)
    finger = Finger(page := phone(record), record)
    for step, audience in enumerate(("Everyone", "Only the scribe and a judge"), start=1):
        record.enter("north score 1")
        finger.ready()
        photograph(page, picture(size=(800, 600)), audience)
        expect(page.locator(".latest-photograph")).to_contain_text(f"step {step}")
    assert_accessible(page)

    watcher = phone(f"/records/{record.id}?at=2#token={record.tokens['spectator']}")
    shown = watcher.locator(".latest-photograph img")
    expect(shown).to_have_attribute("alt", "The table at step 1")
    expect(shown).to_have_js_property("naturalWidth", 800)
    for _ in range(2):
        watcher.keyboard.press("ArrowLeft")
    expect(shown).to_have_count(0)

    page.locator(".latest-photograph button").tap()
    press(page, "Remove")
    page.get_by_role("dialog", name="Remove this").get_by_role("button", name="Remove").tap()
    expect(page.locator(".latest-photograph")).to_contain_text("step 1")
    assert len(listed(record)) == 1


def test_a_file_that_is_no_picture_and_a_picture_that_is_refused_are_both_told_of(phone, room):
    record = room.api.create(**TABLE)
    Finger(page := phone(record), record).ready()
    photograph(page, b"Not a picture")
    expect(page.locator(".toast")).to_contain_text("not a picture")
    page.route(
        "**/photographs?v*", lambda route: route.fulfill(status=413, json={"detail": "It is full."}), times=1
    )
    photograph(page, picture(), "Everyone")
    expect(page.locator(".waiting")).to_contain_text("A photograph was not stored. It is full.")
    press(page, "Try again")
    expect(page.locator(".latest-photograph")).to_contain_text("at the start")


def test_a_player_adds_a_photograph_to_their_statement(phone, room):
    record = room.api.create(**TABLE)
    record.enter("east score 2")
    ok(record.post("/disputes", "north", entry=1, claim="It was one."), 201)
    north, east = (
        phone(f"/records/{record.id}/disputes/1#token={record.tokens[by]}") for by in ("north", "east")
    )
    expect(east.get_by_role("button", name="Add a photograph")).to_have_count(0)
    for audience, count in (("Only North, the scribe and a judge", 1), ("Everyone", 2)):
        photograph(north, picture(), audience)
        expect(north.locator(".thread img")).to_have_count(count)
    expect(east.locator(".thread img")).to_have_js_property("naturalWidth", 64)
    assert_accessible(north)


def test_a_photograph_chosen_while_a_claim_or_statement_is_written_goes_with_it(phone, room):
    record = room.api.create(**TABLE)
    record.enter("east score 2")
    finger = Finger(north := phone(record, "north"), record, "north")
    finger.ready()
    finger.press("More")
    finger.tap(north.get_by_role("dialog").get_by_role("button", name="Dispute"))
    north.get_by_label("Your claim").fill("It was one.")
    photograph(north, picture(size=(80, 60)))
    north.get_by_label("Who may see it").select_option(label="Everyone")
    assert_accessible(north)
    with north.expect_response("**/photographs?*statement*"):
        press(north, "Open the dispute")

    east = phone(f"/records/{record.id}/disputes/1#token={record.tokens['east']}")
    for words, is_kept in (("It was two.", False), ("See the track.", True)):
        press(east, "Add a statement")
        east.get_by_label("Your words").fill(words)
        photograph(east, picture())
        expect(east.get_by_label("Who may see it")).to_have_value("east")
        if not is_kept:
            press(east, "Leave the photograph out")
        press(east, "Add the statement")
        expect(east.locator(".thread")).to_contain_text(words)
    expect(east.locator(".thread li:has(img)")).to_contain_text(["It was one.", "See the track."])
    assert [one["viewpoint"] for one in listed(record)] == ["public", "east"]
