"""Runs the Alembic revisions in `versions` that a database has yet to have.

Revision N adds the row N to `tablescribe_schema`. That table stands in for Alembic's own, because it is where
every release since 0.1.0 looks to learn that a database is too new for it.
"""

from pathlib import Path
from threading import Lock

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from eventsourcing.persistence import DatabaseError
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from tablescribe.service.storage.database import Database
from tablescribe.service.storage.schema import SCHEMA_TABLE, schema_of

REVISIONS = ScriptDirectory(Path(__file__).parent)
# Alembic's `op` is one object for the whole process.
_using_op = Lock()


def migrate(database: Database) -> None:
    """All the revisions commit together, or none does."""
    engine = database.new_engine(patient=True)
    try:
        with _using_op, engine.begin() as connection:
            connection.exec_driver_sql(database.schema_lock)
            # Asked only now: whoever held the lock may have done the work.
            _upgrade(connection, schema_of(database))
    except DBAPIError as error:
        raise DatabaseError(f"it could not be migrated, and is as it was: {error.orig}") from error
    finally:
        engine.dispose()


def _upgrade(connection: Connection, version: int) -> None:
    owed = list(REVISIONS.iterate_revisions("head", str(version) if version else "base"))
    with Operations.context(MigrationContext.configure(connection)):
        for script in reversed(owed):
            script.module.upgrade()
            connection.exec_driver_sql(f"INSERT INTO {SCHEMA_TABLE} VALUES ({script.revision})")
