"""Editions, repairs, and play that goes on after a mistake."""

from itertools import islice
from random import Random

import pytest

from tablescribe.domain.errors import Malformed
from tablescribe.domain.games.hammer_of_the_scots import GAME
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import SCRIBE, Action, Refused
from tablescribe.testing import AtTable
from tests.domain.games.hammer_of_the_scots.positions import asked, braveheart, cards, faces, given


def test_a_changed_block_changes_play():
    line = "scotland move bruce annan carrick lennox argyll"
    assert braveheart().play("set lennox\n" + cards(1, 2)).cited(line) == ["H5.2"]
    assert braveheart({"blocks": {"bruce": {"move": 3}}}).play("set lennox\n" + cards(1, 2)).cited(line) == []


def test_a_changed_set_up_is_laid_out():
    change = {"levy": 5, "scotland": {"strathspey": [], "selkirk": ["etterick"]}}
    game = AtTable(GAME, edition={"scenarios": {"braveheart": change}}).play("chance levy ? ? ? ? ?")
    assert faces(game, "selkirk") == ["etterick"]
    assert "grant" in faces(game, "scotland-pool")


@pytest.mark.parametrize(
    ("edition", "key"),
    [
        ({"blocks": {"wallace": {"combat": "Z9"}}}, "blocks.wallace.combat"),
        ({"blocks": {"wallace": {"side": "england"}}}, "blocks.wallace"),
        ({"blocks": {"mar": {"homes": []}}}, "blocks.mar.homes"),
        ({"numbers": {"rounds": 0}}, "numbers.rounds"),
        ({"cards": {"1": 0, "2": 0}}, "cards"),
        ({"borders": {"fife": {"green": ["paris"]}}}, "borders.fife"),
        ({"scenarios": {"bruce": {"england": {"ross": []}}}}, "scenarios.bruce"),
        ({"scenarios": {"bruce": {"england": {"teviot": ["grant"]}}}}, "scenarios.bruce.england.teviot"),
    ],
)
def test_a_bad_edition_is_refused_with_its_key(edition, key):
    with pytest.raises(Malformed, match=f"`{key}`"):
        GAME.new_setup(edition=edition)


def test_a_move_too_far_and_a_move_too_many_are_played_as_they_were():
    game = braveheart().play(f"{cards(1, 1)}england move mar mar badenoch")
    assert {one.rule for one in game.flag("england move ross ross garmoran lochaber argyll")} == {
        "H5.1",
        "H5.2",
        "H5.3",
    }
    assert faces(game, "argyll") == ["argyll", "ross"]


def test_a_card_that_was_not_in_the_hand_puts_the_hand_in_doubt():
    game = braveheart().play("set england-hand 1 1 2 2 2\nscotland play 1")
    assert [one.rule for one in game.flag("england play 3")] == ["H3.1"]
    assert faces(game, "england-hand") == ["?"] * 4


def test_an_area_left_over_its_limit_is_flagged_and_play_goes_on():
    game = given(scottish="teviot grant fraser:1", at="winter")
    game.flag("scotland build fraser")
    assert [one.rule for entry in game.entries for one in entry.objections] == ["H9.10"]
    assert game.draft.locate("fraser")[1].strength == 2


def test_set_moves_blocks_from_wherever_they_are_and_keeps_the_count_of_nobles():
    game = braveheart().play("set mar wallace:2 keith\ncheck fife douglas:4 barclay:4")
    game.play("check mar wallace:2 keith:3\ncheck nobles england 10 scotland 3")
    game.play("set teviot mar:1\nset scotland-nobles mar moray\ncheck nobles england 12 scotland 2")
    assert game.draft.blocks("teviot", "scotland")[0].face == "mar"


@pytest.mark.parametrize(
    "line",
    ["set fife wallace wallace", "set fife grant:9", "set nobles england 3", "gap turn 9", "gap lunch"],
)
def test_a_repair_that_cannot_be_made_is_refused(line):
    assert [one.code for one in braveheart().objections(line)] == ["repair.impossible"]


def test_a_gap_in_a_battle_hides_its_blocks_and_resumes_where_it_says():
    game = braveheart().play(f"{cards(1, 2)}scotland move wallace fife angus\nscotland battle angus")
    game.play("gap 1299 turn 3\nset angus wallace:2")
    assert (game.table.chapter, game.table.conflicts, asked(game)[1]) == (("1299", "Turn 3"), {}, "H3.1")
    assert [one.face for one in game.seen_by("england").zones["angus"]] == ["?"]
    assert len(faces(game, "england-hand")) == 3


def test_play_goes_on_after_any_repair_at_any_moment():
    referee, random = Referee(GAME.new_setup(referee="enforce")), Random(1)
    tables = [decided.table for decided in play_randomly(referee, 2)][:-1]
    blocks, zones = list(referee.box.blocks), [*referee.box.areas, "dead", "england-pool", "scotland-nobles"]
    repaired = 0
    for table in random.sample(tables, 150):
        battle = table.values.get("battle.area")
        zone = battle.value if battle else random.choice(zones)
        try:
            _, after = referee.decide(
                table, Action(SCRIBE, "set", (zone, *random.sample(blocks, random.randrange(4))))
            )
        except Refused:
            continue
        repaired += 1
        played = list(islice(play_randomly(referee, 1, after), 12))
        last = played[-1].table if played else after
        assert len(played) == 12 or last.result
        assert sum(map(len, last.zones.values())) == sum(map(len, table.zones.values()))
    assert repaired > 100


def illegal(game):
    return [one.rule for entry in game.entries for one in entry.objections if one.kind == "illegal"]


@pytest.mark.parametrize(("area", "flagged"), [("lothian", ["H9.6"]), ("england", [])])
def test_silence_about_edward_is_flagged_only_where_he_could_winter(area, flagged):
    game = given(f"{area} edward; mentieth york-infantry:1", at="winter")
    game.flag("england build york-infantry")
    assert illegal(game) == flagged
    assert "edward" in faces(game, "england-pool")


def test_a_leader_who_stays_for_the_winter_may_be_written_as_staying():
    game = given(scottish="mar king", at="winter")
    assert game.cited("scotland winter king mar") == []
    assert game.cited("scotland winter king angus") == ["H9.5"]


@pytest.mark.parametrize(
    ("at", "before", "line", "rule"),
    [
        ("turn 5", cards(1, 1), "england play 2", "H2.3"),
        ("turn 5", "england play 1", "england play 2", "H3.1"),
        ("turn 1", cards("truce", "herald"), "scotland play 2", "H2.3"),
        ("winter", "england done", "england move york-infantry lothian dunbar", "H2.3"),
        ("turn 1", cards(1, 1), "england disband york-infantry", "H8.1"),
        ("turn 2", "", "england disband york-infantry", "H8.1"),
        ("turn 2", "", "england regroup york-infantry dunbar", "H7.6"),
        ("winter", "scotland build argyll", "england disband york-infantry", "H9.8"),
    ],
)
def test_a_line_out_of_its_time_cites_the_rule_that_times_it(at, before, line, rule):
    game = given("lothian york-infantry", "argyll argyll:1", at=at).play(before)
    assert game.cited(line) == [rule]


def test_a_move_after_the_end_cites_the_rule_that_ended_the_game():
    game = given("lothian york-infantry").play("set scotland-nobles\n" + cards(1, 1))
    assert game.play("check winner england").cited("england play 1") == ["H11.1"]


def test_everyone_is_told_which_edward_reigns_after_a_repair():
    assert "edward is now england 2" in braveheart().play("set edward england 2").story("public")[-1]
