"""A score sheet: the quickest record of any game. It is stored as a freeform record of two lines."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from tablescribe.domain.errors import Malformed, TooLarge
from tablescribe.domain.people.names import folded
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.events import Closed
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import SCRIBE, Action
from tablescribe.domain.table.points import WRITTEN, Points, exact, figure
from tablescribe.domain.table.results import COOPERATIVE, SCORING, TEAM
from tablescribe.domain.wording import quoted
from tablescribe.replays.notation.dates import read_date
from tablescribe.replays.notation.spelling import MAX_LINE_CHARACTERS
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.records import Created, added

BY = "owner"
_TERM = re.compile(r"(?<=\d)(?=[+-])")
_PLAIN_SUM = str.maketrans({"\u2212": "-", "\u2013": "-", ",": "."})


class Player(NamedTuple):
    name: str
    team: int | None = None


class Row(NamedTuple):
    """A cell for each player in turn: a sum such as "12+7", or empty."""

    cells: Sequence[str]
    category: str = ""


class Sheet(NamedTuple):
    """`winners` count the players from 0. With None the scores decide, and with none at all, all lost."""

    game: str
    players: Sequence[Player]
    rows: Sequence[Row] = ()
    scoring: str = "high"
    cooperative: bool = False
    winners: Sequence[int] | None = None
    drawn: bool = False
    title: str = ""
    event: str = ""
    played: str = ""
    listed: bool = False


def keep(app: Tablescribe, sheet: Sheet, record_id: UUID) -> Created:
    return added(app, _written(sheet, record_id))


def _written(sheet: Sheet, record_id: UUID) -> Writing:
    names = [folded(player.name) for player in sheet.players]
    if twice := next(
        (one.name for one in sheet.players if one.name and names.count(folded(one.name)) > 1), ""
    ):
        raise Malformed("sheet.players", f"{quoted(twice)} is on the sheet twice.")
    players = {f"p{number}": player for number, player in enumerate(sheet.players, start=1)}
    teams: dict[int, list[str]] = {}
    for seat, player in players.items():
        if player.team is not None:
            teams.setdefault(player.team, []).append(seat)
    options = {
        "name": sheet.game,
        SCORING: sheet.scoring,
        COOPERATIVE: "yes" if sheet.cooperative else "",
        TEAM: ", ".join(" ".join(team) for team in teams.values() if len(team) > 1),
    }
    referee = Referee(game_named("freeform").new_setup(list(players), options, has_players=True))
    day = sheet.played and read_date(sheet.played)
    captions = Captions(sheet.title, sheet.event, day, {seat: one.name for seat, one in players.items()})
    writing = Writing.create(referee, captions, sheet.listed, record_id=record_id)
    scores = Action(SCRIBE, "set", ("scores", *_scores(sheet.rows, list(players))))
    if len(str(scores)) > MAX_LINE_CHARACTERS:
        raise TooLarge("sheet.too-large", "This sheet has too many scores. Add some rounds up into one row.")
    if scores.args[1:]:
        writing.enter(referee, scores, BY)
    writing.enter(referee, _ending(sheet, list(players), has_scores=bool(scores.args[1:])), BY)
    writing.append(Closed(BY))
    return writing


def _scores(rows: Sequence[Row], seats: list[str]) -> Iterator[str]:
    for number, row in enumerate(rows, start=1):
        if len(row.cells) != len(seats):
            raise Malformed("sheet.row", f"Row {number} needs one cell for each of the {len(seats)} players.")
        cells = {seat: _sum(cell) for seat, cell in zip(seats, row.cells, strict=True) if cell.strip()}
        category = "-".join(re.sub(r"""[#=:,;"'{}?]""", " ", row.category.lower()).split())
        if cells and (category or len(rows) > 1):
            yield f"round-{category or number}" if not category or WRITTEN.fullmatch(category) else category
        yield from (word for seat, points in cells.items() for word in (seat, figure(points)))


def _sum(cell: str) -> Points:
    terms = _TERM.split(re.sub(r"\s*([+-])\s*", r"\1", cell.translate(_PLAIN_SUM).strip()))
    if all(map(WRITTEN.fullmatch, terms)) and WRITTEN.fullmatch(figure(total := sum(map(exact, terms)))):
        return exact(total)
    raise Malformed("sheet.cell", f"{quoted(cell)} is not a score. Write a number, or a sum such as 12+7.")


def _ending(sheet: Sheet, seats: list[str], has_scores: bool) -> Action:
    if sheet.drawn:
        return Action(SCRIBE, "set", ("draw",))
    if sheet.winners is None:
        if sheet.cooperative or sheet.scoring == "none" or not has_scores:
            raise Malformed("sheet.winner", "No score decides this game, so say who won.")
        return Action(SCRIBE, "set", ("places",))
    if not all(0 <= index < len(seats) for index in sheet.winners):
        raise Malformed("sheet.winner", "A winner must be one of the players.")
    winners = [seats[index] for index in sheet.winners]
    return Action(SCRIBE, "set", ("winner", *winners)) if winners else Action(seats[0], "result")
