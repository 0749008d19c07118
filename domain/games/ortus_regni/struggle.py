"""The course of a plot (O9.4 to O9.10): Allies, the Political Struggle, and its cost."""

from collections.abc import Iterator
from typing import Self

from tablescribe.kit import Ask, Move, Objection, Side, Step, openly, title

from . import hidden
from .earldom import kill_lord
from .names import cards, place_name, short_id
from .realm import COMMITTED, CONTEST, LORD, TARGET, Placed, Realm
from .words import Card, Place

CONFLICT = "plot"
NOT_A_VASSAL = openly.illegal("struggle.not-a-vassal", "O9.6", "Only Vassal Lords take part in a Struggle.")


class Plot:
    """A Treachery or Intrigue in progress. The cards that it is aimed at are tagged until it fails."""

    def __init__(self, table: Realm) -> None:
        self.table = table
        self.card, self.aggressor, self.victim, self.zone = table.plot
        self.name = f"{title(self.aggressor)}'s {title(self.card)}"

    @property
    def sides(self) -> list[Side]:
        lords, losses = self.table.lords_committed, self.table.plot_losses
        return [Side(seat, (seat,), lords[seat], losses[seat]) for seat in (self.aggressor, self.victim)]

    def succeed(self, text: str, cards_lost: int) -> None:
        self.table.report(CONFLICT, self.aggressor, text)
        self.table.plot_result = text
        self.table.plot_losses[self.victim] += cards_lost


class Allies(Move, rule="O9.4", public=True):
    """Answers a plot with Allies."""

    def objections(self, table: Realm) -> Iterator[Objection]:
        return hidden.not_in_hand(table, self.seat, "allies")

    def resolve(self, table: Realm) -> None:
        hidden.spend(table, self.seat, "allies")
        table.report(CONFLICT, self.seat, f"{title(self.seat)} calls on Allies.")
        table.then(Struggle(attacking=True))


class OfferAllies(Step[Realm, Allies], tag="plot.allies"):
    """Always asked, so that being asked says nothing of the hand."""

    decline_weight = 0.1

    def ask(self, table: Realm) -> Ask:
        plot = Plot(table)
        return Ask(plot.victim, f"Answer {plot.name} with Allies, or let it happen.", optional=True)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{title(seat)} plays no Allies.")
        table.plot_succeeds = True


class Commit(Move, rule="O9.7", public=True):
    """Commits a Vassal Lord to a Struggle."""

    place: Place
    card: Card

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> list[Self]:
        free = (fief for fief, lord in table.lords(seat, "vassal") if COMMITTED not in lord.tags)
        return [cls(seat, short_id(fief, seat), "vassal") for fief in free]

    def named(self, table: Realm) -> list[Placed]:
        zone = table.place(self.seat, self.place)
        free = (card for card in table.pieces(zone) if card.face == self.card and COMMITTED not in card.tags)
        is_post = zone in table.posts(self.seat)
        return [Placed(zone, card) for card in free if LORD in card.tags or not is_post]

    def objections(self, table: Realm) -> Iterator[Objection]:
        yield from table.variant_objections(self)
        if self.card != "vassal":
            yield NOT_A_VASSAL
        if not self.named(table):
            is_spent = table.place(self.seat, self.place) in dict(table.tagged(COMMITTED))
            text = f"{title(self.seat)} has no uncommitted {title(self.card)} in {self.place}."
            yield openly.impossible("struggle.no-such-lord", "O9.7" if is_spent else "O9.6", text)


class Struggle(Step[Realm, Commit], tag="plot.struggle"):
    attacking: bool
    decline_weight = 0.3

    def _seat(self, table: Realm) -> str:
        return Plot(table).aggressor if self.attacking else Plot(table).victim

    def ask(self, table: Realm) -> Ask | None:
        seat, prompt = self._seat(table), "Commit a Vassal Lord to the Struggle, or yield."
        if not any(table.tagged(COMMITTED)):
            prompt = "Commit a Vassal Lord to open a Political Struggle, or let the plot fail."
        return Ask(seat, prompt, optional=True) if Commit.candidates(table, seat) else None

    def resolve(self, table: Realm, move: Commit) -> None:
        zone, card = move.named(table)[0]
        table.tag(zone, card, COMMITTED)
        table.lords_committed[move.seat] += 1
        text = f"{title(move.seat)} commits the {title(card.face)} of {place_name(zone)}."
        table.report(CONFLICT, move.seat, text, amount=1)
        table.then(Struggle(not self.attacking))

    def run(self, table: Realm) -> None:
        self._lose(table, self._seat(table), "has no Vassal Lord left to commit")

    def decline(self, table: Realm, seat: str) -> None:
        self._lose(table, seat, "yields")

    def _lose(self, table: Realm, seat: str, why: str) -> None:
        if any(table.tagged(COMMITTED)):
            table.report(CONFLICT, seat, f"{title(seat)} {why}, and loses the Struggle.")
            table.struggle_loser = seat
        if self.attacking:
            table.clear_tags(TARGET)
        else:
            table.plot_succeeds = True


class EndPlot(Step[Realm], tag="plot.end"):
    def run(self, table: Realm) -> None:
        plot, succeeded = Plot(table), table.plot_succeeds
        if not (text := table.plot_result):
            text = f"{plot.name} {'finds nothing' if succeeded else 'is foiled'}."
            table.tell(text)
        if table.struggle_loser:
            _discard_committed(table, table.struggle_loser)
        table.clear_tags(TARGET, COMMITTED)
        outcome, winner = ("succeeded", plot.aggressor) if succeeded else ("foiled", plot.victim)
        table.settle_conflict(CONFLICT, outcome, (winner,), text, *plot.sides)
        table.take_stock(plot.card, plot.name)
        table.this_plot.clear()
        table.begin(CONTEST)


def _discard_committed(table: Realm, loser: str) -> None:
    # O9.8
    own = (*table.fiefs[loser], *map(str, table.variant_places(loser).values()))
    if lost := [placed for placed in table.tagged(COMMITTED) if placed.zone in own]:
        text = f"The Struggle costs {title(loser)} {cards(card.face for _, card in lost)}."
        table.report(CONFLICT, loser, text)
        table.plot_losses[loser] += len(lost)
    for zone, card in lost:
        if LORD in card.tags:
            kill_lord(table, loser, zone, table.box.fief_falls.struggle, "struggle")
        else:
            table.discard(zone, card)
