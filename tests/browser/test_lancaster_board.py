"""What Lancaster's board shows."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, assert_accessible, board_of

TWO_PLAYERS = Path(__file__).parents[1] / "records/lancaster/legal/2p-01.game"
MID_VOTE = """game: lancaster
seat: red Ada
seat: blue
seat: white
edition: counties.c = { name = "kent", reward = "3 gold" }
chance laws most-gold most-squires county-pairs
chance proposed buy-markers sell-pairs squire-per-two
chance conflicts 7:8/5/2 5
chance start red
red build gold
blue build squires
white build recruit
red county kent 2 +1
blue conflict upper-left 2
blue favour nobleman d
white castle markers 2
red conflict upper-left 1
red favour two-gold
blue county a 1
white county b 1
red vote yes 1
blue vote no
white vote no
blue vote yes 1
"""


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_board_shows_counties_castles_conflicts_and_favours(new_page, server, viewport):
    page = new_page(viewport=viewport)
    board = board_of(page, server, MID_VOTE, "at=19&as=red")
    kent = board.locator('[data-zone="county-c"]')
    for words in ("Kent", "3 gold", "2-knight of Red", "+1"):
        expect(kent).to_contain_text(words)
    expect(kent).to_have_attribute("data-words", "c")
    expect(board.locator('[data-in="upper-left"] > title')).to_have_text(
        ["2-knight of Blue", "1-knight of Red"]
    )
    expect(board.locator('[data-in="upper-left-card"]')).to_contain_text("8·5·2")
    in_castle = board.locator('[data-in="white-castle"]')
    expect(in_castle).to_contain_text("2-knight of White")
    assert in_castle.get_attribute("data-words") is None, "a placed knight is no answer to a vote"
    expect(board.locator('[data-in="red-extensions"]')).to_contain_text("2 gold")
    expect(board.locator('[data-in="blue-noblemen"]')).to_contain_text("Gloucester")
    expect(board.locator('[data-in="favours"]')).to_have_count(4)
    assert_accessible(page)


@pytest.mark.parametrize(("viewpoint", "ballot", "gold"), [("red", "voted", "?"), ("blue", "yes +1", "2")])
def test_votes_and_goods_show_only_to_those_who_may_see_them(page, server, viewpoint, ballot, gold):
    board = board_of(page, server, MID_VOTE, f"at=19&as={viewpoint}")
    expect(board.locator('[data-voter="blue"]')).to_have_text(ballot)
    expect(board.locator('[data-counter="gold blue"] text')).to_have_text(gold)
    expect(board.locator(".tally")).to_have_attribute(
        "aria-label", "Buy Markers passed: red yes 2, blue no 1, white no 1"
    )
    expect(board.locator('[data-in="laws"] .law-title')).to_have_text(
        ["Most Squires", "County Pairs", "Buy Markers"]
    )


def test_the_end_of_a_two_player_game_shows_the_allies_and_the_winner(page, server):
    board = board_of(page, server, TWO_PLAYERS.read_text(), "at=9999&as=all")
    expect(board.locator('[data-in="purple-ally-court"]')).to_have_count(5)
    expect(board.locator('.track [data-counter="points purple"]')).to_have_attribute(
        "aria-label", "Purple: 92 points"
    )
    expect(board.locator('.player[data-colour="purple"]').first).to_contain_text("Winner")


def test_a_knight_in_france_is_as_tall_as_a_finger_needs(new_page, server):
    board = board_of(new_page(viewport=PHONE), server, MID_VOTE, "at=19&as=red")
    heights = [one.bounding_box()["height"] for one in board.locator('[data-in="upper-left"] .shield').all()]
    assert len(heights) == 2
    assert min(heights) >= 30
