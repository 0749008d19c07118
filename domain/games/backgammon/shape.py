"""What a player looks at in a position: the race, points, primes, and shots at blots."""

from functools import lru_cache
from math import exp, sqrt
from typing import NamedTuple

from .position import BAR, CHECKERS, HOME, OFF, Position

ROLLS = tuple((high, low) for high in range(1, 7) for low in range(1, high + 1))
POINT_WORTH = {1: 0.15, 2: 0.35, 3: 0.6, 4: 0.85, 5: 1.05, 6: 1.1}
OUTER_WORTH = {
    7: 0.9,
    8: 0.8,
    9: 0.6,
    10: 0.45,
    11: 0.35,
    12: 0.2,
    13: 0.45,
    14: 0.2,
    15: 0.2,
    16: 0.2,
    17: 0.3,
}
ANCHOR_WORTH = {18: 0.85, 19: 0.9, 20: 1.0, 21: 0.9, 22: 0.6, 23: 0.25, 24: 0.1}
_ON_THE_BOARD = (1 << BAR) - 2


class Shape(NamedTuple):
    """One side's checkers. A mask has a bit for each point. A `turned` one has the other side's numbers."""

    pips: int
    wasted: float
    hindmost: int
    occupied: int
    turned_points: int
    turned_blots: int
    closed: int
    stragglers: int
    structure: dict[str, float]


@lru_cache(maxsize=256)
def shape_of(own: tuple[int, ...]) -> Shape:
    held = [point for point in range(1, BAR + 1) if own[point]]
    points = [point for point in held if own[point] > 1 and point != BAR]
    spares = {point: own[point] - 2 if own[point] > 1 else 1 for point in held}
    back = sum(own[BAR - HOME :])
    forward = sum(own[OFF:9]) / CHECKERS
    structure = {
        "home": sum([POINT_WORTH.get(point, 0.0) for point in points]),
        "outfield": sum([OUTER_WORTH.get(point, 0.0) for point in points]),
        "anchor": max([ANCHOR_WORTH.get(point, 0.0) for point in points], default=0.0),
        "stragglers": sqrt(back)
        + 0.04 * sum([own[point] * (point - 18) for point in held if 18 < point < BAR]),
        "stranded": sum([own[point] * (point - 10) for point in held if 13 < point < BAR]) / 10 * forward,
        "builders": sum([1 if point > 5 else 0.5 for point in held if spares[point] and 3 < point < 12]),
        "stacks": sum([(spare - 1) ** 2 for spare in spares.values() if spare > 1]) / 4,
        "buried": own[1] + 0.7 * own[2] + 0.4 * max(0, spares.get(3, 0)),
        "off": own[OFF],
    }
    # After Keith's count, with something for each checker that has still to come home or to come off.
    wasted = 1.2 * max(0, own[1] - 1) + 0.5 * max(0, own[2] - 1) + 0.3 * max(0, own[3] - 3)
    wasted += 0.5 * own[4:7].count(0) + 0.03 * sum([count * count for count in own[1:7]])
    wasted += 2.0 * (CHECKERS - own[OFF]) + 0.6 * sum([own[point] * ((point - 1) // 6) for point in held])
    return Shape(
        pips=sum([point * own[point] for point in held]),
        wasted=wasted,
        hindmost=max(held, default=OFF),
        occupied=sum([1 << point for point in held]),
        turned_points=sum([1 << BAR - point for point in points]),
        turned_blots=sum([1 << BAR - point for point in held if own[point] == 1 and point != BAR]),
        closed=sum([point <= HOME for point in points]),
        stragglers=back,
        structure=structure,
    )


def is_a_race(position: Position) -> bool:
    return shape_of(position.own).hindmost + shape_of(position.other).hindmost < BAR


def features(position: Position, is_on_roll: bool) -> dict[str, float]:
    own, other = shape_of(position.own), shape_of(position.other)
    spread = sqrt(own.pips + other.pips + 4)
    found = {"pips": (4 * is_on_roll - own.pips) / spread, "race": 0.0}
    if not own.pips or not other.pips:
        return found | {"race": 0.0 if own.pips else 100.0}
    if is_a_race(position):  # Once nobody can be hit, a lead counts for more. It is given once, to the mover.
        lead = other.pips - own.pips - 4 + 1.8 * (other.wasted - own.wasted)
        return found | {"race": 0.0 if is_on_roll else lead / spread}
    # Points matter for as long as there is someone to hold behind them.
    needed = min(1.0, 0.55 + 0.25 * other.stragglers) if own.hindmost > HOME or other.stragglers else 0.5
    found |= own.structure
    for name in ("home", "outfield", "builders", "buried"):
        found[name] *= needed
    found["prime"] = _blockade(own.turned_points, other.occupied)
    found["bar"] = position.own[BAR] ** 0.8 * (0.5 + other.closed**2 / 6)
    found["blots"] = _risk(position, own, other) * (0.25 if is_on_roll else 1.0)
    found["cover"] = _slots(position.own) * needed
    return found


@lru_cache(maxsize=1024)
def _blockade(points: int, checkers: int) -> float:
    """How well some points hold the other side's back checkers, by the six in front of each."""
    starts = [start for start in range(BAR, 16, -1) if checkers >> start & 1]
    worst = total = 0.0
    for start in starts:
        walls = (
            (points >> first & 0b111111).bit_count() for first in range(start - 6, max(9, start - 10), -1)
        )
        held = max(count * 0.85**gap for gap, count in enumerate(walls)) ** 2 / 9
        worst, total = max(worst, held), total + held
    return 0.6 * worst + 0.4 * total / len(starts) if starts else 0.0


def _slots(own: tuple[int, ...]) -> float:
    """The worth of the points that are begun, and that have a checker within reach to make them."""
    begun = (point for point in range(2, 8) if own[point] == 1)
    ready = (point for point in begun if any(count and count != 2 for count in own[point + 1 : point + 7]))
    return sum(POINT_WORTH.get(point, OUTER_WORTH[7]) for point in ready)


def _risk(position: Position, own: Shape, other: Shape) -> float:
    """What the other side's next roll costs by hitting, on average."""
    if not own.turned_blots & (1 << other.hindmost) - 1:
        return 0.0
    free, checkers, waiting = _ON_THE_BOARD & ~own.turned_points, other.occupied, position.other[BAR]
    fixed = 5 + other.closed**2 + 3 * position.own[OFF] ** 0.5
    total = 0.0
    for high, low in ROLLS:
        if hit := _reached(checkers, waiting, free, high, low) & own.turned_blots:
            point = hit.bit_length() - 1
            # To hit loose in one's own board is a risk too, so it is often not done.
            cost = (point + fixed) * (1.0 if point > HOME else 0.1 + 0.06 * point + 0.06 * other.closed)
            total += cost * (1 if high == low else 2) * (1.2 if hit & hit - 1 else 1)
    return total / 360


def _reached(checkers: int, waiting: int, free: int, high: int, low: int) -> int:
    """The points on which a roll can land, for a side that has so many `waiting` on the bar."""
    bar = 1 << BAR
    if high == low:
        reached = bar >> high & free if waiting else 0
        front = checkers & ~bar | reached
        for _ in range(4 - waiting if reached or not waiting else 0):
            front = front >> high & free
            reached |= front
        return reached
    if waiting > 1:
        return (bar >> high | bar >> low) & free
    reached = 0
    for first, second in ((high, low), (low, high)):
        if landed := (bar if waiting else checkers) >> first & free:
            reached |= landed | (landed | checkers & ~bar) >> second & free
    return reached


def gammon_share(position: Position, is_on_roll: bool) -> float:
    """Of the games that this side wins, the share that are gammons."""
    own, other = shape_of(position.own), shape_of(position.other)
    if position.other[OFF]:
        return 0.0
    outside = [(point, count) for point, count in enumerate(position.other) if point > HOME and count]
    to_come_home = sum([count * (point - HOME + 1.5) for point, count in outside])
    lead = to_come_home + 5 - 8.2 * (not is_on_roll) - (own.pips + 0.3 * own.wasted)
    if is_a_race(position):
        return logistic(lead / sqrt(own.pips + 4) / 0.9)
    trapped = other.stragglers + position.other[BAR] - 1.2 * other.structure["anchor"]
    return logistic(-1.9 + 0.3 * trapped + 0.15 * own.closed + 0.012 * (lead + 45) - 2.0 * (not trapped))


def logistic(odds: float) -> float:
    return 1 / (1 + exp(-max(-200.0, odds)))
