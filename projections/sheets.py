"""Each answer as a table of plain cells, for a spreadsheet or a terminal."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import astuple

from tablescribe.domain.table.points import figure
from tablescribe.projections.catalogue import Page, RecordList
from tablescribe.projections.conflicts import ConflictList
from tablescribe.projections.digest.rows import Listing
from tablescribe.projections.disputes import DisputeHistory
from tablescribe.projections.leaderboards import Leaderboards
from tablescribe.projections.players import Player
from tablescribe.projections.results import PlayerResult, ResultList
from tablescribe.projections.roster import PlayerList
from tablescribe.projections.scoreboards import Scoreboard

T = TypeVar("T")
Cells = Sequence[object]
ROWS_AT_ONCE = 500
_STARTS_A_FORMULA = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


class Sheet(NamedTuple, Generic[T]):
    """`columns` are separated by spaces."""

    name: str
    columns: str
    rows: Callable[[T], Iterable[Cells]]

    def csv(self, fetch: Callable[[Page], T]) -> Iterator[str]:
        return csv_lines(self.columns.split(), chain.from_iterable(map(self.rows, every_page(fetch))))


def every_page(fetch: Callable[[Page], T]) -> Iterator[T]:
    """The first is fetched at once, so a refusal comes before anything is written."""

    def onwards(answer: Any) -> Iterator[T]:
        yield answer
        while answer.next:
            yield (answer := fetch(Page(ROWS_AT_ONCE, answer.next)))

    return onwards(fetch(Page(ROWS_AT_ONCE)))


def csv_lines(columns: Sequence[str], rows: Iterable[Cells]) -> Iterator[str]:
    """The byte-order mark tells a spreadsheet that it is UTF-8."""
    return chain(["\ufeff" + _line(columns)], map(_line, rows))


def _line(cells: Cells) -> str:
    line = io.StringIO()
    # Quoting all text keeps a ";" in it from starting a cell where that is the separator.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_inert, cells))
    return line.getvalue()


def _inert(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_STARTS_A_FORMULA)
    return f"'{cell}" if is_formula else cell


def _who(listing: Listing, *seats: str) -> str:
    names = {seat.id: seat.player for seat in listing.seats}
    return ", ".join(f"{seat} ({names[seat]})" if names.get(seat) else seat for seat in seats)


def _records(answer: RecordList) -> Iterator[Cells]:
    for one in answer.records:
        players, winners = (
            _who(one, *(seat.id for seat in one.seats)),
            one.result.winners if one.result else (),
        )
        described = one.id, one.day, one.game_title, one.title, one.event, players
        yield *described, one.status, _who(one, *winners), one.length


def _points(answer: Scoreboard) -> Iterator[Cells]:
    names = {standing.seat: standing.player for standing in answer.standings}
    for one in answer.points:
        where = one.frame, one.entry, one.chapter, one.track, one.seat, names.get(one.seat, "")
        yield *where, one.amount, one.total, one.source, one.why


def _conflicts(answer: ConflictList) -> Iterator[Cells]:
    listings = {listing.id: listing for listing in answer.records}
    for one in answer.conflicts:
        assert one.record is not None
        listing = listings[one.record]
        sides = " v ".join(f"{_who(listing, side.name)} {side.strength}" for side in one.sides)
        losses = ", ".join(f"{side.name} {side.losses}" for side in one.sides if side.losses)
        luck = ", ".join(f"{its.side} {its.hits} of {its.expected:.1f} expected" for its in one.luck)
        where = (
            listing.id,
            listing.day,
            listing.game_title,
            one.opened.entry,
            one.chapter,
            one.kind,
            one.place,
        )
        course = " ".join(beat.text for beat in one.beats)
        yield *where, sides, losses, luck, one.outcome, _who(listing, *one.winners), one.text, course


def _disputes(answer: DisputeHistory) -> Iterator[Cells]:
    listings = {listing.id: listing for listing in answer.records}
    for one in answer.disputes:
        assert one.record is not None
        listing = listings[one.record]
        where = listing.id, listing.day, listing.game_title, one.n, one.entry, one.rule
        parties = _who(listing, one.against), _who(listing, one.raised_by)
        yield *where, *parties, one.claim, one.status, ", ".join(one.remedies), one.ruling, one.reason


def _leaderboards(answer: Leaderboards) -> Iterator[Cells]:
    for board in answer.leaderboards:
        for one in board.players:
            figures = one.plays, one.wins, one.rating, one.mu, one.sigma
            added = one.draws, one.losses, one.win_rate, one.best, one.mean
            yield board.game_title, board.event, one.position, one.player, *figures, *added


def _head_to_head(answer: Player) -> Iterator[Cells]:
    return ((answer.name, one.opponent, one.ahead, one.level, one.behind) for one in answer.head_to_head)


def _players(answer: PlayerList) -> Iterator[Cells]:
    return ((one.name, one.records, ", ".join(one.alike)) for one in answer.players)


def _results(answer: ResultList) -> Iterator[Cells]:
    for *row, categories in map(astuple, answer.results):
        parts = "; ".join(f"{name.replace(';', ',')}: {figure(its)}" for name, its in categories.items())
        yield [*(("yes" if cell else "no") if isinstance(cell, bool) else cell for cell in row), parts]


PLAYERS = Sheet("players", "player records alike", _players)
RESULTS = Sheet("results", " ".join(PlayerResult.__struct_fields__), _results)
RECORDS = Sheet("records", "record day game title event players status winners entries", _records)
POINTS = Sheet("scoreboard", "frame entry chapter track seat player amount total source why", _points)
CONFLICTS = Sheet(
    "conflicts",
    "record day game entry chapter kind place sides losses hits outcome winners summary course",
    _conflicts,
)
DISPUTES = Sheet(
    "disputes",
    "record day game dispute entry rule against raised_by claim status remedies ruling reason",
    _disputes,
)
LEADERBOARDS = Sheet(
    "leaderboards",
    "game event position player plays wins rating mu sigma draws losses win_rate best mean",
    _leaderboards,
)
HEAD_TO_HEAD = Sheet("head-to-head", "player opponent ahead level behind", _head_to_head)
