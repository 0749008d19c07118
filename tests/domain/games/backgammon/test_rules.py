import re

import pytest

from tablescribe.domain.games.backgammon import GAME
from tablescribe.domain.games.backgammon.notation import hops_in
from tablescribe.domain.games.backgammon.plays import dice_of
from tablescribe.replays.conformance.cases import Case
from tablescribe.testing import AtTable
from tests.outside import gnubg


def match(length="5", **options):
    return AtTable("backgammon", length=length, **options)


def rolled(dice, white, black="6:15", table=None):
    return (table or match()).play(f"set black {black}\nset white {white}\ngap white\nwhite roll = {dice}")


def plays(table):
    return sorted(line.removeprefix("white move ") for line in table.legal("white"))


def score(table):
    return table.draft.points["white"], table.draft.points["black"]


def test_the_higher_die_begins_with_both_and_equal_dice_roll_again():
    table = match().play("chance open 4 4")
    assert table.table.awaited == ("chance",)
    assert "black move 8/5 6/5" in table.play("chance open 1 3").legal("black")


def test_a_written_match_cannot_open_with_a_double():
    assert match().cited("white roll = 3 3") == ["B1"]


@pytest.mark.parametrize("written", ["white move 6/5 8/5", "white 8/5, 6/5", "8/5 6/5", "White: 6/5 8/5"])
def test_a_play_is_stored_in_one_form(written):
    assert str(match().play(f"chance open 3 1\n{written}").entries[-1].action) == "white move 8/5 6/5"


def test_both_dice_are_played_if_any_order_lets_them():
    table = rolled("6 1", "24 3:14", "7:2 6:13")
    assert plays(table) == ["24/17"]
    assert table.cited("white 3/2") == ["B3"]


def test_of_two_dice_that_cannot_both_be_played_it_is_the_larger():
    table = rolled("6 5", "24 1:14", "12:2 3:13")
    assert plays(table) == ["24/18"]
    assert [one.code for one in table.objections("white 24/19")] == ["move.larger"]


@pytest.mark.parametrize(
    ("dice", "white", "line", "code", "rule"),
    [
        ("3 1", "13:15", "13/9 13/11", "move.wrong-pips", "B2"),
        ("3 1", "13:15", "13/10", "move.unused", "B3"),
        ("3 3", "13:15", "13/10(3)", "move.unused", "B3"),
        ("3 1", "bar 13:14", "13/10 13/12", "move.bar-first", "B4"),
        ("6 1", "8 6:14", "6/off 6/5", "move.not-home", "B5"),
        ("5 4", "6:2 3:2", "3/off 6/2", "move.wrong-pips", "B5"),
    ],
)
def test_a_wrong_play_is_flagged_with_its_rule_and_carried_out(dice, white, line, code, rule):
    table = rolled(dice, white)
    before = table.draft.pips["white"]
    assert [(one.code, one.rule) for one in table.flag(f"white {line}")] == [(code, rule)]
    assert table.draft.pips["white"] == before - sum(start - end for start, end in hops_in(line.split()))
    assert table.table.awaited == ("black",)


@pytest.mark.parametrize("line", ["24/19", "12/9 12/11"])
def test_a_checker_cannot_land_on_a_held_point_or_come_from_none(line):
    assert rolled("3 2", "24:2").objections(f"white {line}")[0].impossible


def test_a_hit_on_the_way_is_made_only_if_written_or_forced():
    assert rolled("6 5", "24", "7 3:14").play("white 24/13").draft.position("black").own[25] == 0
    assert rolled("6 5", "24", "7 3:14").play("white 24/18*/13").draft.position("black").own[25] == 1
    forced = rolled("6 5", "24", "7 6:14").play("white 24/13")
    assert str(forced.entries[-1].action) == "white move 24/18*/13"


def test_a_roll_that_cannot_be_played_needs_no_line_and_one_that_can_does():
    assert rolled("6 6", "bar 13:14").cited("black roll = 2 1") == []
    table = rolled("5 5", "bar 13:14")
    assert [one.rule for one in table.flag("white done")] == ["B3"]


@pytest.mark.parametrize(("black", "points"), [("6:14", 1), ("6:15", 2), ("6:14 19", 3), ("6:14 bar", 3)])
def test_bearing_off_wins_a_game_a_gammon_or_a_backgammon(black, points):
    table = match("25").play("set cube 4 black")
    assert score(rolled("2 1", "1", black, table).play("white 1/off")) == (4 * points, 0)


@pytest.mark.parametrize(("jacoby", "points"), [("yes", 1), ("no", 2)])
def test_under_the_jacoby_rule_a_gammon_needs_a_turned_cube(jacoby, points):
    assert score(rolled("2 1", "1", table=match("money", jacoby=jacoby)).play("white 1/off")) == (points, 0)


def test_the_taker_owns_the_cube_and_a_drop_loses_the_old_stake():
    table = match().play("white 31: 8/5 6/5\nblack double\nwhite take\nblack 31: 8/5 6/5\nwhite 42: 8/4 6/4")
    assert table.cited("black double") == ["B6"]
    assert score(table.play("black 42: 8/4 6/4\nwhite double\nblack drop")) == (2, 0)


def test_only_the_first_game_within_a_point_of_the_match_is_the_crawford_game():
    table = match("2").play("black 31: 8/5 6/5\nwhite double\nblack drop\nwhite 31: 8/5 6/5")
    assert (table.cited("black double"), table.table.chapter) == (["B8"], ("Game 2 (Crawford)",))
    table.play("white concede single\nblack accept\nwhite 31: 8/5 6/5\nblack double\nwhite drop")
    assert table.table.result.reason == "Black wins the match, 2 to 1."


def test_a_refused_concession_leaves_the_same_roll_to_play():
    table = match().play("chance open 3 1\nblack concede gammon\nwhite refuse\nwhite 8/5 6/5")
    assert score(table.play("black concede gammon\nwhite accept")) == (2, 0)


def test_a_beaver_keeps_the_cube_and_money_play_goes_on_until_it_is_stopped():
    table = match("money", beavers="yes").play("white 31: 8/5 6/5\nblack double\nwhite beaver\nblack take")
    table.play(
        "check cube 4 white\nblack concede single\nwhite accept\nblack 31: 8/5 6/5\nwhite double\nblack drop"
    )
    assert table.play("black stop").table.result.reason == "White wins the session, 5 to 0."
    assert match().play("white 31: 8/5 6/5\nblack double").cited("white beaver") == ["B10"]


def test_the_legal_plays_are_gnubgs_in_seeded_games():
    """Compared by the positions that they lead to."""
    commands, asked = (
        ["set evaluation chequerplay evaluation plies 0", "set player 0 human", "new game", "set turn 1"],
        [],
    )
    for seed in range(3):
        case = Case(GAME, 2, (("length", "1"),), seed)
        referee = case.referee()
        for table in (table for table in case.tables if table.question and table.question.verbs == ("move",)):
            [seat], draft = table.awaited, referee.draft(table)
            position, dice = draft.position(seat), dice_of(draft, seat)
            counts = [
                position.own[25],
                *(position.own[n] - position.facing(n) for n in range(1, 25)),
                position.other[25],
            ]
            commands += [
                f"set board simple {' '.join(map(str, counts))}",
                "set dice {} {}".format(*dice),
                "hint 5000",
                "show version",
            ]
            asked.append((position, [one.args for one in referee.legal(table, seat) if one.args]))
    answers = re.split(r"GNU Backgammon \d\S*", gnubg(commands))[-len(asked) - 1 : -1]
    assert len(asked) == len(answers) > 200
    for (position, ours), answer in zip(asked, answers, strict=True):
        theirs = [play.split() for play in re.findall(r"\d+\. Cube\w+ 0-ply +(.+?) +(?:Eq\.|MWC):", answer)]
        assert sorted(position.after(hops_in(play)) for play in theirs) == sorted(
            position.after(hops_in(play)) for play in ours
        )
