"""The course of a plot (O9.4 to O9.10): Allies, the Political Struggle, and its cost."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from tablescribe.kit import DONE, Action, Beat, Objection, Question, Side, title

from . import hidden
from .earldom import kill_lord
from .names import cards, place_name, short_id
from .realm import COMMITTED, CONTEST, LORD, TARGET, Placed, Realm, RealmStep, broken, impossible

CONFLICT = "plot"


class Plot(NamedTuple):
    """A Treachery or Intrigue in progress. The cards that it is aimed at are tagged until it fails."""

    card: str
    aggressor: str
    victim: str
    zone: str

    @classmethod
    def of(cls, table: Realm) -> Self:
        return cls(*table.words("plot"))

    def report(self, table: Realm, seat: str, text: str, amount: int = 0) -> None:
        table.tell(text)
        table.advance_conflict(CONFLICT, Beat(seat, text, amount=amount))

    def succeed(self, table: Realm, text: str, cards_lost: int) -> None:
        self.report(table, self.aggressor, text)
        table.show("plot.result", text)
        _add(table, f"plot.{self.victim}-losses", cards_lost)


def _add(table: Realm, key: str, amount: int) -> None:
    table.show(key, table.number(key) + amount)


def begin(table: Realm, plot: Plot, target: str, effect: RealmStep) -> None:
    table.show("plot", tuple(plot))
    table.begin(CONTEST, f"{title(plot.card)} against {title(plot.victim)}")
    sides = (Side(seat, (seat,)) for seat in (plot.aggressor, plot.victim))
    table.open_conflict(CONFLICT, plot.card, plot.zone, *sides)
    plot.report(table, plot.aggressor, f"{title(plot.aggressor)} plays {title(plot.card)} on {target}.")
    table.then(OfferAllies(), effect, EndPlot())


class OfferAllies(RealmStep, frozen=True, tag="plot.allies"):
    """Always asked, so that being asked says nothing of the hand."""

    def ask(self, table: Realm) -> Question:
        plot = Plot.of(table)
        prompt = f"Answer {title(plot.aggressor)}'s {title(plot.card)} with Allies, or let it happen."
        return Question((plot.victim,), ("allies",), prompt, "O9.4", optional=True)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, "allies")

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        return hidden.not_in_hand(table, action.seat, "allies")

    def resolve(self, table: Realm, action: Action) -> None:
        hidden.spend(table, action.seat, "allies")
        Plot.of(table).report(table, action.seat, f"{title(action.seat)} calls on Allies.")
        table.then(Struggle(attacking=True))

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{title(seat)} plays no Allies.")
        table.show("plot.succeeds", True)

    def weight(self, table: Realm, action: Action) -> float:
        return 0.1 if action.verb == DONE else 1


class Struggle(RealmStep, frozen=True, tag="plot.struggle"):
    attacking: bool

    def _seat(self, table: Realm) -> str:
        return Plot.of(table).aggressor if self.attacking else Plot.of(table).victim

    def _free_vassals(self, table: Realm) -> list[Placed]:
        return [lord for lord in table.lords(self._seat(table), "vassal") if COMMITTED not in lord.card.tags]

    def ask(self, table: Realm) -> Question | None:
        prompt = "Commit a Vassal Lord to the Struggle, or yield."
        if not any(table.tagged(COMMITTED)):
            prompt = "Commit a Vassal Lord to open a Political Struggle, or let the plot fail."
        question = Question((self._seat(table),), ("commit",), prompt, "O9.7", optional=True)
        return question if self._free_vassals(table) else None

    def run(self, table: Realm) -> None:
        self._lose(table, "has no Vassal Lord left to commit")

    def decline(self, table: Realm, seat: str) -> None:
        self._lose(table, "yields")

    def _lose(self, table: Realm, why: str) -> None:
        plot, seat = Plot.of(table), self._seat(table)
        if any(table.tagged(COMMITTED)):
            plot.report(table, seat, f"{title(seat)} {why}, and loses the Struggle.")
            table.show("plot.loser", seat)
        if self.attacking:
            table.clear_tags(TARGET)
        else:
            table.show("plot.succeeds", True)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (
            Action(seat, "commit", (short_id(fief, seat), "vassal")) for fief, _ in self._free_vassals(table)
        )

    def _named(self, table: Realm, action: Action) -> Placed | None:
        zone = table.place(action.seat, action.args[0]) or ""
        free = (
            card for card in table.pieces(zone) if card.face == action.args[1] and COMMITTED not in card.tags
        )
        return next(
            (
                Placed(zone, card)
                for card in free
                if LORD in card.tags or zone not in table.posts(action.seat)
            ),
            None,
        )

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        yield from table.variant.objections(table, action)
        place, face = action.args
        if face != "vassal":
            yield broken("struggle.not-a-vassal", "O9.6", "Only Vassal Lords take part in a Struggle.")
        if not self._named(table, action):
            is_spent = table.place(action.seat, place) in dict(table.tagged(COMMITTED))
            text = f"{title(action.seat)} has no uncommitted {title(face)} in {place}."
            yield impossible("struggle.no-such-lord", "O9.7" if is_spent else "O9.6", text)

    def resolve(self, table: Realm, action: Action) -> None:
        named = self._named(table, action)
        assert named is not None
        table.tag(*named, COMMITTED)
        _add(table, f"plot.{action.seat}-committed", 1)
        text = f"{title(action.seat)} commits the {title(named.card.face)} of {place_name(named.zone)}."
        Plot.of(table).report(table, action.seat, text, amount=1)
        table.then(Struggle(not self.attacking))

    def weight(self, table: Realm, action: Action) -> float:
        return 0.3 if action.verb == DONE else 1


class EndPlot(RealmStep, frozen=True, tag="plot.end"):
    def run(self, table: Realm) -> None:
        plot, succeeded = Plot.of(table), bool(table.value("plot.succeeds"))
        text = table.word("plot.result")
        if not text:
            fate = "finds nothing" if succeeded else "is foiled"
            text = f"{title(plot.aggressor)}'s {title(plot.card)} {fate}."
            table.tell(text)
        if loser := table.word("plot.loser"):
            _discard_committed(table, plot, loser)
        table.clear_tags(TARGET, COMMITTED)
        sides = (
            Side(seat, (seat,), table.number(f"plot.{seat}-committed"), table.number(f"plot.{seat}-losses"))
            for seat in (plot.aggressor, plot.victim)
        )
        outcome, winner = ("succeeded", plot.aggressor) if succeeded else ("foiled", plot.victim)
        table.settle_conflict(CONFLICT, outcome, (winner,), text, *sides)
        table.variant.take_stock(table, plot.card, f"{title(plot.aggressor)}'s {title(plot.card)}")
        table.drop_values("plot")
        table.begin(CONTEST)


def _discard_committed(table: Realm, plot: Plot, loser: str) -> None:
    # O9.8
    own = (*table.fiefs(loser), *table.variant_places(loser).values())
    lost = [placed for placed in table.tagged(COMMITTED) if placed.zone in own]
    if lost:
        plot.report(
            table, loser, f"The Struggle costs {title(loser)} {cards(card.face for _, card in lost)}."
        )
        _add(table, f"plot.{loser}-losses", len(lost))
    for zone, card in lost:
        if LORD in card.tags:
            kill_lord(table, loser, zone, table.box.fief_falls.struggle, "struggle")
        else:
            table.discard(zone, card)
