"""Variations, filed under their parents. Spectators' are filed apart, where few have reason to look."""

from uuid import UUID, uuid5

from tablescribe.domain.record.aggregate import Record
from tablescribe.service.storage.database import Statement
from tablescribe.service.storage.store import RecordStore, source_shelf

_SELECT = "SELECT record FROM tablescribe_variations WHERE parent = ?"


def filing(variation: Record, is_onlookers: bool = False) -> Statement:
    """Lists a variation under its parent, which is itself left untouched."""
    assert variation.parent
    row = (_shelf(variation.parent.record, is_onlookers), variation.id.hex)
    return Statement("INSERT INTO tablescribe_variations VALUES (?, ?) ON CONFLICT DO NOTHING", row)


def variations_of(store: RecordStore, parent: UUID, onlookers: bool = False) -> list[Record]:
    rows = store.database.query(_SELECT, _shelf(parent, onlookers))
    return sorted((store.record(UUID(one)) for (one,) in rows), key=lambda one: (one.created_on, one.id))


def is_filed_under(store: RecordStore, parent: UUID, variation: UUID) -> bool:
    return bool(store.database.query(f"{_SELECT} AND record = ?", parent.hex, variation.hex))


def source_of(store: RecordStore, variation: UUID) -> UUID | None:
    """The record whose file had this variation."""
    return next((UUID(one) for (one,) in store.database.query(_SELECT, source_shelf(variation))), None)


def _shelf(parent: UUID, onlookers: bool) -> str:
    return (uuid5(parent, "onlookers") if onlookers else parent).hex
