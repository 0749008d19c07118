"""The three ways in: start a game, read a file, or audit one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from random import Random
from warnings import warn

from tablescribe.domain.errors import Malformed, TablescribeError
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.history import History, unsaved
from tablescribe.domain.record.texts import Texts
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Table
from tablescribe.replays import audit as auditing
from tablescribe.replays.archive.format import read_archive
from tablescribe.replays.formats.reading import game_of, games_in, holds_archive
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import read_game
from tablescribe.service.library.files import file_at
from tablescribe.service.library.game import Game, Source


def new(
    game_id: str,
    seats: int | Sequence[str] | None = None,
    options: Mapping[str, str | int | bool] | None = None,
    seed: int | None = None,
) -> Game:
    """Starts a game. `seats` is a count or their ids, by default the fewest. A `seed` fixes the dice."""
    rules = game_named(game_id)
    chosen = {name: str(value) for name, value in (options or {}).items()}
    setup = rules.new_setup(_seat_ids(rules, seats), chosen, referee="enforce", chance="server")
    source = Source(setup, Captions(), Texts(dict), is_read=False)
    return Game(source, (), fold(Table(), Referee(setup, rules).opening()), _key(seed))


def read(path: str | PathLike[str], seed: int | None = None, encoding: str = "") -> list[Game]:
    """The games in a file of any format, or an archive. A `seed` fixes the dice with which they go on."""
    file = file_at(Path(path), encoding)
    with _naming(Path(path)):
        if holds_archive(file):
            # Imported late: checking an archive takes all that shows a record, Markdown included.
            from tablescribe.replays.archive.copying import copies_of_variations, copy_of

            archive = read_archive(file.data)
            writings: Iterable[Writing] = [copy_of(archive.record), *copies_of_variations(archive)]
        else:
            writings = (record_of(game_of(file, found)) for found in games_in(file))
        games = [_game_of(unsaved(writing), seed) for writing in writings]
    for warning in file.warnings:
        warn(f"{path}: {warning}", stacklevel=2)
    return games


def audit(path: str | PathLike[str], encoding: str = "") -> list[auditing.Audit]:
    """Referees each game in a file. An archive has no lines, so its findings cite those of `text()`."""
    file = file_at(Path(path), encoding)
    if holds_archive(file):
        return [auditing.audit(partial(read_game, game.text())) for game in read(path)]
    return [auditing.audit(partial(game_of, file, found)) for found in games_in(file)]


def _seat_ids(rules: AnyGame, seats: int | Sequence[str] | None) -> Sequence[str]:
    if isinstance(seats, str):
        raise Malformed("seats.id", f"Give `seats` as a number or a list of ids, not as the text {seats!r}.")
    if seats is not None and not isinstance(seats, int):
        return seats
    count = rules.seat_counts[0] if seats is None else seats
    rules.require_seat_count(count)
    return [*rules.seat_ids[:count], *(f"seat-{n + 1}" for n in range(len(rules.seat_ids), count))]


def _game_of(history: History, seed: int | None) -> Game:
    record = history.record
    source = Source(record.setup, history.captions, history.texts, True, record.refereed_by)
    return Game(source, tuple(placed.entry for placed in history.entries()), record.table, _key(seed))


def _key(seed: int | None) -> bytes:
    return Random(seed).randbytes(32)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """A traceback shows only an error's arguments, so they get the file and the line."""
    try:
        yield
    except TablescribeError as error:
        error.args = (f"{path}, line {error.line}: {error.text}" if error.line else f"{path}: {error.text}",)
        raise
