"""The tables of release 0.1.0. If its first start was cut short, some of them are there already."""

from alembic import op

revision = "1"
down_revision = None

# As eventsourcing 9.5 makes them. It would do so in transactions of its own.
_SQLITE_EVENTS = """CREATE TABLE IF NOT EXISTS {} (
    originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,
    PRIMARY KEY (originator_id, originator_version))"""
_POSTGRESQL_EVENTS = """CREATE TABLE IF NOT EXISTS {} (
    originator_id uuid NOT NULL, originator_version bigint NOT NULL, topic text, state bytea, {}
    PRIMARY KEY (originator_id, originator_version))
    WITH (autovacuum_enabled = true,
        autovacuum_vacuum_threshold = 100000000, autovacuum_vacuum_scale_factor = 0.5,
        autovacuum_analyze_threshold = 1000, autovacuum_analyze_scale_factor = 0.01)"""
EVENT_STORE = {
    "sqlite": (_SQLITE_EVENTS.format("tablescribe_events"), _SQLITE_EVENTS.format("tablescribe_snapshots")),
    "postgresql": (
        _POSTGRESQL_EVENTS.format("tablescribe_events", "notification_id bigserial,"),
        _POSTGRESQL_EVENTS.format("tablescribe_snapshots", ""),
        """CREATE UNIQUE INDEX IF NOT EXISTS tablescribe_events_notification_id_idx
            ON tablescribe_events (notification_id)""",
        """DO $$ BEGIN
            CREATE TYPE stored_event_uuid
                AS (originator_id uuid, originator_version bigint, topic text, state bytea);
            EXCEPTION WHEN duplicate_object THEN NULL; END $$""",
    ),
}
OUR_TABLES = {
    "schema": "version INTEGER PRIMARY KEY",
    "texts": """record TEXT, reference TEXT, salt TEXT NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (record, reference)""",
    "seeds": "record TEXT, commitment TEXT, seed TEXT NOT NULL, PRIMARY KEY (record, commitment)",
    "links": """record TEXT, token_hash TEXT, id TEXT NOT NULL, role TEXT NOT NULL, seat TEXT NOT NULL,
        revoked INTEGER NOT NULL, PRIMARY KEY (record, token_hash)""",
    "requests": """record TEXT, key_hash TEXT, request_hash TEXT NOT NULL, after_version INTEGER NOT NULL,
        until_version INTEGER NOT NULL, PRIMARY KEY (record, key_hash)""",
    "keys": "purpose TEXT PRIMARY KEY, private_key TEXT NOT NULL",
    "lessons": "id TEXT PRIMARY KEY, listed INTEGER NOT NULL, title TEXT NOT NULL, card TEXT NOT NULL",
    "variations": "parent TEXT, record TEXT, PRIMARY KEY (parent, record)",
}


def upgrade() -> None:
    for statement in EVENT_STORE[op.get_bind().dialect.name]:
        op.execute(statement)
    for name, columns in OUR_TABLES.items():
        op.execute(f"CREATE TABLE IF NOT EXISTS tablescribe_{name} ({columns})")
