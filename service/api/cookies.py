"""The cookie that holds a device's secret, and what keeps other sites from using it.

SameSite keeps it from other sites, but not from another port or subdomain of this one. So it counts only
beside an Authorization header, which no other origin's page can set, or where a GET has `?token=me`.
"""

from datetime import timedelta
from functools import partial

from flask import Request, Response, after_this_request, request

from tablescribe.domain.errors import Forbidden

LASTS = timedelta(days=400)
"""The longest that browsers allow."""
MARK = "tablescribe-signed-in"
"""It holds no secret. Pages read it, so that those who use plain links are spared a request."""


def secret(request: Request, site: str) -> str | None:
    return request.cookies.get(_name(site)) if _is_from_own_page(request) else None


def require_own_page() -> None:
    """Another site must not sign a visitor's browser in as somebody else, either."""
    if not _is_from_own_page(request):
        raise Forbidden(
            "request.origin", "Send the token in the Authorization header, from this site's pages."
        )


def give(device_secret: str, site: str) -> None:
    after_this_request(partial(_set, site, device_secret, LASTS))


def take_back(site: str) -> None:
    after_this_request(partial(_set, site, "", timedelta()))


def _is_from_own_page(request: Request) -> bool:
    is_asked_for = "Authorization" in request.headers or (request.method == "GET" and "token" in request.args)
    return is_asked_for and request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"


def _is_secure(site: str) -> bool:
    """A room's network has no HTTPS, and a browser would drop a Secure cookie there."""
    return site.startswith("https:")


def _name(site: str) -> str:
    return "__Host-tablescribe" if _is_secure(site) else "tablescribe"


def _set(site: str, value: str, lasts: timedelta, response: Response) -> Response:
    secure = _is_secure(site)
    response.set_cookie(_name(site), value, lasts, secure=secure, httponly=True, samesite="Strict")
    response.set_cookie(MARK, value and "1", lasts, secure=secure, samesite="Lax")
    return response
