"""Drawing Earl cards: at the end of a turn (O3.6) and at a Banquet (O10)."""

from collections.abc import Iterator

from tablescribe.kit import Action, Draw, Objection, title

from . import hidden
from .elimination import depart
from .names import counted
from .realm import Realm, RealmStep, broken, impossible


class _Drawing(RealmStep, frozen=True):
    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        return hidden.earl_draw_objections(table, action.seat, self.draws(table, action)[0], action.outcome)

    def draw(self, table: Realm, action: Action, sentence: str) -> None:
        hidden.draw_to_hand(table, action.seat, action.outcome)
        hidden.veil_outcome(table, action, action.seat)
        hidden.tell_privately(table, (action.seat,), sentence, action.outcome, "card")


class EndTurn(_Drawing, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, "end")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return [
            hidden.earl_draw(table, action.seat, 1, "O3.6" if table.pile(action.seat, "deck") else "O15.2")
        ]

    def resolve(self, table: Realm, action: Action) -> None:
        if table.pile(action.seat, "deck"):
            self.draw(table, action, f"{title(action.seat)} draws {{}} and ends the turn.")
        else:
            depart(table, action.seat, "must draw from an empty deck")


class Banquet(_Drawing, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, "banquet")

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        yield from self.right_to_hold(table, action)
        if table.box.banquet.short_deck == "refused" and _is_short(table, action.seat):
            text = f"A Banquet needs {counted(table.box.banquet.cards, 'card')} left in the deck."
            yield broken("banquet.short-deck", "O10.2", text, key="banquet.short_deck")

    def right_to_hold(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.args:
            text = f"`{action.seat} banquet {action.args[0]}` belongs to a variant that is not being played."
            yield impossible("turn.no-such-action", "O3.2", text)
        else:
            yield from hidden.not_in_hand(table, action.seat, "banquet")

    def pay(self, table: Realm, action: Action) -> str:
        """Spends what the Banquet costs, and gives the words for it."""
        hidden.spend(table, action.seat, "banquet")
        return "a Banquet"

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return [hidden.earl_draw(table, action.seat, table.box.banquet.cards, "O10.1")]

    def resolve(self, table: Realm, action: Action) -> None:
        is_fatal = table.box.banquet.short_deck == "fatal" and _is_short(table, action.seat)
        self.draw(table, action, f"{title(action.seat)} holds {self.pay(table, action)} and draws {{}}.")
        if is_fatal:
            depart(table, action.seat, "runs out of cards at the Banquet")

    def weight(self, table: Realm, action: Action) -> float:
        has_room = len(table.pile(action.seat, "deck")) > 6 and len(table.pile(action.seat, "hand")) < 5
        return 2 if has_room else 0.01


def _is_short(table: Realm, seat: str) -> bool:
    return len(table.pile(seat, "deck")) < table.box.banquet.cards
