"""The opponent and a review on `tablescribe serve`, and what they cost a table of people."""

import time
from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise
from statistics import median
from typing import Any

from bench.figures import Figure, Size, duration, require, scratch_app, seconds_for
from bench.games import HAMMER, game_files
from bench.tables import spread
from tests.servers import serving

BUSY_GAMES = 4
PAUSE_SECONDS = 0.02
BOTH_STRONG = {"game": HAMMER, "bots": {"england": "strong", "scotland": "strong"}}


def tutor(size: Size) -> Iterator[Figure]:
    with scratch_app() as app, serving(app.settings.database_url) as server:
        yield _answers(server.api, size.repeats)
        yield _review(server.api)
        yield _other_table(server.api, size.repeats)


def _answers(api: Any, entries: int) -> Figure:
    record = api.create(**BOTH_STRONG)
    while (found := record.get())["length"] < entries and not found["result"]:
        time.sleep(1)
    record.post("/close", "owner")
    moves = [one for one in record.get("/entries?limit=1000")["entries"] if one["by"] == "machine"]
    times = [datetime.fromisoformat(one["at"]) for one in moves]
    waits = sorted((later - earlier).total_seconds() for earlier, later in pairwise(times))
    work = f"The strong opponent's wait for each of {len(waits)} moves of Hammer of the Scots"
    return Figure(work, spread(waits), "all within 1.5 s", waits[-1] <= 1.5)


def _review(api: Any) -> Figure:
    longest = max(game_files(HAMMER), key=lambda path: path.stat().st_size)
    record = api.create(text=longest.read_text(encoding="utf-8"))

    def review() -> None:
        record.post("/review", "owner")
        while (state := record.get("/review")["state"]) == "working":
            time.sleep(0.2)
        require(state == "done", "The review failed.")

    seconds = seconds_for(review)
    work = f"A review of Hammer of the Scots, {record.created['length']:,} entries"
    return Figure(work, duration(seconds), "under a minute", seconds < 60)


def _other_table(api: Any, moves: int) -> Figure:
    """Quiet and busy spells take turns, so that a busy machine slows both alike."""
    table = api.create(game="freeform", seats=[{"id": "red"}, {"id": "blue"}])

    def spell() -> Iterator[float]:
        for _ in range(moves // 2):
            time.sleep(PAUSE_SECONDS)
            yield seconds_for(lambda: table.enter("red move on", "red"))

    quiet, busy = list[float](), list[float]()
    for _ in range(2):
        quiet += spell()
        games = [api.create(**BOTH_STRONG) for _ in range(BUSY_GAMES)]
        busy += spell()
        for game in games:
            require(game.get()["length"] > game.created["length"], "A machine's game stood still.")
            game.post("/close", "owner")
        time.sleep(1)
    ratio = median(busy) / median(quiet)
    work = f"A move at another table, alone and then beside {BUSY_GAMES} games of machine against machine"
    found = f"{duration(median(quiet))}, then {duration(median(busy))}: {ratio:.2f}x"
    return Figure(work, found, "at most 1.5x", ratio <= 1.5)
