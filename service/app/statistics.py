"""Connects the projections to the application's database, and keeps them up to date in the background."""

import logging
import sqlite3
from pathlib import Path
from threading import Event, Thread

from eventsourcing.persistence import PersistenceError
from sqlalchemy import Engine, create_engine

from tablescribe.domain.errors import Conflict, TablescribeError
from tablescribe.domain.wording import quoted
from tablescribe.projections.digest.names import player_id
from tablescribe.projections.engine import merges
from tablescribe.projections.engine.follower import Source
from tablescribe.projections.engine.readmodels import ReadModels
from tablescribe.projections.engine.view import View
from tablescribe.projections.players import unknown_player
from tablescribe.service.app.reports import Reports
from tablescribe.service.storage.store import RecordStore

LOCK_SECONDS = 10
PAUSE_SECONDS = 1
"""Between two batches. A reader does not wait for it, and the longer it is the less a move costs."""
PAUSES_BETWEEN_TIDYINGS = 60
SQLITE_SETTINGS = """
    PRAGMA synchronous = NORMAL;  -- A turn lost to a power cut is simply taken again.
    PRAGMA secure_delete = ON;  -- A removed name must not linger in a free page.
    -- A turn touches pages all over the index of terms. These keep it from writing each one several times.
    PRAGMA cache_size = -8000;
    PRAGMA temp_store = MEMORY;
    PRAGMA wal_autocheckpoint = 10000;
"""
log = logging.getLogger(__name__)


class _Stopped(Exception):
    pass


class Statistics(ReadModels):
    def __init__(self, database_url: str, store: RecordStore) -> None:
        self.engine = _engine(database_url)
        super().__init__(self.engine, Source(store.database.events, store.glance))
        self._stopping = Event()
        self._thread = Thread(target=self._keep_up, name="follower", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(LOCK_SECONDS)
        self.engine.dispose()

    def reports(self, private_too: bool = True) -> Reports:
        return Reports(self, "all" if private_too else "public")

    def merge(self, name: str, into: str | None) -> None:
        """Counts one name as another player, in past and future records; or with None, as itself again."""
        if into is None:
            self.separate(name)
            return

        def known(view: View) -> list[str]:
            for one in (name, into):
                if not view.player_names([view.player(one)]):
                    raise unknown_player(one)
            return [view.player(name), view.player(into)]

        alias, target = self.read(known, "all")
        if alias != target:
            merges.append(self._source.events, alias, target)

    def separate(self, name: str) -> None:
        if self.read(lambda view: view.player(name), "all") == player_id(name):
            raise Conflict("player.not-merged", f"{quoted(name)} has not been merged into another player.")
        merges.append(self._source.events, player_id(name), "")

    def _keep_up(self) -> None:
        head, pauses, last_failure = None, 0, ""
        while not self._stopping.wait(PAUSE_SECONDS if pauses else 0):
            try:
                before, head = head, self._source.head()
                # While results pour in out of order, rating them at every batch would be quadratic.
                self.catch_up(ratings=head == before, on_progress=self._unless_stopping)
                if pauses % PAUSES_BETWEEN_TIDYINGS == 0:
                    self.tidy()
                last_failure = ""
            except _Stopped:
                return
            except Exception as error:
                if str(error) != last_failure:
                    is_expected = isinstance(error, PersistenceError | TablescribeError)
                    log.error("The statistics are waiting: %s", error, exc_info=not is_expected)
                last_failure = str(error)
            pauses += 1

    def _unless_stopping(self, position: int, head: int) -> None:
        if self._stopping.is_set():
            raise _Stopped


def _engine(url: str) -> Engine:
    if not url.startswith("sqlite:"):
        from tablescribe.service.storage.postgres import connect

        return create_engine(
            "postgresql+psycopg://", creator=lambda: connect(url), pool_pre_ping=True, hide_parameters=True
        )
    path = Path(url.partition(":///")[2]).expanduser().resolve()

    def open_file() -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=LOCK_SECONDS, check_same_thread=False)
        connection.executescript(SQLITE_SETTINGS)
        return connection

    return create_engine("sqlite:///file", creator=open_file, pool_use_lifo=True, hide_parameters=True)
