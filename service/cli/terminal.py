"""What the commands share: safe output, progress bars, files and the application."""

import gc
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, TypeVar
from uuid import UUID

import click
import msgspec
from eventsourcing.persistence import PersistenceError

from tablescribe.domain.errors import Malformed, NotFound, TablescribeError
from tablescribe.domain.kit import editions
from tablescribe.domain.kit.formats import File, Format
from tablescribe.domain.wording import listed, quoted, safe
from tablescribe.replays.notation.spelling import MAX_FILE_BYTES, decoded
from tablescribe.service.library.files import file_at, file_bytes
from tablescribe.service.settings import Settings

if TYPE_CHECKING:
    from tablescribe.service.app.application import Tablescribe

T = TypeVar("T")
PIPED_WIDTH = 200
IDS_SUGGESTED = 4
YOUNG_OBJECTS = 100_000
_RECORD_ID = re.compile(r"[0-9a-f]{4}(-?[0-9a-f]){0,28}-?", re.IGNORECASE)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
encoding_option = click.option(
    "--encoding", default="", metavar="NAME", help="That of a file which is not Unicode, such as gbk."
)


class Commands(click.Group):
    """Ends with a sentence, not a traceback, on any failure that is not our own bug."""

    def invoke(self, ctx: click.Context) -> object:
        # Windows writes to a file or a pipe in a code page that lacks most letters.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except TablescribeError as error:
            say(f"error: {f'line {error.line}: ' if error.line else ''}{error.text}", err=True)
            sys.exit(2 if isinstance(error, Malformed) else 1)
        except PersistenceError as error:
            say(f"error: the database failed: {error}", err=True)
            sys.exit(1)


def say(text: str = "", err: bool = False, colour: str | None = None, bold: bool = False) -> None:
    click.echo(click.style(safe(text), fg=colour, bold=bold) if colour or bold else safe(text), err=err)


def write_out(document: str | bytes) -> None:
    """A file's content on standard output: UTF-8 with plain line ends, whatever the platform."""
    click.echo(document.encode() if isinstance(document, str) else document, nl=False)


def write_json(value: object) -> None:
    write_out(msgspec.json.encode(value) + b"\n")


def show_table(headings: list[str], rows: Iterable[Iterable[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    # An id is for copying, so it is never wrapped.
    columns = (
        Column(name[:1].upper() + name[1:], overflow="fold", no_wrap=name in ("record", "import"))
        for name in headings
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for cells in rows:
        table.add_row(*(Text(safe("" if cell is None else str(cell))) for cell in cells))
    if table.row_count:
        Console(width=None if sys.stdout.isatty() else PIPED_WIDTH).print(table)
    else:
        say("Nothing found.")


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], object]]:
    """A bar on standard error, if a person is watching. Tell it how much is done, and the total or 0."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # Redirecting keeps results above the bar, but must not divert output that is being piped.
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        task = progress.add_task(doing, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total or None)


def with_progress(items: Sequence[T], doing: str) -> Iterator[T]:
    with progress_bar(doing) as on_progress:
        for done, item in enumerate(items):
            on_progress(done, len(items))
            yield item


def read_bytes(name: str, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file, or standard input for "-"."""
    return sys.stdin.buffer.read(limit + 1) if name == "-" else file_bytes(name, limit)


def read_file(name: str, encoding: str) -> File:
    return file_at(name, encoding, read_bytes(name, Format.max_bytes))


def say_warnings(file: File) -> None:
    """Those that have not been said yet."""
    while file.warnings:
        say(f"{file.name}: warning: {file.warnings.pop(0)}", err=True)


def read_edition_file(name: str | None) -> editions.Values | None:
    return editions.read_edition(decoded(read_bytes(name))) if name else None


def names_a_record(name: str) -> bool:
    """Whether an argument that may be a file is a record's id instead."""
    return bool(_RECORD_ID.fullmatch(name)) and not Path(name).exists()


def record_id(app: "Tablescribe", text: str, others: Iterable[UUID] = ()) -> UUID:
    """A record's or a lesson's id or one of the `others`, whole or by at least its first four digits."""
    with suppress(ValueError):
        return UUID(text)
    if not _RECORD_ID.fullmatch(text):
        raise NotFound(
            "record.unknown", f"{quoted(text)} is not a record's id, nor four or more of its digits."
        )
    digits = text.replace("-", "").lower()
    found = app.store.ids_starting(digits, IDS_SUGGESTED) + [
        one for one in others if one.hex.startswith(digits)
    ]
    if not found:
        raise NotFound("record.unknown", f"No record's id begins with {quoted(text)}.")
    if found[1:]:
        raise NotFound("record.ambiguous", f"More than one id begins so, such as {listed(map(str, found))}.")
    return found[0]


@contextmanager
def application(settings: Settings | None = None) -> Iterator["Tablescribe"]:
    # Imported late, so that commands which store nothing start quickly.
    from tablescribe.service.app.application import Tablescribe

    with closing(Tablescribe(settings or Settings.from_environment())) as app:
        # Most of a long command's objects die young, and the collector would keep walking the rest.
        gc.set_threshold(YOUNG_OBJECTS)
        written = Event()
        app.store.listeners.append(lambda _: written.set())
        yield app
        try:
            if written.is_set():
                catch_up(app)
        except (PersistenceError, TablescribeError) as error:
            say(f"warning: all is stored, but the statistics will be updated later: {error}", err=True)


def catch_up(app: "Tablescribe") -> None:
    """Done here, it keeps no reader of a running server waiting, and a removed name goes at once."""
    with progress_bar("Updating the statistics") as on_progress:
        app.statistics.catch_up(on_progress=on_progress)
