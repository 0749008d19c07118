"""High Card: the smallest game with a secret deal, a sealed choice, an optional move and a die."""

from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.game import Game
from tablescribe.domain.kit.grammar import Verb
from tablescribe.domain.kit.steps import Step
from tablescribe.domain.kit.unknowns import named, unaccounted
from tablescribe.domain.table.actions import CHANCE, UNKNOWN, Action, Objection, Question
from tablescribe.domain.table.chance import Draw
from tablescribe.domain.table.position import EVERYONE, Piece
from tablescribe.domain.wording import title


class Deck(Struct, forbid_unknown_fields=True):
    ranks: Annotated[int, Meta(ge=9, le=99)]
    hand: Annotated[int, Meta(ge=1, le=3)]


class Box(Struct, forbid_unknown_fields=True):
    deck: Deck

    @property
    def faces(self):
        return tuple(str(rank) for rank in range(1, self.deck.ranks + 1))


class Cards(Draft[Box]):
    def hand(self, seat):
        return self.pieces(f"{seat}-hand")

    def unseen(self):
        everywhere = (card for zone in self.state.zones.values() for card in zone)
        return unaccounted(dict.fromkeys(self.box.faces, 1), everywhere)


class CardStep(Step[Cards], frozen=True):
    pass


class Deal(CardStep, frozen=True, tag="deal"):
    seat: str

    def ask(self, table):
        return Question((CHANCE,), ("deal",), f"Deal {title(self.seat)} a hand.", "C1")

    def candidates(self, table, seat):
        yield Action(CHANCE, "deal", (self.seat,))

    def draws(self, table, action):
        return [Draw("C1", table.unseen(), table.box.deck.hand, table.box.faces, hidden=True)]

    def resolve(self, table, action):
        for face in action.outcome:
            table.move(Piece("card"), "deck", f"{self.seat}-hand", Piece("card", face, seen_by=(self.seat,)))
        table.veil(action, (self.seat,), action.args, [UNKNOWN] * len(action.outcome))
        who, cards = title(self.seat), " and ".join(action.outcome)
        table.confide((self.seat,), f"{who} is dealt {cards}.", f"{who} is dealt a hand.")


class Trick(CardStep, frozen=True, tag="trick"):
    def ask(self, table):
        if table.hand(table.seats[0]):
            return Question(table.seats, ("play",), "Play a card.", "C2", sealed=True)
        return None

    def run(self, table):
        points = {seat: table.count("points", seat) for seat in table.seats}
        table.finish(
            [seat for seat in points if points[seat] == max(points.values())], "The hands are empty."
        )

    def candidates(self, table, seat):
        return (Action(seat, "play", (face,)) for face in table.box.faces)

    def objections(self, table, action):
        if not named(table.hand(action.seat), action.args[0], table.unseen()):
            yield Objection("play.not-held", "C2", "Play a card from your hand.", impossible=True)

    def reveal(self, table, answers):
        for seat, answer in answers.items():
            card = named(table.hand(seat), answer.args[0], answer.args)
            table.move(card, f"{seat}-hand", "played", Piece("card", answer.args[0], seen_by=EVERYONE))
        winner = max(answers, key=lambda seat: int(answers[seat].args[0]))
        table.tell(f"{title(winner)} takes the trick with the {answers[winner].args[0]}.")
        table.score("points", winner, 1, "trick", "Highest card")
        table.then(Gamble(winner), self)


class Gamble(CardStep, frozen=True, tag="gamble"):
    seat: str

    def ask(self, table):
        return Question((self.seat,), ("roll",), "Roll for a bonus, or not.", "C3", optional=True)

    def candidates(self, table, seat):
        yield Action(seat, "roll")

    def draws(self, table, action):
        return [Draw.dice("C3", 1)]

    def resolve(self, table, action):
        table.tell(f"{title(self.seat)} rolls {action.outcome[0]}.")
        table.score("points", self.seat, int(action.outcome == ("6",)), "bonus", "Rolled a 6")


class HighCard(Game[Box, Cards]):
    id = "high-card"
    title = "High Card"
    seat_ids = ("north", "east", "south")
    seat_counts = range(2, 4)
    verbs = (
        Verb("deal", "SEAT CARD|?...", "C1", "Deals a hand.", chance=True),
        Verb("play", "CARD", "C2", "Plays a card face down."),
        Verb("roll", "= DIE", "C3", "Rolls for a bonus.", public=True),
    )
    box_type = Box
    table_type = Cards
    base_step = CardStep

    def vocabulary(self, box, seats):
        return {"CARD": box.faces, "DIE": ("1", "2", "3", "4", "5", "6")}

    def tracks(self, options):
        return ("points",)

    def set_up(self, table):
        table.add("deck", *[Piece("card")] * table.box.deck.ranks)
        table.then(*map(Deal, table.seats), Trick())

    def zone(self, table, name):
        zones = ("deck", "played", *(f"{seat}-hand" for seat in table.seats))
        return [card.face for card in table.pieces(name)] if name in zones else None


GAME = HighCard()
