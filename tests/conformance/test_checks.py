"""Each conformance check can fail: High Card is spoilt in one way at a time, and must be caught."""

import importlib
import shutil
from itertools import count

import pytest

from tablescribe.replays.conformance import checking, rules, secrecy
from tablescribe.service.scaffold import FOLDER
from tablescribe.testing import check_game

TWINS = secrecy.twin_games_look_the_same_to_whoever_cannot_see_where_they_part
DEALING = "table.deck.give(card, to=table.hand[self.to])"
VEILING = "table.veil((self.to,), Deal(CHANCE, self.to, (UNKNOWN,) * len(self.cards)))"
ROLLING = 'table.tell(f"{title(self.seat)} rolls {self.die}.")'
TABLE = 'points = kit.ScoreTrack("points")'
TRICK = 'class Trick(Step[Table, Play], tag="trick"):'
ENDING = '[seat for seat in table.seats if table.points[seat] == most], "The hands are empty."'
_numbers = count()


def dealt_as(changes):
    return DEALING, f"table.change(table.hand[self.to], one := {DEALING}, one.but({changes}))"


def after(line, added):
    return line, f"{line}; {added}"


def in_trick(method):
    return TRICK, f"{TRICK}\n    {method}\n"


LEAKS = {
    "a tag on the back of a card": ([dealt_as("tags=(card,)")], "the zone"),
    "a card's place in the hand": ([dealt_as("slot=int(card)")], "the zone"),
    "the story": ([('f"{who} is dealt a hand."', 'f"{who} is dealt {max(self.cards)}."')], "the story"),
    "a public value": (
        [
            after(TABLE, 'best = kit.Kept("best", "", EVERYONE)'),
            after(VEILING, "table.best = max(self.cards)"),
        ],
        "the values",
    ),
    "a public counter": (
        [
            after(TABLE, 'pips = kit.Tally("pips", EVERYONE)'),
            after(VEILING, "table.pips[self.to] = sum(map(int, self.cards))"),
        ],
        "the counters",
    ),
    "a chapter's title": ([after(VEILING, "table.begin(1, max(self.cards))")], "the chapter"),
    "a prompt": (
        [('"Play a card."', 'f"Beat {max(table.hand[table.seats[1]].faces, default=0)}."')],
        "the question",
    ),
    "a sealed answer": ([in_trick("def seal(self, table, move): table.tell(move.card)")], "the story"),
    "the legal list": (
        [
            in_trick(
                "def candidates(self, table, seat): return [Play(seat, card) for card in "
                'table.hand[seat].faces[: 1 + (min(table.hand[table.left_of(seat)].faces) < "4")]]'
            )
        ],
        "the legal list",
    ),
    "a sentence some moves later": (
        [
            after(
                "table.then(Gamble(best.seat), self)", "table.tell(str([hand.faces for hand in table.hand]))"
            )
        ],
        "after `",
    ),
}

FAULTS = {
    rules.every_printed_value_is_marked_sourced_or_default: [("ranks = 9  # sourced:", "ranks = 9  #")],
    rules.every_move_has_a_summary_and_cites_a_rule: [('Roll(Move, rule="C3"', 'Roll(Move, rule="C9"')],
    rules.the_game_ends_with_a_result: [(ENDING, '["west"], "Somebody else wins."')],
    rules.every_listed_move_is_accepted: [
        (
            "    die: kit.Outcome[kit.Die] = 0\n",
            "    die: kit.Outcome[kit.Die] = 0\n    asked = []\n    def objections(self, table):\n"
            "        if table.state.count('points', self.seat) and 'action' in vars(self) and self.asked:\n"
            "            yield kit.openly.unverified('roll.moody', 'C3', 'Perhaps.')\n"
            "        self.asked.append(1)\n",
        )
    ],
    rules.a_move_from_elsewhere_in_the_game_is_refused_or_carried_out: [
        ('"play.not-held", "C2"', '"play.not-held", "C9"')
    ],
    rules.pieces_are_conserved: [after(ROLLING, 'table.played.add("1")')],
    rules.stored_facts_fold_to_the_live_position: [
        after(TABLE, 'dice = kit.Kept("dice", (), EVERYONE)'),
        after(ROLLING, "table.dice = [str(self.die)]"),
    ],
    rules.the_written_lines_give_the_same_game: [
        after(ROLLING, 'table.gain("luck", self.seat, __import__("random").getrandbits(30))')
    ],
    rules.tracks_change_only_by_scoring_and_conflicts_are_settled: [
        after(ROLLING, 'table.set_count("points", self.seat, 99)')
    ],
    rules.a_scribe_can_check_whatever_is_on_the_table: [
        after('title = "High Card"', 'checkable = lambda self, table: ["trumps"]')
    ],
    rules.a_redealt_position_looks_the_same_and_plays_on: [
        after('title = "High Card"', 'redeal = lambda self, table, seat, random: table.played.add("1")')
    ],
    secrecy.a_public_line_names_no_piece_that_it_draws_in_secret: [
        ("chance=True", "chance=True, public=True"),
        (VEILING, "pass"),
    ],
    secrecy.every_secret_move_has_twins: [(VEILING, "table.veil((self.to,), self)")],
}


@pytest.fixture
def failures(tmp_path, monkeypatch):
    """What `check-game` says of High Card with these changes to its files, by check."""

    def failures(changes):
        folder = shutil.copytree(FOLDER / "high_card", tmp_path / f"spoilt_{next(_numbers)}")
        for old, new in changes:
            [path] = [path for path in folder.glob("*.*") if old in path.read_text()]
            path.write_text(path.read_text().replace(old, new, 1))
        monkeypatch.syspath_prepend(tmp_path)
        game = importlib.import_module(folder.name).GAME
        return {one.check.replace(" ", "_"): one.failure for one in check_game(game)}

    return failures


def test_the_game_that_is_not_spoilt_passes(failures):
    assert failures([]) == {}


@pytest.mark.parametrize(("changes", "where"), LEAKS.values(), ids=LEAKS)
def test_a_leak_is_caught_and_its_place_named(failures, changes, where):
    assert where in failures(changes)[TWINS.__name__]


@pytest.mark.parametrize("check", FAULTS, ids=lambda check: check.__name__)
def test_a_fault_is_caught_by_its_check(failures, check):
    assert check.__name__ in failures(FAULTS[check])


def test_no_check_is_left_without_a_game_that_fails_it():
    assert {*rules.OF_THE_GAME, *checking.OF_EACH_CASE} <= {*FAULTS, TWINS}


def test_an_error_in_the_rules_is_given_with_its_file_and_line(failures):
    [failure] = failures([after(VEILING, "table.hnad")]).values()
    assert "__init__.py:48: AttributeError" in failure
