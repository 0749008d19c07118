"""What Ortus Regni's board shows."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, assert_accessible, board_of

SIX_EARLS = Path(__file__).parents[1] / "records/ortus-regni/legal/base-6p-01.game"
POSITION = """game: ortus-regni
seat: blue Ada
seat: red
variant: winchester
gap round 4 blue
set blue-hand champion banner
set blue-palace prince land red-church
set blue-pool knight
set blue-courtiers monk
set red-courtiers vassal
set red-castle-1 vassal land
set red-towers allies
set timer black black
"""
SIEGE = POSITION + "blue siege red castle-1 with palace:prince knight champion\nred field castle-1:vassal\n"
JOUST = f"""{POSITION}blue joust
blue ante palace land
red ante castle-1 land
chance joust blue prince vassal
chance joust red no-luck vassal
blue add champion
"""


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_board_shows_the_earldoms_the_city_and_a_battle(new_page, server, viewport):
    page = new_page(viewport=viewport)
    board = board_of(page, server, SIEGE, "at=9999&as=blue")
    expect(board.locator('[data-in="blue-palace"] .name')).to_have_text(
        ["Palace", "Prince", "Land", "Church"]
    )
    expect(board.locator('[data-words="red-church"]')).to_have_count(1)
    expect(board.locator('[data-zone="blue-courtiers"]')).to_contain_text("Blue controls")
    expect(board.locator('[data-counter="influence blue"]')).to_have_text("influence 2")
    expect(board.locator('[data-zone="red-courtiers"] .slot')).to_have_count(2)
    for words in ("Siege of Red Castle 1", "Blue attacks · 5", "Red defends · 1"):
        expect(board.locator(".contest")).to_contain_text(words)
    expect(board.locator('[data-zone="timer"] .marker')).to_have_count(3)
    assert_accessible(page)


@pytest.mark.parametrize(
    ("viewpoint", "tower", "joust"),
    [("blue", "Tower 1", ["Joust"]), ("red", "Tower 1: Allies", ["No Luck", "Vassal"])],
)
def test_towers_and_joust_cards_show_only_to_their_earl(page, server, viewpoint, tower, joust):
    board = board_of(page, server, JOUST, f"at=9999&as={viewpoint}")
    expect(board.locator('[data-words="tower-1"] > title')).to_have_text(tower)
    expect(board.locator('[data-in="red-joust"] .name')).to_have_text(joust)


def test_a_finished_base_game_shows_its_winner_and_no_city(page, server):
    board = board_of(page, server, SIX_EARLS.read_text(), "at=9999&as=all")
    expect(board.locator('[data-earl="orange"]')).to_contain_text("Winner")
    expect(board.locator(".earldom.out")).to_have_count(5)
    expect(board.locator(".city")).to_have_count(0)


def test_the_conflict_panel_tells_the_outcome_once(page, server):
    board_of(page, server, f"{SIEGE}chance battle attacker-wins", "at=9999&as=all")
    expect(page.locator(".conflicts").get_by_text("Blue captures Red Castle 1.")).to_have_count(1)
