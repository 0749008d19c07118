"""High Card: the smallest game with a secret deal, a sealed choice, an optional move and a die."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe import kit
from tablescribe.kit import CHANCE, EVERYONE, NOBODY, OWNER, UNKNOWN, Ask, Draw, Move, Step, listed, title


class Deck(Struct, forbid_unknown_fields=True):
    ranks: Annotated[int, Meta(ge=9, le=99)]
    hand: Annotated[int, Meta(ge=1, le=3)]


class Box(Struct, forbid_unknown_fields=True):
    deck: Deck


def ranks(table: "Table") -> dict[str, int]:
    return {str(rank + 1): 1 for rank in range(table.box.deck.ranks)}


CARD = kit.Kind("card", ranks)
Card = Annotated[str, kit.Word("CARD", ranks)]


class Table(kit.Draft[Box]):
    points = kit.ScoreTrack("points")
    deck = kit.Zone("deck", CARD, NOBODY)
    hand = kit.ZoneBy("{}-hand", CARD, OWNER, spare=deck)
    played = kit.Zone("played", CARD, EVERYONE, spare=deck)


class Deal(Move, rule="C1", chance=True):
    """Deals a hand."""

    to: kit.Seat
    cards: kit.Outcome[tuple[Card | kit.Unknown, ...]] = ()

    def draws(self, table: Table) -> list[Draw]:
        return [CARD.draw(table, "C1", table.box.deck.hand)]

    def resolve(self, table: Table) -> None:
        for card in self.cards:
            table.deck.give(card, to=table.hand[self.to])
        table.veil((self.to,), Deal(CHANCE, self.to, (UNKNOWN,) * len(self.cards)))
        who = title(self.to)
        table.confide((self.to,), f"{who} is dealt {listed(self.cards)}.", f"{who} is dealt a hand.")


class Play(Move, rule="C2"):
    """Plays a card face down."""

    card: Annotated[Card, "the {}"]

    def objections(self, table: Table) -> Iterator[kit.Objection]:
        if not table.hand[self.seat].find(self.card):
            yield kit.privately.impossible("play.not-held", "C2", "Play a card from your hand.")


class Roll(Move, rule="C3", public=True, reads="Roll for a bonus"):
    """Rolls for a bonus."""

    die: kit.Outcome[kit.Die] = 0

    def resolve(self, table: Table) -> None:
        table.tell(f"{title(self.seat)} rolls {self.die}.")
        table.points.score(self.seat, int(self.die == 6), "bonus", "Rolled a 6")


class Dealing(Step[Table, Deal], tag="deal"):
    seat: str

    def ask(self, table: Table) -> Ask:
        return Ask(CHANCE, f"Deal {title(self.seat)} a hand.")

    def candidates(self, table: Table, seat: str) -> list[Deal]:
        return [Deal(CHANCE, self.seat)]


class Trick(Step[Table, Play], tag="trick"):
    def ask(self, table: Table) -> Ask | None:
        return Ask(table.seats, "Play a card.", sealed=True) if all(table.hand) else None

    def run(self, table: Table) -> None:
        most = max(table.points[seat] for seat in table.seats)
        table.finish([seat for seat in table.seats if table.points[seat] == most], "The hands are empty.")

    def reveal(self, table: Table, answers: Mapping[str, Play]) -> None:
        for seat, play in answers.items():
            table.hand[seat].give(play.card, to=table.played)
        best = max(answers.values(), key=lambda play: int(play.card))
        table.tell(f"{title(best.seat)} takes the trick with the {best.card}.")
        table.points.score(best.seat, 1, "trick", "Highest card")
        table.then(Gamble(best.seat), self)


class Gamble(Step[Table, Roll], tag="gamble"):
    seat: str

    def ask(self, table: Table) -> Ask:
        return Ask(self.seat, "Roll for a bonus, or not.", optional=True)


class Rules(kit.Game[Table]):
    id = "high-card"
    title = "High Card"
    seat_ids = ("north", "east", "south")
    seat_counts = range(2, 4)

    def set_up(self, table: Table) -> None:
        table.deck.fill()
        table.then(*map(Dealing, table.seats), Trick())


GAME = Rules()
