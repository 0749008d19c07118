import pytest

from tablescribe.domain.errors import Malformed
from tablescribe.testing import AtTable


@pytest.fixture
def game():
    return AtTable("freeform", ["ann", "bo", "cy"]).play(
        """
        ann zone deck face-down
        ann put deck ace king queen jack
        ann zone ann-hand private
        """
    )


def faces(game, viewpoint, zone):
    return [piece.face for piece in game.seen_by(viewpoint).zones[zone]]


def test_a_move_keeps_the_scribes_own_words(game):
    game.play("Bo: move Rd8#, mate = the end")
    assert game.story("public")[-1] == "Bo: Rd8#, mate = the end"


def test_a_draw_to_a_private_zone_is_seen_by_its_seat_alone(game):
    game.play("ann draw deck ann-hand 2 = ace jack")
    assert (faces(game, "ann", "ann-hand"), faces(game, "bo", "ann-hand")) == (["ace", "jack"], ["?", "?"])
    assert game.story("ann")[-1] == "Ann draws Ace and Jack from Deck to Ann Hand."
    assert game.story("bo")[-1] == "Ann draws 2 pieces from Deck to Ann Hand."
    assert faces(game, "ann", "deck") == ["?", "?"]


def test_an_unseen_draw_gets_its_face_when_it_is_played(game):
    game.play("ann draw deck ann-hand 1 = ?\nann shift ann-hand table king")
    assert faces(game, "public", "table") == ["king"]
    assert faces(game, "all", "deck") == ["?", "?", "?"]


def test_a_piece_that_cannot_be_there_is_refused(game):
    game.play("ann draw deck ann-hand 1 = ace")
    assert game.cited("ann shift ann-hand table king") == ["F2"]
    assert game.cited("bo draw deck table 1 = ace") == ["F2"]
    assert game.cited("bo draw deck table 4 = ? ? ? ?") == ["F2"]


def test_a_seat_cannot_probe_or_open_anothers_zone(game):
    game.play("ann draw deck ann-hand 1 = ace")
    assert game.objections("bo shift ann-hand table ace") == game.objections("bo shift ann-hand table king")
    assert game.cited("bo zone ann-hand open") == game.cited("bo zone deck private") == ["F3"]


def test_counters_are_open_unless_screened_and_points_are_a_score(game):
    game.play(
        """
        ann gain gold 5
        bo screen gold
        bo gain gold 4
        bo spend gold 1
        bo score 3 a road
        bo spend points 1
        """
    )
    assert game.seen_by("ann").counters == {"gold": {"ann": 5, "bo": None}, "points": {"bo": 2}}
    game.play("check gold bo 3 cy 0")


def test_sealed_choices_are_told_together(game):
    game.play("ann sealed bo cy\ncy choose Rock")
    assert game.story("bo")[-1] == "Cy chooses in secret."
    assert game.cited("ann move hurries them") == ["F4"]
    game.play("bo choose Paper")
    assert game.story("public")[-2:] == ["Bo chose: Paper", "Cy chose: Rock"]


def test_a_conflict_has_sides_rolls_and_an_outcome(game):
    game.play("ann conflict battle ural ann+bo:5 cy:3\nbo roll 2d6 = 6 1")
    (battle,) = game.seen_by("public").conflicts
    assert [(side.seats, side.strength) for side in battle.sides] == [(("ann", "bo"), 5), (("cy",), 3)]
    assert [(beat.side, beat.dice) for beat in battle.beats] == [("ann+bo", (6, 1))]
    assert game.cited("ann settle dragons") == ["F5"]
    assert game.play("ann settle bo").story()[-1] == "Ann+Bo wins the battle."


def test_dice_must_be_what_was_rolled(game):
    assert [one.code for one in game.objections("ann roll 2d6 = 7 1")] == ["chance.unavailable"]
    with pytest.raises(Malformed):
        game.play("ann roll 2d1000 = 1 1")


def test_rounds_and_a_shared_result(game):
    game.play("ann round\nbo round Harvest\nbo phase Feeding")
    assert game.table.chapter == ("Round 2: Harvest", "Feeding")
    game.play("cy out\nann result bo ann\ncheck winner ann bo")
    assert game.table.eliminated == ("cy",)


def test_a_repair_is_as_public_as_its_zone(game):
    game.play("ann put table ace\nset table king\nset ann-hand queen")
    assert game.story("public")[-2:] == [
        "The position is corrected: table is now king.",
        "The position is corrected: ann-hand.",
    ]
