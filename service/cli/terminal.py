"""What the commands share: safe output, progress bars, files and the application."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, TypeVar
from uuid import UUID

import click
import msgspec
from eventsourcing.persistence import PersistenceError

from tablescribe.domain.errors import Malformed, NotFound, TablescribeError
from tablescribe.domain.kit import editions
from tablescribe.domain.wording import quoted
from tablescribe.replays.notation.reader import GameFile, read_game
from tablescribe.replays.notation.spelling import MAX_FILE_BYTES, decoded
from tablescribe.service.settings import Settings

if TYPE_CHECKING:
    from tablescribe.service.app.application import Tablescribe

T = TypeVar("T")
_RECORD_ID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Commands(click.Group):
    """Ends with a sentence, not a traceback, on any failure that is not our own bug."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except TablescribeError as error:
            say(f"error: {f'line {error.line}: ' if error.line else ''}{error.text}", err=True)
            sys.exit(2 if isinstance(error, Malformed) else 1)
        except PersistenceError as error:
            say(f"error: the database failed: {error}", err=True)
            sys.exit(1)


def safe(text: str) -> str:
    """Text that cannot move the cursor or recolour the terminal."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "", err: bool = False, colour: str | None = None, bold: bool = False) -> None:
    click.echo(click.style(safe(text), fg=colour, bold=bold) if colour or bold else safe(text), err=err)


def write_out(document: str | bytes) -> None:
    """A file's content on standard output: UTF-8 with plain line ends, whatever the platform."""
    click.echo(document.encode() if isinstance(document, str) else document, nl=False)


def write_json(value: object) -> None:
    write_out(msgspec.json.encode(value) + b"\n")


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], object]]:
    """A bar on standard error, if a person is watching. Tell it how much is done, and out of how much."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Redirecting keeps results above the bar, but must not divert output that is being piped.
    with Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as progress:
        task = progress.add_task(doing)
        yield lambda done, total: progress.update(task, completed=done, total=total)


def with_progress(items: Sequence[T], doing: str) -> Iterator[T]:
    with progress_bar(doing) as on_progress:
        for done, item in enumerate(items):
            on_progress(done, len(items))
            yield item


def read_bytes(name: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file, or standard input for "-". It stops just past the limit, which the caller then reports."""
    try:
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(limit + 1)
            return data
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Malformed("file.unreadable", f"Cannot read {name}: {reason}.") from None


def read_game_file(name: str, data: bytes | None = None) -> GameFile:
    text = decoded(read_bytes(name) if data is None else data)
    return read_game(text, lambda edition: decoded(read_bytes(Path(name).parent / edition)))


def read_edition_file(name: str | None) -> editions.Values | None:
    return editions.read_edition(decoded(read_bytes(name))) if name else None


def names_a_record(name: str) -> bool:
    """Whether an argument that may be a file is a record's id instead."""
    return bool(_RECORD_ID.fullmatch(name)) and not Path(name).exists()


def record_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise NotFound("record.unknown", f"{quoted(text)} is not a record's id.") from None


@contextmanager
def application(settings: Settings | None = None) -> Iterator["Tablescribe"]:
    # Imported late, so that commands which store nothing start quickly.
    from tablescribe.service.app.application import Tablescribe

    with closing(Tablescribe(settings or Settings.from_environment())) as app:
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
