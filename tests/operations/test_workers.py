"""The pool of worker processes."""

import os
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from tablescribe.domain.errors import Malformed, Unavailable
from tablescribe.domain.referee.plugins import game_named
from tablescribe.service.workers import pool
from tablescribe.service.workers.pool import Workers

FOR_EVER = partial(time.sleep, 600)


@pytest.fixture
def workers():
    with closing(Workers(1)) as workers:
        yield workers


def test_work_is_done_in_one_other_process_at_a_lower_priority(workers):
    assert workers.run(partial(print, "A plugin's noise.", flush=True)) is None
    assert workers.run(os.getpid) == workers.run(os.getpid) != os.getpid()
    assert workers.run(partial(os.nice, 0)) > os.nice(0)


def test_an_error_of_ours_keeps_its_code_and_any_other_its_traceback(workers):
    with pytest.raises(Malformed, match="Unknown game") as ours:
        workers.run(partial(game_named, "snap"))
    assert ours.value.code == "game.unknown"
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        workers.run(partial(divmod, 1, 0))


def test_a_worker_that_dies_or_hangs_loses_only_its_own_job(workers):
    lost = [workers.submit(partial(os._exit, 1)), workers.submit(FOR_EVER, seconds=0.2)]
    assert workers.run(partial(abs, -2)) == 2
    assert [job.exception().code for job in lost] == ["worker.lost"] * 2


def test_work_that_can_wait_gives_way(workers):
    workers.submit(partial(time.sleep, 0.1))
    patient = workers.submit(time.monotonic, can_wait=True)
    assert workers.run(time.monotonic) < patient.result()


def test_the_queue_is_bounded_and_closing_fails_all_that_is_in_it(workers):
    jobs = []
    with pytest.raises(Unavailable):
        for _ in range(pool.MOST_QUEUED + 2):
            jobs.append(workers.submit(FOR_EVER))
    workers.close()
    assert {type(job.exception(timeout=0)) for job in jobs} == {Unavailable}


def test_a_busy_worker_ends_when_its_server_is_killed():
    script = f"""
import functools, os, time
from {pool.__name__} import Workers
workers = Workers(1)
workers.run(os.getpid)
workers.submit(functools.partial(time.sleep, 600))
time.sleep(0.1)
os.kill(os.getpid(), 9)
"""
    # The worker shares the server's standard error, which is read to its end only once both are gone.
    server = subprocess.run([sys.executable, "-c", script], stderr=subprocess.PIPE, timeout=60, check=False)
    assert (server.returncode, server.stderr) == (-9, b"")
