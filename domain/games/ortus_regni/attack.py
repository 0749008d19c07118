"""Declaring an attack (O6)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, ClassVar, Literal, Self

from tablescribe.kit import After, Form, Move, Objection, openly, title

from . import battle
from .battlefield import CONFLICT, Battlefield
from .components import WHITE
from .earldom import no_such_fief
from .forces import NORSEMEN, force_objections, muster
from .names import full_id, place_name, short_id
from .optional_rules import breach_of_peace
from .realm import ATTACKING, CONTEST, Realm
from .words import Fief, Forces, Rival


class Attack(Move, public=True):
    defender: Rival
    target: Fief
    forces: Annotated[Forces, After("with")] = ()
    heading: ClassVar[str]
    deed: ClassVar[str]

    @classmethod
    def aims(cls, table: Realm, seat: str) -> list[tuple[str, str]]:
        """Each rival, with each of their targets that is open to this kind of attack."""
        rivals = table.rivals(seat)
        return [(rival, short_id(zone, rival)) for rival in rivals for zone in cls.targets(table, rival)]

    @classmethod
    def targets(cls, table: Realm, defender: str) -> Sequence[str]:
        return table.fiefs[defender]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self | Form[Self]]:
        if not any(too_early(table)) and (aims := cls.aims(table, seat)):
            for defender, target in aims:
                yield from muster(table, seat).offers(partial(cls, seat, defender, target))

    def misaimed(self, table: Realm) -> Iterator[Objection]:
        return no_such_fief(table, self.defender, self.target, "O6.2")

    def objections(self, table: Realm) -> Iterator[Objection]:
        yield from too_early(table)
        yield from list(table.not_a_rival(self.seat, self.defender, "O6.2")) or self.misaimed(table)
        if not self.forces:
            text = "An attacker must field at least one card."
            yield openly.illegal("attack.no-forces", "O6.3", text, default=True)
        elif NORSEMEN.intersection(self.forces):
            text = "The Vikings attack only in their own turn, for the Earl whose cube is drawn."
            yield openly.impossible("attack.vikings", "O14.6", text)
        else:
            yield from table.variant_objections(self)
            yield from force_objections(table, self.seat, self.forces)

    def resolve(self, table: Realm) -> None:
        self.launch(table, self.forces)
        if WHITE not in table.timer:  # O14.2
            table.add(table.timer, WHITE)

    def launch(self, table: Realm, forces: Sequence[str]) -> None:
        target = full_id(self.target, self.defender)
        table.battle = (self.seat, self.defender, self.verb, target)
        table.begin(CONTEST, f"{self.heading} {place_name(target)}")
        field = Battlefield(table)
        host = field.take(ATTACKING, forces)
        table.open_conflict(CONFLICT, "viking-attack" if field.by_vikings else "battle", target, *field.sides)
        held = "" if target.startswith(f"{self.defender}-") else f", held by {title(self.defender)},"
        deed = f"{self.deed} {place_name(target)}{held} with {host}"
        field.report(ATTACKING, f"{field.name(ATTACKING)} {deed}.")
        table.then(battle.Defend(), battle.EndBattle())

    def weight(self, table: Realm) -> float:
        shield = 0 if isinstance(self, AttackTowers) else len(table.towers[self.defender])
        eagerness = min(2, 0.25 * max(0.1, len(self.forces) - shield) ** 2)
        return eagerness / len(table.rivals(self.seat)) / max(1, len(table.fiefs[self.defender]))


def too_early(table: Realm) -> Iterator[Objection]:
    if table.round < (first := table.box.armies.first_attack_round):
        yield openly.illegal("attack.too-early", "O6.1", f"Nobody may attack before round {first}.")
    yield from breach_of_peace(table)


class Raid(Attack, rule="O6.2"):
    """Raids a Fief."""

    heading, deed = "Raid on", "raids"

    @classmethod
    def targets(cls, table: Realm, defender: str) -> list[str]:
        return [fief for fief in table.fiefs[defender] if table.properties(fief)]

    def misaimed(self, table: Realm) -> Iterator[Objection]:
        yield from super().misaimed(table)
        if (fief := table.place(self.defender, self.target)) and not table.properties(fief):
            text = f"There is no attached Property to raid in {place_name(fief)}. It can be besieged."
            yield openly.illegal("attack.nothing-to-raid", "O6.2", text, default=True)


class Siege(Attack, rule="O6.2"):
    """Besieges a Castle or Palace."""

    heading, deed = "Siege of", "besieges"


class AttackTowers(Attack, verb="attack", rule="O6.2"):
    """Attacks the Towers."""

    target: Literal["towers"]
    heading, deed = "Attack on", "attacks"

    @classmethod
    def targets(cls, table: Realm, defender: str) -> list[str]:
        return [table.towers[defender].name] if table.towers[defender] else []

    def misaimed(self, table: Realm) -> Iterator[Objection]:
        if not table.towers[self.defender]:
            text = f"{title(self.defender)} has no Towers to attack. Raid or besiege a Fief."
            yield openly.illegal("attack.no-towers", "O6.2", text, default=True)
