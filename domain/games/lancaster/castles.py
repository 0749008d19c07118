"""L6 and L10.10: the castles pay."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from tablescribe.kit import DONE, Action, Objection, Question, listed

from .components import PRICED_SPACES, RECRUIT, ROUNDS, SPACES, UPGRADE
from .gains import LateUpgrade, Upgrade, grant, recruit, shortfall
from .goods import MARKERS, Amounts, amounts, counted, described
from .realm import ALLY, LancasterStep, Realm, castle, fault, line, reserve, who


def paying_spaces(table: Realm, seat: str) -> list[str]:
    return [space for space in SPACES if space in table.extensions(seat) or table.knights_on(seat, space)]


class Collect(LancasterStep, frozen=True, tag="castle"):
    seat: str

    def run(self, table: Realm) -> None:
        spaces, income = paying_spaces(table, self.seat), Counter[str]()
        for space in spaces:
            if space not in PRICED_SPACES:
                income.update(amounts(table.box.castle[space].reward))
        if income:
            table.tell(f"{who(self.seat)}'s castle gives {described(income)}.")
            grant(table, self.seat, income, "castle", "Castle", "L6.1", "castle")
        table.then(
            Muster(self.seat, tuple(one for one in spaces if one in PRICED_SPACES)), Dismiss(self.seat)
        )
        if table.has_allies:
            table.then(CollectForAlly(self.seat + ALLY), Dismiss(self.seat + ALLY))


class Muster(LancasterStep, frozen=True, tag="castle.muster"):
    """The paid recruit and upgrade, in either order. `spaces` are those that have yet to pay."""

    seat: str
    spaces: tuple[str, ...]

    def ask(self, table: Realm) -> Question | None:
        if not any(self._can_buy(table, space) for space in self.spaces):
            return None
        offers = listed((f"{space} for {described(_price(table, space))}" for space in self.spaces), "or")
        return Question((self.seat,), PRICED_SPACES, f"{who(self.seat)} may {offers}.", "L6.1", optional=True)

    def run(self, table: Realm) -> None:
        table.publish(_unused_key(self.seat), self.spaces or None)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield line(seat, RECRUIT)
        yield from self._upgrade.candidates(table, seat)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        space, name = action.verb, who(self.seat)
        if space not in self.spaces:
            if space in paying_spaces(table, self.seat):
                yield fault(
                    "castle.paid", "L6.2", f"The {space} space pays once a round, and {name} has had it."
                )
            else:
                text = f"{name} has neither the {space} extension nor a knight on that space."
                yield fault("castle.not-held", "L6.1", text)
        yield from shortfall(table, self.seat, _price(table, space), "L2.8", f"to {space}")
        if space == UPGRADE:
            yield from self._upgrade.objections(table, action)
        elif 1 not in table.strengths(reserve(self.seat)):
            text = f"A recruit is a 1-knight, and {name} has none in reserve."
            yield fault("recruit.none-in-reserve", "L2.2", text, default=True)

    def resolve(self, table: Realm, action: Action) -> None:
        self.buy(table, action)
        table.then(Muster(self.seat, self._spaces_after(action)))

    def buy(self, table: Realm, action: Action) -> None:
        price = _price(table, action.verb)
        table.pay(self.seat, price)
        table.tell(f"{who(self.seat)} pays {described(price)} for the castle's {action.verb}.")
        if action.verb == RECRUIT:
            recruit(table, self.seat)
        else:
            self._upgrade.resolve(table, action)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(seat)} declines the castle's {listed(self.spaces)}.")

    def weight(self, table: Realm, action: Action) -> float:
        return {DONE: 0.3, RECRUIT: 3}.get(action.verb, 1)

    @property
    def _upgrade(self) -> Upgrade:
        return Upgrade(self.seat, "L6.1")

    def _spaces_after(self, action: Action) -> tuple[str, ...]:
        return tuple(space for space in self.spaces if space != action.verb)

    def _can_buy(self, table: Realm, space: str) -> bool:
        if not table.can_pay(self.seat, _price(table, space)):
            return False
        return (
            self._upgrade.is_possible(table) if space == UPGRADE else 1 in table.strengths(reserve(self.seat))
        )


class LateMuster(Muster, frozen=True, tag=False):
    """The castle's recruit or upgrade when, by our count, it was not on offer."""

    @classmethod
    def of(cls, table: Realm, seat: str) -> Self:
        return cls(seat, table.words(_unused_key(seat)))

    def resolve(self, table: Realm, action: Action) -> None:
        self.buy(table, action)
        table.publish(_unused_key(self.seat), self._spaces_after(action) or None)

    @property
    def _upgrade(self) -> Upgrade:
        return LateUpgrade(self.seat, "L6.1")


def _unused_key(seat: str) -> str:
    return f"this-round.unused.{seat}"


def _price(table: Realm, space: str) -> Amounts:
    return amounts(table.box.castle[space].price)


class CollectForAlly(LancasterStep, frozen=True, tag="castle.ally"):
    colour: str

    def run(self, table: Realm) -> None:
        if table.knights_on(self.colour, RECRUIT):
            recruit(table, self.colour)
        if table.knights_on(self.colour, UPGRADE):
            table.then(Upgrade(self.colour, "L10.10"))


class Dismiss(LancasterStep, frozen=True, tag="castle.dismiss"):
    colour: str

    def run(self, table: Realm) -> None:
        table.send_to_court(castle(self.colour))


class MarkerIncome(LancasterStep, frozen=True, tag="castle.markers"):
    def run(self, table: Realm) -> None:
        if table.round == ROUNDS:
            return
        income, gains = table.box.income, []
        for seat in table.turn_order:
            if count := len(table.noblemen(seat)) * income.markers_per_nobleman + income.markers_for_the_lord:
                table.gain(MARKERS, seat, count)
                gains.append(f"{who(seat)} {counted(count, MARKERS)}")
        if gains:
            table.tell(f"The noblemen bring {listed(gains)}.")
