"""Every game, ours too, is found through the entry point group `tablescribe.games`.

A game is loaded when it is first asked for. One that cannot be loaded stops nothing else.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import EntryPoint, entry_points

import msgspec
from msgspec import Struct

from tablescribe.domain.errors import Conflict, Malformed, unknown_word
from tablescribe.domain.kit.game import AnyGame, Game
from tablescribe.domain.kit.values import Option
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.wording import quoted

GROUP = "tablescribe.games"
OURS = "tablescribe"


class Plugin(Struct, frozen=True):
    """The distribution that a game comes in."""

    distribution: str
    version: str

    def __str__(self) -> str:
        return f"{self.distribution} {self.version}"


def game_named(name: str) -> AnyGame:
    """The game with this id, however it is capitalised or spaced."""
    game_id = _as_id(name)
    if game_id not in _claims():
        text = f"{unknown_word('game', name, _claims()).text} Any other game needs its plugin installed."
        raise Malformed("game.unknown", text)
    loaded = _loaded(game_id)
    if isinstance(loaded, str):
        raise Malformed("game.broken", loaded)
    return loaded


def find_game(game_id: str) -> AnyGame | None:
    """None if it is not installed or is broken: a record outlives its game's plugin."""
    loaded = _loaded(game_id) if game_id in _claims() else None
    return None if isinstance(loaded, str) else loaded


def require_game(game_id: str, refereed_by: Plugin | None) -> AnyGame:
    """The game of a stored record, or a refusal that says what to install."""
    if game := find_game(game_id):
        return game
    if game_id in _claims():
        raise Conflict("game.missing", f"This needs the game's rules. {_loaded(game_id)}")
    wanted = f"{refereed_by}, which refereed this record" if refereed_by else "the plugin that has them"
    text = f"This needs the rules of {quoted(game_id)}, which are not installed. Install {wanted}."
    raise Conflict("game.missing", text)


def all_games() -> dict[str, AnyGame]:
    """Those that work, by id."""
    return {game_id: game for game_id in _claims() if (game := find_game(game_id))}


def plugin_faults() -> Iterator[str]:
    """A sentence for each installed game that cannot be used."""
    for game_id, (first, *others) in _claims().items():
        if isinstance(loaded := _loaded(game_id), str):
            yield loaded
        yield from (_fault(other, f"{_plugin(first)} already has a game with that id") for other in others)


@cache
def plugin_of(game_id: str) -> Plugin | None:
    return _plugin(_claims()[game_id][0]) if game_id in _claims() else None


def game_title(setup: Setup) -> str:
    """What a record is a game of. Without its plugin, only the id is known."""
    game = find_game(setup.game)
    return game.titled(setup.options) if game else setup.game


def luck_unit(game_id: str) -> str:
    return (find_game(game_id) or Game).luck_in


def _as_id(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


@cache
def _claims() -> dict[str, list[EntryPoint]]:
    """The entry points for each id. The first has it: ours, or else the first by its distribution's name."""

    def precedence(point: EntryPoint) -> tuple[bool, str]:
        name = _plugin(point).distribution
        return name != OURS, name

    claims: dict[str, list[EntryPoint]] = {}
    for point in entry_points(group=GROUP):
        claims.setdefault(_as_id(point.name), []).append(point)
    # Reading a distribution's name is slow, and only a contested id needs it.
    return {key: sorted(some, key=precedence) if some[1:] else some for key, some in sorted(claims.items())}


def _plugin(point: EntryPoint) -> Plugin:
    assert point.dist, "an entry point that was found belongs to a distribution"
    return Plugin(point.dist.name, point.dist.version)


def _fault(point: EntryPoint, cause: str) -> str:
    return f"The game {quoted(point.name)} of {_plugin(point)} cannot be used: {cause.rstrip('.')}."


class _Unfit(Exception):
    """Why an entry point gives no game."""


@cache
def _loaded(game_id: str) -> AnyGame | str:
    """The game, or the sentence that says what is wrong with it."""
    point = _claims()[game_id][0]
    try:
        return _checked(point)
    except _Unfit as unfit:
        return _fault(point, str(unfit))


def _checked(point: EntryPoint) -> AnyGame:
    with _blaming(f"importing {point.value}"):
        game = point.load()
    if not isinstance(game, Game):
        raise _Unfit(f"{point.value} is not an instance of tablescribe.kit.Game")
    with _blaming("reading rules.toml"):
        _ = game.rules
    with _blaming("reading its class"):
        listing = (game.id, game.title, game.seat_ids, game.seat_counts[0], game.options, game.rules_version)
        msgspec.convert(listing, tuple[str, str, tuple[str, ...], int, tuple[Option, ...], int])
        _ = game.verbs, game.steps, game.table_type
    if game.id != point.name:
        raise _Unfit(f"its id is {quoted(game.id)}, which is not its entry point's name")
    if game.id != _as_id(game.id):
        raise _Unfit(f"an id is lower-case words and hyphens, such as {quoted(_as_id(game.id))}")
    with _blaming("reading edition.toml"):
        game.box(game.edition)
    return game


@contextmanager
def _blaming(doing: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise _Unfit(f"{doing} raised {type(error).__name__}: {cause}") from None
