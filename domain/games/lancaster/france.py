"""L7: the wars in France. A war is one contest in the history, over both of its battles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from tablescribe.kit import DONE, Action, Beat, Objection, Question, Side, listed

from .components import LOWER_ROW, ROUNDS, Card
from .gains import shortfall
from .goods import GOLD, POINTS, Amounts, counted
from .realm import CONFLICT_DISCARD, LancasterStep, Realm, card_at, fault, is_ally, line, reserve, who

ENGLAND, FRANCE = "england", "france"


def note_reinforcement(table: Realm, conflict: str, text: str, strength: int) -> None:
    _record(table, conflict, ENGLAND, text, strength)


def discard_card(table: Realm, conflict: str) -> None:
    for card in table.pieces(card_at(conflict)):
        table.move(card, card_at(conflict), CONFLICT_DISCARD)


def ranking(table: Realm, conflict: str) -> dict[str, int]:
    """Each colour's strength there, best first. L7.3: the later entrant wins a tie."""
    totals, spaces = Counter[str](), table.spaces_taken(conflict)
    for one in table.pieces(conflict):
        totals[one.owner] += one.strength
    return {colour: totals[colour] for colour in sorted(totals, key=lambda one: (-totals[one], -spaces[one]))}


class Battle(LancasterStep, frozen=True, tag="conflict"):
    conflict: str

    def run(self, table: Realm) -> None:
        card = table.card(self.conflict)
        if card is None:
            table.send_to_court(self.conflict)
            return
        england, is_second = sum(table.strengths(self.conflict)), self.conflict in LOWER_ROW
        if not england:
            fate = "The card is discarded." if is_second else "It moves to the lower row."
            table.tell(f"Nobody fights the {self.conflict} conflict, against {card.france}. {fate}")
            (discard_card if is_second else _move_down)(table, self.conflict)
            return
        key, sides = _war(table, self.conflict), _sides(table, self.conflict, card)
        if key not in table.state.conflicts:
            table.open_conflict(key, "war", FRANCE, *sides)
        wins = england >= card.france
        verdict = f"{'England' if wins else 'France'} wins the {self.conflict} conflict: "
        verdict += f"England {england}, France {card.france}."
        _narrate(table, self.conflict, ENGLAND if wins else FRANCE, verdict, england if wins else card.france)
        self._award(table, card, wins)
        if wins:
            table.settle_conflict(key, ENGLAND, sides[0].seats, verdict, *sides)
            table.send_to_court(self.conflict)
            discard_card(table, self.conflict)
        elif is_second:
            table.tell("France captures the knights.")
            captives = (Ransom(colour, self.conflict) for colour in table.spaces_taken(self.conflict))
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
                table.score(POINTS, colour, points, "conflict", why)
            text = f"{who(colour)} takes rank {rank} with strength {strength}, and {gain}."
            _narrate(table, self.conflict, ENGLAND, text, strength)


class Ransom(LancasterStep, frozen=True, tag="conflict.ransom"):
    colour: str
    conflict: str

    def ask(self, table: Realm) -> Question | None:
        held = self._captives(table)
        if is_ally(self.colour) or not held or not table.can_pay(self.colour, _price(table, held[:1])):
            return None
        prompt = f"{who(self.colour)} may ransom {_knights(held, 'or')} from {self.conflict}, "
        prompt += f"at {table.box.prices.ransom} gold a point of strength."
        return Question((self.colour,), ("ransom",), prompt, "L7.7", optional=True)

    def run(self, table: Realm) -> None:
        if not (lost := self._captives(table)):
            return
        for one in table.pieces(self.conflict):
            if one.owner == self.colour:
                table.send_to_reserve(self.conflict, one)
        table.publish(_lost_by(self.colour), (*table.words(_lost_by(self.colour)), *map(str, lost)))
        table.publish(_fallen_in(self.conflict), table.number(_fallen_in(self.conflict)) + len(lost))
        text = f"{who(self.colour)} loses {_knights(lost)} to the reserve."
        _narrate(table, self.conflict, FRANCE, text, len(lost))

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        held = [str(strength) for strength in self._captives(table)]
        choices = (chosen for count in range(len(held)) for chosen in combinations(held, count + 1))
        return (line(seat, "ransom", *chosen) for chosen in dict.fromkeys(choices))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        wanted, held = list(map(int, action.args)), self._captives(table)
        if Counter(wanted) - Counter(held):
            text = f"France holds only {_knights(held)} of {who(self.colour)} from {self.conflict}."
            yield fault("ransom.not-captured", "L7.7", text, impossible=True)
        yield from shortfall(table, self.colour, _price(table, wanted), "L7.7", "for this ransom")

    def resolve(self, table: Realm, action: Action) -> None:
        text, gold = _buy_back(table, action, self.conflict)
        _narrate(table, self.conflict, ENGLAND, text, gold)
        self.run(table)

    def decline(self, table: Realm, seat: str) -> None:
        self.run(table)

    def weight(self, table: Realm, action: Action) -> float:
        return 0.3 if action.verb == DONE else len(action.args) ** 2

    def _captives(self, table: Realm) -> list[int]:
        return sorted(one.strength for one in table.pieces(self.conflict) if one.owner == self.colour)


class LateRansom(LancasterStep, frozen=True):
    """Buys back knights that went to reserve because, by our count, their owner could not pay."""

    @staticmethod
    def fits(table: Realm, action: Action) -> bool:
        lost, spare = table.words(_lost_by(action.seat)), map(str, table.strengths(reserve(action.seat)))
        return not Counter(action.args) - (Counter(lost) & Counter(spare))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        return shortfall(
            table, action.seat, _price(table, list(map(int, action.args))), "L7.7", "for this ransom"
        )

    def resolve(self, table: Realm, action: Action) -> None:
        table.tell(_buy_back(table, action, reserve(action.seat))[0])
        still_lost = Counter(table.words(_lost_by(action.seat))) - Counter(action.args)
        table.publish(_lost_by(action.seat), tuple(still_lost.elements()) or None)


class EndWar(LancasterStep, frozen=True, tag="conflict.lost"):
    conflict: str
    seats: tuple[str, ...]
    england: int
    france: int

    def run(self, table: Realm) -> None:
        key, lost = _war(table, self.conflict), table.number(_fallen_in(self.conflict))
        if key in table.state.conflicts:
            text = f"France wins in the lower row: England {self.england}, France {self.france}."
            sides = Side(ENGLAND, self.seats, self.england, lost), Side(FRANCE, (), self.france)
            table.settle_conflict(key, FRANCE, (), text, *sides)
        table.publish(_fallen_in(self.conflict), None)
        table.send_to_court(self.conflict)
        discard_card(table, self.conflict)


def _war(table: Realm, conflict: str) -> str:
    """A war is known by the round in which its card was revealed, and its side of the board."""
    return f"war-{table.round - (conflict in LOWER_ROW)}-{conflict.partition('-')[2]}"


def _sides(table: Realm, conflict: str, card: Card) -> tuple[Side, Side]:
    seats = tuple(colour for colour in table.spaces_taken(conflict) if not is_ally(colour))
    return Side(ENGLAND, seats, sum(table.strengths(conflict))), Side(FRANCE, (), card.france)


def _record(table: Realm, conflict: str, side: str, text: str, amount: int) -> None:
    if (key := _war(table, conflict)) in table.state.conflicts:
        table.advance_conflict(key, Beat(side, text, 2 if conflict in LOWER_ROW else 1, amount))


def _narrate(table: Realm, conflict: str, side: str, text: str, amount: int) -> None:
    table.tell(text)
    _record(table, conflict, side, text, amount)


def _move_down(table: Realm, upper: str) -> None:
    lower = upper.replace("upper", "lower")
    discard_card(table, lower)
    table.send_to_court(lower)
    for source, target in ((card_at(upper), card_at(lower)), (upper, lower)):
        for piece in table.pieces(source):
            table.move(piece, source, target)


def _lost_by(colour: str) -> str:
    return f"this-round.lost.{colour}"


def _fallen_in(conflict: str) -> str:
    return f"this-round.fallen.{conflict}"


def _price(table: Realm, strengths: Sequence[int]) -> Amounts:
    return {GOLD: sum(strengths) * table.box.prices.ransom}


def _knights(strengths: Sequence[int], joint: str = "and") -> str:
    return listed((f"a {strength}-knight" for strength in strengths), joint)


def _buy_back(table: Realm, action: Action, zone: str) -> tuple[str, int]:
    """Pays the ransom. Gives the sentence that tells of it, and the gold."""
    strengths = sorted(map(int, action.args))
    price = _price(table, strengths)
    table.pay(action.seat, price)
    for strength in strengths:
        captive = table.find_knight(zone, action.seat, strength)
        assert captive is not None
        table.send_to_court(zone, [captive])
    return f"{who(action.seat)} ransoms {_knights(strengths)} for {price[GOLD]} gold.", price[GOLD]
