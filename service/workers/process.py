"""One worker process, and both ends of the pipe to it.

It lives only as long as its standard input is open, so it ends with its server, however that ends. That is
why it is no `ProcessPoolExecutor`, whose workers outlive a killed parent and all fail when one of them dies.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread, Timer
from typing import NamedTuple, TypeVar

from tablescribe.domain.errors import TablescribeError, Unavailable

T = TypeVar("T")
NICENESS = 5
MOST_BYTES = 1_500_000_000


class _Failure(NamedTuple):
    error: Exception


class Process:
    def __init__(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def call(self, work: Callable[[], T], seconds: float) -> T:
        """Work that takes longer than this is ended, with its process."""
        assert self._child.stdin and self._child.stdout
        request, alarm = pickle.dumps(work), Timer(seconds, self.kill)
        alarm.daemon = True
        alarm.start()
        try:
            pickle.dump(request, self._child.stdin)
            self._child.stdin.flush()
            answer: T = pickle.load(self._child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            raise Unavailable("worker.lost", "The work was cut short. Try again.") from None
        finally:
            alarm.cancel()
        if isinstance(answer, _Failure):
            raise answer.error
        return answer

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._child:
            pass
        self._child.wait()


def serve() -> None:
    # Ctrl+C reaches the whole group, and it is for the server to say when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        # It may be lower already, and macOS has no such limit.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    # Whatever a plugin prints must stay out of the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    requests = SimpleQueue[bytes]()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            answers.write(_answer(requests.get()))
            answers.flush()
    os._exit(0)


def _listen(requests: SimpleQueue[bytes]) -> None:
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps(pickle.loads(request)())
    except TablescribeError as error:
        return pickle.dumps(_Failure(error))
    except Exception:
        return pickle.dumps(_Failure(RuntimeError(f"A worker failed:\n{traceback.format_exc()}")))
