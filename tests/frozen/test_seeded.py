"""Under one version of a game's rules, the same actions always give the same verdicts and facts."""

import json

import pytest

from tests.frozen.seeded import FILE, GAMES, digest, sources

FROZEN = json.loads(FILE.read_text())


@pytest.mark.parametrize("game", GAMES)
def test_seeded_games_and_sample_records_give_the_frozen_entries(game):
    frozen, today = FROZEN[game]["hashes"], sources(game)
    assert {name: digest(today[name]()) for name in frozen} == frozen
