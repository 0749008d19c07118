"""The live stream of a real server."""

import json
from contextlib import contextmanager

import pytest


@pytest.fixture
def record(server):
    return server.api.create(game="freeform", seats=[{"id": "red"}, {"id": "blue"}])


@contextmanager
def watching(server, record, by, **headers):
    path = f"/api/v1/records/{record.id}/stream?token={record.tokens[by]}"
    with server.http.stream("GET", path, headers=headers) as response:
        assert response.status_code == 200
        yield frames_in(response.iter_lines())


def frames_in(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        else:
            if fields.get("event") == "frame":
                yield fields["id"], json.loads(fields["data"])["story"][0]["text"]
            fields = {}


def test_each_watcher_gets_a_move_as_their_own_viewpoint_sees_it(server, record):
    with watching(server, record, "red") as red, watching(server, record, "spectator") as spectator:
        record.enter("red secret hides the key", by="red")
        assert next(red) == ("2", "Red, in secret: hides the key")
        assert next(spectator) == ("2", "Red does something in secret.")


def test_a_stream_resumes_after_the_last_event_id_with_nothing_lost_or_repeated(server, record):
    record.enter("\n".join(f"red move {number}" for number in range(700)), by="red")
    with watching(server, record, "blue", **{"Last-Event-ID": "3"}) as stream:
        record.enter("red move 700", by="red")
        assert [next(stream)[1] for _ in range(699)] == [f"Red: {number}" for number in range(2, 701)]


def test_revoking_a_link_ends_its_stream(server, record):
    with watching(server, record, "spectator") as stream:
        record.call("delete", f"/links/{record.get(by='spectator')['you']['link']}", "owner")
        record.enter("red move on", by="red")
        assert list(stream) == []
