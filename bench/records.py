"""One record at a time, in this process: seeking, growing, loading and storing."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from random import Random
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from bench import peer
from bench.figures import Figure, Size, beside, by_turns, duration, growth, in_turns, require, scratch_app
from bench.games import HAMMER, Script, evening, lasting, seat
from tablescribe.domain.record.events import project
from tablescribe.domain.record.history import History
from tablescribe.domain.record.writing import SNAPSHOT_EVERY, Writing
from tablescribe.domain.table.actions import SCRIBE, Action
from tablescribe.domain.table.facts import Fact
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import PUBLIC, Viewpoint
from tablescribe.replays.viewing.frames import frame_at
from tablescribe.service.app.access import Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.entering import enter
from tablescribe.service.storage.database import EVENTS_TABLE, SNAPSHOTS_TABLE
from tablescribe.service.storage.store import RecordStore

NOTE = Action(SCRIBE, "note", text="Something worth noting.")
MOST_BYTES = 350


def _written(script: Script, entries: int, notes_each: int = 0) -> tuple[Writing, Iterator[Action]]:
    """A record of at least that many entries, each with its notes, and the moves that are left."""
    writing, moves = script.begin(), (action for action, _ in script.moves)
    while writing.record.length < entries * (1 + notes_each):
        before = writing.record.length
        script.play(writing, next(moves))
        for _ in range(notes_each * (writing.record.length - before)):
            script.play(writing, NOTE)
    return writing, moves


def _stored(app: Tablescribe, size: Size) -> History:
    """It ends half-way between two snapshots, as a record does on average."""
    entries = size.entries - size.entries % SNAPSHOT_EVERY + SNAPSHOT_EVERY // 2
    writing, _ = _written(lasting(HAMMER, entries), entries)
    app.store.save(writing)
    return app.store.history(writing.record.id)


def _frame(store: RecordStore, record_id: UUID, n: int | None = None) -> bytes:
    history = store.history(record_id)
    return msgspec.json.encode(
        frame_at(history, history.record.length if n is None else n, Viewpoint(PUBLIC))
    )


def seek(size: Size) -> Iterator[Figure]:
    """A new store has nothing cached, so each frame starts from the record's id."""
    with scratch_app() as app:
        record, random = _stored(app, size).record, Random(1)

        def any_frame() -> bytes:
            return _frame(RecordStore(app.database), record.id, random.randint(1, record.length))

        ours, theirs = by_turns(
            size.turns,
            lambda: 1 / in_turns(size.repeats, any_frame)[0],
            lambda: 1 / peer.fold(size.entries // 2).seconds,
        )
    work = f"Uncached frames at random steps of {record.length:,} entries"
    yield beside(work, ours, theirs, f"boardgame.io, folding to step {size.entries // 2},", 60)


def length(size: Size) -> Iterator[Figure]:
    """No game lasts ten times as long, so the long record is the same game with nine notes to an entry."""
    script = lasting(HAMMER, size.entries + size.repeats)
    with scratch_app() as app:
        short, long = (_Ongoing(app, script, size.entries, notes_each) for notes_each in (0, 9))
        lengths = f"at {short.length:,} and {long.length:,} entries"
        times = in_turns(size.repeats, short.move, short.last_frame, long.move, long.last_frame)
    yield growth(f"The last frame, uncached, {lengths}", times[1], times[3], 1.5)
    yield growth(f"One more move, {lengths}", times[0], times[2], 1.5)


class _Ongoing:
    def __init__(self, app: Tablescribe, script: Script, entries: int, notes_each: int) -> None:
        writing, self._moves = _written(script, entries, notes_each)
        self._app, self._id, self.length = app, seat(app, script, writing).id, writing.record.length

    def move(self) -> None:
        action = next(self._moves)
        enter(self._app, self._app.store.history(self._id), Link("bench", "seat", action.seat), str(action))

    def last_frame(self) -> None:
        _frame(RecordStore(self._app.database), self._id)


class StockRecord(Aggregate):
    """The same events, kept as eventsourcing's tutorial would, and folded by the same facts."""

    def __init__(self, created: dict[str, Any]) -> None:
        self.table = Table()
        self._fold(created["facts"])

    @event("Played")
    def play(self, entry: dict[str, Any]) -> None:
        self._fold(entry["facts"])

    def _fold(self, facts: list[object]) -> None:
        for fact in msgspec.convert(facts, tuple[Fact, ...]):
            fact.apply(self.table)


def load(size: Size) -> Iterator[Figure]:
    with scratch_app() as app:
        history = _stored(app, size)
        record, file = history.record, f"{app.settings.database_url.removeprefix('sqlite:///')}-stock"
        environment = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": file}
        with closing(Application[UUID](environment)) as stock:
            twin = StockRecord(msgspec.to_builtins(history.creation()))
            for placed in history.entries():
                twin.play(msgspec.to_builtins(placed.entry))
            stock.save(twin)
            loaded: StockRecord = stock.repository.get(twin.id)
            require(loaded.table == record.table, "The two loads differ.")
            ours, theirs = in_turns(
                size.repeats // 5,
                lambda: project(None, history.events()),
                lambda: stock.repository.get(twin.id),
            )
    yield Figure(
        f"Loading {record.version:,} events from the first",
        f"{duration(ours)}; eventsourcing's stock repository {duration(theirs)}: we are {theirs / ours:.2f}x",
        "at least 2x",
        theirs >= 2 * ours,
    )


def storage(size: Size) -> Iterator[Figure]:
    """Whole pages of SQLite, written a move at a time by tables that take turns."""
    for first, title in enumerate(("Hammer of the Scots", "Lancaster")):
        with scratch_app() as app:
            scripts = [
                one for table in range(first, size.tables // 4, 2) for one in evening(table, size.moves)
            ]
            seated = [seat(app, script) for script in scripts]
            for turn in range(size.moves):
                for one in seated:
                    for action, _ in one.script.moves[turn : turn + 1]:
                        app.write(one.id, partial(one.script.play, action=action))
            entries = sum(app.store.record(one.id).length for one in seated)
            [(stored,)] = app.database.query(
                "SELECT sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name) WHERE tbl_name IN (?, ?)",
                EVENTS_TABLE,
                SNAPSHOTS_TABLE,
            )
        each = stored / entries
        yield Figure(
            f"Stored bytes an entry, {title}", f"{each:.0f}", f"at most {MOST_BYTES}", each <= MOST_BYTES
        )
