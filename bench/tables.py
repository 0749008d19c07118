"""Tables that play at once against `tablescribe serve`, with its default settings."""

import asyncio
import gc
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import NamedTuple, TypeVar

import msgspec

from bench import baseline, peer
from bench.clients import Caller, Spectator, calling, request
from bench.figures import Figure, Pace, Size, beside, by_turns, peak_megabytes, require, scratch_app, spread
from bench.games import HAMMER, LANCASTER, Seated, evening, scripted, seat, under_way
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


class Game:
    """The first player opens the game. Then each seat sends its moves with its own link, one at a time."""

    def __init__(self, seated: Seated, spectators: int = 0) -> None:
        path, links = f"/records/{seated.id}", seated.links
        moves = [move for move in seated.script.moves if move.version > seated.version]
        self.seated, self.version, self._reached = seated, moves[-1].version, seated.version
        self.sent: dict[int, float] = {}
        self.answers: list[float] = []
        self.to_come = deque(
            (request(f"{path}/entries", links[action.seat].token, body_of(action), str(version)), version)
            for action, version in moves
        )
        self.opening = request(f"{path}/questions", links[moves[0].action.seat].token)
        watching = request(f"{path}/stream", links["spectator"].token)
        self.spectators = [Spectator(watching, self.version) for _ in range(spectators)]

    @property
    def delays(self) -> list[float]:
        return [one for spectator in self.spectators for one in spectator.delays(self.sent)]

    async def admit_spectators(self, port: int) -> None:
        for spectator in self.spectators:
            await spectator.connect(port)
        for spectator in self.spectators:
            await spectator.joined.wait()

    async def move(self, caller: Caller) -> None:
        (asked, version), sent = self.to_come.popleft(), time.perf_counter()
        self.sent |= dict.fromkeys(range(self._reached + 1, version + 1), sent)
        answer = await caller.ask(asked)
        self.answers.append(time.perf_counter() - sent)
        require(answer.startswith(b'{"version":%d,' % version), "A game has left its script.")
        self._reached = version

    async def play(self, port: int) -> None:
        async with calling(port) as caller:
            await caller.ask(self.opening)
            while self.to_come:
                await self.move(caller)
        await self.see_off()

    async def see_off(self) -> None:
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
    delays = [one for game in games for one in game.delays]
    return Run(Pace(len(answers), seconds), answers, delays)


def _seated(app: Tablescribe, size: Size, spectators: int) -> list[list[Game]]:
    shares = [len(range(table, spectators, size.tables)) for table in range(size.tables)]
    return [
        [Game(seat(app, script), share) for script in evening(table, size.moves)]
        for table, share in enumerate(shares)
    ]


async def _play(port: int, tables: list[list[Game]]) -> float:
    async def play_in_turn(first: Game, *rest: Game) -> None:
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
    size, runs = size._replace(moves=size.moves // 4), defaultdict[int, list[Run]](list)

    def rate(spectators: int) -> float:
        with scratch_app() as app:
            runs[spectators].append(run := play(app, size, spectators))
        return run.pace.rate

    first_release, ours, in_memory, watched, flat_file = by_turns(
        size.turns,
        baseline.probe("moves", size.tables, size.moves),
        partial(rate, 0),
        lambda: peer.moves("memory", size.tables, size.moves).rate,
        partial(rate, size.spectators),
        lambda: peer.moves("flatfile", size.tables, size.moves).rate,
    )
    work = f"Refereed, durable moves over HTTP, {size.tables} tables of {size.moves:,} moves"
    yield beside(work, ours, first_release, "0.1.0", 2)
    yield beside("The same, beside boardgame.io on FlatFile", ours, flat_file, "boardgame.io", 2)
    yield beside("The same, beside boardgame.io in memory", ours, in_memory, "boardgame.io", 1 / 3)
    yield Figure("The wait for each of those moves", spread([one for run in runs[0] for one in run.answers]))
    yield beside(f"The same with {size.spectators:,} spectators", watched, ours, "with none", 0.5)
    delays = [one for run in runs[size.spectators] for one in run.delays]
    found = f"{len(delays):,} frames, none missed; {spread(delays)}"
    yield Figure("From sending a move to each of them", found, "all within 250 ms", max(delays) <= 0.25)


def memory(size: Size) -> Iterator[Figure]:
    """Each record is projected, shown and asked for its legal moves, so every cache is filled."""
    records, scripts = 10 * size.records, [scripted(game, 0, OPENING_MOVES) for game in (HAMMER, LANCASTER)]
    with scratch_app() as app:
        requests = []
        for number in range(records):
            seated = under_way(app, scripts[number % 2], OPENING_MOVES)
            record = app.store.record(seated.id)
            token = seated.links[record.table.awaited[0]].token
            paths = (f"frames/{record.length}", "questions")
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
