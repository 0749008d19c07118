import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from uuid import UUID, uuid4

import pytest
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.domain.record import writing
from tablescribe.domain.record.texts import Text
from tablescribe.service.storage import dictionaries
from tablescribe.service.storage.database import Statement
from tablescribe.service.storage.mapping import SNAPSHOT_FORMAT, record_in, snapshot_of
from tablescribe.service.storage.opening import open_database
from tablescribe.service.storage.store import RecordStore
from tablescribe.service.storage.texts import SINGLE_LOOK_UPS, StoredTexts
from tests.backends import eventually, free_port
from tests.callers import ok
from tests.servers import ROOT


@pytest.fixture
def database(database_url):
    with closing(open_database(database_url)) as database:
        yield database


def seed_row(commitment):
    return Statement("INSERT INTO tablescribe_seeds VALUES ('r', ?, '100%')", [commitment])


def test_side_statements_and_events_are_stored_together_or_not_at_all(database):
    first, second = (StoredEvent(uuid4(), 1, "topic", b"state") for _ in range(2))
    database.events.insert_events([first], also=[seed_row("a")])

    with pytest.raises(IntegrityError):
        database.events.insert_events([first], also=[seed_row("b")])
    with pytest.raises(IntegrityError):
        database.events.insert_events([second], also=[seed_row("a")])

    assert database.query("SELECT commitment, seed FROM tablescribe_seeds") == [("a", "100%")]
    stored = database.events.select_notifications(None, 10)
    assert [one.originator_id for one in stored] == [first.originator_id]


def test_an_empty_database_can_be_opened_by_many_at_once(database_url):
    def open_and_write(_):
        with closing(open_database(database_url)) as database:
            return database.events.insert_events([StoredEvent(uuid4(), 1, "topic", b"state")])[0]

    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(open_and_write, range(6))) == [1, 2, 3, 4, 5, 6]


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("Bring the dice. " * 100)
    with pytest.raises(PersistenceError, match=r"notes\.txt: file is not a database"):
        open_database(f"sqlite:///{file}")
    assert file.read_text() == "Bring the dice. " * 100


def test_an_error_about_the_database_url_does_not_show_its_password():
    for url in (
        f"postgresql://me:hunter2@127.0.0.1:{free_port()}/x",
        "postgresql://me:hunter2%zz@127.0.0.1/x",
    ):
        with pytest.raises((PersistenceError, Malformed)) as raised:
            open_database(url)
        assert "hunter2" not in str(raised.value)


def test_a_missing_driver_is_reported_with_the_way_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "tablescribe.service.storage.postgres", raising=False)
    with pytest.raises(Malformed, match=r"pip install '\.\[postgres\]'"):
        open_database(f"postgresql://127.0.0.1:{free_port()}/tablescribe")


def test_no_dictionary_ever_changes_or_goes():
    digests = {
        path.stem: sha256(path.read_bytes()).hexdigest()[:16] for path in dictionaries.FOLDER.glob("*.txt")
    }
    assert digests == {
        "1.any": "0e8528996b44357e",
        "2.results": "b56a684fbf2f6336",
        "3.moves.hammer-of-the-scots": "642f0015d1cd43fd",
        "4.positions.hammer-of-the-scots": "0930b5e8c00d5041",
        "5.moves.lancaster": "21de412c1e4cee98",
        "6.positions.lancaster": "6d6e90a7346e5fb7",
        "7.moves.ortus-regni": "290b98081f9d503a",
        "8.positions.ortus-regni": "3e50d27e6731722e",
        "9.moves.backgammon": "22d6b2c76768d235",
        "10.positions.backgammon": "519f9f1349885ab1",
        "11.moves.go": "292a793333bf3ef3",
        "12.positions.go": "025c45177a1af243",
    }
    assert len(dictionaries.BY_NUMBER) == len(digests)


def test_a_row_that_needs_a_later_dictionary_is_refused_but_such_a_snapshot_is_passed_over(app, api):
    record = api.create(game="freeform", seats=[{"id": "red"}], referee="flag", chance="table")
    record.enter("red score 1\n" * writing.SNAPSHOT_EVERY)
    stored = app.store.record(UUID(record.id))
    assert record_in(snapshot_of(stored)) == stored

    app.database.execute(Statement("UPDATE tablescribe_snapshots SET state = ?", [SNAPSHOT_FORMAT + b"\xff"]))
    assert RecordStore(app.database).record(stored.id) == stored
    app.database.execute(Statement("UPDATE tablescribe_events SET state = ?", [b"\xff"]))
    with pytest.raises(Conflict, match="A newer Tablescribe"):
        RecordStore(app.database).record(stored.id)


def test_a_few_texts_are_read_without_the_rest_and_many_in_one_go(database, monkeypatch):
    record_id, texts = uuid4(), {f"{{{n:02x}}}": Text(b"salt", f"note {n}") for n in range(100)}
    rows = [(record_id.bytes, bytes([n]), text.salt, text.text) for n, text in enumerate(texts.values())]
    database.execute(*(Statement("INSERT INTO tablescribe_texts VALUES (?, ?, ?, ?)", row) for row in rows))
    answers, query = [], database.query
    monkeypatch.setattr(database, "query", lambda *asked: answers.append(query(*asked)) or answers[-1])
    stored = StoredTexts(database, record_id)

    assert (stored["{07}"], stored["{07}"], stored.get("{ff}")) == (texts["{07}"], texts["{07}"], None)
    assert list(map(len, answers)) == [1, 0]
    assert {reference: stored[reference] for reference in texts} == texts == dict(stored)
    assert len(answers) == SINGLE_LOOK_UPS + 1


def test_of_writes_that_wait_together_only_the_losers_of_a_race_fail(database):
    events = [StoredEvent(record_id, 1, "topic", b"state") for record_id in (uuid4(), uuid4(), uuid4())] * 2

    with ThreadPoolExecutor(len(events)) as threads:
        with database.transaction(commit=True):
            writes = [
                threads.submit(database.events.insert_events, [event], also=[seed_row(str(number))])
                for number, event in enumerate(events)
            ]
            eventually(lambda: all(write.running() or write.done() for write in writes))
        won = {number: write.result() for number, write in enumerate(writes) if not write.exception()}

    assert all(isinstance(write.exception(), IntegrityError | None) for write in writes)
    assert len(won) == 3
    stored = {one.originator_id: [one.id] for one in database.events.select_notifications(None, 10)}
    assert stored == {events[number].originator_id: ids for number, ids in won.items()}
    assert {int(number) for (number,) in database.query("SELECT commitment FROM tablescribe_seeds")} == set(
        won
    )


def test_the_service_has_no_sql_outside_storage():
    """import-linter keeps the drivers out, but cannot see a string."""
    sql = re.compile(r"\b(SELECT|INSERT INTO|DELETE FROM|UPDATE|CREATE TABLE|PRAGMA) ")
    service = ROOT / "service"
    holders = {
        path.relative_to(service).parts[0]
        for path in service.rglob("*.py")
        if sql.search(path.read_text("utf-8"))
    }
    assert holders == {"storage"}


def test_every_frame_is_the_same_inside_a_long_revision_and_between_sparse_snapshots(app, api, monkeypatch):
    monkeypatch.setattr(writing, "USUAL_PARTS", 8)
    record = api.create(game="freeform", seats=[{"id": "red"}], referee="flag", chance="table")
    record.enter("".join(f"red zone z{n} open\nred score 1\n" for n in range(70)))
    assert (
        len(app.database.query("SELECT 1 FROM tablescribe_snapshots")) <= 140 // writing.SNAPSHOT_EVERY // 2
    )

    def scores():
        return [record.get(f"/frames/{n}")["table"]["counters"]["points"]["red"] for n in range(2, 141, 2)]

    assert scores() == list(range(1, 71))
    ok(record.post("/corrections", "owner", kind="amend", entry=2, text="red score 5", reason="A slip."), 201)
    assert scores() == list(range(5, 75))
