"""One table's moves, first alone and then while the same server exports, imports and rates."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from bench import imports
from bench.clients import HOST, calling
from bench.figures import Figure, Size, duration, nearly_all, require, scratch_app, spread
from bench.games import HAMMER, Seated, game_files, lasting, seat
from bench.tables import Game, driven, node
from tests.callers import ADMIN_KEY

EXPORTS, QUIET_MOVES, PAUSE_SECONDS = 6, 200, 0.03


class _Club:
    """What the others ask of the server."""

    def __init__(self, port: int, folder: Path) -> None:
        url, headers = f"http://{HOST}:{port}/api/v1", {"Authorization": f"Bearer {ADMIN_KEY}"}
        self._http = httpx.Client(base_url=url, headers=headers, timeout=None, trust_env=False)
        self._folder = folder

    def bring_in(self, plays: list[imports.Play]) -> None:
        report = self._upload(imports.spreadsheet(self._folder, plays))
        require(report.json()["new"] == len(plays), "Some plays were not imported.")

    def add_a_long_game(self) -> str:
        longest = max(game_files(HAMMER), key=lambda path: path.stat().st_size)
        return str(self._upload(longest).json()["games"][0]["record"])

    def rate(self) -> None:
        while (answer := self._http.get("/leaderboards")).status_code == httpx.codes.SERVICE_UNAVAILABLE:
            time.sleep(int(answer.headers["Retry-After"]))
        answer.raise_for_status()

    def export(self, record_id: str) -> None:
        self._http.get(f"/records/{record_id}/export?format=html").raise_for_status()

    def _upload(self, path: Path) -> httpx.Response:
        return self._http.post("/imports", files={"file": (path.name, path.read_bytes())}).raise_for_status()


def beside_a_table(size: Size) -> Iterator[Figure]:
    plays = imports.club(2 * size.plays)
    known, new = plays[: size.plays], plays[size.plays :]
    # A result from before all the others has every one of its game rated again.
    early = list({one.game: one._replace(day=date(2000, 1, 1)) for one in known}.values())
    with scratch_app() as app, TemporaryDirectory(prefix="tablescribe-bench-") as folder:
        new_game = partial(seat, app, lasting(HAMMER, size.moves))
        with node(app) as (port, _), ThreadPoolExecutor(EXPORTS + 2) as others:
            club = _Club(port, Path(folder))
            club.bring_in(known)
            long_game = club.add_a_long_game()
            club.rate()
            quiet = driven(_play(port, new_game, lambda moves: moves >= min(QUIET_MOVES, size.moves)))
            start = time.perf_counter()
            club.bring_in(early)
            jobs = [others.submit(club.rate), others.submit(club.bring_in, new)]
            jobs += [others.submit(club.export, long_game) for _ in range(EXPORTS)]
            busy = driven(_play(port, new_game, lambda _: all(job.done() for job in jobs)))
            seconds = time.perf_counter() - start
            for job in jobs:
                job.result()
    usual = median(quiet)
    yield Figure(
        f"A move beside {EXPORTS} HTML exports, and an import and a re-rating of {size.plays:,} plays each",
        f"{len(busy):,} moves in {duration(seconds)}: {spread(busy)}; alone, {spread(quiet)}:"
        f" {nearly_all(busy) / usual:.1f}x",
        "99% within 10x the usual",
        nearly_all(busy) <= 10 * usual,
    )


async def _play(port: int, new_game: Callable[[], Seated], is_enough: Callable[[int], bool]) -> list[float]:
    seconds, game = list[float](), Game(new_game())
    async with calling(port) as caller:
        while not (seconds and is_enough(len(seconds))):
            game = game if game.to_come else Game(new_game())
            await game.move(caller)
            seconds.append(game.answers[-1])
            await asyncio.sleep(PAUSE_SECONDS)
    return seconds
