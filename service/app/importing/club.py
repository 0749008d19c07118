"""What the statistics already hold, as an import needs to know it."""

from collections.abc import Callable
from functools import cache, cached_property
from itertools import islice
from typing import TypeVar
from uuid import UUID

from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.table.results import Sides
from tablescribe.projections import catalogue, roster
from tablescribe.projections.catalogue import Search
from tablescribe.projections.digest.names import slug
from tablescribe.projections.digest.shares import Scope
from tablescribe.projections.engine.view import View
from tablescribe.replays.formats.plays import UNKNOWN_GAME
from tablescribe.replays.notation.reader import GameFile
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.importing.duplicates import Marks, marks_of_game

T = TypeVar("T")
RECORDS_CONSULTED = 50


class Club:
    """It catches up once, at its first question. `scope` says which records the importer may know of."""

    def __init__(self, app: Tablescribe, scope: Scope) -> None:
        self._app, self._scope = app, scope
        self._is_caught_up = False
        self.usual = cache(self._usual)

    @cached_property
    def players(self) -> list[str]:
        """Every name, those that were merged into another included."""
        return self._ask(roster.all_names)

    @cached_property
    def games(self) -> list[str]:
        return self._ask(roster.all_titles)

    @cached_property
    def _keys(self) -> set[str]:
        return set(map(slug, self.games))

    def copy_of(self, game: GameFile, marks: Marks) -> UUID | None:
        """A finished record with the same players, day and lines, however it came to be stored."""
        day, player = game.captions.played, next(iter(game.captions.players.values()), "")
        search = Search(game=game_title(game.referee.setup), player=player, since=day, until=day)

        def likely(view: View) -> list[UUID]:
            found = islice(catalogue.matching(view, search._replace(status="finished")), RECORDS_CONSULTED)
            return [one.listing.id for one in found if one.listing.length >= len(game.lines)]

        for history in map(self._app.store.glance, self._ask(likely)):
            if history.captions.players == game.captions.players:
                entries = (placed.entry for placed in history.entries())
                actions = (history.texts.action(entry.action) for entry in entries if not entry.implied)
                if marks_of_game(history.record.setup, history.captions, actions) == marks:
                    return history.record.id
        return None

    def _usual(self, title: str) -> Sides:
        """How the latest record of a game that says so is scored."""

        def latest(view: View) -> Sides:
            found = islice(catalogue.matching(view, Search(game=title)), RECORDS_CONSULTED)
            stated = (one.sides for one in found if one.sides.scoring or one.sides.cooperative)
            return next(stated, UNKNOWN_GAME)

        return self._ask(latest) if slug(title) in self._keys else UNKNOWN_GAME

    def _ask(self, query: Callable[[View], T]) -> T:
        if not self._is_caught_up:
            self._app.statistics.catch_up(ratings=False)
            self._is_caught_up = True
        return self._app.statistics.peek(query, self._scope)
