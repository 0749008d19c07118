"""The server's signing key. It lives in the database, so that every node and every backup has it."""

from secrets import token_hex

from tablescribe.domain.errors import Malformed
from tablescribe.domain.record.signatures import KEY_BYTES, Signer
from tablescribe.service.storage.database import Database, Statement

_SELECT = "SELECT private_key FROM tablescribe_keys WHERE purpose = 'signing'"
_INSERT = "INSERT INTO tablescribe_keys VALUES ('signing', ?) ON CONFLICT DO NOTHING"


def stored_signer(database: Database) -> Signer:
    """Makes the key on first need. Of nodes that race to, the first wins."""
    if not database.query(_SELECT):
        database.execute(Statement(_INSERT, (token_hex(KEY_BYTES),)))
    return Signer(bytes.fromhex(database.query(_SELECT)[0][0]))


def given_signer(setting: str) -> Signer:
    try:
        return Signer(bytes.fromhex(setting))
    except ValueError:
        text = (
            f"TABLESCRIBE_SIGNING_KEY must be {2 * KEY_BYTES} hex digits, as `openssl rand -hex 32` prints."
        )
        raise Malformed("settings.signing-key", text) from None
