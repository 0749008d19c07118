"""Emissaries and the Vikings (O14)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from tablescribe.kit import CHANCE, Ask, Draw, Move, Objection, Outcome, Seat, Step, openly, title

from . import hidden
from .attack import Attack, AttackTowers, Raid, Siege
from .components import BLACK, ENVOYS, VIKING, VIKINGS, WHITE
from .elimination import Reckon
from .forces import force_objections
from .names import cards, counted
from .realm import TURN, Realm
from .words import Card, VikingCard


class Sending(Move, public=True):
    """Sends a Vassal or a Monk out of the Earldom."""

    card: Annotated[Card, "({})"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        return (cls(seat, face) for face in hidden.choices(table.hand[seat], ENVOYS))


class Emissary(Sending, rule="O14.1"):
    """Sends an Emissary to the Vikings."""

    def objections(self, table: Realm) -> Iterator[Objection]:
        if self.card not in ENVOYS:
            yield openly.illegal("emissary.unfit", "O14.1", "Only a Vassal or a Monk can be an Emissary.")
        yield from hidden.not_in_hand(table, self.seat, self.card)

    def resolve(self, table: Realm) -> None:
        hidden.play(table, self.seat, self.card, table.emissaries[self.seat])
        table.cubes[self.seat] += (cubes := table.box.emissary_cubes.of(self.card))
        sent = f"{title(self.seat)} sends {cards([self.card])} as Emissary"
        table.tell(f"{sent}, for {counted(cubes, 'cube')} in the bag.")

    def weight(self, table: Realm) -> float:
        return 1 if table.horde else 0.3


def advance_timer(table: Realm) -> None:
    """O14.2"""
    if table.horde:
        return
    if WHITE in table.timer:
        table.remove(table.timer, WHITE)
        table.tell("There was fighting last round, so the Viking timer stands still.")
        return
    table.add(table.timer, BLACK)
    table.tell(f"The Viking timer moves to {len(table.timer)} of {table.box.vikings.markers}.")
    if len(table.timer) >= table.box.vikings.markers:
        table.horde_arrived = table.round
        table.then(GrowHorde(arriving=True))


def set_timer(table: Realm, *faces: str) -> None:
    for marker in table.timer:
        table.remove(table.timer, marker)
    table.timer.add(*faces)


class Horde(Move, rule="O14.3", public=True, chance=True):
    """Deals cards to the horde."""

    drawn: Outcome[tuple[VikingCard, ...]] = ()

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        return hidden.table_draw_objections(table, VIKING, draws, self.drawn)


class GrowHorde(Step[Realm, Horde], tag="vikings.horde"):
    arriving: bool

    def _count(self, table: Realm) -> int:
        horde = table.box.vikings
        return horde.per_earl * len(table.living) + horde.extra if self.arriving else horde.growth

    def ask(self, table: Realm) -> Ask | None:
        if not self._count(table) or not hidden.can_draw(table, VIKING):
            return None
        prompt = f"Deal {counted(self._count(table), 'Viking card')} to the horde."
        return Ask(CHANCE, prompt, "O14.3" if self.arriving else "O14.4")

    def draws(self, table: Realm, move: Horde) -> list[Draw]:
        rule, key = ("O14.3", "vikings.extra") if self.arriving else ("O14.4", "vikings.growth")
        return hidden.table_draws(table, VIKING, self._count(table), rule, key)

    def resolve(self, table: Realm, move: Horde) -> None:
        if self.arriving:  # At a real table they may come before our timer says so.
            table.horde_arrived = table.round
        hidden.deal(table, VIKING, move.drawn, table.horde)
        news = "The Vikings arrive, with" if self.arriving else "The horde is joined by"
        table.tell(f"{news} {cards(move.drawn)}.")

    def omission(self, table: Realm) -> Objection:
        if self.arriving:
            return openly.illegal("horde.omitted", "O14.3", "The Vikings are due now.", key="vikings.markers")
        text = "The horde grows before it attacks."
        return openly.illegal("horde.omitted", "O14.4", text, key="vikings.growth")

    def decline(self, table: Realm, seat: str) -> None:
        table.tell("The Vikings do not come yet." if self.arriving else "The horde does not grow.")


class VikingTurn(Step[Realm], tag="vikings.turn"):
    def run(self, table: Realm) -> None:
        if table.horde:
            table.turn = VIKINGS
            table.begin(TURN, "The Vikings' turn")
            if table.horde_arrived != table.round:
                table.then(GrowHorde(arriving=False))
            table.then(DrawCube(), Withdraw(), Reckon())


class CubeDraw(Move, public=True, chance=True):
    earl: Outcome[Seat] = ""

    def draws(self, table: Realm) -> list[Draw]:
        bag = tuple(seat for seat in table.living for _ in range(table.cubes[seat]))
        return [Draw(self.rule, bag, 1, table.seats)]


class Cube(CubeDraw, rule="O14.5"):
    """Draws the cube that says who directs the horde."""

    def resolve(self, table: Realm) -> None:
        table.tell(f"{title(self.earl)}'s cube is drawn, so {title(self.earl)} directs the horde.")
        table.then(Direct(self.earl))


class DrawCube(Step[Realm, Cube], tag="vikings.cube"):
    def ask(self, table: Realm) -> Ask:
        return Ask(CHANCE, "Draw a cube to see who directs the Vikings.")


def _sent(table: Realm, move: Attack) -> list[str]:
    return [one for word in move.forces for one in (table.horde.faces if word == VIKINGS else [word])]


class Direct(Step[Realm, Attack], tag="vikings.direct"):
    seat: str

    def ask(self, table: Realm) -> Ask | None:
        ask = Ask(self.seat, "Send the Vikings against another Earl.", "O14.6")
        return ask if table.horde and Siege.aims(table, self.seat) else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Attack]:
        kinds: list[type[Attack]] = [Raid, Siege, AttackTowers]
        return (kind(seat, *aim, (VIKINGS,)) for kind in kinds for aim in kind.aims(table, seat))

    def objections(self, table: Realm, move: Attack) -> Iterator[Objection]:
        if move.defender == self.seat:
            text = "The Vikings must be sent against another Earl."
            yield openly.illegal("vikings.own", "O14.6", text, default=True)
            yield from move.misaimed(table)
        else:
            yield from list(table.not_a_rival(self.seat, move.defender, "O14.6")) or move.misaimed(table)
        if sorted(sent := _sent(table, move)) != sorted(table.horde.faces):
            text = "The whole horde attacks, and nothing else. Write `with vikings`."
            yield openly.illegal("vikings.forces", "O14.6", text, default=True)
            yield from force_objections(table, self.seat, tuple(sent))

    def resolve(self, table: Realm, move: Attack) -> None:
        move.launch(table, _sent(table, move))

    def weight(self, table: Realm, move: Attack) -> float:
        return 1


class Withdraw(Step[Realm], tag="vikings.withdraw"):
    def run(self, table: Realm) -> None:
        if not table.horde:  # O14.8
            set_timer(table)
            table.tell("The last Viking has fallen, and the timer starts again.")
