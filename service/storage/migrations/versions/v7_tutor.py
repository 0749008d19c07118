"""The records that wait for the machine, and reviews."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Text

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_table(
        "tablescribe_machine_turns",
        Column("record", Text, primary_key=True),
        Column("version", Integer, nullable=False),
    )
    op.create_table(
        "tablescribe_reviews",
        Column("record", Text, primary_key=True),
        *(Column(name, Integer, nullable=False) for name in ("version", "format", "percent")),
        Column("touched", BigInteger, nullable=False),
        Column("review", LargeBinary),
    )
