"""Emptying the outbox. Each parcel is sent at least once, by whichever node takes it first."""

import logging
import time
from collections.abc import Callable

from tablescribe.service.app.background import OnProgress
from tablescribe.service.storage.outbox import OutboxStore, Parcel

PATIENCE_SECONDS = 10
"""For each step of a conversation with a receiver."""
TAKEN_SECONDS = 60
"""How long a parcel stays with a node that may have died in sending it."""
LONGEST_PAUSE_SECONDS = 600
GIVE_UP_SECONDS = 3 * 24 * 3600
log = logging.getLogger(__name__)


class Undelivered(Exception):
    """Its text is logged and shown to the operator, so it holds no address."""

    def __init__(self, text: str, is_final: bool = False) -> None:
        super().__init__(text)
        self.is_final = is_final


def deliver(
    outbox: OutboxStore, webhook: str | None, send: Callable[[Parcel], None], on_progress: OnProgress
) -> None:
    """Sends what is due to one receiver, and stops at a failure: the rest would fare no better."""
    while parcel := outbox.next_due(webhook, now := int(time.time())):
        on_progress(0, 0)
        if not outbox.take(parcel, now + TAKEN_SECONDS):
            continue
        try:
            send(parcel)
        except Undelivered as failure:
            what = f"{parcel.kind} {parcel.id} for {f'webhook {webhook}' if webhook else 'the mail server'}"
            if failure.is_final or (parcel.attempts and now - parcel.made / 1e6 > GIVE_UP_SECONDS):
                log.error("Gave up sending %s: %s", what, failure)
            else:
                if not parcel.attempts:
                    log.warning("Could not send %s, and will try again: %s", what, failure)
                pause = min(2 ** min(parcel.attempts + 1, 20), LONGEST_PAUSE_SECONDS)
                outbox.put_off(parcel, int(time.time()) + pause, str(failure))
                return
        outbox.remove(parcel)
