"""What was made from a record, filed under it: its variations, and apart its spectators' and its lessons."""

from uuid import UUID, uuid5

from tablescribe.domain.record.aggregate import Record
from tablescribe.service.storage.database import Database, Statement
from tablescribe.service.storage.store import RecordStore, source_shelf

_INSERT = "INSERT INTO tablescribe_variations VALUES (?, ?) ON CONFLICT DO NOTHING"
_SELECT = "SELECT record FROM tablescribe_variations WHERE parent = ?"


def filing(variation: Record, is_onlookers: bool = False) -> Statement:
    """Lists a variation under its parent, which is itself left untouched."""
    assert variation.parent
    row = (_shelf(variation.parent.record, is_onlookers), variation.id.hex)
    return Statement(_INSERT, row)


def variations_of(store: RecordStore, parent: UUID, onlookers: bool = False) -> list[Record]:
    rows = store.database.query(_SELECT, _shelf(parent, onlookers))
    return sorted((store.record(UUID(one)) for (one,) in rows), key=lambda one: (one.created_on, one.id))


def is_filed_under(store: RecordStore, parent: UUID, variation: UUID) -> bool:
    return bool(store.database.query(f"{_SELECT} AND record = ?", parent.hex, variation.hex))


def source_of(store: RecordStore, variation: UUID) -> UUID | None:
    """The record whose file had this variation."""
    return next((UUID(one) for (one,) in store.database.query(_SELECT, source_shelf(variation))), None)


def lesson_filing(source: UUID, lesson_id: UUID) -> Statement:
    return Statement(_INSERT, (uuid5(source, "lessons").hex, lesson_id.hex))


def lessons_from(database: Database, source: UUID) -> list[UUID]:
    """Those that have ever had a chapter from this record."""
    return [UUID(one) for (one,) in database.query(_SELECT, uuid5(source, "lessons").hex)]


def _shelf(parent: UUID, onlookers: bool) -> str:
    return (uuid5(parent, "onlookers") if onlookers else parent).hex
