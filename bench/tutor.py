"""The opponent and a review on `tablescribe serve`, and what they cost a table of people."""

import time
from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise
from statistics import median
from typing import Any

from bench.figures import Figure, Size, duration, require, scratch_app, seconds_for, spread
from bench.games import HAMMER, LANCASTER, game_files
from tests.servers import serving

PAUSE_SECONDS = 0.02
SEATS = {
    HAMMER: ("england", "scotland"),
    LANCASTER: ("red", "blue", "green"),
    "ortus-regni": ("red", "blue"),
    "backgammon": ("white", "black"),
}


def tutor(size: Size) -> Iterator[Figure]:
    with scratch_app() as app, serving(app.settings.database_url) as server:
        yield _answers(server.api, size.repeats)
        yield _review(server.api)
        yield _other_table(server.api, size.repeats)


def _answers(api: Any, entries: int) -> Figure:
    waits = sorted(wait for game in SEATS for wait in _waits(api, game, entries // 2))
    work = f"The strong opponent's wait for each of {len(waits)} moves of its four games"
    return Figure(work, spread(waits), "all within 1.5 s", max(waits) <= 1.5)


def _waits(api: Any, game: str, entries: int) -> list[float]:
    record = _machines_alone(api, game)
    while (found := record.get())["length"] < entries and not found["result"]:
        time.sleep(1)
    record.post("/close", "owner")
    moves = [one for one in record.get("/entries?limit=1000")["entries"] if one["by"] == "machine"]
    times = [datetime.fromisoformat(one["at"]) for one in moves]
    return [(later - earlier).total_seconds() for earlier, later in pairwise(times)]


def _machines_alone(api: Any, game: str) -> Any:
    seats = SEATS[game]
    return api.create(game=game, seats=[{"id": seat} for seat in seats], bots=dict.fromkeys(seats, "strong"))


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
        games = [_machines_alone(api, game) for game in SEATS]
        busy += spell()
        for game in games:
            require(game.get()["length"] > game.created["length"], "A machine's game stood still.")
            game.post("/close", "owner")
        time.sleep(1)
    ratio = median(busy) / median(quiet)
    work = "A move at another table, alone and then beside four games of machine against machine"
    found = f"{duration(median(quiet))}, then {duration(median(busy))}: {ratio:.2f}x"
    return Figure(work, found, "at most 1.5x", ratio <= 1.5)
