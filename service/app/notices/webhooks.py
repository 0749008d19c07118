"""The operator's webhooks, signed as standardwebhooks.com describes."""

import hmac
import time
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from secrets import token_bytes, token_hex
from urllib.parse import urlsplit
from uuid import UUID

import msgspec

from tablescribe.domain.errors import Malformed, NotFound, unknown_word
from tablescribe.service.app.background import OnProgress
from tablescribe.service.app.notices.delivery import PATIENCE_SECONDS, Undelivered, deliver
from tablescribe.service.app.notices.happenings import KINDS, Happenings
from tablescribe.service.storage.followers import Followers
from tablescribe.service.storage.log import Log
from tablescribe.service.storage.outbox import OutboxStore, Parcel, Webhook, posting
from tablescribe.service.storage.store import Alongside

FOLLOWER = "webhooks"
AT_ONCE = 1_000
SECRET_PREFIX = "whsec_"


class Webhooks:
    def __init__(self, log: Log, followers: Followers, outbox: OutboxStore, happenings: Happenings) -> None:
        self._log, self._followers, self._outbox, self._happenings = log, followers, outbox, happenings

    def add(self, url: str, kinds: Sequence[str]) -> Webhook:
        """It hears of what happens from now on: of those kinds, or of all."""
        _require_a_url(url)
        if stranger := next((one for one in kinds if one not in KINDS), None):
            raise unknown_word("kind", stranger, KINDS)
        new = Webhook(token_hex(4), url, SECRET_PREFIX + b64encode(token_bytes(32)).decode(), tuple(kinds))
        self.catch_up()
        is_first = not self._outbox.webhooks()
        starting = [self._followers.next_turn(FOLLOWER).claim(self._log.head())] if is_first else []
        self._outbox.add_webhook(new, starting)
        return new

    def find(self, webhook_id: str) -> Webhook:
        if found := next((one for one in self._outbox.webhooks() if one.id == webhook_id), None):
            return found
        raise NotFound(
            "webhook.unknown", "There is no such webhook. `tablescribe webhook list` has them all."
        )

    def keep_up(self, on_progress: OnProgress = lambda position, head: None) -> None:
        self.catch_up(on_progress)
        for webhook in self._outbox.webhooks():
            deliver(self._outbox, webhook.id, partial(self._send, webhook), on_progress)

    def catch_up(self, on_progress: OnProgress = lambda position, head: None) -> None:
        """Fills the outbox. With no webhook it does not follow the log at all."""
        if not (webhooks := self._outbox.webhooks()):
            return
        head = self._log.head()
        while (turn := self._followers.next_turn(FOLLOWER)).position < head:
            on_progress(turn.position, head)
            changes, position = self._log.changes_after(turn.position, AT_ONCE)
            rows = [row for one in self._happenings.among(changes) for row in _parcels(webhooks, *one)]
            self._followers.commit(turn, position, rows)

    def _send(self, webhook: Webhook, parcel: Parcel) -> None:
        aggregate, version = parcel.subject.split()
        noticed = datetime.fromtimestamp(parcel.made // 10**6, UTC)
        post(webhook, parcel.id, self._happenings.worded(parcel.kind, UUID(aggregate), int(version), noticed))


def post(webhook: Webhook, message_id: str, message: object) -> None:
    """Only a 2xx counts. No redirection is followed, since only the operator names a destination."""
    body, now = msgspec.json.encode(message), int(time.time())
    key = b64decode(webhook.secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{message_id}.{now}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Tablescribe",
        "webhook-id": message_id,
        "webhook-timestamp": str(now),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
    url = urlsplit(webhook.url)
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    try:
        with closing(connect(url.netloc, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("POST", (url.path or "/") + (url.query and f"?{url.query}"), body, headers)
            status = connection.getresponse().status
    except (OSError, HTTPException, UnicodeError) as error:
        raise Undelivered(f"the receiver could not be reached: {error!r}"[:200]) from None
    if status // 100 != 2:
        raise Undelivered(f"the receiver answered {status}")


def _parcels(webhooks: list[Webhook], kind: str, aggregate: UUID, version: int) -> Alongside:
    wanting = (one for one in webhooks if kind in (one.kinds or KINDS))
    return [posting(one.id, kind, f"{aggregate} {version}") for one in wanting]


def _require_a_url(text: str) -> None:
    try:
        url = urlsplit(text)
        is_sound = (
            url.scheme in ("http", "https") and url.hostname and url.port != 0 and "@" not in url.netloc
        )
    except ValueError:
        is_sound = False
    if not (is_sound and text.isascii() and text.isprintable() and " " not in text):
        advice = "with no user or password, and any odd character percent-encoded"
        raise Malformed("webhook.url", f"A webhook's address is like https://HOST/PATH, {advice}.")
