"""A record's standings at any frame, and where every point came from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

import msgspec
from msgspec import Struct
from sqlalchemy import select

from tablescribe.domain.table.viewpoint import SeenResult
from tablescribe.projections.catalogue import Page, first_page
from tablescribe.projections.digest.reading import placings
from tablescribe.projections.digest.rows import Elimination, Heading, Point
from tablescribe.projections.engine.view import View

_read_point = msgspec.json.Decoder(Point).decode


class PointFilter(NamedTuple):
    track: str = ""
    seat: str = ""
    source: str = ""

    def takes(self, point: Point) -> bool:
        return all(wanted in ("", getattr(point, name)) for name, wanted in self._asdict().items())


class Standing(Struct):
    """`scores` is by track. `parts` is by track and then source, and each track's parts sum to its score."""

    seat: str
    player: str
    player_id: str
    place: int
    scores: dict[str, int]
    parts: dict[str, dict[str, int]]


class TrackStep(Struct):
    """Every seat's score after an entry that moved one. `took_lead` is a seat newly ahead of all others."""

    frame: int
    entry: int
    scores: dict[str, int]
    took_lead: str


class Track(Struct):
    name: str
    steps: list[TrackStep]


class ChapterScores(Struct):
    """A round, a year or the like: the frame at which it began, and the scores by track at its end."""

    frame: int
    title: str
    scores: dict[str, dict[str, int]]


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


def scoreboard(view: View, record_id: UUID, frame: int | None, wanted: PointFilter, page: Page) -> Scoreboard:
    digest, table = view.digest(record_id), view.tables.points.c
    listing, seats = digest.listing, [seat.id for seat in digest.listing.seats]
    frame = listing.length if frame is None else frame
    stored = select(table.body).where(table.record == record_id.hex).order_by(table.n)
    points = [point for point in map(_read_point, view.connection.scalars(stored)) if point.frame <= frame]

    parts = {seat: {track: Counter[str]() for track in digest.scores} for seat in seats}
    for point in points:
        if point.seat in parts:
            parts[point.seat][point.track][point.source] += point.amount
    scores = {seat: {track: its.total() for track, its in parts[seat].items()} for seat in seats}
    result = listing.result if frame >= digest.ended_at else None
    eliminations = [one for one in digest.eliminations if one.frame <= frame]
    main = {seat: next(iter(scores[seat].values()), 0) for seat in seats}
    places = placings(seats, main, eliminations, result.winners if result else ())
    standings = [
        Standing(seat.id, seat.player, seat.player_id, places[seat.id], scores[seat.id], {**parts[seat.id]})
        for seat in sorted(listing.seats, key=lambda seat: places[seat.id])
    ]

    shown, has_more = first_page((one for one in points if one.n > page.number and wanted.takes(one)), page)
    return Scoreboard(
        frame,
        listing.length,
        result,
        standings,
        [_track(name, seats, points) for name in digest.scores],
        list(_chapters([one for one in digest.headings if one.frame <= frame], digest.scores, seats, points)),
        eliminations,
        shown,
        str(shown[-1].n) if has_more else None,
    )


def _chapters(
    headings: list[Heading], tracks: Iterable[str], seats: list[str], points: list[Point]
) -> Iterator[ChapterScores]:
    scores, start = {track: dict.fromkeys(seats, 0) for track in tracks}, 0
    for heading, end in zip(headings, [*(one.points for one in headings[1:]), len(points)], strict=False):
        for point in points[start:end]:
            scores[point.track][point.seat] = point.total
        start = end
        yield ChapterScores(heading.frame, heading.title, {track: {**its} for track, its in scores.items()})


def _track(name: str, seats: list[str], points: list[Point]) -> Track:
    steps, scores, leader = [], dict.fromkeys(seats, 0), ""
    its_points = (point for point in points if point.track == name)
    for (frame, entry), moved in groupby(its_points, lambda point: (point.frame, point.entry)):
        scores = scores | {point.seat: point.total for point in moved}
        best = max(scores.values())
        first, *level = (seat for seat, score in scores.items() if score == best)
        took_lead = "" if level or first == leader else first
        leader = took_lead or leader
        steps.append(TrackStep(frame, entry, scores, took_lead))
    return Track(name, steps)
