"""`check`, `set` and `gap`, and play that goes on after an illegal line."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tablescribe.domain.errors import Malformed
from tablescribe.domain.games.lancaster import GAME
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Refused
from tablescribe.testing import AtTable
from tests.domain.games.lancaster.positions import SEATS, SETUP, at, new_game, prompt

PARTS = [
    "red-court 1 1 4",
    "blue-reserve 1",
    "red-castle gold:2 upgrade:1",
    "gloucester blue:3 +2",
    "upper-left blue:1 red:2 blue:1",
    "lower-right-card 11:9/4/1",
    "red-noblemen a york",
    "noblemen-b b",
    "blue-extensions gold recruit",
    "favours upgrade",
    "laws three-ones most-gold",
    "proposed buy-points",
    "start blue",
    "points red -3",
    "gold blue 40",
]


def census(table):
    return Counter((one.kind, one.owner, one.strength) for zone in table.zones.values() for one in zone)


@pytest.mark.parametrize("part", PARTS)
def test_set_makes_a_failing_check_hold_and_conserves_the_pieces(part):
    game = new_game().play(SETUP)
    before = census(game.table)
    assert [one.kind for one in game.objections(f"check {part}")] == ["check"]
    game.play(f"set {part} \n check {part}")
    assert census(game.table) == before


@pytest.mark.parametrize(
    "line",
    [
        "set red-court 4 4",
        "set a red:1 blue:1",
        "set laws most-gold most-gold",
        "set red-extensions gold gold",
        "set gold red -1",
        "gap round 6",
        "gap round 2 lunch",
    ],
)
def test_a_repair_that_cannot_be_made_is_refused(line):
    assert [one.code for one in new_game().objections(line)] == ["repair.impossible"]


def test_a_gap_to_a_new_round_clears_the_board_and_deals():
    game = at("placement", "upper-left-card 7").play(
        "red county a 1 +1 \n gap round 4 \n check red-court 1 2"
    )
    game.play("chance conflicts 5 6 \n chance proposed conflict-points three-ones county-triples")
    game.play("set start green \n green county a 1")
    assert game.table.chapter == ("Round 4", "Placement")


def test_placement_resumes_with_a_named_seat():
    assert prompt(new_game().play("gap round 2 placement green \n red done")) == "Green places a knight."


def test_a_gap_to_final_scoring_waits_for_the_position():
    new_game().play("gap final \n set points blue 50 \n check winner blue")


def test_illegal_placements_are_played_as_they_were_at_the_table():
    game = at("placement", "a blue:2", "upper-left-card 7", "upper-left red:1 green:1 yellow:1", players=4)
    assert [one.rule for one in game.flag("red county a 1")] == ["L3.6"]
    assert [one.rule for one in game.flag("blue conflict upper-left 2")] == ["L3.10"]
    game.play("blue favour two-gold \n check a red:1 \n check upper-left red:1 green:1 yellow:1 blue:2")


@pytest.mark.parametrize("players", [2, 4])
def test_a_game_can_be_finished_after_any_jumble_of_lines_and_repairs(players):
    strict, random = Referee(GAME.new_setup(SEATS[:players], referee="enforce")), Random(players)
    lines = [str(decided.entry.action) for decided in play_randomly(strict, 3)]
    repairs = [f"set {part}" for part in (*PARTS, "proposed", "laws", "upper-left-card", "lower-left")]
    gaps = ["gap round 3", "gap round 2 conflicts", "gap round 4 castles", "gap round 1 parliament"]
    for seed in range(6):
        game = new_game(players)
        while game.table.result is None and len(game.entries) < 60 * (seed + 1):
            legal = str(next(play_randomly(strict, random.randrange(99), game.table)).entry.action)
            for line in (legal, random.choice(random.choices([lines, repairs, gaps], [30, 6, 0.3])[0])):
                with suppress(Refused, Malformed):
                    game.flag(line)
        rest = [decided.table for decided in play_randomly(strict, seed, game.table)]
        assert [game.table, *rest][-1].conflicts == {}


def unseen(laws, phase):
    game = AtTable("lancaster", ("red", "blue", "green")).play(f"gap round 2 {phase}\nset position ?")
    return game.play(f"set gold red 1\nset squires red 0\nset laws {laws}")


def test_a_payment_from_behind_an_unknown_screen_is_unverified():
    game = unseen("buy-points", "laws")
    assert game.seen_by("all").counters["gold"] == {"red": 1, "blue": None, "green": None}
    assert game.cited("red buy-points 2") == ["LAW16"]
    assert [one.kind for one in game.flag("blue buy-points 5")] == ["unverified"]
    assert [one.kind for one in game.objections("check gold blue 3")] == ["unverified"]


def test_a_law_for_the_most_asks_who_that_is_if_a_screen_is_unknown():
    game = unseen("most-squires", "laws").play("red done")
    assert game.table.question.prompt == "Who has the most squires?"
    game.play("green most squires blue\ncheck green-court 1\ncheck blue-court 1\ncheck red-court")


def test_five_standings_are_a_whole_game():
    game = AtTable("lancaster", ("red", "blue"))
    game.play("\n".join(f"set standing red {3 * n} blue {4 * n}" for n in range(1, 6)))
    assert (game.table.result.winners, game.table.chapter) == (("blue",), ("Round 5",))
