"""Photographs of the table. An event holds only a salted commitment, so one can be removed but not swapped.

Tags and field names are a stored format.
"""

import hashlib
from secrets import token_bytes
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.base_event import BaseEvent


class Picture(Struct, frozen=True):
    salt: bytes
    jpeg: bytes

    @classmethod
    def salted(cls, jpeg: bytes) -> Self:
        return cls(token_bytes(16), jpeg)

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.salt + self.jpeg).hexdigest()


class Photographed(BaseEvent, frozen=True, tag="photographed"):
    """A picture of `size` bytes, whose id is this event's version.

    It goes with the `statement` of that version in a `dispute`, or else with `entry`, where 0 is the set-up.
    It is shown to whoever takes a viewpoint that sees all that its `viewpoint` does.
    """

    by: str
    commitment: str
    size: int
    viewpoint: str
    entry: int = 0
    dispute: int = 0
    statement: int = 0

    def apply(self, record: Record) -> Record:
        return replace(record, photographs={**record.photographs, record.version: self.size})


class PhotographRemoved(BaseEvent, frozen=True, tag="photograph-removed"):
    by: str
    photograph: int

    def apply(self, record: Record) -> Record:
        left = {one: size for one, size in record.photographs.items() if one != self.photograph}
        return replace(record, photographs=left)
