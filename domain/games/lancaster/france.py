"""L7: the wars in France. A war is one contest in the history, over both of its battles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from tablescribe.kit import Ask, Beat, Objection, Pile, Side, Step, listed, openly

from .colours import Order, is_ally, who, with_ally_form
from .components import LOWER_ROW, ROUNDS, Card
from .gains import shortfall
from .goods import GOLD, POINTS, Amounts, counted
from .realm import Realm, Strength, strengths

ENGLAND, FRANCE = "england", "france"


def ranking(table: Realm, conflict: str) -> dict[str, int]:
    """Each colour's strength there, best first. L7.3: the later entrant wins a tie."""
    totals = dict.fromkeys(spaces := table.spaces_taken(conflict), 0)
    for one in table.pieces(conflict):
        totals[one.owner] += one.strength
    return {colour: totals[colour] for colour in sorted(totals, key=lambda one: (-totals[one], -spaces[one]))}


class Battle(Step[Realm], tag="conflict"):
    conflict: str

    def run(self, table: Realm) -> None:
        card = table.card(self.conflict)
        if card is None:
            table.send_to_court(table.conflict[self.conflict])
            return
        england, is_second = sum(strengths(table.conflict[self.conflict])), self.conflict in LOWER_ROW
        if not england:
            fate = "The card is discarded." if is_second else "It moves to the lower row."
            table.tell(f"Nobody fights the {self.conflict} conflict, against {card.france}. {fate}")
            if is_second:
                table.discard_card(self.conflict)
            else:
                _move_down(table, self.conflict)
            return
        key, sides = _war(table, self.conflict), _sides(table, self.conflict, card)
        if key not in table.state.conflicts:
            table.open_conflict(key, "war", FRANCE, *sides)
        wins = england >= card.france
        verdict = f"{'England' if wins else 'France'} wins the {self.conflict} conflict: "
        verdict += f"England {england}, France {card.france}."
        narrate(table, self.conflict, ENGLAND if wins else FRANCE, verdict, england if wins else card.france)
        self._award(table, card, wins)
        if wins:
            table.settle_conflict(key, ENGLAND, sides[0].seats, verdict, *sides)
            _clear(table, self.conflict)
        elif is_second:
            table.tell("France captures the knights.")
            captives = (Ransoming(colour, self.conflict) for colour in table.spaces_taken(self.conflict))
            table.then(*captives, EndWar(self.conflict, sides[0].seats, england, card.france))
        else:
            table.tell("The card moves to the lower row, and its knights stay in France.")
            _move_down(table, self.conflict)
            if table.round == ROUNDS:
                table.settle_conflict(key, FRANCE, (), f"{verdict} The game ends before a second battle.")

    def _award(self, table: Realm, card: Card, england_wins: bool) -> None:
        prizes = iter(card.points if england_wins else card.points[1:])
        for rank, (colour, strength) in enumerate(ranking(table, self.conflict).items(), start=1):
            points = next(prizes, 0)
            gain = f"scores {counted(points, POINTS)}" if points else "scores nothing"
            if is_ally(colour):  # L10.11
                gain = "scores for nobody"
            else:
                why = f"{'Victory' if england_wins else 'Defeat'} against France {card.france}, rank {rank}"
                table.points.score(colour, points, "conflict", why)
            text = f"{who(colour)} takes rank {rank} with strength {strength}, and {gain}."
            narrate(table, self.conflict, ENGLAND, text, strength)


@with_ally_form(barred=("L10.11", "An ally's captured knights go to reserve."))
class Ransom(Order, rule="L7.7"):
    """Buys back these knights from one lost conflict."""

    knights: tuple[Strength, ...]

    def objections(self, table: Realm) -> Iterator[Objection]:
        return shortfall(table, self.seat, _price(table, self.knights), "L7.7", "for this ransom")

    def buy_back(self, table: Realm, pile: Pile[Realm]) -> tuple[str, int]:
        """Gives the sentence that tells of it, and the gold."""
        table.pay(self.seat, price := _price(table, self.knights))
        for strength in sorted(self.knights):
            table.send_to_court(
                pile, [one for one in pile if (one.owner, one.strength) == (self.seat, strength)][:1]
            )
        return f"{who(self.seat)} ransoms {_knights(sorted(self.knights))} for {price[GOLD]} gold.", price[
            GOLD
        ]

    def weight(self, table: Realm) -> float:
        return len(self.knights) ** 2


class Ransoming(Step[Realm, Ransom], tag="conflict.ransom"):
    colour: str
    conflict: str
    decline_weight = 0.3

    def ask(self, table: Realm) -> Ask | None:
        held = self._captives(table)
        if is_ally(self.colour) or not held or not table.can_pay(self.colour, _price(table, held[:1])):
            return None
        prompt = f"{who(self.colour)} may ransom {_knights(held, 'or')} from {self.conflict}, "
        prompt += f"at {table.box.prices.ransom} gold a point of strength."
        return Ask(self.colour, prompt, optional=True, moves=[Ransom])

    def run(self, table: Realm) -> None:
        if not (lost := self._captives(table)):
            return
        for one in (field := table.conflict[self.conflict]):
            if one.owner == self.colour:
                table.send_to_reserve(field, one)
        table.lost_by[self.colour] += tuple(map(str, lost))
        table.fallen_in[self.conflict] += len(lost)
        narrate(
            table,
            self.conflict,
            FRANCE,
            f"{who(self.colour)} loses {_knights(lost)} to the reserve.",
            len(lost),
        )

    def candidates(self, table: Realm, seat: str) -> Iterator[Ransom]:
        held = self._captives(table)
        choices = (chosen for count in range(len(held)) for chosen in combinations(held, count + 1))
        return (Ransom(seat, chosen) for chosen in dict.fromkeys(choices))

    def objections(self, table: Realm, move: Ransom) -> Iterator[Objection]:
        if Counter(move.knights) - Counter(held := self._captives(table)):
            text = f"France holds only {_knights(held)} of {who(self.colour)} from {self.conflict}."
            yield openly.impossible("ransom.not-captured", "L7.7", text)
        yield from move.objections(table)

    def resolve(self, table: Realm, move: Ransom) -> None:
        narrate(table, self.conflict, ENGLAND, *move.buy_back(table, table.conflict[self.conflict]))
        self.run(table)

    def decline(self, table: Realm, seat: str) -> None:
        self.run(table)

    def _captives(self, table: Realm) -> list[int]:
        return sorted(one.strength for one in table.conflict[self.conflict] if one.owner == self.colour)


class LateRansoming(Step[Realm, Ransom]):
    """Buys back knights that went to reserve because, by our count, their owner could not pay."""

    @staticmethod
    def fits(table: Realm, move: Ransom) -> bool:
        lost, spare = map(int, table.lost_by[move.seat]), strengths(table.reserve[move.seat])
        return not Counter(move.knights) - (Counter(lost) & Counter(spare))

    def resolve(self, table: Realm, move: Ransom) -> None:
        table.tell(move.buy_back(table, table.reserve[move.seat])[0])
        still_lost = Counter(table.lost_by[move.seat]) - Counter(map(str, move.knights))
        table.lost_by[move.seat] = tuple(still_lost.elements())


class EndWar(Step[Realm], tag="conflict.lost"):
    conflict: str
    seats: tuple[str, ...]
    england: int
    france: int

    def run(self, table: Realm) -> None:
        key, lost = _war(table, self.conflict), table.fallen_in[self.conflict]
        if key in table.state.conflicts:
            text = f"France wins in the lower row: England {self.england}, France {self.france}."
            sides = Side(ENGLAND, self.seats, self.england, lost), Side(FRANCE, (), self.france)
            table.settle_conflict(key, FRANCE, (), text, *sides)
        del table.fallen_in[self.conflict]
        _clear(table, self.conflict)


def _war(table: Realm, conflict: str) -> str:
    """A war is known by the round in which its card was revealed, and its side of the board."""
    return f"war-{table.round - (conflict in LOWER_ROW)}-{conflict.partition('-')[2]}"


def _sides(table: Realm, conflict: str, card: Card) -> tuple[Side, Side]:
    seats = tuple(colour for colour in table.spaces_taken(conflict) if not is_ally(colour))
    return Side(ENGLAND, seats, sum(strengths(table.conflict[conflict]))), Side(FRANCE, (), card.france)


def narrate(table: Realm, conflict: str, side: str, text: str, amount: int) -> None:
    table.tell(text)
    if (key := _war(table, conflict)) in table.state.conflicts:
        table.advance_conflict(key, Beat(side, text, 2 if conflict in LOWER_ROW else 1, amount))


def _clear(table: Realm, conflict: str) -> None:
    table.send_to_court(table.conflict[conflict])
    table.discard_card(conflict)


def _move_down(table: Realm, upper: str) -> None:
    lower = upper.replace("upper", "lower")
    table.discard_card(lower)
    table.send_to_court(table.conflict[lower])
    table.card_at[upper].give_all(to=table.card_at[lower])
    for one in table.conflict[upper]:
        table.move(one, upper, lower)


def _price(table: Realm, knights: Sequence[int]) -> Amounts:
    return {GOLD: sum(knights) * table.box.prices.ransom}


def _knights(knights: Sequence[int], joint: str = "and") -> str:
    return listed((f"a {strength}-knight" for strength in knights), joint)
