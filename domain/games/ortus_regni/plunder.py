"""What overflow does to the target of an attack (O7.5 to O7.9)."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from tablescribe.kit import Action, Draw, Form, Objection, Pick, Piece, Question, listed, title

from . import hidden
from .battlefield import Battlefield
from .components import EARL, EARL_CARDS
from .damage import MOST_LISTED, Damage, LossStep
from .earldom import fell, hand_over
from .names import card_id, cards, counted, faces_of, full_id, place_name, short_id
from .realm import ATTACKING, DEFENDING, Realm, RealmStep, broken, impossible


def strike_target(battle: Battlefield, overflow: int) -> RealmStep:
    return DestroyTowers(overflow) if battle.aim == "attack" else PassTowers(overflow)


def _succeed(battle: Battlefield, outcome: str, text: str, cards_lost: int) -> None:
    battle.report(ATTACKING, text)
    battle.count_losses(DEFENDING, cards_lost)
    battle.table.show("battle.outcome", (outcome, text))


class PassTowers(RealmStep, frozen=True, tag="battle.towers-block"):
    overflow: int

    def run(self, table: Realm) -> None:
        battle = Battlefield(table)
        shield = len(table.pile(battle.defender, "towers")) * table.box.strength["tower"]
        if blocked := min(shield, self.overflow):
            battle.report(
                DEFENDING, f"The Towers block {blocked} of the {self.overflow} damage that gets through."
            )
        if (damage := self.overflow - blocked) and battle.target in table.fiefs(battle.defender):
            table.then(Raid(damage) if battle.aim == "raid" else Siege(damage))


class Siege(RealmStep, frozen=True, tag="battle.siege"):
    damage: int

    def run(self, table: Realm) -> None:
        battle = Battlefield(table)
        fief, name = battle.target, place_name(battle.target)
        walls = table.box.strength[table.stronghold(fief).face]
        if self.damage < walls:
            battle.report(
                DEFENDING, f"The walls take {self.damage} damage, short of the {walls} that would break them."
            )
        elif battle.by_vikings:  # O14.7
            _succeed(battle, "razed", f"The Vikings raze {name}.", len(table.pieces(fief)))
            fell(table, battle.defender, fief, "vikings")
        else:
            _succeed(
                battle, "captured", f"{title(battle.attacker)} captures {name}.", len(table.pieces(fief))
            )
            hand_over(table, fief, battle.defender, battle.attacker, "siege")


class Raid(LossStep, frozen=True, tag="battle.raid"):
    damage: int

    def _damage(self, table: Realm) -> Damage:
        battle = Battlefield(table)
        found = [(card_id(card, battle.defender), card.face) for card in table.properties(battle.target)]
        strength = {word: table.box.strength[face] for word, face in found}
        return Damage(self.damage, [word for word, _ in found], strength)

    def ask(self, table: Realm) -> Question | None:
        if not self._damage(table).is_a_choice:
            return None
        prompt = f"Choose the Properties to destroy with {self.damage} damage."
        return Question((Battlefield(table).attacker,), ("destroy",), prompt, "O7.7")

    def run(self, table: Realm) -> None:
        self._destroy(table, self._damage(table).choices(1)[0])

    def candidates(self, table: Realm, seat: str) -> Iterator[Action | Form]:
        return self._damage(table).answers(seat, "destroy")

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        return self._damage(table).objections(_plain(table, action.args), "O7.7")

    def resolve(self, table: Realm, action: Action) -> None:
        self._destroy(table, _plain(table, action.args))

    def _destroy(self, table: Realm, words: Sequence[str]) -> None:
        battle = Battlefield(table)
        by_word = {card_id(card, battle.defender): card for card in table.properties(battle.target)}
        if burnt := [by_word[word] for word in words]:
            text = (
                f"{battle.name(ATTACKING)} destroys {cards(faces_of(burnt))} in {place_name(battle.target)}."
            )
            _succeed(battle, "raided", text, len(burnt))
        for card in burnt:
            table.discard(battle.target, card)


def _plain(table: Realm, words: Sequence[str]) -> list[str]:
    holder = Battlefield(table).defender
    return [short_id(full_id(word, holder), holder) for word in words]


class DestroyTowers(LossStep, frozen=True, tag="battle.towers-fall"):
    overflow: int

    def _towers(self, table: Realm) -> dict[str, Piece]:
        towers = sorted(table.pieces(Battlefield(table).target), key=lambda tower: tower.slot)
        return {f"tower-{tower.slot}": tower for tower in towers}

    def _falling(self, table: Realm) -> int:
        return min(self.overflow // table.box.strength["tower"], len(self._towers(table)))

    def ask(self, table: Realm) -> Question | None:
        count = self._falling(table)
        prompt = f"Choose {counted(count, 'Tower')} to destroy."
        return Question((Battlefield(table).attacker,), ("destroy",), prompt, "O7.6") if count else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Action | Form]:
        towers, count = tuple(self._towers(table)), self._falling(table)
        if comb(len(towers), count) <= MOST_LISTED:
            yield from (Action(seat, "destroy", chosen) for chosen in combinations(towers, count))
        else:
            yield Form(Action(seat, "destroy"), (Pick("Towers", towers, count, count),))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        towers, count = self._towers(table), self._falling(table)
        if len(towers.keys() & set(action.args)) < len(action.args):
            yield impossible("towers.not-there", "O7.6", f"Name each Tower once, out of {listed(towers)}.")
        elif len(action.args) != count:
            text = (
                f"An overflow of {self.overflow} destroys {counted(count, 'Tower')}, not {len(action.args)}."
            )
            yield broken("towers.count", "O7.6", text, key="strength")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        """Turning a Tower over is a draw with one candidate, unless its face was never written."""
        towers, unseen = self._towers(table), hidden.unnamed(table, EARL, Battlefield(table).defender)
        return [
            Draw("O7.6", hidden.possible_faces([towers[word]], unseen), 1, EARL_CARDS) for word in action.args
        ]

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        if len(action.outcome) != len(action.args):
            yield impossible(
                "chance.count", "O7.6", "After `=`, write the face of each Tower, in the same order."
            )
            return
        towers, unknown = self._towers(table), []
        for word, face in zip(action.args, action.outcome, strict=True):
            if not towers[word].is_known:
                unknown.append(face)
            elif towers[word].face != face:
                yield Objection("towers.face", "O7.6", f"The card laid as {word} was not {cards([face])}.")
        yield from hidden.miscounts(table, EARL, Battlefield(table).defender, unknown, "O7.6")

    def resolve(self, table: Realm, action: Action) -> None:
        battle, towers = Battlefield(table), self._towers(table)
        for word, face in zip(action.args, action.outcome, strict=True):
            table.discard(
                battle.target, table.change(battle.target, towers[word], towers[word].but(face=face))
            )
        fallen = f"{counted(len(action.args), 'Tower')}, revealing {cards(action.outcome)}"
        _succeed(battle, "towers-destroyed", f"{battle.name(ATTACKING)} destroys {fallen}.", len(action.args))
