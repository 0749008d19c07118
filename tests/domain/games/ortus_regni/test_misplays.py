"""Points that tables often get wrong, and the rule that each wrong line cites."""

import pytest

from tablescribe.domain.errors import Malformed
from tablescribe.testing import AtTable
from tests.domain.games.ortus_regni.positions import THREE, dealt, given, in_winchester


def test_each_earl_has_one_cube_and_the_starting_cube_goes_back():
    assert dealt().play("check cubes blue 1 red 1").table.awaited == ("blue",)


def test_cubes_leave_the_bag_only_with_their_earl():
    game = given("cubes blue 3", "horde viking", seats=THREE).play("blue concede\ncheck cubes blue 0 red 1")
    game.play("red end = ?\ngreen end = ?\nchance horde viking")
    assert game.cited("chance cube blue") == ["O14.5"]


def test_banners_cannot_unseat_a_king_but_claim_the_crown_once_he_is_out():
    game = given("crown red 1", "blue-hand banner", "banners blue 1", seats=THREE)
    assert game.cited("blue claim") == ["O11.4"]
    game.play("blue end = ?\nred concede\ngreen end = ?\nblue claim\ncheck crown blue 1 red 0")


def test_a_captured_card_is_discarded_to_its_owners_pile():
    game = given("red-palace blue-land", "blue-hand vassal").play(
        "blue raid red palace with vassal\nred done"
    )
    game.play("check blue-discards land vassal\ncheck red-discards")


def test_a_mercenary_stands_alone_and_a_champion_does_not():
    game = given("blue-hand mercenary champion")
    assert game.cited("blue lord palace mercenary") == ["O4.3"]
    assert {"blue mercenary", "blue lord palace champion"} <= set(game.legal("blue"))


def test_towers_and_garrisons_are_not_the_turns_action():
    game = given("blue-hand land land castle castle", "blue-pool knight")
    game.play("blue tower land\nblue castle\nblue garrison castle-1 knight\nblue tower land")
    assert game.cited("blue castle") == ["O3.1"]


def test_towers_do_not_fall_when_they_block():
    given("blue-hand champion", "red-towers ? ?", "red-palace land").play(
        "blue raid red palace with champion\nred done\ncheck towers red 2\ncheck red-palace land"
    )


def test_a_rush_from_hand_is_legal_in_the_second_round():
    game, rush = dealt(), "blue siege red palace with champion champion"
    assert game.cited(rush) == ["O6.1"]
    game.play(f"blue end = ?\nred end = ?\n{rush}\ncheck winner blue")


def test_intrigue_does_not_kill_lords():
    assert given("blue-hand intrigue", "red-palace vassal").cited("blue intrigue red palace vassal") == [
        "O9.3"
    ]


def test_treachery_does_not_destroy_lands():
    assert given("blue-hand treachery", "red-palace land").cited("blue treachery red palace land") == ["O9.2"]


def test_the_timer_does_not_advance_after_a_round_with_an_attack():
    given("blue-hand vassal", "timer black").play(
        "blue siege red palace with vassal\nblue end = ?\ncheck timer black white\nred end = ?"
        "\ncheck timer black"
    )


def test_the_crown_and_the_cathedral_do_not_win():
    assert (
        given("crown blue 1", "blue-hand cathedral").play("blue cathedral palace\nblue end = ?").table.result
        is None
    )


def test_a_controller_who_is_tied_keeps_nothing():
    game = in_winchester("red-courtiers monk", "blue-hand monk treachery", "hand red 1")
    game.play("blue courtier monk\ncheck control blue 0 red 0\nblue end = ?\nred end = ?")
    assert game.cited("blue treachery red hand") == []


def test_the_winchester_banquet_is_the_turns_action():
    game = in_winchester("blue-courtiers monk", "blue-hand castle").play("blue castle")
    assert game.cited("blue banquet winchester = ? ?") == ["O3.1"]


def test_the_controllers_courtiers_are_the_only_targets_offered():
    game = in_winchester(
        "red-courtiers monk", "red-palace prince land", "hand red 2", "blue-hand treachery intrigue"
    )
    plots = [line for line in game.legal("blue") if line.split()[1] in ("treachery", "intrigue")]
    assert plots == ["blue treachery red courtier monk"]


def test_winchester_is_for_at_most_four_earls():
    with pytest.raises(Malformed, match="2 to 4"):
        AtTable("ortus-regni", (*THREE, "gold", "purple"), variant="winchester")


@pytest.mark.parametrize("line", ["blue courtier monk", "blue banquet winchester = ? ?"])
def test_the_base_game_has_no_city(line):
    assert given("blue-hand monk").cited(line) == ["O3.2"]


ATTACK = "blue siege red palace with champion"
PLOT = "blue treachery red palace vassal"
JOUST = "blue joust\nblue ante palace land\nred ante palace land\nchance joust blue ? ?\nchance joust red ? ?"


@pytest.mark.parametrize(
    ("before", "line", "rule"),
    [
        ("", "red castle", "O3.9"),
        ("", "blue castle", "O3.9"),
        ("", "red tower allies", "O3.3"),
        ("", "red concede", "O15.3"),
        ("", "blue done", "O3.6"),
        ("", "blue allies", "O9.4"),
        ("", "blue garrison palace infantry", "O3.5"),
        ("", "blue lord castle-1 prince", "O4.5"),
        ("", "blue cathedral palace", "O12.2"),
        ("", "blue monastery green", "O12.3"),
        ("", "blue emissary prince", "O14.1"),
        ("", "blue raid green palace with champion", "O6.2"),
        ("", "blue attack red towers with champion", "O6.2"),
        ("", "blue siege blue palace with champion", "O6.2"),
        ("", "blue siege red palace", "O6.3"),
        ("", "blue siege red palace with monk", "O6.4"),
        ("", "blue siege red palace with palace:knight", "O6.4"),
        ("", "blue siege red palace with royal:knight", "O6.4"),
        ("", "blue siege red palace with vikings", "O14.6"),
        ("set blue-courtiers vassal", "blue siege red palace with courtier:vassal", "W11"),
        ("set blue-courtiers vassal vassal vassal", "blue courtier monk", "W7"),
        ("", "blue treachery green hand", "O9.1"),
        ("", "blue treachery red palace prince", "O9.1"),
        ("", "blue intrigue red palace", "O9.3"),
        ("", "blue intrigue red palace land land cathedral", "O9.3"),
        (ATTACK, "green field champion", "O6.3"),
        (ATTACK, "chance battle normal", "O7.2"),
        (f"{ATTACK}\nred field palace:vassal\nchance battle church-decides", "blue decide normal", "O7.3"),
        (
            "set red-towers ?\nset red-palace-garrison knight\nblue attack red towers with champion",
            "red field palace:knight",
            "O6.5",
        ),
        (PLOT, "green allies", "O9.4"),
        (f"set blue-castle-1 vassal\n{PLOT}\nred allies", "blue commit palace prince", "O9.6"),
        ("set red-palace", "blue joust", "O13.1"),
        ("blue joust", "blue ante palace", "O13.2"),
        (JOUST, "blue add monk", "O13.3"),
        ("blue concede\nred concede", "green end = ?", "O15.5"),
    ],
)
def test_a_wrong_line_cites_its_rule(before, line, rule):
    game = in_winchester(
        "blue-hand champion prince monk cathedral treachery intrigue banner",
        "blue-palace prince land",
        "blue-palace-garrison knight",
        "blue-castle-1",
        "blue-pool infantry",
        "red-hand allies",
        "red-palace vassal land land cathedral",
        seats=THREE,
    )
    assert (game.play(before) if before else game).cited(line) == [rule]
