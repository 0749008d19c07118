"""Feeding streams, with connections that the test can block."""

import asyncio
import re
from contextlib import asynccontextmanager, closing
from uuid import UUID

from tablescribe.service.live import feeds, streams
from tests.operations.tables import move, new_table


class Phone:
    def __init__(self):
        self.received, self.has_room = b"", asyncio.Event()
        self.has_room.set()

    def offer(self, part):
        self.received += part if self.has_room.is_set() else b""
        return self.has_room.is_set()

    async def send(self, part):
        await self.has_room.wait()
        self.received += part

    async def gets(self, part):
        async with asyncio.timeout(30):
            while part not in self.received:
                await asyncio.sleep(0.005)

    @property
    def versions(self):
        return [int(one) for one in re.findall(rb"^id: (\d+)$", self.received, re.MULTILINE)]


@asynccontextmanager
async def followed(app, record, *phones):
    first = streams.catch_up(app, streams.Watch(UUID(record.id), record.tokens["spectator"], "public", 1))
    with closing(feeds.Feeds(app)) as node:
        tasks = [asyncio.create_task(node.follow(first, feeds.Outlet(one.send, one.offer))) for one in phones]
        yield node
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def test_a_watcher_who_falls_behind_gets_each_move_once_and_is_then_live_again(app, api):
    record = new_table(api)

    async def watch():
        quick, slow = Phone(), Phone()
        async with followed(app, record, quick, slow) as node:
            for version, has_room in enumerate([True, False, False, True, True], start=2):
                slow.has_room.set() if has_room else slow.has_room.clear()
                move(record, version)
                node.wake(UUID(record.id))
                for phone in (quick, slow) if has_room else (quick,):
                    await phone.gets(b"id: %d\n" % version)
        assert quick.versions == slow.versions == [2, 3, 4, 5, 6]

    asyncio.run(watch())


def test_a_stream_with_no_moves_gets_heartbeats(app, api, monkeypatch):
    monkeypatch.setattr(feeds, "HEARTBEAT_SECONDS", 0.01)
    record = new_table(api)

    async def watch():
        phone = Phone()
        async with followed(app, record, phone):
            await phone.gets(2 * streams.HEARTBEAT)
        assert phone.versions == []

    asyncio.run(watch())
