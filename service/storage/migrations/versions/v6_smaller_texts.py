"""A text's keys and salt as bytes in place of hex, and in SQLite with no second copy in an index."""

from alembic import op
from sqlalchemy import Column, LargeBinary, Text

revision = "6"
down_revision = "5"
ROWS_AT_ONCE = 5_000


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":
        op.execute("""ALTER TABLE tablescribe_texts
            ALTER record TYPE bytea USING decode(record, 'hex'),
            ALTER reference TYPE bytea USING decode(btrim(reference, '{}'), 'hex'),
            ALTER salt TYPE bytea USING decode(salt, 'hex')""")
        return
    op.rename_table("tablescribe_texts", "tablescribe_texts_in_hex")
    op.create_table(
        "tablescribe_texts",
        Column("record", LargeBinary, primary_key=True),
        Column("reference", LargeBinary, primary_key=True),
        Column("salt", LargeBinary, nullable=False),
        Column("text", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    old = connection.exec_driver_sql("SELECT * FROM tablescribe_texts_in_hex ORDER BY record, reference")
    for rows in old.partitions(ROWS_AT_ONCE):
        values = [(*(bytes.fromhex(one.strip("{}")) for one in row[:3]), row[3]) for row in rows]
        connection.exec_driver_sql("INSERT INTO tablescribe_texts VALUES (?, ?, ?, ?)", values)
    op.drop_table("tablescribe_texts_in_hex")
