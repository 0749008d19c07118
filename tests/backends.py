"""Private PostgreSQL and Redis servers on free loopback ports. Without one, a test is skipped."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import pytest

STARTUP_SECONDS = 60


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(attempt, *tolerated, seconds=STARTUP_SECONDS):
    """Repeats `attempt` until it gives something true without raising one of the tolerated errors."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(*tolerated):
            if result := attempt():
                return result
        time.sleep(0.03)
    result = attempt()
    assert result, f"It did not happen within {seconds} seconds."
    return result


def _program(name, *other_folders):
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, other_folders)])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed.")


class Postgres:
    def __init__(self, durable=True):
        self._psycopg = pytest.importorskip("psycopg")
        initdb = _program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
        self.port, self._folder = free_port(), tempfile.mkdtemp(prefix="tablescribe-postgres-")
        self._how = {"cwd": self._folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        # PostgreSQL refuses to run as root.
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            shutil.chown(self._folder, "postgres")
            self._how["user"] = "postgres"
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([initdb, *options, self._folder], check=True, **self._how)
        self._command = [Path(initdb).with_name("postgres"), "-D", self._folder, "-p", str(self.port)]
        self._command += ["-h", "127.0.0.1", "-k", "", *([] if durable else ["-F", "--full_page_writes=off"])]
        self.start()

    def url(self, name="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def start(self):
        self._process = subprocess.Popen(self._command, **self._how)
        eventually(lambda: self._run("SELECT 1"), self._psycopg.OperationalError)

    def stop(self):
        """As in a crash: nothing is flushed, and the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(STARTUP_SECONDS)

    @contextmanager
    def paused(self):
        pid = self._process.pid
        os.kill(pid, signal.SIGSTOP)
        family = [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]
        try:
            for one in family:
                os.kill(one, signal.SIGSTOP)
            yield
        finally:
            for one in family:
                os.kill(one, signal.SIGCONT)

    @contextmanager
    def pooled(self, url):
        """That database's URL through PgBouncer, which deals connections out for each transaction."""
        port, settings = free_port(), Path(self._folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=postgres\n[pgbouncer]\nauth_type = any\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\npool_mode = transaction\n"
            "server_round_robin = 1\nserver_reset_query_always = 1\n"
        )
        pooled = url.replace(f":{self.port}/", f":{port}/")
        with subprocess.Popen([_program("pgbouncer", "/usr/sbin"), settings], **self._how) as pooler:
            try:
                eventually(lambda: self._psycopg.connect(pooled), self._psycopg.OperationalError).close()
                yield pooled
            finally:
                pooler.kill()

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)

    @contextmanager
    def database(self, like="template1"):
        """The URL of a new database: an empty one, or a copy of the one at the URL `like`."""
        name = f"test_{uuid4().hex}"
        self._run(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        yield self.url(name)
        self._run(f"DROP DATABASE {name} WITH (FORCE)")

    def _run(self, sql):
        with self._psycopg.connect(self.url(), autocommit=True) as connection:
            return connection.execute(sql).statusmessage


class Redis:
    def __init__(self):
        self._redis = pytest.importorskip("redis")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._command = [_program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self.start()

    def start(self):
        self.process = subprocess.Popen([*self._command, "--save", ""], stdout=subprocess.DEVNULL)
        with self._redis.Redis.from_url(self.url) as client:
            eventually(client.ping, self._redis.ConnectionError)

    def close(self):
        self.process.kill()
        self.process.wait(STARTUP_SECONDS)
