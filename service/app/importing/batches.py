"""Past imports, and taking one back."""

from uuid import UUID

from eventsourcing.persistence import IntegrityError

from tablescribe.domain.errors import NotFound
from tablescribe.domain.record.events import Withdrawn
from tablescribe.domain.record.writing import Writing
from tablescribe.service.app import records
from tablescribe.service.app.access import Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.background import OnProgress
from tablescribe.service.storage.imports import Import as Import
from tablescribe.service.storage.imports import ImportStore

RECORDS_AT_ONCE = 200


def all_imports(app: Tablescribe) -> list[Import]:
    return ImportStore(app.database).all()


def withdraw_import(
    app: Tablescribe, import_id: UUID, link: Link, on_progress: OnProgress = lambda done, total: None
) -> Import:
    """Withdraws each record that it added, so that its file can be imported afresh. It is safe to repeat."""
    imports = ImportStore(app.database)
    if (batch := imports.find(import_id)) is None:
        raise NotFound("import.unknown", f"There is no import {import_id}.")
    ids = imports.records_of(import_id)
    for start in range(0, len(ids), RECORDS_AT_ONCE):
        on_progress(start, len(ids))
        some = (app.store.glance(one).record for one in ids[start : start + RECORDS_AT_ONCE])
        writings = [Writing(record) for record in some if not record.withdrawn]
        for writing in writings:
            writing.append(Withdrawn(link.id))
        try:
            app.store.save_all(writings)
        except IntegrityError:
            for writing in writings:
                records.withdraw(app, writing.record.id, link, withdrawn=True)
    batch.state = "withdrawn"
    imports.forget(batch)
    return batch
