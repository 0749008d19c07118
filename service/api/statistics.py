"""Routes that read the projections: the catalogue, scoreboards, histories, leaderboards and players."""

from itertools import islice
from typing import Any, TypeVar, get_args
from uuid import UUID

from flask import Response
from marshmallow import Schema, ValidationError, fields, validate
from msgspec import Struct

from tablescribe.domain.errors import Malformed, TooLarge
from tablescribe.domain.record.disputes import Status as DisputeStatus
from tablescribe.domain.record.history import History
from tablescribe.domain.record.remedies import Remedy
from tablescribe.projections import (
    catalogue,
    conflicts,
    disputes,
    leaderboards,
    players,
    results,
    roster,
    scoreboards,
)
from tablescribe.projections.catalogue import Page, Search
from tablescribe.projections.digest.rows import Status
from tablescribe.projections.engine import readmodels
from tablescribe.replays.notation.dates import read_date
from tablescribe.service.api import context, weighing
from tablescribe.service.api.fields import TokenQuery, Word, Words, whole_number
from tablescribe.service.api.responses import Routes
from tablescribe.service.app.reports import Report, Reports
from tablescribe.service.app.statistics import Statistics

S = TypeVar("S", bound=Struct)
F = TypeVar("F", Search, conflicts.ConflictFilter, disputes.DisputeFilter, scoreboards.PointFilter)
Query = dict[str, Any]
LARGEST_PAGE = 500
LIGHT_DOWNLOAD_EVENTS = 2_000
MOST_CSV_ROWS = 100_000
CSV = "text/csv"

blueprint = Routes("statistics", __name__, description="Scoreboards, histories and ratings.")


def _about(description: str) -> dict[str, Any]:
    return {"metadata": {"description": description}}


def _one_of(*words: str) -> Word:
    field = Word()
    field.validators.append(validate.OneOf(words))
    return field


class Day(Words):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        try:
            return read_date(super()._deserialize(value, attr, data, **kwargs))
        except Malformed as error:
            raise ValidationError(error.text) from None


class PageQuery(TokenQuery):
    limit = whole_number(1, LARGEST_PAGE, load_default=Page().limit)
    after = fields.String(
        load_default="",
        validate=validate.Regexp(r"^[0-9a-f-]{0,50}$(?!\n)", error="Give the `next` of an earlier page."),
        **_about("The `next` of the page before."),
    )
    format = fields.String(validate=validate.OneOf(["json", "csv"]), **_about("CSV holds every page."))


class ClubQuery(TokenQuery):
    game = Words(**_about("A game's id, or the title of one recorded in free form."))
    public = fields.Boolean(**_about("With the admin key: leave out private records all the same."))


class PlayerQuery(ClubQuery, PageQuery):
    pass


class LeaderboardQuery(PlayerQuery):
    event = Words()
    since = Day(**_about("The first day."))
    until = Day(**_about("The last day."))


class SearchQuery(LeaderboardQuery):
    q = Words(**_about("Beginnings of words in the game's or record's title, the event or a name."))
    player = Words(**_about("A name in any case and spacing, or a player's id."))
    status = _one_of(*get_args(Status))


class ResultsQuery(SearchQuery):
    class Meta:
        exclude = ("status",)


class RosterQuery(PageQuery):
    q = Words(load_default="", **_about("Beginnings of words in the name."))
    alike = fields.Boolean(load_default=False, **_about("Only those whose names look like another's."))
    public = fields.Boolean(**_about("With the admin key: leave out private records all the same."))


class ConflictQuery(PageQuery):
    kind = Words()
    place = Words()
    outcome = Words()
    seat = Word()
    player = Words()


class ConflictSearchQuery(SearchQuery, ConflictQuery):
    pass


class ConflictCountQuery(ClubQuery):
    kind = Words()
    place = Words()
    outcome = Words()
    player = Words()


class DisputeSearchQuery(SearchQuery):
    rule = Words()
    remedy = _one_of(*(remedy.__struct_config__.tag for remedy in get_args(Remedy)))
    state = _one_of(*get_args(DisputeStatus))


class ScoreboardQuery(PageQuery):
    at = whole_number(load_default=None, **_about("A frame. By default, the last."))
    track = Word()
    seat = Word()
    source = Words()


class MergeSchema(Schema):
    name = Words(required=True)
    into = Words(required=True, allow_none=True, **_about("What it counts as; or null, to undo a merge."))


class FailedRecords(Struct):
    records: list[readmodels.Failure]


@blueprint.get("/records")
@blueprint.arguments(SearchQuery, location="query")
@blueprint.answers(catalogue.RecordList, also=CSV)
def list_records(query: Query) -> Struct | Response:
    """Search the listed records; with the admin key, all of them"""
    return _answer(query, _reports(query).records(_filter(Search, query)))


@blueprint.get("/records/<uuid:record_id>/scoreboard")
@blueprint.arguments(ScoreboardQuery, location="query")
@blueprint.answers(scoreboards.Scoreboard, also=CSV)
def get_scoreboard(query: Query, record_id: UUID) -> Struct | Response:
    """Standings at any frame, and where every point came from"""
    history, wanted = _opened(record_id, query), _filter(scoreboards.PointFilter, query)
    return _answer(query, reports_on(True).scoreboard(history, query["at"], wanted))


@blueprint.get("/records/<uuid:record_id>/conflicts")
@blueprint.arguments(ConflictQuery, location="query")
@blueprint.answers(conflicts.RecordConflicts, also=CSV)
def list_record_conflicts(query: Query, record_id: UUID) -> Struct | Response:
    """A record's contests in the order of play, and each side's luck"""
    history, wanted = _opened(record_id, query), _filter(conflicts.ConflictFilter, query)
    reports = reports_on(True)
    return _answer(query, reports.conflicts_in(history, query.get("player", ""), wanted))


@blueprint.get("/conflicts")
@blueprint.arguments(ConflictSearchQuery, location="query")
@blueprint.answers(conflicts.ConflictList, also=CSV)
def list_conflicts(query: Query) -> Struct | Response:
    """Contests across records, latest first"""
    search, wanted = _filter(Search, query), _filter(conflicts.ConflictFilter, query)
    return _answer(query, _reports(query).conflicts(search, wanted))


@blueprint.get("/conflicts/counts")
@blueprint.arguments(ConflictCountQuery, location="query")
@blueprint.answers(conflicts.ConflictCounts)
def count_conflicts(query: Query) -> conflicts.ConflictCounts:
    """How many of the contests that pass the filters are of each kind, place and outcome"""
    return _reports(query).conflict_counts(_filter(Search, query), _filter(conflicts.ConflictFilter, query))


@blueprint.get("/disputes")
@blueprint.arguments(DisputeSearchQuery, location="query")
@blueprint.answers(disputes.DisputeHistory, also=CSV)
def list_precedents(query: Query) -> Struct | Response:
    """Disputes and their rulings across records, latest first"""
    search, wanted = _filter(Search, query), _filter(disputes.DisputeFilter, query)
    return _answer(query, _reports(query).disputes(search, wanted))


@blueprint.get("/leaderboards")
@blueprint.arguments(LeaderboardQuery, location="query")
@blueprint.answers(leaderboards.Leaderboards, also=CSV)
def list_leaderboards(query: Query) -> Struct | Response:
    """The leaderboard of a game, an event or both; with neither, one for each game"""
    return _answer(query, _reports(query).leaderboards(_filter(Search, query)))


@blueprint.get("/results")
@blueprint.arguments(ResultsQuery, location="query")
@blueprint.answers(results.ResultList, also=CSV)
def list_results(query: Query) -> Struct | Response:
    """Finished games with a row for each player, earliest first. As CSV, it is a file that imports back"""
    return _answer(query, _reports(query).results(_filter(Search, query)))


@blueprint.get("/players")
@blueprint.arguments(RosterQuery, location="query")
@blueprint.answers(roster.PlayerList, also=CSV)
def list_players(query: Query) -> Struct | Response:
    """The players, and the names that may be one person's"""
    return _answer(query, _reports(query).players(query["q"], query["alike"]))


@blueprint.get("/players/<path:name>")
@blueprint.arguments(PlayerQuery, location="query")
@blueprint.answers(players.Player, also=CSV)
def get_player(query: Query, name: str) -> Struct | Response:
    """A player, by name or id: ratings, luck and head-to-head results"""
    return _answer(query, _reports(query).player(name, query.get("game", "")))


@blueprint.post("/merges")
@blueprint.arguments(MergeSchema)
@blueprint.answers(players.Player)
def merge_players(body: Query) -> players.Player:
    """Count one name as another player, or as itself again (admin key)"""
    statistics = _admins_statistics()
    statistics.merge(body["name"], body["into"])
    return statistics.reports().player(body["name"]).page(Page())


@blueprint.post("/game-merges")
@blueprint.arguments(MergeSchema)
@blueprint.answers(leaderboards.Leaderboards)
def merge_games(body: Query) -> leaderboards.Leaderboards:
    """Count one title as another game, or as itself again (admin key)"""
    statistics = _admins_statistics()
    statistics.merge_game(body["name"], body["into"])
    return statistics.reports().leaderboards(Search(game=body["name"])).page(Page())


@blueprint.get("/statistics")
@blueprint.arguments(ClubQuery, location="query")
@blueprint.answers(catalogue.Statistics)
def get_statistics(query: Query) -> catalogue.Statistics:
    """Counts of games, events, conflicts and remedies, and the rules most disputed and broken"""
    return _reports(query).counts(query.get("game", ""))


@blueprint.get("/statistics/failures")
@blueprint.answers(FailedRecords)
def list_failures() -> FailedRecords:
    """The records that could not be read into the statistics (admin key)"""
    return FailedRecords(_admins_statistics().reports().failures())


def _answer(query: Query, report: Report[S]) -> Struct | Response:
    if query.get("format") != "csv":
        return report.page(Page(query["limit"], query["after"]))
    lines = report.csv()
    text = "".join(islice(lines, MOST_CSV_ROWS + 1))
    if next(lines, None):
        advice = "Narrow the filters, or use the command's --csv."
        raise TooLarge("csv.too-long", f"A download holds at most {MOST_CSV_ROWS:,} rows. {advice}")
    headers = {"Content-Disposition": f'attachment; filename="{report.sheet.name}.csv"'}
    return Response(text, headers=headers, mimetype=CSV)


def _filter(kind: type[F], query: Query) -> F:
    return kind(*(query.get(name, "") for name in kind._fields))


def _opened(record_id: UUID, query: Query) -> History:
    history, _ = context.opened(record_id)
    if query.get("seat"):
        history.record.setup.require_seats(query["seat"])
    return history


def _reports(query: Query) -> Reports:
    is_download = query.get("format") == "csv"
    weighing.pass_on_if(is_download and context.tablescribe().log.head() > LIGHT_DOWNLOAD_EVENTS)
    return reports_on(context.is_admin() and not query.get("public"))


def reports_on(private_too: bool) -> Reports:
    return context.tablescribe().statistics.reports(private_too, lightly=weighing.is_at_the_front())


def _admins_statistics() -> Statistics:
    app = context.tablescribe()
    app.links.require_admin(context.token())
    return app.statistics
