"""Hits in battle, and what becomes of a block that loses its last step (H6.8, H6.12 to H6.14)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from tablescribe.kit import EVERYONE, Ask, Move, Objection, Piece, Step, listed, openly, privately

from . import field
from .components import EDWARD, ENEMY, KING
from .hidden import UNVERIFIED, Found, claim, find, is_plain, unaccounted
from .kings import succeed_edward
from .nobles import capture
from .pieces import RESERVE, Block
from .realm import Realm, named


class Hit(Move, rule="H6.8", public=True):
    """Takes a hit on a block."""

    block: Annotated[Block, "on {}"]


def strongest(blocks: Sequence[Piece]) -> list[Piece]:
    most = max([block.strength for block in blocks], default=0)
    return [block for block in blocks if block.strength == most]


def hit_candidates(table: Realm, side: str, blocks: Sequence[Piece], by_name: bool) -> Iterable[Hit]:
    """A block whose strength the record lacks is offered at each that it could have."""
    words: list[str] = []
    for block in blocks:
        for face in unaccounted(table, side) if by_name and not block.is_known else [block.face]:
            most = table.box.blocks[face].steps if by_name else 1
            words += [face] if block.strength or not by_name else []
            words += [] if block.strength else [f"{face}:{steps}" for steps in range(1, most + 1)]
    return (Hit(side, word) for word in dict.fromkeys(words))


def not_the_strongest(table: Realm, block: Piece, blocks: Sequence[Piece]) -> Iterator[Objection]:
    best = strongest(blocks)
    if 0 < block.strength < best[0].strength:
        names = listed((table.name(one.face) for one in best), "or")
        text = f"A hit falls on the strongest block: {names}, at {best[0].strength}, "
        objector = openly if table.battlefield else privately
        yield objector.illegal("hit.not-strongest", "H6.8", f"{text}not {table.name(block.face)}.")
    elif len(blocks) > 1 and not all(one.strength for one in blocks):
        yield privately.unverified(
            UNVERIFIED, "H6.8", "The record does not know which block is the strongest."
        )


class Hits(Step[Realm, Hit], tag="battle.hits"):
    """`side` takes `count` hits, one at a time."""

    area: str
    side: str
    count: int

    def ask(self, table: Realm) -> Ask | None:
        targets = field.fighting(table, self.area, self.side)
        if len(strongest(targets)) < 2 and all(map(is_plain, targets)):
            return None
        return Ask(self.side, f"{named(self.side)} chooses which of its strongest blocks takes a hit.")

    def run(self, table: Realm) -> None:
        if targets := field.fighting(table, self.area, self.side):
            self._land(table, strongest(targets)[0])

    def candidates(self, table: Realm, seat: str) -> Iterable[Hit]:
        return hit_candidates(table, seat, field.fighting(table, self.area, seat), by_name=True)

    def _find(self, table: Realm, move: Hit) -> Found:
        return find(table, self.side, move.block, "H6.8", self.area, field.is_fighting)

    def objections(self, table: Realm, move: Hit) -> Iterator[Objection]:
        block = self._find(table, move).block
        if RESERVE in block.tags:
            text = "A reserve cannot be hit. Choose a block that is shown."
            yield privately.impossible("battle.reserve", "H6.2", text)
        elif not is_plain(block):
            text = "Name the block and give its strength before the hit, as in `hit douglas:3`."
            yield privately.impossible("battle.unnamed", "H6.8", text)
        else:
            yield from not_the_strongest(table, block, field.fighting(table, self.area, self.side))

    def resolve(self, table: Realm, move: Hit) -> None:
        self._land(table, claim(table, self._find(table, move))[1])

    def _land(self, table: Realm, block: Piece) -> None:
        if self.count > 1:
            table.then(Hits(self.area, self.side, self.count - 1))
        if block.strength == 1:
            eliminate(table, self.area, block)
        else:
            table.steps_lost[self.side] += 1
            table.change(self.area, block, block.but(strength=block.strength - 1))
            table.tell(f"{table.does(block.face, 'drop')} to {block.strength - 1}.")


def eliminate(table: Realm, area: str, block: Piece) -> None:
    """A block falls in battle, or fails to make a forced retreat (H7.5)."""
    face, side = block.face, block.owner
    table.steps_lost[side] += block.strength
    is_sovereign = face == KING or (face == EDWARD and table.is_edward_second)
    if face in table.box.turncoats:
        capture(table, area, block)
        field.report(table, side, f"{named(face)} is captured, and joins {named(ENEMY[side])}'s reserve.")
    elif is_sovereign or (face != EDWARD and block.is_known and table.box.blocks[face].cross):
        table.move(block, area, table.dead, block.but(seen_by=EVERYONE, strength=0, tags=()))
        table.enlist(face, "", "battle", f"{named(face)} is killed in {named(area)}")
        field.report(table, side, f"{table.does(face, 'fall')}, never to return.")
    else:
        table.disband(area, block, "battle")
        field.report(table, side, f"{table.does(face, 'fall')}, and the block goes to the pool.")
    if is_sovereign:
        text = f"{named(ENEMY[side])} wins: {table.name(face)} has fallen in {named(area)}."
        field.settle(table, "king-killed", ENEMY[side], text)
        table.finish((ENEMY[side],), text)  # H11.2
    elif face == EDWARD:
        succeed_edward(table)  # H12.1
