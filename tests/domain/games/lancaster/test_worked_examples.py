"""Fourteen worked examples. Only E10 is published; the rest follow from the rules that they cite."""

from tests.domain.games.lancaster.positions import at, scored, settled

CARD = "upper-left-card 6:7/4/2"


def test_e1_squires_do_not_reach_gloucesters_minimum():
    game = at("placement", "red-court 2 3")
    assert game.cited("red county gloucester 2 +2") == ["L3.4"]
    game.play("red county gloucester 3 \n check gloucester red:3")


def test_e2_expelling_takes_more_strength_and_never_ones_own_knight():
    game = at(
        "placement", "york blue:2 +1", "blue-court", "green-court", "red-court 2 3", "squires red 4 blue 0"
    )
    assert game.cited("red county york 3") == ["L3.6"]
    game.play(
        "red county york 2 +2 \n check blue-court 2 \n check squires red 2 blue 0 \n blue castle gold 2"
    )
    assert game.cited("red county york 3 +2") == ["L3.7"]


def test_e3_a_conflict_holds_three_players_and_every_knight_earns_a_favour():
    game = at("placement", CARD, players=4).play("""
        red conflict upper-left 1
        red favour one-gold
        blue conflict upper-left 1
        blue favour two-gold
        green castle gold 1
        yellow castle gold 1
        red conflict upper-left 2
        red favour two-squires
        blue castle gold 2
        green conflict upper-left 2
        green favour gold-and-squire
        check upper-left red:1 red:2 blue:1 green:2
        check favours upgrade nobleman
    """)
    assert game.draft.spaces_taken("upper-left") == {"red": 1, "blue": 2, "green": 3}
    assert game.cited("yellow conflict upper-left 2") == ["L3.10"]


def test_e4_ties_pass_laws_slide_left_and_unspent_markers_are_lost():
    game = at(
        "parliament",
        "laws county-pairs county-triples three-ones",
        "proposed conflict-points full-ranks extension-points",
        "markers red 3 blue 1 green 2 yellow 0",
        players=4,
    )
    for votes in ("yes 1,no 1,no,yes", "no,yes,no 1,yes", "yes 1,no,yes,no"):
        for seat, vote in zip(game.referee.setup.seats, votes.split(","), strict=True):
            game.play(f"{seat} vote {vote}")
    assert [one.outcome for one in settled(game)] == ["passed", "rejected", "passed"]
    assert [law.face for law in sorted(game.draft.laws, key=lambda law: law.slot)] == [
        "three-ones",
        "conflict-points",
        "extension-points",
    ]
    assert "Conflict Points is passed, with 3 for and 3 against: a tie passes a law." in game.story()
    assert "Unspent markers go back to the supply: 1 from Red and 1 from Green." in game.story()
    game.play("check markers red 0 blue 0 green 0 yellow 0")


def test_e5_the_three_starting_laws():
    game = at(
        "laws",
        "laws most-gold most-squires county-pairs",
        "gold red 3 blue 3 green 1",
        "squires red 1 blue 0 green 2",
        *("a red:1", "b red:1", "c red:2", "e blue:2", "g green:2", "i green:1", "green-court"),
    )
    game.play(
        "red upgrade c 2 \n blue upgrade e 2 \n check green-court 1 \n check points red 3 blue 0 green 3"
    )


def test_e6_a_law_sees_what_the_law_to_its_left_did():
    game = at("laws", "laws buy-points most-gold", "gold red 5 blue 3 green 2", "a red:2", "b blue:2")
    game.play("red buy-points 4 \n blue done \n green done \n check gold red 1")
    assert game.legal("blue") == ["blue upgrade b 2", "blue done"]


def test_e7_an_upgrade_needs_the_next_strength_in_reserve():
    game = at("counties", "b red:1", "red-court 2 2 3").play("red take reward")
    assert game.cited("red upgrade b 1") == game.cited("red upgrade court 2") == ["L2.3"]
    game.play("red upgrade court 3 \n check red-reserve 1 1 3")


def test_e8_taking_both_at_gloucester():
    position = ("d red:3 +1", "i blue:1", "red-court", "gold red 4", "squires red 0", "markers red 0")
    at("counties", *position).play("""
        red take both
        red upgrade gloucester 3
        check gold red 1
        check red-noblemen d
        check markers red 2
        check red-court 4
        check squires red 0
    """)
    assert at("counties", *position, "red-noblemen d").cited("red take both") == ["L2.6"]


def test_e9_england_wins_and_the_later_entrant_takes_the_tie():
    game = at("conflicts", CARD, "upper-left red:2 blue:3 green:2", "red-court", "blue-court", "green-court")
    game.play("check points blue 7 green 4 red 2 \n check upper-left \n check blue-court 3")


def test_e10_a_war_lost_once_and_then_won():
    game = at("conflicts", "upper-left-card 5:6/3/1", "upper-left red:1 blue:1 green:1")
    game.play("""
        check points green 3 blue 1 red 0
        check lower-left red:1 blue:1 green:1
        gap round 2 conflicts
        set lower-left red:1 blue:1 green:1 red:2
        red done
    """)
    assert scored(game, "conflict")[2:] == [("red", 6), ("green", 3), ("blue", 1)]


def test_e11_ransom_is_paid_knight_by_knight():
    game = at(
        "conflicts",
        *("lower-left-card 8:8/5/2", "lower-left red:1 red:2 blue:2", "red-court", "blue-court"),
        "gold red 2 blue 1",
        round=2,
    )
    assert game.legal("red") == ["red ransom 1", "red ransom 2", "red done"]
    game.play("""
        check points red 5 blue 2
        red ransom 2
        check red-court 2
        check red-reserve 1 1 1 2 3 4
        check blue-court
        check gold red 0 blue 1
    """)


def test_e12_squires_are_collected_before_the_recruit_is_paid_for():
    position = ("squires red 1", "markers red 0", "red-noblemen a b c", "red-extensions recruit")
    position += ("red-castle squires:2", "red-court")
    game = at("castles", *position, round=2)
    game.play("red recruit \n check squires red 0 \n check red-court 1 2 \n check markers red 3")
    at("castles", *position, round=5).play("red recruit \n check markers red 0")


def test_e13_final_scoring():
    at(
        "conflicts",
        "points red 30 blue 34 green 25",
        *("red-court 1 2 3 4", "blue-court 1 2 3 4", "green-court 3 4"),
        *("squires red 1 blue 3 green 0", "gold red 2 blue 0 green 4"),
        "red-extensions gold squires markers",
        "blue-extensions gold squires",
        "green-extensions gold squires markers",
        *("red-noblemen a b c d e", "blue-noblemen a b i", "green-noblemen c d e f g h i"),
        round=5,
    ).play("check points green 54 red 48 blue 45 \n check winner green")


def test_e14_an_ally_is_safe_from_its_player_has_no_squires_and_counts_for_no_law():
    position = (CARD, "upper-right-card 9", "upper-left red-ally:1", "upper-right red:1", "york red-ally:2")
    game = at("placement", *position, "red-court 3", players=2)
    assert game.cited("red county york 3") == ["L10.5"]
    assert game.cited("red ally county surrey 2 +1") == ["L10.4"]
    assert scored(at("laws", *position, "laws conflict-points", players=2), "law") == [("red", 3)]
