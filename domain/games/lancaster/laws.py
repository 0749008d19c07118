"""L4.7 to L4.9, and LAW1 to LAW18: the laws in force take effect."""

from collections.abc import Callable, Iterable, Iterator

from tablescribe.kit import Action, Objection, Question, title

from .components import CONFLICTS, LETTERS, STRENGTHS, TRADING_LAWS, Measure
from .gains import give, grant, shortfall
from .goods import GOLD, SQUIRES, Amounts, amounts, described, times
from .realm import LAWS, LancasterStep, Realm, county, line, who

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
    return [one.strength for _, one in table.deployed(seat)]


def _has_most(table: Realm, seat: str, kind: str) -> bool:
    return table.count(kind, seat) == max(table.count(kind, other) for other in table.seats)


def _zones_held(table: Realm, seat: str, zones: Iterable[str]) -> int:
    return len({zone for zone, _ in table.deployed(seat)}.intersection(zones))


def _all_ones_deployed(table: Realm, seat: str) -> bool:
    owned = table.box.setup.court + table.box.setup.reserve
    return _deployed(table, seat).count(1) == owned.count(1)


_MEASURES: dict[Measure, Callable[[Realm, str], int]] = {
    "counties": lambda table, seat: _zones_held(table, seat, map(county, LETTERS)),
    "conflicts": lambda table, seat: _zones_held(table, seat, CONFLICTS),
    "extensions": lambda table, seat: len(table.extensions(seat)),
    "noblemen": lambda table, seat: len(table.noblemen(seat)),
    "deployed-twos": lambda table, seat: _deployed(table, seat).count(2),
    "deployed-threes": lambda table, seat: _deployed(table, seat).count(3),
    "most-gold": lambda table, seat: _has_most(table, seat, GOLD),
    "most-squires": lambda table, seat: _has_most(table, seat, SQUIRES),
    "no-deployed-two": lambda table, seat: 2 not in _deployed(table, seat),
    "all-ones-deployed": _all_ones_deployed,
    "all-strengths-deployed": lambda table, seat: len(set(_deployed(table, seat))) == len(STRENGTHS),
}


class ApplyLaw(LancasterStep, frozen=True, tag="law"):
    slot: int

    def run(self, table: Realm) -> None:
        name = next((one.face for one in table.pieces(LAWS) if one.slot == self.slot), None)
        if name is None:
            return
        law = table.box.laws.get(name)
        if law is None:
            table.tell("A law that this edition does not list applies. The scribe records its effects.")
        elif name in TRADING_LAWS:
            offer = f"{described(amounts(law.price))} for {described(amounts(law.reward))}"
            table.tell(f"{title(name)} applies: anyone may trade {offer}, as often as they like.")
            table.then(*(Trade(seat, name) for seat in table.turn_order))
        elif law.counts:
            shares = {seat: _MEASURES[law.counts](table, seat) // law.per for seat in table.turn_order}
            if not any(shares.values()):
                table.tell(f"{title(name)} applies, but nobody qualifies.")
            for seat in filter(shares.get, shares):
                reward = times(shares[seat], amounts(law.reward))
                table.tell(f"{title(name)} gives {who(seat)} {described(reward)}.")
                grant(table, seat, reward, "law", title(name), rule_of(name), f"laws.{name}.reward")


class Trade(LancasterStep, frozen=True, tag="trade"):
    """LAW4, LAW5 and LAW16. The verb is the law's id."""

    seat: str
    law: str

    def ask(self, table: Realm) -> Question | None:
        price, reward = self._terms(table, 1)
        if not table.can_pay(self.seat, price):
            return None
        prompt = (
            f"{who(self.seat)} may trade {described(price)} for {described(reward)}, any number of times."
        )
        return Question((self.seat,), (self.law,), prompt, rule_of(self.law), optional=True)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        price, _ = self._terms(table, 1)
        most = min(table.count(kind, seat) // amount for kind, amount in price.items())
        return (line(seat, self.law, str(count)) for count in range(1, most + 1))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        price, reward = self._terms(table, int(action.args[0]))
        return shortfall(table, self.seat, price, rule_of(self.law), f"for {described(reward)}")

    def resolve(self, table: Realm, action: Action) -> None:
        price, reward = self._terms(table, int(action.args[0]))
        table.pay(self.seat, price)
        give(table, self.seat, reward, "law", title(self.law))
        table.tell(f"{who(self.seat)} trades {described(price)} for {described(reward)}.")

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(seat)} makes no trade.")

    def _terms(self, table: Realm, count: int) -> tuple[Amounts, Amounts]:
        law = table.box.laws[self.law]
        return times(count, amounts(law.price)), times(count, amounts(law.reward))
