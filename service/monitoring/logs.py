"""The server's log: one JSON object a line on standard error. A thread writes it, so no request waits."""

import atexit
import logging
import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from threading import Event, Thread

import msgspec

PAUSE_SECONDS = 0.1
LAST_WRITE_SECONDS = 2
MOST_WAITING_LINES = 20_000
"""While nothing reads the log, the oldest lines beyond these are dropped."""
WHOLE_WRITE_BYTES = 4096
"""A pipe that several workers share keeps a write of up to this size in one piece."""

_waiting: deque[bytes] = deque(maxlen=MOST_WAITING_LINES)
_finishing = Event()


@cache
def start(level: str) -> None:
    logging.basicConfig(handlers=[_Handler()])
    logging.getLogger("tablescribe").setLevel(level.upper())
    _writer.start()
    atexit.register(finish)


def finish() -> None:
    _finishing.set()
    _writer.join(LAST_WRITE_SECONDS)


def write(level: str, text: str, **fields: object) -> None:
    line = {"at": datetime.now(UTC), "level": level, "text": text, **fields}
    _waiting.append(msgspec.json.encode(line) + b"\n")


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            trace = record.exc_info and logging.Formatter().formatException(record.exc_info)
            write(record.levelname.lower(), record.getMessage(), **({"traceback": trace} if trace else {}))
        except Exception:
            self.handleError(record)


def _keep_writing() -> None:
    is_last = False
    while not is_last:
        is_last = _finishing.wait(PAUSE_SECONDS)
        for lines in _batches():
            # The log's disk may be full too.
            with suppress(OSError):
                os.write(sys.stderr.fileno(), lines)


def _batches() -> Iterator[bytes]:
    while _waiting:
        lines = _waiting.popleft()
        while _waiting and len(lines) + len(_waiting[0]) <= WHOLE_WRITE_BYTES:
            lines += _waiting.popleft()
        yield lines


_writer = Thread(target=_keep_writing, name="log", daemon=True)
