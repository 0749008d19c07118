"""For the opponent: what the blocks in an area amount to, and how a battle between them should go."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from tablescribe.kit import Piece

from .components import EDWARD, ENEMY, ENGLAND, FRENCH, KING, NORSE, SCOTLAND, WALLACE, Block, Box
from .homecoming import SELKIRK
from .pieces import RESERVE
from .winter import WINTERING_TYPES

LEADERS = {WALLACE: 1.0, KING: 1.0, EDWARD: 0.5, FRENCH: 0.3, NORSE: 0.2, "hobelars": 0.1}
"""What each is worth beyond its steps, against Wallace. Once it falls it is gone, or never the same."""
UNSEEN = Block("either", "infantry", 2, "C2", 4)
UNSEEN_STEPS = {ENGLAND: 2.9, SCOTLAND: 2.6}
UNSEEN_FIRE = 2.4
AT_HOME, ABROAD = 0.8, 0.2
"""The chances that an unseen block is a noble."""
A_BLOCK = 0.8
"""In steps, what it is worth to have a block at all."""
STAYS_TOO_LONG = 0.35
"""The chance that a side which would be wiped out in a later round has not retreated by then."""
_NORMAL = NormalDist()


class Host(NamedTuple):
    """One side's blocks in one area. `volleys` are the hits due from those rated A, B, and C or worse.

    `worth` is in steps, and `wintered` is what would be left of it in spring. `lord` is the chance that the
    area's own noble is there.
    """

    blocks: int
    steps: float
    volleys: tuple[float, ...]
    power: float
    worth: float
    wintered: float
    nobles: float
    lord: float
    leaders: float
    faces: frozenset[str]


class Fate(NamedTuple):
    """The chances that a side holds the field and that it is wiped out, and the share of steps it loses."""

    holds: float
    wiped: float
    losses: float


class Atlas:
    """It remembers what it works out, since a move changes two areas and leaves the rest."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.reach = {area: self._reach(area) for area in box.areas}
        self.limits = {side: {area: box.limit(area, side) for area in box.areas} for side in ENEMY}
        self.hosts = lru_cache(4096)(self._hosts)
        self.battle = lru_cache(1024)(self._battle)
        self.lords = lru_cache(64)(self._lords)
        self.nearness = lru_cache(64)(self._nearness)

    def _reach(self, area: str) -> list[tuple[str, str, int]]:
        """Where a group can go in one move: each area, any that it passes through, and how many can go."""
        borders, limit = self.box.neighbours, self.box.border_limit
        near = [(to, "", limit(colour)) for to, colour in borders[area].items()]
        return near + [
            (to, way, limit(colour))
            for way, first in borders[area].items()
            for to, colour in borders[way].items()
            if first == "green" and way != ENGLAND and to != area and borders[area].get(to) != "green"
        ]

    def _lords(self, english: tuple[str, ...], scottish: tuple[str, ...]) -> dict[str, str]:
        """For each noble's home, the side that he is on."""
        sides = ((ENGLAND, english), (SCOTLAND, scottish))
        return {
            home: side for side, nobles in sides for face in nobles for home in self.box.blocks[face].homes
        }

    def _nearness(self, nobles: tuple[str, ...]) -> dict[str, float]:
        """For each area, how soon a block there can trouble these nobles at home."""
        moves = {home: 0 for face in nobles for home in self.box.blocks[face].homes}
        for distance in range(1, 6):
            front = [area for area in moves if moves[area] == distance - 1]
            moves = {to: distance for area in front for to, _, _ in self.reach[area]} | moves
        near = {area: 1.0 if moves.get(area, 6) < 2 else 1.3 / moves.get(area, 6) for area in self.box.areas}
        return near | {ENGLAND: 0.0}

    def _hosts(self, area: str, blocks: tuple[Piece, ...], lord: str, is_winter: bool) -> dict[str, Host]:
        groups = {side: [block for block in blocks if block.owner == side] for side in ENEMY}
        return {side: self._host(area, own, lord == side, is_winter) for side, own in groups.items() if own}

    def _host(self, area: str, blocks: list[Piece], is_home: bool, is_winter: bool) -> Host:
        side, volleys, steps, worth, kept = blocks[0].owner, [0.0, 0.0, 0.0], 0.0, 0.0, 0.0
        nobles, lord, lodgers = 0.0, 0.0, list[float]()
        for block in blocks:
            printed = self.box.blocks.get(block.face, UNSEEN)
            strength = block.strength or min(printed.steps, UNSEEN_STEPS[side])
            is_lord = area in printed.homes if block.is_known else is_home and not lord
            fire = int(printed.combat[1]) if block.is_known else UNSEEN_FIRE
            rank = 1 if is_lord else min(2, "ABCD".index(printed.combat[0]))
            volleys[rank] += strength * (self.box.numbers.home_fire if is_lord else fire) / 6
            value = A_BLOCK + strength * (0.6 + 0.17 * fire)
            steps, worth = steps + strength, worth + value
            is_noble = float(printed.type == "noble") if block.is_known else AT_HOME if is_lord else ABROAD
            nobles += is_noble * (area != ENGLAND or block.is_known)
            lord += is_noble * is_lord
            if (area, block.face) == (SELKIRK, WALLACE):
                kept += value + min(printed.steps - strength, self.box.numbers.selkirk_steps)
            elif printed.type == "noble" or is_lord or (block.face in (KING, WALLACE) and not is_winter):
                kept += value
            elif side == SCOTLAND or printed.type in WINTERING_TYPES:
                lodgers.append(value)
        room = self.box.limit(area, side) - (round(nobles) if is_winter else is_home)
        kept += sum(sorted(lodgers, reverse=True)[: max(0, room)])
        faces = frozenset(block.face for block in blocks)
        leaders = sum([LEADERS[face] for face in LEADERS if face in faces])
        power = sqrt(steps * sum(volleys))  # Lanchester's square law
        return Host(len(blocks), steps, tuple(volleys), power, worth, kept, nobles, lord, leaders, faces)

    def _battle(
        self, area: str, blocks: tuple[Piece, ...], lord: str, attacker: str, first: int
    ) -> dict[str, Fate]:
        """From round `first`. Hits fall on the strongest blocks, so a side's fire fades evenly."""
        sides, whole = (ENEMY[attacker], attacker), self.hosts(area, blocks, lord, False)
        van = self.hosts(area, tuple(block for block in blocks if RESERVE not in block.tags), lord, False)
        hits, beaten = dict.fromkeys(sides, 0.0), list[dict[str, float]]()
        for number in range(first, max(first, self.box.numbers.rounds) + 1):
            present = van if number == first else whole
            for rank, side in product(range(3), sides if len(present) == 2 else ()):
                host, enemy = present[side], ENEMY[side]
                hits[enemy] += host.volleys[rank] * _share_left(host.steps, hits[side])
                if present[enemy].steps < whole[enemy].steps:
                    hits[enemy] = min(hits[enemy], present[enemy].steps)
            beaten.append(_beaten(whole, hits))
        soon, at_last = beaten[0], beaten[-1]
        return {
            side: Fate(
                holds=at_last[sides[0]] if side == attacker else 1 - at_last[side],
                wiped=soon[side] + STAYS_TOO_LONG * max(0.0, at_last[side] - soon[side]),
                losses=1 - _share_left(whole[side].steps, hits[side]),
            )
            for side in sides
        }

    def threats(self, own: Mapping[str, Host], enemy: Iterable[tuple[str, Host]]) -> dict[str, float]:
        """For each area, the power of the strongest enemy group that can get there."""
        threats: dict[str, float] = {}
        for area, host in enemy:
            for to, way, most in self.reach[area]:
                if way not in own:
                    power = host.power if host.blocks <= most else host.power * most / host.blocks
                    if power > threats.get(to, 0.0):
                        threats[to] = power
        return threats


def _share_left(steps: float, hits: float) -> float:
    """On average: the dice may spare some, however many hits are due."""
    left = (steps - hits + sqrt((steps - hits) ** 2 + min(hits, 1.5))) / 2
    return left / (steps + 0.05) if hits else 1.0


def _beaten(hosts: Mapping[str, Host], hits: Mapping[str, float]) -> dict[str, float]:
    """The chance that each side has no step left, after so many hits on average."""
    spread = sqrt(0.3 + 0.9 * sum(hits.values()))
    gone = {side: _NORMAL.cdf((hits[side] - hosts[side].steps + 0.5) / spread) for side in hits}
    # It cannot befall both, nor a side that is not hit at all.
    return {side: gone[side] * (1 - gone[ENEMY[side]] / 2) * min(1, hits[side]) for side in hits}
