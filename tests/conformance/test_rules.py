"""Every game passes what `check-game` checks. test_checks.py shows that each check can fail."""

import pytest

from tablescribe.domain.table.actions import DONE, Action, Refused
from tablescribe.replays.conformance import checking, rules, secrecy
from tests.conformance.games import CASES, CASES_OF

each_game = pytest.mark.parametrize("cases", CASES_OF.values(), ids=CASES_OF)


@pytest.mark.parametrize("check", checking.OF_EACH_CASE, ids=lambda check: check.__name__)
@pytest.mark.parametrize("case", CASES, ids=str)
def test_each_case(case, check):
    assert check(case) is None


@pytest.mark.parametrize("check", rules.OF_THE_GAME, ids=lambda check: check.__name__)
@each_game
def test_each_game(cases, check):
    assert check(cases[0].game) is None


@each_game
def test_a_seat_that_is_not_asked_has_no_move(cases):
    referee = cases[-1].referee()
    for table in cases[-1].sampled(20):
        for seat in set(referee.setup.seats) - set(table.awaited):
            assert list(referee.legal(table, seat)) == []
            with pytest.raises(Refused):
                referee.decide(table, Action(seat, DONE))


@each_game
def test_every_secret_move_has_twins(cases):
    assert secrecy.every_secret_move_has_twins(cases) is None
