"""Routes that read the projections: the catalogue, scoreboards, histories, leaderboards and players."""

from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar, get_args
from uuid import UUID

from flask import Response
from marshmallow import Schema, ValidationError, fields, validate
from msgspec import Struct

from tablescribe.domain.errors import Malformed, TooLarge, Unauthorized
from tablescribe.domain.record.disputes import Status as DisputeStatus
from tablescribe.domain.record.history import History
from tablescribe.domain.record.remedies import Remedy
from tablescribe.projections import catalogue, conflicts, disputes, leaderboards, players, scoreboards, sheets
from tablescribe.projections.catalogue import Page, Search
from tablescribe.projections.digest.rows import Status
from tablescribe.projections.digest.shares import Scope
from tablescribe.projections.engine import readmodels
from tablescribe.projections.engine.view import View
from tablescribe.replays.notation.spelling import read_date
from tablescribe.service.api import context
from tablescribe.service.api.fields import TokenQuery, Word, Words, whole_number
from tablescribe.service.api.responses import Routes

S = TypeVar("S", bound=Struct)
F = TypeVar("F", Search, conflicts.ConflictFilter, disputes.DisputeFilter, scoreboards.PointFilter)
Query = dict[str, Any]
LARGEST_PAGE = 500
MOST_CSV_ROWS = 50_000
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
            return read_date(super()._deserialize(value, attr, data, **kwargs)).isoformat()
        except Malformed as error:
            raise ValidationError(error.text) from None


class PageQuery(TokenQuery):
    limit = whole_number(1, LARGEST_PAGE, load_default=Page().limit)
    after = fields.String(
        load_default="",
        validate=validate.Regexp(r"[0-9a-f-]{0,50}\Z", error="Give the `next` of an earlier page."),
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


class SearchQuery(LeaderboardQuery):
    q = Words(**_about("Beginnings of words in the game's or record's title, the event or a name."))
    player = Words(**_about("A name in any case and spacing, or a player's id."))
    status = _one_of(*get_args(Status))
    since = Day(**_about("The first day."))
    until = Day(**_about("The last day."))


class ConflictQuery(PageQuery):
    kind = Words()
    place = Words()
    outcome = Words()
    seat = Word()
    player = Words()


class ConflictSearchQuery(SearchQuery, ConflictQuery):
    pass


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
    into = Words(
        required=True, allow_none=True, **_about("The player that it counts as; or null, to undo a merge.")
    )


class FailedRecords(Struct):
    records: list[readmodels.Failure]


@blueprint.get("/records")
@blueprint.arguments(SearchQuery, location="query")
@blueprint.answers(catalogue.RecordList, also=CSV)
def list_records(query: Query) -> Struct | Response:
    """Search the listed records; with the admin key, all of them"""
    search = _filter(Search, query)
    return _answer(
        query, sheets.RECORDS, lambda view, page: catalogue.records(view, search, page), _scope(query)
    )


@blueprint.get("/records/<uuid:record_id>/scoreboard")
@blueprint.arguments(ScoreboardQuery, location="query")
@blueprint.answers(scoreboards.Scoreboard, also=CSV)
def get_scoreboard(query: Query, record_id: UUID) -> Struct | Response:
    """Standings at any frame, and where every point came from"""
    history, wanted = _opened(record_id, query), _filter(scoreboards.PointFilter, query)
    if query["at"] is not None:
        history.require_frame(query["at"])
    return _answer(
        query,
        sheets.POINTS,
        lambda view, page: scoreboards.scoreboard(view, record_id, query["at"], wanted, page),
    )


@blueprint.get("/records/<uuid:record_id>/conflicts")
@blueprint.arguments(ConflictQuery, location="query")
@blueprint.answers(conflicts.RecordConflicts, also=CSV)
def list_record_conflicts(query: Query, record_id: UUID) -> Struct | Response:
    """A record's contests in the order of play, and each side's luck"""
    _opened(record_id, query)
    player, wanted = query.get("player", ""), _filter(conflicts.ConflictFilter, query)
    return _answer(
        query, sheets.CONFLICTS, lambda view, page: conflicts.of_record(view, record_id, player, wanted, page)
    )


@blueprint.get("/conflicts")
@blueprint.arguments(ConflictSearchQuery, location="query")
@blueprint.answers(conflicts.ConflictList, also=CSV)
def list_conflicts(query: Query) -> Struct | Response:
    """Contests across records, latest first"""
    search, wanted = _filter(Search, query), _filter(conflicts.ConflictFilter, query)
    return _answer(
        query,
        sheets.CONFLICTS,
        lambda view, page: conflicts.across_records(view, search, wanted, page),
        _scope(query),
    )


@blueprint.get("/disputes")
@blueprint.arguments(DisputeSearchQuery, location="query")
@blueprint.answers(disputes.DisputeHistory, also=CSV)
def list_precedents(query: Query) -> Struct | Response:
    """Disputes and their rulings across records, latest first"""
    search, wanted = _filter(Search, query), _filter(disputes.DisputeFilter, query)
    return _answer(
        query,
        sheets.DISPUTES,
        lambda view, page: disputes.across_records(view, search, wanted, page),
        _scope(query),
    )


@blueprint.get("/leaderboards")
@blueprint.arguments(LeaderboardQuery, location="query")
@blueprint.answers(leaderboards.Leaderboards, also=CSV)
def list_leaderboards(query: Query) -> Struct | Response:
    """The leaderboard of a game, an event or both; with neither, one for each game"""
    game, event = query.get("game", ""), query.get("event", "")
    return _answer(
        query,
        sheets.LEADERBOARDS,
        lambda view, page: leaderboards.leaderboards(view, game, event, page),
        _scope(query),
        ratings=True,
    )


@blueprint.get("/players/<path:name>")
@blueprint.arguments(PlayerQuery, location="query")
@blueprint.answers(players.Player, also=CSV)
def get_player(query: Query, name: str) -> Struct | Response:
    """A player, by name or id: ratings, luck and head-to-head results"""
    game = query.get("game", "")
    return _answer(
        query,
        sheets.HEAD_TO_HEAD,
        lambda view, page: players.player(view, name, game, page),
        _scope(query),
        ratings=True,
    )


@blueprint.post("/merges")
@blueprint.arguments(MergeSchema)
@blueprint.answers(players.Player)
def merge_players(body: Query) -> players.Player:
    """Count one name as another player, or as itself again (admin key)"""
    _require_admin()
    statistics, name = context.tablescribe().statistics, body["name"]
    if body["into"] is None:
        statistics.separate(name)
    else:
        statistics.merge(name, body["into"])
    return statistics.read(lambda view: players.player(view, name, "", Page()), "all", ratings=True)


@blueprint.get("/statistics")
@blueprint.arguments(ClubQuery, location="query")
@blueprint.answers(catalogue.Statistics)
def get_statistics(query: Query) -> catalogue.Statistics:
    """Counts of games, events, conflicts and remedies, and the rules most disputed and broken"""
    game = query.get("game", "")
    return context.tablescribe().statistics.read(lambda view: catalogue.statistics(view, game), _scope(query))


@blueprint.get("/statistics/failures")
@blueprint.answers(FailedRecords)
def list_failures() -> FailedRecords:
    """The records that could not be read into the statistics (admin key)"""
    _require_admin()
    return FailedRecords(context.tablescribe().statistics.read(readmodels.failures, "all"))


def _answer(
    query: Query,
    sheet: sheets.Sheet[S],
    ask: Callable[[View, Page], S],
    scope: Scope = "all",
    ratings: bool = False,
) -> Struct | Response:
    statistics = context.tablescribe().statistics

    def fetch(page: Page) -> S:
        return statistics.read(lambda view: ask(view, page), scope, ratings)

    if query.get("format") != "csv":
        return fetch(Page(query["limit"], query["after"]))
    lines = sheet.csv(fetch)
    text = "".join(islice(lines, MOST_CSV_ROWS + 1))
    if next(lines, None):
        advice = "Narrow the filters, or use the command's --csv."
        raise TooLarge("csv.too-long", f"A download holds at most {MOST_CSV_ROWS:,} rows. {advice}")
    headers = {"Content-Disposition": f'attachment; filename="{sheet.name}.csv"'}
    return Response(text, headers=headers, mimetype=CSV)


def _filter(kind: type[F], query: Query) -> F:
    return kind(*(query.get(name, "") for name in kind._fields))


def _opened(record_id: UUID, query: Query) -> History:
    history, _ = context.opened(record_id)
    if query.get("seat"):
        history.record.setup.require_seats(query["seat"])
    return history


def _scope(query: Query) -> Scope:
    return "all" if context.is_admin() and not query.get("public") else "public"


def _require_admin() -> None:
    if not context.is_admin():
        raise Unauthorized("key.needed", "This needs the server's admin key.")
