"""Ed25519 signatures over the head of a record's chain."""

from typing import Literal
from uuid import UUID

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

Purpose = Literal["seal", "archive", "outline"]
KEY_BYTES = 32


class Signature(Struct, frozen=True, forbid_unknown_fields=True):
    """The public `key` vouches that the chain's link at `version` is `head`. Bytes are in hex."""

    key: str
    version: int
    head: str
    signature: str

    def is_genuine(self, purpose: Purpose, record_id: UUID) -> bool:
        try:
            key, signature = bytes.fromhex(self.key), bytes.fromhex(self.signature)
            statement = _statement(purpose, record_id, self.version, self.head)
            Ed25519PublicKey.from_public_bytes(key).verify(signature, statement)
        except (ValueError, InvalidSignature):
            return False
        # `fromhex` is lenient, and a signature has only one spelling.
        return (self.key, self.signature) == (key.hex(), signature.hex())


class Signer:
    """The server's private key. Signing the same thing twice gives the same bytes."""

    def __init__(self, private_key: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(private_key)
        self.public_key = self._key.public_key().public_bytes_raw().hex()

    def sign(self, purpose: Purpose, record_id: UUID, version: int, head: bytes) -> Signature:
        signature = self._key.sign(_statement(purpose, record_id, version, head.hex()))
        return Signature(self.public_key, version, head.hex(), signature.hex())


def _statement(purpose: Purpose, record_id: UUID, version: int, head: str) -> bytes:
    return f"tablescribe {purpose} 1 {record_id} {version} {head}".encode()
