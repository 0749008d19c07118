"""Making reviews in the background, and keeping them."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock
from typing import Any, Literal
from uuid import UUID

import msgspec
from msgspec import Struct

from tablescribe.domain.errors import Unavailable
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.history import History
from tablescribe.replays.tutoring.review import THINK_MS, Review, review
from tablescribe.service.storage.reviews import ReviewStore
from tablescribe.service.workers.pool import Workers

MADE_AT_ONCE, MOST_ASKED_FOR = 2, 50
ABANDONED_SECONDS = 20
FAILED = -1
log = logging.getLogger(__name__)


class ReviewState(Struct):
    """It is `none` until it is asked for, and again once play is corrected or its server has stopped."""

    state: Literal["none", "working", "failed", "done"]
    percent: int = 0
    review: Review | None = None


class Reviews:
    def __init__(self, store: ReviewStore, workers: Workers, think_ms: int) -> None:
        self._store, self._workers = store, workers
        self._think_ms = min(think_ms, THINK_MS)
        self._threads = ThreadPoolExecutor(MADE_AT_ONCE, "review")
        self._asked_for: set[tuple[UUID, int]] = set()
        self._asking = Lock()

    def state_of(self, record: Record) -> ReviewState:
        # Read first: a review leaves this set only after it is stored.
        is_ours = (record.id, record.changed_at) in self._asked_for
        kept = self._store.find(record.id, record.changed_at)
        if kept and kept.review:
            return ReviewState("done", 100, msgspec.json.decode(kept.review, type=Review))
        if is_ours or (kept and kept.percent != FAILED and kept.age < ABANDONED_SECONDS):
            return ReviewState("working", max(kept.percent, 0) if kept else 0)
        return ReviewState("failed" if kept and kept.percent == FAILED else "none")

    def start(self, history: History) -> ReviewState:
        """Asking again while it is made, or once it is kept, starts nothing."""
        record = history.record
        with self._asking:
            if (found := self.state_of(record)).state in ("working", "done"):
                return found
            if len(self._asked_for) >= MOST_ASKED_FOR:
                raise Unavailable("workers.busy", "Too many reviews are being made just now. Try again soon.")
            self._store.save(record.id, record.changed_at, 0)
            self._asked_for.add((record.id, record.changed_at))
        self._threads.submit(self._make, history)
        return ReviewState("working")

    def keep(self, record: Record, made: Review) -> None:
        self._store.save(record.id, record.changed_at, 100, msgspec.json.encode(made))

    def close(self) -> None:
        """The workers are closed first, which ends whatever is being made."""
        self._threads.shutdown(cancel_futures=True)

    def _make(self, history: History) -> None:
        record = history.record

        def note(percent: int, _of: int = 100) -> None:
            self._store.save(record.id, record.changed_at, percent)

        try:
            self.keep(record, review(history, self._think_ms, note, self._run))
        except Unavailable:
            self._store.forget(record.id, record.changed_at)
        except Exception:
            log.exception("Could not review record %s", record.id)
            note(FAILED)
        finally:
            self._asked_for.discard((record.id, record.changed_at))

    def _run(self, jobs: Iterable[Callable[[], Any]]) -> Iterator[Any]:
        """It leaves a worker free for moves and hints, if there are several."""
        running = deque[Future[Any]]()
        for job in jobs:
            running.append(self._workers.submit(job, can_wait=True))
            if len(running) >= self._workers.size - 1:
                yield running.popleft().result()
        yield from (one.result() for one in running)
