"""L4.7 to L4.9, and LAW1 to LAW18: the laws in force take effect."""

from collections.abc import Callable, Iterator
from typing import Annotated, Self

from tablescribe.kit import Ask, Objection, Step, title

from .colours import Order, who
from .components import CONFLICTS, STRENGTHS, Measure
from .gains import give, grant, shortfall
from .goods import GOLD, SQUIRES, Amounts, amounts, described, times
from .realm import COUNTIES, Count, Realm
from .screens import Compare, richest

_NUMBERED = (
    "most-gold",
    "most-squires",
    "county-pairs",
    "buy-markers",
    "sell-pairs",
    "conflict-extension",
    "squire-per-two",
    "conflict-goods",
    "no-two-upgrade",
    "three-to-four",
    "extension-points",
    "conflict-points",
    "county-triples",
    "three-ones",
    "noblemen-recruit",
    "buy-points",
    "full-ranks",
    "noblemen-points",
)


def rule_of(law: str) -> str:
    """A law that only an owner's edition has falls under the general rule."""
    return f"LAW{_NUMBERED.index(law) + 1}" if law in _NUMBERED else "L4.7"


def _deployed(table: Realm, seat: str) -> list[int]:
    zones = (*COUNTIES.values(), table.castle[seat].name, *CONFLICTS)
    return [strength for _, strength in table.knights_in(zones, seat)]


def _all_ones_deployed(table: Realm, seat: str) -> bool:
    owned = table.box.setup.court + table.box.setup.reserve
    return _deployed(table, seat).count(1) == owned.count(1)


MEASURES: dict[Measure, Callable[[Realm, str], int]] = {
    "counties": lambda table, seat: len(dict(table.knights_in(COUNTIES.values(), seat))),
    "conflicts": lambda table, seat: len(dict(table.knights_in(CONFLICTS, seat))),
    "extensions": lambda table, seat: len(table.extensions[seat]),
    "noblemen": lambda table, seat: len(table.noblemen[seat]),
    "deployed-twos": lambda table, seat: _deployed(table, seat).count(2),
    "deployed-threes": lambda table, seat: _deployed(table, seat).count(3),
    "most-gold": lambda table, seat: seat in richest(table, GOLD),
    "most-squires": lambda table, seat: seat in richest(table, SQUIRES),
    "no-deployed-two": lambda table, seat: 2 not in _deployed(table, seat),
    "all-ones-deployed": _all_ones_deployed,
    "all-strengths-deployed": lambda table, seat: len(set(_deployed(table, seat))) == len(STRENGTHS),
}


class ApplyLaw(Step[Realm], tag="law"):
    slot: int

    def run(self, table: Realm) -> None:
        name = next((one.face for one in table.laws if one.slot == self.slot), None)
        if name is None:
            return
        law = table.box.laws.get(name)
        if law is None:
            table.tell("A law that this edition does not list applies. The scribe records its effects.")
        elif name in TRADES:
            offer = f"{described(amounts(law.price))} for {described(amounts(law.reward))}"
            table.tell(f"{title(name)} applies: anyone may trade {offer}, as often as they like.")
            table.then(*(Trading(seat, name) for seat in table.turn_order))
        else:
            if law.counts and law.counts.startswith("most-"):
                table.then(Compare(law.counts.removeprefix("most-")))
            table.then(Reward(name))


class Reward(Step[Realm], tag="law.reward"):
    name: str

    def run(self, table: Realm) -> None:
        name, law = self.name, table.box.laws[self.name]
        if not law.counts:
            return
        shares = {seat: MEASURES[law.counts](table, seat) // law.per for seat in table.turn_order}
        if not any(shares.values()):
            table.tell(f"{title(name)} applies, but nobody qualifies.")
        for seat in filter(shares.get, shares):
            reward = times(shares[seat], amounts(law.reward))
            table.tell(f"{title(name)} gives {who(seat)} {described(reward)}.")
            grant(table, seat, reward, "law", title(name), rule_of(name), f"laws.{name}.reward")


class Trade(Order):
    """Its verb is the id of the law that allows it."""

    count: Count

    @classmethod
    def terms(cls, table: Realm, count: int = 1) -> tuple[Amounts, Amounts]:
        law = table.box.laws[cls.verb]
        return times(count, amounts(law.price)), times(count, amounts(law.reward))

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        most = min(table.at_most(kind, seat) // amount for kind, amount in cls.terms(table)[0].items())
        return (cls(seat, count) for count in range(1, most + 1))

    def objections(self, table: Realm) -> Iterator[Objection]:
        price, reward = self.terms(table, self.count)
        return shortfall(table, self.seat, price, self.rule, f"for {described(reward)}")

    def resolve(self, table: Realm) -> None:
        price, reward = self.terms(table, self.count)
        table.pay(self.seat, price)
        give(table, self.seat, reward, "law", title(self.verb))
        table.tell(f"{who(self.seat)} trades {described(price)} for {described(reward)}.")


class BuyMarkers(Trade, rule="LAW4", reads="Buy"):
    """Buys N markers."""

    count: Annotated[Count, "# marker(s)"]


class SellPairs(Trade, rule="LAW5", reads="Sell"):
    """Trades N pairs of a gold and a squire for points."""

    count: Annotated[Count, "# pair(s)"]


class BuyPoints(Trade, rule="LAW16", reads="Buy"):
    """Buys N points."""

    count: Annotated[Count, "# point(s)"]


TRADES = {trade.verb: trade for trade in Trade.__subclasses__()}


class Trading(Step[Realm, Trade], tag="trade"):
    seat: str
    law: str

    def ask(self, table: Realm) -> Ask | None:
        price, reward = TRADES[self.law].terms(table)
        if not table.can_pay(self.seat, price):
            return None
        prompt = (
            f"{who(self.seat)} may trade {described(price)} for {described(reward)}, any number of times."
        )
        return Ask(self.seat, prompt, optional=True, moves=[TRADES[self.law]])

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(seat)} makes no trade.")
