"""Keeps a server's followers going. Each has a thread, so one that is slow or failing holds up no other."""

import logging
from collections.abc import Callable
from threading import Event, Thread

from eventsourcing.persistence import PersistenceError

from tablescribe.domain.errors import TablescribeError

PAUSE_SECONDS = 1
"""Between two rounds. The longer it is, the less a move costs."""
STOP_SECONDS = 10
log = logging.getLogger(__name__)

OnProgress = Callable[[int, int], object]
KeepUp = Callable[[OnProgress], object]
"""One round of a follower. Between turns it reports its position and the log's, and is stopped only there."""


class _Stopped(Exception):
    pass


class Background:
    def __init__(self) -> None:
        self._stopping = Event()
        self._threads: list[Thread] = []

    def start(self, name: str, keep_up: KeepUp) -> None:
        self._threads.append(Thread(target=self._repeat, args=(name, keep_up), name=name, daemon=True))
        self._threads[-1].start()

    def close(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join(STOP_SECONDS)

    def _repeat(self, name: str, keep_up: KeepUp) -> None:
        """A failure is logged once, however many rounds it lasts."""
        last_failure = ""
        while not self._stopping.is_set():
            try:
                keep_up(self._unless_stopping)
                last_failure = ""
            except _Stopped:
                return
            except Exception as error:
                if repr(error) != last_failure:
                    is_expected = isinstance(error, PersistenceError | TablescribeError)
                    log.error("The %s follower is waiting: %s", name, error, exc_info=not is_expected)
                last_failure = repr(error)
            self._stopping.wait(PAUSE_SECONDS)

    def _unless_stopping(self, position: int, head: int) -> None:
        if self._stopping.is_set():
            raise _Stopped
