"""A record's stored names and free text."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from uuid import UUID

from tablescribe.domain.record.texts import Text
from tablescribe.domain.record.writing import Writing
from tablescribe.service.storage.database import Database, Statement

SINGLE_LOOK_UPS = 16
_SELECT = "SELECT record, reference, salt, text FROM tablescribe_texts WHERE"


class StoredTexts(Mapping[str, Text]):
    """A move or a frame needs few of them, however many there are. Whoever needs many fetches them all."""

    def __init__(self, database: Database, record_id: UUID) -> None:
        self._database, self._record = database, record_id.bytes
        self._looked_up: dict[str, dict[str, Text]] = {}

    def __getitem__(self, reference: str) -> Text:
        if "_all" in vars(self) or len(self._looked_up) >= SINGLE_LOOK_UPS:
            return self._all[reference]
        if reference not in self._looked_up:
            found = _fetch(self._database, "record = ? AND reference = ?", self._record, _digest(reference))
            self._looked_up[reference] = found[self._record]
        return self._looked_up[reference][reference]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    @cached_property
    def _all(self) -> dict[str, Text]:
        return _fetch(self._database, "record = ?", self._record)[self._record]


def texts_of(database: Database, ids: Sequence[UUID]) -> dict[bytes, dict[str, Text]]:
    """Of many records at once, by the bytes of their ids."""
    return _fetch(database, f"record IN ({', '.join('?' * len(ids))})", *(one.bytes for one in ids))


def text_rows(writing: Writing) -> Iterator[Statement]:
    record = writing.record.id.bytes
    for reference in writing.erased:
        yield Statement(
            "DELETE FROM tablescribe_texts WHERE record = ? AND reference = ?", (record, _digest(reference))
        )
    for reference, text in writing.texts.items():
        row = (record, _digest(reference), text.salt, text.text)
        yield Statement("INSERT INTO tablescribe_texts VALUES (?, ?, ?, ?)", row)


def _digest(reference: str) -> bytes:
    return bytes.fromhex(reference[1:-1])


def _fetch(database: Database, where: str, *parameters: bytes) -> dict[bytes, dict[str, Text]]:
    found = defaultdict[bytes, dict[str, Text]](dict)
    for record, digest, salt, text in database.query(f"{_SELECT} {where}", *parameters):
        found[record][f"{{{digest.hex()}}}"] = Text(salt, text)
    return found
