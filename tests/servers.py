"""Real server processes on loopback."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.callers import ADMIN_KEY, Api

ROOT = Path(__file__).parent.parent
STARTUP_SECONDS = 90


class Server:
    def __init__(self, process, url):
        self.process, self.url = process, url
        self.http = httpx.Client(base_url=url, timeout=60, trust_env=False)
        self.api = Api(self.http)


@contextmanager
def serving(database_url, *arguments, command="serve", module="tablescribe", log=None, **environment):
    """Runs `tablescribe serve` on a free port until the block ends. `log` is an open file for its log."""
    settings = {"TABLESCRIBE_DATABASE_URL": database_url, "TABLESCRIBE_ADMIN_KEY": ADMIN_KEY}
    settings |= {"TABLESCRIBE_LOG_LEVEL": "info" if log else "warning", **environment}
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TABLESCRIBE_")}
    process = subprocess.Popen(
        [sys.executable, "-m", module, command, "--port", "0", *arguments],
        cwd=ROOT,
        env=inherited | settings,
        stdout=subprocess.PIPE,
        stderr=log,
        text=True,
    )
    try:
        url = next(found[0] for line in process.stdout if (found := re.search(r"http://[^/\s]+", line)))
        # Only the browser is taught to find a name under `.test`.
        server = Server(process, re.sub(r"//[\w.]+\.test\b", "//127.0.0.1", url))
        with server.http:
            _wait_until_it_answers(server)
            yield server
    finally:
        process.terminate()
        process.wait(30)
        process.stdout.close()


def _wait_until_it_answers(server):
    deadline = time.monotonic() + STARTUP_SECONDS
    while time.monotonic() < deadline and server.process.poll() is None:
        with suppress(httpx.TransportError):
            server.http.get("/healthz")
            return
        time.sleep(0.05)
    raise RuntimeError("The server did not start.")
