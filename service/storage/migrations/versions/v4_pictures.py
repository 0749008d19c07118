"""The pictures of photographs, which lie outside the chain."""

from alembic import op
from sqlalchemy import Column, LargeBinary, Text

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "tablescribe_pictures",
        Column("record", Text, primary_key=True),
        Column("commitment", Text, primary_key=True),
        Column("salt", Text, nullable=False),
        Column("jpeg", LargeBinary, nullable=False),
    )
