"""The hash chain that ties each event to all before it."""

from hashlib import sha256

START = bytes(32)
SALT_BYTES = 16


def next_link(previous: bytes, salt: bytes, canonical: bytes) -> bytes:
    """The salt keeps a published link from confirming a guess at a secret."""
    return sha256(previous + sha256(salt + canonical).digest()).digest()
