"""Records that do not know every card and block."""

from pathlib import Path

import pytest

from tablescribe.domain.games.hammer_of_the_scots import GAME
from tablescribe.domain.record.texts import Texts
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action, Refused
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.audit import audit, decided_lines
from tablescribe.replays.notation.reader import read_game
from tablescribe.replays.notation.writer import write_game
from tablescribe.testing import AtTable
from tests.domain.games.hammer_of_the_scots.positions import asked, braveheart, cards, faces, given

LEGAL = sorted((Path(__file__).parents[3] / "records/hammer-of-the-scots/legal").glob("*.game"))


def blind_levy():
    return AtTable(GAME).play("chance levy ? ? ? ?\ngap turn 1")


def kinds(game, line):
    return [one.kind for one in game.objections(line)]


def test_a_second_herald_is_illegal_by_counting():
    assert braveheart().play("england play herald").cited("scotland play herald") == ["H3.1"]
    assert AtTable(GAME).play("chance levy ? ? ? ?").cited("chance deal england 3 3 3 3 ?") == ["H2.1"]


def test_a_levied_block_gets_its_name_and_full_strength_from_a_later_line():
    game = blind_levy().play(f"{cards(2, 1)}england move york-knights england dunbar")
    assert [(one.face, one.strength) for one in game.table.zones["dunbar"]] == [
        ("dunbar", 3),
        ("york-knights", 4),
    ]


def test_a_block_that_is_known_to_be_elsewhere_cannot_be_an_unknown_one():
    assert blind_levy().play(cards(2, 1)).cited("england move cumbria-infantry england dunbar") == ["H5.1"]


def test_an_unnamed_move_forgets_which_block_was_which():
    game = braveheart().play(f"{cards(1, 2)}scotland move ? moray lochaber")
    assert (faces(game, "moray"), faces(game, "lochaber")) == (["?"], ["?"])
    assert kinds(game, "scotland move ? moray lochaber moray") == ["illegal"]


def test_a_long_move_by_an_unnamed_block_is_unverified():
    game = given(scottish="fife wallace grant").play(cards(1, 2))
    assert kinds(game, "scotland move ? fife mentieth lanark carrick") == ["unverified"]


def test_an_unknown_block_in_battle_is_named_by_its_dice():
    game = given("angus hobelars edward", "fife grant").play(f"""{cards(1, 1)}
        england move ? angus fife
        england battle fife
        england fire hobelars = 6 6""")
    assert [(one.face, one.strength) for one in game.draft.blocks("fife", "england")] == [("hobelars", 2)]


def test_a_hit_on_an_unknown_block_needs_its_name_and_strength():
    game = given("angus hobelars edward", "fife wallace").play(f"""{cards(1, 1)}
        england move ? angus fife
        england battle fife
        scotland fire wallace = 1 6 6 6""")
    assert game.cited("england hit edward") == ["H6.8"]
    assert game.play("england hit edward:3").draft.blocks("fife", "england")[0].strength == 2


def test_a_revealed_celt_rolls_for_loyalty():
    game = blind_levy().play(f"""{cards(2, 1)}
        england move ? england annan
        england battle annan
        england reveal wales-archers""")
    assert asked(game) == (("chance",), "H6.3")


def test_a_line_says_where_when_several_unknown_blocks_could_be_meant():
    game = given(scottish="fife grant; lennox fraser", at="builds")
    game.play("scotland recruit fife = ?\nscotland recruit lennox = ?")
    assert [one.code for one in game.objections("scotland build keith")] == ["block.ambiguous"]
    assert game.play("scotland build keith@fife").draft.locate("keith")[1].strength == 2


def test_a_step_for_an_unnamed_block_puts_the_strengths_in_doubt():
    game = given(scottish="fife grant:1 fraser:2", at="builds").play("scotland build ?@fife")
    assert [(one.face, one.strength) for one in game.table.zones["fife"]] == [("fraser", 0), ("grant", 0)]


def test_winter_asks_where_a_lost_noble_is():
    game = given("fife mar york-knights").play(
        f"{cards(2, 1)}england move ? fife angus\ngap winter\nengland done"
    )
    assert game.legal("england") == ["england reveal mar@angus", "england reveal mar@fife"]
    game.play("england reveal mar@angus\nengland keep fife 0")
    assert [faces(game, area) for area in ("mar", "angus", "fife")] == [["mar"], [], []]


def test_a_player_online_cannot_make_the_server_forget_a_block():
    table = braveheart().play(cards(1, 2)).table
    referee = Referee(GAME.new_setup(referee="enforce", chance="server"))
    with pytest.raises(Refused, match="name it"):
        referee.decide(table, Action("scotland", "move", ("?", "fife", "angus")))


@pytest.mark.parametrize("path", LEGAL, ids=lambda path: path.stem)
@pytest.mark.parametrize("viewer", ["england", "scotland", "public"])
def test_a_whole_game_as_one_viewer_saw_it_audits_to_the_same_result(path, viewer):
    file = read_game(path.read_text())
    entries, tables = zip(*(decided for _, _, decided in decided_lines(file)), strict=True)
    text = write_game(file.referee.setup, file.captions, entries, Viewpoint(viewer), Texts(dict))
    report = audit(lambda: read_game(text))
    assert [one for one in report.findings if one.kind != "unverified"] == []
    assert report.winners == tables[-1].result.winners


def test_an_unnamed_block_that_leaves_selkirk_in_winter_is_not_wallace():
    game = given(scottish="selkirk wallace douglas", at="winter").play("scotland disband ?@selkirk")
    assert (faces(game, "selkirk"), game.table.question.optional) == (["wallace"], True)
