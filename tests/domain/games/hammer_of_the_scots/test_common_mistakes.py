"""What other referees, and players at the table, have got wrong."""

import pytest

from tests.domain.games.hammer_of_the_scots.positions import asked, cards, faces, given, passes, winners


def cornered(attacker, block, defender, holder, **more):
    """`block` attacks Ross from Moray, the enemy closes in behind, and nobody fires for three rounds."""
    foes = {"england": "york-infantry; garmoran durham-infantry", "scotland": "grant; garmoran fraser"}
    groups = {attacker: f"moray {block}", defender: f"ross {foes[defender]}; strathspey {holder}"}
    game = given(f"{groups['england']}; dunbar ross", groups["scotland"], **more)
    game.play(f"""{cards(*((2, 1) if attacker == "england" else (1, 2)))}
        {attacker} move {block} moray ross
        {defender} move {holder} strathspey moray
        {attacker} battle ross""")
    return game.play((passes(attacker, block) + passes(defender, foes[defender].partition(";")[0])) * 3)


def test_the_king_loses_the_game_when_he_cannot_retreat():
    assert winners(cornered("scotland", "king", "england", "hobelars")) == ("england",)


def test_edward_the_second_loses_the_game_when_he_cannot_retreat():
    assert winners(cornered("england", "edward", "scotland", "keith", at="1307 turn 1")) == ("scotland",)


def test_a_forced_retreat_with_no_path_ends_in_elimination_and_edward_the_first_is_succeeded():
    game = cornered("england", "edward", "scotland", "keith").play("check edward england 2")
    assert "edward" in faces(game, "england-pool")
    assert asked(game) == (("scotland",), "H7.6")


def test_a_king_lost_outside_battle_goes_to_the_pool():
    game = given("angus york-knights", "fife king:1").play(f"{cards('pillage', 1)}england pillage angus fife")
    assert "king" in faces(game.play("scotland hit king"), "scotland-pool")
    assert winners(game) is None


def norse_raid():
    game = given("dunbar york-infantry:1", "fife norse; galloway grant; mar fraser")
    return game.play(f"{cards(1, 2)}scotland move norse fife dunbar\nscotland battle dunbar")


def test_the_norse_retreat_only_to_a_friendly_coast():
    game = norse_raid()
    assert {line.split()[-1] for line in game.legal("scotland") if "retreat" in line} == {
        "argyll",
        "galloway",
    }
    assert (
        game.cited("scotland retreat norse lothian") == game.cited("scotland retreat norse mar") == ["H7.7"]
    )


def test_the_norse_regroup_only_to_a_friendly_coast():
    game = norse_raid().play("scotland fire norse = 1 6 6")
    assert {line.split()[-1] for line in game.legal("scotland")} == {"argyll", "galloway", "done"}


def test_reserves_and_closed_borders_do_not_outlive_a_defection_battle():
    game = given("fife mar:1 york-knights", "angus douglas").play(f"""{cards(1, "herald")}
        scotland herald mar = 1
        scotland battle fife
        england fire york-knights = 1 6 6 6
        england move mar fife angus
        england move york-knights fife angus
        scotland battle angus""")
    assert "england fire mar" in game.legal("england")
    assert [key for key in game.table.values if key.startswith("attack.fife")] == []


def test_pooled_blocks_cannot_pay_for_a_raid():
    game = given("lothian york-infantry", "england wallace", at="battles 1 england").play("england done")
    assert game.legal("england") == ["england disband york-infantry"]
    assert game.cited("england disband hobelars") == ["H8.1"]


def test_a_raid_with_no_victim_lets_play_go_on():
    game = given(scottish="england wallace", at="battles 1 england").play("england done")
    assert game.table.chapter == ("1297", "Turn 2")


@pytest.mark.parametrize("leader", ["moray", "king"])
def test_moray_or_the_king_may_stay_in_an_overfull_area(leader):
    game = given(scottish=f"teviot {leader} grant", at="winter").play("scotland disband grant\nscotland done")
    assert (faces(game, "teviot"), asked(game)) == ([leader], (("scotland",), "H10.3"))


def test_wallace_may_reach_selkirk_from_england():
    game = given(scottish="england wallace:3", at="winter").play("scotland winter wallace selkirk")
    assert [(one.face, one.strength) for one in game.table.zones["selkirk"]] == [("wallace", 4)]


def test_there_is_no_inland_draw_from_a_pool_of_the_norse_and_french():
    game = given(scottish="lanark grant; fife fraser", at="builds")
    game.play("set scotland-pool norse french-knights\nengland done")
    assert [line for line in game.legal("scotland") if "recruit" in line] == [
        "scotland recruit argyll",
        "scotland recruit fife",
    ]


def test_winter_defections_can_give_one_side_every_noble():
    game = given("argyll york-infantry", "fife argyll", at="winter").play("chance levy ? ? ? ? ? ? ?")
    assert winners(game) == ("england",)


def test_victuals_need_not_be_used():
    game = given("fife york-knights:1").play(f"{cards('victuals', 1)}england done")
    assert asked(game) == (("scotland",), "H5.1")


def test_a_move_does_not_betray_a_block_that_could_go_further():
    fast, slow = (
        given(scottish="fife keith grant").play(f"{cards(1, 2)}scotland move {block} fife mentieth lanark")
        for block in ("keith", "grant")
    )
    assert (fast.seen_by("england"), fast.story("england")) == (
        slow.seen_by("england"),
        slow.story("england"),
    )


def test_hits_are_not_simultaneous_and_a_volley_is_shared_out():
    game = given("angus york-knights durham-knights", "fife wallace").play(f"""{cards(1, 2)}
        scotland move wallace fife angus
        scotland battle angus
        scotland fire wallace = 1 1 1 6
        england hit york-knights
        check angus wallace:4 york-knights:2 durham-knights:2""")
    assert game.cited("england fire york-knights = 1 1 1 1") == ["H6.5"]


def test_a_noble_attacking_his_home_has_no_bonus():
    game = given("angus york-infantry", "fife angus").play(f"{cards(1, 2)}scotland move angus fife angus")
    game.play("scotland battle angus\nscotland fire angus = 3 3 2")
    assert game.draft.blocks("angus", "england")[0].strength == 3


def test_an_empty_area_is_not_friendly_for_a_sea_move():
    game = given(scottish="fife grant").play(cards(1, "sea-move"))
    assert game.cited("scotland sea-move buchan grant") == ["H4.3"]
    assert game.cited("scotland sea-move argyll grant") == []


def test_nobles_fill_castle_space():
    game = given("ross ross york-infantry", at="winter").play("england done\nengland done")
    assert game.legal("england") == ["england disband york-infantry"]


def test_celts_roll_once_in_a_battle():
    game = given("angus wales-infantry", "fife grant").play(f"""{cards(1, 1)}
        england move wales-infantry angus fife
        england battle fife
        chance loyalty wales-infantry 4
        scotland pass grant
        england pass wales-infantry""")
    assert game.cited("chance loyalty wales-infantry 4") == ["H6.3"]


def test_the_names_that_people_use_are_read():
    game = given(scottish="fife norse wallace; annan bruce").play(cards(1, 3))
    game.play("scotland move vikings fife angus\nscotland move wallace fife stirling")
    game.play(
        "scotland move bruce annan steward\ncheck angus norse\ncheck mentieth wallace\ncheck lanark bruce"
    )


def test_a_battle_picked_by_the_wrong_side_is_told_who_picks():
    game = given("dunbar edward", "teviot grant").play(f"{cards(1, 2)}england move edward dunbar teviot")
    (objection,) = game.objections("england battle teviot")
    assert "Scotland is Player 1 this turn, so it picks: `scotland battle teviot`." in objection.text
    game.play("scotland battle teviot")
