"""The games. A folder here is found by itself if it has a `GAME`."""

import pkgutil
from functools import cache
from importlib import import_module

from domain.errors import unknown_word
from domain.game import AnyGame
from domain.setup import Setup


@cache
def all_games() -> dict[str, AnyGame]:
    folders = (import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {folder.GAME.id: folder.GAME for folder in folders}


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
