"""The worked examples of the rules, E1 to E15."""

import pytest

from tablescribe.domain.games.ortus_regni.joust import rank
from tablescribe.testing import AtTable
from tests.domain.games.ortus_regni.positions import DECK, THREE, TWO, dealt, given, in_winchester, settled


def test_e1_a_deck_has_24_cards_and_at_most_6_of_a_type():
    dealt(DECK, "castle castle monk monk prince").play("check hand blue 5\ncheck deck blue 19")
    game = AtTable("ortus-regni", TWO)
    assert game.cited("blue deck castle:6 vassal:6 monk:6 allies:3 banner:2") == ["O1.1"]
    assert game.cited("blue deck castle:5 vassal:6 monk:7 allies:3 banner:2 prince:1") == ["O1.2"]


@pytest.mark.parametrize(("attackers", "fiefs"), [(4, "blue 2 red 1"), (3, "blue 1 red 2")])
def test_e2_four_points_take_a_guarded_castle_and_three_do_not(attackers, fiefs):
    army = " infantry" * attackers
    game = given(
        "blue-palace land land market-town",
        f"blue-pool {army}",
        "red-castle-1 land land",
        "red-pool infantry infantry",
    )
    game.play(f"""
        blue siege red castle-1 with {army}
        red field infantry infantry
        chance battle normal
        check pool blue {attackers - 2} red 0
        check fiefs {fiefs}
    """)


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        (
            "siege red palace with champion champion vassal\nred done\ncheck towers red 3"
            "\ncheck discards blue 3",
            "repelled",
        ),
        (
            "attack red towers with champion champion vassal"
            "\nblue destroy tower-1 tower-2 tower-3 = land land monk"
            "\ncheck towers red 0\ncheck fiefs red 1",
            "towers-destroyed",
        ),
        ("siege red palace with champion champion champion\ncheck winner blue", "captured"),
    ],
)
def test_e3_towers_shield_the_palace_until_they_are_attacked(lines, outcome):
    game = given("blue-hand champion champion champion vassal", "red-towers ? ? ?").play(f"blue {lines}")
    assert [conflict.outcome for conflict in settled(game)] == [outcome]
    game.play("check battle-discards")


def raid(card):
    return given(
        "blue-palace land land",
        "blue-castle-1 champion",
        "blue-pool knight knight",
        "red-palace land land cathedral",
        "red-pool infantry infantry",
        "red-towers ?",
    ).play(f"""
        blue raid red palace with castle-1:champion knight knight
        red field infantry infantry
        chance battle {card}
    """)


def test_e4_a_normal_raid_costs_both_sides():
    game = raid("normal")
    assert sorted(game.legal("blue")) == ["blue lose castle-1:champion", "blue lose knight"]
    game.play("blue lose knight")
    assert sorted(game.legal("blue")) == ["blue destroy land cathedral", "blue destroy land land"]
    game.play("blue destroy cathedral land\ncheck red-palace land\ncheck pool blue 1 red 0")
    assert [(side.name, side.strength, side.losses) for side in settled(game)[0].sides] == [
        ("blue", 6, 1),
        ("red", 2, 4),
    ]


def test_e4_a_raider_who_wins_loses_nothing():
    raid("attacker-wins").play("blue destroy land land\ncheck red-palace cathedral\ncheck pool blue 2 red 0")


@pytest.mark.parametrize(("loss", "knights"), [("knight", 1), ("castle-1:champion", 2)])
@pytest.mark.parametrize(
    "sequel",
    [
        "ransom castle-1 with palace land\ncheck blue-castle-1 champion"
        "\ncheck red-palace land land cathedral blue-land",
        "done\ncheck blue-fiefs palace\ncheck blue-discards champion castle",
    ],
)
def test_e4_a_beaten_raiders_lord_is_ransomed_or_lost_with_his_fief(loss, knights, sequel):
    raid("defender-wins").play(f"blue lose {loss}\nblue {sequel}\ncheck pool blue {knights} red 2")


@pytest.mark.parametrize(
    ("attack", "defence", "sequel"),
    [
        ("vassal", "knight infantry", "check red-pool knight"),
        ("champion", "knight infantry", "red lose knight\ncheck red-pool infantry"),
        ("champion", "knight infantry", "red lose infantry\ncheck red-pool knight"),
        ("champion vassal", "knight infantry", "check red-pool\ncheck red-palace land land"),
        ("vassal", "knight", "check red-pool knight infantry"),
    ],
)
def test_e5_casualties_use_up_the_damage(attack, defence, sequel):
    game = given("blue-hand champion vassal", "red-palace land land", "red-pool knight infantry")
    game.play(
        f"blue raid red palace with {attack}\nred field {defence}\nchance battle attacker-wins\n{sequel}"
    )
    assert "end" in game.table.question.verbs


def test_e6_capacity_limits_recruiting_and_fielding():
    game = given("blue-palace land land market-town", "blue-castle-1 land", "blue-pool ? ? ? ? ? ?")
    assert game.cited("blue recruit = ? ? ? ? ?") == []
    assert game.cited("blue recruit = ? ? ? ? ? ?") == ["O5.3"]
    assert game.cited("blue siege red palace with" + " infantry" * 5) == []
    assert game.cited("blue siege red palace with" + " infantry" * 6) == ["O6.4"]
    assert given("blue-palace market-town").cited("blue recruit") == ["O5.3"]


def test_e7_a_lead_of_two_banners_takes_the_crown_and_a_levy():
    game = given("banners blue 1 red 1", "blue-hand banner banner", "red-pool knight infantry", seats=THREE)
    game.play("blue claim\ncheck crown blue 0\nblue end = ?\nred end = ?\ngreen end = ?\nblue claim")
    assert game.table.awaited == ("red",)
    game.play("""
        red give infantry
        check crown blue 1 red 0 green 0
        check discards blue 3 red 1
        check royal blue 1
    """)


@pytest.mark.parametrize("last", ["blue-palace prince church", "red-palace"])
def test_e8_bequeathing_needs_a_church_against_a_rivals_cathedral(last):
    game = given("red-palace cathedral", "blue-palace prince", "blue-hand banner")
    assert game.cited("blue bequeath") == ["O11.7"]
    game.play(f"set {last}\nset discards blue 9")
    game.play(f"set towers blue {len(game.draft.deck['blue'])}\ncheck deck blue 0")
    game.play("blue bequeath\ncheck deck blue 11\ncheck discards blue 0\nblue end = ?\ncheck deck blue 10")


def test_e9_emissaries_add_cubes_that_a_draw_does_not_use_up():
    given("blue-hand monk", "red-hand vassal", "horde viking", seats=THREE).play("""
        blue emissary monk
        blue end = ?
        red emissary vassal
        red end = ?
        check cubes blue 3 red 2 green 1
        green end = ?
        chance horde viking
        chance cube blue
        check cubes blue 3 red 2 green 1
    """)


@pytest.mark.parametrize(("attacks", "arrival"), [((), 8), ((3, 4), 10)])
def test_e9_a_round_with_an_attack_delays_the_vikings(attacks, arrival):
    game = AtTable("ortus-regni", THREE).play("gap round 1\nset blue-hand vassal vassal")
    for number in range(1, arrival):
        attack = "blue siege red palace with vassal\n" if number in attacks else ""
        game.play(f"{attack}blue end = ?\nred end = ?\ngreen end = ?")
    game.play("chance horde viking viking viking chieftain\ncheck timer" + " black" * 8)
    assert game.table.chapter[0] == f"Round {arrival}"


def test_e10_joust_hands_rank_by_size_and_then_by_princes():
    assert rank(["vassal", "vassal", "prince"]) > rank(["vassal", "vassal", "no-luck"])
    assert rank(["prince"]) > rank(["vassal"])
    given("blue-hand banner", "red-hand champion", "blue-palace land", "red-palace church").play("""
        blue joust
        blue ante palace land
        red ante palace church
        chance joust blue prince prince
        chance joust red vassal no-luck
        red add champion
        chance tilt vassal no-luck
        check red-palace church blue-land
        check red-discards champion
    """)


def test_e11_control_follows_the_sole_lead_in_influence():
    game = in_winchester(
        "blue-hand vassal vassal", "red-hand monk vassal", "green-hand vassal monk", seats=THREE
    )
    for seat, card, influence, controller in [
        ("blue", "vassal", (1, 0, 0), "blue"),
        ("red", "monk", (1, 2, 0), "red"),
        ("green", "vassal", (1, 2, 1), "red"),
        ("blue", "vassal", (2, 2, 1), None),
        ("red", "vassal", (2, 3, 1), "red"),
        ("green", "monk", (2, 3, 3), None),
    ]:
        game.play(f"{seat} courtier {card}")
        assert tuple(game.table.count("influence", one) for one in THREE) == influence
        assert [game.table.count("control", one) for one in THREE] == [one == controller for one in THREE]
        game.play(f"{seat} end = ?")
    assert [conflict.outcome for conflict in settled(game)] == ["taken", "wrested", "lost", "taken", "lost"]


def test_e12_immunity_covers_all_but_the_courtiers():
    game = in_winchester(
        "blue-courtiers monk vassal",
        "red-courtiers monk",
        "blue-palace prince land",
        "blue-mercenaries mercenary-1",
        "red-hand treachery intrigue",
    ).play("blue end = ?")
    for plot in (
        "treachery blue palace prince",
        "treachery blue mercenary-1",
        "treachery blue hand",
        "intrigue blue palace land",
    ):
        assert game.cited(f"red {plot}") == ["W8"]
    game.play(
        "red treachery blue courtier monk\nblue done\ncheck influence blue 1 red 2"
        "\ncheck control blue 0 red 1"
    )


def struggle_over_a_courtier():
    return in_winchester(
        "blue-courtiers vassal vassal vassal",
        "blue-palace vassal",
        "blue-hand allies",
        "red-courtiers monk",
        "red-palace vassal",
        "red-castle-1 vassal",
        "red-hand treachery",
    ).play("""
        blue end = ?
        red treachery blue courtier vassal
        blue allies
        red commit palace vassal
        blue commit palace vassal
        check influence blue 3 red 2
    """)


def test_e13_courtiers_cannot_join_the_struggle_that_decides_their_fate():
    game = struggle_over_a_courtier().play("red commit castle-1 vassal")
    assert game.cited("blue commit courtier vassal") == ["W11"]
    game.play(
        "check influence blue 2 red 2\ncheck control blue 0 red 0\ncheck blue-palace\ncheck red-palace vassal"
    )


def test_e13_an_aggressor_who_yields_loses_the_committed_lord():
    struggle_over_a_courtier().play(
        "red done\ncheck red-palace\ncheck blue-palace vassal\ncheck control blue 1"
    )


def test_e14_the_controller_banquets_at_will_until_the_deck_runs_out():
    game = in_winchester("blue-courtiers monk", "hand blue 2", "deck blue 6")
    for hand, deck in ((5, 3), (8, 0)):
        game.play("blue banquet winchester = ? ?\nblue end = ?\nred end = ?")
        game.play(f"check hand blue {hand}\ncheck deck blue {deck}\ncheck discards blue 15")
    game.play("blue end\ncheck winner red")


def test_e14_a_banquet_on_the_last_two_cards_makes_the_turns_draw_fatal():
    game = in_winchester("blue-courtiers monk", "deck blue 2")
    game.play("blue banquet winchester = ? ?\ncheck out blue 0\nblue end\ncheck winner red")


def test_e14_a_tie_gives_no_banquet():
    assert in_winchester("blue-courtiers monk", "red-courtiers monk").cited(
        "blue banquet winchester = ? ?"
    ) == ["W10"]


def test_e15_the_city_passes_on_when_its_controller_falls():
    in_winchester(
        "blue-courtiers monk monk vassal",
        "red-courtiers monk",
        "green-courtiers vassal",
        "green-hand champion champion",
        seats=THREE,
    ).play("""
        gap turn green
        green siege blue palace with champion champion
        blue done
        check blue-courtiers
        check control blue 0 red 1 green 0
    """)
