"""How far each follower has got in the log."""

from alembic import op
from sqlalchemy import BigInteger, Column, Text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "tablescribe_followers",
        Column("name", Text, primary_key=True),
        Column("position", BigInteger, nullable=False),
        Column("turn", BigInteger, nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        # eventsourcing made it for 0.1.0, and nothing has ever called it.
        op.execute("DROP FUNCTION IF EXISTS public.es_insert_events_uuid")
