"""From a URL to an open database."""

from contextlib import ExitStack, closing
from pathlib import Path

from tablescribe.domain.errors import Malformed
from tablescribe.service.settings import missing_extra
from tablescribe.service.storage.database import Database
from tablescribe.service.storage.schema import SCHEMA_VERSION, schema_of
from tablescribe.service.storage.sqlite import SQLite


def open_database(url: str) -> Database:
    """Opens a database, and migrates it if it is behind. Any number of processes may do so at once."""
    with ExitStack() as on_failure:
        database = on_failure.enter_context(closing(_connected(url)))
        if schema_of(database) < SCHEMA_VERSION:
            from tablescribe.service.storage.migrations import migrate

            migrate(database)
        database.load_types()
        on_failure.pop_all()
    return database


def _connected(url: str) -> Database:
    if url.startswith(("postgresql://", "postgres://")):
        try:
            from tablescribe.service.storage.postgres import PostgreSQL
        except ImportError:
            raise missing_extra("PostgreSQL", "postgres") from None
        return PostgreSQL(url)
    scheme, _, path = url.partition(":///")
    if scheme != "sqlite" or not path:
        raise Malformed(
            "settings.database",
            "TABLESCRIBE_DATABASE_URL must be sqlite:///PATH or postgresql://USER:PASSWORD@HOST/DATABASE.",
        )
    return SQLite(Path(path).expanduser())
