"""Lists and leaderboards at 10,000 records beside 1,000: `python -m bench.projections`."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from flask.testing import FlaskClient

from replays.importing import record_of
from replays.notation.reader import read_game
from service.api import create_app
from service.application import Tablescribe
from service.settings import Settings

REPEATS = 40
SEATS = ("north", "east", "south")
REQUESTS = (
    "/records?limit=20",
    "/records?limit=20&game=chess&status=finished",
    "/records?limit=20&player=Player 7",
    "/records?limit=20&q=table 512",
    "/records?limit=20&until=2024-06-30",
    "/conflicts?limit=20&kind=siege&outcome=won",
    "/leaderboards?limit=20",
    "/leaderboards?limit=20&game=chess",
    "/leaderboards?limit=20&event=Open 3",
    "/players/Player 7?limit=20",
)


class Figure(NamedTuple):
    """Seconds with few records, and with ten times as many."""

    work: str
    few: float
    many: float
    allowed: float

    @property
    def ratio(self) -> float:
        return self.many / self.few


def measure(few: int = 1000) -> Iterator[Figure]:
    """Both clubs are open at once and take turns at each request, so that a busy machine slows both."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        sizes = (few, 10 * few)
        urls = (f"sqlite:///{Path(folder) / str(size)}.sqlite3" for size in sizes)
        small, large = (stack.enter_context(closing(Tablescribe(Settings(url)))) for url in urls)
        yield Figure("import (CPU)", _cpu(_import, small, sizes[0]), _cpu(_import, large, sizes[1]), 12)
        clients = [create_app(app).test_client() for app in (small, large)]
        for path in REQUESTS:
            times = [[_seconds(_get, client, path) for client in clients] for _ in range(REPEATS)]
            at_few, at_many = map(median, zip(*times, strict=True))
            yield Figure(f"GET {path}", at_few, at_many, 2)
        yield Figure("rebuild (CPU)", _cpu(small.statistics.rebuild), _cpu(large.statistics.rebuild), 12)


def _import(app: Tablescribe, records: int) -> None:
    random = Random(1)
    for number in range(records):
        app.store.save(record_of(read_game(_game(number, records, random)), listed=True))
    app.statistics.catch_up()


def _game(number: int, records: int, random: Random) -> str:
    """A short made-up game. More records have more players and events. Dates come in no order."""
    players = random.sample(range(records // 20), len(SEATS))
    return "\n".join(
        [
            "game: freeform",
            f"name: {random.choice(['Chess', 'Go', 'Bridge'])}",
            f"title: Table {number}",
            f"event: Open {random.randrange(records // 50)}",
            f"played: {date(2024, 1, 1) + timedelta(random.randrange(700))}",
            *(f"seat: {seat} Player {player}" for seat, player in zip(SEATS, players, strict=True)),
            "",
            *(f"{seat} score {random.randrange(30)}" for seat in SEATS),
            f"north conflict {random.choice(['raid', 'siege'])} mill north:2 east:1",
            f"north settle {random.choice(['north', 'nobody'])}",
            f"north result {random.choice(SEATS)}",
        ]
    )


def _get(client: FlaskClient, path: str) -> None:
    response = client.get(f"/api/v1{path}")
    if response.status_code != 200 or "Player " not in response.text:
        raise RuntimeError(f"{path} found nothing: {response.text}")


def _seconds(
    work: Callable[..., object], *arguments: object, clock: Callable[[], float] = time.perf_counter
) -> float:
    start = clock()
    work(*arguments)
    return clock() - start


# Long work cannot take turns, so it is timed by a clock that other processes disturb less.
_cpu = partial(_seconds, clock=time.process_time)


if __name__ == "__main__":
    for one in measure():
        verdict = "within" if one.ratio <= one.allowed else "OVER"
        times = f"{one.few * 1000:9.1f} ms {one.many * 1000:9.1f} ms"
        print(f"{one.work:<52} {times} {one.ratio:5.2f}x, {verdict} {one.allowed}x", flush=True)
