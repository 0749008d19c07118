import pytest

from tablescribe.domain.table.viewpoint import Viewpoint
from tests.domain.games.lancaster.positions import at, new_game


def test_gold_and_squires_are_behind_the_screen_and_markers_are_not():
    counters = new_game().seen_by("red").counters
    assert counters["gold"] == counters["squires"] == {"red": 2, "blue": None, "green": None}
    assert counters["markers"] == {"red": 1, "blue": 1, "green": 1}


def test_two_players_have_no_screens():
    assert new_game(2).seen_by("public").counters["gold"] == {"red": 2, "blue": 2}


def test_the_screens_are_lifted_for_final_scoring():
    game = at("conflicts", "gold blue 7", round=5)
    assert game.seen_by("public").counters["gold"] == {"red": 2, "blue": 7, "green": 2}


def test_a_vote_shows_only_as_made_until_the_last_seat_has_voted():
    game = at("parliament", "proposed three-ones full-ranks").play("red vote yes 1")
    seen = game.seen_by("blue")
    assert (seen.question.sealed, seen.counters["markers"]["red"]) == ({"red": None}, 1)
    assert game.story("blue")[-1] == "Red has voted."
    assert game.cited("red vote no") == ["L4.2"]
    seen = game.play("green vote no \n blue vote no").seen_by("blue")
    assert seen.values["vote.1"] == ("three-ones", "passed", "red yes 2", "blue no 1", "green no 1")
    assert seen.counters["markers"]["red"] == 0


def test_the_story_gives_no_total_away():
    def public_story(gold, squires):
        position = ("laws most-gold most-squires sell-pairs", "g red:2", "red-extensions gold recruit")
        game = at("laws", *position, f"gold red {gold}", f"squires red {squires}")
        game.play("red upgrade g 2 \n red sell-pairs 2 \n red take both \n red recruit")
        return game.story("public"), game.seen_by("public")

    assert public_story(9, 8) == public_story(31, 17)


@pytest.mark.parametrize(("players", "told"), [(2, 1), (3, 0)])
def test_an_objection_that_names_a_total_stays_behind_the_screen(players, told):
    game = at("counties", "g red:2", players=players)
    game.flag("red take both")
    assert len(Viewpoint("red").objections(game.entries[-1])) == 1
    assert len(Viewpoint("blue").objections(game.entries[-1])) == told


def test_a_repair_is_public_unless_it_is_behind_a_screen():
    game = new_game().play("set red-court 3 \n set gold red 9")
    assert game.story("blue") == [
        "The position is corrected: red-court is now 3.",
        "The position is corrected: gold.",
    ]
