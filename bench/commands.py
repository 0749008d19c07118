"""The commands that take many records, at two sizes. Each run has a process of its own."""

import io
import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from itertools import cycle, islice
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.figures import Figure, Size, growth, peak_megabytes, require
from bench.games import HAMMER, LANCASTER, game_files
from tablescribe.domain.referee.plugins import all_games
from tablescribe.service.cli import main

MEMORY_GROWTH = 1.25


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def scaling(size: Size) -> Iterator[Figure]:
    games = [
        str(path) for pair in zip(game_files(HAMMER), game_files(LANCASTER), strict=True) for path in pair
    ]
    some = list(islice(cycle(games), size.files))
    few, many = _costs(some), _costs(10 * some)
    for command, small in few.items():
        work, large = f"`{command}` of {len(some)} and {10 * len(some)} whole games", many[command]
        yield growth(f"{work}: processor time", small.seconds, large.seconds, 12)
        ratio = large.megabytes / small.megabytes
        found = f"{small.megabytes:.0f} MB, then {large.megabytes:.0f} MB: {ratio:.2f}x"
        yield Figure(f"{work}: peak memory", found, f"at most {MEMORY_GROWTH}x", ratio <= MEMORY_GROWTH)


def _costs(files: list[str]) -> dict[str, Cost]:
    commands = (["audit", *files], ["import", *files], ["rebuild"])
    with (
        TemporaryDirectory(prefix="tablescribe-bench-") as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes,
    ):
        url = f"sqlite:///{folder}/bench.sqlite3"
        return {words[0]: processes.submit(_cost, url, words).result() for words in commands}


def _cost(database_url: str, words: list[str]) -> Cost:
    """Start-up is left out: it is the same at both sizes, and would flatter the ratio."""
    os.environ["TABLESCRIBE_DATABASE_URL"] = database_url
    import_module("tablescribe.service.app.statistics")
    all_games()
    output, status = io.TextIOWrapper(io.BytesIO()), None
    start = time.process_time()
    with redirect_stdout(output), redirect_stderr(output):
        try:
            main(words)
        except SystemExit as ended:
            status = ended.code
    require(not status, f"`{words[0]}` exited with {status}.")
    return Cost(time.process_time() - start, peak_megabytes())
