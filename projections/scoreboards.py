"""A record's standings at any frame, and where every point came from."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import astuple
from sqlalchemy import select

from tablescribe.domain.record.history import History
from tablescribe.domain.table.points import Points, exact
from tablescribe.domain.table.results import Outcome
from tablescribe.domain.table.viewpoint import SeenResult
from tablescribe.projections.catalogue import Page, first_page
from tablescribe.projections.digest.rows import Elimination, Heading, KeptPoint, Point
from tablescribe.projections.engine.view import View

_read_point = msgspec.json.Decoder(KeptPoint).decode


class PointFilter(NamedTuple):
    track: str = ""
    seat: str = ""
    source: str = ""

    def takes(self, point: Point) -> bool:
        return all(wanted in ("", getattr(point, name)) for name, wanted in self._asdict().items())


class Standing(Struct):
    """`scores` is by track. `parts` is by track and then source, and each track's parts sum to its score.

    A score is null in a result for which none was recorded. Partners have the same `team`.
    """

    seat: str
    player: str
    player_id: str
    place: int
    scores: dict[str, Points | None]
    parts: dict[str, dict[str, Points]]
    outcome: Outcome | None
    team: int | None


class TrackStep(Struct):
    """Every seat's score after an entry that moved one. `took_lead` is a seat newly ahead of all others."""

    frame: int
    entry: int
    scores: dict[str, Points]
    took_lead: str


class Track(Struct):
    name: str
    steps: list[TrackStep]


class ChapterScores(Struct):
    """A round, a year or the like: the frame at which it began, and the scores by track at its end."""

    frame: int
    title: str
    scores: dict[str, dict[str, Points]]


class Scoreboard(Struct):
    """As of `frame`. The main track is first. Filters and paging apply to `points` alone."""

    frame: int
    length: int
    result: SeenResult | None
    standings: list[Standing]
    tracks: list[Track]
    chapters: list[ChapterScores]
    eliminations: list[Elimination]
    points: list[Point]
    next: str | None


def scoreboard(
    view: View, history: History, frame: int | None, wanted: PointFilter, page: Page
) -> Scoreboard:
    (digest, afresh), table = view.digest(history), view.tables.points.c
    listing, seats = digest.listing, [seat.id for seat in digest.listing.seats]
    frame = listing.length if frame is None else frame
    stored = select(table.body).where(table.record == listing.id.hex).order_by(table.n)
    kept = (
        *digest.first_points,
        *(afresh.points if afresh else map(_read_point, view.connection.scalars(stored))),
    )
    points = [Point(*astuple(point)) for point in kept if point.frame <= frame]

    result, scores = digest.result_at(frame), _scores(digest.scores, seats, points)
    if result and not digest.scorers:
        points = []
    placed = digest.placings_at(frame, next(iter(scores.values()), {}))
    standings = []
    for seat in sorted(listing.seats, key=lambda seat: placed[seat.id].place):
        own = placed[seat.id]
        parts = {track: _parts(points, track, seat.id) for track in scores}
        totals = {track: None if own.score is None else its[seat.id] for track, its in scores.items()}
        who = (seat.id, seat.player, seat.player_id)
        standings.append(Standing(*who, own.place, totals, parts, own.outcome, own.team))

    shown, has_more = first_page((one for one in points if one.n > page.number and wanted.takes(one)), page)
    return Scoreboard(
        frame,
        listing.length,
        SeenResult.of(result) if result else None,
        standings,
        [_track(name, seats, points, digest.sides.scoring) for name in digest.scores],
        list(_chapters([one for one in digest.headings if one.frame <= frame], digest.scores, seats, points)),
        [one for one in digest.eliminations if one.frame <= frame],
        shown,
        str(shown[-1].n) if has_more else None,
    )


def _scores(tracks: Iterable[str], seats: list[str], points: list[Point]) -> dict[str, dict[str, Points]]:
    last = {(point.track, point.seat): point.total for point in points}
    return {track: {seat: last.get((track, seat), 0) for seat in seats} for track in tracks}


def _parts(points: list[Point], track: str, seat: str) -> dict[str, Points]:
    parts: dict[str, Points] = {}
    for point in points:
        if (point.track, point.seat) == (track, seat):
            parts[point.source] = exact(parts.get(point.source, 0) + point.amount)
    return parts


def _chapters(
    headings: list[Heading], tracks: Iterable[str], seats: list[str], points: list[Point]
) -> Iterator[ChapterScores]:
    scores, start = _scores(tracks, seats, []), 0
    for heading, end in zip(headings, [*(one.points for one in headings[1:]), len(points)], strict=False):
        for point in points[start:end]:
            scores[point.track][point.seat] = point.total
        start = end
        yield ChapterScores(heading.frame, heading.title, {track: {**its} for track, its in scores.items()})


def _track(name: str, seats: list[str], points: list[Point], scoring: str) -> Track:
    steps, scores, leader = [], _scores([name], seats, [])[name], ""
    its_points = (point for point in points if point.track == name)
    for (frame, entry), moved in groupby(its_points, lambda point: (point.frame, point.entry)):
        scores = scores | {point.seat: point.total for point in moved}
        best = (min if scoring == "low" else max)(scores.values())
        first, *level = (seat for seat, score in scores.items() if score == best)
        took_lead = "" if level or first == leader else first
        leader = took_lead or leader
        steps.append(TrackStep(frame, entry, scores, took_lead))
    return Track(name, steps)
