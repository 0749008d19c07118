"""Prometheus metrics, and the note that is made of each request."""

import logging
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple
from uuid import UUID
from wsgiref.types import WSGIEnvironment

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

from tablescribe.service.monitoring import logs

ROUTE = "tablescribe.route"
REQUESTS = Counter("tablescribe_requests", "Requests answered.", ["method", "route", "status"])
REQUEST_SECONDS = Histogram("tablescribe_request_seconds", "Time to answer a request.", ["method", "route"])
WRITES = Counter("tablescribe_writes", "Transactions that added events.")
STREAMS = Gauge("tablescribe_open_streams", "Live streams that are open.", multiprocess_mode="livesum")
REDIS_UP = Gauge("tablescribe_redis_up", "1 while Redis answers.", multiprocess_mode="livemin")
PROJECTION_LAG = Gauge(
    "tablescribe_projection_lag",
    "Events that the statistics have yet to take in.",
    multiprocess_mode="mostrecent",
)
log = logging.getLogger("tablescribe.requests")


class Route(NamedTuple):
    pattern: str = "none"
    record_id: UUID | None = None


def note_request(environ: WSGIEnvironment, status: int, seconds: float) -> None:
    """A request is logged by its route's pattern, and never by its URL, so no token or name reaches a log."""
    method, route = environ["REQUEST_METHOD"], environ.get(ROUTE, Route())
    count, timing = _series(method, route.pattern, status)
    count.inc()
    timing.observe(seconds)
    if log.isEnabledFor(logging.INFO):
        logs.write(
            "info",
            "request",
            method=method,
            route=route.pattern,
            record=route.record_id,
            status=status,
            ms=round(seconds * 1000, 1),
            client=environ["REMOTE_ADDR"],
        )


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return REQUESTS.labels(method, route, status), REQUEST_SECONDS.labels(method, route)


def exposition() -> bytes:
    """The metrics of this server, summed over its worker processes."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    _forget_dead_workers()
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _forget_dead_workers() -> None:
    """One that was killed could not take its streams out of the gauge. On Windows, asking would kill it."""
    files = Path(os.environ["PROMETHEUS_MULTIPROC_DIR"]).glob("gauge_live*.db") if os.name == "posix" else ()
    for pid in {int(file.stem.rpartition("_")[2]) for file in files}:
        try:
            os.kill(pid, 0)
        except OSError:
            multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
