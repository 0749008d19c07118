"""People's own streams, which say what waits for them. One round serves all who are connected."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

import msgspec
from eventsourcing.persistence import PersistenceError
from msgspec import Struct

from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.notices.waiting import Notice
from tablescribe.service.live import streams
from tablescribe.service.live.feeds import HEARTBEAT_SECONDS, Outlet

ROUND_SECONDS = 0.25
SIGNED_OUT = b"event: signed-out\ndata: {}\n\n"
log = logging.getLogger(__name__)


class Waiting(Struct):
    waiting: list[Notice]


@dataclass(eq=False)
class Inbox:
    """One stream. `message` is the last that was sent, or is about to be. Nothing else is queued for it."""

    person: UUID
    token: str
    message: bytes
    is_new: bool = True
    changed: asyncio.Event = field(default_factory=asyncio.Event)


def message_of(waiting: Waiting) -> bytes:
    return b"event: waiting\ndata: %b\n\n" % msgspec.json.encode(waiting)


class Inboxes:
    def __init__(self, tablescribe: Tablescribe) -> None:
        self._tablescribe = tablescribe
        self._open: set[Inbox] = set()
        self._rounds: asyncio.Task[None] | None = None
        self._turn: int | None = None

    async def follow(self, inbox: Inbox, outlet: Outlet) -> None:
        """Lasts until the device is signed out."""
        self._open.add(inbox)
        self._rounds = self._rounds or asyncio.create_task(self._run())
        try:
            sent = inbox.message
            while sent != SIGNED_OUT:
                await inbox.changed.wait()
                inbox.changed.clear()
                before, sent = sent, inbox.message
                await outlet.send(streams.HEARTBEAT if sent == before else sent)
        finally:
            self._open.remove(inbox)
            if not self._open:
                self._rounds.cancel()
                self._rounds = self._turn = None

    async def _run(self) -> None:
        clock = asyncio.get_running_loop().time
        next_beat = clock() + HEARTBEAT_SECONDS
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            if is_beat := clock() >= next_beat:
                next_beat = clock() + HEARTBEAT_SECONDS
            try:
                messages = await asyncio.to_thread(self._read, list(self._open))
            except PersistenceError:
                continue
            except Exception:
                log.exception("Could not tell people what waits for them")
                messages = {}
                await asyncio.sleep(HEARTBEAT_SECONDS)
            for inbox in self._open:
                inbox.is_new = inbox.is_new and inbox not in messages
                if is_beat or messages.get(inbox, inbox.message) != inbox.message:
                    inbox.message = messages.get(inbox, inbox.message)
                    inbox.changed.set()

    def _read(self, inboxes: Iterable[Inbox]) -> dict[Inbox, bytes]:
        """For those whose games have changed, and those who may have missed a round as they connected."""
        people, notices = self._tablescribe.people, self._tablescribe.notices
        turn = notices.catch_up()
        concerned = set() if self._turn in (None, turn) else people.grants.holders_since(self._turn or 0)
        wanted = [one for one in inboxes if one.is_new or one.person in concerned]
        worded = {
            person: message_of(Waiting(notices.of(person))) for person in {one.person for one in wanted}
        }
        messages = {one: worded[one.person] if people.visitor(one.token) else SIGNED_OUT for one in wanted}
        self._turn = turn
        return messages
