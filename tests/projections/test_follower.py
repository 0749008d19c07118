import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from uuid import UUID, uuid4

import pytest
from eventsourcing.persistence import StoredEvent
from sqlalchemy import inspect, update

from tablescribe.domain.people.merges import PLAYERS
from tablescribe.domain.record.events import Played
from tablescribe.domain.record.remedies import Warn
from tablescribe.domain.table.actions import Action
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import ConflictOpened
from tablescribe.domain.table.position import EVERYONE, Contest
from tablescribe.projections.digest import reading as digest
from tablescribe.projections.digest.names import player_id
from tablescribe.projections.engine import changes, follower, generations, readmodels
from tablescribe.projections.engine.tables import GENERATIONS, tables_of
from tablescribe.service.app.application import Tablescribe
from tests.callers import ADMIN_KEY, ok, problem
from tests.projections.club import every_row
from tests.servers import STARTUP_SECONDS, serving


class Crash(BaseException):
    pass


def crash(*_):
    raise Crash


@pytest.fixture
def other_node(app):
    with closing(Tablescribe(app.settings)) as node:
        yield node


def health(api):
    return api.client.get("/healthz").json["projections"]


def generations_in(app):
    names = inspect(app.statistics.engine).get_table_names()
    return [name for name in names if name.endswith("_standings")]


def plays(club):
    return [(name, plays) for name, plays, *_ in club.ranking()]


def test_lag_counts_the_events_not_yet_taken_in(club, api):
    club.game("Ada")
    club.game("Bo")
    assert health(api) == {"position": 0, "lag": 2, "failed": 0}
    club.titles()
    assert health(api) == {"position": 2, "lag": 0, "failed": 0}


def test_a_turn_that_crashes_leaves_nothing_and_is_taken_again(club, app, api, monkeypatch):
    club.win("Ada", "Bo")
    write = changes.write
    with monkeypatch.context() as patch, pytest.raises(Crash):
        patch.setattr(changes, "write", lambda *arguments: crash(write(*arguments)))
        app.statistics.catch_up()
    assert health(api)["position"] == 0
    assert club.get("/statistics")["games"] == [{"value": "catan", "title": "Catan", "count": 1}]


def test_racing_followers_apply_each_event_once(club, app, other_node, monkeypatch):
    monkeypatch.setattr(follower, "WEIGHT_AT_ONCE", 1)
    for _ in range(12):
        club.win("Ada", "Bo")
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda node: node.statistics.catch_up(), [app, other_node]))
    assert club.get("/statistics")["games"][0]["count"] == 12
    assert plays(club) == [("Ada", 12), ("Bo", 12)]


def test_a_move_is_followed_without_reading_the_record_again(club, monkeypatch):
    record = club.game("Ada", "Bo", lines="north score 1")
    record.get("/scoreboard")
    record.enter("north score 2")
    monkeypatch.setattr("tablescribe.domain.record.history.History.entries", crash)
    assert record.get("/scoreboard")["standings"][0]["scores"] == {"points": 3}


def test_other_topics_in_the_log_are_passed_over(club, app, api):
    app.database.events.insert_events([StoredEvent(uuid4(), 1, "almanac.written", b"?")])
    club.game("Ada", title="After")
    assert club.titles() == ["After"]
    assert health(api) == {"position": 2, "lag": 0, "failed": 0}


def test_a_record_that_cannot_be_read_is_reported_and_stops_no_other(club, app, api, monkeypatch):
    bad = club.win("Ada", "Bo")
    club.titles()
    bad.enter("note too much")
    club.win("Cy", "Di")

    def read(history, *rest):
        return 1 / 0 if history.record.id == UUID(bad.id) else digest.read(history, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(follower, "read", read)
        assert plays(club) == [("Cy", 1), ("Di", 1)]
    assert health(api)["failed"] == 1
    assert problem(bad.call("get", "/scoreboard", "owner")) == (503, "projections.failed")
    assert problem(club.call("/statistics/failures", bad.tokens["owner"])) == (401, "key.needed")
    failures = club.get("/statistics/failures", ADMIN_KEY)["records"]
    assert failures == [{"record": bad.id, "reason": "ZeroDivisionError"}]

    bad.enter("note all is well again")
    assert (len(plays(club)), health(api)["failed"]) == (4, 0)


def test_a_value_that_the_database_refuses_stops_no_other_record(club, app, api, monkeypatch):
    bad = club.game("Ada", title="Bad")
    club.game("Bo", title="Good")
    entry = Entry(Action("north", "move"), (ConflictOpened("x", Contest("a", "b", ())),), EVERYONE, 1, id=1)
    app.write(UUID(bad.id), lambda writing: writing.append(Played(entry)))
    monkeypatch.setattr(changes, "_conflict", lambda record, row: (record, 1, None, "", "", "", b""))
    assert (club.titles(), health(api)["failed"]) == (["Good"], 1)


def test_the_service_answers_and_follows_during_a_rebuild(club, app, other_node, monkeypatch):
    monkeypatch.setattr(follower, "WEIGHT_AT_ONCE", 1)
    club.win("Ada", "Bo")
    club.win("Ada", "Bo")
    seen = []

    def meanwhile(position, head):
        if len(seen) < 2:
            club.win("Ada", "Bo")
            seen.append((plays(club)[0], len(generations_in(app))))

    other_node.statistics.rebuild(meanwhile)
    assert seen == [(("Ada", 3), 2), (("Ada", 4), 2)]
    assert (plays(club)[0], len(generations_in(app))) == (("Ada", 4), 1)


def test_a_read_survives_its_tables_being_replaced(club, app, other_node):
    club.win("Ada", "Bo")
    rebuilds = [other_node.statistics.rebuild]

    def query(view):
        while rebuilds:
            rebuilds.pop()()
        return view.totals("game", "")

    assert app.statistics.read(query, "all") == {"catan": 1}


def test_the_tables_of_a_killed_rebuild_are_dropped_in_time(club, app, monkeypatch):
    club.win("Ada", "Bo")
    with pytest.raises(Crash):
        app.statistics.rebuild(crash)
    app.statistics.tidy()
    assert len(generations_in(app)) == 2
    monkeypatch.setattr(generations, "ABANDONED_AFTER_SECONDS", -5)
    app.statistics.tidy()
    assert (len(generations_in(app)), plays(club)[0]) == (1, ("Ada", 1))


def test_tables_of_another_shape_rebuild_themselves(club, app, other_node):
    club.win("Ada", "Bo")
    before = every_row(app)
    with app.statistics.engine.begin() as connection:
        connection.execute(update(GENERATIONS).values(shape="older"))
        connection.exec_driver_sql("ALTER TABLE tablescribe_view1_standings DROP COLUMN career")
    assert problem(club.call("/records")) == (503, "projections.replaced")
    assert every_row(other_node) == before


def test_a_reader_is_not_kept_waiting_behind_a_long_backlog(club, app, monkeypatch):
    club.win("Ada", "Bo", title="Late")
    monkeypatch.setattr(readmodels, "HOPELESS_LAG", 1)
    assert problem(club.call("/records")) == (503, "projections.behind")
    app.statistics.catch_up()
    assert club.titles() == ["Late"]


def test_a_server_follows_another_process_unasked(database_url, club):
    with serving(database_url) as server:
        club.game("Ada")
        deadline = time.monotonic() + STARTUP_SECONDS
        while server.http.get("/healthz").json()["projections"]["lag"] and time.monotonic() < deadline:
            time.sleep(0.05)
        assert server.http.get("/healthz").json()["projections"] == {"position": 1, "lag": 0, "failed": 0}


def test_a_removed_name_leaves_every_table(club, app):
    lines = "north score 1 Quillon's road\nnorth conflict raid mill north east\nnorth move Quillon attacks"
    record = club.game("Quillon", "Bo", lines=f"{lines}\nnorth result north", title="Quillon's day")
    club.dispute(record, 1, Warn("north"), reason="Quillon miscounted.")
    assert "Quillon" in str(every_row(app))

    ok(record.post("/remove-name", "north", seat="north"))
    left = str(every_row(app)).lower()
    assert "quillon" not in left and player_id("Quillon") not in left
    assert (club.titles(q="quillon"), plays(club)) == ([], [("Bo", 1)])


def test_a_rebuild_reads_each_record_once_by_date_and_misses_none_that_the_old_tables_lack(
    club, app, monkeypatch
):
    march, january, lost = (club.game("Ada", played=f"2025-{month}-01") for month in ("03", "01", "02"))
    before, order = every_row(app), []
    with app.statistics.engine.begin() as connection:
        records = tables_of(1).records
        connection.execute(records.delete().where(records.c.record == UUID(lost.id).hex))

    def read(history, *rest):
        order.append(str(history.record.id))
        return digest.read(history, *rest)

    monkeypatch.setattr(follower, "read", read)
    app.statistics.rebuild()
    assert order == [january.id, march.id, lost.id]
    assert every_row(app) == before


def test_a_merge_as_release_0_1_0_stored_it_still_counts_and_can_be_undone(club, app):
    club.win("Bob", "Robert")
    club.win("Bob", "Ada")
    merge = f'{{"alias":"{player_id("Bob")}","into":"{player_id("Robert")}","at":"2026-03-14T10:02:11Z"}}'
    players = UUID("7d0c3a52-1f0e-5b6a-9c47-706c61796572")
    app.database.events.insert_events([StoredEvent(players, 1, "players.merged", b"\x01" + merge.encode())])
    assert plays(club) == [("Robert", 1), ("Ada", 1)]
    app.statistics.merge("Bob", None)
    assert plays(club)[0] == ("Bob", 2)


def test_each_generation_is_a_named_follower_for_as_long_as_it_lasts(club, app):
    club.game("Ada")
    club.titles()
    positions = "SELECT name, position FROM tablescribe_followers"
    assert app.database.query(positions) == [("tablescribe_view1", 1)]
    app.statistics.rebuild()
    assert app.database.query(positions) == [("tablescribe_view2", 1)]


def test_tables_that_were_dropped_by_hand_start_from_the_first_event_again(club, app, other_node):
    club.win("Ada", "Bo")
    before = every_row(app)
    GENERATIONS.drop(app.statistics.engine)
    assert every_row(other_node) == before


def test_a_merge_that_release_0_1_0_stored_of_a_name_with_a_curly_apostrophe_still_counts(club, app):
    curly, straight = "O\u2019Neil", "O'Neil"
    club.win(curly, "Ada")
    club.win(straight, "Ada")
    club.win("Neil", "Ada")
    assert plays(club)[0] == (curly, 2)
    alias = f"p-{sha256(curly.lower().encode()).hexdigest()[:16]}"
    merge = f'{{"alias":"{player_id("Neil")}","into":"{alias}","at":"2026-03-14T10:02:11Z"}}'
    app.database.events.insert_events([StoredEvent(PLAYERS, 1, "players.merged", b"\x01" + merge.encode())])
    assert sorted(plays(club)) == [("Ada", 3), (straight, 1), (curly, 2)]
    live = every_row(app)
    app.statistics.rebuild()
    assert every_row(app) == live
    app.statistics.merge("Neil", None)
    assert sorted(plays(club)) == [("Ada", 3), ("Neil", 1), (curly, 2)]
