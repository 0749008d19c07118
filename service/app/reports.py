"""The questions that routes and commands put to the statistics. Each answer comes in pages, or as CSV."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from tablescribe.domain.record.history import History
from tablescribe.projections import (
    catalogue,
    conflicts,
    disputes,
    leaderboards,
    players,
    results,
    roster,
    score_sheets,
    scoreboards,
    sheets,
)
from tablescribe.projections.catalogue import Page, Search
from tablescribe.projections.conflicts import ConflictCounts, ConflictFilter
from tablescribe.projections.digest.shares import Scope
from tablescribe.projections.engine.readmodels import Failure, ReadModels, failures
from tablescribe.projections.engine.view import View

T = TypeVar("T")
S = TypeVar("S", bound=Struct)


class Report(Generic[S]):
    def __init__(self, sheet: sheets.Sheet[S], page: Callable[[Page], S]) -> None:
        self.sheet, self.page = sheet, page

    def pages(self) -> Iterator[S]:
        return sheets.every_page(self.page)

    def csv(self) -> Iterator[str]:
        return self.sheet.csv(self.page)


class Reports:
    """`scope` says which records count. A report on one record is for whoever has opened it."""

    def __init__(self, models: ReadModels, scope: Scope, lightly: bool) -> None:
        self._models, self._scope, self._lightly = models, scope, lightly

    def records(self, search: Search) -> Report[catalogue.RecordList]:
        return self._report(sheets.RECORDS, lambda view, page: catalogue.records(view, search, page))

    def scoreboard(
        self, history: History, frame: int | None, wanted: scoreboards.PointFilter
    ) -> Report[scoreboards.Scoreboard]:
        history.require_frame(frame or 0)
        return self._report(
            sheets.POINTS, lambda view, page: scoreboards.scoreboard(view, history, frame, wanted, page)
        )

    def conflicts_in(
        self, history: History, player: str, wanted: conflicts.ConflictFilter
    ) -> Report[conflicts.ConflictList]:
        return self._report(
            sheets.CONFLICTS, lambda view, page: conflicts.of_record(view, history, player, wanted, page)
        )

    def conflicts(self, search: Search, wanted: conflicts.ConflictFilter) -> Report[conflicts.ConflictList]:
        return self._report(
            sheets.CONFLICTS, lambda view, page: conflicts.across_records(view, search, wanted, page)
        )

    def disputes(self, search: Search, wanted: disputes.DisputeFilter) -> Report[disputes.DisputeHistory]:
        return self._report(
            sheets.DISPUTES, lambda view, page: disputes.across_records(view, search, wanted, page)
        )

    def leaderboards(self, search: Search) -> Report[leaderboards.Leaderboards]:
        return self._report(
            sheets.LEADERBOARDS,
            lambda view, page: leaderboards.leaderboards(view, search, page),
            ratings=True,
        )

    def player(self, name: str, game: str = "") -> Report[players.Player]:
        return self._report(
            sheets.HEAD_TO_HEAD, lambda view, page: players.player(view, name, game, page), ratings=True
        )

    def players(self, words: str, alike_only: bool) -> Report[roster.PlayerList]:
        return self._report(sheets.PLAYERS, lambda view, page: roster.players(view, words, alike_only, page))

    def results(self, search: Search) -> Report[results.ResultList]:
        return self._report(sheets.RESULTS, lambda view, page: results.results(view, search, page))

    def counts(self, game: str) -> catalogue.Statistics:
        return self._read(lambda view: catalogue.statistics(view, game))

    def conflict_counts(self, search: Search, wanted: ConflictFilter) -> ConflictCounts:
        return self._read(lambda view: conflicts.counts(view, search, wanted))

    def sheets_kept(self) -> score_sheets.KeptSheets:
        return self._read(score_sheets.kept)

    def failures(self) -> list[Failure]:
        return self._read(failures)

    def _report(
        self, sheet: sheets.Sheet[S], ask: Callable[[View, Page], S], ratings: bool = False
    ) -> Report[S]:
        return Report(sheet, lambda page: self._read(lambda view: ask(view, page), ratings))

    def _read(self, query: Callable[[View], T], ratings: bool = False) -> T:
        return self._models.read(query, self._scope, ratings, self._lightly)
