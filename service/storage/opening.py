"""From a URL to an open database."""

from pathlib import Path

from tablescribe.domain.errors import Malformed
from tablescribe.service.settings import missing_extra
from tablescribe.service.storage.database import Database
from tablescribe.service.storage.sqlite import SQLite


def open_database(url: str) -> Database:
    """Opens a database and creates the tables that it lacks. Any number of processes may do so at once."""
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
