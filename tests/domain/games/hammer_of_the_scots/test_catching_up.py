"""Setting blocks that the scribe cannot see, and battles by their outcomes."""

import pytest

from tablescribe.domain.table.actions import Refused
from tablescribe.replays.audit import audit
from tablescribe.replays.notation.reader import read_game
from tablescribe.testing import AtTable
from tests.domain.games.hammer_of_the_scots.positions import cards, faces, given


def fresh(lines):
    return AtTable("hammer-of-the-scots").play(lines)


def owners(game, area):
    return [(block.owner, block.face, block.strength) for block in game.table.zones[area]]


def test_an_unknown_block_says_whose_it_is():
    game = fresh("gap turn 2\nset england england? england?\nset annan bruce england?:2")
    assert owners(game, "england") == [("england", "?", 0)] * 2
    assert owners(game, "annan") == [("england", "?", 2), ("scotland", "bruce", 4)]
    assert "?" not in faces(game, "scotland-pool")
    game.play("check england england? ?")


@pytest.mark.parametrize("line", ["set england ? ? ?", "set annan ? ?"])
def test_a_bare_unknown_that_could_be_either_sides_asks_whose_it_is(line):
    with pytest.raises(Refused, match=r"Whose blocks .* `england\?` or `scotland\?`"):
        fresh(f"gap turn 2\n{line}")


def test_a_bare_unknown_belongs_to_the_side_that_the_record_cannot_see():
    assert (
        owners(fresh("chance levy ? ? ? ?\ngap turn 2\nset annan ? ?"), "annan") == [("england", "?", 0)] * 2
    )


def test_an_unknown_block_keeps_nothing_of_the_one_that_stood_there():
    game = fresh(f"gap 1299 turn 2\nset lanark ?\n{cards(1, 3)}scotland move bruce annan lanark")
    game.play("scotland battle lanark\nengland fire steward = 5\ncheck nobles england 11 scotland 3")


def test_an_unseen_noble_whose_area_is_emptied_still_counts():
    game = fresh("chance levy ? ? ? ?\ngap turn 2\nset lanark\nset carrick england?")
    game.play("check nobles england 11 scotland 3\nengland reveal steward@carrick")


def test_one_line_forgets_the_set_up():
    game = fresh("gap 1300 turn 1\nset position ?\nset scotland-nobles bruce mar\nset fife mar:2 keith:1")
    assert [area for area in game.draft.box.areas if area in game.table.zones] == ["fife"]
    game.play("check nobles england 11 scotland 2\ncheck fife mar:2 keith:1")


def test_a_celt_that_was_not_revealed_is_named_by_its_loyalty_roll():
    game = fresh(f"chance levy ? ? ? ?\ngap turn 1\n{cards(2, 1)}england move ? england annan")
    game.play("england move ? england annan\nengland battle annan\nchance loyalty wales-archers 6")
    assert owners(game, "annan") == [("england", "?", 0), ("scotland", "bruce", 4)]
    assert game.cited("chance loyalty wales-archers 1") == ["H6.3"]
    game.play("chance loyalty ulster-infantry 2")
    assert game.cited("chance loyalty ulster-infantry 2") == ["H6.3"]


def test_a_line_that_cannot_be_carried_out_suggests_the_next_turn():
    text = f"game: hammer-of-the-scots\ngap turn 2\n{cards(2, 1)}england move ? carrick lanark"
    (finding,) = audit(lambda: read_game(text)).findings
    assert "Did you miss a turn? Write `gap turn 3`" in finding.text


def test_a_battle_picked_by_the_wrong_side_offers_the_line_that_works():
    text = f"game: hammer-of-the-scots\ngap turn 1\n{cards(1, 2)}england move steward lanark annan\n"
    (finding,) = audit(lambda: read_game(f"{text}england battle annan")).findings
    assert finding.instead == ("scotland battle annan",)


def attack():
    game = given("mentieth steward york-infantry hobelars", "fife wallace douglas barclay").play(cards(1, 2))
    return game.play(
        "".join(f"scotland move {one} fife mentieth\n" for one in ("wallace", "douglas", "barclay"))
    )


@pytest.mark.parametrize("begun", ["", "scotland battle mentieth\nengland fire hobelars = 6 6 6"])
def test_an_outcome_says_who_is_left_and_the_rest_have_fallen(begun):
    game = attack().play(begun)
    (objection,) = game.flag("scotland win mentieth wallace:3 douglas")
    assert objection.kind == "unverified"
    game.play("england retreat york-infantry lanark\nscotland regroup douglas fife")
    assert owners(game, "mentieth") == [("scotland", "steward", 1), ("scotland", "wallace", 3)]
    assert owners(game, "fife") == [("scotland", "douglas", 0)]
    assert (faces(game, "dead"), "barclay" in faces(game, "scotland-pool")) == (["hobelars"], True)


@pytest.mark.parametrize(
    "line", ["scotland win fife", "scotland win mentieth keith", "scotland win mentieth ?"]
)
def test_an_outcome_that_does_not_fit_the_battle_is_refused(line):
    assert any(one.impossible for one in attack().objections(line))


@pytest.mark.parametrize(
    ("lines", "winners"),
    [
        (["england 14 scotland 0"], ("england",)),
        (["england 8 scotland 6"] * 8 + ["england 6 scotland 8"], ("scotland",)),
    ],
)
def test_standings_end_the_game_as_the_nobles_would(lines, winners):
    assert fresh("\n".join(f"set standing {line}" for line in lines)).table.result.winners == winners


@pytest.mark.parametrize("line", ["england 9 scotland 6", "england 11 scotland -3", "scotland 5"])
def test_a_standing_with_nobles_that_do_not_exist_is_refused(line):
    with pytest.raises(Refused, match="There are 14 nobles"):
        fresh(f"set standing {line}")
