"""Lists and leaderboards at 10,000 records beside 1,000."""

import time
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from random import Random

from flask.testing import FlaskClient

from bench.figures import Figure, Size, growth, in_turns, require, scratch_app, seconds_for
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import read_game
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe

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


def lists(size: Size) -> Iterator[Figure]:
    """Both clubs are open at once and take turns at each request."""
    few, many = size.records, 10 * size.records
    with scratch_app() as small, scratch_app() as large:
        _import(small, few)
        _import(large, many)
        clients = [create_app(app).test_client() for app in (small, large)]
        times = {
            path: in_turns(size.repeats // 5, *(partial(_get, client, path) for client in clients))
            for path in REQUESTS
        }
        worst = max(times, key=lambda path: times[path][1] / times[path][0])
        work = (
            f"Worst of {len(times)} list and leaderboard requests at {few:,} and {many:,} records, `{worst}`"
        )
        yield growth(work, times[worst][0], times[worst][1], 2)
        at_few, at_many = (seconds_for(app.statistics.rebuild, time.process_time) for app in (small, large))
        yield growth(f"Rebuilding {few:,} and {many:,} short records: processor time", at_few, at_many, 12)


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
    require(response.status_code == 200 and "Player " in response.text, f"{path} found nothing.")
