"""Warns of query parameters that a route does not know. Programs written for 0.1.0 may send some."""

from flask import Flask, Response, current_app, request
from msgspec import json

from tablescribe.domain.wording import listed, quoted

MOST_NAMED = 5


def install(app: Flask) -> None:
    app.after_request(_warn)


def _warn(response: Response) -> Response:
    if not (request.query_string and request.endpoint and request.path.startswith("/api/")):
        return response
    known = {"token", *getattr(current_app.view_functions[request.endpoint], "query_names", ())}
    if unknown := [quoted(name) for name in request.args if name not in known][:MOST_NAMED]:
        text = f"This route takes {listed(sorted(known))}, so it ignored {listed(unknown)}."
        response.headers["Warning"] = f"299 - {json.encode(ascii(text)[1:-1]).decode()}"
    return response
