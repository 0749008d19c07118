"""Settings, all of which come from the environment so that worker processes inherit them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from platformdirs import user_data_path

from tablescribe.domain.errors import Malformed
from tablescribe.domain.wording import listed, quoted

LOOPBACK = ("127.0.0.1", "localhost", "::1")
DEFAULT_PORT = 8000
LONGEST_THINK_MS = 10_000
LOG_LEVELS = ("info", "warning", "error")


@dataclass(frozen=True)
class Settings:
    """`exposed` means that the server listens beyond loopback."""

    database_url: str
    public_url: str = ""
    admin_key: str = ""
    exposed: bool = False
    signing_key: str = ""
    redis_url: str = ""
    requests_per_second: int = 5_000
    max_streams: int = 5_000
    log_level: str = "info"
    work_processes: int = min(os.cpu_count() or 1, 4)
    think_ms: int = 600

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> Self:
        default_database = f"sqlite:///{user_data_path('tablescribe') / 'tablescribe.sqlite3'}"
        return cls(
            database_url=environ.get("TABLESCRIBE_DATABASE_URL") or default_database,
            public_url=environ.get("TABLESCRIBE_PUBLIC_URL", "").rstrip("/"),
            admin_key=environ.get("TABLESCRIBE_ADMIN_KEY", ""),
            signing_key=environ.get("TABLESCRIBE_SIGNING_KEY", ""),
            exposed=environ.get("_TABLESCRIBE_EXPOSED") == "1",
            redis_url=environ.get("TABLESCRIBE_REDIS_URL", ""),
            requests_per_second=_number(environ, "TABLESCRIBE_REQUESTS_PER_SECOND", cls.requests_per_second),
            max_streams=_number(environ, "TABLESCRIBE_MAX_STREAMS", cls.max_streams),
            work_processes=max(_number(environ, "TABLESCRIBE_WORK_PROCESSES", cls.work_processes), 1),
            think_ms=min(_number(environ, "TABLESCRIBE_THINK_MS", cls.think_ms), LONGEST_THINK_MS),
            log_level=_log_level(environ.get("TABLESCRIBE_LOG_LEVEL", "").strip().lower() or cls.log_level),
        )


def missing_extra(server: str, extra: str) -> Malformed:
    text = f"The driver for {server} is not installed. In Tablescribe's folder, run: pip install '.[{extra}]'"
    return Malformed("settings.driver", text)


def _number(environ: Mapping[str, str], name: str, default: int) -> int:
    text = environ.get(name, "").strip()
    if text and not (text.isdecimal() and len(text) < 10):
        raise Malformed("settings.number", f"{name} must be a whole number, not {quoted(text)}.")
    return int(text or default)


def _log_level(name: str) -> str:
    if name not in LOG_LEVELS:
        raise Malformed("settings.log-level", f"TABLESCRIBE_LOG_LEVEL must be {listed(LOG_LEVELS, 'or')}.")
    return name
