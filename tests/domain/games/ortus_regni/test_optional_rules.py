import pytest

from tablescribe.domain.errors import Malformed
from tablescribe.testing import AtTable
from tests.domain.games.ortus_regni.positions import DECK, TWO, dealt, faces, given

DEAL = """
    chance deal blue castle castle monk monk prince
    chance deal red ? ? ? ? ?
    chance start red
"""


def with_decks(**options):
    return AtTable("ortus-regni", TWO, **options).play(f"blue deck {DECK}\nred deck ?")


def test_a_tournament_starts_each_earl_with_two_secret_towers_from_outside_the_deck():
    game = with_decks(tournament="yes").play(f"red tower ? ?\nblue tower land prince\n{DEAL}")
    game.play("check towers blue 2 red 2\ncheck deck blue 19 red 19")
    assert faces(game, "blue-towers", "blue") == ["land", "prince"]
    assert faces(game, "blue-towers", "red") == ["?", "?"]
    assert game.play("red end = ?").cited("blue end = land") == ["O3.6"]


@pytest.mark.parametrize("line", ["blue tower castle land", "blue tower land", "blue tower ? ? ?"])
def test_the_starting_towers_are_two_cards_that_the_deck_left_unused(line):
    assert with_decks(tournament="yes").cited(line) == ["OT1"]


def test_an_edition_must_leave_cards_for_the_starting_towers():
    with pytest.raises(Malformed, match=r"tournament\.towers"):
        AtTable("ortus-regni", TWO, {"earl_deck": {"size": 89}}, tournament="yes")


@pytest.mark.parametrize(
    "line",
    ["blue siege red palace with champion", "blue treachery red hand", "blue intrigue red palace land"],
)
def test_a_tournament_has_no_attack_or_plot_before_round_three(line):
    position = ("blue-hand champion treachery intrigue", "red-hand ?", "red-palace land")
    assert given(*position).cited(line) == []
    game = given(*position, tournament="yes")
    assert game.cited(line) == ["OT2"]
    assert game.play("gap round 3 blue").cited(line) == []


def test_a_mulligan_may_draw_the_cards_that_were_shuffled_back():
    game = with_decks(mulligan="yes").play(DEAL)
    assert game.cited("blue mulligan = prince prince monk monk monk") == ["OM1"]
    game.play("blue mulligan = prince vassal vassal vassal banner\ncheck deck blue 19")
    assert faces(game, "blue-hand", "blue") == ["banner", "prince", "vassal", "vassal", "vassal"]
    assert game.story("red")[-2] == "Blue shuffles the hand back, and draws 5 cards."


def test_mulligans_are_taken_once_in_turn_order():
    game = with_decks(mulligan="yes").play(f"{DEAL}\nblue mulligan = ? ? ? ? ?")
    assert game.cited("red mulligan = ? ? ? ? ?") == game.cited("blue mulligan = ? ? ? ? ?") == ["OM1"]


def test_there_is_no_mulligan_without_the_option():
    assert dealt().cited("blue mulligan = ? ? ? ? ?") == ["O2.2"]
