"""Hundreds of tables on one server: at the pace of people with a crowd watching, and as fast as they can."""

import asyncio
import resource
import time
from collections import deque
from collections.abc import Iterator
from functools import partial
from random import Random

from bench.clients import calling
from bench.figures import Figure, Size, beside, by_turns, nearly_all, scratch_app, spread
from bench.games import HAMMER, LANCASTER, scripted, under_way
from bench.tables import Game, driven, node
from tablescribe.service.app.application import Tablescribe

MOVES_BEFORE, MOVES, WATCHERS = 10, 6, 10
PAUSE_SECONDS, ALLOWED_SECONDS = 5.0, 0.1


def _hall(app: Tablescribe, tables: int, watchers: int = 0) -> list[Game]:
    """They play twenty different games."""
    scripts = [scripted((HAMMER, LANCASTER)[n % 2], n % 20, MOVES_BEFORE + MOVES) for n in range(tables)]
    games = [Game(under_way(app, script, MOVES_BEFORE), watchers) for script in scripts]
    app.statistics.catch_up()
    return games


async def _open(port: int, games: list[Game]) -> None:
    async with calling(port) as caller:
        for game in games:
            await caller.ask(game.opening)
            await game.admit_spectators(port)


def watched(size: Size) -> Iterator[Figure]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    delays, crowd = _delays(size, asking=False), size.hall * WATCHERS
    yield Figure(
        f"{size.hall} tables that each move every {PAUSE_SECONDS:g} s, with {crowd:,} spectators",
        f"{len(delays):,} frames, none missed; {spread(delays)}",
        "99% within 100 ms",
        nearly_all(delays) <= ALLOWED_SECONDS,
    )
    work = "The same, with a request for the legal moves after each, as a player's page makes"
    yield Figure(work, spread(_delays(size, asking=True)))


def _delays(size: Size, asking: bool) -> list[float]:
    with scratch_app() as app:
        games = _hall(app, size.hall, WATCHERS)
        with node(app) as (port, _):
            driven(_play_slowly(port, games, asking))
    return [one for game in games for one in game.delays]


async def _play_slowly(port: int, games: list[Game], asking: bool) -> None:
    async def play(game: Game, due: float) -> None:
        while game.to_come:
            await asyncio.sleep(due - time.perf_counter())
            async with calling(port) as caller:
                await game.move(caller)
                if asking:
                    await caller.ask(game.opening)
            due += PAUSE_SECONDS
        await game.see_off()

    await _open(port, games)
    start, random = time.perf_counter(), Random(0)
    await asyncio.gather(*(play(game, start + random.uniform(0, PAUSE_SECONDS)) for game in games))


def open_tables(size: Size) -> Iterator[Figure]:
    """Both make the same moves at the same tables: all at once, or a fifth of them after another."""
    few, many = 2 * size.hall // 5, 2 * size.hall

    def rate(at_once: int) -> float:
        with scratch_app() as app:
            games = _hall(app, many)
            with node(app) as (port, _):
                groups = (games[start : start + at_once] for start in range(0, many, at_once))
                return many * MOVES / sum(driven(_go_round(port, some, size.tables)) for some in groups)

    slower, faster = by_turns(min(size.turns, 3), partial(rate, many), partial(rate, few))
    yield beside(f"Moves at {many:,} open tables", slower, faster, f"at {few}", 0.9)


async def _go_round(port: int, games: list[Game], callers: int) -> float:
    """Each move is at the table that has waited longest, which is the worst order for a cache."""
    waiting = deque(games)

    async def serve_tables() -> None:
        async with calling(port) as caller:
            while waiting:
                await (game := waiting.popleft()).move(caller)
                if game.to_come:
                    waiting.append(game)

    await _open(port, games)
    start = time.perf_counter()
    await asyncio.gather(*(serve_tables() for _ in range(callers)))
    return time.perf_counter() - start
