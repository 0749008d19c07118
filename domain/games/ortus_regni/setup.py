"""Deck building and set-up (O1, O2)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tablescribe import kit
from tablescribe.kit import CHANCE, UNKNOWN, Ask, Draw, Move, Objection, Piece, Step, privately, title

from . import hidden
from .components import EARL, EARL_CARDS, KINDS, TABLE_DECKS
from .names import cards, full_id
from .optional_rules import OfferMulligan, PickTowers, lay_extra_towers
from .realm import ROUND, Realm, without
from .sequence import NewRound
from .vikings import CubeDraw
from .words import Card, Copies

READY_MADE_DECKS = (
    "castle:3 land:4 market-town:1 church:1 prince:2 vassal:3 champion:1 monk:2 mercenary:1 treachery:1"
    " intrigue:1 allies:1 banner:3",
    "castle:3 land:5 market-town:2 prince:1 vassal:2 champion:3 monk:1 mercenary:2 allies:2"
    " banquet:1 banner:2",
    "castle:3 land:2 cathedral:1 prince:1 vassal:5 monk:3 treachery:3 intrigue:2 allies:2 banner:2",
)
"""Our own suggestions, to save picking 24 cards: a mixed, a warlike and a political one."""


def lay_out(table: Realm) -> None:
    table.begin(ROUND, "Set-up")
    for kind in TABLE_DECKS:
        table.add(table.deck[kind], *[Piece(kind)] * sum(KINDS[kind].supply(table).values()))
    for seat in table.seats:
        table.deck[seat].add(*[UNKNOWN] * table.box.earl_deck.size)
        table.add(palace := full_id("palace", seat), Piece(EARL, "palace", seat, kit.EVERYONE))
        table.hold_fief(seat, palace, "set-up", "Starting Palace")
        table.cubes[seat] = 1
    table.tell("Each Earl begins with a Palace, and with one cube in the bag.")
    lay_extra_towers(table)
    table.then(BuildDecks(table.seats), PickTowers(table.seats), DealHands(table.seats), DrawStarter())


class Deck(Move, rule="O1.1"):
    """Builds a deck: `castle:4 land:5`, or a word for each card."""

    copies: tuple[Copies, ...]

    def chosen(self) -> Counter[str]:
        chosen = Counter[str]()
        for face, _, copies in (word.partition(":") for word in self.copies):
            chosen[face] += int(copies or 1)
        return chosen

    def objections(self, table: Realm) -> Iterator[Objection]:
        deck, chosen = table.box.earl_deck, self.chosen()
        if (size := chosen.total()) != deck.size:
            objection = privately.impossible if size > deck.copies * len(EARL_CARDS) else privately.illegal
            text = f"This deck has {size} cards, and must have exactly {deck.size}."
            yield objection("deck.size", "O1.1", text)
        if over := [cards([face] * count) for face, count in chosen.items() if count > deck.copies]:
            text = f"This deck has {kit.listed(over)}, and may have at most {deck.copies} of a type."
            yield privately.illegal("deck.copies", "O1.2", text)

    def resolve(self, table: Realm) -> None:
        seat, deck = self.seat, table.deck[self.seat]
        table.deck_list[seat] = chosen = tuple(sorted(self.chosen().elements()))
        deck.add(*[UNKNOWN] * (len(chosen) - table.box.earl_deck.size))
        for card in list(deck)[len(chosen) :]:
            table.remove(deck, card)
        builds = f"{title(seat)} builds a deck"
        table.confide((seat,), f"{builds} of {cards(chosen)}.", f"{builds} in secret.")
        table.veil((seat,), UnseenDeck(seat, "?"))


class UnseenDeck(Move, verb="deck", rule="O1.1", weight=0):
    unseen: kit.Unknown

    def objections(self, table: Realm) -> Iterator[Objection]:
        if table.setup.chance == "server":
            text = "The server draws from this deck, so list its cards."
            yield privately.impossible("deck.unlisted", "O1.1", text)
        else:
            text = "The deck was not seen, so its cards are only counted as they appear."
            yield privately.unverified("deck.unseen", "O1.1", text)

    def resolve(self, table: Realm) -> None:
        sentence = f"{title(self.seat)} builds a deck in secret."
        table.confide((self.seat,), sentence, sentence)


class BuildDecks(Step[Realm, Deck | UnseenDeck], tag="setup.decks"):
    seats: tuple[str, ...]

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"Build a deck of {table.box.earl_deck.size} cards in secret."
        return Ask(self.seats, prompt) if self.seats else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Deck | UnseenDeck | kit.Form[Deck]]:
        if (table.setup.referee, table.setup.chance) == ("flag", "table"):
            yield UnseenDeck(seat, "?")
        yield from (Deck(seat, tuple(deck.split())) for deck in READY_MADE_DECKS)
        size, whole_set = table.box.earl_deck.size, kit.unaccounted(KINDS[EARL].supply(table), ())
        yield Deck(seat, ()).picking(kit.Pick("Your deck", whole_set, size, size))

    def resolve(self, table: Realm, move: Deck | UnseenDeck) -> None:
        move.resolve(table)
        table.then(BuildDecks(without(self.seats, move.seat)))


class Deal(Move, rule="O2.2", chance=True):
    """Deals an Earl's first hand."""

    to: kit.Seat
    drawn: kit.Outcome[tuple[Card | kit.Unknown, ...]] = ()

    def draws(self, table: Realm) -> list[Draw]:
        return hidden.earl_draws(table, self.to, table.box.earl_deck.hand, "O2.2")

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        return hidden.earl_draw_objections(table, self.to, draws[0], self.drawn)


class DealHands(Step[Realm, Deal], tag="setup.deal"):
    seats: tuple[str, ...]

    def ask(self, table: Realm) -> Ask | None:
        names = kit.listed(title(deal.to) for deal in self.candidates(table, CHANCE))
        return Ask(CHANCE, f"Deal {table.box.earl_deck.hand} cards to {names}.") if names else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Deal]:
        return (Deal(CHANCE, earl) for earl in self.seats if table.deck[earl])

    def resolve(self, table: Realm, move: Deal) -> None:
        hidden.draw_to_hand(table, move.to, move.drawn, f"{title(move.to)} is dealt {{}}.")
        table.veil((move.to,), replace(move, drawn=hidden.blanks(move.drawn)))
        table.then(DealHands(without(self.seats, move.to)))


class Start(CubeDraw, rule="O2.3"):
    """Draws the cube that says who starts."""

    def resolve(self, table: Realm) -> None:
        table.starter = self.earl
        table.tell(f"{title(self.earl)}'s cube is drawn, so {title(self.earl)} starts.")
        table.then(*map(OfferMulligan, table.clockwise_from(self.earl)), NewRound())


class DrawStarter(Step[Realm, Start], tag="setup.start"):
    def ask(self, table: Realm) -> Ask:
        return Ask(CHANCE, "Draw a cube to see who starts.")
