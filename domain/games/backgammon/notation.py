"""Plays as backgammon players write them: `24/18 13/11`, `bar/22*`, `8/5(2)`, `13/7*/1`, `6/off`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tablescribe.kit import Malformed, quoted

from .position import BAR, OFF, Hop, Position, Way

_POINT = r"(?:bar|off|2[0-5]|1?[0-9])"
WRITTEN = re.compile(rf"{_POINT}(?:/{_POINT}\*?){{1,4}}(?:\([1-4]\)\*?)?")
ROLLED = re.compile(r"\s*([1-6])[-,]?([1-6])\s*:")
_NAMES = {BAR: "bar", OFF: "off"}
NUMBERS = {name: number for number, name in _NAMES.items()} | {str(point): point for point in range(BAR + 1)}


def name_of(point: int) -> str:
    return _NAMES.get(point, str(point))


def words_in(text: str) -> tuple[str, ...]:
    words = tuple(text.lower().replace(",", " ").replace(" (", "(").split())
    if words[4:] or not all(map(WRITTEN.fullmatch, words)):
        raise Malformed("move.unreadable", f"{quoted(text.strip())} is not a play. Write one as 24/18 13/11.")
    return words


def hops_in(words: Iterable[str]) -> Iterator[Hop]:
    for word in words:
        path, _, times = word.replace("*", "").rstrip(")").partition("(")
        yield from list(pairwise(NUMBERS[point] for point in path.split("/"))) * int(times or 1)


def written(position: Position, way: Way) -> tuple[str, ...]:
    """A checker that goes on is one word, which names a point on its way only if it hits there."""
    paths: list[list[int]] = []
    for start, end in sorted(way, reverse=True):
        if path := next((path for path in paths if path[-1] == start), None):
            path.append(end)
        else:
            paths.append([start, end])
    blots = {end for _, end in way if position.facing(end) == 1}
    unhit = blots - {path[-1] for path in paths}
    stops = list[tuple[int, ...]]()
    for start, *between, end in paths:
        stops.append((start, *(point for point in between if point in unhit), end))
        unhit.difference_update(between)
    words = []
    for (start, *rest), times in sorted(Counter(stops).items(), reverse=True):
        marked = (name_of(point) + "*" * (point in blots) for point in rest)
        words.append("/".join([name_of(start), *marked]) + (f"({times})" if times > 1 else ""))
        blots.difference_update(rest)
    return tuple(words)
