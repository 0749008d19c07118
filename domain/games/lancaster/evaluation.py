"""What the opponent thinks with: each player's likely final score in parts, and the moves to consider."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import sqrt
from typing import Any

from tablescribe import kit
from tablescribe.kit import Done, Move, Step

from .colours import ALLY
from .components import CONFLICTS, RECRUIT
from .counties import NameStartPlayer, Start, Vacate
from .favours import Favour, PickFavour
from .gains import Build, Building, Upgrade, Upgrading
from .goods import GOLD, MARKERS, NOBLEMEN, RECRUITS, SQUIRES, UPGRADES, amounts
from .parliament import Vote, Voting
from .placement import Placement, ToConflict, ToCounty, Turn
from .prospects import Prospects
from .realm import KNIGHT, Realm

GUARD = 2
"""Squires to send beyond those that it takes to get in."""


class Evaluation(kit.Evaluation[Realm]):
    def features(self, table: Realm) -> dict[str, dict[str, float]]:
        view, knights = Prospects(table), _knights(table)
        seats = (seat for seat in table.seats if seat not in table.state.eliminated)
        # A lead counts for more as there is less time to make it up.
        doubt = sqrt(0.4 + view.rounds_left + len(view.to_come) / 6)
        parts = {seat: _held(view, seat, knights) | _due(view, seat) for seat in seats}
        return {seat: {name: value / doubt for name, value in own.items()} for seat, own in parts.items()}

    def is_quiet(self, table: Realm, step: Step[Realm, Any]) -> bool:
        is_a_gain = isinstance(step, PickFavour | Upgrading | Building | Vacate) and table.phase != "setup"
        return not (is_a_gain or table.state.sealed)

    def plans(self, table: Realm, seat: str, legal: Iterator[Any]) -> Iterable[Move]:
        if table.waits_on(Turn):
            return _placements(legal)
        if table.waits_on(Voting):
            held = table.markers[seat]
            stakes = sorted({0, held // len(table.proposed), held}) if len(table.proposed) > 1 else [held]
            return [Vote(seat, side, markers) for markers in stakes for side in ("yes", "no")]
        if table.waits_on(NameStartPlayer):
            return [Start(seat, seat)]
        if any(map(table.waits_on, (PickFavour, Upgrading, Building))):
            view = Prospects(table)
            return sorted(
                (one for one in legal if not isinstance(one, Done)), key=lambda one: -_appeal(view, one)
            )
        return legal


def _held(view: Prospects, seat: str, knights: Mapping[str, list[int]]) -> dict[str, float]:
    table, goods, prices, final = view.table, view.goods, view.prices, view.box.final
    own, ally, built = knights[seat], knights.get(seat + ALLY, []), table.extensions[seat].faces
    might = {one: sum(knights[one]) + 0.02 * goods[SQUIRES, one] for one in table.seats}
    castles = {one: max(1, len(table.extensions[one])) + 0.02 * goods[GOLD, one] for one in table.seats}
    yearly = sum([_yearly(view, space, seat) for space in built or [RECRUIT]])  # L1.4: each will have one.
    earned = final.noblemen[len(set(table.noblemen[seat].faces))]
    return {
        "points": table.points[seat] + earned,
        "noblemen": view.noblemen(seat) - earned,
        "knights": len(own) * (prices[RECRUITS] - 0.6),
        "strength": (sum(own) - len(own)) * (prices[UPGRADES] - 0.8),
        "extensions": view.paydays * yearly,
        "bonuses": view.prize(might, final.knights, seat) + view.prize(castles, final.castle, seat),
        "gold": prices[GOLD] * _useful(goods[GOLD, seat]),
        "squires": prices[SQUIRES] * _useful(goods[SQUIRES, seat]),
        "markers": table.count(MARKERS, seat) * _marker(table, view),
        "ally": view.rounds_left * (0.3 * len(ally) + 0.2 * sum(ally)),
    }


def _due(view: Prospects, seat: str) -> dict[str, float]:
    """From this round."""
    colours = view.table.colours_of(seat)
    at_home = [one for colour in colours for one in view.table.castle[colour] if "counties" in view.to_come]
    return {
        "court": sum([view.knight(colour, one) for colour in colours for one in view.waiting[colour]]),
        "counties": view.counties[seat],
        "castle": sum([view.income(one.tags[0], one.owner) for one in at_home]),
        "france": sum([points for whose, points, _ in view.wars if whose == seat]),
        "captives": sum([risk for whose, _, risk in view.wars if whose == seat]),
        "laws": sum([chance * view.from_law(name, seat) for name, chance in view.laws]),
    }


def _knights(table: Realm) -> dict[str, list[int]]:
    """The strengths that each colour has in play."""
    knights: dict[str, list[int]] = {colour: [] for colour in table.colours}
    reserves = [pile.name for pile in table.reserve]
    for zone, pieces in table.state.zones.items():
        if pieces[0].kind == KNIGHT.name and zone not in reserves:
            for one in pieces:
                knights[one.owner].append(one.strength)
    return knights


def _yearly(view: Prospects, space: str, seat: str) -> float:
    """What an extension pays on average, over rounds in which goods come and go."""
    printed = view.box.castle[space]
    gain = view.worth(printed.reward, seat) - view.worth(printed.price, seat)
    return 0.3 + max(0.0, gain) * (0.1 if printed.price else 0.6)


def _useful(goods: int) -> float:
    return min(goods, 6) + 0.5 * max(0, goods - 6)


def _marker(table: Realm, view: Prospects) -> float:
    """Those that are unspent go back when parliament rises."""
    return 0.05 * len(table.proposed) if "parliament" in view.to_come else view.prices[MARKERS]


def _placements(legal: Iterable[Placement | Done]) -> Iterator[Move]:
    """France first, where the king's favour waits. Elsewhere the least that will do, or a firm hold."""
    choices: dict[tuple[str, str], list[Placement]] = defaultdict(list)
    for move in legal:
        if isinstance(move, Done | ToConflict):
            yield move
        else:
            choices[move.verb, move.target].append(move)
    for moves in choices.values():
        least = min(moves, key=lambda one: (one.strength + one.squires, one.squires))
        yield least
        if isinstance(least, ToCounty):
            yield min(moves, key=lambda one: (one.squires, -one.strength))
            yield from (
                one for one in moves if (one.strength, one.squires) == (least.strength, least.squires + GUARD)
            )


def _appeal(view: Prospects, move: Favour | Upgrade | Build) -> float:
    if isinstance(move, Build):
        return _yearly(view, move.space, move.seat)
    if isinstance(move, Upgrade):
        return move.strength + 3 * (move.place in CONFLICTS)
    if move.county:  # The harder a county is to enter, the better to have its nobleman so.
        return view.prices[NOBLEMEN] + 0.01 * view.box.counties[move.county].minimum
    reward = view.box.favours[move.tile].reward
    return 0.0 if NOBLEMEN in amounts(reward) else view.worth(reward, move.seat)


EVALUATION = Evaluation()
