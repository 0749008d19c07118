"""The deal, the sealed choice of cards, and initiative (H2.1, H3)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tablescribe import kit
from tablescribe.kit import CHANCE, UNKNOWN, Ask, Draw, Move, Objection, Step, listed, openly, privately

from .components import ENGLAND, EVENTS, SCOTLAND, SIDES
from .pieces import CARD, Card
from .realm import Realm, named


def gather(table: Realm) -> None:
    for pile in (*table.hand, *table.played):
        pile.give_all(to=table.deck)


def give(table: Realm, side: str, faces: Sequence[str]) -> None:
    for face in faces[: len(table.deck)]:
        table.deck.give(face, to=table.hand[side])


def _too_many(table: Realm, face: str, rule: str) -> Objection:
    text = f"The deck has {table.box.cards[face]} of the card {named(face)}, and none is left to be this one."
    return privately.illegal("card.none-left", rule, text, key=f"cards.{face}")


class Deal(Move, rule="H2.1", chance=True):
    """Deals a hand."""

    side: kit.Seat
    cards: kit.Outcome[tuple[Card | kit.Unknown, ...]] = ()

    def draws(self, table: Realm) -> list[Draw]:
        return [CARD.draw(table, self.rule, table.box.numbers.hand)]

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        if len(self.cards) != table.box.numbers.hand:
            text = f"A hand is {table.box.numbers.hand} cards, not {len(self.cards)}."
            yield openly.illegal("deal.count", self.rule, text, key="numbers.hand")
        surplus = Counter(self.cards) - Counter(CARD.unseen(table))
        yield from (_too_many(table, face, self.rule) for face in surplus if face != UNKNOWN)

    def resolve(self, table: Realm) -> None:
        give(table, self.side, self.cards)
        table.veil((self.side,), Deal(CHANCE, self.side, (UNKNOWN,) * len(self.cards)))
        plain = f"{named(self.side)} is dealt {len(self.cards)} cards."
        cards = f"{named(self.side)} is dealt {listed(map(named, sorted(self.cards)))}."
        table.confide((self.side,), plain if set(self.cards) <= {UNKNOWN} else cards, plain)


class Dealing(Step[Realm, Deal], tag="deal"):
    side: str

    def ask(self, table: Realm) -> Ask:
        return Ask(CHANCE, f"Deal {table.box.numbers.hand} cards to {named(self.side)}.")

    def candidates(self, table: Realm, seat: str) -> list[Deal]:
        return [Deal(CHANCE, self.side)]


class Play(Move, rule="H3.1"):
    """Plays a card face down."""

    card: Card | kit.Unknown

    def objections(self, table: Realm) -> Iterator[Objection]:
        hand = table.hand[self.seat]
        if self.card == UNKNOWN:
            yield privately.impossible(
                "card.unnamed", "H3.1", "Both cards are shown, so write which was played."
            )
        elif hand and not kit.named(hand, self.card, (self.card,)):
            options = listed(sorted(set(map(named, hand.faces))), "or")
            text = f"{named(self.seat)} holds no {named(self.card)}. Play {options}."
            yield privately.illegal("card.not-held", "H3.1", text)
        elif self._is_spent(table, by=(self.seat,)):
            yield _too_many(table, self.card, "H3.1")

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        """Counts the other side's cards too, but only for a card really played: a menu would betray them."""
        if self._is_spent(table, by=SIDES) and not any(self.objections(table)):
            yield _too_many(table, self.card, "H3.1")

    def _is_spent(self, table: Realm, by: Iterable[str]) -> bool:
        """Whether the played cards, and the hands of these sides, account for every copy."""
        if self.card in table.hand[self.seat].faces:
            return False
        copies = sum(pile.faces.count(self.card) for pile in table.played)
        for side in by:
            is_claimed = Play(side, self.card).action in table.state.sealed
            copies += table.hand[side].faces.count(self.card) or is_claimed
        return copies >= table.box.cards[self.card]


class ChooseCards(Step[Realm, Play], tag="cards"):
    def ask(self, table: Realm) -> Ask:
        return Ask(SIDES, "Each side plays a card face down.", sealed=True)

    def seal(self, table: Realm, move: Play) -> None:
        plays = f"{named(move.seat)} plays {{}} face down."
        table.confide((move.seat,), plays.format(_spoken(move.card)), plays.format("a card"))

    def reveal(self, table: Realm, answers: Mapping[str, Play]) -> None:
        english, scottish = (_turn_over(table, side, answers[side].card) for side in SIDES)
        table.initiative = first = SCOTLAND if _rank(scottish) > _rank(english) else ENGLAND
        table.tell(
            f"England shows {_spoken(english)} and Scotland {_spoken(scottish)}. {named(first)} goes first."
        )
        if english in EVENTS and scottish in EVENTS:
            table.tell("Two events: winter will follow this turn.")


def _turn_over(table: Realm, side: str, face: str) -> str:
    hand, played = table.hand[side], table.played[side]
    if not kit.named(hand, face, (face,)):
        # The hand was not what the record thought.
        table.forget(hand)
        give(table, side, () if hand else (UNKNOWN,))
    if card := kit.named(hand, face, (face,)):
        table.move(card, hand, played, played.piece(face).but(slot=table.turn))
    table.card[side] = face
    return face


def _rank(face: str) -> int:
    """H3.2."""
    return 10 if face in EVENTS else int(face)


def _spoken(face: str) -> str:
    return named(face) if face in EVENTS else f"a {face}"
