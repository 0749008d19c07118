"""Resolving a battle (O7), in the order of O7.11."""

from collections.abc import Iterator, Sequence

from tablescribe.kit import CHANCE, DONE, EVERYONE, Action, Draw, Form, Objection, Question, title

from . import forces, hidden
from .battlefield import CONFLICT, Battlefield
from .church import church_controller
from .components import ARMY, BATTLE, BATTLE_RESULTS, FACES, VIKING
from .damage import Damage, LossStep
from .earldom import kill_lord
from .names import cards, faces_of, full_id, place_name
from .plunder import strike_target
from .ransom import KillCaptives, Ransom
from .realm import ATTACKING, CAPTIVE, CONTEST, DEFENDING, LORD, Realm, RealmStep, impossible

_HEADINGS = {"raid": "Raid on", "siege": "Siege of", "attack": "Attack on"}
_DEEDS = {"raid": "raids", "siege": "besieges", "attack": "attacks"}
_RESULTS = {"normal": "Normal Battle", "attacker-wins": "Attacker Wins", "defender-wins": "Defender Wins"}


def begin(table: Realm, action: Action, words: Sequence[str]) -> None:
    defender, target = action.args[0], full_id(action.args[1], action.args[0])
    table.show("battle", (action.seat, defender, action.verb, target))
    table.begin(CONTEST, f"{_HEADINGS[action.verb]} {place_name(target)}")
    battle, host = Battlefield(table), _take_the_field(table, action.seat, words, ATTACKING)
    kind = "viking-attack" if battle.by_vikings else "battle"
    table.open_conflict(CONFLICT, kind, target, battle.side(ATTACKING), battle.side(DEFENDING))
    held = "" if target.startswith(f"{defender}-") else f", held by {title(defender)},"
    battle.report(
        ATTACKING, f"{battle.name(ATTACKING)} {_DEEDS[action.verb]} {place_name(target)}{held} with {host}."
    )
    table.then(Defend(), EndBattle())


def _take_the_field(table: Realm, seat: str, words: Sequence[str], side: str) -> str:
    host = forces.field(table, seat, words, side)
    table.show(f"battle.{side}", forces.total(table, host))
    return f"{cards(force.card.face for force in host)}, for a strength of {forces.total(table, host)}"


class Defend(RealmStep, frozen=True, tag="battle.defend"):
    def ask(self, table: Realm) -> Question:
        battle = Battlefield(table)
        prompt = (
            f"Defend {place_name(battle.target)} against a strength of {battle.total(ATTACKING)}, or do not."
        )
        return Question((battle.defender,), ("field",), prompt, "O6.3", optional=True)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action | Form]:
        return forces.Muster(table, seat, Battlefield(table).target).offers(Action(seat, "field"))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if not action.args:
            yield impossible(
                "defence.empty", "O6.3", f"Name the forces, or write `{action.seat} done` for none."
            )
        elif {forces.WHOLE_HORDE, *FACES[VIKING]} & set(action.args):
            yield impossible("defence.vikings", "O6.4", "The Vikings defend nobody.")
        else:
            yield from table.variant.objections(table, action)
            yield from forces.force_objections(table, action.seat, action.args, Battlefield(table).target)

    def resolve(self, table: Realm, action: Action) -> None:
        host = _take_the_field(table, action.seat, action.args, DEFENDING)
        Battlefield(table).report(DEFENDING, f"{title(action.seat)} defends with {host}.")
        table.then(DrawBattleCard())

    def decline(self, table: Realm, seat: str) -> None:
        battle = Battlefield(table)
        battle.report(DEFENDING, f"{title(seat)} fields nothing.", battle.total(ATTACKING))
        table.then(strike_target(battle, battle.total(ATTACKING)), Regroup())

    def weight(self, table: Realm, action: Action) -> float:
        return 0.1 if action.verb == DONE else 1


class DrawBattleCard(RealmStep, frozen=True, tag="battle.card"):
    def ask(self, table: Realm) -> Question:
        return Question((CHANCE,), ("battle",), "Draw a Battle card.", "O7.2")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "battle")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return hidden.table_draws(table, BATTLE, 1, "O7.2")

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        return hidden.table_draw_objections(table, BATTLE, self.draws(table, action), action.outcome)

    def resolve(self, table: Realm, action: Action) -> None:
        face = action.outcome[0]
        hidden.deal(table, BATTLE, [face], "battle-discards", EVERYONE)
        table.show("battle.card", face)
        Battlefield(table).report(DEFENDING, f"The Battle card reads {_RESULTS.get(face, title(face))}.")
        table.then(Clash(face) if face in BATTLE_RESULTS else ChurchDecides())


class ChurchDecides(RealmStep, frozen=True, tag="battle.church"):
    def ask(self, table: Realm) -> Question | None:
        seat = church_controller(table)
        return Question((seat,), ("decide",), "Decide the battle for the Church.", "O7.3") if seat else None

    def run(self, table: Realm) -> None:
        Battlefield(table).report(DEFENDING, "Nobody controls the Church, so it is a Normal Battle.")
        table.then(Clash("normal"))

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (Action(seat, "decide", (result,)) for result in BATTLE_RESULTS)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.args[0] not in BATTLE_RESULTS:
            yield impossible("church.undecided", "O7.3", "Choose normal, attacker-wins or defender-wins.")

    def resolve(self, table: Realm, action: Action) -> None:
        text = f"{title(action.seat)} controls the Church, and decides: {_RESULTS[action.args[0]]}."
        Battlefield(table).report(DEFENDING, text)
        table.then(Clash(action.args[0]))

    def weight(self, table: Realm, action: Action) -> float:
        battle = Battlefield(table)
        own = {battle.attacker: "attacker-wins", battle.defender: "defender-wins"}.get(action.seat)
        return 20 if action.args[0] == own else 1


class Clash(RealmStep, frozen=True, tag="battle.clash"):
    result: str

    def run(self, table: Realm) -> None:
        battle = Battlefield(table)
        dealt = 0 if self.result == "defender-wins" else battle.total(ATTACKING)
        taken = 0 if self.result == "attacker-wins" else battle.total(DEFENDING)
        for side, damage in ((ATTACKING, dealt), (DEFENDING, taken)):
            if damage:
                battle.report(side, f"{battle.name(side)} deals {damage} damage.", damage)
        beaten = {"attacker-wins": DEFENDING, "defender-wins": ATTACKING}.get(self.result)
        if beaten:
            _capture_lords(table, battle, beaten)
        overflow = max(0, dealt - battle.total(DEFENDING))
        table.then(Casualties(ATTACKING, taken), Casualties(DEFENDING, dealt))
        table.then(strike_target(battle, overflow), Regroup())
        if beaten:
            table.then(Ransom(beaten), KillCaptives(beaten))


def _capture_lords(table: Realm, battle: Battlefield, side: str) -> None:
    for _, fief, card in battle.forces(side):
        if LORD in card.tags:
            table.tag(fief, card, CAPTIVE)
            battle.report(side, f"The {title(card.face)} of {place_name(fief)} is captured.")


class Casualties(LossStep, frozen=True, tag="battle.casualties"):
    side: str
    damage: int

    def _damage(self, table: Realm) -> Damage:
        host = Battlefield(table).forces(self.side) if self.damage else []
        strength = {force.word: forces.fighting_strength(table, force.card.face) for force in host}
        return Damage(self.damage, [force.word for force in host], strength)

    def ask(self, table: Realm) -> Question | None:
        if not self._damage(table).is_a_choice:
            return None
        prompt = f"Choose the casualties of {self.damage} damage."
        return Question((Battlefield(table).seat(self.side),), ("lose",), prompt, "O7.4")

    def run(self, table: Realm) -> None:
        self._suffer(table, self._damage(table).choices(1)[0])

    def candidates(self, table: Realm, seat: str) -> Iterator[Action | Form]:
        return self._damage(table).answers(seat, "lose")

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        words = [forces.plain_force(action.seat, word) for word in action.args]
        return self._damage(table).objections(words, "O7.4")

    def resolve(self, table: Realm, action: Action) -> None:
        self._suffer(table, [forces.plain_force(action.seat, word) for word in action.args])

    def _suffer(self, table: Realm, words: Sequence[str]) -> None:
        battle, dead = Battlefield(table), []
        host = battle.forces(self.side)
        for word in words:
            force = next(force for force in host if force.word == word)
            host.remove(force)
            if CAPTIVE not in force.card.tags:  # O8.1
                dead.append(force)
        if dead:
            battle.report(
                self.side, f"{battle.name(self.side)} loses {cards(force.card.face for force in dead)}."
            )
            battle.count_losses(self.side, len(dead))
        # Soldiers go first, because a leader's death can move or discard his Garrison.
        for force in sorted(dead, key=lambda force: force.card.kind != ARMY):
            _bury(table, battle.seat(self.side), force)


def _bury(table: Realm, seat: str, force: forces.Force) -> None:
    if LORD in force.card.tags:
        kill_lord(table, seat, force.zone, table.box.fief_falls.battle, "battle")
        return
    table.discard(force.zone, force.card)
    if force.card.kind != ARMY and force.zone in table.mercenaries(seat):  # O7.10
        table.lose_mercenary(seat, force.zone)
        for soldier in table.garrison(force.zone):
            table.move(soldier, force.zone, f"{seat}-pool")
            table.tell(f"The Mercenary's Garrison returns to {title(seat)}'s Pool.")


class Regroup(RealmStep, frozen=True, tag="battle.regroup"):
    def run(self, table: Realm) -> None:
        regroup(table)


def regroup(table: Realm) -> None:
    """O7.10. The Pool is turned face down again, or its cards could be followed into Garrisons."""
    table.clear_tags(ATTACKING, DEFENDING)
    for seat in table.living:
        if spent := table.pile(seat, "field"):
            table.tell(f"{title(seat)} discards {cards(faces_of(spent))} fielded from hand.")
            table.discard_all(f"{seat}-field")
        table.hide(seat, "pool")
    table.variant.take_stock(table, "battle", "Fell in battle")


class EndBattle(RealmStep, frozen=True, tag="battle.end"):
    def run(self, table: Realm) -> None:
        battle = Battlefield(table)
        sides = battle.side(ATTACKING), battle.side(DEFENDING)
        if outcome := table.words("battle.outcome"):
            table.settle_conflict(CONFLICT, outcome[0], sides[0].seats, outcome[1], *sides)
        else:
            text = f"No harm comes to {place_name(battle.target)}."
            table.tell(text)
            table.settle_conflict(CONFLICT, "repelled", sides[1].seats, text, *sides)
        table.drop_values("battle")
        table.begin(CONTEST)
