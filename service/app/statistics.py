"""Connects the projections to the application's database, and merges the names of players and games."""

from datetime import UTC, datetime
from functools import partial
from itertools import count

from tablescribe.domain.errors import Conflict, NotFound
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
from tablescribe.service.storage.store import RecordStore

ROUNDS_BETWEEN_TIDYINGS = 60
MERGES = Codec("players", [Merged])


class Statistics(ReadModels):
    def __init__(self, store: RecordStore, followers: Followers) -> None:
        self.engine = store.database.new_engine()
        super().__init__(
            self.engine, Source(store.database.events, followers, partial(Glances, store), MERGES.decode)
        )
        self._merges = Repository[Merged, Merged](store.database, MERGES, last_event)
        self._rounds = count()
        self._last_head: int | None = None

    def close(self) -> None:
        self.engine.dispose()

    def keep_up(self, on_progress: OnProgress) -> None:
        """One round in the background. A reader does not wait for it."""
        before, self._last_head = self._last_head, self._source.head()
        # While results pour in out of order, rating them at every round would be quadratic.
        self.catch_up(ratings=self._last_head == before, on_progress=on_progress)
        if next(self._rounds) % ROUNDS_BETWEEN_TIDYINGS == 0:
            self.tidy()

    def reports(self, private_too: bool = True) -> Reports:
        return Reports(self, "all" if private_too else "public")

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
