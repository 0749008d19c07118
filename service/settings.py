"""Settings, all of which come from the environment so that worker processes inherit them."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

from platformdirs import user_data_path

from tablescribe.domain.errors import Malformed
from tablescribe.domain.wording import listed, quoted

LOOPBACK = ("127.0.0.1", "localhost", "::1")
DEFAULT_PORT = 8000
LONGEST_THINK_MS = 10_000
LOG_LEVELS = ("info", "warning", "error")
MAIL_SCHEMES = {"smtp": ("none", 25), "smtp+starttls": ("starttls", 587), "smtps": ("tls", 465)}
_SENDER = re.compile(r"[\w.+-]+@[\w.-]+|[^<>@,;\r\n]*<[\w.+-]+@[\w.-]+>", re.ASCII)


@dataclass(frozen=True)
class MailServer:
    """Nothing is mailed until it has waited `wait_seconds`, nor to anyone twice within `gap_seconds`."""

    host: str
    port: int
    sender: str
    security: str = "none"
    user: str = ""
    password: str = field(default="", repr=False)
    wait_seconds: int = 120
    gap_seconds: int = 1_800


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
    think_ms: int = 400
    mail: MailServer | None = None
    listening_at: str = f"http://{LOOPBACK[0]}:{DEFAULT_PORT}"

    @property
    def site(self) -> str:
        """The address in whatever is sent outside. A request's own could have been forged."""
        return self.public_url or self.listening_at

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
            mail=_mail_server(environ),
            listening_at=environ.get("_TABLESCRIBE_LISTENING_AT", cls.listening_at),
        )


def missing_extra(server: str, extra: str) -> Malformed:
    text = f"The driver for {server} is not installed. In Tablescribe's folder, run: pip install '.[{extra}]'"
    return Malformed("settings.driver", text)


def _number(environ: Mapping[str, str], name: str, default: int) -> int:
    text = environ.get(name, "").strip()
    if text and not (text.isdecimal() and len(text) < 10):
        raise Malformed("settings.number", f"{name} must be a whole number, not {quoted(text)}.")
    return int(text or default)


def _mail_server(environ: Mapping[str, str]) -> MailServer | None:
    if not (text := environ.get("TABLESCRIBE_SMTP_URL", "").strip()):
        return None
    try:
        url = urlsplit(text)
        security, usual_port = MAIL_SCHEMES[url.scheme]
        host, port = url.hostname, url.port or usual_port
    except (KeyError, ValueError):
        host = None
    if not host:
        forms = listed((f"{scheme}://" for scheme in MAIL_SCHEMES), "or")
        raise Malformed(
            "settings.mail", f"TABLESCRIBE_SMTP_URL is {forms}, then [USER:PASSWORD@]HOST[:PORT]."
        )
    if url.password and security == "none" and host not in LOOPBACK:
        advice = "Begin TABLESCRIBE_SMTP_URL with smtp+starttls:// or smtps://."
        raise Malformed("settings.mail", f"The mail server's password would be sent in the clear. {advice}")
    if not _SENDER.fullmatch(sender := environ.get("TABLESCRIBE_MAIL_FROM", "").strip()):
        raise Malformed("settings.mail", "Mail needs TABLESCRIBE_MAIL_FROM, such as: Club <club@example.org>")
    wait = _number(environ, "TABLESCRIBE_MAIL_WAIT_SECONDS", MailServer.wait_seconds)
    gap = _number(environ, "TABLESCRIBE_MAIL_GAP_SECONDS", MailServer.gap_seconds)
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return MailServer(host, port, sender, security, user, password, wait, gap)


def _log_level(name: str) -> str:
    if name not in LOG_LEVELS:
        raise Malformed("settings.log-level", f"TABLESCRIBE_LOG_LEVEL must be {listed(LOG_LEVELS, 'or')}.")
    return name
