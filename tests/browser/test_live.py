"""A replay that follows a game in play."""

import socket

import pytest
from playwright.sync_api import expect

from tests.browser.pages import INSECURE_HOST, expect_step, skirmish, visit
from tests.callers import ok
from tests.servers import serving


@pytest.fixture
def record(server):
    return skirmish(server)


@pytest.fixture
def watching(page, record):
    visit(page, record.page("south"))
    expect(page.get_by_text("Live", exact=True)).to_be_visible()
    return page


def test_a_reader_at_the_end_follows_new_moves_without_their_secrets(watching, record):
    record.enter("north put north-hand poison\nsouth score 7")
    expect_step(watching, 17)
    expect(watching.get_by_role("row", name="South").locator("strong")).to_have_text("9")
    assert "poison" not in watching.content().lower()


def test_a_reader_who_went_back_is_left_there(watching, record):
    watching.keyboard.press("ArrowLeft")
    record.enter("south score 7")
    expect(watching.locator(".step-count")).to_have_text("14 / 16")


def test_a_correction_renumbers_the_frames_and_the_reader_keeps_their_entry(watching, record):
    watching.get_by_role("slider").fill("12")
    note = record.get("/frames/7", by="south")["entry"]["id"]
    ok(record.post("/corrections", "scribe", kind="insert", entry=note, text="south score 30"), 201)
    expect(watching.locator(".step-count")).to_have_text("13 / 16")
    expect(watching.get_by_role("row", name="South").locator("strong")).to_have_text("32")
    ok(record.post("/corrections", "scribe", kind="remove", entry=note), 201)
    record.enter("south move goes on\nsouth move and on")
    expect(watching.locator(".step-count")).to_have_text("12 / 17")
    watching.keyboard.press("[")
    watching.keyboard.press("ArrowLeft")
    expect(watching.locator(".is-current")).to_contain_text("south score 30")
    expect(watching.get_by_text("The scout goes first.")).to_have_count(0)


def test_a_link_that_is_revoked_says_that_it_no_longer_follows(watching, record):
    ok(record.call("delete", f"/links/{record.get(by='south')['you']['link']}", "owner"))
    record.enter("north move goes on")
    expect(watching.get_by_text("Disconnected")).to_be_visible()
    expect_step(watching, 15)


def test_moves_made_while_the_connection_is_down_arrive_once(page, record):
    page.route("**/stream*", lambda route: route.abort(), times=1)
    visit(page, record.page("south"))
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    record.enter("south move waits")
    expect_step(page, 16)
    expect(page.locator(".story-text", has_text="waits")).to_have_count(1)


def test_a_judge_is_warned_before_a_look_that_is_recorded(page, record):
    before = record.version
    visit(page, record.page("judge")).get_by_label("Viewpoint").select_option("all")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_label("Viewpoint")).to_have_value("public")
    assert record.version == before
    page.get_by_label("Viewpoint").select_option("all")
    page.get_by_role("button", name="Look", exact=True).click()
    expect(page.locator('[data-words="dagger"]')).to_be_visible()
    assert record.version == before + 1


def test_a_game_is_followed_and_shared_outside_a_secure_context(page, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    site = f"http://{INSECURE_HOST}:{port}"
    with serving(
        f"sqlite:///{tmp_path / 'room.sqlite3'}", "--port", port, TABLESCRIBE_PUBLIC_URL=site
    ) as server:
        record = skirmish(server)
        assert not visit(page, site + record.page("south")).evaluate("isSecureContext")
        record.enter("south score 7")
        expect_step(page, 16)
        page.get_by_role("button", name="Share and export").click()
        page.get_by_role("button", name="Copy").click()
        expect(page.get_by_role("alert")).to_have_text("Copied.")


def test_a_removed_name_leaves_an_open_replay(watching, record):
    record.enter("note Grace Hopper is judging.")
    expect(watching.locator(".story-text", has_text="Grace Hopper is judging.")).to_be_visible()
    ok(record.post("/remove-name", "owner", name="Grace Hopper"))
    expect(watching.locator(".story-text", has_text="[removed] is judging.")).to_be_visible()
    assert "Hopper" not in watching.content()
