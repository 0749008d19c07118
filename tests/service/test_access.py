from contextlib import closing
from uuid import UUID, uuid4

import pytest

from tablescribe.domain.record.events import SecretsSeen
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.callers import ADMIN_KEY, Api, ok, problem


def looks(app, record):
    events = (recorded.event for recorded in app.store.history(UUID(record.id)).events())
    return [
        (event.by.partition(".")[0], event.viewpoint) for event in events if isinstance(event, SecretsSeen)
    ]


def test_a_record_is_private_unless_listed(api):
    private, listed = api.high_card(), api.high_card(listed=True)
    assert problem(private.call("get", "", None)) == (401, "token.missing")
    assert listed.get(by=None)["you"]["viewpoints"] == ["public"]
    assert [record["id"] for record in ok(api.call("get", "/records"))["records"]] == [listed.id]


def test_a_token_opens_only_its_own_record(api):
    one, other = api.high_card(), api.high_card()
    assert problem(api.call("get", f"/records/{one.id}", other.tokens["owner"])) == (401, "token.invalid")
    assert problem(api.call("get", f"/records/{uuid4()}", ADMIN_KEY)) == (404, "record.unknown")


def test_tokens_are_stored_only_as_hashes(app, api):
    record = api.high_card()
    stored = str(app.database.query("SELECT * FROM tablescribe_links"))
    assert record.created["links"][0]["id"] in stored
    assert not any(token in stored for token in record.tokens.values())


def test_a_revoked_link_stops_working_and_a_fresh_one_works(api):
    record = api.high_card()
    ok(record.call("delete", f"/links/{record.get(by='north')['you']['link']}", "owner"))
    assert problem(record.call("get", "", "north")) == (401, "token.invalid")
    fresh = next(link for link in ok(record.post("/links", "owner"), 201)["links"] if link["seat"] == "north")
    assert ok(api.call("get", f"/records/{record.id}", fresh["token"]))["you"]["seats"] == ["north"]


@pytest.mark.parametrize("route", ["frames/2", "frames", "entries", "questions", "export", "stream"])
@pytest.mark.parametrize(("by", "viewpoint"), [("north", "east"), ("north", "all"), ("spectator", "north")])
def test_a_link_cannot_take_a_viewpoint_that_is_not_its_own(api, route, by, viewpoint):
    assert problem(api.high_card().call("get", f"/{route}?as={viewpoint}", by)) == (403, "link.viewpoint")


@pytest.mark.parametrize(
    ("by", "text"),
    [
        ("north", "east play 1"),
        ("north", "check east-hand 1 2"),
        ("north", "set points north 9"),
        ("judge", "north play 1"),
        ("spectator", "note Hello"),
    ],
)
def test_a_link_enters_only_what_its_role_may(api, by, text):
    record = api.high_card()
    before = record.version
    assert record.post("/entries", by, text=text).status_code == 403
    assert record.version == before


def test_a_judges_look_at_secrets_is_recorded_once_a_position(app, api):
    record = api.high_card()
    record.get("/frames/2", by="judge")
    assert looks(app, record) == []
    record.get("/frames/2?as=all", by="judge")
    record.get("/frames/1?as=all", by="judge")
    assert looks(app, record) == [("judge", "all")]
    for seat in ("north", "east"):
        record.enter(record.get("/questions", by=seat)["legal"][0]["line"], by=seat)
    record.get("/frames/2?as=east", by="owner")
    record.get("/frames/2?as=all", by="judge")
    assert looks(app, record) == [("judge", "all"), ("owner", "east"), ("judge", "all")]


def test_a_closed_record_opens_every_viewpoint_and_takes_no_entry(api):
    header = "game: high-card\nseat: north\nseat: east\n"
    record = api.create(text=f"{header}chance deal north 9 2\nchance deal east 5 4\nset winner east")
    assert record.get("/entries", by="spectator")["entries"][0]["line"] == "chance deal north 9 2"
    assert problem(record.post("/entries", "scribe", text="note Late")) == (409, "record.closed")


def test_other_sites_and_names_are_turned_away(api):
    assert problem(api.call("get", "/games", headers={"Host": "other.example"})) == (403, "request.host")
    assert problem(api.call("get", "/games", headers={"Origin": "http://x.example"})) == (
        403,
        "request.origin",
    )
    assert ok(api.call("get", "/games", headers={"Origin": "http://localhost"}))["games"]


def test_on_a_network_creating_a_record_needs_the_key(database_url):
    with closing(Tablescribe(Settings(database_url, admin_key=ADMIN_KEY, exposed=True))) as app:
        api = Api(create_app(app).test_client())
        assert problem(api.call("post", "/records", json={"game": "high-card"})) == (401, "key.needed")
        assert api.high_card().get()["you"]["role"] == "owner"


def test_a_look_at_one_seat_does_not_cover_another_nor_an_answer_sealed_since(app, api):
    record = api.high_card()
    for viewpoint in ("north", "east", "north", "all", "east"):
        record.get(f"/questions?as={viewpoint}", by="judge")
    assert [seen for _, seen in looks(app, record)] == ["north", "east", "all"]
    record.enter(record.get("/questions", by="north")["legal"][0]["line"], by="north")
    record.get("/questions?as=north", by="judge")
    assert looks(app, record)[3:] == [("judge", "north")]
