"""A private PostgreSQL, with its default durability: what one node gets from it, and the most it takes."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from threading import Barrier

import pytest

from bench import tables
from bench.figures import Figure, Size, spread
from bench.games import HAMMER, scripted, seat
from tablescribe.domain.record.writing import Writing
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tablescribe.service.storage.requests import Retryable, request_row
from tests.backends import Postgres

WRITERS = 4


def postgres(size: Size) -> Iterator[Figure]:
    try:
        server = Postgres()
    except pytest.skip.Exception as missing:
        yield Figure("PostgreSQL", f"not measured: {missing}")
        return
    with closing(server), closing(Tablescribe(Settings(server.url()))) as app:
        run = tables.play(app, size._replace(moves=size.moves // 4))
        found = f"{run.pace.rate:,.0f} a second; answered in {spread(run.answers)}"
        yield Figure(f"Moves over HTTP, one node on PostgreSQL, {size.tables} tables", found)
        spawning = get_context("spawn")
        with spawning.Manager() as manager, ProcessPoolExecutor(WRITERS, spawning) as writers:
            commit = partial(_commit, server.url(), size.moves, manager.Barrier(WRITERS))
            counts, starts, ends = zip(*writers.map(commit, range(WRITERS)), strict=True)
        found = f"{sum(counts) / (max(ends) - min(starts)):,.0f} a second"
        yield Figure(f"Moves committed to PostgreSQL by {WRITERS} processes, refereed beforehand", found)


def _commit(url: str, moves: int, ready: Barrier, number: int) -> tuple[int, float, float]:
    """Each move is the transaction that a node would make for it."""
    with closing(Tablescribe(Settings(url))) as app:
        script, decided = scripted(HAMMER, number, moves), []
        record = app.store.record(seat(app, script).id)
        for action, version in script.moves:
            writing = Writing(record)
            script.play(writing, action)
            decided.append((writing, [request_row(Retryable(str(version), b""), record, writing.record)]))
            record = writing.record
        ready.wait(60)
        start = time.time()
        for writing, also in decided:
            app.store.save(writing, also)
        return len(decided), start, time.time()
