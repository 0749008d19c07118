"""Commands that look after the database."""

import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import click

from tablescribe.service.cli.terminal import application, say
from tablescribe.service.settings import Settings
from tablescribe.service.storage.opening import open_database
from tablescribe.service.storage.schema import SCHEMA_VERSION

T = TypeVar("T")
FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
def migrate() -> None:
    """Prepare the database for this release. It is safe to repeat, and to run beside servers."""
    with application():
        say(f"The database is ready, at schema {SCHEMA_VERSION}.")


@click.command()
@click.argument("file", type=FILE)
def backup(file: Path) -> None:
    """Copy the database into a new FILE, while the service goes on. The file holds every secret."""
    from tablescribe.service.storage.backup import back_up

    with closing(open_database(Settings.from_environment().database_url)) as database:
        say(f"Backed up {back_up(database, file, _progress):,} events to {file}.")


@click.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Fill a new database, of either kind, from a backup FILE. Start the servers afterwards."""
    from tablescribe.service.storage import backup

    with closing(open_database(Settings.from_environment().database_url)) as database:
        say(f"Restored {backup.restore(file, database, _progress):,} events from {file}.")


def _progress(events: Iterable[T], count: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return events
    from rich.console import Console
    from rich.progress import track

    return track(events, "Copying events", count, console=Console(stderr=True), transient=True)
