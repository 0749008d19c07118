"""The deal, the sealed choice of cards, and initiative (H2.1, H3)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tablescribe.kit import (
    CHANCE,
    EVERYONE,
    UNKNOWN,
    Action,
    Draw,
    Objection,
    Piece,
    Question,
    listed,
    unaccounted,
)
from tablescribe.kit import named as held

from .components import DECK, ENGLAND, EVENTS, SCOTLAND, SIDES
from .realm import CARD, HammerStep, Realm, fault, impossible, named

UNDEALT = Piece(CARD)
_CHOOSE = Question(SIDES, ("play",), "Each side plays a card face down.", "H3.1", sealed=True)


def hand(side: str) -> str:
    return f"{side}-hand"


def played(side: str) -> str:
    return f"{side}-played"


CARD_ZONES = (*map(hand, SIDES), *map(played, SIDES))


def gather(table: Realm, zones: Iterable[str] = CARD_ZONES) -> None:
    for zone in zones:
        for card in table.pieces(zone):
            table.move(card, zone, DECK, UNDEALT)


def give(table: Realm, side: str, faces: Iterable[str]) -> None:
    for face, _ in zip(faces, table.pieces(DECK), strict=False):
        table.move(UNDEALT, DECK, hand(side), Piece(CARD, face, side, (side,)))


def _unseen(table: Realm, zones: Iterable[str] = CARD_ZONES) -> tuple[str, ...]:
    return unaccounted(table.box.cards, (card for zone in zones for card in table.pieces(zone)))


def _too_many(table: Realm, face: str, rule: str) -> Objection:
    text = f"The deck has {table.box.cards[face]} of the card {named(face)}, and none is left to be this one."
    return fault("card.none-left", rule, text, key=f"cards.{face}")


class Deal(HammerStep, frozen=True, tag="deal"):
    side: str

    def ask(self, table: Realm) -> Question:
        prompt = f"Deal {table.box.numbers.hand} cards to {named(self.side)}."
        return Question((CHANCE,), ("deal",), prompt, "H2.1")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "deal", (self.side,))

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        left = _unseen(table)
        count = min(table.box.numbers.hand, len(left))
        return [Draw("H2.1", left, count, tuple(table.box.cards), hidden=True)]

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        if len(action.outcome) != table.box.numbers.hand:
            text = f"A hand is {table.box.numbers.hand} cards, not {len(action.outcome)}."
            yield fault("deal.count", rule, text, public=True, key="numbers.hand")
        for face in Counter(action.outcome) - Counter(_unseen(table)):
            if face != UNKNOWN:
                yield _too_many(table, face, rule)

    def resolve(self, table: Realm, action: Action) -> None:
        give(table, self.side, action.outcome)
        table.veil(action, (self.side,), action.args, [UNKNOWN] * len(action.outcome))
        plain = f"{named(self.side)} is dealt {len(action.outcome)} cards."
        cards = f"{named(self.side)} is dealt {listed(map(named, sorted(action.outcome)))}."
        table.confide((self.side,), plain if set(action.outcome) <= {UNKNOWN} else cards, plain)


class ChooseCards(HammerStep, frozen=True, tag="cards"):
    def ask(self, table: Realm) -> Question:
        return _CHOOSE

    def candidates(self, table: Realm, seat: str) -> Iterable[Action]:
        return (Action(seat, "play", (face,)) for face in table.box.cards)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        face, cards = action.args[0], table.pieces(hand(action.seat))
        if face == UNKNOWN:
            yield impossible("card.unnamed", "H3.1", "Both cards are shown, so write which was played.")
        elif cards and not held(cards, face, (face,)):
            options = listed(sorted({named(card.face) for card in cards}), "or")
            yield fault(
                "card.not-held", "H3.1", f"{named(action.seat)} holds no {named(face)}. Play {options}."
            )
        elif self._is_spent(table, action, (hand(action.seat), *map(played, SIDES))):
            yield _too_many(table, face, "H3.1")

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        """Counts the other side's cards too, but only for a card really played: a menu would betray them."""
        if self._is_spent(table, action, CARD_ZONES) and not any(self.objections(table, action)):
            yield _too_many(table, action.args[0], rule)

    @staticmethod
    def _is_spent(table: Realm, action: Action, zones: tuple[str, ...]) -> bool:
        face = action.args[0]
        if table.lies_in(hand(action.seat), face):
            return False
        claimed = sum(
            answer.args == action.args
            and hand(answer.seat) in zones
            and not table.lies_in(hand(answer.seat), face)
            for answer in table.state.sealed
        )
        return _unseen(table, zones).count(face) <= claimed

    def seal(self, table: Realm, action: Action) -> None:
        who = named(action.seat)
        table.confide(
            (action.seat,),
            f"{who} plays {_spoken(action.args[0])} face down.",
            f"{who} plays a card face down.",
        )

    def reveal(self, table: Realm, answers: Mapping[str, Action]) -> None:
        english, scottish = (_turn_over(table, side, answers[side].args[0]) for side in SIDES)
        first = SCOTLAND if _rank(scottish) > _rank(english) else ENGLAND
        table.keep("turn.first", first)
        table.tell(
            f"England shows {_spoken(english)} and Scotland {_spoken(scottish)}. {named(first)} goes first."
        )
        if english in EVENTS and scottish in EVENTS:
            table.tell("Two events: winter will follow this turn.")


def _turn_over(table: Realm, side: str, face: str) -> str:
    zone = hand(side)
    if not held(table.pieces(zone), face, (face,)):
        # The hand was not what the record thought.
        table.forget(zone)
        give(table, side, () if table.pieces(zone) else (UNKNOWN,))
    if card := held(table.pieces(zone), face, (face,)):
        table.move(card, zone, played(side), Piece(CARD, face, side, EVERYONE, slot=table.number("turn")))
    table.keep(f"turn.card.{side}", face)
    return face


def _rank(face: str) -> int:
    """H3.2."""
    return 10 if face in EVENTS else int(face)


def _spoken(face: str) -> str:
    return named(face) if face in EVENTS else f"a {face}"
