"""Who may not use each route. A new route fails here until it has a row, unless it only reads a record."""

import re
from contextlib import closing
from io import BytesIO
from typing import NamedTuple

import pytest

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.callers import ADMIN_KEY, Api, ok
from tests.events import new_event
from tests.judged import FIRST_TRICK, dispute
from tests.members import join, token_in

KEY = {"key"}
OWNER = KEY | {"owner"}
JUDGES = OWNER | {"judge"}
OFFICIALS = JUDGES | {"scribe"}
PLAYERS = OWNER | {"scribe", "east"}
PARTIES = OFFICIALS | {"east"}
LINKS = PARTIES | {"spectator"}
AUTHORS = KEY | {"author"}
LEARNERS = AUTHORS | {"learner"}
MEMBER = {"a member"}
CREATORS = KEY | MEMBER
ORGANISERS = KEY | {"organiser"}
EVENT_JUDGES = ORGANISERS | {"event's judge"}
EVENT_LINKS = EVENT_JUDGES | {"entrant", "other entrant", "event's spectator"}
ANYONE = LINKS | LEARNERS | EVENT_LINKS | MEMBER | {"a sign-in link", "a device that was signed out"}
ANYONE |= {"no token", "another record's owner", "a revoked owner"}

RECORD = "/api/v1/records/{record_id}"
DISPUTE = f"{RECORD}/disputes/{{dispute_id}}"
EVENT = "/api/v1/events/{event_id}"
LESSON = "/api/v1/lessons/{lesson_id}"
STEP = {"text": "Lead a card.", "answer": "north play 9"}
GAME = "game: high-card\nseat: north\nseat: east\nchance deal north 1 9\nchance deal east 5 6"
SCRIPT = {
    "title": "Leading",
    "chapters": [{"title": "One", "viewpoint": "north", "game": GAME, "steps": [STEP]}],
}
CORRECTION = {"kind": "amend", "entry": 3, "text": "north play 1"}
RULING = {"remedies": [{"kind": "warning", "seat": "north"}], "reason": "Be quicker."}


class Only(NamedTuple):
    """Those who may use a route, and a body that it would accept from them."""

    callers: set[str]
    body: dict | None = None


ROWS = {
    "GET /metrics": Only(KEY),
    "GET /healthz": Only(ANYONE),
    "GET /api/v1/stream": Only(ANYONE),
    "GET /openapi.json": Only(ANYONE),
    "GET /api/v1/games": Only(ANYONE),
    "GET /api/v1/games/{game_id}": Only(ANYONE),
    "GET /api/v1/games/{game_id}/edition": Only(ANYONE),
    "GET /api/v1/signing-key": Only(ANYONE),
    "GET /api/v1/records": Only(ANYONE),
    "GET /api/v1/conflicts": Only(ANYONE),
    "GET /api/v1/conflicts/counts": Only(ANYONE),
    "GET /api/v1/score-sheets": Only(ANYONE),
    "POST /api/v1/score-sheets": Only(CREATORS, {"game": "Go", "players": [{"name": "Ada"}], "winners": [0]}),
    "POST /api/v1/game-merges": Only(KEY, {"name": "Go", "into": None}),
    "GET /api/v1/disputes": Only(ANYONE),
    "GET /api/v1/leaderboards": Only(ANYONE),
    "GET /api/v1/players/{name}": Only(ANYONE),
    "GET /api/v1/statistics": Only(ANYONE),
    "GET /api/v1/statistics/failures": Only(KEY),
    "POST /api/v1/merges": Only(KEY, {"name": "Ada", "into": None}),
    "POST /api/v1/records": Only(CREATORS, {"game": "go"}),
    "POST /api/v1/archives": Only(KEY, {}),
    "POST /api/v1/audits": Only(CREATORS, {"file": b"game: high-card"}),
    "GET /api/v1/results": Only(ANYONE),
    "GET /api/v1/players": Only(ANYONE),
    "GET /api/v1/formats": Only(ANYONE),
    "GET /api/v1/imports": Only(KEY),
    "POST /api/v1/imports": Only(KEY, {"file": b"Game,Winner\nAzul,Ada"}),
    "POST /api/v1/imports/{import_id}/withdraw": Only(KEY),
    f"PATCH {RECORD}": Only(OWNER, {"title": "Another"}),
    f"GET {RECORD}/links": Only(OWNER),
    f"POST {RECORD}/links": Only(OWNER),
    f"DELETE {RECORD}/links/{{link_id}}": Only(OWNER),
    f"POST {RECORD}/qr-code": Only(LINKS - KEY),
    f"POST {RECORD}/entries": Only(PARTIES, {"text": "note Hello."}),
    f"POST {RECORD}/entries/preview": Only({"scribe", "east"}, {"text": "east play 6"}),
    f"POST {RECORD}/withdraw": Only(OWNER),
    f"POST {RECORD}/restore": Only(OWNER),
    f"POST {RECORD}/seat": Only({"east"}, {"token": "a-token-of-my-own-making"}),
    f"DELETE {RECORD}/seat/other-links": Only(set()),
    f"POST {RECORD}/mix": Only({"east"}, {"randomness": "words"}),
    f"POST {RECORD}/sign-off": Only({"east"}),
    f"POST {RECORD}/start-dice": Only(JUDGES),
    f"POST {RECORD}/close": Only(JUDGES),
    f"POST {RECORD}/reopen": Only(JUDGES),
    f"POST {RECORD}/remove-name": Only(OWNER, {"seat": "north"}),
    f"POST {RECORD}/verify": Only(OFFICIALS),
    f"POST {RECORD}/corrections": Only(OFFICIALS, CORRECTION),
    f"POST {RECORD}/survey": Only(OFFICIALS, {"text": ""}),
    f"POST {RECORD}/corrections/preview": Only(OFFICIALS, CORRECTION),
    f"GET {RECORD}/take-back": Only(PLAYERS),
    f"POST {RECORD}/take-back": Only(PLAYERS, {"seat": "east"}),
    f"GET {RECORD}/audit": Only(OFFICIALS),
    f"POST {RECORD}/audit": Only(OFFICIALS, {"edition": ""}),
    f"POST {RECORD}/disputes": Only(PARTIES, {"entry": 3, "claim": "No."}),
    f"POST {DISPUTE}/statements": Only(PARTIES, {"text": "No."}),
    f"POST {DISPUTE}/appeals": Only(PARTIES, {"text": "No."}),
    f"POST {DISPUTE}/withdrawals": Only(PLAYERS, {"seat": "east"}),
    f"POST {DISPUTE}/proposals": Only(PLAYERS, {**RULING, "seats": ["east"]}),
    f"POST {DISPUTE}/agreements": Only(PLAYERS, {"proposal": 1, "seats": ["east"]}),
    f"POST {DISPUTE}/declines": Only(PLAYERS, {"seat": "east"}),
    f"POST {DISPUTE}/rulings": Only(JUDGES, RULING),
    f"POST {DISPUTE}/rulings/preview": Only(PARTIES, RULING),
    f"GET {DISPUTE}/desk": Only(OFFICIALS),
    f"POST {RECORD}/notes": Only(PARTIES, {"entry": 3, "text": "Hello."}),
    f"PUT {RECORD}/notes/{{note_id}}": Only(PARTIES, {"text": "Hello."}),
    f"DELETE {RECORD}/notes/{{note_id}}": Only(PARTIES),
    f"POST {RECORD}/photographs": Only(PARTIES),
    f"DELETE {RECORD}/photographs/{{photograph_id}}": Only(PARTIES),
    f"POST {RECORD}/hints": Only(PLAYERS, {"seat": "east"}),
    f"POST {RECORD}/hints/agreements": Only(PLAYERS),
    f"POST {RECORD}/review": Only(LINKS),
    f"POST {RECORD}/variations": Only(PARTIES, {"entry": 3}),
    f"POST {RECORD}/judge-call": Only(PLAYERS),
    f"DELETE {RECORD}/judge-call": Only(PLAYERS),
    "GET /api/v1/events": Only(ANYONE),
    "POST /api/v1/events": Only(CREATORS, {"name": "Night", "game": "go"}),
    "POST /api/v1/events/trf": Only(KEY, {"file": b"001    1      Ada"}),
    f"GET {EVENT}": Only(EVENT_LINKS),
    f"GET {EVENT}/standings": Only(EVENT_LINKS),
    f"GET {EVENT}/export": Only(EVENT_LINKS),
    f"GET {EVENT}/stream": Only(EVENT_LINKS),
    f"GET {EVENT}/rounds/{{n}}": Only(EVENT_LINKS),
    f"PATCH {EVENT}": Only(ORGANISERS, {"minutes": 40}),
    f"POST {EVENT}/evenings": Only(ORGANISERS, {"name": "Night", "game": "go"}),
    f"POST {EVENT}/links": Only(ORGANISERS),
    f"POST {EVENT}/entrants": Only(ORGANISERS, {"names": ["Zed"]}),
    f"PATCH {EVENT}/entrants/{{number}}": Only(ORGANISERS | {"entrant"}, {"withdrawn": True}),
    f"DELETE {EVENT}/entrants/{{number}}/name": Only(ORGANISERS | {"entrant"}),
    f"POST {EVENT}/entrants/{{number}}/substitute": Only(ORGANISERS, {"name": "Zed"}),
    f"POST {EVENT}/rounds": Only(ORGANISERS),
    f"DELETE {EVENT}/rounds/{{n}}": Only(ORGANISERS),
    f"POST {EVENT}/rounds/{{n}}/swaps": Only(ORGANISERS, {"players": [1, 2]}),
    f"POST {EVENT}/rounds/{{n}}/tables": Only(ORGANISERS, {"players": [1, 2]}),
    f"PUT {EVENT}/rounds/{{n}}/tables/{{table}}/result": Only(EVENT_JUDGES | {"entrant"}, {"drawn": True}),
    f"DELETE {EVENT}/rounds/{{n}}/tables/{{table}}/result": Only(EVENT_JUDGES | {"entrant"}),
    f"POST {EVENT}/clock": Only(EVENT_JUDGES, {"minutes": 40}),
    f"GET {EVENT}/queue": Only(EVENT_JUDGES),
    f"PATCH {EVENT}/calls/{{call}}": Only(EVENT_JUDGES, {"state": "done"}),
    f"POST {EVENT}/warnings": Only(EVENT_JUDGES, {"entrant": 1, "reason": "Slow."}),
    "GET /api/v1/lessons": Only(ANYONE),
    "POST /api/v1/lessons": Only(CREATORS, {"script": SCRIPT}),
    f"GET {LESSON}": Only(LEARNERS),
    f"POST {LESSON}/tries": Only(LEARNERS, {"chapter": 1, "step": 1, "line": "north play 1"}),
    f"GET {LESSON}/draft": Only(AUTHORS),
    f"GET {LESSON}/export": Only(AUTHORS),
    f"PUT {LESSON}": Only(AUTHORS, {"script": SCRIPT}),
    f"DELETE {LESSON}": Only(AUTHORS),
    f"POST {LESSON}/links": Only(AUTHORS),
    # These need a link and a cookie at once, but for a seat. tests/service/people has those who may.
    f"POST {RECORD}/keep": Only({"east"}, {"name": "Eve"}),
    f"POST {EVENT}/keep": Only({"entrant", "other entrant"}),
    f"POST {LESSON}/keep": Only(set()),
    "GET /api/v1/people": Only(CREATORS),
    "POST /api/v1/people": Only(CREATORS, {"name": "Ivy"}),
    "PATCH /api/v1/people/{person_id}": Only(KEY, {"name": "Ivy"}),
    "DELETE /api/v1/people/{person_id}": Only(KEY),
    "POST /api/v1/people/{person_id}/sign-in-links": Only(KEY, {"sign_out": True}),
    "GET /api/v1/sign-in": Only({"a sign-in link"}),
    "POST /api/v1/sign-in": Only({"a sign-in link"}),
    "POST /api/v1/recoveries": Only(ANYONE, {"address": "ada@example.org"}),
    "GET /api/v1/me": Only(MEMBER),
    "PATCH /api/v1/me": Only(MEMBER, {"wants_mail": True}),
    "DELETE /api/v1/me": Only(MEMBER),
    "PUT /api/v1/me/mail": Only(MEMBER, {"address": "ada@example.org"}),
    "DELETE /api/v1/me/mail": Only(MEMBER),
    "POST /api/v1/me/mail/code": Only(MEMBER, {"code": "ACDE-FHJK"}),
    "POST /api/v1/me/sign-in-links": Only(MEMBER),
    "DELETE /api/v1/me/devices/{device_id}": Only(MEMBER),
    "GET /api/v1/me/games": Only(MEMBER),
    "GET /api/v1/me/games/{record_id}": Only(MEMBER),
    "POST /api/v1/me/games/{record_id}/accept": Only(MEMBER),
    "POST /api/v1/me/games/{record_id}/decline": Only(MEMBER),
    "GET /api/v1/me/waiting": Only(MEMBER),
    "GET /api/v1/me/stream": Only(MEMBER),
}
SECRET_WORDS = "Zanzibar"


def routes():
    """Each route, and whether it is a page or its file, which hold no data."""
    for rule in create_app(None).url_map.iter_rules():
        path = re.sub(r"<(?:[^>]+:)?(\w+)>", r"{\1}", rule.rule)
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            is_page = rule.endpoint.startswith(("pages.", "static")) and method == "GET"
            yield f"{method} {path}", is_page


ROUTES = dict(routes())


def row_for(route):
    if route in ROWS:
        return ROWS[route]
    if ROUTES[route]:
        return Only(ANYONE)
    assert route.startswith(f"GET {RECORD}"), f"Add a row to ROWS that says who may use {route}."
    return Only(LINKS)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('permissions')}/db"
    with closing(Tablescribe(Settings(url, admin_key=ADMIN_KEY, exposed=True))) as app:
        yield app


@pytest.fixture(scope="module")
def api(app):
    return Api(create_app(app).test_client(use_cookies=False))


class Scene:
    """A private game in progress with a dispute, a private lesson and event, and everyone who might call."""

    def __init__(self, api):
        seats = [{"id": "north", "player": SECRET_WORDS}, {"id": "east"}]
        record = api.create(game="high-card", seats=seats, title=SECRET_WORDS, referee="flag", chance="table")
        record.enter(FIRST_TRICK)
        dispute(record, 3, claim=SECRET_WORDS)
        revoked, spare, *_ = ok(record.post("/links", "owner"), 201)["links"]
        ok(record.call("delete", f"/links/{revoked['id']}", "owner"))
        script = SCRIPT | {"summary": SECRET_WORDS}
        lesson = ok(api.call("post", "/lessons", ADMIN_KEY, json={"script": script}), 201)
        member = join(api, f"Member {record.id}")
        gone = member.other_device()
        ok(member.call("delete", f"/me/devices/{gone.device_id}"))
        event = new_event(api, name=SECRET_WORDS)
        event.pair()
        self.api, self.record = api, record
        self.cookies = {"a member": member.cookie, "a device that was signed out": gone.cookie}
        self.tokens = record.tokens | {
            "key": ADMIN_KEY,
            "author": lesson["edit"]["token"],
            "learner": lesson["learn"]["token"],
            "organiser": event.tokens["organiser"],
            "event's judge": event.tokens["judge"],
            "event's spectator": event.tokens["spectator"],
            "entrant": event.tokens["Ada"],
            "other entrant": event.tokens["Bea"],
            "no token": None,
            "a sign-in link": token_in(ok(member.call("post", "/me/sign-in-links"), 201)["url"]),
            **dict.fromkeys(self.cookies, "me"),
            "another record's owner": api.high_card().tokens["owner"],
            "a revoked owner": revoked["token"],
        }
        self.places = {
            "record_id": record.id,
            "lesson_id": lesson["id"],
            "event_id": event.id,
            "link_id": spare["id"],
            "import_id": record.id,
            "game_id": "high-card",
            "person_id": member.id,
        }

    def call(self, route, caller, headers=()):
        method, path = route.split()
        path = re.sub(r"{(\w+)}", lambda found: self.places.get(found[1], "1"), path)
        body, token = row_for(route).body or {}, self.tokens[caller]
        files = {name: (BytesIO(data), name) for name, data in body.items() if isinstance(data, bytes)}
        content = {"data": files} if files else {"json": body} if method != "GET" else {}
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        headers |= {"Cookie": self.cookies[caller]} if caller in self.cookies else {}
        return self.api.client.open(path, method=method, headers=headers, **content)


def stored(app):
    links = app.database.query("SELECT count(*), sum(revoked) FROM tablescribe_links")
    people = [app.database.query(f"SELECT * FROM tablescribe_{table}") for table in ("people", "passes")]
    return app.database.events.max_notification_id(), (links, people)


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_turns_away_all_but_those_in_its_row(app, api, route):
    scene, allowed = Scene(api), row_for(route).callers
    before = stored(app)
    for caller in sorted(ANYONE - allowed):
        response = scene.call(route, caller)
        assert response.status_code in (401, 403), (caller, response.text)
        assert SECRET_WORDS not in response.text
    assert stored(app) == before

    for caller in sorted(allowed):
        response = scene.call(route, caller)
        assert response.status_code not in (401, 403, 500), (caller, response.text)
        holders = LEARNERS if LESSON in route else EVENT_LINKS if EVENT in route else LINKS
        assert caller in holders or SECRET_WORDS not in response.text


@pytest.mark.parametrize("route", [route for route in ROUTES if RECORD in route])
def test_listing_a_record_lets_a_stranger_do_no_more_than_a_spectator(app, api, route):
    scene = Scene(api)
    ok(scene.record.call("patch", "", "owner", json={"listed": True, "title": "", "players": {"north": ""}}))
    before, status = stored(app), scene.call(route, "no token").status_code
    ok(scene.record.call("patch", "", "owner", json={"listed": False}))
    assert status in (401, 403) or "spectator" in row_for(route).callers
    assert stored(app) == (before[0] + 1, before[1])


def test_every_row_is_of_a_route_that_exists():
    assert ROWS.keys() <= ROUTES.keys()
