"""What the other side may and may not learn."""

import pytest

from tablescribe.domain.table.viewpoint import Viewpoint
from tests.domain.games.hammer_of_the_scots.positions import cards, given

ATTACK = f"""{cards(1, 2)}
    scotland move wallace fife angus
    scotland move douglas fife angus
    scotland move grant mar angus
    scotland battle angus"""


def seen(game, zone, viewer):
    return [(piece.face, piece.strength) for piece in game.seen_by(viewer).zones[zone]]


def all_that_reaches(game, viewer, since=0):
    sight = Viewpoint(viewer)
    entries = [(sight.action(one), sight.moves(one.facts), one.asides) for one in game.entries[since:]]
    return game.seen_by(viewer), game.story(viewer), game.legal(viewer), entries


def test_a_battle_shows_its_blocks_but_not_its_reserves_and_hides_them_again():
    game = given("angus york-infantry:1", "fife wallace douglas; mar grant").play(ATTACK)
    assert seen(game, "angus", "public") == [("york-infantry", 1), ("?", 0), ("douglas", 4), ("wallace", 4)]
    game.play("scotland fire wallace = 1 1 1 1")
    assert seen(game, "angus", "england") == [("?", 0)] * 3
    assert "Grant" not in " ".join(game.story("england"))


def test_a_regroup_leaves_no_handle_on_a_block_that_was_shown():
    one, other = (
        given("angus york-infantry:1", "fife wallace douglas; mar grant").play(
            f"{ATTACK}\nscotland fire wallace = 1 1 1 1\nscotland regroup {block} buchan"
        )
        for block in ("wallace", "grant")
    )
    assert all_that_reaches(one, "england") == all_that_reaches(other, "england")


def test_a_retreat_arrives_hidden_and_its_line_names_no_block():
    game = given("angus york-infantry", "fife wallace douglas; mar grant").play(ATTACK)
    game.play("scotland retreat wallace fife")
    assert seen(game, "fife", "england") == [("?", 0)]
    assert str(Viewpoint("england").action(game.entries[-1])) == "scotland retreat ? fife"


@pytest.mark.parametrize(
    ("side", "groups", "at", "play"),
    [
        (
            "scottish",
            ("fife grant fraser:2", "fife grant fraser"),
            "turn 1",
            f"{cards('pillage', 1)}england pillage angus fife\nscotland hit grant",
        ),
        ("scottish", ("fife wallace", "fife grant"), "winter", "england done\nengland done\nengland done"),
        ("english", ("lothian edward", "lothian hobelars"), "winter", "england done\nengland done"),
    ],
    ids=["a forced hit under Pillage", "Wallace in the pool", "where Edward is"],
)
def test_whether_a_question_is_asked_gives_nothing_away(side, groups, at, play):
    viewer, others = ("england", {"english": "angus angus"}) if side == "scottish" else ("scotland", {})
    one, other = (given(**{side: group}, **others, at=at) for group in groups)
    for line in play.splitlines():
        assert all_that_reaches(one.play(line), viewer) == all_that_reaches(other.play(line), viewer)


def test_edward_going_to_the_pool_reads_as_a_plain_decline():
    one, other = (given("lothian edward", at="winter").play("england done") for _ in range(2))
    one.play("england winter edward pool")
    assert all_that_reaches(one, "scotland") == all_that_reaches(other.play("england done"), "scotland")


def test_a_raids_victim_is_known_only_by_its_area():
    game = given("lothian edward hobelars", "england wallace", at="battles 1 england")
    game.play("england disband edward")
    assert str(Viewpoint("scotland").action(game.entries[-1])) == "england disband ?@lothian"
    assert "Edward" not in " ".join(game.story("scotland"))


def test_a_failed_herald_does_not_find_the_noble():
    one, other = (
        given(groups).play(f"{cards(1, 'herald')}scotland herald mar = 5")
        for groups in ("fife mar; angus edward", "angus mar; fife edward")
    )
    assert one.entries[-1].facts == other.entries[-1].facts


def test_the_menu_of_an_unseen_hand_does_not_betray_the_other_hand():
    game = given().play("set scotland-hand herald 1 1 1 1")
    assert "england play herald" in game.legal("england")


def test_the_norse_sail_in_the_open():
    game = given(scottish="fife norse").play(f"{cards(1, 2)}scotland move norse fife galloway")
    assert game.story("england")[-1] == "The Norse sail from Fife to Galloway."


def outnumbered():
    return given("mentieth steward", "fife douglas barclay fraser:2").play(
        f"""{cards(1, 2)}
        scotland move douglas fife mentieth
        scotland move barclay fife mentieth
        scotland move fraser fife mentieth
        scotland battle mentieth
        england pass steward"""
    )


def test_blocks_that_retreat_together_hide_which_went_where():
    one, other = outnumbered(), outnumbered()
    for line in ("retreat douglas {0}", "pass fraser", "retreat barclay {1}"):
        one.play(f"scotland {line.format('fife', 'lanark')}")
        other.play(f"scotland {line.format('lanark', 'fife')}")
        assert all_that_reaches(one, "england") == all_that_reaches(other, "england")
    assert seen(one, "fife", "scotland") == seen(other, "lanark", "scotland") == [("douglas", 4)]


def test_a_block_on_its_way_counts_against_the_border_and_in_a_check():
    game = outnumbered().play("scotland retreat douglas atholl\nscotland retreat barclay atholl")
    game.play("check atholl douglas:4 barclay:4")
    assert game.cited("scotland retreat fraser atholl") == ["H7.2"]


def test_a_retreat_to_an_unseen_place_ends_with_where_the_blocks_arrived():
    game = outnumbered().play("scotland retreat douglas ?\nscotland retreat barclay ?\nscotland pass fraser")
    assert "scotland arrive fife lanark" in game.legal("scotland")
    game.play("scotland arrive fife lanark")
    assert seen(game, "fife", "scotland") == seen(game, "lanark", "scotland") == [("?", 4)]


def test_where_edward_winters_shows_only_if_the_area_is_over_its_limit():
    one, other, crowded = (
        given(groups, at="winter").play(f"england done\nengland winter edward {area}")
        for groups, area in (
            ("lothian edward; dunbar york-infantry", "lothian"),
            ("dunbar edward; lothian york-infantry", "dunbar"),
            ("teviot edward york-knights", "teviot"),
        )
    )
    assert all_that_reaches(one, "scotland", since=-1) == all_that_reaches(other, "scotland", since=-1)
    assert crowded.story("scotland")[-1] == "Edward I winters in Teviot."
    assert len(crowded.table.zones["teviot"]) == 2
