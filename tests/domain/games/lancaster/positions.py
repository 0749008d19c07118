"""Lancaster positions for tests to start from."""

from tablescribe.domain.table.facts import ConflictSettled, Scored
from tablescribe.testing import AtTable

SEATS = ("red", "blue", "green", "yellow", "purple")
SETUP = """
    chance laws most-gold most-squires county-pairs
    chance proposed buy-markers sell-pairs squire-per-two
    chance conflicts 5 7
    chance start red
"""


def new_game(players=3, edition=None):
    return AtTable("lancaster", SEATS[:players], edition)


def at(phase, *position, players=3, round=1, edition=None):
    """A game as `phase` begins, with a `set` line for each part of the position. Red is start player."""
    game = new_game(players, edition).play(f"gap round {round} {phase}")
    return game.play("\n".join([*(f"set {part}" for part in position), "red done"]))


def facts(game, kind):
    return [fact for entry in game.entries for fact in entry.facts if isinstance(fact, kind)]


def scored(game, source):
    return [(fact.seat, fact.amount) for fact in facts(game, Scored) if fact.source == source]


def settled(game):
    return facts(game, ConflictSettled)


def prompt(game):
    return game.table.question.prompt
