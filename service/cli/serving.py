"""Commands that run the server."""

import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from secrets import token_urlsafe
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import click

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.domain.referee.plugins import plugin_faults
from tablescribe.replays.formats.registry import format_faults
from tablescribe.service.cli.terminal import application, say, with_progress
from tablescribe.service.settings import DEFAULT_PORT, LOOPBACK, Settings

SHUTDOWN_SECONDS = 8
PORT = click.IntRange(0, 65535)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=PORT, default=DEFAULT_PORT, show_default=True, help="0 takes any free port.")
@click.option("--workers", type=click.IntRange(1, 64), default=1, show_default=True)
@click.option("--lan", is_flag=True, help="Listen on the room's network, and print a link for phones.")
def serve(host: str, port: int, workers: int, lan: bool) -> None:
    """Run the service."""
    host = "0.0.0.0" if lan else host
    port = _claimed(host, port)
    _try_the_settings()
    site = _site(host, port)
    if lan:
        os.environ.setdefault("TABLESCRIBE_PUBLIC_URL", site)
    say(f"Tablescribe is at {site}/")
    if not os.environ.get("TABLESCRIBE_ADMIN_KEY"):
        os.environ["TABLESCRIBE_ADMIN_KEY"] = key = token_urlsafe(24)
        say(f"To see and manage every record until it stops, open {site}/#key={key}")
    _run(host, port, workers)


@click.command()
@click.option("--port", type=PORT, help=f"[default: {DEFAULT_PORT}, or any free port]")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
def demo(port: int | None, browser: bool) -> None:
    """Load the example games into a scratch database, serve them and open the browser."""
    from tablescribe.service import examples

    host = LOOPBACK[0]
    try:
        port = _claimed(host, DEFAULT_PORT if port is None else port)
    except Conflict:
        if port is not None:
            raise
        port = _claimed(host, 0)
    with TemporaryDirectory(prefix="tablescribe-demo-", ignore_cleanup_errors=True) as folder:
        os.environ["TABLESCRIBE_DATABASE_URL"] = f"sqlite:///{Path(folder) / 'demo.sqlite3'}"
        os.environ["TABLESCRIBE_ADMIN_KEY"] = key = token_urlsafe(24)
        os.environ.setdefault("TABLESCRIBE_LOG_LEVEL", "warning")
        for outside in ("TABLESCRIBE_REDIS_URL", "TABLESCRIBE_SMTP_URL"):
            os.environ.pop(outside, None)
        with application() as app:
            for load in with_progress(examples.loaders(), "Loading the examples"):
                say(f"Stored {load(app)}")
        url = f"{_site(host, port)}/#key={key}"
        say(f"\nThe demo is at {url}\nNothing that you do in it is kept. Stop it with Ctrl+C.", bold=True)
        if browser:
            threading.Timer(1.5, webbrowser.open, [url]).start()
        _run(host, port, workers=1)


def _try_the_settings() -> None:
    """A bad setting is reported once and plainly, and not by each worker as it fails to start."""
    from tablescribe.service.live.relay import Relay

    with application() as app:
        if urlsplit(app.settings.public_url).path:
            text = "TABLESCRIBE_PUBLIC_URL cannot have a path. Give the site a host name or port of its own."
            raise Malformed("settings.public-url", text)
        if app.settings.redis_url:
            Relay(app.settings.redis_url)


def _claimed(host: str, port: int) -> int:
    """Fails clearly, before anything is announced, if the address cannot be had."""
    try:
        with socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        advice = " Choose another with --port." if error.errno == errno.EADDRINUSE else ""
        raise Conflict(
            "serve.address", f"Cannot listen on {host}, port {port}: {error.strerror}.{advice}"
        ) from None


def _site(host: str, port: int) -> str:
    name = _address_on_the_network() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return os.environ.get("TABLESCRIBE_PUBLIC_URL", "").rstrip("/") or f"http://{name}:{port}"


def _address_on_the_network() -> str:
    import ifaddr

    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in addresses if not address.startswith(("127.", "169.254."))]
    # Home and venue networks are mostly 192.168 or 10; 172 is mostly a container bridge.
    return min(
        usable, key=lambda one: (not one.startswith("192.168."), one.startswith("172.")), default="127.0.0.1"
    )


def _run(host: str, port: int, workers: int) -> None:
    import uvicorn

    from tablescribe.service.monitoring import logs
    from tablescribe.service.server.connection import Connection

    for fault in (*plugin_faults(), *format_faults()):
        say(f"warning: {fault}", err=True)
    os.environ["_TABLESCRIBE_EXPOSED"] = "0" if host in LOOPBACK else "1"
    os.environ["_TABLESCRIBE_LISTENING_AT"] = _site(host, port)
    logs.start(Settings.from_environment().log_level)
    _allow_many_connections()
    # Having shut down, uvicorn raises the signal again. By default that would skip all cleaning up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as cleanup:
        if workers > 1:
            folder = cleanup.enter_context(TemporaryDirectory(prefix="tablescribe-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        uvicorn.run(
            "tablescribe.service.server.front:create_front",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            http=Connection,
            ws="none",
            # uvicorn's own access log would print the tokens in query strings.
            access_log=False,
            log_config=None,
            log_level="warning",
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )


def _allow_many_connections() -> None:
    """Each stream is an open file, and many systems start a process with room for only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * Settings.from_environment().max_streams + 1_024
        with suppress(ValueError, OSError):
            room = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, room), ceiling))
