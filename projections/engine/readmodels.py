"""The projections as their users meet them: catch up, read, rebuild."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TypeVar
from uuid import UUID

from eventsourcing.persistence import OperationalError
from msgspec import Struct
from sqlalchemy import Connection, Engine, Table, exists, func, select
from sqlalchemy.exc import SQLAlchemyError

from tablescribe.domain.errors import Unavailable
from tablescribe.projections.digest.shares import Scope
from tablescribe.projections.engine import generations
from tablescribe.projections.engine.follower import take_turn
from tablescribe.projections.engine.source import Source
from tablescribe.projections.engine.tables import name_of, tables_of
from tablescribe.projections.engine.view import View

T = TypeVar("T")
OnProgress = Callable[[int, int], object]
"""Is told how much is done, and out of how much."""
PATIENCE_SECONDS = 10
HOPELESS_LAG = 250_000
LIGHT_LAG, LIGHT_SECONDS = 200, 0.05
"""How much catching up a process may do beside serving moves."""
FAILURES_SHOWN = 100


class Failure(Struct):
    record: UUID
    reason: str


class ReadModels:
    def __init__(self, engine: Engine, source: Source, short_turns: bool = False) -> None:
        self._engine, self._source = engine, source
        self._reader = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._working = Lock()
        self._is_prepared = False
        self._short_turns = short_turns
        self.left_undone: set[bool] = set()
        """For each light read that gave up, whether it needed `ratings`. Clear it once that has been done."""

    def catch_up(self, ratings: bool = True, on_progress: OnProgress | None = None) -> None:
        """Takes in all that the log holds now, however long that takes."""
        self._on_live(lambda live: self._follow(live, ratings, on_progress))

    def read(
        self, query: Callable[[View], T], scope: Scope, ratings: bool = False, lightly: bool = False
    ) -> T:
        """Answers from tables that hold every write made before the call.

        To read `lightly` is to give up at once if that would take much work, and leave it to another.
        """
        seconds, most = (LIGHT_SECONDS, LIGHT_LAG) if lightly else (PATIENCE_SECONDS, HOPELESS_LAG)
        deadline = time.monotonic() + seconds

        def be_patient(position: int, head: int) -> None:
            is_anothers = lightly and self.left_undone and position == head
            if is_anothers or head - position > most or time.monotonic() > deadline:
                self.left_undone.update([ratings] if lightly else [])
                left = (
                    f"with {head - position:,} events to go" if position < head else "and rating games again"
                )
                raise Unavailable(
                    "projections.behind", f"The statistics are catching up, {left}. Try again soon."
                )

        def answer(live: int) -> T:
            self._follow(live, ratings, be_patient)
            return self._answer(query, live, scope)

        return self._on_live(answer)

    def peek(self, query: Callable[[View], T], scope: Scope) -> T:
        """Answers from the tables as they are, however far behind."""
        return self._on_live(lambda live: self._answer(query, live, scope))

    def rebuild(self, on_progress: OnProgress | None = None) -> None:
        """Builds new tables from the first event, and switches to them. Until then the old ones answer."""
        with self._database():
            number = generations.begin(self._engine, self._source.followers)
            known = left = self._owed_records(number)
            while left:
                if on_progress:
                    on_progress(known - left, known)
                take_turn(self._engine, self._source, number, rate=False, short=self._short_turns)
                left = self._owed_records(number)
            # The second pass takes what was written during the first.
            for _ in range(2):
                self._follow(number, True, on_progress)
            generations.switch_to(self._engine, self._source.followers, number)

    def tidy(self) -> None:
        with self._database():
            generations.drop_abandoned(self._engine, self._source.followers)

    def health(self) -> dict[str, int]:
        """`lag` is the number of events not yet taken in, and `failed` that of the records left out."""

        def measure(live: int) -> dict[str, int]:
            with self._reader.connect() as connection:
                position = self._position(connection, live)
                failed = _count(connection, tables_of(live).failures)
            return {"position": position, "lag": self._source.head() - position, "failed": failed}

        return self._on_live(measure)

    def _answer(self, query: Callable[[View], T], generation: int, scope: Scope) -> T:
        with self._reader.connect() as connection:
            return query(View(connection, tables_of(generation), scope))

    def _follow(self, generation: int, ratings: bool, on_progress: OnProgress | None) -> None:
        head = self._source.head()
        while True:
            with self._reader.connect() as connection:
                position = self._position(connection, generation)
                owes_records, owes_ratings = _owed(connection, generation)
            is_behind = position < head or owes_records
            if not is_behind and not (ratings and owes_ratings):
                return
            if on_progress:
                on_progress(min(position, head), head)
            # A thread that had to wait looks again, since the other has probably done its work.
            if self._working.acquire(blocking=False):
                try:
                    take_turn(
                        self._engine, self._source, generation, rate=not is_behind, short=self._short_turns
                    )
                finally:
                    self._working.release()
            else:
                time.sleep(0.005)

    def _position(self, connection: Connection, generation: int) -> int:
        return self._source.followers.next_turn(name_of(generations.find(connection, generation))).position

    def _owed_records(self, generation: int) -> int:
        with self._reader.connect() as connection:
            # Says so plainly if a later rebuild has dropped these tables.
            generations.find(connection, generation)
            return _count(connection, tables_of(generation).stale_records)

    def _on_live(self, work: Callable[[int], T]) -> T:
        """Starts again if a rebuild drops the tables from under the work."""
        with self._database():
            while True:
                live = self._live()
                try:
                    return work(live)
                except (SQLAlchemyError, Unavailable):
                    if self._live() == live:
                        raise

    def _live(self) -> int:
        with self._reader.connect() as connection:
            return generations.find(connection)

    @contextmanager
    def _database(self) -> Iterator[None]:
        """Fails as the event store does, and without the statement's values, which could be names."""
        try:
            if not self._is_prepared:
                generations.prepare(self._engine, self._source.followers)
                self._is_prepared = True
            yield
        except SQLAlchemyError as error:
            self._is_prepared = False
            raise OperationalError(str(getattr(error, "orig", error))) from error


def failures(view: View) -> list[Failure]:
    table = view.tables.failures
    rows = view.rows(select(table).order_by(table.c.record).limit(FAILURES_SHOWN))
    return [Failure(UUID(row.record), row.reason) for row in rows]


def _count(connection: Connection, table: Table) -> int:
    return connection.scalar(select(func.count()).select_from(table)) or 0


def _owed(connection: Connection, generation: int) -> tuple[bool, bool]:
    tables = tables_of(generation)
    owed = select(exists(tables.stale_records.select()), exists(tables.stale_boards.select()))
    records, boards = connection.execute(owed).one()
    return bool(records), bool(boards)
