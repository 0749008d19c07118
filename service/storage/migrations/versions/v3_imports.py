"""Each import of a file, and the fingerprints by which its games are known again."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Text, text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "tablescribe_imports",
        Column("id", LargeBinary, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("file", "format", "started", "state")),
        Column("added", Integer, nullable=False),
    )
    op.create_table(
        "tablescribe_fingerprints",
        Column("content", BigInteger, primary_key=True),
        Column("copy", Integer, primary_key=True),
        Column("origin", BigInteger),
        Column("record", LargeBinary, nullable=False),
        Column("import", LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    has_origin = text("origin IS NOT NULL")
    op.create_index(
        "tablescribe_fingerprints_by_origin",
        "tablescribe_fingerprints",
        ["origin"],
        sqlite_where=has_origin,
        postgresql_where=has_origin,
    )
