from math import exp
from random import Random

import pytest

from tools.fitting import fitted, self_play

TRUTH = {"men": 1.0, "wounds": -0.25}


def made_up_game(random):
    """Each feature is a lead, and the true weights give the chance to win."""
    lead = {name: random.gauss(0, 1 / abs(weight)) for name, weight in TRUTH.items()}
    won = random.random() < 1 / (1 + exp(-sum(TRUTH[name] * lead[name] for name in TRUTH)))
    return {"shares": {"a": float(won), "b": float(not won)}, "positions": [{"a": lead, "b": {}}] * 2}


def test_fitting_finds_the_weights_that_decided_the_games():
    random = Random(1)
    weights = fitted({"men": 0.3, "wounds": -0.3}, [made_up_game(random) for _ in range(2000)])
    assert weights == pytest.approx(TRUTH, rel=0.15)


def test_a_game_of_self_play_gives_its_positions_and_its_winner():
    game = self_play("backgammon", 0)
    assert sorted(game["shares"].values()) == [0, 1]
    assert game["positions"][0]["white"]["home"] > 0
