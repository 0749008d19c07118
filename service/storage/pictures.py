"""The pictures of a record's photographs, by their commitments."""

from collections.abc import Iterator, Mapping
from uuid import UUID

from tablescribe.domain.record.photographs import Picture
from tablescribe.domain.record.writing import Writing
from tablescribe.service.storage.database import Database, Statement

_OF_RECORD = "FROM tablescribe_pictures WHERE record = ?"


class StoredPictures(Mapping[str, Picture]):
    """Each is fetched only when it is asked for."""

    def __init__(self, database: Database, record_id: UUID) -> None:
        self._database, self._record = database, record_id.hex

    def __getitem__(self, commitment: str) -> Picture:
        sql = f"SELECT salt, jpeg {_OF_RECORD} AND commitment = ?"
        for salt, jpeg in self._database.query(sql, self._record, commitment):
            return Picture(bytes.fromhex(salt), bytes(jpeg))
        raise KeyError(commitment)

    def __iter__(self) -> Iterator[str]:
        return (row[0] for row in self._database.query(f"SELECT commitment {_OF_RECORD}", self._record))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def picture_rows(writing: Writing) -> Iterator[Statement]:
    record = writing.record.id.hex
    for commitment in writing.erased_pictures:
        yield Statement(f"DELETE {_OF_RECORD} AND commitment = ?", (record, commitment))
    for commitment, picture in writing.pictures.items():
        row = (record, commitment, picture.salt.hex(), picture.jpeg)
        yield Statement("INSERT INTO tablescribe_pictures VALUES (?, ?, ?, ?)", row)
