"""What a `set` of blocks looks like from across the table, so that a seat's export can follow it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from tablescribe.kit import EVERYONE, NOBODY, UNKNOWN, Action, Piece

from .components import DEAD, SIDES, WAITING
from .realm import Names, Realm
from .reveals import Reveal, sighting

FOLLOWINGS = {f"{side}-nobles": side for side in SIDES}


@contextmanager
def mirrored(table: Realm, target: str) -> Iterator[None]:
    """Around a correction: its public part goes to every export, and each side's blocks to its own."""
    before = table.trial()
    yield
    areas = [one for one in table.box.areas if one == target or _outside(before, one) != _outside(table, one)]
    if not areas and target in (DEAD, WAITING, *FOLLOWINGS):
        return
    table.veil(NOBODY, Action("scribe", "set", (target,)))
    for words, _ in groupby(_restatement(before, table, areas, target)):
        table.aside(Action("scribe", "set", words))
    for side in SIDES:
        if own := [sighting(area, one) for area in areas for one in table.blocks(area, side) if one.is_known]:
            table.whisper((side,), Reveal(side, tuple(own)))


def _restatement(before: Realm, after: Realm, areas: list[str], target: str) -> Iterator[Names]:
    """Blocks leave first, so that the pools have enough. Each area is forgotten before any leaves it."""
    for area in areas:
        if (was := _outside(before, area)) - (now := _outside(after, area)):
            yield area, *was.elements()
            yield area, *(was & now).elements()
    for name in (DEAD, WAITING):
        if before.faces(name) != after.faces(name):
            yield name, *after.faces(name)
    for name, side in FOLLOWINGS.items():
        if before.nobles[side] != after.nobles[side]:
            yield name, *after.nobles[side]
    returned = (*before.dead.faces, *before.waiting.faces)
    for area in areas:
        yield area, *_outside(after, area, returned).elements()
    for pool in after.pool:
        if pool.name == target:
            yield target, *(face if face in after.box.nobles else UNKNOWN for face in pool.faces)


def _outside(table: Realm, area: str, watched: Names = ()) -> Counter[str]:
    def word(block: Piece) -> str:
        if block.is_known and block.seen_by == EVERYONE:
            return f"{block.face}:{block.strength or UNKNOWN}"
        return f"{block.face}:{UNKNOWN}" if block.face in watched else block.owner + UNKNOWN

    return Counter(sorted(map(word, table.pieces(area))))
