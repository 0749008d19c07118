from itertools import islice

import pytest

from tablescribe import Malformed
from tablescribe.domain.games.go import GAME
from tablescribe.domain.games.go.goban import shape_of
from tablescribe.replays.conformance.cases import Case
from tablescribe.testing import AtTable
from tests.outside import gnugo

KO = {"size": "5", "stones": "black b3 c4 c2 white d4 d2 e3 c3"}
WALLS = "c3 d3 c2 d2 c4 d4 c1 d1 c5 d5"


def go(**options):
    return AtTable("go", **options)


def points(table):
    return table.draft.points["black"], table.draft.points["white"]


def test_a_chain_with_no_liberty_is_taken():
    table = go(size="5", stones="white a1 b1 black a2 b2").play(
        "black c1\ncheck white\ncheck prisoners black 2"
    )
    assert table.story()[-1] == "1. Black plays C1, and takes 2 stones."


def test_a_ko_is_not_taken_back_at_once_but_may_be_after_a_threat():
    table = go(**KO).play("black d3")
    assert table.cited("white c3") == ["G4"]
    assert table.play("a1 a5").cited("white c3") == []


def test_a_ko_that_was_retaken_at_a_table_stands_and_play_goes_on():
    table = go(**KO).play("black d3")
    assert [one.code for one in table.flag("white c3")] == ["play.ko"]
    table.play("check white c3 d4 d2 e3\nblack a1")
    assert table.draft.prisoners["white"] == 1


def test_taking_back_a_stone_that_took_two_is_no_ko():
    table = go(size="5", stones="white a1 b1 c2 d1 black a2 b2").play("black c1")
    assert table.cited("white b1") == []


@pytest.mark.parametrize(("rules", "cited"), [("japanese", ["G3"]), ("chinese", ["G3"]), ("new-zealand", [])])
def test_the_suicide_of_a_chain_depends_on_the_rule_set(rules, cited):
    table = go(size="5", rules=rules, stones="black a1 white a2 b2 c1")
    assert table.cited("black b1") == cited
    table.flag("black b1")
    assert (table.draft.goban["a1"], table.draft.prisoners["white"]) == ("", 2)


def test_the_suicide_of_one_stone_is_never_legal():
    assert go(size="5", rules="tromp-taylor", stones="white a2 b1").cited("black a1") == ["G3"]


@pytest.mark.parametrize(("rules", "cited"), [("japanese", []), ("chinese", ["G5"]), ("aga", [])])
def test_sending_two_and_returning_one_breaks_only_positional_superko(rules, cited):
    table = go(size="5", rules=rules, stones="black a2 b2 white b1 c2 d1", first="white")
    table.play("white e5\nblack e4\nwhite a1\nblack c1")
    assert table.cited("white b1") == cited


def test_a_play_out_of_turn_is_flagged_and_the_turns_go_on_from_it():
    table = go().play("black d4")
    assert [one.rule for one in table.flag("black q16")] == ["G1"]
    assert table.table.awaited == ("white",)


def test_a_stone_cannot_go_on_another():
    [objection] = go().play("black D4").objections("white d4")
    assert objection.impossible


@pytest.mark.parametrize("size", [7, 8, 9, 13, 18, 19])
def test_a_handicap_goes_where_gnugo_puts_it(size):
    counts = [count for count in range(2, 10) if shape_of(size, size).handicap(count)]
    commands = [command for count in counts for command in (f"boardsize {size}", f"fixed_handicap {count}")]
    assert len(counts) == (8 if size in (9, 13, 19) else 3)
    assert list(map(sorted, gnugo(commands)[1::2])) == [
        sorted(shape_of(size, size).handicap(n)) for n in counts
    ]


def test_white_begins_after_a_handicap_however_it_is_placed():
    assert go(handicap="4").table.awaited == ("white",)
    assert go(handicap="2", placement="free").play("black a1\nblack b2").table.awaited == ("white",)


@pytest.mark.parametrize(
    ("options", "score"),
    [
        ({"rules": "japanese"}, (10 + 1, 5 + 6.5)),
        ({"rules": "chinese", "komi": "0,5"}, (10 + 5, 5 + 5 + 0.5)),
    ],
)
def test_the_count_takes_off_the_agreed_dead(options, score):
    table = go(size="5", **options).play(
        f"{WALLS} pass a1 pass pass\nblack dead a1\nwhite agree\nblack agree"
    )
    assert points(table) == score
    assert table.table.result.winners == (("black",) if score[0] > score[1] else ("white",))


@pytest.mark.parametrize(("rules", "extra"), [("chinese", 2), ("aga", 1), ("new-zealand", 0)])
def test_white_is_paid_for_a_handicap_under_area_counting(rules, extra):
    table = go(size="9", rules=rules, handicap="2", komi="0").play("e5 pass pass\nblack agree\nwhite agree")
    assert points(table) == (2, 1 + extra)


def test_a_level_count_is_a_jigo():
    table = go(size="5", komi="5").play(f"{WALLS} pass pass\nblack agree\nwhite agree")
    assert table.table.result.is_draw


def test_a_new_mark_asks_both_to_agree_again_and_playing_on_takes_the_marks_off():
    table = go(size="5").play(f"{WALLS} pass pass\nblack agree\nwhite dead c1")
    assert (table.table.awaited, len(table.draft.dead)) == (("black", "white"), 5)
    table.play("black resume")
    assert (table.table.awaited, table.draft.dead) == (("black",), set())


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"size": "26"}, "from 2 to 25"),
        ({"size": "1"}, "from 2 to 25"),
        ({"komi": "lots"}, "Komi is a number"),
        ({"size": "5", "handicap": "2"}, "too few star points"),
        ({"size": "9", "stones": "black k10"}, "Unknown point"),
    ],
)
def test_a_set_up_that_cannot_be_played_says_why(options, said):
    with pytest.raises(Malformed, match=said):
        go(**options)


@pytest.mark.parametrize(
    ("rules", "flags"),
    [
        ("japanese", []),
        ("chinese", ["--positional-superko"]),
        ("aga", ["--situational-superko"]),
        ("tromp-taylor", ["--positional-superko", "--allow-suicide"]),
    ],
)
def test_the_legal_plays_are_gnugos_in_seeded_games(rules, flags):
    commands, ours = [], {}
    for seed, size in enumerate([3, 3, 3, 4, 4, 4, 5, 7]):
        case = Case(GAME, 2, (("size", str(size)), ("rules", rules)), seed)
        commands += [f"boardsize {size}", "clear_board"]
        for before, (entry, _) in islice(zip(case.tables, case.played, strict=False), 150):
            seat, verb, args = entry.action.seat, entry.action.verb, entry.action.args
            if verb in ("play", "pass"):
                ours[len(commands)] = sorted(
                    one.args[0] for one in case.referee().legal(before, seat) if one.args
                )
                commands += [f"all_legal {seat}", f"play {seat} {args[0] if args else 'pass'}"]
    theirs = gnugo(commands, *flags)
    assert len(ours) > 200
    assert {index: sorted(theirs[index]) for index in ours} == ours
