"""What every page shares: links, themes and error pages."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_accessible, expect_step, skirmish, visit
from tests.callers import ADMIN_KEY, ok


@pytest.fixture
def record(server):
    return skirmish(server)


def viewpoint(page):
    return page.get_by_label("Viewpoint")


def test_a_link_is_remembered_and_leaves_the_address(page, new_page, record):
    visit(page, record.page("north"))
    assert record.tokens["north"] not in page.url
    expect(viewpoint(visit(page.context.new_page(), page.url))).to_have_value("north")
    expect(visit(new_page(), page.url).get_by_role("alert")).to_contain_text("This record is private")


def test_two_tabs_keep_their_own_seats_and_either_can_change(page, record):
    visit(page, record.page("north"))
    other = visit(page.context.new_page(), record.page("south"))
    expect(viewpoint(visit(page, f"/records/{record.id}"))).to_have_value("north")
    expect(viewpoint(visit(other, f"/records/{record.id}"))).to_have_value("south")
    page.get_by_label("Link in use").select_option(label="South\u2019s link")
    expect(viewpoint(page)).to_have_value("south")


def test_a_revoked_link_gives_way_to_another_that_is_held(page, record):
    visit(visit(page, record.page("north")), record.page("south"))
    ok(record.call("delete", f"/links/{record.get(by='south')['you']['link']}", "owner"))
    expect(viewpoint(visit(page, f"/records/{record.id}"))).to_have_value("north")
    expect(visit(page, record.page("south")).get_by_role("alert")).to_contain_text("revoked")


def test_the_admin_key_opens_any_record(page, record):
    assert ADMIN_KEY not in visit(page, f"/#key={ADMIN_KEY}").url
    expect_step(visit(page, f"/records/{record.id}"), 15)


def test_a_key_from_an_earlier_server_does_not_shut_out_a_listed_record(page, server):
    record = skirmish(server, listed=True)
    visit(page, "/#key=stale")
    page.locator(f'a[href="/records/{record.id}"]').click()
    expect_step(page, 15)


def test_the_home_page_lists_a_private_record_only_to_those_who_hold_a_link(page, record):
    link = f'a[href="/records/{record.id}"]'
    expect(visit(page, "/").locator(link)).to_have_count(0)
    visit(visit(page, record.page("north")), "/")
    expect(page.locator(link)).to_have_text("Skirmish")
    assert_accessible(page)


def test_every_page_in_the_navigation_opens_on_a_phone_and_is_accessible(new_page, record):
    page = visit(new_page(viewport=PHONE), record.page("owner"))
    addresses = page.locator("header nav a").evaluate_all("links => links.map((link) => link.pathname)")
    assert {"/", "/docs", f"/records/{record.id}"} <= set(addresses)
    for address in addresses:
        expect(visit(page, address).locator("header [aria-current=page]").last).to_be_in_viewport()
        expect(page.locator(".error-page")).to_have_count(0)
        assert_accessible(page)


def test_the_chosen_theme_lasts(page):
    def paper():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    visit(page, "/")
    light = paper()
    page.get_by_role("button", name="Switch between light and dark").click()
    dark = paper()
    visit(page, "/docs")
    assert paper() == dark != light


def test_a_wrong_address_gets_a_page_that_says_so(page):
    for address in ("/nowhere", "/records/cut-short", f"/records/{uuid.UUID(int=1)}"):
        expect(visit(page, address).get_by_role("heading", level=1)).to_have_text("Nothing here")
    assert_accessible(page)


def test_the_api_page_shows_every_route_and_can_try_one(page, server, record):
    paths = server.http.get("/openapi.json").json()["paths"]
    visit(page, "/docs")
    assert set(page.locator("summary:has(.method) > code").all_text_contents()) == set(paths)
    page.get_by_label("Token").fill(record.page("scribe"))
    route = page.locator("details", has_text="Add one entry or a batch")
    route.locator("summary").click()
    route.get_by_label("record_id").fill(record.id)
    route.get_by_role("button", name="Send").click()
    expect(route.get_by_role("status").locator(".badge")).to_have_text("201")
    assert record.export().endswith("note Good game.\n")
    assert record.tokens["scribe"] not in route.inner_text()
    assert_accessible(page)
    route.get_by_role("link", name="Entered").click()
    expect(page.locator("#schema-Entered table")).to_be_visible()
