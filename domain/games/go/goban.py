"""The board and its stones: chains, captures and territory, with no turns and no record."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from hashlib import blake2b
from typing import NamedTuple

BLACK, WHITE, EMPTY = "black", "white", ""
OTHER = {BLACK: WHITE, WHITE: BLACK}
LETTERS = "abcdefghjklmnopqrstuvwxyz"
"""There is no column I."""
SIZES = range(2, len(LETTERS) + 1)
SMALLEST_WITH_STARS = 7


class Shape:
    """Points are named from the bottom left, as in "d4". `rows` run from the top."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.name = str(width) if width == height else f"{width}x{height}"
        self.rows = [[f"{letter}{rank}" for letter in LETTERS[:width]] for rank in range(height, 0, -1)]
        at = {(x, y): point for y, row in enumerate(self.rows) for x, point in enumerate(row)}
        self.around = {
            point: [at[near] for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if near in at]
            for (x, y), point in at.items()
        }

    def handicap(self, count: int) -> list[str]:
        """G6: the star points for that many stones, or none if the board has too few."""
        size = self.width
        if size != self.height or size < SMALLEST_WITH_STARS or count < 2:
            return []
        near = 3 if size > 11 else 2
        far, middle = size - 1 - near, size // 2
        places = [(near, far), (far, near), (near, near), (far, far)]
        if size % 2 and size > SMALLEST_WITH_STARS and 4 < count <= 9:
            sides = [(near, middle), (far, middle), (middle, far), (middle, near)]
            places += sides[: (count - 4) // 2 * 2] + [(middle, middle)] * (count % 2)
        return [self.rows[y][x] for x, y in places[:count]] if count <= len(places) else []

    @property
    def stars(self) -> list[str]:
        return self.handicap(9 if self.width > 13 else 5) or self.handicap(4)


shape_of = cache(Shape)


class Region(NamedTuple):
    """Like points that are joined, which are a chain or an open space, and the points next to them."""

    points: frozenset[str]
    border: frozenset[str]


class Goban:
    def __init__(self, shape: Shape, stones: Mapping[str, str]) -> None:
        self.shape, self.stones = shape, stones
        self._regions: dict[str, Region] = {}

    def __getitem__(self, point: str) -> str:
        return self.stones.get(point, EMPTY)

    def region(self, point: str) -> Region:
        if point not in self._regions:
            like, found, border, waiting = self[point], {point}, set(), [point]
            while waiting:
                for near in self.shape.around[waiting.pop()]:
                    if self[near] != like:
                        border.add(near)
                    elif near not in found:
                        found.add(near)
                        waiting.append(near)
            self._regions |= dict.fromkeys(found, Region(frozenset(found), frozenset(border)))
        return self._regions[point]

    def taken_by(self, colour: str, point: str) -> set[str]:
        """G2, G3: the stones that a play takes off. In a suicide they are its own, with the point itself."""
        around = self.shape.around[point]
        doomed = [near for near in around if self[near] and self._has_no_liberty_but(point, near)]
        if taken := self._chains(near for near in doomed if self[near] != colour):
            return taken
        breathes = any(self[near] != OTHER[colour] and near not in doomed for near in around)
        return set() if breathes else {point, *self._chains(doomed)}

    def after(self, colour: str, point: str) -> "Goban":
        return Goban(self.shape, {**self.stones, point: colour}).without(self.taken_by(colour, point))

    def without(self, points: Iterable[str]) -> "Goban":
        return Goban(self.shape, {point: self[point] for point in sorted(self.stones.keys() - set(points))})

    def territory(self, colour: str) -> Iterator[str]:
        """G8: the empty points from which only stones of this colour can be reached."""
        spaces = {self.region(point) for point in self.shape.around if not self[point]}
        for space in spaces:
            if {self[near] for near in space.border} == {colour}:
                yield from space.points

    @cached_property
    def fingerprint(self) -> int:
        """The same for the same stones. It is stored, so it must never change."""
        return _mixed(self.stones.items())

    def fingerprint_after(self, colour: str, point: str) -> int:
        taken = ((one, self[one] or colour) for one in self.taken_by(colour, point))
        return self.fingerprint ^ _mixed([(point, colour), *taken])

    def _has_no_liberty_but(self, point: str, stone: str) -> bool:
        return all(near == point or near in self.stones for near in self.region(stone).border)

    def _chains(self, stones: Iterable[str]) -> set[str]:
        return {one for stone in stones for one in self.region(stone).points}


def _mixed(stones: Iterable[tuple[str, str]]) -> int:
    mixed = 0
    for stone in stones:
        mixed ^= _hash_of(stone)
    return mixed


@cache
def _hash_of(stone: tuple[str, str]) -> int:
    return int.from_bytes(blake2b(" ".join(stone).encode(), digest_size=8).digest())
