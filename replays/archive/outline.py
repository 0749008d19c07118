"""A signed mark of each event. A chain that was linked again shows only that it differs; these show where."""

from collections.abc import Sequence
from hashlib import sha256
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.record.signatures import Signature, Signer

MARK_DIGITS = 16


class Outline(Struct, frozen=True, forbid_unknown_fields=True):
    """`marks` has one for each event, end to end. `signature` is by the key that signed the archive."""

    marks: str
    signature: str

    def is_genuine(self, record_id: UUID, signed: Signature) -> bool:
        own = replace(signed, head=_digest(self.marks).hex(), signature=self.signature)
        return len(self.marks) == MARK_DIGITS * signed.version and own.is_genuine("outline", record_id)

    def each(self) -> list[str]:
        return [self.marks[start : start + MARK_DIGITS] for start in range(0, len(self.marks), MARK_DIGITS)]


def mark_of(salt: bytes, body: bytes) -> str:
    return sha256(salt + body).hexdigest()[:MARK_DIGITS]


def signed_outline(signer: Signer, record_id: UUID, marks: Sequence[str]) -> Outline:
    joined = "".join(marks)
    return Outline(joined, signer.sign("outline", record_id, len(marks), _digest(joined)).signature)


def _digest(marks: str) -> bytes:
    return sha256(marks.encode()).digest()
