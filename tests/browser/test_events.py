"""An evening on phones: the organiser's, the players' and a judge's, with the projector on the wall."""

import re

from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, press, visit
from tests.browser.play.tapping import TOUCH
from tests.callers import ADMIN_KEY, ok
from tests.events import OpenEvent, new_event


def tap_twice(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.tap(trial=True)
    box = button.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_usual_evening(new_page, server):
    organiser = visit(new_page(**TOUCH), "/events")
    press(organiser, "New event")
    organiser.get_by_label("Event\u2019s name").fill("<b>Night</b>")
    organiser.get_by_role("combobox", name="Game").select_option("go")
    organiser.get_by_role("textbox", name="Players").fill("1. Ada\n2. Bea\n\nCy\nada")
    organiser.get_by_label("Minutes a round").fill("30")
    press(organiser, "Start it")
    expect(organiser.get_by_role("alert")).to_contain_text("has entered already")
    organiser.get_by_role("textbox", name="Players").fill("1. Ada\n2. Bea\n\nCy\nDov")
    assert_accessible(organiser)
    press(organiser, "Start it")
    expect(organiser.get_by_role("heading", level=1)).to_have_text("<b>Night</b>")
    links = server.api.call("post", f"/events/{organiser.url.split('/')[-1]}/links", ADMIN_KEY)
    event = OpenEvent(server.api, ok(links, 201))
    wall = visit(new_page(), f"/events/{event.id}/projector")
    ada, cy = (visit(new_page(**TOUCH), event.page(name)) for name in ("Ada", "Cy"))

    tap_twice(organiser, "Pair round 1")
    expect(ada.locator(".own-table")).to_contain_text("Table 1")
    expect(wall.get_by_role("timer")).to_have_text("30:00")
    press(organiser, "Start")
    expect(wall.get_by_role("timer")).to_have_text(re.compile("^29:"))

    tap_twice(ada, "Report the result")
    press(ada, "Cy won")
    press(ada, "Take it back")
    press(ada, "Report the result")
    press(ada, "Ada won")
    expect(cy.locator(".own-table")).to_contain_text("Ada wins. Reported by Ada.")
    assert_accessible(cy)
    tap_twice(cy, "Confirm")
    expect(wall.locator(".outcome").first).to_have_text("Ada wins")
    assert_accessible(wall)

    ada.context.set_offline(True)
    expect(ada.get_by_text("No connection")).to_be_visible()
    press(organiser, "Result at table 2")
    organiser.get_by_text("Forfeit").tap()
    press(organiser, "Dov did not come")
    press(organiser, "Pair round 2")
    expect(wall.locator(".banner")).to_contain_text("Round 2")
    ada.context.set_offline(False)
    expect(ada.locator(".own-table")).to_contain_text("Bea")
    expect(ada.get_by_text("No connection")).to_be_hidden()
    assert_accessible(organiser)

    organiser.get_by_role("link", name="Standings").tap()
    with organiser.expect_download() as download:
        press(organiser, "Download CSV")
    assert '"Ada",1' in download.value.path().read_text(encoding="utf-8")
    assert_accessible(organiser)


def test_a_slip_leads_to_a_seat_from_which_a_judge_is_called(new_page, server):
    event = new_event(server.api, 2, game="go", online=True)
    event.pair()
    ok(event.call("post", "/warnings", json={"entrant": 1, "reason": "Late."}), 201)
    judge, ada = (
        visit(new_page(**TOUCH), event.page("judge", "/judge")),
        visit(new_page(**TOUCH), event.page("Ada")),
    )
    ada.get_by_role("link", name="Play", exact=True).tap()
    press(ada, "More")
    press(ada, "Call a judge")
    ada.get_by_label("What about?").fill("Is this ko?")
    press(ada, "Call")
    expect(judge.get_by_role("article")).to_contain_text(re.compile("Is this ko.*Ada called.*Late"))
    assert_accessible(judge)

    tap_twice(judge, "I\u2019m going")
    ada.get_by_role("link", name="Club night").tap()
    expect(ada.locator(".own-table")).to_contain_text("A judge is on the way.")
    press(judge, "Done")
    expect(judge.get_by_text("Nobody is waiting.")).to_be_visible()
    expect(ada.get_by_role("button", name="Call a judge")).to_be_visible()

    ada.get_by_role("link", name="Play", exact=True).tap()
    expect(ada.get_by_role("button", name="More", exact=True)).to_be_visible()
    ada.go_back()
    expect(ada.locator(".own-table")).to_be_visible()
    event.issue(entrant=1, revoke=True)
    ok(event.call("post", "/clock", json={"minutes": 5}))
    expect(ada.get_by_text("may have been revoked")).to_be_visible()


def test_a_late_entrant_is_swapped_in_once_though_the_answer_is_lost(new_page, server):
    event = new_event(server.api, 6, game="lancaster", table_size=3)
    event.pair()
    page = visit(new_page(**TOUCH), event.page(path="/players"))
    press(page, "Add players")
    page.get_by_label("Names").fill("Zed")
    press(page, "Add")
    press(page, "7. Zed")
    press(page, "Show their link")
    expect(page.get_by_role("img", name="Zed, as a QR code")).to_be_visible()
    assert_accessible(page)

    visit(page, event.page())
    for name in ("Change the pairing", "Ada", "Zed"):
        press(page, name)
    page.route("**/swaps", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Swap")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    press(page, "Swap")
    press(page, "Result at table 1")
    for name, place in (("Zed", "2"), ("Bea", "1"), ("Cy", "2")):
        page.get_by_role("combobox", name=name).select_option(place)
    press(page, "Save the result")
    expect(page.locator(".table-card").first).to_contain_text("Bea wins")
    assert (event.points()["Zed"], event.points()["Ada"]) == (0.25, 0)

    visit(page, event.page(path="/links"))
    press(page, "Print the players\u2019 slips")
    page.emulate_media(media="print")
    expect(page.locator(".slip .qr-code")).to_have_count(7)
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_player_in_a_league_of_any_game_is_shown_its_evenings_and_no_table(new_page, server):
    page = visit(new_page(**TOUCH), new_event(server.api, system="league", game="").page("Ada"))
    expect(page.get_by_role("heading", name="Evenings")).to_be_visible()
    expect(page.get_by_role("link", name="My table")).to_have_count(0)
