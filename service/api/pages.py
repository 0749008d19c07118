"""The web pages. They share one empty document; all that they show comes from the API."""

from http import HTTPStatus

from flask import Blueprint, Response, render_template, request, send_from_directory

from tablescribe.service.api.context import tablescribe
from tablescribe.service.api.guard import CONTENT_POLICY
from tablescribe.service.assets import STYLESHEETS, WEB, drawn_boards

PAGES = {
    "/": "home",
    "/docs": "docs",
    "/me": "me",
    "/me/settings": "settings",
    "/join": "join",
    "/people": "members",
    "/new": "new",
    "/sheet": "sheet",
    "/leaderboards": "leaderboards",
    "/players": "players",
    "/players/<path:player>": "player",
    "/lessons": "lessons",
    "/lessons/<uuid:lesson_id>": "lesson",
    "/lessons/<uuid:lesson_id>/edit": "lesson-editor",
    "/events": "events",
    "/events/<uuid:event_id>": "event",
    **{
        f"/events/<uuid:event_id>/{part}": f"event-{part}"
        for part in ("tables", "standings", "players", "judge", "links", "projector")
    },
    "/conflicts": "conflicts",
    "/disputes": "precedents",
    "/records/<uuid:record_id>": "replay",
    "/records/<uuid:record_id>/play": "play",
    "/records/<uuid:record_id>/review": "review",
    "/records/<uuid:record_id>/links": "links",
    "/records/<uuid:record_id>/scoreboard": "scoreboard",
    "/records/<uuid:record_id>/conflicts": "record-conflicts",
    "/records/<uuid:record_id>/disputes": "disputes",
    "/records/<uuid:record_id>/disputes/<int:dispute_id>": "dispute",
    "/records/<uuid:record_id>/audit": "audit",
    "/records/<uuid:record_id>/proof": "proof",
}
"""Each page is the module of that name in web/pages, with the stylesheet beside it if there is one."""
EMBEDDABLE = ("replay", "lesson")
"""The pages that any site may frame, with `?embed`. None of them may offer to change anything there."""

blueprint = Blueprint("pages", __name__, template_folder=WEB)


def page(name: str, **_: object) -> Response:
    stylesheets = [f"styles/{sheet}.css" for sheet in STYLESHEETS]
    if (WEB / "pages" / f"{name}.css").exists():
        stylesheets.append(f"pages/{name}.css")
    boards = drawn_boards()
    response = Response(render_template("page.html", name=name, stylesheets=stylesheets, boards=boards))
    if name in EMBEDDABLE and "embed" in request.args:
        response.headers["Content-Security-Policy"] = CONTENT_POLICY
    return response


for _rule, _name in PAGES.items():
    blueprint.add_url_rule(_rule, _name, page, defaults={"name": _name})


@blueprint.get("/offline.js")
def service_worker() -> Response:
    """A service worker can serve only the pages below its own address."""
    return send_from_directory(WEB, "play/offline.js")


@blueprint.after_app_request
def _explain_a_missing_page(response: Response) -> Response:
    """A person who mistypes an address gets a page, and a program still gets a problem."""
    is_missing = response.status_code == HTTPStatus.NOT_FOUND and not request.path.startswith("/api/")
    if is_missing and "text/html" in request.accept_mimetypes.values():
        response.set_data(page("missing").get_data())
        response.mimetype = "text/html"
    return response


@blueprint.get("/healthz")
def health() -> dict[str, object]:
    return {"status": "ok", "projections": tablescribe().statistics.health()}
