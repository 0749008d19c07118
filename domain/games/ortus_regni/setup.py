"""Deck building and set-up (O1, O2)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tablescribe.kit import (
    CHANCE,
    EVERYONE,
    UNKNOWN,
    Action,
    Draw,
    Form,
    Objection,
    Pick,
    Piece,
    Question,
    listed,
    title,
)

from . import hidden
from .components import ARMY, BATTLE, EARL, EARL_CARDS, JOUST, VIKING
from .names import cards
from .optional_rules import Mulligan, PickTowers, lay_extra_towers
from .realm import ROUND, Realm, RealmStep
from .sequence import NewRound
from .vikings import cube_draw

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
    for kind in (ARMY, VIKING, BATTLE, JOUST):
        table.add(f"{kind}-deck", *[Piece(kind)] * sum(table.box.split(kind, len(table.seats)).values()))
    for seat in table.seats:
        table.add(f"{seat}-deck", *[Piece(EARL, owner=seat)] * table.box.earl_deck.size)
        table.add(f"{seat}-palace", Piece(EARL, "palace", seat, EVERYONE))
        table.hold_fief(seat, f"{seat}-palace", "set-up", "Starting Palace")
        table.set_count("cubes", seat, 1, EVERYONE)
    table.tell("Each Earl begins with a Palace, and with one cube in the bag.")
    lay_extra_towers(table)
    table.then(BuildDecks(table.seats), PickTowers(table.seats), Deal(table.seats), DrawStarter())


def deck_list(words: Iterable[str]) -> Counter[str]:
    """The cards of `castle:4 land land`."""
    chosen = Counter[str]()
    for word in words:
        face, _, copies = word.partition(":")
        chosen[face] += int(copies or 1)
    return chosen


class BuildDecks(RealmStep, frozen=True, tag="setup.decks"):
    seats: tuple[str, ...]

    def ask(self, table: Realm) -> Question | None:
        prompt = f"Build a deck of {table.box.earl_deck.size} cards in secret."
        return Question(self.seats, ("deck",), prompt, "O1.1") if self.seats else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Action | Form]:
        if (table.setup.referee, table.setup.chance) == ("flag", "table"):
            yield Action(seat, "deck", (UNKNOWN,))
        yield from (Action(seat, "deck", tuple(deck.split())) for deck in READY_MADE_DECKS)
        deck = table.box.earl_deck
        whole_set = tuple(face for face in EARL_CARDS for _ in range(deck.copies))
        yield Form(Action(seat, "deck"), (Pick("Your deck", whole_set, deck.size, deck.size),))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.args == (UNKNOWN,):
            if table.setup.chance == "server":
                text = "The server draws from this deck, so list its cards."
                yield Objection("deck.unlisted", "O1.1", text, impossible=True)
            else:
                text = "The deck was not seen, so its cards are only counted as they appear."
                yield Objection("deck.unseen", "O1.1", text, "unverified")
            return
        deck, chosen = table.box.earl_deck, deck_list(action.args)
        if chosen.total() != deck.size:
            text = f"This deck has {chosen.total()} cards, and must have exactly {deck.size}."
            yield Objection(
                "deck.size", "O1.1", text, impossible=chosen.total() > deck.copies * len(EARL_CARDS)
            )
        if over := [cards([face] * count) for face, count in chosen.items() if count > deck.copies]:
            text = f"This deck has {listed(over)}, and may have at most {deck.copies} of a type."
            yield Objection("deck.copies", "O1.2", text)

    def resolve(self, table: Realm, action: Action) -> None:
        seat = action.seat
        table.veil(action, (seat,), (UNKNOWN,))
        sentence = veiled = f"{title(seat)} builds a deck in secret."
        if action.args != (UNKNOWN,):
            chosen = tuple(sorted(deck_list(action.args).elements()))
            table.put(f"{seat}-list", chosen, (seat,))
            table.add(f"{seat}-deck", *[Piece(EARL, owner=seat)] * (len(chosen) - table.box.earl_deck.size))
            for card in table.pile(seat, "deck")[len(chosen) :]:
                table.remove(f"{seat}-deck", card)
            sentence = f"{title(seat)} builds a deck of {cards(chosen)}."
        table.confide((seat,), sentence, veiled)
        table.then(BuildDecks(tuple(other for other in self.seats if other != seat)))

    def weight(self, table: Realm, action: Action) -> float:
        return 0 if UNKNOWN in action.args else 1


class Deal(RealmStep, frozen=True, tag="setup.deal"):
    seats: tuple[str, ...]

    def ask(self, table: Realm) -> Question | None:
        names = listed(title(seat) for seat in self.seats if table.pile(seat, "deck"))
        prompt = f"Deal {table.box.earl_deck.hand} cards to {names}."
        return Question((CHANCE,), ("deal",), prompt, "O2.2") if names else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (Action(CHANCE, "deal", (earl,)) for earl in self.seats if table.pile(earl, "deck"))

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return [hidden.earl_draw(table, action.args[0], table.box.earl_deck.hand, "O2.2")]

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        return hidden.earl_draw_objections(
            table, action.args[0], self.draws(table, action)[0], action.outcome
        )

    def resolve(self, table: Realm, action: Action) -> None:
        seat = action.args[0]
        hidden.draw_to_hand(table, seat, action.outcome)
        hidden.veil_outcome(table, action, seat)
        hidden.tell_privately(table, (seat,), f"{title(seat)} is dealt {{}}.", action.outcome, "card")
        table.then(Deal(tuple(other for other in self.seats if other != seat)))


class DrawStarter(RealmStep, frozen=True, tag="setup.start"):
    def ask(self, table: Realm) -> Question:
        return Question((CHANCE,), ("start",), "Draw a cube to see who starts.", "O2.3")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "start")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return [cube_draw(table, "O2.3")]

    def resolve(self, table: Realm, action: Action) -> None:
        table.show("starter", action.outcome[0])
        table.tell(f"{title(action.outcome[0])}'s cube is drawn, so {title(action.outcome[0])} starts.")
        table.then(*map(Mulligan, table.clockwise_from(action.outcome[0])), NewRound())
