"""The parts of a node, in this process."""

import asyncio
from contextlib import closing
from uuid import UUID

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.live import news, streams
from tablescribe.service.live.rates import BURST_SECONDS, Rates
from tablescribe.service.settings import Settings
from tests.callers import ADMIN_KEY, Api
from tests.operations.tables import move, new_table


def test_nodes_share_writes_and_spent_requests_through_redis(tmp_path, redis_server, monkeypatch):
    monkeypatch.setattr(news, "POLL_SECONDS", 3600)
    monkeypatch.setattr(news, "REPORT_SECONDS", 0.02)
    settings = Settings(f"sqlite:///{tmp_path}/db", admin_key=ADMIN_KEY, redis_url=redis_server.url)
    rates = [Rates(2, clock=lambda: 0) for _ in range(2)]

    async def two_nodes(writer, other):
        heard = asyncio.Queue()
        nodes = [
            news.News(writer, rates[0], lambda *_: None),
            news.News(other, rates[1], lambda record_id, _: heard.put_nowait(record_id)),
        ]
        running = [asyncio.create_task(node.run()) for node in nodes]
        async with asyncio.timeout(30):
            while not all(node.is_relayed for node in nodes):
                await asyncio.sleep(0.01)
            assert all(rates[0].admit("hall") for _ in range(2 * BURST_SECONDS))
            await asyncio.sleep(news.REPORT_SECONDS * 2)
            record = Api(create_app(writer).test_client()).high_card()
            assert await heard.get() == UUID(record.id)
        assert (rates[1].admit("hall"), rates[1].admit("home")) == (False, True)
        for task in running:
            task.cancel()

    with closing(Tablescribe(settings)) as writer, closing(Tablescribe(settings)) as other:
        asyncio.run(two_nodes(writer, other))


def test_a_live_move_loads_no_snapshot_and_is_worded_once_for_a_viewpoint(app, api, monkeypatch):
    record = new_table(api, listed=True)
    record.enter("red move on\n" * 60, by="red")
    watches = [
        streams.Watch(UUID(record.id), token, "public", 55) for token in (None, record.tokens["spectator"])
    ]
    readings = [streams.catch_up(app, watch) for watch in watches]
    move(record, "live")
    monkeypatch.setattr(app.database, "snapshots", None)

    first, second = streams.go_on(app, UUID(record.id), readings).values()

    assert first.messages.startswith(b"id: 62\nevent: frame\n")
    assert first.messages is second.messages


def test_an_address_gets_a_burst_and_then_its_rate():
    now = 0
    rates = Rates(4, clock=lambda: now)
    assert sum(rates.admit("hall") for _ in range(100)) == 4 * BURST_SECONDS
    now = 2
    assert sum(rates.admit("hall") for _ in range(100)) == 8


def test_a_rate_of_zero_is_no_limit():
    rates = Rates(0, clock=lambda: 0)
    assert all(rates.admit("hall") for _ in range(100_000))
