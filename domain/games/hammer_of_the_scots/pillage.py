"""Pillage: the hits, and the steps that the pillagers regain (H4.2)."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from tablescribe.kit import NOBODY, Ask, Beat, Move, Objection, Side, Step, openly

from .casualties import Hit, hit_candidates, not_the_strongest
from .components import ENEMY
from .hidden import change_strength, claim, find, overfed, somebody_in
from .nobles import defect
from .pieces import Area, Block
from .realm import Realm, a_block, counted, named, sentence

PILLAGE = "pillage"


class Pillage(Move, rule="H4.2", public=True):
    """Pillages the second area from the first."""

    origin: Annotated[Area, "from {}"]
    target: Annotated[Area, "into {}"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator["Pillage"]:
        for area, neighbours in table.box.neighbours.items():
            yield from (Pillage(seat, area, target) for target in neighbours if table.holds(seat, area))

    def objections(self, table: Realm) -> Iterator[Objection]:
        for side, area in ((self.seat, self.origin), (ENEMY[self.seat], self.target)):
            if not table.holds(side, area):
                text = f"{named(side)} has no group in {named(area)}. Name your own area, then the enemy's."
                yield openly.impossible("pillage.no-group", "H4.2", text)
        if self.target not in table.box.neighbours[self.origin]:
            text = f"{named(self.origin)} does not border {named(self.target)}. Pillage a neighbouring group."
            yield openly.illegal("pillage.too-far", "H4.2", text)

    def resolve(self, table: Realm) -> None:
        table.tell(f"{named(self.seat)} pillages {named(self.target)} from {named(self.origin)}.")
        sides = (Side(side, (side,)) for side in (self.seat, ENEMY[self.seat]))
        table.open_conflict(PILLAGE, PILLAGE, self.target, *sides)
        table.then(Suffer(self.seat, self.origin, self.target, 0))


class Suffer(Step[Realm, Hit], tag="pillage.hit"):
    """Every hit is asked for, since only the victim knows whether there is a choice."""

    pillager: str
    origin: str
    target: str
    taken: int

    def ask(self, table: Realm) -> Ask | None:
        victim = ENEMY[self.pillager]
        if self.taken >= table.box.numbers.pillage or not table.holds(victim, self.target):
            return None
        prompt = f"{named(victim)} takes a hit on its strongest block in {named(self.target)}."
        return Ask(victim, prompt, "H4.2")

    def run(self, table: Realm) -> None:
        victim = ENEMY[self.pillager]
        text = f"{named(victim)} loses {counted(self.taken, 'step')} to Pillage in {named(self.target)}."
        sides = Side(self.pillager, (self.pillager,)), Side(victim, (victim,), losses=self.taken)
        table.settle_conflict(PILLAGE, "pillaged", (self.pillager,), text, *sides)
        table.then(Looting(self.pillager, self.origin, self.taken))

    def candidates(self, table: Realm, seat: str) -> Iterable[Hit]:
        return hit_candidates(table, seat, table.blocks(self.target, seat), by_name=False)

    def objections(self, table: Realm, move: Hit) -> Iterator[Objection]:
        block = find(table, move.seat, move.block, "H4.2", self.target).block
        return not_the_strongest(table, block, table.blocks(self.target, move.seat))

    def resolve(self, table: Realm, move: Hit) -> None:
        side, area = move.seat, self.target
        found = find(table, side, move.block, "H4.2", area)
        face, is_last_step = found.block.face, found.block.strength == 1
        verb = "disband" if is_last_step and face not in table.box.turncoats else "lose"
        rest = "" if verb == "disband" else " a step"
        is_named = is_last_step and face in table.box.nobles
        full = f"{table.does(face, verb)}{rest} in {named(area)}."
        plain = full if is_named else f"{sentence(a_block(side))} {verb}s{rest} in {named(area)}."
        table.confide((side,), full, plain)
        table.advance_conflict(PILLAGE, Beat(self.pillager, plain, amount=1))
        word = face if is_named else somebody_in(area)
        table.veil(NOBODY if is_named else (side,), Hit(side, f"{word}:1" if is_last_step else word))
        if not is_last_step:
            change_strength(table, found, -1)
        elif face in table.box.turncoats:
            defect(table, *claim(table, found), PILLAGE, "ruined by Pillage")
        else:
            table.disband(*claim(table, found), PILLAGE)
        table.then(Suffer(self.pillager, self.origin, area, self.taken + 1))


class Loot(Move, rule="H4.2"):
    """Regains one step after pillaging."""

    block: Block


class Looting(Step[Realm, Loot], tag="pillage.loot"):
    side: str
    area: str
    steps: int
    decline_weight = 0.05

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"{named(self.side)} may regain {counted(self.steps, 'step')} in {named(self.area)}."
        return Ask(self.side, prompt, optional=True) if self.steps else None

    def candidates(self, table: Realm, seat: str) -> Iterable[Loot]:
        return dict.fromkeys(Loot(seat, block.face) for block in table.blocks(self.area, seat))

    def objections(self, table: Realm, move: Loot) -> Iterator[Objection]:
        return overfed(table, find(table, self.side, move.block, "H4.2", self.area).block, "H4.2")

    def resolve(self, table: Realm, move: Loot) -> None:
        block = change_strength(table, find(table, self.side, move.block, "H4.2", self.area), 1)
        table.confide(
            (self.side,),
            f"{table.does(block.face, 'gain')} a step from the plunder.",
            f"{sentence(a_block(self.side))} in {named(self.area)} gains a step from the plunder.",
        )
        table.then(Looting(self.side, self.area, self.steps - 1))
