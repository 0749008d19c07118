"""Setup, placement, allies, the end of the game, and what the projections are told."""

import pytest

from tablescribe.domain.errors import Malformed
from tablescribe.domain.table.facts import ConflictAdvanced, ConflictOpened
from tablescribe.domain.table.position import Side
from tablescribe.testing import AtTable
from tests.domain.games.lancaster.positions import SETUP, at, facts, new_game, prompt, scored, settled

FULL_CASTLE = "red-extensions recruit upgrade gold squires markers gold-and-squire"
HELD_COUNTIES = ("a blue:2", "b blue:2", "i green:2")


@pytest.mark.parametrize(("players", "noblemen", "gone"), [(2, 2, 10), (3, 2, 9), (4, 3, 2), (5, 4, 3)])
def test_setup_depends_on_the_number_of_players(players, noblemen, gone):
    game = new_game(players).play(SETUP.partition("chance conflicts")[0])
    assert len(game.draft.pieces("noblemen-a")) == noblemen
    assert len(game.draft.pieces("conflict-deck")) == 10
    assert game.cited(f"chance conflicts 5 {gone}") == ["L1.7"]
    game.play("check red-court 1 2 \n check gold red 2 \n check squires red 2 \n check markers red 1")


@pytest.mark.parametrize("after", range(5))
def test_first_extensions_are_built_in_any_order_at_any_point_of_the_setup(after):
    deals = SETUP.replace("start red", "start blue").strip().splitlines()
    game = new_game().play("\n".join([*deals[:after], "red build recruit", "green build gold"]))
    assert game.cited("red build gold")
    game.play("\n".join(["blue build gold", *deals[after:], "check red-extensions recruit"]))
    assert prompt(game) == "Blue places a knight."


@pytest.mark.parametrize(
    ("seats", "cards", "faults"),
    [
        ("red blue", "10:10/6/3 2:3/2/1", 2),
        ("red blue green", "9:8/5/2 2:3/2/1", 1),
        ("red blue", "9:8/5/2 5", 0),
    ],
)
def test_a_card_that_is_left_out_is_flagged_even_with_its_points(seats, cards, faults):
    game = AtTable("lancaster", seats.split()).play(SETUP.partition("chance conflicts")[0])
    assert [one.key for one in game.objections(f"chance conflicts {cards}")] == [
        "conflicts.left-out"
    ] * faults


def test_a_card_written_in_full_is_taken_as_read_and_uses_up_its_strength():
    game = at("conflicts")
    assert game.cited("chance conflicts 8:9/9/9 8") == ["L1.7"]
    game.play(
        "chance conflicts 12:9/5/1 8 \n check upper-left-card 12:9/5/1 \n check upper-right-card 8:8/5/2"
    )


def test_seats_take_any_colour_but_not_an_allys():
    AtTable("lancaster", ("orange", "black")).play("check black-ally-court 2")
    with pytest.raises(Malformed, match="cannot end in -ally"):
        AtTable("lancaster", ("red", "red-ally"))


def test_a_player_may_pass_only_if_every_placement_needs_squires():
    assert at("placement").cited("red done") == ["L3.3"]
    game = at(
        "placement",
        FULL_CASTLE,
        "red-court 1",
        *HELD_COUNTIES,
        "blue-court",
        "green-court",
        "proposed full-ranks",
    )
    assert game.legal("red") == ["red county a 1 +2", "red county b 1 +2", "red county i 1 +2", "red done"]
    game.play("red vote yes \n check red-court 1")


def test_a_player_with_no_legal_placement_is_skipped():
    game = at("placement", FULL_CASTLE, "red-court 1", *HELD_COUNTIES, "squires red 1")
    assert game.table.awaited == ("blue",)


def test_a_player_who_was_skipped_places_again_when_expelled():
    game = at("placement", "red-court", "a red:1", "green-court")
    assert game.play("blue county a 2").table.awaited == ("red",)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("blue county a 1", "L3.1"),
        ("red county h 4", "L3.1"),
        ("red county a 1 +3", "L3.5"),
        ("red castle gold 1", "L3.9"),
        ("red castle markers 1 +1", "L3.9"),
        ("red conflict lower-left 1", "L3.13"),
        ("red favour one-gold", "L3.14"),
        ("red ally county a 2", "L10.2"),
        ("red vote yes", "L4.1"),
        ("red take reward", "L5.1"),
        ("red start red", "L5.5"),
        ("red recruit", "L6.1"),
        ("red buy-points 1", "LAW16"),
    ],
)
def test_a_wrong_line_during_placement_cites_its_rule(line, rule):
    assert at("placement", "red-castle gold:1").cited(line) == [rule]


def test_the_nobleman_favour_names_a_county_unless_none_can_be_taken():
    game = at("placement", "upper-left-card 7").play("red conflict upper-left 1")
    assert game.cited("red favour nobleman") == ["L3.14", "L2.7"]
    game.play("set red-noblemen a b c d e f g h i \n red favour nobleman")


def test_surreys_holder_names_who_starts_the_next_round_but_not_after_the_last():
    game = at("counties", "surrey blue:1").play("blue take nobleman \n blue start green \n check start red")
    game.play("chance conflicts 5 6 \n chance proposed conflict-extension conflict-goods three-to-four")
    assert game.table.awaited == ("green",)
    game = at("counties", "surrey blue:1", "red-extensions upgrade", round=5).play("blue take nobleman")
    assert game.cited("blue start green") == ["L8.4"]


def test_a_castle_upgrade_can_free_the_knight_for_its_recruit():
    game = at("castles", "red-extensions recruit upgrade", "red-court 1 1 1", "squires red 7")
    assert game.cited("red recruit") == ["L2.2"]
    game.play("red upgrade court 1")
    assert game.cited("red upgrade court 1") == ["L6.2"]
    game.play("red recruit \n check red-court 1 1 1 2 \n check squires red 2")


def test_an_ally_takes_only_knights_from_a_county_or_removes_its_nobleman():
    game = at("counties", "f red-ally:3", "g red-ally:2", "i blue:1", players=2)
    assert game.cited("red ally take both") == ["L10.9"]
    game.play("red ally take reward \n red ally take nobleman")
    game.play("check red-ally-court 1 2 2 3 \n check gold red 2 \n check noblemen-g g \n check red-noblemen")


def test_an_ally_takes_a_rank_for_nobody_and_is_never_ransomed():
    game = at("conflicts", "lower-left-card 9:9/5/3", "lower-left blue:1 red-ally:3", players=2, round=2)
    game.play("check points red 0 blue 3 \n blue ransom 1 \n check red-ally-reserve 1 1 1 2 3 4")


def test_an_allys_castle_pays_for_free_and_only_for_the_ally():
    game = at("castles", "red-ally-castle recruit:2 upgrade:1", "red-ally-court", players=2)
    assert "L10.4" in game.cited("red upgrade court 2")
    game.play("red ally upgrade castle recruit 2 \n check red-ally-court 1 1 3 \n check squires red 2")
    assert at("placement", players=2).cited("red ally castle gold 2") == ["L10.10"]


def test_a_shared_first_place_leaves_no_second_and_level_players_share_the_win():
    game = at("conflicts", "green-court 1", "gold green 0", round=5)
    assert scored(game, "final bonus") == [("red", 8), ("blue", 8)] * 2
    assert game.table.result.winners == ("red", "blue")


def test_knights_that_lose_their_first_battle_in_the_last_round_still_count():
    game = at("conflicts", "upper-left-card 9:0/0/0", "upper-left green:1", round=5)
    assert scored(game, "final bonus")[0] == ("green", 8)
    assert [one.outcome for one in settled(game)] == ["france"]


def test_a_war_is_one_contest_over_both_battles_with_its_ransoms():
    empty_courts = ("red-court 1", "blue-court", "green-court")
    game = at("conflicts", "upper-left-card 9", "upper-left red:2", *empty_courts).play("""
        chance conflicts 5 6
        chance proposed conflict-extension conflict-goods three-to-four
        red conflict lower-left 1
        red favour two-squires
    """)
    game.play("red vote no \n blue vote no \n green vote no \n" * 3 + "red ransom 2")
    (war,) = [fact for fact in facts(game, ConflictOpened) if fact.contest.kind == "war"]
    beats = [fact.beat for fact in facts(game, ConflictAdvanced) if fact.key == war.key]
    assert [beat.round for beat in beats] == [1, 1, 2, 2, 2, 2, 2]
    assert beats[-2].text == "Red ransoms a 2-knight for 2 gold."
    assert settled(game)[-1].sides == (Side("england", ("red",), 3, 1), Side("france", (), 9))


def test_an_expulsion_is_a_contest_with_the_squires_lost():
    game = at("placement", "a blue:1 +1").play("red county a 2 +1")
    (expulsion,) = settled(game)
    assert (expulsion.outcome, expulsion.winners) == ("expelled", ("red",))
    assert expulsion.sides == (Side("red", ("red",), 3), Side("blue", ("blue",), 2, 1))


@pytest.mark.parametrize(
    ("line", "rule"),
    [("vote yes", "L10.8"), ("build gold", "L10.2"), ("recruit", "L10.10"), ("ransom 2", "L10.11")],
)
def test_what_only_a_player_may_do_is_illegal_for_an_ally(line, rule):
    assert at("parliament", players=2).cited(f"red ally {line}") == [rule]
