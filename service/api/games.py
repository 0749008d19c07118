"""Routes that describe the games."""

from typing import Any

from flask import Response
from msgspec import Struct
from msgspec.structs import asdict

from tablescribe.domain.errors import Malformed, NotFound
from tablescribe.domain.kit.game import AnyGame, Rule
from tablescribe.domain.kit.values import Option
from tablescribe.domain.kit.verbs import Verb
from tablescribe.domain.referee.plugins import all_games, game_named
from tablescribe.replays.tutoring.thinking import levels_of
from tablescribe.service.api.responses import Routes

blueprint = Routes("games", __name__, description="The games, their verbs, rules and printed values.")


class GameSummary(Struct):
    """With `any_seat_id`, `seats` are only suggestions. `levels` are those that the machine plays it at."""

    id: str
    title: str
    seats: tuple[str, ...]
    any_seat_id: bool
    fewest_seats: int
    most_seats: int
    options: tuple[Option, ...]
    levels: tuple[str, ...]


class GameList(Struct):
    games: list[GameSummary]


class GameDetail(GameSummary):
    """`marks` says of each key of the `edition` whether it is "sourced" or our "default"."""

    rules_version: int
    verbs: tuple[Verb, ...]
    rules: dict[str, Rule]
    edition: dict[str, Any]
    marks: dict[str, str]


def _summary(game: AnyGame) -> GameSummary:
    counts = game.seat_counts
    return GameSummary(
        game.id,
        game.title,
        game.seat_ids,
        game.any_seat_id,
        counts[0],
        counts[-1],
        game.options,
        levels_of(game),
    )


def game_detail(game: AnyGame) -> GameDetail:
    return GameDetail(
        **asdict(_summary(game)),
        rules_version=game.rules_version,
        verbs=game.verbs,
        rules=game.rules,
        edition=game.edition,
        marks=game.edition_marks,
    )


def _game(game_id: str) -> AnyGame:
    try:
        return game_named(game_id)
    except Malformed as error:
        raise NotFound(error.code, error.text) from None


@blueprint.get("/games")
@blueprint.answers(GameList)
def list_games() -> GameList:
    """List the games"""
    return GameList([_summary(game) for game in all_games().values()])


@blueprint.get("/games/<game_id>")
@blueprint.answers(GameDetail)
def get_game(game_id: str) -> GameDetail:
    """A game's verbs, rule summaries and printed values"""
    return game_detail(_game(game_id))


@blueprint.get("/games/<game_id>/edition")
@blueprint.answers_with("application/toml")
def get_edition(game_id: str) -> Response:
    """A game's printed values as a commented TOML file to correct"""
    return Response(_game(game_id).edition_text, mimetype="application/toml")
