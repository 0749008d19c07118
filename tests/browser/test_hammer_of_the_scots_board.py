"""What the board of Hammer of the Scots shows."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tablescribe.domain.games.hammer_of_the_scots import GAME
from tests.browser.pages import DESKTOP, PHONE, assert_accessible, board_of

MID_BATTLE = """game: hammer-of-the-scots
seat: england Ada
seat: scotland
edition: areas.fife.limit = 4
chance levy edward york-knights hobelars wales-archers
chance deal england 1 2 2 3 pillage
chance deal scotland 1 1 2 2 truce
england play 1
scotland play 2
scotland move wallace fife angus
scotland move grant strathspey buchan
england move mar mar angus
scotland battle angus
scotland fire wallace = 3 5 6 1
"""


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_board_shows_castles_blocks_cards_and_the_battle(new_page, server, viewport):
    page = new_page(viewport=viewport)
    board = board_of(page, server, MID_BATTLE, "at=12&as=all")
    expect(board.locator('[data-zone="fife"]')).to_have_attribute(
        "aria-label", "Fife, castle limit 4, cathedral, held by Scotland"
    )
    expect(board.locator('[data-in="angus"] > title')).to_have_text(
        [
            "Angus, England, B2, strength 1",
            "Mar, England, B2, strength 3, reserve",
            "Wallace, Scotland, A3, strength 4",
        ]
    )
    expect(board.locator('[data-in="england-hand"]')).to_have_count(4)
    expect(board.locator('[data-in="scotland-played"]')).to_contain_text("2")
    expect(board.locator(".fighter-state")).to_have_text(["acted", "reserve"])
    expect(board.locator(".volley .die")).to_have_count(4)
    expect(board.locator(".volley .hit")).to_have_count(2)
    assert_accessible(page)


def test_a_seat_sees_only_the_backs_of_enemy_reserves_and_cards(page, server):
    board = board_of(page, server, MID_BATTLE, "at=12&as=scotland")
    expect(board.locator(".fighter.is-reserve")).to_have_attribute(
        "aria-label", "Hidden block, England, reserve"
    )
    expect(board.locator('[data-in="england-hand"][data-words="?"]')).to_have_count(4)
    expect(board.locator('[data-in="england"] > title')).to_have_text(["Hidden block, England"] * 4)


def test_the_map_draws_exactly_the_borders_of_the_rules(page, server):
    borders = board_of(page, server, MID_BATTLE, "at=12&as=public").locator("[data-border]")
    expect(borders).to_have_count(49)
    drawn = borders.evaluate_all(
        "all => all.map(one => [...one.dataset.border.split(' '), one.classList[1]])"
    )
    neighbours = GAME.box(GAME.edition).neighbours
    assert [colour for *_, colour in drawn] == [f"is-{neighbours[one][other]}" for one, other, _ in drawn]
    assert sum(map(len, neighbours.values())) == 2 * 49


def test_the_battle_shows_the_home_bonus_and_the_schiltrom(page, server):
    text = MID_BATTLE.replace("edition:", "schiltroms: yes\nedition:").replace(
        "scotland move grant strathspey buchan", "scotland move douglas fife angus"
    )
    ratings = board_of(page, server, text, "at=12&as=all").locator(".fighter .block-text:not(.fighter-name)")
    expect(ratings).to_have_text(["A3", "C4", "B3", "B2"])


def test_a_full_levy_stays_on_a_narrow_map(new_page, server):
    text = MID_BATTLE.replace("wales-archers", "wales-archers york-infantry durham-knights")
    board = board_of(new_page(viewport=PHONE), server, text, "at=12&as=all")
    blocks = board.locator('[data-in="england"]')
    expect(blocks).to_have_count(6)
    edge = max(box["x"] + box["width"] for box in (one.bounding_box() for one in blocks.all()))
    sea = board.locator(".sea").bounding_box()
    assert edge <= sea["x"] + sea["width"]


def test_a_highlight_of_england_stays_on_the_map(new_page, server):
    board = board_of(new_page(viewport=PHONE), server, MID_BATTLE, "at=12&as=all")
    sea, land = (
        board.locator(shape).evaluate("(shape) => shape.getBoundingClientRect().toJSON()")
        for shape in (".sea", '[data-zone="england"] > [data-outline]')
    )
    assert land["right"] <= sea["right"] + 1
    assert land["bottom"] <= sea["bottom"] + 1


def test_on_a_phone_a_crowd_of_blocks_keeps_its_names_and_size_and_none_hides_another(new_page, server):
    crowd = (
        "set mentieth mentieth york-knights york-infantry lancaster-infantry wales-archers hobelars edward"
    )
    board = board_of(
        new_page(viewport=PHONE), server, f"{MID_BATTLE.partition('chance deal')[0]}{crowd}", "at=2&as=all"
    )
    boxes = board.locator("[data-in] > .block-body").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) > 35
    assert all(box["width"] >= 40 and box["height"] >= 30 for box in boxes)
    assert not [(one, other) for one, other in combinations(boxes, 2) if overlap(one, other)]
    names = board.locator('[data-in="mentieth"] > .block-name').all_text_contents()
    assert sorted(names) == ["Edward", "Hobelars", "Lancaster", "Mentieth", "Wales", "York", "York"]


def overlap(one, other):
    return all(
        min(one[far], other[far]) - max(one[near], other[near]) > 1
        for near, far in (("left", "right"), ("top", "bottom"))
    )
