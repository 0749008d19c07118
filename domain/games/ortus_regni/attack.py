"""Declaring an attack (O6)."""

from collections.abc import Iterator

from tablescribe.kit import Action, Form, Objection, title

from . import battle, timer
from .components import FACES, VIKING
from .earldom import no_such_fief
from .forces import WHOLE_HORDE, Muster, force_objections
from .names import full_id, place_name, short_id
from .optional_rules import breach_of_peace
from .realm import Realm, RealmStep, broken, impossible, not_a_rival

AIMS = ("raid", "siege", "attack")


def declarations(table: Realm, seat: str, aim: str) -> Iterator[Action]:
    """Each attack of this kind that has a target, written up to its forces."""
    for rival in table.rivals(seat):
        if aim == "attack":
            targets = ["towers"] if table.pile(rival, "towers") else []
        else:
            targets = [
                short_id(fief, rival)
                for fief in table.fiefs(rival)
                if aim == "siege" or table.properties(fief)
            ]
        yield from (Action(seat, aim, (rival, target, "with")) for target in targets)


def target_objections(table: Realm, action: Action) -> Iterator[Objection]:
    defender, word = action.args[:2]
    zone = full_id(word, defender)
    if action.verb == "attack":
        if not table.pieces(zone):
            text = f"{title(defender)} has no Towers to attack. Raid or besiege a Fief."
            yield broken("attack.no-towers", "O6.2", text, default=True)
    elif missing := list(no_such_fief(table, defender, word, "O6.2")):
        yield from missing
    elif action.verb == "raid" and not table.properties(zone):
        text = f"There is no attached Property to raid in {place_name(zone)}. It can be besieged."
        yield broken("attack.nothing-to-raid", "O6.2", text, default=True)


class Attack(RealmStep, frozen=True):
    aim: str

    def candidates(self, table: Realm, seat: str) -> Iterator[Action | Form]:
        if table.number("round") >= table.box.armies.first_attack_round and not any(breach_of_peace(table)):
            muster = Muster(table, seat)
            for lead in declarations(table, seat, self.aim):
                yield from muster.offers(lead)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        words = action.args[3:]
        if table.number("round") < (first := table.box.armies.first_attack_round):
            yield broken("attack.too-early", "O6.1", f"Nobody may attack before round {first}.")
        yield from breach_of_peace(table)
        yield from list(not_a_rival(table, action, "O6.2")) or target_objections(table, action)
        if not words:
            yield broken(
                "attack.no-forces", "O6.3", "An attacker must field at least one card.", default=True
            )
        elif {WHOLE_HORDE, *FACES[VIKING]} & set(words):
            text = "The Vikings attack only in their own turn, for the Earl whose cube is drawn."
            yield impossible("attack.vikings", "O14.6", text)
        else:
            yield from table.variant.objections(table, action)
            yield from force_objections(table, action.seat, words)

    def resolve(self, table: Realm, action: Action) -> None:
        battle.begin(table, action, action.args[3:])
        timer.note_attack(table)

    def weight(self, table: Realm, action: Action) -> float:
        defender = action.args[0]
        shield = 0 if self.aim == "attack" else len(table.pile(defender, "towers"))
        eagerness = min(2, 0.25 * max(0.1, len(action.args[3:]) - shield) ** 2)
        return eagerness / len(table.rivals(action.seat)) / max(1, len(table.fiefs(defender)))
