"""The answers to recent requests. One may hold tokens, so it is sealed under what only its caller has."""

import time
from hashlib import sha256
from secrets import token_bytes

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from tablescribe.service.storage.database import Database, Statement

KEPT_SECONDS = 24 * 60 * 60
_FORMAT = b"\x01"
_NONCE_END = 13


class Answers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, secret: bytes) -> bytes | None:
        sql = "SELECT sealed FROM tablescribe_answers WHERE name = ? AND given > ?"
        for (sealed,) in self._database.query(sql, _name(secret), int(time.time()) - KEPT_SECONDS):
            if sealed[:1] == _FORMAT:
                return _cipher(secret).decrypt(sealed[1:_NONCE_END], sealed[_NONCE_END:], None)
        return None

    def keep(self, secret: bytes, answer: bytes) -> None:
        now, nonce = int(time.time()), token_bytes(_NONCE_END - 1)
        row = (_name(secret), now, _FORMAT + nonce + _cipher(secret).encrypt(nonce, answer, None))
        self._database.execute(
            Statement("DELETE FROM tablescribe_answers WHERE given <= ?", (now - KEPT_SECONDS,)),
            Statement("INSERT INTO tablescribe_answers VALUES (?, ?, ?) ON CONFLICT DO NOTHING", row),
        )

    def forget(self) -> None:
        self._database.execute(Statement("DELETE FROM tablescribe_answers"))


def _name(secret: bytes) -> bytes:
    return sha256(b"name " + secret).digest()[:16]


def _cipher(secret: bytes) -> AESGCM:
    return AESGCM(sha256(b"key " + secret).digest())
