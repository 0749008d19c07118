"""An `ID_OR_FILE` argument, for the commands that work on a stored record and on a file alike."""

from itertools import islice
from pathlib import Path

import click

from tablescribe.domain.kit.formats import File
from tablescribe.domain.record.history import History, unsaved
from tablescribe.replays.formats.reading import game_numbered, game_of, games_in
from tablescribe.replays.notation.importing import record_of
from tablescribe.service.cli.terminal import read_file, say_warnings

number_option = click.option(
    "--number", type=click.IntRange(1), help="Which game of a file that has several.  [default: 1]"
)


def names_a_file(source: str) -> bool:
    return source == "-" or "." in source or Path(source).exists()


def history_in(name: str, encoding: str, number: int | None) -> History:
    """One of a file's games as a record that is stored nowhere."""
    file = read_file(name, encoding)
    game = game_of(file, game_numbered(file, number or 1))
    if number is None and any(islice(games_in(File(name, file.data, encoding)), 1, 2)):
        file.warnings.append("This is the first of its games. Choose another with --number.")
    say_warnings(file)
    return unsaved(record_of(game))
