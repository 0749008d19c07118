"""Contests by their outcomes alone."""

from tablescribe.testing import AtTable


def earls():
    return AtTable("ortus-regni", ("blue", "red")).play(
        """gap round 3 blue
        set blue-palace land
        set red-castle-1 vassal land church
        set blue-hand banner champion
        set blue-pool knight"""
    )


def test_a_fight_takes_its_losses_and_then_its_target_and_is_the_turns_action():
    game = earls().play("blue fight red castle-1 raided\nblue lose knight champion\nblue destroy church")
    game.play("check red-castle-1 vassal land\ncheck blue-discards champion\ncheck timer white")
    assert game.cited("blue fight red castle-1 captured") == ["O3.1"]


def test_a_joust_is_won_without_its_cards():
    game = earls().play(
        "blue joust\nblue ante palace land\nred ante castle-1 church\nblue win\nblue add champion"
    )
    game.play("check blue-palace land red-church\ncheck blue-discards banner champion\nblue end = ?")
    assert not game.table.conflicts


def test_an_earl_whose_standing_is_no_fief_is_out():
    assert earls().play("set standing blue 2 red 0").table.result.winners == ("blue",)


def test_destroyed_towers_are_listed_so_that_a_page_can_ask_for_their_faces():
    game = earls().play("set red-towers ? ?\nblue fight red towers towers-destroyed\nblue done")
    assert game.legal("blue") == [
        f"blue destroy {towers}" for towers in ("tower-1", "tower-2", "tower-1 tower-2")
    ]
