"""A board as data: the parts that `Game.board` gives, and that the pages' one renderer draws."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Literal

import msgspec
from msgspec import Struct

from tablescribe.domain.kit.zones import Pile

Colour = Literal["red", "blue", "green", "yellow", "purple", "orange", "teal", "pink", "black", "white"]


class _Part(Struct, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Tray(_Part, frozen=True, tag="pile"):
    """A zone that no other part places, before its `seat` or in the middle. `secrecy` is only its caption."""

    zone: str
    seat: str = ""
    secrecy: Literal["open", "private", "face-down"] = "open"


class _Spaces(_Part, frozen=True, kw_only=True):
    """Each space is a zone. `labels` and `colours` are by zone, and `symbols` by a piece's face.

    A piece with one of the `faint` tags is drawn faintly.
    """

    labels: Mapping[str, str] = {}
    colours: Mapping[str, Colour] = {}
    symbols: Mapping[str, str] = {}
    faint: Sequence[str] = ()


class Grid(_Spaces, frozen=True):
    """Rows of zones from the top, with "" for a hole.

    With `lines`, pieces stand on the crossings, as in Go. With `points` they are stacked, as in backgammon.
    If a seat is `nearest`, any other sees the grid from the far side.
    """

    rows: Sequence[Sequence[str]]
    style: Literal["squares", "chequered", "lines", "points"] = "squares"
    nearest: str = ""


class Hexes(_Spaces, frozen=True):
    """Rows of zones from the top, with "" for a hole. Every second row is half a hex to the right."""

    rows: Sequence[Sequence[str]]


class BoardTrack(_Spaces, frozen=True, tag="track"):
    """Zones one after another. On a `loop`, the first follows the last."""

    zones: Sequence[str]
    loop: bool = False


class Map(_Spaces, frozen=True):
    """Zones by their place to the right and down, on any scale, and the pairs of them that are joined."""

    places: Mapping[str, tuple[float, float]]
    routes: Sequence[tuple[str, str]] = ()

    def __post_init__(self) -> None:
        if strays := sorted({end for route in self.routes for end in route} - self.places.keys()):
            raise ValueError(f"A route ends at {strays[0]!r}, which is not among the map's places.")


BoardPart = Grid | Hexes | BoardTrack | Map
Board = tuple[BoardPart | Tray, ...]


def laid_out(parts: Iterable[BoardPart], piles: Iterable[Pile[Any]]) -> Board:
    """The board as a page gets it. Raises `ValueError` or `TypeError` if a part belies its types."""
    checked = msgspec.json.decode(msgspec.json.encode(list(parts)), type=tuple[BoardPart, ...])
    placed = {zone for part in checked for zone in _zones_of(part)}
    return (*checked, *(_tray(pile) for pile in piles if pile.name not in placed))


def _zones_of(part: BoardPart) -> Iterable[str]:
    if isinstance(part, Grid | Hexes):
        return chain.from_iterable(part.rows)
    return part.places if isinstance(part, Map) else part.zones


def _tray(pile: Pile[Any]) -> Tray:
    seat = pile.key if pile.key in pile.table.seats else ""
    return Tray(pile.name, seat, "open" if pile.is_open else "private" if pile.seen_by else "face-down")
