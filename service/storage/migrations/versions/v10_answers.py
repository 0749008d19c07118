"""The answers to recent writes that had an Idempotency-Key."""

from alembic import op
from sqlalchemy import BigInteger, Column, LargeBinary

revision = "10"
down_revision = "9"


def upgrade() -> None:
    op.create_table(
        "tablescribe_answers",
        Column("name", LargeBinary, primary_key=True),
        Column("given", BigInteger, nullable=False, index=True),
        Column("sealed", LargeBinary, nullable=False),
    )
