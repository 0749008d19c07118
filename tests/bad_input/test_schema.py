"""schemathesis calls every operation of /openapi.json, with real ids and tokens, on both databases."""

import json
import re
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace
from typing import NamedTuple
from uuid import uuid4

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.bad_input.budget import examples
from tests.bad_input.test_permissions import ROWS, SCRIPT
from tests.callers import ADMIN_KEY, Api, OpenRecord, ok
from tests.events import new_event
from tests.judged import TOO_WEAK_TO_EXPEL, dispute, lancaster
from tests.members import join

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
SCHEMA = schemathesis.openapi.from_wsgi("/openapi.json", create_app(SimpleNamespace(settings=Settings(""))))
OPERATIONS = {result.ok().label: result.ok() for result in SCHEMA.get_all_operations()}
FINISHED_GAME = """game: freeform
event: Finals
seat: red Ada
seat: blue Zoë

red conflict battle ford red:5 blue:2
red roll 3d6 = 6 4 1
red settle red
red score 1 the ford
red result red
"""
# Made-up values are mostly refused at the door. These, by the name of their field, get further in.
REAL = {
    **dict.fromkeys(
        ("n", "entry", "at", "start", "after", "since", "version", "proposal", "revision"), (1, 5, 11)
    ),
    **dict.fromkeys(("as", "seat"), ("red", "blue", "all", "public")),
    **dict.fromkeys(("game", "game_id"), ("lancaster", "freeform", "hammer-of-the-scots", "ortus-regni")),
    **dict.fromkeys(("name", "into", "player"), ("Ada", "Zoë")),
    **dict.fromkeys(("text", "lines"), ("note Hello.", "set points red 3", "red castle", FINISHED_GAME)),
    **dict.fromkeys(("claim", "reason", "randomness"), ("Some words.",)),
    **dict.fromkeys(("dispute_id", "chapter", "step", "number", "table", "entrant"), (1,)),
    "script": (SCRIPT,),
    "line": ("north play 9", "north play 1"),
    "rule": ("L4",),
    "edition": ("",),
}
ODD_IN_A_URL = (
    "%00",
    "a%00b",
    "%ED%A0%80",
    "%FF",
    "%25",
    "'%22",
    "9" * 20,
    "9" * 5000,
    "%C2%B2",
    "-1",
    "%0D%0A",
)
ODD_IN_A_BODY = (
    "\0",
    "\ud800",
    "note \0",
    "a = '\ud800'",
    "",
    10**30,
    1e999,
    None,
    ["\ud800"],
    {"\ud800": "\0"},
)


class World(NamedTuple):
    flask: object
    records: list[OpenRecord]
    lesson_id: str
    event_id: str


def new_world(flask):
    api = Api(flask.test_client())
    # An earlier test may have claimed a player's name, and that seat would then have no link.
    for person in ok(api.call("get", "/people", ADMIN_KEY))["people"]:
        ok(api.call("delete", f"/people/{person['id']}?keep_name=true", ADMIN_KEY))
    disputed = lancaster(api, TOO_WEAK_TO_EXPEL)
    dispute(disputed, 10, by="blue")
    records = [disputed, api.create(game="hammer-of-the-scots"), api.create(text=FINISHED_GAME, listed=True)]
    lesson, event = ok(api.call("post", "/lessons", ADMIN_KEY, json={"script": SCRIPT}), 201), new_event(api)
    event.pair()
    return World(flask, records, lesson["id"], event.id)


def as_a_member(flask, label):
    """The headers that a member's own routes need, or none for any other."""
    if "/api/v1/me" not in label or "merges" in label:
        return {}
    return {"Authorization": "Bearer me", "Cookie": join(Api(flask.test_client()), uuid4().hex).cookie}


@pytest.fixture(scope="module")
def servers(request, tmp_path_factory):
    with ExitStack() as stack:
        urls = [f"sqlite:///{tmp_path_factory.mktemp('schema')}/db"]
        if not request.config.getoption("--sqlite-only"):
            with suppress(pytest.skip.Exception):
                urls.append(stack.enter_context(request.getfixturevalue("postgres").database()))
        apps = [stack.enter_context(closing(Tablescribe(Settings(url, admin_key=ADMIN_KEY)))) for url in urls]
        yield [create_app(app) for app in apps]


def test_every_schema_that_the_document_refers_to_is_in_it():
    named = re.findall(r'"#/components/schemas/(\w+)"', json.dumps(SCHEMA.raw_schema))
    assert "Frame" in named
    assert set(named) <= SCHEMA.raw_schema["components"]["schemas"].keys()


def with_real_values(fields, chance, odds):
    if not isinstance(fields, dict):
        return fields
    return {
        name: chance.choice(REAL[name]) if name in REAL and chance.random() < odds else value
        for name, value in fields.items()
        if name != "token" or chance.random() > odds
    }


@pytest.mark.parametrize("label", OPERATIONS)
def test_no_request_gets_a_500_or_an_answer_outside_the_schema(servers, label):
    worlds = list(map(new_world, servers))
    cases = [OPERATIONS[label].as_strategy(generation_mode=mode) for mode in GenerationMode]

    # The records change as they are called, so a failure cannot be shrunk.
    @settings(examples(12), phases=[Phase.generate])
    @given(st.one_of(cases), st.randoms(use_true_random=True))
    def call(case, chance):
        odds = chance.choice((0, 0.7, 1))
        case.path_parameters = with_real_values(case.path_parameters, chance, 0.9)
        case.query, case.body = (with_real_values(one, chance, odds) for one in (case.query, case.body))
        which, caller = (
            chance.choice((0, 0, 0, 1, 2)),
            chance.choice(("key", "key", "scribe", "seat", "judge")),
        )
        for flask, records, lesson_id, event_id in worlds:
            record = records[which]
            tokens = {link["role"]: link["token"] for link in record.created["links"]} | {"key": ADMIN_KEY}
            ids = {"record_id": record.id, "lesson_id": lesson_id, "event_id": event_id}
            case.path_parameters |= {name: ids[name] for name in ids.keys() & case.path_parameters.keys()}
            # schemathesis does not unpack what an application in its own process compresses.
            headers = {"Authorization": f"Bearer {tokens[caller]}", "Accept-Encoding": "identity"}
            response = case.call(app=flask, headers=headers | as_a_member(flask, label))
            case.validate_response(response, checks=CHECKS)

    call()


def field_names(operation):
    content = operation.definition.raw.get("requestBody", {}).get("content", {})
    name = content.get("application/json", {}).get("schema", {}).get("$ref", "").rpartition("/")[2]
    return SCHEMA.raw_schema["components"]["schemas"][name]["properties"] if name else ()


def with_one_odd_value(label, world):
    """URLs and bodies that are sound but for one value, of a kind that schemathesis seldom or never makes."""
    operation, row = OPERATIONS[label], ROWS.get(label)
    body = row.body if row and row.body and field_names(operation) else {}
    names = re.findall(r"{(\w+)}", operation.path)
    ids = {"record_id": world.records[0].id, "lesson_id": world.lesson_id, "event_id": world.event_id}
    places = {name: REAL.get(name, [1])[0] for name in names} | ids
    path = operation.path.format(**places)
    for odd in ODD_IN_A_URL:
        yield from (
            (operation.path.format(**places | {name: odd}), body) for name in names if name not in ids
        )
        yield from ((f"{path}?{parameter.name}={odd}", body) for parameter in operation.query)
    yield from ((path, body | {name: odd}) for name in field_names(operation) for odd in ODD_IN_A_BODY)


@pytest.mark.parametrize("label", OPERATIONS)
def test_no_value_that_a_database_or_an_encoder_cannot_hold_gets_a_500(servers, label):
    for flask in servers:
        client, headers = flask.test_client(use_cookies=False), {"Authorization": f"Bearer {ADMIN_KEY}"}
        for url, body in with_one_odd_value(label, new_world(flask)):
            headers |= as_a_member(flask, label)
            response = client.open(url, method=label.split()[0], json=body, headers=headers)
            assert response.status_code < 500, (url[:200], body)


def test_no_two_structs_share_a_name_since_the_document_would_rename_both(api):
    names = api.client.get("/openapi.json").json["components"]["schemas"]
    assert [name for name in names if not name.isidentifier()] == []
