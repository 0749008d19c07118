"""The demo's content."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import ascii_uppercase

from tablescribe.domain.kit.formats import File
from tablescribe.domain.referee.plugins import all_games
from tablescribe.replays.formats.reading import game_of, games_in
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.records import import_game
from tablescribe.service.examples.evening import stage_event
from tablescribe.service.examples.staging import stage

FOLDER = Path(__file__).parent
Loader = Callable[[Tablescribe], str]
"""Stores one example, and says what it was."""


def loaders() -> list[Loader]:
    return [
        *(partial(stage, path) for path in sorted(FOLDER.glob("disputed/*.toml"))),
        *(partial(_load_game, path) for path in sorted(FOLDER.glob("*.game"))),
        *(partial(_load_game, path) for game in all_games().values() for path in game.examples),
        stage_event,
    ]


def _load_game(path: Path, app: Tablescribe) -> str:
    source = File(path.name, path.read_bytes())
    file = game_of(source, next(games_in(source)))
    # Nobody played these games, but a leaderboard needs names.
    for seat, letter in zip(file.referee.setup.seats, ascii_uppercase, strict=False):
        file.captions.players.setdefault(seat, f"Bot {letter}")
    return f"{file.referee.game.title}: {import_game(app, file, listed=True).length:,} entries"
