"""The rules that tables most often get wrong."""

from tests.domain.games.lancaster.positions import at, prompt, scored

ALL_VOTE_YES = "red vote yes \n blue vote yes \n green vote yes"


def test_squires_do_not_count_towards_a_countys_minimum():
    assert at("placement").cited("red county york 1 +2") == ["L3.4"]


def test_a_reinforcement_earns_a_second_favour():
    game = at("placement", "upper-left-card 7", "blue-court", "green-court")
    game.play("red conflict upper-left 1 \n red favour one-gold \n red conflict upper-left 2")
    assert "red favour two-gold" in game.legal("red")
    assert "red favour one-gold" not in game.legal("red")


def test_a_used_favour_comes_back_next_round():
    game = at("conflicts", "favours upgrade").play("chance conflicts 5 6")
    assert len(game.draft.pieces("favours")) == 6


def test_a_court_holds_more_than_four_knights():
    game = at("counties", "york red:2", "red-court 1 1 2 3 4")
    game.play("red take reward \n check red-court 1 1 1 2 2 3 4")


def test_nobody_takes_a_second_nobleman_of_one_county():
    game = at("placement", "upper-left-card 7", "red-noblemen c").play("red conflict upper-left 1")
    assert game.cited("red favour nobleman york") == ["L2.6"]
    assert at("counties", "york red:2", "red-noblemen c").legal("red") == ["red take reward"]


def test_a_conflict_tie_goes_to_the_later_entrant_even_after_reinforcing():
    game = at("conflicts", "upper-left-card 4:5/3/1", "upper-left red:1 blue:2 red:1")
    assert scored(game, "conflict") == [("blue", 5), ("red", 3)]


def test_a_first_defeat_still_scores_and_captures_nobody():
    game = at("conflicts", "upper-right-card 9:9/5/3", "upper-right red:3 blue:2 green:1")
    game.play("check points red 5 blue 3 green 0 \n check lower-right red:3 blue:2 green:1")
    assert game.cited("red ransom 3") == ["L7.7"]


def test_markers_are_not_saved_for_the_next_round():
    game = at("parliament", "proposed three-ones", "markers red 4").play(ALL_VOTE_YES)
    game.play("check markers red 0 blue 0 green 0")


def test_a_tied_vote_passes():
    game = at("parliament", "proposed three-ones")
    game.play("red vote yes 1 \n blue vote no \n green vote no \n check laws three-ones")


def test_laws_apply_after_the_last_vote_and_before_the_counties():
    game = at("parliament", "proposed county-pairs three-ones", "a red:1", "b red:2")
    game.play(f"{ALL_VOTE_YES} \n check points red 0 \n {ALL_VOTE_YES} \n check points red 3")
    assert "Northumberland" in prompt(game)
