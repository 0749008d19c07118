"""The web pages. They are static files; all that they show comes from the API."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory

from service.api.context import tablescribe

WEB = Path(__file__).parent.parent / "web"
PAGES = {
    "/": "index.html",
    "/records/<uuid:record_id>": "record.html",
    "/docs": "docs.html",
}

blueprint = Blueprint("pages", __name__)


def _page(file: str, **_: object) -> Response:
    return send_from_directory(WEB, file)


for _rule, _file in PAGES.items():
    blueprint.add_url_rule(_rule, _file.removesuffix(".html"), _page, defaults={"file": _file})


@blueprint.get("/healthz")
def health() -> dict[str, object]:
    tablescribe().database.events.max_notification_id()
    return {"status": "ok"}
