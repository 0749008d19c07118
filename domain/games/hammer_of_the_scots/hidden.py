"""How a line names a block, when the record may not know which block is which.

A word is `NAME[@AREA][:STRENGTH]`, where NAME may be `?`. Nothing is ever guessed: when a line does
not say which of several blocks it means, whatever told them apart is forgotten.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from tablescribe.kit import UNKNOWN, Objection, Piece, Refused, listed, privately

from .pieces import BLOCK
from .realm import Realm, named

UNVERIFIED = "block.unverified"
FULL = "full-strength"
"""The mark of an unknown block that has not been hurt since it was levied."""


class Mention(NamedTuple):
    face: str
    area: str
    strength: int


class Found(NamedTuple):
    """`block` is what a word means. Unless it lies there just so, it is one of `among`."""

    area: str
    block: Piece
    among: tuple[Piece, ...] = ()


@lru_cache(maxsize=4096)
def mention(word: str) -> Mention:
    rest, _, strength = word.partition(":")
    face, _, area = rest.partition("@")
    return Mention(face, area, int(strength or 0))


def somebody_in(area: str) -> str:
    return f"{UNKNOWN}@{area}"


def word_for(area: str, block: Piece) -> str:
    return block.face if block.is_known else somebody_in(area)


def words_on_map(table: Realm, side: str) -> list[str]:
    return list(dict.fromkeys(word_for(area, block) for area, block in table.on_map(side)))


def unaccounted(table: Realm, side: str) -> list[str]:
    """All that an unknown block of this side could be."""
    known = {piece.face for zone in table.state.zones.values() for piece in zone if piece.kind == BLOCK.name}
    nobles = table.nobles[side]
    return [
        face
        for face, block in table.box.blocks.items()
        if face not in known and (face in nobles if block.type == "noble" else block.side == side)
    ]


def find(
    table: Realm,
    side: str,
    word: str,
    rule: str,
    area: str = "",
    prefer: Callable[[str, Piece], bool] | None = None,
) -> Found:
    """The block that a word means, in `area` or anywhere on the map. If there is none, the move is refused.

    An unknown one is sought first among those that the action would suit, as `prefer` says.
    """
    face, written_area, strength = mention(word)
    zones: Collection[str] = (area or written_area,) if area or written_area else table.box.areas
    if area and written_area not in ("", area):
        raise refusal("block.elsewhere", rule, f"This line is about {named(area)}, not {written_area}.")
    if face != UNKNOWN:
        held = table.state.zones
        for zone in zones:
            for block in held.get(zone, ()):
                if block.face == face and block.owner == side:
                    if strength and not block.strength:
                        return Found(zone, block.but(strength=strength), (block,))
                    return Found(zone, block)
        if face not in unaccounted(table, side):
            raise _absent(table, side, face, rule, zones)
    elif table.deals_itself and not table.has_unknown_blocks(side):
        raise refusal("block.unnamed", rule, "The server knows every block in this record: name it.")
    options = [
        (zone, block)
        for zone in zones
        for block in table.blocks(zone, side)
        if face == UNKNOWN or not block.is_known
    ]
    options = [option for option in options if prefer and prefer(*option)] or options
    places = sorted({zone for zone, _ in options})
    if not places:
        raise _absent(table, side, face, rule, zones)
    if len(places) > 1:
        spellings = listed((f"`{face}@{place}`" for place in places), "or")
        raise refusal("block.ambiguous", rule, f"Say where the block stands: {spellings}.")
    group = tuple(block for _, block in options)
    return Found(places[0], _identified(table, blurred(group), face, strength), group)


def claim(table: Realm, found: Found) -> tuple[str, Piece]:
    """Puts on the table what finding a block has taught the record, or made it forget."""
    if found.among:
        vague = blurred(found.among)
        for block in found.among:
            table.change(found.area, block, vague.but(tags=block.tags, seen_by=block.seen_by))
        table.change(found.area, vague, found.block)
    return found.area, found.block


def change_strength(table: Realm, found: Found, steps: int) -> Piece:
    """Adds or takes steps, short of the last. If it is not said whose, every strength there is in doubt."""
    if not found.block.is_known and len(set(found.among)) > 1:
        for block in found.among:
            table.change(found.area, block, block.but(strength=0, secrets=()))
        return found.block.but(strength=0)
    area, block = claim(table, found)
    strength = block.strength and block.strength + steps
    if block.is_known:
        strength = min(strength, table.box.blocks[block.face].steps)
    return table.change(area, block, block.but(strength=strength, secrets=()))


def is_full(table: Realm, block: Piece, gained: int = 0) -> bool:
    if not block.is_known:
        return FULL in block.secrets
    return (block.strength or 1) + gained >= table.box.blocks[block.face].steps


def overfed(table: Realm, block: Piece, rule: str) -> Iterator[Objection]:
    if is_full(table, block):
        yield privately.illegal(
            "block.full", rule, f"This would take {table.name(block.face)} above full strength."
        )


def blurred(group: Sequence[Piece]) -> Piece:
    """All that can be said of one block that might be any of these."""
    first = group[0]
    if len(group) == 1:
        return first
    return first.but(
        face=UNKNOWN,
        strength=first.strength if all(block.strength == first.strength for block in group) else 0,
        secrets=first.secrets if all(block.secrets == first.secrets for block in group) else (),
    )


def _identified(table: Realm, block: Piece, face: str, strength: int) -> Piece:
    if face == UNKNOWN:
        return block.but(strength=block.strength or strength)
    full = table.box.blocks[face].steps if FULL in block.secrets else 0
    return block.but(face=face, strength=block.strength or full or strength, secrets=())


def _absent(table: Realm, side: str, face: str, rule: str, zones: Collection[str]) -> Refused:
    where = "on the map" if len(zones) > 1 else f"in {named(*zones)}"
    text = f"{named(side)} has no {'block' if face == UNKNOWN else named(face)} {where}."
    found = table.locate(face) if face != UNKNOWN else None
    if found and found[1].owner == side:
        place = f"in {named(found[0])}" if found[0] in table.box.areas else "off the map"
        text += f" That block is {place}."
    return refusal("block.absent", rule, text)


def refusal(code: str, rule: str, text: str) -> Refused:
    return Refused(privately.impossible(code, rule, text))


@contextmanager
def noting(objections: list[Objection]) -> Iterator[None]:
    """For a line that names several blocks: one that cannot be found does not hide the others' faults."""
    try:
        yield
    except Refused as refused:
        objections += refused.objections


def is_plain(block: Piece) -> bool:
    """Whether the record knows all about a block."""
    return block.strength > 0 and block.face != UNKNOWN
