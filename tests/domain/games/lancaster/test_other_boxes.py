"""Editions, and the recording of a table whose box differs from the edition in use."""

import tomllib

import pytest

from tablescribe.domain.errors import Malformed
from tablescribe.domain.games.lancaster import GAME
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action, Refused
from tests.domain.games.lancaster.positions import SEATS, at, new_game, scored


def edition(*lines):
    return tomllib.loads("\n".join(lines))


def keys(objections):
    assert not any(one.impossible for one in objections)
    return [one.key for one in objections if one.key and one.default]


def test_a_corrected_county_changes_its_name_minimum_and_reward():
    box = edition('counties.a = { name = "kent", minimum = 2, reward = "3 gold and 2 points" }')
    (objection,) = at("placement", edition=box).objections("red county kent 1")
    assert (objection.rule, objection.default) == ("L3.4", False)
    game = at("counties", "kent red:2", edition=box)
    game.play("red take reward \n check gold red 5 \n check points red 2")


def test_a_corrected_castle_changes_its_goods_and_prices():
    box = edition('castle.gold.reward = "3 gold"', 'castle.recruit.price = "5 gold"')
    game = at("castles", "red-extensions gold recruit", edition=box)
    game.play("red recruit \n check gold red 0 \n check squires red 2")


def test_favours_can_be_added_and_taken_out():
    box = edition("favours.one-gold.copies = 0", 'favours.knight.reward = "1 recruit"')
    game = at("placement", "upper-left-card 7", edition=box).play("red conflict upper-left 1")
    assert "red favour one-gold" not in game.legal("red")
    game.play("red favour knight \n check red-court 1 2")


def test_corrected_cards_laws_and_bonuses_are_scored():
    box = edition(
        'conflicts.cards.3 = ["9/1/1"]',
        'laws.landed = { group = 4, counts = "conflicts", reward = "2 points" }',
        "laws.conflict-points.reward = '7 points'",
        "final.knights = [11]",
    )
    position = ("laws landed conflict-points", "upper-left-card 3", "upper-left red:3")
    game = at("laws", *position, round=5, edition=box)
    assert scored(game, "law") + scored(game, "conflict") == [("red", 2), ("red", 7), ("red", 9)]
    assert scored(game, "final bonus")[0] == ("red", 11)


def test_the_lords_marker_and_surreys_condition_are_choices_of_the_edition():
    box = edition("income.markers-for-the-lord = 1", "start-player.needs-reward = true")
    game = at("counties", "surrey red:1", "markers red 0 blue 0", edition=box)
    game.play("red take nobleman \n check markers red 2 blue 1")


@pytest.mark.parametrize(
    "change",
    [
        "counties.a.minimum = 5",
        'counties.a.reward = "3 sheep"',
        'counties.a.reward = "1 nobleman"',
        'counties.a.name = "york"',
        'counties.a.name = "court"',
        'counties.a.colour = "red"',
        'castle.recruit.reward = "2 gold"',
        'castle.gold.price = "1 squire"',
        'favours.upgrade.reward = "2 noblemen"',
        'conflicts.cards.5 = ["6/3"]',
        'conflicts.cards.x = ["6/3/1"]',
        'laws.buy-points.price = "nothing"',
        'laws.three-ones.counts = "sheep"',
        "final.noblemen = [1]",
        'start-player.county = "z"',
        "setup.noblemen.6 = 2",
    ],
)
def test_a_bad_edition_is_refused_with_its_key(change):
    with pytest.raises(Malformed, match=f"`{change.partition(' ')[0]}`"):
        new_game(edition=edition(change))


def test_an_edition_with_too_few_conflict_cards_is_refused():
    with pytest.raises(Malformed, match="need 10 cards, but 8"):
        new_game(edition=edition("conflicts.cards.5 = []"))


def test_a_game_under_a_very_different_edition_ends():
    box = edition(
        'setup = { court = [], goods = "nothing" }',
        'castle.gold.reward = "2 recruits, 1 extension, 1 upgrade, 1 point"',
        'favours.upgrade = { reward = "2 extensions, 1 recruit", copies = 3 }',
        'laws.most-gold.reward = "3 recruits"',
        "prices = { both = 0, ransom = 0 }",
    )
    referee = Referee(GAME.new_setup(SEATS[:2], edition=box, referee="enforce"))
    assert list(play_randomly(referee, 1))[-1].table.result


def test_an_extension_that_our_county_does_not_give_is_built_and_names_the_key():
    game = at("counties", "g red:2", "h blue:4").play("red take reward")
    assert keys(game.flag("red build gold")) == ["counties.g.reward"]
    game.play("blue take reward \n check red-extensions gold")


def test_an_extension_that_only_our_county_gives_can_be_left_out():
    game = at("counties", "a red:1", "h blue:4").play("red take reward")
    game.flag("blue take reward")
    assert keys(game.entries[-2].objections) == ["counties.a.reward"]
    game.play("check points blue 6 \n check red-extensions")


def test_an_upgrade_that_our_county_does_not_give_finds_the_knight_back_at_court():
    game = at("counties", "g red:2", "h blue:4", "red-court").play("red take reward")
    assert keys(game.flag("red upgrade g 2")) == ["counties.g.reward"]
    game.play("check red-court 3")


def test_where_rules_are_enforced_no_gain_is_added_or_left_out():
    referee = Referee(GAME.new_setup(SEATS[:3], referee="enforce"))
    table = at("counties", "a red:1", "h blue:4").play("red take reward").table
    for action in (
        Action("red", "done"),
        Action("blue", "take", ("reward",)),
        Action("blue", "build", ("gold",)),
    ):
        with pytest.raises(Refused):
            referee.follow(table, action, SEATS)


def test_a_knight_that_an_unwritten_recruit_brought_can_be_placed():
    game = at("placement", "red-court", round=2)
    assert keys(game.flag("red county a 1")) == ["counties"]
    game.play("check a red:1 \n blue county b 1")


def test_paying_more_than_we_counted_goes_through_and_says_how_to_put_it_right():
    game = at("counties", "h red:4", "gold red 1")
    (objection,) = game.flag("red take both")
    assert "`set gold red N`" in objection.text
    game.play("check gold red 0 \n check red-noblemen h \n check points red 6")


@pytest.mark.parametrize(
    ("phase", "position", "line", "check"),
    [
        ("castles", ["red-castle recruit:2"], "red recruit", "red-court 1 1 2 2"),
        ("castles", ["red-castle upgrade:2"], "red upgrade castle upgrade 2", "red-court 1 2 3"),
        ("laws", ["laws buy-points"], "red buy-points 2", "points red 2"),
        ("conflicts", ["lower-left-card 9", "lower-left red:3"], "red ransom 3", "red-court 1 2 3"),
    ],
)
def test_a_purchase_that_we_never_offered_for_want_of_goods_goes_through(phase, position, line, check):
    game = at(phase, "gold red 0", "squires red 0", *position, round=2)
    assert keys(game.flag(line)) == ["counties"]
    game.play(f"check {check}")


def test_a_law_from_another_group_is_dealt_and_faults_no_later_deal():
    game = new_game()
    assert keys(game.flag("chance laws most-gold most-squires buy-points")) == ["laws.buy-points.group"]
    game.play("chance proposed buy-markers sell-pairs squire-per-two")
    game.play("check laws most-gold most-squires buy-points")


def test_a_law_that_the_edition_lacks_is_recorded_as_other():
    game = new_game()
    assert [one.kind for one in game.flag("chance laws most-gold other other")] == ["unverified"] * 2
    game.play("gap round 1 laws \n red done \n check laws most-gold other other")


def test_a_second_copy_of_a_favour_is_taken():
    game = at("placement", "upper-left-card 7", "favours upgrade").play("red conflict upper-left 1")
    assert keys(game.flag("red favour two-gold")) == ["favours.two-gold.copies"]
    game.play("check gold red 4")


def test_a_gain_that_was_not_offered_cites_its_likeliest_source_first():
    game = at("counties", "surrey red:1", "dorset blue:2").play("blue take reward")
    assert game.cited("blue build gold") == ["L5.2", "L2.5"]


def test_a_castle_recruit_that_cannot_be_paid_for_cites_the_price():
    assert at("castles", "red-extensions recruit").cited("red recruit") == ["L2.8"]


def test_a_score_set_to_what_it_was_is_no_secret():
    assert "points is now red 0" in new_game().play("set points red 0").story("public")[-1]


def test_a_pass_that_we_do_not_allow_is_flagged_and_play_goes_on():
    game = at("placement")
    (objection,) = game.flag("red done")
    assert (objection.rule, objection.default, objection.impossible) == ("L3.3", True, False)
    assert game.table.awaited == ("blue",)
