"""A record's stored names and free text."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from uuid import UUID

from tablescribe.domain.record.texts import Text
from tablescribe.service.storage.database import Database

SINGLE_LOOK_UPS = 16
_SELECT = "SELECT reference, salt, text FROM tablescribe_texts WHERE record = ?"


class StoredTexts(Mapping[str, Text]):
    """A move or a frame needs few of them, however many there are. Whoever needs many fetches them all."""

    def __init__(self, database: Database, record_id: UUID) -> None:
        self._database, self._record = database, record_id.hex
        self._looked_up: dict[str, dict[str, Text]] = {}

    def __getitem__(self, reference: str) -> Text:
        if "_all" in vars(self) or len(self._looked_up) >= SINGLE_LOOK_UPS:
            return self._all[reference]
        if reference not in self._looked_up:
            self._looked_up[reference] = self._fetch(f"{_SELECT} AND reference = ?", reference)
        return self._looked_up[reference][reference]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    @cached_property
    def _all(self) -> dict[str, Text]:
        return self._fetch(_SELECT)

    def _fetch(self, sql: str, *parameters: str) -> dict[str, Text]:
        rows = self._database.query(sql, self._record, *parameters)
        return {reference: Text(bytes.fromhex(salt), text) for reference, salt, text in rows}
