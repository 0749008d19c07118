"""The order of play (O2.4, O3): rounds, turns, and what a turn may hold."""

from collections.abc import Iterable, Iterator, Sequence

from tablescribe.kit import Action, Draw, Form, Objection, Question, title

from . import armies, attack, banners, church, earldom, hand, joust, politics, vikings
from .components import PROPERTIES
from .elimination import Concede, Reckon
from .realm import ROUND, TURN, Realm, RealmStep, broken

ACTIONS: dict[str, RealmStep] = {
    "castle": earldom.PlaceCastle(),
    **{face: earldom.AttachProperty(face) for face in PROPERTIES},
    "lord": earldom.SeatLord(),
    "mercenary": earldom.PlaceMercenary(),
    "recruit": armies.Recruit(),
    **{aim: attack.Attack(aim) for aim in attack.AIMS},
    "treachery": politics.Treachery(),
    "intrigue": politics.Intrigue(),
    "banquet": hand.Banquet(),
    "claim": banners.Claim(),
    "bequeath": banners.Bequeath(),
    "joust": joust.CallJoust(),
    "monastery": church.UseMonastery(),
    "emissary": vikings.SendEmissary(),
}
FREE: dict[str, RealmStep] = {"tower": earldom.LayTowers(), "garrison": armies.Garrison()}
LAST: dict[str, RealmStep] = {"end": hand.EndTurn(), "concede": Concede()}


class NewRound(RealmStep, frozen=True, tag="round"):
    def run(self, table: Realm) -> None:
        begin_round(table, table.number("round") + 1)
        vikings.advance_timer(table)
        table.then(NextTurn())


def begin_round(table: Realm, number: int) -> None:
    table.show("round", number)
    table.begin(ROUND, f"Round {number}")


class NextTurn(RealmStep, frozen=True, tag="turn.next"):
    after: str = ""

    def run(self, table: Realm) -> None:
        clear_away(table)
        order = table.clockwise_from(table.word("starter"))
        to_come = order[order.index(self.after) + 1 :] if self.after else order
        if seat := next((seat for seat in to_come if seat in table.living), None):
            begin_turn(table, seat)
        else:
            table.then(vikings.VikingTurn(), NewRound())


def begin_turn(table: Realm, seat: str) -> None:
    table.show("turn", seat)
    table.begin(TURN, f"{title(seat)}'s turn")
    table.then(Turn(seat))


def clear_away(table: Realm) -> None:
    """Puts away what lay open for the rest of a turn: Joust cards, and a hand shown to a Monastery."""
    joust.gather(table)
    for seat in table.living:
        table.hide(seat, "hand")


class Turn(RealmStep, frozen=True, tag="turn"):
    seat: str
    acted: bool = False

    def ask(self, table: Realm) -> Question | None:
        if self.seat not in table.living:
            return None
        prompt = "Take an Action, place Towers or Garrisons, or end the turn."
        if self.acted:
            prompt = "Place Towers or Garrisons, or end the turn."
        return Question((self.seat,), tuple(_verbs(table)), prompt, "O3.1")

    def run(self, table: Realm) -> None:
        table.then(NextTurn(self.seat))

    def candidates(self, table: Realm, seat: str) -> Iterator[Action | Form]:
        for move in (FREE | LAST if self.acted else _verbs(table)).values():
            yield from move.candidates(table, seat)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if self.acted and action.verb not in FREE | LAST:
            text = (
                f"{title(self.seat)} has had this turn's Action. Place Towers or Garrisons, or end the turn."
            )
            yield broken("turn.second-action", "O3.1", text)
        yield from _verbs(table)[action.verb].objections(table, action)

    def draws(self, table: Realm, action: Action) -> Sequence[Draw]:
        return _verbs(table)[action.verb].draws(table, action)

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterable[Objection]:
        return _verbs(table)[action.verb].outcome_objections(table, action, rule)

    def resolve(self, table: Realm, action: Action) -> None:
        _verbs(table)[action.verb].resolve(table, action)
        if action.verb in FREE:
            table.then(self)
        else:
            table.then(Reckon(), NextTurn(self.seat) if action.verb in LAST else Turn(self.seat, acted=True))

    def weight(self, table: Realm, action: Action) -> float:
        if action.verb == "end" and not self.acted:
            return 0.15
        return _verbs(table)[action.verb].weight(table, action)


def _verbs(table: Realm) -> dict[str, RealmStep]:
    return {**ACTIONS, **table.variant.actions, **FREE, **LAST}
