"""The pool. Processes start when there is work for them, and one that dies takes only its own job with it."""

from collections.abc import Callable
from concurrent.futures import Future
from heapq import heappop, heappush
from itertools import count
from threading import BoundedSemaphore, Condition, Thread, current_thread
from typing import Any, NamedTuple, TypeVar

from tablescribe.domain.errors import Unavailable
from tablescribe.service.workers.process import Process

T = TypeVar("T")
MOST_QUEUED = 200
MOST_WAITING_REQUESTS = 3
"""Half of the threads that serve requests. The rest are always free for moves."""
LONGEST_JOB_SECONDS = 60
IDLE_SECONDS = 600


class _Job(NamedTuple):
    can_wait: bool
    number: int
    work: Callable[[], Any]
    seconds: float
    future: Future[Any]


class Workers:
    """Work is a `partial` of a module's function. It and its result are pickled."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._changed = Condition()
        self._queue: list[_Job] = []
        self._numbers = count()
        self._threads: set[Thread] = set()
        self._processes: set[Process] = set()
        self._running: dict[Future[Any], Process] = {}
        self._idle = 0
        self._is_closed = False
        self._waiting_requests = BoundedSemaphore(MOST_WAITING_REQUESTS)

    def submit(
        self, work: Callable[[], T], can_wait: bool = False, seconds: float = LONGEST_JOB_SECONDS
    ) -> Future[T]:
        """Work that `can_wait` gives way to all other that is queued. It is ended after so many `seconds`."""
        job = _Job(can_wait, next(self._numbers), work, seconds, Future())
        with self._changed:
            if self._is_closed or len(self._queue) >= MOST_QUEUED:
                raise _busy()
            heappush(self._queue, job)
            if len(self._queue) > self._idle and len(self._threads) < self.size:
                thread = Thread(target=self._keep_a_process, name="worker", daemon=True)
                self._threads.add(thread)
                thread.start()
            self._changed.notify()
        return job.future

    def run(self, work: Callable[[], T], seconds: float = LONGEST_JOB_SECONDS) -> T:
        """For a request that waits for the result. It is refused if too many others are waiting."""
        if not self._waiting_requests.acquire(blocking=False):
            raise _busy()
        try:
            return self.submit(work, seconds=seconds).result()
        finally:
            self._waiting_requests.release()

    def abandon(self, job: Future[Any]) -> None:
        """Ends a job that nobody waits for any more, with its process if it has begun."""
        if not job.cancel() and not job.done() and (process := self._running.get(job)):
            process.kill()

    def close(self) -> None:
        """Every unfinished job fails as `Unavailable`."""
        with self._changed:
            self._is_closed = True
            queued, self._queue, threads = self._queue, [], list(self._threads)
            for process in self._processes:
                process.kill()
            self._changed.notify_all()
        for job in queued:
            if job.future.set_running_or_notify_cancel():
                job.future.set_exception(_busy())
        for thread in threads:
            thread.join()

    def _keep_a_process(self) -> None:
        process: Process | None = None
        while job := self._next_job():
            if not job.future.set_running_or_notify_cancel():
                continue
            try:
                if not (process and process.is_alive):
                    self._retire(process)
                    process = self._start()
                self._running[job.future] = process
                job.future.set_result(process.call(job.work, job.seconds))
            except Exception as error:
                job.future.set_exception(error)
            self._running.pop(job.future, None)
        self._retire(process)

    def _next_job(self) -> _Job | None:
        """With none, the calling thread has left the pool."""
        with self._changed:
            self._idle += 1
            self._changed.wait_for(lambda: self._queue or self._is_closed, IDLE_SECONDS)
            self._idle -= 1
            if self._queue:
                return heappop(self._queue)
            self._threads.remove(current_thread())
            return None

    def _start(self) -> Process:
        with self._changed:
            if self._is_closed:
                raise _busy()
            process = Process()
            self._processes.add(process)
            return process

    def _retire(self, process: Process | None) -> None:
        if process:
            with self._changed:
                self._processes.discard(process)
            process.close()


def _busy() -> Unavailable:
    return Unavailable("workers.busy", "The server has too much to think about just now. Try again.")
