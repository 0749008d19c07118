"""Keeps other web sites from using a visitor's browser against this server."""

from urllib.parse import urlsplit

from flask import Flask, Request, Response, request

from tablescribe.domain.errors import Forbidden
from tablescribe.service.api.context import tablescribe
from tablescribe.service.settings import LOOPBACK, Settings

CONTENT_POLICY = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'"


def install(app: Flask) -> None:
    app.before_request(lambda: check_host_and_origin(request, tablescribe().settings))
    app.after_request(_add_headers)


def check_host_and_origin(request: Request, settings: Settings) -> None:
    public = urlsplit(settings.public_url)
    # A loopback server that answered to any name could be reached through DNS rebinding.
    if not settings.exposed and _hostname(request.host) not in (*LOOPBACK, public.hostname or "localhost"):
        raise Forbidden(
            "request.host", "This server does not answer to that name. Set TABLESCRIBE_PUBLIC_URL."
        )
    origin = request.headers.get("Origin")
    if origin and origin.partition("://")[2] not in (request.host, public.netloc or request.host):
        raise Forbidden("request.origin", "Pages on other sites may not call this server.")


def _hostname(host: str) -> str:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return name.lower()


def _add_headers(response: Response) -> Response:
    headers = response.headers
    headers["X-Content-Type-Options"] = "nosniff"
    if response.mimetype == "text/html":
        headers.setdefault("Content-Security-Policy", f"{CONTENT_POLICY}; frame-ancestors 'self'")
        headers["Referrer-Policy"] = "no-referrer"
    if b"token" in request.query_string and request.args.get("token", "").partition(":")[0] == "me":
        # Over plain HTTP a browser does not say who asks, so it is told not to show this to another origin.
        headers["Cross-Origin-Resource-Policy"] = "same-origin"
    headers.setdefault("Cache-Control", "no-store")
    return response
