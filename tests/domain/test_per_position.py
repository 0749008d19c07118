"""What is worked out once for a position never outlives it."""

import pytest

from tablescribe.domain.table.position import Table
from tablescribe.domain.table.setup import Setup
from tablescribe.kit import Draft, per_position


@pytest.fixture
def table():
    return Draft(Table(), Setup("toy", ("red", "blue"), {}, {}, (), "enforce", "server"), None)


@per_position
def purse(table, seat):
    return [table.count("gold", seat)]


@per_position
def coins(table, seat):
    yield from range(table.count("gold", seat))


def test_it_is_worked_out_once_for_each_argument(table):
    table.gain("gold", "red", 2)
    assert purse(table, "red") is purse(table, "red")
    assert (purse(table, "red"), purse(table, "blue")) == ([2], [0])


def test_a_fact_or_another_state_has_it_worked_out_again(table):
    assert purse(table, "red") == [0]
    table.gain("gold", "red", 2)
    assert purse(table, "red") == [2]
    table.replace_state(Table())
    assert purse(table, "red") == [0]


def test_a_trial_shares_nothing_with_its_table(table):
    trial = table.trial()
    trial.gain("gold", "red", 1)
    assert (purse(trial, "red"), purse(table, "red")) == ([1], [0])


def test_a_generator_starts_afresh_each_time(table):
    table.gain("gold", "red", 3)
    assert next(coins(table, "red")) == 0
    assert list(coins(table, "red")) == [0, 1, 2]
