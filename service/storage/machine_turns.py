"""The records that wait for the machine. A row commits with the events that make it true, so none is lost."""

from collections.abc import Iterator
from uuid import UUID

from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.tutoring import duties
from tablescribe.service.storage.database import Database, Statement


def turn_rows(record: Record) -> Iterator[Statement]:
    if record.machines:
        yield Statement("DELETE FROM tablescribe_machine_turns WHERE record = ?", (record.id.hex,))
        if any(duties(record)):
            row = (record.id.hex, record.version)
            yield Statement("INSERT INTO tablescribe_machine_turns VALUES (?, ?)", row)


def waiting_records(database: Database) -> set[tuple[UUID, int]]:
    """Each with its version."""
    rows = database.query("SELECT record, version FROM tablescribe_machine_turns")
    return {(UUID(record), version) for record, version in rows}
