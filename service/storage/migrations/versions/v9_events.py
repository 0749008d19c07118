"""Events: a row to list each by, its people's names and words, and who has which seat in its records."""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "9"
down_revision = "8"


def upgrade() -> None:
    op.create_table(
        "tablescribe_competitions",
        Column("id", Text, primary_key=True),
        Column("league", Text, nullable=False),
        Column("listed", Integer, nullable=False),
        Column("founded", Text, nullable=False),
    )
    op.create_table(
        "tablescribe_competition_words",
        Column("competition", Text, primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("field", Text, primary_key=True),
        Column("entrant", Integer, nullable=False),
        Column("words", Text, nullable=False),
    )
    op.create_table(
        "tablescribe_competition_seats",
        Column("record", Text, primary_key=True),
        Column("seat", Text, primary_key=True),
        Column("competition", Text, nullable=False),
        Column("entrant", Integer, nullable=False),
    )
