"""What the followers of notices and webhooks cost, beside the work that they follow."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.figures import Figure, Size, duration, require, scratch_app, seconds_for
from bench.games import HAMMER, LANCASTER, Seated, lasting, seat
from bench.imports import club, spreadsheet
from tablescribe.domain.record.history import History
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.entering import enter
from tablescribe.service.app.importing.club import Club
from tablescribe.service.app.importing.importer import Importer
from tablescribe.service.app.people import members
from tablescribe.service.library.files import file_at

MOVES_A_TABLE = 100
MOVES_A_TURN = 4
"""At each table, between two of the streams' rounds: about the pace of a busy server."""


def following(size: Size) -> Iterator[Figure]:
    with scratch_app() as app:
        # Nothing is sent to it: only the outbox is filled.
        app.webhooks.add("http://127.0.0.1/", ())
        tables = [
            _members_table(app, number, min(size.moves, MOVES_A_TABLE)) for number in range(size.tables)
        ]
        people = [one.id for one in app.people.store.everyone()]

        def follow() -> None:
            app.notices.catch_up()
            app.webhooks.catch_up()
            require(app.followers.next_turn("notices").position == app.log.head(), "The follower is behind.")

        def word() -> None:
            require(sum(len(app.notices.of(one)) for one in people) >= len(tables), "A turn was not told of.")

        moving = followed = worded = 0.0
        for start in range(0, len(tables[0].script.moves), MOVES_A_TURN):
            moving += sum(_processor(_moves(app, table, start)) for table in tables)
            followed, worded = followed + _processor(follow), worded + _processor(word)
        yield _share(f"Following {size.tables} tables of members", followed, "their moves", moving, 0.1)
        yield _share("Wording their notices, with every page open", worded, "their moves", moving, 0)

        with TemporaryDirectory(prefix="tablescribe-bench-") as folder:
            path = spreadsheet(Path(folder), club(size.plays))
            importer = Importer(
                app, Club(app, "all"), file_at(str(path), "", path.read_bytes()), False, False
            )
            importing = _processor(importer.run) + _processor(app.statistics.catch_up)
        yield _share(f"Following an import of {size.plays:,} plays", _processor(follow), "it", importing, 0.1)


def _members_table(app: Tablescribe, number: int, moves: int) -> Seated:
    table = seat(app, lasting((HAMMER, LANCASTER)[number % 2], moves))
    for one in table.script.referee.setup.seats:
        person, _ = members.invite(app, f"Machine {one} {number}")
        app.people.grant(person, table.id, "record", table.links[one].link)
    return table


def _moves(app: Tablescribe, table: Seated, start: int) -> Callable[[], None]:
    def make() -> None:
        for move in table.script.moves[start : start + MOVES_A_TURN]:
            history = History(app.store.record(table.id), app.store)
            enter(app, history, table.links[move.action.seat].link, [move.action])

    return make


def _processor(work: Callable[[], object]) -> float:
    return seconds_for(work, time.process_time)


def _share(work: str, seconds: float, whose: str, whole: float, allowed: float) -> Figure:
    found = f"{duration(seconds)}, against {duration(whole)} for {whose}: {seconds / whole:.2f}x"
    target = f"at most {allowed}x" if allowed else ""
    return Figure(f"{work}: processor time", found, target, not allowed or seconds / whole <= allowed)
