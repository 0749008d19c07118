"""Several server processes on one PostgreSQL and one Redis act as one service."""

import signal
from contextlib import closing

import pytest

from tests.backends import Redis, eventually
from tests.callers import ok, problem
from tests.operations.tables import at_once, move, moves_of, new_table, nodes, open_streams, through, watching


@pytest.fixture(scope="module")
def redis_server():
    with closing(Redis()) as server:
        yield server


@pytest.fixture(scope="module")
def three(postgres, redis_server):
    """They start together on an empty database."""
    with postgres.database() as url, nodes(3, url, TABLESCRIBE_REDIS_URL=redis_server.url) as servers:
        yield servers


@pytest.fixture
def table(three):
    """One record, as reached through each node."""
    record = new_table(three[0].api, seats=("red", "blue", "green", "black", "white", "gold"))
    return [through(server, record) for server in three]


def all_say_redis_is(servers, state):
    return all(f"tablescribe_redis_up {state}" in server.http.get("/metrics").text for server in servers)


def test_a_move_sent_to_any_node_reaches_the_spectators_of_another(table):
    with watching(table[2]) as stream:
        for number, record in enumerate(table):
            ok(move(record, f"number {number}"), 201)
            assert next(stream) == f"number {number}"


def test_of_writes_that_race_against_one_version_one_wins(table):
    for _ in range(5):
        version = table[0].version
        answers = at_once(
            lambda record, seen=version: record.post("/entries", "red", text="red move on", version=seen),
            table * 2,
        )
        assert [problem(one) for one in answers if one.status_code != 201] == [(409, "write.stale")] * 5
    assert moves_of(table[1]) == ["on"] * 5


def test_a_request_repeated_on_every_node_at_once_is_stored_once(table):
    for key in "abcde":
        answers = at_once(lambda record, key=key: ok(move(record, key, key), 201), table)
        assert answers[0] == answers[1] == answers[2]
    assert moves_of(table[0]) == list("abcde")


def test_sealed_votes_sent_to_different_nodes_at_once_all_land(table):
    seats = [seat["id"] for seat in table[0].created["seats"]]
    version = table[0].enter("red sealed", by="red")["version"]

    def vote(number):
        seat = seats[number]
        ok(table[number % 3].post("/entries", seat, text=f"{seat} choose aye-{seat}", version=version), 201)

    at_once(vote, range(len(seats)))
    shown = str(table[0].get(f"/frames/{len(seats) + 1}", by="spectator")["story"])
    assert [seat for seat in seats if f"aye-{seat}" in shown] == seats


def test_the_followers_of_all_nodes_count_each_game_once(three):
    game = "game: freeform\nevent: Finals\nseat: red Ada\nseat: blue Zoë\nred score 3\nred result red"

    def look(server, path):
        """A busy machine can be slower to start a worker than a reader is patient."""
        while (answer := server.api.call("get", path)).status_code == 503:
            assert problem(answer) == (503, "projections.behind")
        return ok(answer)

    def play_and_look(server):
        for _ in range(4):
            server.api.create(text=game, listed=True)
            look(server, "/leaderboards?event=Finals")

    at_once(play_and_look, three)
    first, *others = (look(server, "/players/Ada") for server in three)
    assert [(game["plays"], game["wins"]) for game in first["games"]] == [(12, 12)]
    assert others == [first, first]


def test_every_node_knows_who_watches_on_the_others(table):
    with watching(table[0]), watching(table[1]), watching(table[1], by="blue"):
        eventually(lambda: open_streams(table[2]) == 3)
        watchers = table[2].get("/watchers", by="red")["watchers"]
        assert [(one["role"], one["seat"], one["streams"]) for one in watchers] == [
            ("seat", "blue", 1),
            ("spectator", "", 2),
        ]
    eventually(lambda: open_streams(table[2]) == 0)


@pytest.mark.parametrize("fault", ["stopped", "hung"])
def test_without_redis_the_service_goes_on_and_streams_catch_up(three, table, redis_server, fault):
    eventually(lambda: all_say_redis_is(three, 1))
    with watching(table[1]) as stream:
        redis_server.close() if fault == "stopped" else redis_server.process.send_signal(signal.SIGSTOP)
        ok(move(table[0], "as it fails"), 201)
        eventually(lambda: all_say_redis_is(three, 0))
        ok(move(table[0], "while it is away"), 201)
        assert [next(stream), next(stream)] == ["as it fails", "while it is away"]

        redis_server.start() if fault == "stopped" else redis_server.process.send_signal(signal.SIGCONT)
        eventually(lambda: all_say_redis_is(three, 1))
        ok(move(table[0], "once it is back"), 201)
        assert next(stream) == "once it is back"
