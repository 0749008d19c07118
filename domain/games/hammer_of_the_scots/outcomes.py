"""A battle by its outcome alone: who won, who is left, and who got away."""

from collections.abc import Iterator
from typing import Annotated

from tablescribe.kit import EVERYONE, UNKNOWN, Ask, Form, Objection, Pick, Piece, Shortcut, Step, openly

from . import field
from .battle import Battle, Battles, Fire, Loyalty, Pass
from .casualties import Hit, eliminate
from .components import ENEMY, SIDES
from .hidden import claim, find, mention, noting, refusal, unaccounted
from .pieces import Area, Block
from .realm import Names, Realm, named
from .retreat import Aftermath, Retreat, Trapped, Withdrawal, arrive, hide_all
from .reveals import Name, Reveal


class Win(Shortcut, rule="H6.11", reads="{seat} wins"):
    """Wins a battle whose dice are not recorded. If any of its blocks fell, it lists those that are left."""

    area: Annotated[Area, "in {}"]
    left: Annotated[tuple[Block, ...], "with {}"] = ()
    instead_of = (Battle, Fire, Pass, Retreat, Hit, Loyalty, Reveal)

    @classmethod
    def speakers(cls, table: Realm) -> Names:
        is_given = any(one.step in (Toll.tag, Rout.tag, Trapped.tag) for one in table.stack)
        return SIDES if table.waits_on(Battles) or (table.battlefield and not is_given) else ()

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator["Win | Form[Win]"]:
        for area in [table.battlefield] if table.battlefield else table.contested_areas():
            yield Win(seat, area)
            if len(blocks := table.blocks(area, seat)) > 1:
                faces = [block.face for block in blocks if block.is_known]
                faces += unaccounted(table, seat) if len(faces) < len(blocks) else []
                yield Win(seat, area).picking(Pick("Who is left", tuple(faces), 1, len(blocks) - 1))

    def objections(self, table: Realm) -> Iterator[Objection]:
        if not table.battlefield:
            yield from Battle(self.seat, self.area).objections(table)
        elif self.area != table.battlefield:
            text = f"The battle in {named(table.battlefield)} is not over."
            yield openly.impossible("battle.elsewhere", "H6.1", text)
        faults: list[Objection] = []
        with noting(faults):
            _survivors(table.trial(), self.seat, self.area, self.left)
        yield from faults

    def resolve(self, table: Realm) -> None:
        area, winner, loser = self.area, self.seat, ENEMY[self.seat]
        table.drop_to(Battles)
        if not table.battlefield:
            Battle(winner, area).begin(table)
        arrive(table)
        table.won_unseen = area
        field.report(table, winner, f"{named(winner)} wins the battle. Its dice went unrecorded.")
        for side in SIDES:
            table.steps_shown[side] = max(table.steps_shown[side], field.strength(table, area, side))
        for block in table.pieces(area):
            table.change(area, block, block.but(seen_by=EVERYONE, strength=0, tags=(), secrets=()))
        _survivors(table, winner, area, self.left)
        table.then(Name(winner, area), Name(loser, area), Toll(area, winner, self.left))
        table.then(Rout(area, loser), Aftermath(area))


def _survivors(table: Realm, side: str, area: str, words: Names) -> list[Piece]:
    """The blocks that the words mean, at the strengths given. A noble of the loser's has been captured."""
    staying: list[Piece] = []
    for face, _, strength in map(mention, words):
        if face == UNKNOWN:
            raise refusal("battle.unnamed", "H6.2", "A block in battle is shown, so write its name.")
        _, block = claim(table, find(table, table.side_of(face) or side, face, "H6.11", area))
        if block.owner == side:
            block = table.change(area, block, block.but(strength=min(strength, table.box.blocks[face].steps)))
        staying.append(block)
    return staying


class Toll(Step[Realm], tag="battle.toll"):
    """The winner's losses."""

    area: str
    winner: str
    left: Names

    def run(self, table: Realm) -> None:
        area = self.area
        staying = _survivors(table, self.winner, area, self.left)
        for block in table.blocks(area, self.winner) if self.left else ():
            if block in staying:
                staying.remove(block)
            elif table.state.result is None:
                eliminate(table, area, block)
        hide_all(table, area)


class Rout(Withdrawal, tag="battle.rout"):
    by, rule = Retreat, "H7.1"

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"{named(self.side)} retreats each block that got away. Those left behind have fallen."
        is_there = table.holds(self.side, self.area)
        return Ask(self.side, prompt, self.rule, optional=True, moves=[Retreat]) if is_there else None

    def decline(self, table: Realm, seat: str) -> None:
        for block in table.blocks(self.area, self.side):
            table.change(self.area, block, block.but(seen_by=EVERYONE))
        table.then(Name(self.side, self.area), Trapped(self.area, self.side))
