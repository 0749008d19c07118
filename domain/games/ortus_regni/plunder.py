"""What overflow does to the target of an attack (O7.5 to O7.9)."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from math import comb

from tablescribe import kit
from tablescribe.kit import Ask, Draw, Form, Move, Objection, Outcome, Pick, Piece, Step, listed, openly

from . import hidden
from .battlefield import Battlefield
from .components import EARL
from .damage import MOST_LISTED, Damage, LossStep
from .earldom import fell, hand_over
from .names import card_id, cards, counted, faces_of, place_name, short_id
from .realm import ATTACKING, DEFENDING, Realm
from .words import Card, Held, TowerId


def strike_target(battle: Battlefield, overflow: int) -> "FellTowers | PassTowers":
    return FellTowers(overflow) if battle.aim == "attack" else PassTowers(overflow)


def _succeed(battle: Battlefield, outcome: str, text: str, cards_lost: int) -> None:
    battle.report(ATTACKING, text)
    battle.table.battle_losses[DEFENDING] += cards_lost
    battle.table.battle_outcome = (outcome, text)


class PassTowers(Step[Realm], tag="battle.towers-block"):
    overflow: int

    def run(self, table: Realm) -> None:
        battle = Battlefield(table)
        if blocked := min(len(table.towers[battle.defender]) * table.box.strength["tower"], self.overflow):
            text = f"The Towers block {blocked} of the {self.overflow} damage that gets through."
            battle.report(DEFENDING, text)
        if (damage := self.overflow - blocked) and battle.target in table.fiefs[battle.defender]:
            table.then(Pillage(damage) if battle.aim == "raid" else StormWalls(damage))


class StormWalls(Step[Realm], tag="battle.siege"):
    damage: int

    def run(self, table: Realm) -> None:
        battle = Battlefield(table)
        if battle.target not in table.fiefs[battle.defender]:
            return
        fief, name, size = battle.target, place_name(battle.target), len(table.pieces(battle.target))
        if self.damage < (walls := table.box.strength[table.stronghold(fief).face]):
            text = f"The walls take {self.damage} damage, short of the {walls} that would break them."
            battle.report(DEFENDING, text)
        elif battle.by_vikings:  # O14.7
            _succeed(battle, "razed", f"The Vikings raze {name}.", size)
            fell(table, battle.defender, fief, "vikings")
        else:
            _succeed(battle, "captured", f"{battle.name(ATTACKING)} captures {name}.", size)
            hand_over(table, fief, battle.defender, battle.attacker, "siege")


class Destroy(Move, rule="O7.7", public=True):
    """Chooses the Properties that a Raid destroys, where there is a choice; or the Towers that fall."""

    lost: tuple[Held, ...]

    def resolve(self, table: Realm) -> None:
        battle = Battlefield(table)
        by_word = {card_id(card, battle.defender): card for card in table.properties(battle.target)}
        if burnt := [by_word[short_id(word, battle.defender)] for word in self.lost]:
            ruins = f"{cards(faces_of(burnt))} in {place_name(battle.target)}"
            _succeed(battle, "raided", f"{battle.name(ATTACKING)} destroys {ruins}.", len(burnt))
        for card in burnt:
            table.discard(battle.target, card)


class Pillage(LossStep[Destroy], tag="battle.raid"):
    damage: int

    def _damage(self, table: Realm) -> Damage:
        battle = Battlefield(table)
        found = [(card_id(card, battle.defender), card.face) for card in table.properties(battle.target)]
        strength = {word: table.box.strength[face] for word, face in found}
        return Damage(self.damage, [word for word, _ in found], strength)

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"Choose the Properties to destroy with {self.damage} damage."
        return Ask(Battlefield(table).attacker, prompt) if self._damage(table).is_a_choice else None

    def run(self, table: Realm) -> None:
        Destroy(Battlefield(table).attacker, self._damage(table).choices(1)[0]).resolve(table)

    def candidates(self, table: Realm, seat: str) -> Iterator[Destroy | Form[Destroy]]:
        return self._damage(table).answers(partial(Destroy, seat))

    def objections(self, table: Realm, move: Destroy) -> Iterator[Objection]:
        defender = Battlefield(table).defender
        return self._damage(table).objections([short_id(word, defender) for word in move.lost], "O7.7")


def standing_towers(table: Realm) -> dict[str, Piece]:
    towers = sorted(table.pieces(Battlefield(table).target), key=lambda tower: tower.slot)
    return {f"tower-{tower.slot}": tower for tower in towers}


class DestroyTowers(Destroy, verb="destroy", rule="O7.7"):
    lost: tuple[TowerId, ...]
    faces: Outcome[tuple[Card, ...]] = ()

    @classmethod
    def choices(cls, table: Realm, seat: str, count: int) -> Iterator[Destroy | Form[Destroy]]:
        """Listed wherever they can be, since only a listed move asks a real table for its faces."""
        towers = tuple(standing_towers(table))
        if comb(len(towers), count) <= MOST_LISTED:
            yield from (cls(seat, chosen) for chosen in combinations(towers, count))
        else:
            yield cls(seat, ()).picking(Pick("Towers", towers, count, count))

    def draws(self, table: Realm) -> list[Draw]:
        """Turning a Tower over is a draw with one candidate, unless its face was never written."""
        towers, owner = standing_towers(table), Battlefield(table).defender
        unseen = hidden.unnamed(table, EARL, owner)
        possible = (hidden.possible_faces([towers[word]], unseen) for word in self.lost)
        return [Draw("O7.6", faces, 1, hidden.earl_faces(table, owner)) for faces in possible]

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        if len(self.faces) != len(self.lost):
            text = "After `=`, write the face of each Tower, in the same order."
            yield openly.impossible("chance.count", "O7.6", text)
            return
        towers = [standing_towers(table)[word] for word in self.lost]
        for word, tower, face in zip(self.lost, towers, self.faces, strict=True):
            if tower.is_known and tower.face != face:
                text = f"The card laid as {word} was not {cards([face])}."
                yield kit.privately.illegal("towers.face", "O7.6", text)
        unknown = hidden.newly_named(towers, self.faces)
        yield from hidden.miscounts(table, EARL, Battlefield(table).defender, unknown, "O7.6")

    def resolve(self, table: Realm) -> None:
        battle, towers = Battlefield(table), standing_towers(table)
        for tower, face in zip(map(towers.__getitem__, self.lost), self.faces, strict=True):
            table.discard(battle.target, table.change(battle.target, tower, tower.but(face=face)))
        fallen = f"{counted(len(self.lost), 'Tower')}, revealing {cards(self.faces)}"
        _succeed(battle, "towers-destroyed", f"{battle.name(ATTACKING)} destroys {fallen}.", len(self.lost))


class FellTowers(LossStep[Destroy], tag="battle.towers-fall"):
    overflow: int

    def _falling(self, table: Realm) -> int:
        return min(self.overflow // table.box.strength["tower"], len(standing_towers(table)))

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"Choose {counted(count := self._falling(table), 'Tower')} to destroy."
        return Ask(Battlefield(table).attacker, prompt, "O7.6") if count else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Destroy | Form[Destroy]]:
        return DestroyTowers.choices(table, seat, self._falling(table))

    def objections(self, table: Realm, move: Destroy) -> Iterator[Objection]:
        towers, count, named = standing_towers(table), self._falling(table), len(move.lost)
        if len(towers.keys() & move.lost) < named:
            text = f"Name each Tower once, out of {listed(towers)}."
            yield openly.impossible("towers.not-there", "O7.6", text)
        elif named != count:
            text = f"An overflow of {self.overflow} destroys {counted(count, 'Tower')}, not {named}."
            yield openly.illegal("towers.count", "O7.6", text, key="strength")
