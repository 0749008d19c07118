"""Every game, ours too, is found through the entry point group `tablescribe.games`."""

from functools import cache
from importlib.metadata import entry_points

from tablescribe.domain.errors import unknown_word
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.table.setup import Setup

GROUP = "tablescribe.games"


@cache
def all_games() -> dict[str, AnyGame]:
    return {point.name: point.load() for point in sorted(entry_points(group=GROUP))}


def game_named(name: str) -> AnyGame:
    """The game with this id, however it is capitalised or spaced."""
    wanted = "-".join(name.lower().replace("_", " ").split())
    if wanted not in all_games():
        error = unknown_word("game", name, all_games())
        error.code = "game.unknown"
        raise error
    return all_games()[wanted]


def game_title(setup: Setup) -> str:
    """What a record is a game of. One from a later release may be of a game that this one lacks."""
    game = all_games().get(setup.game)
    return game.titled(setup.options) if game else setup.game
