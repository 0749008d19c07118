"""Whether a seat's link has been used, so that whoever takes the seat can be told."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("tablescribe_links", Column("used", Integer, nullable=False, server_default="0"))
