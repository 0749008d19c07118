import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_accessible, visit
from tests.callers import ADMIN_KEY, ok
from tests.judged import dispute, rule
from tests.projections.club import Club

MARKUP = "<img src=x onerror=alert(1)>"
GAME = f"""north round First
north score 2 {MARKUP}
east score 3 a city
east conflict raid mill east:3 north:2
east roll 2d6 = 6 5
east settle east
north conflict siege keep north:1 east:4
north settle nobody
"""


@pytest.fixture
def club(server):
    return Club(server.api)


@pytest.fixture
def unique():
    """A word that no other test's records hold."""
    return f"w{uuid4().hex[:8]}"


def test_the_scoreboard_follows_play_and_its_chart_opens_the_replay(page, club):
    record = club.game("Ada", "Bo", lines=GAME)
    visit(page, f"/records/{record.id}/scoreboard")
    expect(page.get_by_role("link", name=MARKUP)).to_be_visible()
    expect(page.locator(".chart-flag")).to_have_count(2)

    record.enter("north score 5 the longest road")
    expect(page.get_by_role("link", name="North takes the lead. North 7, East 3.")).to_be_visible()
    page.get_by_role("slider").fill("3")
    expect(page.locator(".chart-flag")).to_have_count(2)
    chart = page.locator(".chart")
    chart.click(position={"x": chart.bounding_box()["width"] - 60, "y": 200})
    expect(page).to_have_url(re.compile(rf"/records/{record.id}\?entry=3"))


def test_a_ruling_reaches_the_scoreboard_by_the_records_stream(page, club):
    record = club.game("Ada", "Bo", lines=GAME)
    with page.expect_request(re.compile("/stream")):
        visit(page, f"/records/{record.id}/scoreboard")
    rule(record, dispute(record, 1), {"kind": "penalty", "seat": "east", "points": 2})
    expect(page.get_by_role("link", name="North takes the lead. North 2, East 1.")).to_be_visible()


def test_a_contest_unfolds_stays_open_and_replays_alone(page, club):
    record = club.game("Ada", "Bo", lines=GAME, listed=False)
    visit(page, f"/records/{record.id}/conflicts#token={record.tokens['spectator']}")
    page.get_by_label("Kind").select_option("raid")
    expect(page.locator(".contests > li")).to_have_count(1)
    page.locator("summary").click()

    record.enter("east conflict raid farm east north")
    expect(page.locator(".contests > li")).to_have_count(2)
    expect(page.get_by_role("img", name="Dice: 6, 5")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert len(download.value.path().read_text(encoding="utf-8").splitlines()) == 3
    page.get_by_role("link", name="Replay Raid: Mill").click()
    expect(page).to_have_url(re.compile("from=4&to=6"))


def test_the_home_page_searches_and_keeps_the_search_in_its_address(page, club, unique):
    club.game("Ada", title=f"{unique} opener")
    club.win("Bo", "Cy", title=f"{unique} final")
    visit(page, "/")
    page.get_by_label("Search").fill(f"{unique} fin")
    expect(page.locator(".record-card h3")).to_have_text([f"{unique} final"])
    page.reload()
    expect(page.locator(".record-card h3")).to_have_text([f"{unique} final"])


def test_the_home_page_shows_a_newcomer_three_uses_and_a_regular_their_records(new_page, club, unique):
    club.game("Ada", title=unique)
    page = new_page(viewport=PHONE)
    visit(page, "/")
    expect(page.locator(".uses h2")).to_have_count(3)
    expect(page.get_by_role("link", name="Play the machine")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("link", name="Play the machine").click()
    expect(page.get_by_label("Against the machine")).to_be_checked()
    page.get_by_role("button", name="Start the record").click()
    expect(page).to_have_url(re.compile("/play"))

    visit(page, "/")
    expect(page.locator(".record-card h3").first).to_be_in_viewport()
    expect(page.locator(".uses")).to_have_count(0)


def test_the_statistics_share_one_of_the_sites_tabs(new_page):
    page = new_page(viewport=PHONE)
    visit(page, "/")
    tab = page.get_by_role("navigation", name="Site").get_by_role("link", name="Statistics")
    tab.click()
    page.get_by_role("navigation", name="Statistics").get_by_role("link", name="Disputes").click()
    expect(page.locator("h1")).to_have_text("Disputes")
    expect(tab).to_have_attribute("aria-current", "page")
    expect(tab).to_be_in_viewport()


def test_a_leaderboard_leads_to_a_player_whose_names_the_admin_can_merge(page, club, unique):
    club.win(f"Robert {unique}", "Ada", name=unique)
    club.win(f"Bob {unique}", "Ada", name=unique)
    visit(page, f"/leaderboards?game={unique}#key={ADMIN_KEY}")
    page.get_by_role("link", name="Robert").click()
    page.get_by_label("Another name").fill(f"bob {unique}")
    page.get_by_role("button", name="Merge").click()
    expect(page.get_by_role("row", name="Ada").get_by_role("cell")).to_have_text(["Ada", "2", "0", "0"])


@pytest.mark.parametrize(
    "path", ["{}/scoreboard", "{}/conflicts", "/conflicts", "/disputes", "/leaderboards", "/players/{player}"]
)
def test_each_page_is_accessible_on_a_phone(new_page, club, unique, path):
    record = club.game(f"{unique}{MARKUP}", "Bo", lines=f"{GAME}north result north", name=unique)
    ok(record.post("/disputes", "east", entry=2, claim="Counted twice.", rule="F1"), 201)
    address = path.format(f"/records/{record.id}", player=f"{unique}{MARKUP}")
    page = visit(new_page(viewport=PHONE), f"{address}?game={unique}")
    expect(page.locator(".panel").first).to_be_visible()
    assert_accessible(page)
