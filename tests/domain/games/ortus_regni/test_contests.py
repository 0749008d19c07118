"""Battles, plots, Jousts and Vikings, beyond the worked examples."""

import pytest

from tablescribe.domain.games.ortus_regni.damage import Damage
from tests.domain.games.ortus_regni.positions import THREE, given, settled


@pytest.mark.parametrize(("lord", "fiefs"), [("prince", 2), ("vassal", 1), ("champion", 1), ("monk", 1)])
def test_treachery_brings_down_the_fief_of_any_lord_but_a_prince(lord, fiefs):
    game = given("blue-hand treachery", f"red-castle-1 {lord} land")
    game.play(f"blue treachery red castle-1 {lord}\nred done\ncheck fiefs red {fiefs}")
    assert game.table.count("fiefs", "red") == fiefs


def test_allies_foil_a_plot_at_no_cost_if_no_struggle_is_opened():
    game = given("blue-hand intrigue", "blue-palace vassal", "red-hand allies", "red-palace land")
    game.play(
        "blue intrigue red palace land\nred allies\nblue done\ncheck blue-palace vassal"
        "\ncheck red-palace land"
    )
    assert [(conflict.outcome, conflict.winners) for conflict in settled(game)] == [("foiled", ("red",))]


def test_a_hand_emptied_by_its_allies_loses_nothing_more():
    game = given("blue-hand treachery", "blue-palace vassal", "red-hand allies")
    game.play("blue treachery red hand\nred allies\nblue commit palace vassal\ncheck discards red 1")
    assert game.table.awaited == ("blue",)


def test_a_dead_mercenarys_garrison_goes_to_the_pool():
    given("blue-hand champion", "red-mercenary-1-garrison knight").play("""
        blue siege red palace with champion
        red field mercenary-1
        chance battle normal
        check mercenaries red 0
        check red-pool knight
    """)


def test_a_bystander_who_controls_the_church_decides_the_battle():
    game = given("blue-hand champion", "red-hand vassal", "green-palace church", seats=THREE)
    game.play("blue siege red palace with champion\nred field vassal\nchance battle church-decides")
    assert game.table.awaited == ("green",)


def viking_siege(*zones):
    game = given("horde chieftain", "timer black black", *zones)
    return game.play(
        "gap turn vikings\nchance horde chieftain\nchance cube blue\nblue siege red castle-1 with vikings"
    )


def test_vikings_raze_what_they_take():
    viking_siege("red-castle-1 land").play(
        "red done\ncheck fiefs blue 1 red 1\ncheck red-discards castle land"
    )


def test_vikings_take_no_ransom():
    game = viking_siege("red-castle-1", "red-palace champion land", "red-towers ?", "red-castle-2")
    game.play("red field palace:champion\nchance battle attacker-wins\ncheck red-fiefs castle-1 castle-2")


def test_the_timer_starts_again_when_the_last_viking_dies():
    game = viking_siege("red-castle-1", "red-hand champion champion")
    game.play("red field champion champion\nchance battle normal\ncheck horde\ncheck timer black")


def test_a_tied_joust_returns_the_antes():
    game = given("blue-hand banner", "blue-palace land", "red-castle-1").play("""
        blue joust
        blue ante palace land
        red ante castle-1
        chance joust blue prince vassal
        chance joust red vassal prince
        chance tilt no-luck no-luck
        check blue-palace land
        check fiefs red 2
    """)
    assert settled(game)[0].outcome == "tied"


def test_an_elimination_can_crown_a_king():
    given("banners blue 1 red 2", seats=THREE).play("blue concede\ncheck crown red 1")


def test_a_huge_armys_casualties_are_worked_out_without_listing_every_set():
    words = [f"castle-{number}:knight" for number in range(60)]
    assert Damage(121, words, dict.fromkeys(words, 2)).choices(2) == [tuple(sorted(words))]
    assert len(Damage(61, words, dict.fromkeys(words, 2)).choices(31)) == 31


def test_a_ransom_offered_to_the_vikings_after_their_battle_cites_their_rule():
    game = given("horde viking", "red-castle-1 land", "red-palace prince", "red-towers ? ? ?")
    game.play("gap turn vikings\nchance horde viking\nchance cube blue\nblue siege red castle-1 with vikings")
    game.play("red field palace:prince\nchance battle attacker-wins")
    assert game.cited("red ransom palace with castle-1 land") == ["O8.4"]
    assert game.play("blue end = ?").cited("red ransom palace with castle-1 land") == ["O8.2"]


def test_a_tower_laid_while_casualties_are_awaited_cites_its_timing_first():
    game = given("blue-hand vassal prince land", "red-hand vassal")
    game.play("blue siege red palace with vassal prince\nred field vassal\nchance battle normal")
    game.flag("blue tower land")
    assert [one.rule for one in game.entries[-2].objections] == ["O3.3", "O7.4"]
