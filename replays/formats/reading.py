"""From a file of any format to the games in it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import PurePath

from tablescribe.domain.errors import Malformed, TooLarge
from tablescribe.domain.kit.formats import File, Format, Found, Notation, Play, Transcript
from tablescribe.domain.kit.lines import Line, gathered
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.writing import MAX_ENTRIES, record_full
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.results import Sides
from tablescribe.domain.wording import safe
from tablescribe.replays.archive.format import is_archive
from tablescribe.replays.formats.plays import LONGEST_NAME, UNKNOWN_GAME, game_of_play
from tablescribe.replays.formats.registry import format_meant, format_of
from tablescribe.replays.notation.dates import read_date
from tablescribe.replays.notation.reader import GameFile, LineReader, at_line, read_game, sent_edition
from tablescribe.replays.notation.spelling import plain_text


def holds_archive(file: File) -> bool:
    """Any JSON that no format knows is taken for one, so that its reader says what is wrong."""
    return is_archive(file.data) and format_of(file) is None


def format_for(file: File) -> Format:
    return format_of(file) or format_meant(file)


def games_in(file: File) -> Iterator[Found]:
    """At least one, since a file that has no game gives a refusal. So does whatever ends the reading."""
    form, is_empty = format_for(file), True
    try:
        if len(file.data) > form.max_bytes:
            raise TooLarge("file.too-large", f"A file holds at most {form.max_bytes:,} bytes.")
        for found in form.read(file):
            is_empty = False
            yield found
        if is_empty:
            raise Malformed("file.empty", f"This was read as {form.title}, and it holds no games.")
    except Malformed as error:
        yield error


def game_numbered(file: File, number: int) -> Found:
    """They count from 1."""
    missing = Malformed("file.number", f"This file has no game {number}.")
    return next(islice(games_in(file), number - 1, None), missing)


def game_of(file: File, found: Found, form: Format | None = None, usual: Sides = UNKNOWN_GAME) -> GameFile:
    """Ready for the referee. It raises the refusal, or whatever else is wrong with this one game."""
    if isinstance(found, Malformed):
        raise found
    if isinstance(found, Notation):
        return read_game(found.text, file.beside or sent_edition(None))
    with at_line(found.line):
        if isinstance(found, Play):
            return game_of_play(found, _source(file, form or format_for(file), found.line), usual)
        return _transcribed(found, file)


def _source(file: File, form: Format, line: int) -> str:
    name = "" if file.name in ("", "-") else f" of {_file_name(file.name)}"
    return f"{form.title}, {form.unit} {line}{name}"


@lru_cache(1)
def _file_name(path: str) -> str:
    return plain_text(safe(PurePath(path).name))[:LONGEST_NAME]


def _transcribed(found: Transcript, file: File) -> GameFile:
    game = game_named(found.game)
    referee = Referee(game.new_setup(list(found.players), found.options), game)
    players = {seat: plain_text(name) for seat, name in found.players.items() if name.strip()}
    try:
        day = found.played and read_date(found.played)
    except Malformed as error:
        day = ""
        file.warnings.append(f"The game at line {found.line} comes in with no date. {error.text}")
    captions = Captions(
        plain_text(found.title), plain_text(found.event), day, players, plain_text(found.location)
    )
    said = gathered(one if isinstance(one, Line) else Line(*one) for one in found.lines)
    lines = [(one.number, one.text) for one in said[1:]]
    if found.winners is not None:
        result = f"set winner {' '.join(found.winners)}" if found.winners else "set draw"
        lines.append((lines[-1][0] if lines else found.line, result))
    if len(lines) > MAX_ENTRIES:
        raise record_full()
    # Such lines name seats, so a player called "Pass" must not be taken for one.
    reader = LineReader(referee.grammar, {})
    return GameFile(
        referee,
        captions,
        reader.read(lines, one_each=True),
        said=said,
        has_written_result=found.winners is not None,
    )
