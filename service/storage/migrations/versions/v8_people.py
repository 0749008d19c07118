"""People, their devices and the links that they hold; webhooks; and what waits to be sent."""

from alembic import op
from sqlalchemy import BigInteger, Column, Text

revision = "8"
down_revision = "7"


def upgrade() -> None:
    _table("people", "id", "name claim mail new_mail", "wants_mail mailed")
    _table("devices", "secret_hash", "person id label seen")
    _table("passes", "token_hash", "person purpose device", "expires")
    _table(
        "grants",
        "person opened role seat",
        "link kind news waits game outcome",
        "invited active unmailed turn",
    )
    _table("webhooks", "id", "url secret kinds")
    _table("outbox", "target kind subject", "failure", "made due attempts")
    op.create_index("tablescribe_people_by_claim", "tablescribe_people", ["claim"], unique=True)
    for table, column in (("devices", "person"), ("grants", "opened"), ("grants", "turn")):
        op.create_index(f"tablescribe_{table}_by_{column}", f"tablescribe_{table}", [column])


def _table(name: str, key: str, texts: str, numbers: str = "") -> None:
    op.create_table(
        f"tablescribe_{name}",
        *(Column(column, Text, primary_key=True) for column in key.split()),
        *(Column(column, Text, nullable=False) for column in texts.split()),
        *(Column(column, BigInteger, nullable=False) for column in numbers.split()),
    )
