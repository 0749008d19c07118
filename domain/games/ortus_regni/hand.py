"""Drawing Earl cards: at the end of a turn (O3.6) and at a Banquet (O10)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from tablescribe.kit import Draw, Move, Objection, Outcome, Unknown, openly, title

from . import hidden
from .components import PALACE
from .elimination import depart
from .names import counted
from .realm import Realm
from .words import Card


class Drawing(Move):
    drawn: Outcome[tuple[Card | Unknown, ...]] = ()

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        return hidden.earl_draw_objections(table, self.seat, draws[0], self.drawn)

    def take(self, table: Realm, doing: str) -> None:
        hidden.draw_to_hand(table, self.seat, self.drawn, f"{title(self.seat)} {doing}.")
        table.veil((self.seat,), replace(self, drawn=hidden.blanks(self.drawn)))


class End(Drawing, rule="O3.6", reads="End turn"):
    """Ends the turn with a draw. With an empty deck, the Earl is out."""

    def draws(self, table: Realm) -> list[Draw]:
        return hidden.earl_draws(table, self.seat, 1, "O3.6" if table.deck[self.seat] else "O15.2")

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        if not self.drawn and len(table.deck[self.seat]) == 1 and PALACE in draws[0].faces:
            text = (
                f"With the Palace shuffled in, {title(self.seat)} has one more card to draw. If it left the"
            )
            text += " game at your table, write `edition: palace.discarded = false`."
            yield openly.illegal("chance.count", "O3.10", text, key="palace.discarded")
        else:
            yield from super().outcome_objections(table, draws)

    def resolve(self, table: Realm) -> None:
        if self.drawn:
            self.take(table, "draws {} and ends the turn")
        else:
            depart(table, self.seat, "must draw from an empty deck")


class Banquet(Drawing, rule="O10.1"):
    """Plays a Banquet card; or, with `winchester`, Banquets without one as the city's controller."""

    city: Annotated[Literal["winchester"] | None, "in {}"] = None

    def objections(self, table: Realm) -> Iterator[Objection]:
        if not self.city:
            yield from hidden.not_in_hand(table, self.seat, "banquet")
        elif self.city != table.variant:
            text = f"`{self.seat} banquet {self.city}` belongs to a variant that is not being played."
            yield openly.impossible("turn.no-such-action", "O3.2", text)
        yield from table.variant_objections(self)
        if table.box.banquet.short_deck == "refused" and self._is_short(table):
            text = f"A Banquet needs {counted(table.box.banquet.cards, 'card')} left in the deck."
            yield openly.illegal("banquet.short-deck", "O10.2", text, key="banquet.short_deck")

    def draws(self, table: Realm) -> list[Draw]:
        return hidden.earl_draws(table, self.seat, table.box.banquet.cards, "O10.1")

    def resolve(self, table: Realm) -> None:
        is_fatal = table.box.banquet.short_deck == "fatal" and self._is_short(table)
        if not self.city:
            hidden.spend(table, self.seat, "banquet")
        self.take(table, f"holds a Banquet{f' in {title(self.city)}' if self.city else ''} and draws {{}}")
        if is_fatal:
            depart(table, self.seat, "runs out of cards at the Banquet")

    def weight(self, table: Realm) -> float:
        return 2 if len(table.deck[self.seat]) > 6 and len(table.hand[self.seat]) < 5 else 0.01

    def _is_short(self, table: Realm) -> bool:
        return len(table.deck[self.seat]) < table.box.banquet.cards
