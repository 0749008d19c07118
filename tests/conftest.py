from hypothesis import settings

from domain.games import all_games
from tests import high_card

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

all_games()[high_card.GAME.id] = high_card.GAME
