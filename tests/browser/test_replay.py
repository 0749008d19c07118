"""Stepping through a replay, as a reader would."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_accessible, expect_step, skirmish, visit

ILLEGAL = Path(__file__).parent.parent / "records" / "lancaster" / "illegal"


@pytest.fixture(scope="module")
def record(server):
    return skirmish(server, listed=True)


@pytest.fixture
def replay(page, record):
    return visit(page, f"/records/{record.id}?at=0#token={record.tokens['scribe']}")


def current(page):
    return page.locator(".story-row.is-current")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def entry_id(record, frame):
    return record.get(f"/frames/{frame}", by="spectator")["entry"]["id"]


def test_the_counter_and_scrubber_span_a_long_game_before_it_has_all_loaded(page, server):
    record = server.api.create(text="game: freeform\nseat: north\n" + "north score 1\n" * 250)
    waiting = []
    page.route("**/frames?*start=200*", lambda route: waiting.append(route))
    visit(page, f"/records/{record.id}?at=48#token={record.tokens['scribe']}")
    expect(page.locator(".step-count")).to_have_text("48 / 250")
    page.get_by_role("slider", name="Step").fill("240")
    expect_step(page, 199)
    waiting[0].continue_()
    expect_step(page, 240)


def test_buttons_step_through_the_story_and_move_the_pieces(replay):
    for _ in range(4):
        replay.get_by_role("button", name="Forward").click()
    expect(current(replay)).to_contain_text("north put camp scout archer")
    expect(replay.locator('[data-in="camp"]')).to_have_count(2)
    replay.get_by_role("button", name="Back").click()
    expect(replay.locator('[data-in="camp"]')).to_have_count(0)
    replay.get_by_role("button", name="End", exact=True).click()
    expect_step(replay, 15)


def test_stepping_passes_over_a_check_that_passed_but_not_one_that_failed(replay):
    replay.get_by_role("slider").fill("4")
    press(replay, "ArrowRight")
    expect_step(replay, 6)
    press(replay, "ArrowLeft")
    expect_step(replay, 4)
    replay.get_by_role("slider").fill("12")
    press(replay, "ArrowRight")
    expect_step(replay, 13)
    expect(current(replay)).to_contain_text("Failed check")


def test_the_keyboard_jumps_to_chapters_conflicts_flags_and_ends(replay):
    for key, step in [("]", 1), ("]", 8), ("b", 9), ("f", 13), ("[", 8), ("End", 15), ("Home", 0)]:
        press(replay, key)
        expect_step(replay, step)
    press(replay, "Shift+F")
    expect(replay.get_by_role("alert")).to_have_text("No earlier flagged move.")


def test_the_contents_find_a_chapter_or_a_note(replay):
    press(replay, "j")
    replay.keyboard.type("truce")
    press(replay, "Enter")
    expect_step(replay, 14)
    replay.get_by_role("button", name="Jump to").click()
    replay.get_by_role("button", name="Notes").click()
    replay.get_by_role("dialog").get_by_text("The scout goes first.").click()
    expect_step(replay, 7)


def test_autoplay_runs_until_the_reader_takes_over(replay):
    replay.clock.install()
    replay.clock.pause_at("2100-01-01")
    press(replay, "Space")
    expect_step(replay, 1)
    replay.clock.fast_forward(4000)
    expect_step(replay, 2)
    press(replay, "ArrowLeft")
    replay.clock.run_for(60_000)
    expect_step(replay, 1)
    press(replay, "Space")
    replay.clock.run_for(60_000)
    expect_step(replay, 15)
    expect(replay.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_step_needs_no_request(replay):
    expect(replay.get_by_text("Live", exact=True)).to_be_visible()
    requests = []
    replay.on("request", lambda request: requests.append(request.url))
    press(replay, *["ArrowRight"] * 15, "Home", "End")
    expect(replay).to_have_url(re.compile("entry=[1-9]"))
    assert [url for url in requests if "/api/" in url] == []


def test_the_last_move_is_highlighted_and_flies_unless_motion_is_reduced(new_page, record):
    step_and_freeze = """() => {
        document.querySelector("[aria-label=Forward]").click();
        for (const flight of document.getAnimations()) flight.pause();
    }"""
    for motion, zone in [("no-preference", "camp"), ("reduce", "ford")]:
        page = visit(new_page(reduced_motion=motion), f"/records/{record.id}?at=4")
        page.evaluate(step_and_freeze)
        expect(page.locator("[data-piece].is-changed")).to_have_attribute("data-words", "scout")
        expect(page.locator("[data-zone].is-changed")).to_have_count(2)
        expect(page.locator(".board-mark")).to_have_count(1)
        scout = page.locator('[data-words="scout"] rect').bounding_box()
        tray = page.locator(f'[data-zone="{zone}"] > [data-outline]').bounding_box()
        assert tray["x"] < scout["x"] < tray["x"] + tray["width"]


def test_a_conflict_shows_its_sides_dice_and_outcome(page, record):
    panel = visit(page, f"/records/{record.id}?at=11").get_by_role("region", name="Conflict")
    expect(panel).to_contain_text("Ambush: Ford")
    expect(panel).to_contain_text("strength 3")
    expect(panel.get_by_role("img", name="Dice: 6, 3")).to_be_visible()
    expect(panel).to_contain_text("The scout flees.")
    press(page, "ArrowRight")
    expect(panel).to_be_hidden()
    expect(page.get_by_role("row", name="South")).to_contain_text("+2")


def test_an_illegal_move_cites_its_rule_with_the_summary_and_its_basis(page, server):
    record = server.api.create(text=min(ILLEGAL.glob("*.game")).read_text(encoding="utf-8"))
    objection = record.get("/entries?limit=1000", by="scribe")["entries"][-1]["objections"][0]
    rule = server.http.get("/api/v1/games/lancaster").json()["rules"][objection["rule"]]
    notice = visit(page, record.page("scribe")).locator(".objection").first
    for words in (objection["text"], f"Rule {objection['rule']}", rule["text"]):
        expect(notice).to_contain_text(words)
    expect(notice.locator(".badge")).to_contain_text("Sourced" if rule["basis"] == "sourced" else "efault")
    assert_accessible(page)


def test_each_step_and_viewpoint_has_an_address(page, record):
    visit(page, record.page("north"))
    press(page, "Home", "]", "]")
    expect(page).to_have_url(re.compile(rf"\?entry={entry_id(record, 8)}&as=north$"))
    expect(page.locator('[data-words="dagger"]')).to_be_visible()
    page.get_by_label("Viewpoint").select_option("public")
    expect(page).to_have_url(re.compile("as=public$"))
    visit(page, page.url)
    expect_step(page, 8)
    expect(page.locator('[data-in="north-hand"]')).to_have_attribute("data-words", "?")
    assert "dagger" not in page.content().lower()


def test_an_address_that_asks_too_much_still_opens(page, record):
    for query, step, notices in [
        ("at=999", 15, []),
        ("at=soon", 15, []),
        ("entry=999", 0, [re.compile("not in the game")]),
        ("at=3&as=north", 3, [re.compile("cannot take that viewpoint")]),
    ]:
        expect_step(visit(page, f"/records/{record.id}?{query}"), step)
        expect(page.get_by_role("alert")).to_have_text(notices)


def test_one_contest_replays_alone(page, record):
    visit(page, f"/records/{record.id}?from={entry_id(record, 9)}&to={entry_id(record, 11)}")
    expect_step(page, 9)
    expect(page.locator(".story-row")).to_have_count(3)
    press(page, "End", "ArrowRight")
    expect(page).to_have_url(re.compile(f"entry={entry_id(record, 11)}"))
    page.get_by_role("button", name="Show the whole game").click()
    expect(page.locator(".step-count")).to_have_text("11 / 15")


def test_a_position_saves_as_one_svg_and_the_record_as_notation(page, record):
    visit(page, f"/records/{record.id}?at=6").get_by_role("button", name="Share and export").click()
    with page.expect_download() as notation:
        page.get_by_role("button", name="Notation").click()
    assert notation.value.path().read_text(encoding="utf-8") == record.export("spectator")
    with page.expect_download() as position:
        page.get_by_role("button", name="Position").click()
    assert position.value.suggested_filename == "skirmish-6.svg"
    picture = position.value.path().read_text(encoding="utf-8")
    assert "Scout" in "".join(ElementTree.fromstring(picture).itertext())
    fills = "shapes => shapes.map((shape) => getComputedStyle(shape).fill)"
    on_the_page = page.locator(".board g :is(rect, text, path)").evaluate_all(fills)
    page.goto("about:blank")
    page.set_content(picture)
    assert page.locator(".board g :is(rect, text, path)").evaluate_all(fills) == on_the_page


def test_a_long_story_builds_only_the_part_in_view(page, server):
    moves = "".join(f"north move step {number}\n" for number in range(1, 3501))
    record = server.api.create(text=f"game: freeform\nseat: north\n{moves}", listed=True)
    visit(page, f"/records/{record.id}?at=3499")
    press(page, "ArrowRight")
    expect(current(page)).to_contain_text("step 3500")
    assert page.locator(".story-row").count() <= 250


def test_what_people_typed_stays_text(page, server):
    markup = "<img src=x onerror=alert(1)><script>alert(1)</script>"
    header = f"game: freeform\ntitle: {markup}\nseat: constructor {markup}\n"
    lines = (
        f"constructor round {markup}\nconstructor put __proto__ <b>\nconstructor put valueof x\nnote {markup}"
    )
    visit(page, server.api.create(text=header + lines).page())
    expect(page.get_by_role("heading", level=1)).to_have_text(markup)
    expect(current(page)).to_contain_text(markup)
    expect(page.locator('[data-in="__proto__"] text')).to_have_text("<b>")
    expect(page.locator("main img, main script, main b")).to_have_count(0)


def test_the_replay_and_its_dialogs_are_accessible(page, record):
    assert_accessible(visit(page, f"/records/{record.id}?at=11"))
    for tool in ("Keyboard help", "Jump to", "Share and export"):
        page.get_by_role("button", name=tool).click()
        assert_accessible(page)
        press(page, "Escape")


def test_a_phone_keeps_the_controls_and_the_last_move_in_reach(new_page, record):
    page = visit(new_page(viewport=PHONE, has_touch=True), f"/records/{record.id}?at=4")
    page.get_by_role("button", name="Forward").tap()
    expect(page.locator(".caption")).to_contain_text("Ford")
    expect(page.locator(".controls")).to_be_in_viewport(ratio=0.99)
    moved, controls = (page.locator(one).bounding_box() for one in ("[data-piece].is-changed", ".controls"))
    assert 0 <= moved["y"] < controls["y"]
    assert_accessible(page)


def test_another_site_may_frame_only_the_embedded_replay(page, server, record):
    address = f"/records/{record.id}?at=6"
    assert "frame-ancestors" in server.http.get(address).headers["Content-Security-Policy"]
    page.set_content(f'<iframe src="{server.url}{address}&embed" width="800" height="640"></iframe>')
    embedded = page.frame_locator("iframe")
    embedded.get_by_role("button", name="Forward").click()
    expect_step(embedded, 7)
    expect(embedded.get_by_role("navigation")).to_have_count(0)
