"""Backgammon, Go and chess on a phone, with no script of their own."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, visit
from tests.browser.play.tapping import TOUCH, Finger


@pytest.fixture
def seated(new_page, server):
    def seated(game, seat, lines="", **body):
        record = server.api.create(game=game, **body)
        if lines:
            record.enter(lines)
        page = visit(new_page(**TOUCH), f"/records/{record.id}/play#token={record.tokens[seat]}")
        finger = Finger(page, record, seat)
        finger.ready()
        return record, page, finger

    return seated


def tap(finger, *zones):
    for zone in zones:
        offered = finger.page.locator(f'.is-offered:is([data-zone="{zone}"], [data-in="{zone}"])')
        expect(offered.first).to_be_attached()
        finger.tap(offered)


def lines(record):
    return [entry["line"] for entry in record.get("/entries")["entries"]]


@pytest.mark.parametrize("points", [(1, 11), (1, 7, 7, 11)], ids=["at once", "a die at a time"])
def test_a_checker_is_moved_either_way_from_blacks_own_side(seated, points):
    record, page, finger = seated("backgammon", "black", "black roll = 6 4", chance="table")
    expect(page.locator('[data-zone="point-1"] .caption')).to_have_text("24")
    tap(finger, *(f"point-{point}" for point in points))
    expect(page.locator('[data-in="point-11"]')).to_have_count(1)
    assert lines(record)[-1] == "black move 24/14"
    assert_accessible(page)


def test_a_game_is_conceded_from_the_menu(seated):
    _, page, _ = seated("backgammon", "black", "white roll = 6 4", chance="table")
    page.get_by_role("button", name="More").tap()
    page.get_by_role("button", name="Concede").tap()
    page.get_by_label("Which").select_option("black concede gammon")
    page.get_by_role("dialog").get_by_role("button", name="Concede").last.tap()
    expect(page.locator(".dock")).to_contain_text("Accept a gammon")


def test_a_tap_on_a_small_point_only_aims(seated):
    record, page, finger = seated("go", "black")
    tap(finger, "d5", "d4")
    expect(page.locator(".is-chosen")).to_have_attribute("data-zone", "d4")
    assert lines(record) == []
    finger.press("Play D4")
    expect(page.locator('[data-in="d4"]')).to_have_count(1)
    assert lines(record) == ["black play d4"]


def test_a_pawn_is_promoted_by_two_taps_and_a_button_with_black_at_the_bottom(seated):
    record, page, finger = seated("chess", "black", options={"fen": "k7/8/8/8/8/8/4p3/K6R b - - 0 1"})
    a8, a1 = (page.locator(f'[data-zone="{square}"]').bounding_box() for square in ("a8", "a1"))
    assert a8["y"] > a1["y"]
    tap(finger, "e2", "e1")
    finger.press("Move e1=N")
    expect(page.locator('[data-in="e1"]')).to_contain_text("♞")
    assert lines(record) == ["black move e1=N"]


def test_nobody_is_told_of_a_look_at_a_game_with_no_secrets(server):
    record = server.api.create(game="chess")
    record.enter("e4")
    assert record.get(by="white")["you"]["seating"]["looks"] == []


def test_a_freeform_game_draws_the_board_that_its_header_asks_for(page, server):
    text = "game: freeform\nboard: loop 12\nseat: red\n\nred put 1 hat\nred shift 1 7 hat"
    visit(page, server.api.create(text=text).page().replace("#", "?at=2#"))
    expect(page.locator(".part [data-zone]")).to_have_count(12)
    expect(page.locator('.part [data-in="7"]')).to_contain_text("Hat")


def test_the_buttons_of_many_moves_wait_behind_one_and_leave_the_back_rank_in_sight(seated):
    record, page, finger = seated("chess", "scribe")
    page.set_viewport_size({"width": 390, "height": 720})
    finger.ready()
    knight = page.locator('[data-zone="g1"]').bounding_box()
    assert knight["y"] + knight["height"] < finger.dock.bounding_box()["y"]
    finger.press("Move…")
    finger.tap(finger.dock.locator('[data-says="move Nf3"]'))
    expect(page.locator('[data-in="f3"]')).to_have_count(1)
    assert lines(record) == ["white move Nf3"]
