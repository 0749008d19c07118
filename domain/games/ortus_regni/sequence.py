"""The order of play (O2.4, O3): rounds, turns, and what a turn may hold."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from tablescribe.kit import Ask, Form, Objection, Step, openly, title

from . import joust, vikings
from .armies import Garrison, Recruit
from .attack import AttackTowers, Raid, Siege
from .banners import Bequeath, Claim
from .church import Monastery
from .components import VIKINGS
from .earldom import Castle, Cathedral, Church, Land, Lord, MarketTown, Mercenary, Palace, Tower
from .elimination import Concede, Reckon, let_resigners_go
from .hand import Banquet, End
from .politics import Intrigue, Treachery
from .realm import ROUND, TURN, Realm, VariantAction

Building = Castle | Land | MarketTown | Church | Cathedral | Lord | Mercenary | Recruit
Feuding = Raid | Siege | AttackTowers | Treachery | Intrigue
Action = Building | Feuding | Banquet | Claim | Bequeath | joust.Joust | Monastery | vikings.Emissary
Free = Tower | Garrison
Last = End | Concede
Line = Action | Palace | VariantAction | Free | Last
_ACTIONS, _OTHERS = get_args(Action), get_args(Free | Last)


def _actions(table: Realm) -> tuple[Any, ...]:
    return (*_ACTIONS, *([Palace] if table.box.palace.discarded else []), *table.variant_actions())


class NewRound(Step[Realm], tag="round"):
    def run(self, table: Realm) -> None:
        begin_round(table, table.round + 1)
        vikings.advance_timer(table)
        table.then(NextTurn())


def begin_round(table: Realm, number: int) -> None:
    table.round = number
    table.begin(ROUND, f"Round {number}")


class NextTurn(Step[Realm], tag="turn.next"):
    after: str = ""

    def run(self, table: Realm) -> None:
        clear_away(table)
        order = table.clockwise_from(table.starter)
        to_come = order[order.index(self.after) + 1 :] if self.after else order
        begin_turn(table, next((seat for seat in to_come if seat in table.living), VIKINGS))


def begin_turn(table: Realm, whose: str) -> None:
    if whose == VIKINGS:
        table.then(vikings.VikingTurn(), NewRound())
    else:
        table.turn = whose
        table.begin(TURN, f"{title(whose)}'s turn")
        table.then(Turn(whose))


def clear_away(table: Realm) -> None:
    """Puts away what lay open for the rest of a turn: Joust cards, and a hand shown to a Monastery."""
    joust.gather(table)
    for seat in table.living:
        table.show(table.hand[seat], (seat,))


class Turn(Step[Realm, Line], tag="turn"):
    seat: str
    acted: bool = False

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"{'Place' if self.acted else 'Take an Action, place'} Towers or Garrisons, or end the turn."
        moves = (*_actions(table), *_OTHERS)
        is_in = self.seat in table.living and self.seat not in table.resigning
        return Ask(self.seat, prompt, "O3.1", moves=moves) if is_in else None

    def run(self, table: Realm) -> None:
        table.then(*([Reckon()] if table.resigning else []), NextTurn(self.seat))

    def candidates(self, table: Realm, seat: str) -> Iterator[Line | Form[Line]]:
        for move in _OTHERS if self.acted else (*_actions(table), *_OTHERS):
            yield from move.candidates(table, seat)

    def objections(self, table: Realm, move: Line) -> Iterator[Objection]:
        if self.acted and not isinstance(move, Free | Last):
            text = "has had this turn's Action. Place Towers or Garrisons, or end the turn."
            yield openly.illegal("turn.second-action", "O3.1", f"{title(self.seat)} {text}")
        yield from move.objections(table)

    def resolve(self, table: Realm, move: Line) -> None:
        move.resolve(table)
        if isinstance(move, Free):
            table.then(self)
        else:
            table.then(Reckon(), NextTurn(self.seat) if isinstance(move, Last) else Turn(self.seat, True))

    def weight(self, table: Realm, move: Line) -> float:
        return 0.15 if isinstance(move, End) and not self.acted else move.weight(table)


def go_on_without(table: Realm, seats: Sequence[str]) -> bool:
    """As conceding (O15.3), in anyone's turn. In the middle of an Action, it waits for the Action's end."""
    if len(set(table.living) - {*table.resigning, *seats}) < 2:
        let_resigners_go(table)
        return False
    table.resigning = tuple(dict.fromkeys((*table.resigning, *seats)))
    if table.waits_on(Turn):
        table.then(Reckon())
    else:
        table.tell(f"{title(seats[0])} resigns, and leaves once the next Action is over.")
    return True
