"""The standings: by match points, and then by each of the event's tie-breaks in turn."""

from collections.abc import Mapping
from fractions import Fraction
from typing import get_args

from msgspec import Struct

from tablescribe.domain.events.cards import Cards, shown
from tablescribe.domain.events.competition import Competition, Entrant
from tablescribe.domain.events.pairing.knockout import progress
from tablescribe.domain.events.reports import Reports
from tablescribe.domain.events.terms import Played, Terms
from tablescribe.domain.events.tie_breaks import TIE_BREAKS, Field, split
from tablescribe.domain.table.points import Points


class EventStanding(Struct):
    """Equals share a `place`. `tie_breaks` are in the order that they apply. `played` leaves out byes."""

    place: int
    number: int
    name: str
    points: Points
    tie_breaks: dict[str, Points]
    played: int
    won: int
    drawn: int
    lost: int
    withdrawn: bool


def standings_of(competition: Competition, cards: Cards, reports: Reports) -> list[EventStanding]:
    """A knock-out goes by how far each player got."""
    reached = progress(competition, reports) if competition.terms.system == "knockout" else None
    return ranked(competition.terms, competition.entrants, cards, reached)


def ranked(
    terms: Terms,
    entrants: Mapping[int, Entrant],
    cards: Cards,
    merits: Mapping[int, Fraction] | None = None,
) -> list[EventStanding]:
    field = Field(terms, cards, {number: one.rating for number, one in entrants.items()})
    groups = split(sorted(cards), (merits or field.points).__getitem__)
    values: dict[str, dict[int, Fraction]] = {}
    for name in terms.tie_breaks:
        values[name] = {one: TIE_BREAKS[name].of(field, one, level) for level in groups for one in level}
        order = -1 if TIE_BREAKS[name].lowest_first else 1
        groups = [part for level in groups for part in split(level, values[name].__getitem__)[::order]]
    standings: list[EventStanding] = []
    for level in groups:
        place = len(standings) + 1
        for player in level:
            marks, entrant = [showing.mark for showing in cards[player]], entrants[player]
            won, drawn, lost = map(marks.count, get_args(Played))
            tie_breaks = {name: shown(value[player]) for name, value in values.items()}
            score = (shown(field.points[player]), tie_breaks, won + drawn + lost, won, drawn, lost)
            standings.append(EventStanding(place, player, entrant.name, *score, entrant.withdrawn))
    return standings
