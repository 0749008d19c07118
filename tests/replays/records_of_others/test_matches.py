import re

import pytest

from tests.operations.commands import succeed
from tests.outside import gnubg

MATCH = """; [Site "The Crown"]
; [EventDate "2023.11.26"]

3 point match

 Game 1
 Ada : 0                         Bea : 0
  1)                             65: 24/13
  2) 31: 8/5 6/5                 55: 13/3(2)
; A bold play.
  3)  Doubles => 2                Drops
      Wins 1 point

 Game 2
 Ada : 1                         Bea : 0
  1) 42: 8/4 6/4                  Doubles => 2
  2)  Takes                      61: ????
      Wins 2 point and the match
"""


def scores(club, record):
    counters = club.get(record, f"/frames/{club.get(record)['length']}")["table"]["counters"]["points"]
    return counters.get("white", 0), counters.get("black", 0)


def test_a_match_is_one_record_with_its_concessions_comments_and_tags(club):
    assert club.findings("a.txt", MATCH) == [[]]
    [record] = club.add("a.txt", MATCH)
    assert (club.players(record), scores(club, record)) == ({"white": "Ada", "black": "Bea"}, (3, 0))
    assert club.get(record)["played"] == "2023-11-26"
    written = club.export(record, "mat")
    assert '; [Site "The Crown"]' in written and "; A bold play." in written
    [again] = club.add("b.mat", written)
    assert club.export(again, "game") == club.export(record, "game")


def test_wrong_pips_are_flagged_with_their_line_and_the_match_goes_on(club):
    [match] = club.audit("a.mat", MATCH.replace("31: 8/5 6/5", "31: 8/4 6/5"))
    assert ([(one["line"], one["rule"]) for one in match["findings"]], match["winners"]) == (
        [(9, "B2")],
        ["white"],
    )


def test_written_points_stand_against_the_cube_and_are_flagged(club):
    text = MATCH.replace("Wins 1 point", "Wins 2 points").replace("Ada : 1", "Ada : 2")
    assert club.findings("a.mat", text)[0][0] == (12, "check", "")
    assert club.audit("a.mat", text)[0]["winners"] == ["white"]


def test_a_match_may_start_at_a_later_score_and_a_file_may_hold_several(club):
    later = "5 point match\n" + MATCH[MATCH.index(" Game 2") :].replace("Ada : 1", "Ada : 3")
    first, second = club.add("a.mat", MATCH + later)
    assert (scores(club, first), scores(club, second)) == ((3, 0), (5, 0))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("; [Site", '; [Variation "Nackgammon"]\n; [Site', "Only standard backgammon"),
        ("24/13", "24 to 13", "is not a play"),
        ("  3)  D", "  3) Oops D", "is not a roll"),
    ],
)
def test_what_cannot_be_read_is_named(club, old, new, said):
    assert said in club.run("import", "a.mat", MATCH.replace(old, new)).stderr


def test_gnubgs_own_match_reads_the_same_from_both_its_files_and_gives_luck(club):
    mat, sgf = club.folder / "g.mat", club.folder / "g.sgf"
    players = ["set player 0 gnubg", "set player 1 gnubg", "set player both chequerplay evaluation plies 0"]
    playing = [
        "set player both cubedecision evaluation plies 0",
        "set rng mersenne",
        "set seed 2",
        "set display off",
    ]
    gnubg([*players, *playing, "new match 5", f"export match mat {mat}", f"save match {sgf}"])
    assert club.findings("a.mat", mat.read_text()) == club.findings("a.sgf", sgf.read_text()) == [[]]
    [one], [other] = club.add("a.mat", mat.read_text()), club.add("a.sgf", sgf.read_text())
    assert scores(club, one) == scores(club, other) and max(scores(club, one)) >= 5
    luck = club.get(one, "/conflicts")["luck"]
    rolls = re.findall(r"([1-6])([1-6]):", mat.read_text())
    assert sum(side["hits"] for side in luck) == sum((int(a) + int(b)) * (1 + (a == b)) for a, b in rolls)
    assert sum(side["expected"] for side in luck) == pytest.approx(len(rolls) * 49 / 6)


@pytest.mark.parametrize("options", [["length=3"], ["length=money", "beavers=yes"]], ids=str)
def test_gnubg_reads_an_exported_match_to_the_same_score(club, options):
    [record] = club.add(
        "a.game", succeed(club.url, "simulate", "backgammon", *(f"--option={one}" for one in options))
    )
    path = club.saved("a.mat", club.export(record, "mat"))
    said = gnubg([f"import mat {path}", "show score"])
    assert tuple(map(int, re.findall(r"is: White (\d+), Black (\d+)", said)[-1])) == scores(club, record)
    assert not re.search("invalid|illegal|unrecognised", said, re.IGNORECASE)
    assert club.findings("b.mat", path.read_text()) == [[]]


@pytest.mark.parametrize(
    "points",
    [
        "0;-1;0;0;1;1;4;0;2;0;0;0;-6;5;0;0;0;-3;0;-5;0;0;0;0;2;0;",
        "0;-2;0;0;0;0;5;0;3;0;0;0;-5;6;0;0;0;-2;0;-4;-1;-1;0;0;1;0;",
    ],
    ids=["from the mover's side", "from the other"],
)
def test_an_illegal_play_that_is_written_as_the_position_it_left_is_flagged(club, points):
    play = f"Illegal play (3;0;0;0;0;Ada;Bea;0;0;0;1;0;{points}0;0;)"
    text = MATCH.replace("8/5 6/5", play).replace("24/13", "24-13")
    assert club.findings("a.mat", text) == [[(9, "illegal", "B2")]]
    [record] = club.add("a.mat", text)
    assert "31: 8/5 6/4 " in club.export(record, "mat")
