"""The rules that no worked example reaches, and our readings where the sources differ."""

import pytest

from tablescribe.domain.table.facts import ConflictOpened, ConflictSettled, Scored
from tests.domain.games.hammer_of_the_scots.positions import asked, braveheart, cards, faces, given, winners


def facts_of(game, kind):
    return [fact for entry in game.entries for fact in entry.facts if isinstance(fact, kind)]


@pytest.mark.parametrize(
    ("before", "line", "rule"),
    [
        (cards(1, 2), "scotland move grant strathspey moray lochaber garmoran", "H5.2"),
        (cards(1, 2), "scotland move douglas fife lothian", "H5.2"),
        (cards(1, 2), "scotland move bruce annan carrick annan", "H5.2"),
        (cards(1, 2) + "scotland move bruce annan carrick", "scotland move bruce carrick lanark", "H5.2"),
        (cards(1, 2), "scotland move wallace fife angus buchan", "H5.3"),
        (cards(1, 1) + "england move mar mar badenoch", "england move ross ross moray", "H5.1"),
        (cards(1, 2) + "england move mar mar badenoch", "scotland move bruce annan carrick", "H2.2"),
        (cards("truce", 1), "england move mar mar badenoch", "H3.3"),
        (cards("truce", 1), "england herald bruce = 1", "H3.3"),
        (cards("truce", 1) + "england truce", "scotland move wallace fife angus", "H4.4"),
        (cards("herald", 1), "england herald mar = 1", "H4.1"),
        (cards("pillage", 1), "england pillage lothian fife", "H4.2"),
        (
            cards("pillage", 1) + "england pillage ross moray\nscotland hit moray",
            "scotland hit moray",
            "H6.8",
        ),
        (cards("sea-move", 1), "england sea-move lothian mar", "H4.3"),
        (cards("sea-move", 1), "england sea-move lothian angus buchan", "H4.3"),
        (cards("sea-move", 1), "england sea-move lothian edward hobelars york-knights", "H4.3"),
        (cards("victuals", 1), "england victuals mar mar", "H4.5"),
        (cards(1, "truce"), "scotland crown comyn", "H12.3"),
        (cards(1, "truce"), "scotland crown balliol", "H12.4"),
        (cards(1, 2) + "scotland move wallace fife angus", "england battle angus", "H6.1"),
        (cards(1, 2) + "scotland move wallace fife angus", "scotland battle fife", "H6.1"),
    ],
)
def test_an_illegal_line_cites_its_rule(before, line, rule):
    assert set(braveheart().play(before).cited(line)) == {rule}


def test_without_the_truce_line_the_card_has_no_effect():
    assert braveheart().play(cards("truce", 1)).cited("scotland move wallace fife angus") == []


def test_a_truce_bars_a_scottish_sea_move_into_england_on_our_reading():
    game = given(scottish="england wallace; fife grant").play(f"{cards('truce', 'sea-move')}england truce")
    (objection,) = game.objections("scotland sea-move england grant")
    assert (objection.rule, objection.default) == ("H4.4", True)


def test_a_noble_turned_by_pillage_attacks_and_takes_no_second_hit():
    game = given("angus york-knights", "fife mar:1 grant:1 fraser:1").play(f"""{cards("pillage", 1)}
        england pillage angus fife
        scotland hit mar
        scotland hit grant
        england battle fife""")
    assert (game.draft.attacker, faces(game, "fife")) == ("england", ["fraser", "mar"])


def test_a_second_origin_or_the_norse_make_a_reserve():
    game = given("angus angus", "fife wallace norse; mar grant").play(f"""{cards(1, 3)}
        scotland move wallace fife angus
        scotland move norse fife angus
        scotland move grant mar angus
        check moves scotland 0
        scotland battle angus""")
    assert [one.face for one in game.table.zones["angus"] if one.tags] == ["grant", "norse"]
    assert game.cited("scotland fire norse = 1 1 1") == ["H6.2"]


def test_a_border_that_both_sides_used_is_open_only_to_player_two():
    game = given("fife edward", "mentieth grant; angus keith").play(f"""{cards(1, 1)}
        england move edward fife mentieth
        scotland move keith angus fife mentieth
        england battle mentieth""")
    assert game.cited("england retreat edward fife") == ["H7.3"]
    assert game.play("england pass edward").cited("scotland retreat grant fife") == []


def test_a_reinforcement_neither_frees_a_defender_nor_opens_the_attackers_border():
    game = given("angus york-knights", "buchan grant fraser; fife keith").play(f"""{cards(3, 2)}
        england move york-knights angus buchan
        scotland move keith fife angus buchan""")
    assert game.cited("scotland move grant buchan angus") == ["H5.8"]
    assert game.play("scotland move grant buchan mar").cited("scotland move fraser buchan mar") == ["H5.8"]


def test_english_blocks_cannot_retreat_into_scotland():
    game = given("england hobelars", "dunbar grant").play(f"{cards(1, 2)}scotland move grant dunbar england")
    assert game.play("scotland battle england").cited("england retreat hobelars annan") == ["H7.4"]


def test_crowning_bruce_sends_comyns_faction_to_england():
    game = given(scottish="fife bruce angus:2; mar mar; moray moray", dead="wallace")
    game.play(f"{cards(1, 'truce')}scotland crown bruce\ncheck fife king:4 bruce:4 angus:2")
    assert game.draft.nobles["scotland"] == ("bruce", "mar", "moray")
    assert game.play("scotland battle fife").draft.attacker == "england"


def test_balliol_appears_with_the_french_from_1301_and_only_once():
    game = given(scottish="buchan french-knights; fife wallace", at="1301 turn 1")
    game.play(f"{cards(1, 'truce')}scotland crown balliol\n{cards(1, 'herald')}")
    assert faces(game, "buchan") == ["french-knights", "king"]
    assert game.cited("scotland crown balliol") == ["H12.2"]


def test_the_new_owner_picks_the_home_when_both_are_enemy():
    game = given("annan york-infantry; carrick durham-infantry", "fife bruce", at="winter").play(
        "england done"
    )
    assert game.legal("england") == ["england winter bruce carrick", "england winter bruce annan"]
    assert "bruce" in game.play("england winter bruce annan").draft.nobles["england"]


@pytest.mark.parametrize("year", [1306, 1307])
def test_edward_cannot_winter_in_1306_or_as_edward_the_second(year):
    assert given("fife edward", at=f"{year} winter").cited("england winter edward fife") == ["H9.6"]


def test_edward_cannot_winter_two_years_running():
    game = given("fife edward", at="winter").play("england winter edward fife\ngap 1298 winter")
    assert game.cited("england winter edward fife") == ["H9.6"]


def test_points_are_spent_where_they_are_raised():
    game = given(scottish="teviot grant:1", at="builds").play("scotland build grant")
    assert game.cited("scotland build grant") == ["H10.2"]


def test_the_campaign_goes_past_1314_and_ends_after_1400():
    levy = "chance levy ? ? ? ? ? ? ? ?"
    assert asked(given(at="1314 builds", scenario="campaign").play(levy)) == (("chance",), "H2.1")
    assert winners(given("mar mar", at="1400 builds", scenario="campaign").play(levy)) == ("england",)


def test_a_change_of_side_is_scored_and_chronicled():
    game = braveheart().play(f"{cards('herald', 1)}england herald galloway = 2")
    assert [(one.seat, one.amount, one.source) for one in facts_of(game, Scored)] == [
        ("scotland", -1, "herald"),
        ("england", 1, "herald"),
    ]
    (opened,), (settled,) = facts_of(game, ConflictOpened), facts_of(game, ConflictSettled)
    assert (opened.contest.kind, opened.contest.place, settled.outcome) == (
        "defection",
        "galloway",
        "defected",
    )


def test_a_battle_is_chronicled_with_strengths_losses_and_expected_hits():
    game = braveheart().play(f"""{cards(1, 2)}
        scotland move wallace fife angus
        scotland battle angus
        scotland fire wallace = 1 2 6 6""")
    (volley,) = game.table.conflicts["battle"].beats
    assert (volley.amount, volley.dice, volley.expected) == (2, (1, 2, 6, 6), 2.0)
    (settled,) = facts_of(game.play("england fire angus = 3\nscotland fire wallace = 1 6 6"), ConflictSettled)
    assert [(side.name, side.strength, side.losses) for side in settled.sides] == [
        ("scotland", 4, 1),
        ("england", 3, 3),
    ]
    assert (settled.outcome, settled.winners) == ("taken", ("scotland",))
