"""Pillage: the hits, and the steps that the pillagers regain (H4.2)."""

from collections.abc import Iterable, Iterator

from tablescribe.kit import NOBODY, Action, Beat, Objection, Question, Side

from .casualties import hit_candidates, not_the_strongest
from .components import ENEMY
from .hidden import change_strength, claim, find, is_full, somebody_in
from .nobles import defect
from .realm import HammerStep, Realm, a_block, counted, fault, named, sentence

PILLAGE = "pillage"


def begin(table: Realm, side: str, origin: str, target: str) -> None:
    table.tell(f"{named(side)} pillages {named(target)} from {named(origin)}.")
    table.open_conflict(PILLAGE, PILLAGE, target, *(Side(one, (one,)) for one in (side, ENEMY[side])))
    table.then(Suffer(side, origin, target, 0))


class Suffer(HammerStep, frozen=True, tag="pillage.hit"):
    """Every hit is asked for, since only the victim knows whether there is a choice."""

    pillager: str
    origin: str
    target: str
    taken: int

    def ask(self, table: Realm) -> Question | None:
        victim = ENEMY[self.pillager]
        if self.taken >= table.box.numbers.pillage or not table.holds(victim, self.target):
            return None
        prompt = f"{named(victim)} takes a hit on its strongest block in {named(self.target)}."
        return Question((victim,), ("hit",), prompt, "H4.2")

    def run(self, table: Realm) -> None:
        victim = ENEMY[self.pillager]
        text = f"{named(victim)} loses {counted(self.taken, 'step')} to Pillage in {named(self.target)}."
        sides = Side(self.pillager, (self.pillager,)), Side(victim, (victim,), losses=self.taken)
        table.settle_conflict(PILLAGE, "pillaged", (self.pillager,), text, *sides)
        table.then(Loot(self.pillager, self.origin, self.taken))

    def candidates(self, table: Realm, seat: str) -> Iterable[Action]:
        return hit_candidates(table, seat, table.blocks(self.target, seat), by_name=False)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        found = find(table, action.seat, action.args[0], "H4.2", self.target)
        if isinstance(found, Objection):
            yield found
        else:
            yield from not_the_strongest(
                table, found.block, table.blocks(self.target, action.seat), public=False
            )

    def resolve(self, table: Realm, action: Action) -> None:
        side, area = action.seat, self.target
        found = find(table, side, action.args[0], "H4.2", area)
        assert not isinstance(found, Objection)
        face, is_last_step = found.block.face, found.block.strength == 1
        verb = "disband" if is_last_step and face not in table.box.turncoats else "lose"
        rest = "" if verb == "disband" else " a step"
        is_named = is_last_step and face in table.box.nobles
        full = f"{table.does(face, verb)}{rest} in {named(area)}."
        plain = full if is_named else f"{sentence(a_block(side))} {verb}s{rest} in {named(area)}."
        table.confide((side,), full, plain)
        table.advance_conflict(PILLAGE, Beat(self.pillager, plain, amount=1))
        word = face if is_named else somebody_in(area)
        table.veil(action, NOBODY if is_named else (side,), (f"{word}:1" if is_last_step else word,))
        if not is_last_step:
            change_strength(table, found, -1)
        elif face in table.box.turncoats:
            defect(table, *claim(table, found), PILLAGE, "ruined by Pillage")
        else:
            table.disband(*claim(table, found), PILLAGE)
        table.then(Suffer(self.pillager, self.origin, area, self.taken + 1))


class Loot(HammerStep, frozen=True, tag="pillage.loot"):
    side: str
    area: str
    steps: int

    def ask(self, table: Realm) -> Question | None:
        if not self.steps:
            return None
        prompt = f"{named(self.side)} may regain {counted(self.steps, 'step')} in {named(self.area)}."
        return Question((self.side,), ("loot",), prompt, "H4.2", optional=True)

    def candidates(self, table: Realm, seat: str) -> Iterable[Action]:
        return dict.fromkeys(Action(seat, "loot", (block.face,)) for block in table.blocks(self.area, seat))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        found = find(table, self.side, action.args[0], "H4.2", self.area)
        if isinstance(found, Objection):
            yield found
        elif is_full(table, found.block):
            yield fault(
                "block.full", "H4.2", f"This would take {table.name(found.block.face)} above full strength."
            )

    def resolve(self, table: Realm, action: Action) -> None:
        block = change_strength(table, find(table, self.side, action.args[0], "H4.2", self.area), 1)
        table.confide(
            (self.side,),
            f"{table.does(block.face, 'gain')} a step from the plunder.",
            f"{sentence(a_block(self.side))} in {named(self.area)} gains a step from the plunder.",
        )
        table.then(Loot(self.side, self.area, self.steps - 1))

    def weight(self, table: Realm, action: Action) -> float:
        return 1.0 if action.verb == "loot" else 0.05
