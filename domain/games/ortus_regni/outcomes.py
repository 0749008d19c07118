"""A battle or a Joust by its outcome alone: who won, and what it cost."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tablescribe.kit import Ask, Form, Objection, Pick, Shortcut, Side, Step, listed, openly, title

from . import forces, joust, spoils
from .attack import Attack, AttackTowers, Raid, Siege, too_early
from .battle import Casualties, EndBattle, Lose, Regroup
from .battlefield import CONFLICT, Battlefield
from .components import VIKINGS, WHITE
from .elimination import Reckon
from .names import card_id, full_id, place_name
from .plunder import Destroy, DestroyTowers, StormWalls, standing_towers
from .realm import ANTE, ATTACKING, CONTEST, DEFENDING, Realm
from .sequence import Turn
from .vikings import Direct
from .words import Fief, Rival

Ending = Literal["repelled", "captured", "raided", "towers-destroyed"]
_AIMS: dict[Ending, type[Attack]] = {"captured": Siege, "raided": Raid, "towers-destroyed": AttackTowers}


class Fight(Shortcut, rule="O7.11"):
    """Attacks, with the Vikings if it is their turn, and gives only how it ended.

    The full attacks stay on offer beside it, since a ransom needs them.
    """

    defender: Rival
    target: Fief | Literal["towers"]
    ending: Annotated[Ending, "({})"]

    @classmethod
    def speakers(cls, table: Realm) -> tuple[str, ...]:
        return table.state.awaited if table.waits_on(Turn) or table.waits_on(Direct) else ()

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator["Fight"]:
        for ending, kind in _AIMS.items():
            for aim in kind.aims(table, seat):
                yield Fight(seat, *aim, ending)
                if kind is not Raid:
                    yield Fight(seat, *aim, "repelled")

    @property
    def kind(self) -> type[Attack]:
        return _AIMS.get(self.ending) or (AttackTowers if self.target == "towers" else Siege)

    def objections(self, table: Realm) -> Iterator[Objection]:
        if table.waits_on(Turn(self.seat, True)):
            yield openly.illegal(
                "turn.second-action", "O3.1", f"{title(self.seat)} has had this turn's Action."
            )
        yield from too_early(table)
        yield from table.not_a_rival(self.seat, self.defender, "O6.2")
        if (self.defender, self.target) not in self.kind.aims(table, self.seat):
            text = f"{title(self.defender)} has no {self.target} to be {self.ending.removeprefix('towers-')}."
            yield openly.impossible("attack.no-target", "O6.2", text)

    def resolve(self, table: Realm) -> None:
        target = full_id(self.target, self.defender)
        table.drop_question()
        table.battle, table.battle_cards_lost = (self.seat, self.defender, self.kind.verb, target), True
        table.begin(CONTEST, f"{self.kind.heading} {place_name(target)}")
        field = Battlefield(table)
        table.open_conflict(CONFLICT, "viking-attack" if field.by_vikings else "battle", target, *field.sides)
        deed = f"{field.name(ATTACKING)} {self.kind.deed} {place_name(target)}."
        field.report(ATTACKING, f"{deed} The forces went unrecorded.")
        table.then(Losses(), *_effects(table, self.ending), Regroup(), EndBattle())
        if not field.by_vikings:
            table.then(Reckon(), Turn(self.seat, True))
            if WHITE not in table.timer:  # O14.2
                table.add(table.timer, WHITE)


def _effects(table: Realm, ending: Ending) -> list["StormWalls | Ruins"]:
    if ending == "captured":
        return [StormWalls(max(table.box.strength.values()))]
    return [] if ending == "repelled" else [Ruins()]


class Losses(Step[Realm, Lose], tag="battle.losses"):
    def ask(self, table: Realm) -> Ask:
        prompt = "Name any cards that the battle cost, those fielded from hand too."
        return Ask(list(Battlefield(table).seat.values()), prompt, optional=True)

    def candidates(self, table: Realm, seat: str) -> Iterator[Form[Lose]]:
        field = Battlefield(table)
        if field.party[self._side(table, seat)] == VIKINGS:
            words = tuple(table.horde.faces)
        else:
            words = tuple(
                word for pick in forces.Muster(table, seat, field.target).picks for word in pick.among
            )
        if words:
            yield Lose(seat, ()).picking(Pick("Cards lost", words, 1, len(words)))

    def objections(self, table: Realm, move: Lose) -> Iterator[Objection]:
        if VIKINGS in move.lost:
            yield openly.impossible("damage.not-there", "O7.4", "Name each Viking that fell.")
        else:
            found = forces.force_objections(table, move.seat, move.lost, Battlefield(table).target)
            yield from (one for one in found if one.impossible or one.code.startswith("card."))

    def resolve(self, table: Realm, move: Lose) -> None:
        side = self._side(table, move.seat)
        for word in move.lost:
            forces.field(table, move.seat, word, side)
        Casualties(side, 0).resolve(table, move)
        table.then(self)

    @staticmethod
    def _side(table: Realm, seat: str) -> str:
        return ATTACKING if seat == Battlefield(table).attacker else DEFENDING


class Ruins(Step[Realm, Destroy], tag="battle.ruins"):
    def ask(self, table: Realm) -> Ask | None:
        return Ask(Battlefield(table).attacker, "Name what was destroyed.") if self._words(table) else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Destroy | Form[Destroy]]:
        words = self._words(table)
        if Battlefield(table).aim == Raid.verb:
            yield Destroy(seat, ()).picking(Pick("Destroyed", words, 1, len(words)))
        else:
            for count in range(len(words)):
                yield from DestroyTowers.choices(table, seat, count + 1)

    def objections(self, table: Realm, move: Destroy) -> Iterator[Objection]:
        field = Battlefield(table)
        if field.aim == Raid.verb:
            yield from spoils.absent(
                table.properties(field.target), move.lost, field.defender, field.target, "O7.7"
            )
        elif len(set(self._words(table)) & set(move.lost)) < len(move.lost):
            text = f"Name each Tower once, out of {listed(self._words(table))}."
            yield openly.impossible("towers.not-there", "O7.6", text)

    @staticmethod
    def _words(table: Realm) -> tuple[str, ...]:
        field = Battlefield(table)
        if field.aim == Raid.verb:
            return tuple(card_id(card, field.defender) for card in table.properties(field.target))
        return tuple(standing_towers(table))


class Win(Shortcut, rule="O13.5", reads="{seat} wins the Joust"):
    """Wins a Joust whose cards are not recorded, once the antes are made."""

    @classmethod
    def speakers(cls, table: Realm) -> tuple[str, ...]:
        is_open = any(
            map(table.waits_on, (joust.DealLance, joust.OfferRider, joust.TurnUp, joust.NameLances))
        )
        return table.entrants if is_open else ()

    def resolve(self, table: Realm) -> None:
        table.drop_to(joust.AwardAntes)
        table.drop_question()
        table.then(Riders(self.seat))


class Riders(Step[Realm, joust.Add], tag="joust.riders"):
    winner: str

    def ask(self, table: Realm) -> Ask | None:
        seats = [seat for seat in table.entrants if table.hand[seat] and not table.field[seat]]
        return Ask(seats, "Name any card that was added from hand.", optional=True) if seats else None

    def resolve(self, table: Realm, move: joust.Add) -> None:
        move.resolve(table)
        table.announce()
        table.then(self)

    def decline(self, table: Realm, seat: str) -> None:
        self.run(table)

    def run(self, table: Realm) -> None:
        table.report(joust.CONFLICT, self.winner, text := f"{title(self.winner)} wins the Joust.")
        for seat in table.entrants:
            table.discard_all(table.field[seat])
        joust.collect(table, self.winner)
        table.clear_tags(ANTE)
        sides = (Side(seat, (seat,), losses=int(seat != self.winner)) for seat in table.entrants)
        table.settle_conflict(joust.CONFLICT, "won", (self.winner,), text, *sides)
        table.this_joust.clear()
        table.then(joust.EndJoust())
