"""Resolving a battle (O7), in the order of O7.11."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Self

from tablescribe.kit import CHANCE, Ask, Draw, Form, Move, Objection, Outcome, Step, openly, title

from . import forces, hidden
from .battlefield import CONFLICT, Battlefield
from .church import church_controller
from .components import ARMY, BATTLE, BATTLE_RESULTS
from .damage import Damage, LossStep
from .earldom import kill_lord
from .names import cards, place_name, short_id
from .plunder import strike_target
from .ransom import KillCaptives, OfferRansom
from .realm import ATTACKING, CAPTIVE, CONTEST, DEFENDING, LORD, Placed, Realm
from .words import Forces, Result

_RESULTS = {"normal": "Normal Battle", "attacker-wins": "Attacker Wins", "defender-wins": "Defender Wins"}


class Field(Move, rule="O6.3", public=True):
    """Fields a defence."""

    forces: Forces = ()

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self | Form[Self]]:
        return forces.Muster(table, seat, Battlefield(table).target).offers(partial(cls, seat))

    def objections(self, table: Realm) -> Iterator[Objection]:
        if not self.forces:
            text = f"Name the forces, or write `{self.seat} done` for none."
            yield openly.impossible("defence.empty", "O6.3", text)
        elif forces.NORSEMEN.intersection(self.forces):
            yield openly.impossible("defence.vikings", "O6.4", "The Vikings defend nobody.")
        else:
            yield from table.variant_objections(self)
            yield from forces.force_objections(table, self.seat, self.forces, Battlefield(table).target)

    def resolve(self, table: Realm) -> None:
        battle = Battlefield(table)
        battle.report(DEFENDING, f"{title(self.seat)} defends with {battle.take(DEFENDING, self.forces)}.")
        table.then(DrawBattleCard())


class Defend(Step[Realm, Field], tag="battle.defend"):
    decline_weight = 0.1

    def ask(self, table: Realm) -> Ask:
        battle, strength = Battlefield(table), table.battle_strength[ATTACKING]
        prompt = f"Defend {place_name(battle.target)} against a strength of {strength}, or do not."
        return Ask(battle.defender, prompt, optional=True)

    def decline(self, table: Realm, seat: str) -> None:
        battle, strength = Battlefield(table), table.battle_strength[ATTACKING]
        battle.report(DEFENDING, f"{title(seat)} fields nothing.", strength)
        table.then(strike_target(battle, strength), Regroup())


class Battle(Move, rule="O7.2", public=True, chance=True):
    """Draws the Battle card."""

    card: Outcome[Result] = ""

    def draws(self, table: Realm) -> list[Draw]:
        return hidden.table_draws(table, BATTLE, 1, "O7.2")

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        if not table.battle_cards_lost:
            yield from hidden.table_draw_objections(table, BATTLE, draws, [self.card])

    def resolve(self, table: Realm) -> None:
        hidden.deal(table, BATTLE, [self.card], table.discards[BATTLE])
        table.battle_card = face = self.card
        Battlefield(table).report(DEFENDING, f"The Battle card reads {_RESULTS.get(face, title(face))}.")
        table.then(Clash(face) if face in BATTLE_RESULTS else ChurchDecides())


class DrawBattleCard(Step[Realm, Battle], tag="battle.card"):
    def ask(self, table: Realm) -> Ask:
        return Ask(CHANCE, "Draw a Battle card.")


class Decide(Move, rule="O7.3", public=True):
    """Decides a battle for the Church."""

    result: Result

    def objections(self, table: Realm) -> Iterator[Objection]:
        if self.result not in BATTLE_RESULTS:
            text = "Choose normal, attacker-wins or defender-wins."
            yield openly.impossible("church.undecided", "O7.3", text)

    def resolve(self, table: Realm) -> None:
        text = f"{title(self.seat)} controls the Church, and decides: {_RESULTS[self.result]}."
        Battlefield(table).report(DEFENDING, text)
        table.then(Clash(self.result))

    def weight(self, table: Realm) -> float:
        battle = Battlefield(table)
        own = {battle.attacker: "attacker-wins", battle.defender: "defender-wins"}.get(self.seat)
        return 20 if self.result == own else 1


class ChurchDecides(Step[Realm, Decide], tag="battle.church"):
    def ask(self, table: Realm) -> Ask | None:
        return Ask(seat, "Decide the battle for the Church.") if (seat := church_controller(table)) else None

    def run(self, table: Realm) -> None:
        Battlefield(table).report(DEFENDING, "Nobody controls the Church, so it is a Normal Battle.")
        table.then(Clash("normal"))


class Clash(Step[Realm], tag="battle.clash"):
    result: str

    def run(self, table: Realm) -> None:
        battle, strength = Battlefield(table), table.battle_strength
        beaten = {"attacker-wins": DEFENDING, "defender-wins": ATTACKING}.get(self.result)
        dealt = {side: 0 if side == beaten else strength[side] for side in (ATTACKING, DEFENDING)}
        for side, damage in dealt.items():
            if damage:
                battle.report(side, f"{battle.name(side)} deals {damage} damage.", damage)
        table.then(Casualties(ATTACKING, dealt[DEFENDING]), Casualties(DEFENDING, dealt[ATTACKING]))
        table.then(strike_target(battle, max(0, dealt[ATTACKING] - strength[DEFENDING])), Regroup())
        if beaten:
            for fief, card in table.tagged(beaten):
                if LORD in card.tags:
                    table.tag(fief, card, CAPTIVE)
                    battle.report(beaten, f"The {title(card.face)} of {place_name(fief)} is captured.")
            table.then(OfferRansom(beaten), KillCaptives(beaten))


class Lose(Move, rule="O7.4", public=True):
    """Chooses casualties, where there is a choice."""

    lost: Forces


class Casualties(LossStep[Lose], tag="battle.casualties"):
    side: str
    damage: int

    def _damage(self, table: Realm) -> Damage:
        host = Battlefield(table).host(self.side) if self.damage else []
        strength = {word: forces.fighting_strength(table, force.card.face) for word, force in host}
        return Damage(self.damage, [word for word, _ in host], strength)

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"Choose the casualties of {self.damage} damage."
        return Ask(Battlefield(table).seat[self.side], prompt) if self._damage(table).is_a_choice else None

    def run(self, table: Realm) -> None:
        self.resolve(table, Lose(Battlefield(table).seat[self.side], self._damage(table).choices(1)[0]))

    def candidates(self, table: Realm, seat: str) -> Iterator[Lose | Form[Lose]]:
        return self._damage(table).answers(partial(Lose, seat))

    def objections(self, table: Realm, move: Lose) -> Iterator[Objection]:
        return self._damage(table).objections([short_id(word, move.seat) for word in move.lost], "O7.4")

    def resolve(self, table: Realm, move: Lose) -> None:
        battle = Battlefield(table)
        host = battle.host(self.side)
        hit = [host.pop([word for word, _ in host].index(short_id(lost, move.seat)))[1] for lost in move.lost]
        if dead := [force for force in hit if CAPTIVE not in force.card.tags]:  # O8.1
            fallen = cards(force.card.face for force in dead)
            battle.report(self.side, f"{battle.name(self.side)} loses {fallen}.")
            table.battle_losses[self.side] += len(dead)
        # Soldiers go first, because a leader's death can move or discard his Garrison.
        for force in sorted(dead, key=lambda force: force.card.kind != ARMY):
            _bury(table, move.seat, force)


def _bury(table: Realm, seat: str, force: Placed) -> None:
    if LORD in force.card.tags:
        kill_lord(table, seat, force.zone, table.box.fief_falls.battle, "battle")
        return
    table.discard(*force)
    if force.card.kind != ARMY and force.zone in table.mercenaries[seat]:  # O7.10
        table.lose_mercenary(seat, force.zone)
        for soldier in table.garrison(force.zone):
            table.move(soldier, force.zone, table.pool[seat])
            table.tell(f"The Mercenary's Garrison returns to {title(seat)}'s Pool.")


class Regroup(Step[Realm], tag="battle.regroup"):
    """O7.10. The Pool is turned face down again, or its cards could be followed into Garrisons."""

    def run(self, table: Realm) -> None:
        table.clear_tags(ATTACKING, DEFENDING)
        for seat in table.living:
            if spent := table.field[seat]:
                table.tell(f"{title(seat)} discards {cards(spent.faces)} fielded from hand.")
                table.discard_all(spent)
            table.show(table.pool[seat], (seat,))
        table.take_stock("battle", "Fell in battle")


class EndBattle(Step[Realm], tag="battle.end"):
    def run(self, table: Realm) -> None:
        battle = Battlefield(table)
        attack, defence = battle.sides
        outcome, text = table.battle_outcome or ("repelled", f"No harm comes to {place_name(battle.target)}.")
        if not table.battle_outcome:
            table.tell(text)
        winner = attack if table.battle_outcome else defence
        table.settle_conflict(CONFLICT, outcome, winner.seats, text, attack, defence)
        table.this_battle.clear()
        table.begin(CONTEST)
