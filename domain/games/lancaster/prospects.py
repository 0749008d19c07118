"""For the opponent: what each player stands to get from this round, and from the final scoring.

Amounts are in points, as a player would reckon them.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import comb, exp

from .colours import is_ally, seat_of
from .components import CONFLICTS, LETTERS, LOWER_ROW, ROUNDS
from .france import ranking
from .goods import EXTENSIONS, GOLD, GOODS, MARKERS, NOBLEMEN, POINTS, RECRUITS, SQUIRES, UPGRADES, amounts
from .laws import MEASURES, ApplyLaw
from .realm import Realm, in_order, knight, squires_with
from .sequence import PHASES

UNSEEN_GOODS = 3
PASSES = 0.55
"""The chance that a proposed law does."""


class Prospects:
    def __init__(self, table: Realm) -> None:
        self.table, self.box, phase = table, table.box, table.phase
        self.rounds_left = left = ROUNDS - table.round
        self.to_come = PHASES[PHASES.index(phase) :] if phase in PHASES else ()
        self.paydays = left + ("counties" in self.to_come)
        self.court = {colour: [one.strength for one in table.court[colour]] for colour in table.colours}
        self.waiting = self.court if phase == "placement" else {colour: [] for colour in self.court}
        self.goods = {
            (kind, seat): table.count(kind, seat) if table.state.knows(kind, seat) else UNSEEN_GOODS
            for kind in (GOLD, SQUIRES)
            for seat in table.seats
        }
        self._noblemen = self._likely_noblemen()
        self.prices = _prices(left, self.paydays)
        self._useless = {colour: self._of_no_use(colour) for colour in self.court}
        self.counties, self.wars, self.laws = self._counties(), list(self._wars()), list(self._laws())

    def _of_no_use(self, colour: str) -> tuple[str, ...]:
        kinds: tuple[str, ...] = () if knight(colour, 1) in self.table.reserve[colour] else (RECRUITS,)
        if is_ally(colour):
            return (*kinds, POINTS, *GOODS, EXTENSIONS, NOBLEMEN)
        return kinds if self.table.unbuilt[colour] else (*kinds, EXTENSIONS)

    def worth(self, reward: str, colour: str) -> float:
        """An ally's knights can only hinder."""
        worth = _worth(reward, self._useless[colour], self.rounds_left, self.paydays)
        return worth / 4 if is_ally(colour) else worth

    def income(self, space: str, colour: str) -> float:
        """From one payment of a castle space."""
        printed = self.box.castle[space]
        gain = self.worth(printed.reward, colour)
        if is_ally(colour) or not printed.price:
            return gain
        is_affordable = all(
            self.goods[kind, colour] >= count for kind, count in amounts(printed.price).items()
        )
        return max(0.0, gain - self.worth(printed.price, colour)) * (0.8 if is_affordable else 0.2)

    def noblemen(self, seat: str, more: int = 0) -> float:
        """The final bonus, with those that are likely to come."""
        scale = self.box.final.noblemen
        count = min(self._noblemen[seat] + more, len(scale) - 1.001)
        return scale[int(count)] + count % 1 * (scale[int(count) + 1] - scale[int(count)])

    def _likely_noblemen(self) -> dict[str, float]:
        table, likely = self.table, {}
        free = {pile.key: len(pile) ** 0.3 for pile in table.noblemen_of}
        for seat in table.seats:
            held = set(table.noblemen[seat].faces)
            likely[seat] = len(held) + 0.09 * self.rounds_left * sum(
                [free[one] for one in free if one not in held]
            )
        return likely

    def knight(self, colour: str, strength: int) -> float:
        """What it should earn by being placed."""
        return (2.5 + 0.7 * strength) * (0.3 if is_ally(colour) else 1.0)

    def _counties(self) -> dict[str, float]:
        table, gains, both = self.table, dict.fromkeys(self.table.seats, 0.0), self.box.prices.both
        gold = {seat: self.goods[GOLD, seat] for seat in table.seats}
        for letter in LETTERS if "counties" in self.to_come else ():
            if holder := table.holder(letter):
                colour, seat = holder.owner, seat_of(holder.owner)
                claim = self.worth(self.box.counties[letter].reward, colour)
                if colour == seat and table.noblemen_of[letter] and letter not in table.noblemen[seat].faces:
                    nobleman = self.noblemen(seat, 1) - self.noblemen(seat)
                    extra = max(0.0, min(claim, nobleman) - both * self.prices[GOLD]) * (gold[seat] >= both)
                    gold[seat] -= both * bool(extra)
                    claim = max(claim, nobleman) + extra
                stays = self._stays(letter, seat, holder.strength + squires_with(holder))
                gains[seat] += stays * claim + (1 - stays) * 0.8 * self.knight(colour, holder.strength)
        return gains

    def _stays(self, letter: str, seat: str, defence: int) -> float:
        """The chance that nobody expels a knight."""
        stays = 1.0
        for colour, knights in self.waiting.items():
            if knights and seat_of(colour) != seat and max(knights) >= self.box.counties[letter].minimum:
                needed = max(0, defence + 1 - max(knights))
                if needed <= (0 if is_ally(colour) else self.goods[SQUIRES, colour]):
                    stays *= 1 - 0.4 * 0.6**needed
        return stays

    def _wars(self) -> Iterator[tuple[str, float, float]]:
        """Each seat in each conflict, with the points that it should win and the knights' worth at risk."""
        help_left = sum(map(sum, self.waiting.values())) if self.to_come else 8
        for conflict in CONFLICTS if self.to_come or self.rounds_left else ():
            if self.table.pieces(conflict) and (card := self.table.card(conflict)):
                ranks = ranking(self.table, conflict)
                short = card.france - sum(ranks.values())
                wins = (
                    1.0
                    if short <= 0
                    else 0.6 * 0.75 ** (short - 1) * min(1.0, help_left / 3 / short) * (help_left >= short)
                )
                points = (*card.points, 0, 0, 0, 0, 0, 0)
                for rank, (colour, strength) in enumerate(ranks.items()):
                    if not is_ally(colour):
                        first, second = (
                            wins * points[at] + (1 - wins) * points[at + 1] for at in (rank, rank + 1)
                        )
                        overtaken = 0.25 * min(1.0, help_left / 6) / strength
                        risk = (1 - wins) * self._cost_of_defeat(conflict, colour, strength)
                        yield colour, first + overtaken * (second - first), risk

    def _cost_of_defeat(self, conflict: str, seat: str, strength: int) -> float:
        """Knights that are beaten in the upper row are away for a round, and in the lower are captured."""
        if conflict not in LOWER_ROW:
            return (0.5 + 0.35 * strength) * bool(self.rounds_left)
        if self.goods[GOLD, seat] >= (ransom := strength * self.box.prices.ransom):
            return ransom * self.prices[GOLD]
        return self.prices[RECRUITS] + (strength - 1) * self.prices[UPGRADES]

    def _laws(self) -> Iterator[tuple[str, float]]:
        """Each law that may apply in this round, with the chance that it will."""
        table = self.table
        if table.phase == "laws":
            due = [pending.args["slot"] for pending in table.stack if pending.step == ApplyLaw.tag]
            yield from ((law.face, 1.0) for law in table.laws if law.slot in due)
        elif "laws" in self.to_come:
            votes = len(table.proposed)
            passing = [comb(votes, n) * PASSES**n * (1 - PASSES) ** (votes - n) for n in range(votes + 1)]
            yield from ((law.face, sum(passing[: at + 1])) for at, law in enumerate(in_order(table.laws)))
            yield from ((law.face, PASSES) for law in table.proposed)

    def from_law(self, name: str, seat: str) -> float:
        if (law := self.box.laws.get(name)) is None:
            return 0.0
        gain = self.worth(law.reward, seat)
        if not law.counts:
            trades = min(self.goods[kind, seat] // count for kind, count in amounts(law.price).items())
            return trades * max(0.0, gain - self.worth(law.price, seat))
        if law.counts.startswith("most-"):
            goods = {other: self.goods[law.counts.removeprefix("most-"), other] for other in self.table.seats}
            return gain * _ahead(goods[seat] + 0.5 - max(goods[one] for one in goods if one != seat), 0.4)
        shares, over = divmod(MEASURES[law.counts](self.table, seat), law.per)
        could_finish = law.counts in ("counties", "conflicts") and len(self.waiting[seat]) >= law.per - over
        return gain * (shares + 0.6 * could_finish * over / law.per)

    def prize(self, standings: Mapping[str, float], prizes: Sequence[int], seat: str) -> float:
        """L9: of a final bonus by rank. The more rounds are left, the less a lead says."""
        ranks, doubt = [1.0], 0.45 * self.rounds_left + (0.35 if "counties" in self.to_come else 0.1)
        for other in (other for other in standings if other != seat):
            behind = _ahead(standings[other] - standings[seat], doubt)
            ranks = [
                same * (1 - behind) + lower * behind
                for same, lower in zip([*ranks, 0], [0, *ranks], strict=True)
            ]
        return sum([chance * prize for chance, prize in zip(ranks, prizes, strict=False)])


@lru_cache(maxsize=16)
def _prices(rounds_left: int, paydays: int) -> dict[str, float]:
    return {
        POINTS: 1.0,
        GOLD: 0.75 if rounds_left else 0.2,
        SQUIRES: 0.6 if rounds_left else 0.15,
        MARKERS: 0.12 * bool(rounds_left),
        RECRUITS: 0.6 + 3.2 * rounds_left,
        UPGRADES: 0.8 + 0.7 * rounds_left,
        EXTENSIONS: 1.8 + 0.9 * paydays,
        NOBLEMEN: 4.5,
    }


@lru_cache(maxsize=1024)
def _worth(reward: str, useless: tuple[str, ...], rounds_left: int, paydays: int) -> float:
    prices = _prices(rounds_left, paydays)
    return sum(prices[kind] * count for kind, count in amounts(reward).items() if kind not in useless)


def _ahead(lead: float, doubt: float) -> float:
    return 1 / (1 + exp(min(50.0, -lead / doubt)))
