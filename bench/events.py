"""Pairing each round of a large Swiss on a server, while other tables go on playing."""

import asyncio
import time
from collections.abc import Iterator
from random import Random

from bench.clients import calling, request
from bench.figures import Figure, Size, duration, require, scratch_app, spread
from bench.games import HAMMER, lasting, seat
from bench.tables import Game, driven, node
from tablescribe.service.app.access import OPERATOR
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.events import founding, results
from tablescribe.service.app.events.editing import Caller

OTHER_TABLES, MOVES_A_TABLE = 4, 200
THINKING_SECONDS, QUIET_SECONDS, ALLOWED_SECONDS = 0.1, 1, 10


def pairing(size: Size) -> Iterator[Figure]:
    players = [f"Machine {number}" for number in range(1, size.entrants + 1)]
    seconds, quiet, busy, random = list[float](), list[float](), list[float](), Random(0)
    script = lasting(HAMMER, min(size.moves, MOVES_A_TABLE))
    with scratch_app() as app, node(app) as (port, _):
        new = founding.NewEvent("Machine-played", HAMMER, players=players, rounds=size.rounds, online=True)
        event, (organiser, *_) = founding.found(founding.Founder(app), new)
        pair = request(f"/events/{event.id}/rounds", organiser.token, b"{}")
        for number in range(1, size.rounds + 1):
            tables = [Game(seat(app, script)) for _ in range(OTHER_TABLES)]
            seconds.append(driven(_pair_amid_play(port, pair, tables, quiet, busy)))
            event = app.events.store.get(event.id)
            records = app.store.existing(
                [match.record for match in event.round(number).matches if match.record]
            )
            require(len(records) == size.entrants // 2, "A table has no record.")
            _finish_round(app, Caller(app, event, OPERATOR), random)
    require(busy, "No move was made during a pairing.")
    work = f"Pairing a Swiss round for {size.entrants} players and making its records, {len(seconds)} rounds"
    found = f"{duration(min(seconds))} to {duration(max(seconds))}"
    yield Figure(work, found, f"at most {ALLOWED_SECONDS} s", max(seconds) <= ALLOWED_SECONDS)
    found = f"{len(busy):,} answered in {spread(busy)}; just before, {spread(quiet)}"
    yield Figure("Other tables' moves during those pairings", found)


async def _pair_amid_play(
    port: int, pair: bytes, tables: list[Game], quiet: list[float], busy: list[float]
) -> float:
    """A move's seconds go to `busy` if the pairing had begun when it was answered, and else to `quiet`."""
    begun, done = asyncio.Event(), asyncio.Event()

    async def play(table: Game) -> None:
        async with calling(port) as caller:
            while table.to_come and not done.is_set():
                await table.move(caller)
                (busy if begun.is_set() else quiet).append(table.answers[-1])
                await asyncio.sleep(THINKING_SECONDS)

    async with asyncio.TaskGroup() as tasks, calling(port) as organiser:
        for table in tables:
            tasks.create_task(play(table))
        await asyncio.sleep(QUIET_SECONDS)
        begun.set()
        started = time.perf_counter()
        await organiser.ask(pair)
        done.set()
        return time.perf_counter() - started


def _finish_round(app: Tablescribe, caller: Caller, random: Random) -> None:
    """The better seed wins half the games, and a fifth are drawn."""
    for match in caller.event.round().matches:
        (first,) = random.choices([[min(match.players)], [max(match.players)], match.players], [5, 3, 2])
        results.give(caller, None, match.table, results.BareResult([first]))
    app.statistics.catch_up()
