"""Logs and Prometheus metrics.

A request is logged by its route's pattern, and never by its URL, so no token or name can reach a log.
"""

import logging
import os
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID
from wsgiref.types import WSGIEnvironment

import msgspec
from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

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
log = logging.getLogger("service.requests")


class Route(NamedTuple):
    pattern: str = "none"
    record_id: UUID | None = None


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "text": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return msgspec.json.encode(line).decode()


def start_logging(level: str) -> None:
    """One JSON object a line, on standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(handlers=[handler])
    for package in ("service", "projections"):
        logging.getLogger(package).setLevel(level.upper())


def note_request(environ: WSGIEnvironment, status: int, seconds: float) -> None:
    method, route = environ["REQUEST_METHOD"], environ.get(ROUTE, Route())
    REQUESTS.labels(method, route.pattern, status).inc()
    REQUEST_SECONDS.labels(method, route.pattern).observe(seconds)
    fields = {
        "method": method,
        "route": route.pattern,
        "record": route.record_id,
        "status": status,
        "ms": round(seconds * 1000, 1),
        "client": environ["REMOTE_ADDR"],
    }
    log.info("request", extra={"fields": fields})


def exposition() -> bytes:
    """The metrics of this server, summed over its worker processes."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
