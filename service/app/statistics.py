"""Connects the projections to the application's database, and merges the names of players and games."""

import time
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial
from itertools import count, pairwise

from tablescribe.domain.errors import Conflict, NotFound, Unavailable
from tablescribe.domain.people.merges import GAME, PLAYERS, Merged
from tablescribe.domain.wording import quoted
from tablescribe.projections.digest.names import slug
from tablescribe.projections.engine.readmodels import OnProgress, ReadModels
from tablescribe.projections.engine.source import Source
from tablescribe.projections.engine.view import View
from tablescribe.projections.players import unknown_player
from tablescribe.service.app.reports import Reports
from tablescribe.service.storage.aggregates import Codec, Repository, last_event
from tablescribe.service.storage.followers import Followers
from tablescribe.service.storage.glances import Glances
from tablescribe.service.storage.opening import open_database
from tablescribe.service.storage.store import RecordStore
from tablescribe.service.workers.pool import Workers

ROUNDS_BETWEEN_TIDYINGS = 60
TURN_SECONDS = 1
BUSY_EVENTS = 20
"""With more in each of two rounds running, the serving process has better things to do."""
MERGES = Codec("players", [Merged])


class Statistics(ReadModels):
    def __init__(self, store: RecordStore, followers: Followers, short_turns: bool = False) -> None:
        self.engine = store.database.new_engine()
        source = Source(store.database.events, followers, partial(Glances, store), MERGES.decode)
        super().__init__(self.engine, source, short_turns)
        self._merges = Repository[Merged, Merged](store.database, MERGES, last_event)
        self._rounds = count()
        self._heads = deque[int](maxlen=3)

    def close(self) -> None:
        self.engine.dispose()

    def keep_up(self, workers: Workers, database_url: str, on_progress: OnProgress) -> None:
        """One round in the background. Whatever is too much for the serving process goes to a worker."""
        self._heads.append(self._source.head())
        written = [after - before for before, after in pairwise(self._heads)]
        if written[1:] and min(written) > BUSY_EVENTS:
            self.left_undone.add(False)
        else:
            with suppress(Unavailable):
                # While results pour in out of order, rating them at every round would be quadratic.
                self.read(lambda _: None, "all", ratings=written[-1:] == [0], lightly=True)
        while self.left_undone:
            on_progress(0, 0)
            ratings = True in self.left_undone
            if workers.submit(partial(_catch_up_awhile, database_url, ratings), can_wait=True).result():
                self.left_undone -= {False, ratings}
        if next(self._rounds) % ROUNDS_BETWEEN_TIDYINGS == 0:
            self.tidy()

    def reports(self, private_too: bool = True, lightly: bool = False) -> Reports:
        return Reports(self, "all" if private_too else "public", lightly)

    def merge(self, name: str, into: str | None) -> None:
        """Counts one name as another player, in past and future records; or with None, as itself again."""
        alias, target = self.read(lambda view: _merging(view, name, into), "all")
        if alias != target:
            self._merges.change(PLAYERS, lambda _: [Merged(alias, target, datetime.now(UTC))])

    def merge_game(self, title: str, into: str | None) -> None:
        """The same for two spellings of a game."""
        alias, target = self.read(lambda view: _merging_games(view, title, into), "all")
        if alias != target:
            merged = Merged(GAME + alias, target and GAME + target, datetime.now(UTC))
            self._merges.change(PLAYERS, lambda _: [merged])


def _catch_up_awhile(database_url: str, ratings: bool) -> bool:
    """In a worker, which has other jobs too. Gives whether it has finished."""
    statistics, deadline = _opened(database_url), time.monotonic() + TURN_SECONDS

    def stop_in_time(position: int, head: int) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    with suppress(TimeoutError):
        statistics.catch_up(ratings, stop_in_time)
        return True
    return False


@cache
def _opened(database_url: str) -> Statistics:
    database = open_database(database_url)
    return Statistics(RecordStore(database), Followers(database), short_turns=True)


def _merging_games(view: View, title: str, into: str | None) -> tuple[str, str]:
    if into is None:
        if view.game(title) == slug(title):
            raise Conflict("game.not-merged", f"{quoted(title)} has not been merged into another game.")
        return slug(title), ""
    for one in (title, into):
        if not view.labels("game", [slug(one)]):
            raise NotFound("game.unknown", f"No record is of a game called {quoted(one)}.")
    return view.game(title), view.game(into)


def _merging(view: View, name: str, into: str | None) -> tuple[str, str]:
    if into is None:
        if view.player(name) == view.merges.own_id(name):
            raise Conflict("player.not-merged", f"{quoted(name)} has not been merged into another player.")
        return view.merges.own_id(name), ""
    for one in (name, into):
        if not view.player_names([view.player(one)]):
            raise unknown_player(view, one)
    return view.player(name), view.player(into)
