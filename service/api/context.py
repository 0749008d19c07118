"""What a route needs from the request in progress. Nothing below the API reads these globals."""

from typing import Any
from urllib.parse import unquote
from uuid import UUID

from flask import Request, current_app, request

from tablescribe.domain.errors import Malformed, Unauthorized
from tablescribe.domain.record.history import History
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.service.api import cookies, weighing
from tablescribe.service.app.access import Link, SignIn
from tablescribe.service.app.application import Retryable, Tablescribe
from tablescribe.service.app.claims import Person, Visitor
from tablescribe.service.app.judging import Clerk
from tablescribe.service.settings import Settings

MAX_KEY_CHARACTERS = 200


def tablescribe() -> Tablescribe:
    app: Tablescribe = current_app.extensions["tablescribe"]
    return app


def token() -> str | None:
    return token_in(request, tablescribe().settings)


def token_in(request: Request, settings: Settings) -> str | None:
    """The caller's. In place of `me` or `me:LINK`, it is one that stands for the device in the cookie."""
    given = _given_token(request)
    word, _, link = (given or "").partition(":")
    if word != "me":
        return given
    return SignIn(cookies.secret(request, _site_url(request, settings)) or "none", unquote(link)).token


def device_secret() -> str | None:
    return cookies.secret(request, site_url())


def visitor() -> Visitor | None:
    """Whoever is signed in on the calling device, whichever link or key the request is made by."""
    secret = device_secret()
    return tablescribe().people.visitor(secret and SignIn(secret).token)


def person() -> Person | None:
    return found.person if (found := visitor()) else None


def signed_in() -> Visitor:
    return tablescribe().people.require_visitor(token())


def _given_token(request: Request) -> str | None:
    """From the header; or from the query, for a browser's streams and downloads, which can set none."""
    if header := request.headers.get("Authorization"):
        scheme, _, value = header.partition(" ")
        if scheme.lower() != "bearer":
            raise Unauthorized("token.scheme", "Send the token as `Authorization: Bearer TOKEN`.")
        return value.strip()
    return request.args.get("token")


def opened(record_id: UUID) -> tuple[History, Link]:
    history, link = tablescribe().open(record_id, token())
    weighing.weigh(history.record)
    return history, link


def viewing(record_id: UUID, query: dict[str, Any]) -> tuple[History, Viewpoint]:
    """The history and viewpoint that a query asks for, if the caller may have them."""
    history, link = opened(record_id)
    then = history.as_of(query["version"]) if query.get("version") else history
    return then, tablescribe().look(history, link, query["viewpoint"])


def clerk_for(record_id: UUID) -> Clerk:
    return Clerk(tablescribe(), *opened(record_id))


def is_admin() -> bool:
    return tablescribe().links.is_admin(token())


def require_may_create() -> None:
    if not visitor():
        tablescribe().require_may_create(token())


def require_may_import() -> None:
    """A file can bring thousands of results under any names, so being a member is not enough."""
    tablescribe().require_trusted(token(), "importing needs")


def idempotency_key(request: Request = request) -> str:
    key = request.headers.get("Idempotency-Key", "")
    if len(key) > MAX_KEY_CHARACTERS:
        raise Malformed("request.key", f"An Idempotency-Key holds at most {MAX_KEY_CHARACTERS} characters.")
    return key


def retryable(link: Link, request: Request = request) -> Retryable | None:
    key = idempotency_key(request)
    return Retryable(f"{link.id} {key}", request.path.encode() + request.get_data()) if key else None


def site_url() -> str:
    return _site_url(request, tablescribe().settings)


def _site_url(request: Request, settings: Settings) -> str:
    return settings.public_url or request.host_url.rstrip("/")
