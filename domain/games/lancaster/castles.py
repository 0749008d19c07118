"""L6 and L10.10: the castles pay."""

from collections import Counter
from collections.abc import Iterator

from tablescribe.kit import Ask, Objection, Step, listed, openly

from .colours import ALLY, Order, who, with_ally_form
from .components import PRICED_SPACES, RECRUIT, ROUNDS, SPACES, UPGRADE
from .gains import LateUpgrading, Upgrade, Upgrading, grant, recruit, shortfall
from .goods import MARKERS, Amounts, amounts, counted, described
from .realm import Realm, Words, strengths


def paying_spaces(table: Realm, seat: str) -> list[str]:
    built, manned = table.extensions[seat].faces, [one.tags for one in table.castle[seat]]
    return [space for space in SPACES if space in built or (space,) in manned]


class Collect(Step[Realm], tag="castle"):
    seat: str

    def run(self, table: Realm) -> None:
        spaces, income = paying_spaces(table, self.seat), Counter[str]()
        for space in spaces:
            if space not in PRICED_SPACES:
                income.update(amounts(table.box.castle[space].reward))
        if income:
            table.tell(f"{who(self.seat)}'s castle gives {described(income)}.")
            grant(table, self.seat, income, "castle", "Castle", "L6.1", "castle")
        priced = tuple(space for space in spaces if space in PRICED_SPACES)
        table.then(Muster(self.seat, priced), Dismiss(self.seat))
        if table.has_allies:
            table.then(CollectForAlly(self.seat + ALLY), Dismiss(self.seat + ALLY))


@with_ally_form(barred=("L10.10", "An ally's recruit is free, and needs no line."))
class Recruit(Order, rule="L6.1", weight=3):
    """Pays for the castle's recruit."""


class Muster(Step[Realm, Recruit | Upgrade], tag="castle.muster"):
    """The paid recruit and upgrade, in either order. `spaces` are those that have yet to pay."""

    seat: str
    spaces: Words
    decline_weight = 0.3

    def ask(self, table: Realm) -> Ask | None:
        if not any(self._can_buy(table, space) for space in self.spaces):
            return None
        offers = listed((f"{space} for {described(_price(table, space))}" for space in self.spaces), "or")
        return Ask(self.seat, f"{who(self.seat)} may {offers}.", optional=True, moves=[Recruit, Upgrade])

    def run(self, table: Realm) -> None:
        table.unused_spaces[self.seat] = self.spaces

    def candidates(self, table: Realm, seat: str) -> Iterator[Recruit | Upgrade]:
        yield Recruit(seat)
        yield from self._upgrade.candidates(table, seat)

    def objections(self, table: Realm, move: Recruit | Upgrade) -> Iterator[Objection]:
        space, name = move.verb, who(self.seat)
        if space not in self.spaces:
            if space in paying_spaces(table, self.seat):
                text = f"The {space} space pays once a round, and {name} has had it."
                yield openly.illegal("castle.paid", "L6.2", text)
            else:
                text = f"{name} has neither the {space} extension nor a knight on that space."
                yield openly.illegal("castle.not-held", "L6.1", text)
        yield from shortfall(table, self.seat, _price(table, space), "L2.8", f"to {space}")
        if isinstance(move, Upgrade):
            yield from self._upgrade.objections(table, move)
        elif not self._can_recruit(table):
            text = f"A recruit is a 1-knight, and {name} has none in reserve."
            yield openly.illegal("recruit.none-in-reserve", "L2.2", text, default=True)

    def resolve(self, table: Realm, move: Recruit | Upgrade) -> None:
        table.then(Muster(self.seat, self.buy(table, move)))

    def buy(self, table: Realm, move: Recruit | Upgrade) -> Words:
        """Gives the spaces that have still to pay."""
        price = _price(table, move.verb)
        table.pay(self.seat, price)
        table.tell(f"{who(self.seat)} pays {described(price)} for the castle's {move.verb}.")
        if isinstance(move, Upgrade):
            self._upgrade.resolve(table, move)
        else:
            recruit(table, self.seat)
        return tuple(space for space in self.spaces if space != move.verb)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(seat)} declines the castle's {listed(self.spaces)}.")

    @property
    def _upgrade(self) -> Upgrading:
        return Upgrading(self.seat, "L6.1")

    def _can_buy(self, table: Realm, space: str) -> bool:
        if not table.can_pay(self.seat, _price(table, space)):
            return False
        return self._upgrade.is_possible(table) if space == UPGRADE else self._can_recruit(table)

    def _can_recruit(self, table: Realm) -> bool:
        return 1 in strengths(table.reserve[self.seat])


class LateMuster(Muster):
    """The castle's recruit or upgrade when, by our count, it was not on offer."""

    def resolve(self, table: Realm, move: Recruit | Upgrade) -> None:
        table.unused_spaces[self.seat] = self.buy(table, move)

    @property
    def _upgrade(self) -> Upgrading:
        return LateUpgrading(self.seat, "L6.1")


def _price(table: Realm, space: str) -> Amounts:
    return amounts(table.box.castle[space].price)


class CollectForAlly(Step[Realm], tag="castle.ally"):
    colour: str

    def run(self, table: Realm) -> None:
        if table.knights_on(self.colour, RECRUIT):
            recruit(table, self.colour)
        if table.knights_on(self.colour, UPGRADE):
            table.then(Upgrading(self.colour, "L10.10"))


class Dismiss(Step[Realm], tag="castle.dismiss"):
    colour: str

    def run(self, table: Realm) -> None:
        table.send_to_court(table.castle[self.colour])


class MarkerIncome(Step[Realm], tag="castle.markers"):
    def run(self, table: Realm) -> None:
        if table.round == ROUNDS:
            return
        income, gains = table.box.income, []
        for seat in table.turn_order:
            if count := len(table.noblemen[seat]) * income.markers_per_nobleman + income.markers_for_the_lord:
                table.markers[seat] += count
                gains.append(f"{who(seat)} {counted(count, MARKERS)}")
        if gains:
            table.tell(f"The noblemen bring {listed(gains)}.")
