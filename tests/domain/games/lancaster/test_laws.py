import pytest

from tests.domain.games.lancaster.positions import at, scored

TWO_WARS = ("upper-left-card 9", "upper-right-card 9", "upper-left red:1 blue:1", "upper-right red:1")
HOLD = "i green:1"
"""Keeps the game waiting at the counties, so that a test sees what the laws alone did."""


def under(law, *position):
    return at("laws", f"laws {law}", HOLD, *position)


@pytest.mark.parametrize(
    ("law", "position", "check"),
    [
        ("most-squires", ["squires red 3"], "red-court 1 1 2"),
        ("most-squires", ["squires red 0 blue 0 green 0"], "blue-court 1 1 2"),
        ("most-squires", ["a red:1 +5", "squires red 1"], "red-court 1 2"),
        ("county-pairs", ["a red:1", "b red:1", "c red:2", "d blue:3"], "points red 3 blue 0"),
        ("squire-per-two", ["a red:2", "red-castle gold:2"], "squires red 4 blue 2"),
        ("conflict-goods", TWO_WARS, "gold red 3 blue 2"),
        ("conflict-goods", TWO_WARS, "squires red 3 blue 2"),
        ("conflict-goods", TWO_WARS, "markers red 2 blue 1"),
        ("extension-points", ["red-extensions gold squires markers recruit"], "points red 5 blue 0"),
        ("conflict-points", TWO_WARS, "points red 6 blue 3 green 0"),
        ("county-triples", ["a red:1", "b red:1", "c red:2", "d blue:3", "e blue:2"], "points red 8 blue 0"),
        ("three-ones", ["a red:1", "b red:1", "red-castle gold:1", "c blue:1"], "points red 5 blue 0"),
        ("noblemen-recruit", ["red-noblemen a b c d e f"], "red-court 1 1 1 2"),
        ("full-ranks", ["a red:1", "b red:2", "c red:3", "d red:4", "e blue:4"], "points red 6 blue 0"),
        ("noblemen-points", ["red-noblemen a b c d", "blue-noblemen a b"], "points red 4 blue 0"),
    ],
)
def test_a_law_pays_for_what_it_counts(law, position, check):
    assert under(law, *position).objections(f"check {check}") == ()


@pytest.mark.parametrize(
    ("law", "rule", "result"),
    [
        ("buy-markers", "LAW4", "markers red 3"),
        ("sell-pairs", "LAW5", "points red 6"),
        ("buy-points", "LAW16", "points red 2"),
    ],
)
def test_a_trade_is_limited_by_what_is_in_hand(law, rule, result):
    game = under(law)
    assert game.cited(f"red {law} 3") == [rule]
    game.play(f"red {law} 2 \n check gold red 0 \n check {result}")


def test_a_player_who_cannot_pay_for_one_trade_is_not_asked():
    assert under("sell-pairs", "squires red 0").table.awaited == ("blue",)


def test_most_gold_upgrades_only_a_deployed_knight():
    game = under("most-gold", "gold red 5", "a red:1")
    assert game.legal("red") == ["red upgrade a 1", "red done"]
    assert game.cited("red upgrade court 2") == ["LAW1"]
    assert "LAW1" in game.cited("blue upgrade court 2")


def test_no_two_upgrade_is_for_a_player_with_no_deployed_two():
    game = under("no-two-upgrade", "a red:2")
    assert game.legal("blue") == ["blue upgrade court 1", "blue upgrade court 2", "blue done"]


def test_three_to_four_upgrades_only_a_three():
    game = under("three-to-four", "a red:3", "b red:1")
    assert game.cited("red upgrade b 1") == ["LAW10"]
    game.play("red upgrade a 3 \n check a red:4")


def test_declining_the_first_of_two_extensions_declines_both():
    lower = ("lower-left-card 9", "lower-right-card 9", "lower-left red:2", "lower-right red:2")
    game = under("conflict-extension", *TWO_WARS, *lower)
    assert game.play("red done").table.awaited == ("green",)
    game = under("conflict-extension", *TWO_WARS, *lower).play("red build gold \n red build markers")
    assert game.table.awaited == ("green",)


def test_building_under_a_knight_sends_it_to_court_and_the_space_pays_once():
    game = under("conflict-extension", *TWO_WARS, "red-castle gold:2", "red-court")
    game.play("red build gold \n check red-court 2 \n green take nobleman \n green start red")
    game.play("check gold red 4")


def test_a_law_that_was_just_pushed_out_does_not_apply():
    game = at(
        "parliament", "laws county-pairs three-ones full-ranks", "proposed buy-markers", "a red:1", "b red:1"
    )
    game.play("red vote yes \n blue vote yes \n green vote yes \n red done \n blue done \n green done")
    assert scored(game, "law") == []
