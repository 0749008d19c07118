"""Which schema a database has. Asking is quick, since it needs neither Alembic nor SQLAlchemy."""

from tablescribe.domain.errors import Conflict
from tablescribe.service.storage.database import Database

SCHEMA_TABLE = "tablescribe_schema"
SCHEMA_VERSION = 10
"""The revision of the last migration."""
SELECT_VERSION = f"SELECT coalesce(max(version), 0) FROM {SCHEMA_TABLE}"


def schema_of(database: Database) -> int:
    """0 for an empty database."""
    return known_schema(database.query(SELECT_VERSION)[0][0]) if database.has_table(SCHEMA_TABLE) else 0


def known_schema(version: int) -> int:
    if version > SCHEMA_VERSION:
        raise Conflict(
            "schema.newer",
            f"A newer Tablescribe prepared this database (schema {version}; this one knows {SCHEMA_VERSION})."
            " Upgrade to use it.",
        )
    return version
