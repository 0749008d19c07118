"""Each entrant's card: what they did in each round, and the match points for it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tablescribe.domain.events.competition import Competition, Places
from tablescribe.domain.events.reports import Reports, result_of
from tablescribe.domain.events.terms import Mark, Played, Terms
from tablescribe.domain.table.points import Points, exact

SHOWN_PLACES = 3


class Showing(NamedTuple):
    """One entrant's round. Points are fractions, so that three thirds tie with a win."""

    round: int
    mark: Mark
    points: Fraction
    opponents: tuple[int, ...] = ()
    seat: int = 0

    @property
    def was_played(self) -> bool:
        return self.mark in ("won", "drawn", "lost")


Cards = dict[int, list[Showing]]
"""By entrant. A game that has no result yet is on no card."""


def cards_of(competition: Competition, reports: Reports) -> Cards:
    terms, cards = competition.terms, {number: list[Showing]() for number in competition.entrants}
    for round_ in competition.rounds:
        idle = set(cards)
        for match in round_.matches:
            idle.difference_update(match.players)
            if places := result_of(match, reports):
                for player, showing in showings(terms, round_.number, match.players, places, match.stated):
                    cards[player].append(showing)
        for player in idle:
            bye = round_.byes.get(player, "zero-bye")
            cards[player].append(Showing(round_.number, bye, _fraction(terms.points[bye])))
    return cards


def showings(
    terms: Terms, round_: int, players: Sequence[int], places: Places, stated: Sequence[Played] = ()
) -> Iterator[tuple[int, Showing]]:
    present = [place for place in places if place]
    for seat, (player, place) in enumerate(zip(players, places, strict=True)):
        mark = stated[seat] if stated else _mark(place, present)
        is_by_place = (len(present) > 2 or terms.place_points) and len(present) > 1 and place and 1 in present
        points = _by_place(terms, place, present) if is_by_place else _fraction(terms.points[mark])
        others = (one for one, theirs in zip(players, places, strict=True) if theirs or len(present) < 2)
        yield player, Showing(round_, mark, points, tuple(one for one in others if one != player), seat)


def total(card: Sequence[Showing]) -> Fraction:
    return sum((showing.points for showing in card), Fraction())


def shown(points: Fraction | int) -> Points:
    return exact(round(float(points), SHOWN_PLACES))


def _mark(place: int, present: list[int]) -> Mark:
    if not place:
        return "forfeit-lost"
    if len(present) == 1:
        return "forfeit-won"
    return "lost" if place > 1 else "drawn" if max(present) == 1 else "won"


def _by_place(terms: Terms, place: int, present: list[int]) -> Fraction:
    """Equals share the points of the places that they fill. By default those fall evenly from win to loss."""
    win, loss = _fraction(terms.points["won"]), _fraction(terms.points["lost"])
    scale = [*map(_fraction, terms.place_points), *[Fraction()] * len(present)]
    if not terms.place_points:
        scale = [win - (win - loss) * index / (len(present) - 1) for index in range(len(present))]
    ahead, level = sum(other < place for other in present), present.count(place)
    return sum(scale[ahead : ahead + level], Fraction()) / level


@lru_cache
def _fraction(points: Points) -> Fraction:
    return Fraction(str(points))
