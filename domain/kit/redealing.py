"""Dealing again what one seat cannot see, from nothing but what it can."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.zones import Kind
from tablescribe.domain.table.viewpoint import Viewpoint


def redeal(table: Draft[Any], kind: Kind, seat: str, random: Random, owner: str | None = None) -> None:
    """Gives faces to the unknown pieces of one kind, or of one `owner` of it, that other seats can see.

    They come from the supply, less the faces that are known. A piece that nobody sees stays unknown.
    """
    pieces = [
        (zone, piece)
        for zone, held in sorted(table.state.zones.items())
        for piece in held
        if piece.kind == kind.name and owner in (None, piece.owner)
    ]
    bag = list((Counter(kind.supply(table)) - Counter(piece.face for _, piece in pieces)).elements())
    sight = Viewpoint(seat)
    backs = [(zone, one) for zone, one in pieces if one.seen_by and not sight.sees(one.seen_by)]
    fits = [
        {
            copy: piece
            for copy in random.sample(range(len(bag)), len(bag))
            if (piece := kind.dealt(table, zone, back, bag[copy], random))
        }
        for zone, back in backs
    ]
    for copy, place in _matching(fits).items():
        table.change(*backs[place], fits[place][copy])


def _matching(fits: Sequence[Collection[int]]) -> dict[int, int]:
    """For as many places as can be, one of the copies that fit it. Gives each copy's place."""
    taken: dict[int, int] = {}

    def serve(place: int, tried: set[int]) -> bool:
        for copy in sorted(fits[place], key=taken.__contains__):
            if copy not in tried:
                tried.add(copy)
                if copy not in taken or serve(taken[copy], tried):
                    taken[copy] = place
                    return True
        return False

    for place in range(len(fits)):
        serve(place, set())
    return taken
