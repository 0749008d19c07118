"""The opponent never cheats, keeps to the rules, and gives the same move for the same seed."""

from itertools import islice
from pathlib import Path
from random import Random

import pytest

from tablescribe.domain.bots.estimates import chances, evaluation_of
from tablescribe.domain.bots.opponent import choose, has_evaluation, play, rank
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.random_play import play_randomly, redealt
from tablescribe.domain.table.actions import CHANCE
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.conformance.cases import Case
from tests.abridging import Written
from tests.conformance.games import twins

HAMMER = Case(game_named("hammer-of-the-scots"), 2, (("scenario", "bruce"),))
LANCASTER = Case(game_named("lancaster"), 3)
WINCHESTER = Case(game_named("ortus-regni"), 3, (("variant", "winchester"),))
WITH_SECRETS = [HAMMER, LANCASTER, WINCHESTER]
UNUSUAL = [
    Case(game_named("hammer-of-the-scots"), 2, (("scenario", "campaign"), ("schiltroms", "yes"))),
    Case(game_named("lancaster"), 2),
    Case(game_named("lancaster"), 5),
    Case(game_named("ortus-regni"), 6, (("tournament", "yes"), ("mulligan", "yes"))),
    Case(game_named("backgammon"), 2, (("length", "money"), ("beavers", "yes"))),
]
BLIND = sorted((Path(__file__).parents[2] / "records").glob("*/blind/*.game"))


def asked_of(tables, seat=None):
    return [
        (table, one) for table in tables for one in table.awaited[:1] if one != CHANCE and seat in (None, one)
    ]


def thoughts(referee, table, seat):
    return choose(referee, table, seat, "easy", seed=5), rank(referee, table, seat, think=10, seed=5)


@pytest.mark.parametrize("case", WITH_SECRETS, ids=str)
def test_twin_games_that_part_at_a_secret_move_get_the_same_thoughts(case):
    referee, compared = case.referee(), 0
    seat = referee.setup.seats[0]
    for one, other in twins(case, seat):
        tables = [(a.table, b.table) for a, b in zip(one, other, strict=True) if seat in a.table.awaited]
        for table, twin in [(table, twin) for table, twin in tables if table != twin][:3]:
            assert thoughts(referee, table, seat) == thoughts(referee, twin, seat)
            compared += 1
    assert compared


@pytest.mark.parametrize("case", WITH_SECRETS, ids=str)
def test_changing_every_secret_changes_how_the_game_stands_but_not_the_move(case):
    referee, random, told_apart = case.referee(), Random(1), 0
    for table, seat in asked_of(case.sampled(12)):
        twin = redealt(referee, table, seat, random)
        told_apart += chances(referee, twin) != chances(referee, table)
        assert chances(referee, twin, seat) == chances(referee, table, seat)
        assert thoughts(referee, twin, seat) == thoughts(referee, table, seat)
        assert choose(referee, twin, seat, think=20, seed=3) == choose(referee, table, seat, think=20, seed=3)
    assert told_apart > 3


@pytest.mark.parametrize("case", UNUSUAL, ids=str)
def test_every_move_that_it_ranks_is_legal_in_the_whole_position_and_has_a_chance(case):
    referee = case.referee()
    for table, seat in asked_of(case.sampled(12)):
        ranked = rank(referee, table, seat, think=0)
        assert ranked == sorted(ranked, key=lambda one: -round(one.chance, 5))
        assert all(0 <= one.chance <= 1 for one in ranked)
        assert sum(chances(referee, table).values()) == pytest.approx(1)
        for one in ranked:
            assert not referee.decide(table, one.action, Dice(b"")).entry.objections


@pytest.mark.parametrize("case", [*WITH_SECRETS, UNUSUAL[-1]], ids=str)
def test_each_feature_has_a_weight_of_its_guesss_sign_and_no_weight_is_left_over(case):
    referee = case.referee()
    evaluation = evaluation_of(referee)
    seen = [evaluation.features(referee.draft(table)) for table in case.sampled(100)]
    assert {name for features in seen for own in features.values() for name in own} == set(evaluation.weighed)
    assert all(one.weight * one.guess > 0 for one in evaluation.weighed.values() if one.guess)


@pytest.mark.parametrize("path", BLIND, ids=lambda path: path.name)
def test_it_judges_the_moves_of_a_record_that_never_saw_some_pieces(path):
    game = Written.of_file(path)
    moves = [(table, entry.action) for table, entry in zip(game.tables, game.entries, strict=False)]
    for table, action in Random(1).sample([one for one in moves if one[1].seat in one[0].awaited], 25):
        assert sum(chances(game.referee, table).values()) == pytest.approx(1)
        if action.seat != CHANCE:
            assert rank(game.referee, Viewpoint(action.seat).known(table), action.seat, think=0)


def test_a_seed_gives_one_game_and_seats_with_no_level_play_as_they_always_did():
    referee = LANCASTER.referee()
    assert list(play(referee, 4, {"red": "random"})) == list(play_randomly(referee, 4))
    first, again = (
        list(islice(play(referee, 4, {"red": "strong", "blue": "easy"}, 10), 25)) for _ in range(2)
    )
    assert first == again != list(islice(play_randomly(referee, 4), 25))


def test_a_game_with_no_evaluation_gets_legal_random_play():
    case = Case(game_named("high-card"), 2)
    referee, (table, seat) = case.referee(), asked_of(case.tables)[0]
    assert not has_evaluation(case.game)
    assert {choose(referee, table, seat, seed=seed) for seed in range(20)} == set(referee.legal(table, seat))
