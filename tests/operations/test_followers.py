import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier
from uuid import uuid4

import pytest
from eventsourcing.persistence import IntegrityError, StoredEvent

from tablescribe.service.app import background
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tablescribe.service.storage.database import Statement
from tests.backends import eventually
from tests.operations.commands import succeed


@pytest.fixture
def other_node(app):
    with closing(Tablescribe(app.settings)) as node:
        yield node


def write(app, *words):
    app.database.events.insert_events([StoredEvent(uuid4(), 1, "word.said", one.encode()) for one in words])


def post(event):
    """Each call makes a row of its own, so an event that is taken twice shows."""
    return [
        Statement("INSERT INTO tablescribe_seeds VALUES ('post', ?, ?)", [uuid4().hex, event.state.decode()])
    ]


def posted(app):
    return sorted(word for (word,) in app.database.query("SELECT seed FROM tablescribe_seeds"))


def follow(app, handle=post, name="post"):
    """An event a turn."""
    log = app.database.events
    while events := log.select_notifications((turn := app.followers.next_turn(name)).position + 1, 1):
        app.followers.commit(turn, events[0].id, handle(events[0]))


def refusing(word):
    def handle(event):
        if event.state.decode() == word:
            raise ConnectionError("The receiver is down.")
        return post(event)

    return handle


def test_a_follower_goes_on_after_a_restart_from_where_it_was(app):
    write(app, *"abc")
    with closing(Tablescribe(app.settings)) as before:
        follow(before)
    write(app, *"de")
    with closing(Tablescribe(app.settings)) as after:
        follow(after)
    assert posted(app) == list("abcde")


def test_each_name_has_a_position_of_its_own(app):
    write(app, *"ab")
    for name in ("post", "echo", "post"):
        follow(app, name=name)
    assert posted(app) == list("aabb")


def test_a_row_that_the_database_refuses_is_not_taken_for_a_lost_race(app):
    write(app, "a")
    with pytest.raises(IntegrityError):
        follow(app, lambda event: post(event) * 2)
    assert (posted(app), app.followers.next_turn("post").position) == ([], 0)


def test_two_nodes_that_begin_every_turn_together_write_each_event_once(app, other_node):
    write(app, *"abcde")
    together = Barrier(2, timeout=60)

    def handle(event):
        together.wait()
        return post(event)

    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda node: follow(node, handle), [app, other_node]))
    assert posted(app) == list("abcde")


def test_events_that_are_saved_with_a_claim_are_saved_by_one_node_only(app, other_node):
    mine, theirs = (node.followers.next_turn("post") for node in (app, other_node))
    app.database.events.insert_events([StoredEvent(uuid4(), 1, "word.said", b"mine")], also=[mine.claim(0)])
    with pytest.raises(IntegrityError):
        other_node.database.events.insert_events(
            [StoredEvent(uuid4(), 1, "word.said", b"theirs")], also=[theirs.claim(0)]
        )
    assert [one.state for one in app.database.events.select_notifications(None, 9)] == [b"mine"]


def test_in_the_background_a_failure_is_logged_once_holds_up_no_other_and_passes(app, monkeypatch, caplog):
    monkeypatch.setattr(background, "PAUSE_SECONDS", 0.01)
    write(app, *"ab")
    handlers, rounds = {"post": refusing("a"), "echo": post}, []

    def start(name):
        def keep_up(on_progress):
            rounds.append(name)
            follow(app, handlers[name], name)

        threads.start(name, keep_up)

    with closing(background.Background()) as threads, caplog.at_level(logging.ERROR):
        start("post")
        start("echo")
        eventually(lambda: posted(app) == list("ab") and rounds.count("post") > 2)
        handlers["post"] = post
        eventually(lambda: posted(app) == list("aabb"))
    assert caplog.messages == ["The post follower is waiting: The receiver is down."]


def test_a_restored_follower_is_after_the_same_event_though_the_log_had_a_gap(app, new_database, tmp_path):
    write(app, "gone", *"ab")
    app.database.execute(Statement("DELETE FROM tablescribe_events WHERE state = ?", [b"gone"]))
    follow(app)
    write(app, *"cd")
    succeed(app.settings.database_url, "backup", tmp_path / "backup")
    succeed(url := new_database(), "restore", tmp_path / "backup")
    with closing(Tablescribe(Settings(url))) as restored:
        follow(restored)
        assert posted(restored) == list("abcd")
