"""Tables that play at once against `tablescribe serve`, with its default settings."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryFile
from typing import NamedTuple, TypeVar

import msgspec

from bench import peer
from bench.clients import Spectator, calling, request
from bench.figures import Figure, Pace, Size, duration, peak_megabytes, require, scratch_app
from bench.games import HAMMER, LANCASTER, Seated, evening, scripted, seat
from tablescribe.domain.table.actions import Action
from tablescribe.service.app.application import Tablescribe
from tests.servers import serving

T = TypeVar("T")
LONGEST_RUN_SECONDS = 240
OPENING_MOVES = 4
WARM_UP_MOVES = 200


class Node(NamedTuple):
    port: int
    process: int


class Run(NamedTuple):
    """`answers` are the seconds that each move took, and `delays` those until each spectator had it."""

    pace: Pace
    answers: list[float]
    delays: list[float]


class _Game:
    """The first player opens the game. Then each seat sends its moves with its own link, one at a time."""

    def __init__(self, seated: Seated, spectators: int) -> None:
        path, links, moves = f"/records/{seated.id}", seated.links, seated.script.moves
        self.seated, self.version = seated, moves[-1].version
        self.sent: dict[int, float] = {}
        self.answers: list[float] = []
        self._requests = [
            request(f"{path}/entries", links[action.seat].token, body_of(action), key=str(version))
            for action, version in moves
        ]
        self._opening = request(f"{path}/questions", links[moves[0].action.seat].token)
        watching = request(f"{path}/stream", links["spectator"].token)
        self.spectators = [Spectator(watching, self.version) for _ in range(spectators)]

    async def admit_spectators(self, port: int) -> None:
        for spectator in self.spectators:
            await spectator.connect(port)
        for spectator in self.spectators:
            await spectator.joined.wait()

    async def play(self, port: int) -> None:
        reached = self.seated.version
        async with calling(port) as caller:
            await caller.ask(self._opening)
            for asked, (_, version) in zip(self._requests, self.seated.script.moves, strict=True):
                sent = time.perf_counter()
                self.sent |= dict.fromkeys(range(reached + 1, version + 1), sent)
                answer = await caller.ask(asked)
                self.answers.append(time.perf_counter() - sent)
                require(answer.startswith(b'{"version":%d,' % version), "A game has left its script.")
                reached = version
        for spectator in self.spectators:
            await spectator.left.wait()


def body_of(action: Action) -> bytes:
    return msgspec.json.encode({"actions": [action]})


@contextmanager
def node(app: Tablescribe) -> Iterator[Node]:
    with TemporaryFile() as log, serving(app.settings.database_url, log=log) as server:
        yield Node(server.http.base_url.port, server.process.pid)


def driven(clients: Awaitable[T]) -> T:
    """A pause to collect garbage here would be counted against the server."""
    gc.disable()
    try:
        return asyncio.run(asyncio.wait_for(clients, LONGEST_RUN_SECONDS))
    finally:
        gc.enable()


def play(app: Tablescribe, size: Size, spectators: int = 0) -> Run:
    """The clock runs until every spectator has every frame and the projections have caught up."""
    warm_up = _seated(app, size._replace(tables=2, moves=min(size.moves, WARM_UP_MOVES)), 2)
    tables = _seated(app, size, spectators)
    games = [game for table in tables for game in table]
    app.statistics.catch_up()
    with node(app) as (port, _):
        driven(_play(port, warm_up))
        seconds = driven(_play(port, tables))
    require(app.statistics.health()["lag"] == 0, "The projections are behind.")
    require(
        all(app.store.record(game.seated.id).version == game.version for game in games), "A move was lost."
    )
    answers = [one for game in games for one in game.answers]
    delays = [one for game in games for spectator in game.spectators for one in spectator.delays(game.sent)]
    return Run(Pace(len(answers), seconds), sorted(answers), sorted(delays))


def _seated(app: Tablescribe, size: Size, spectators: int) -> list[list[_Game]]:
    shares = [len(range(table, spectators, size.tables)) for table in range(size.tables)]
    return [
        [_Game(seat(app, script), share) for script in evening(table, size.moves)]
        for table, share in enumerate(shares)
    ]


async def _play(port: int, tables: list[list[_Game]]) -> float:
    async def play_in_turn(first: _Game, *rest: _Game) -> None:
        await first.play(port)
        for game in rest:
            await game.admit_spectators(port)
            await game.play(port)

    await asyncio.gather(*(games[0].admit_spectators(port) for games in tables))
    start = time.perf_counter()
    await asyncio.gather(*(play_in_turn(*games) for games in tables))
    last = tables[0][-1].seated
    async with calling(port) as caller:
        # A read of the projections first brings them up to date.
        await caller.ask(request(f"/records/{last.id}/scoreboard", last.links["spectator"].token))
    return time.perf_counter() - start


def moves(size: Size) -> Iterator[Figure]:
    with scratch_app() as app:
        alone = play(app, size)
    yield Figure(
        f"Refereed, durable moves over HTTP, {size.tables} tables of {size.moves:,} moves",
        f"{alone.pace.rate:,.0f} a second; answered in {spread(alone.answers)}",
    )
    flat_file = peer.moves("flatfile", size.tables, size.moves)
    found = f"{flat_file.rate:,.0f} a second: we are {alone.pace.rate / flat_file.rate:.2f}x"
    yield Figure(
        "Beside boardgame.io on FlatFile", found, "at least 2x", alone.pace.rate >= 2 * flat_file.rate
    )
    in_memory = peer.moves("memory", size.tables, size.moves)
    found = f"{in_memory.rate:,.0f} a second: we are {alone.pace.rate / in_memory.rate:.2f}x"
    yield Figure("Beside boardgame.io in memory", found)

    with scratch_app() as app:
        watched = play(app, size, size.spectators)
    share = watched.pace.rate / alone.pace.rate
    found = f"{watched.pace.rate:,.0f} a second: {share:.2f}x"
    yield Figure(f"The same with {size.spectators:,} spectators", found, "at least 0.5x", share >= 0.5)
    found = f"{len(watched.delays):,} frames, none missed; {spread(watched.delays)}"
    yield Figure(
        "From sending a move to each spectator", found, "all within 250 ms", watched.delays[-1] <= 0.25
    )


def spread(ordered: list[float]) -> str:
    middle, high, worst = median(ordered), ordered[len(ordered) * 99 // 100], ordered[-1]
    return f"median {duration(middle)}, 99% {duration(high)}, worst {duration(worst)}"


def memory(size: Size) -> Iterator[Figure]:
    """Each record is projected, shown and asked for its legal moves, so every cache is filled."""
    records, scripts = 10 * size.records, [scripted(game, 0, OPENING_MOVES) for game in (HAMMER, LANCASTER)]
    with scratch_app() as app:
        requests = []
        for number in range(records):
            script = scripts[number % 2]
            writing = script.begin()
            for action, _ in script.moves:
                script.play(writing, action)
            seated = seat(app, script, writing)
            token = seated.links[writing.record.table.awaited[0]].token
            paths = (f"frames/{writing.record.length}", "questions")
            requests += [request(f"/records/{seated.id}/{path}", token) for path in paths]
        requests.append(request(f"/records/{seated.id}/scoreboard", token))
        with node(app) as (port, process):
            driven(_ask_all(port, requests))
            peak = peak_megabytes(process)
    work = f"Server memory after serving {records:,} different records"
    yield Figure(work, f"{peak:.0f} MB at its peak", "at most 300 MB", peak <= 300)


async def _ask_all(port: int, requests: list[bytes]) -> None:
    async with calling(port) as caller:
        for one in requests:
            await caller.ask(one)
