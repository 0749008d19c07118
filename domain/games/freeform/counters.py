"""Lines about points, counters and dice (F1, F2)."""

import re
from typing import Annotated, ClassVar

from tablescribe.kit import EVERYONE, Amount, Draw, Move, Outcome, Text, Word, figure, listed

from .conflicts import report
from .notebook import LABEL, NAME, POINTS, Notebook

Number = Annotated[str, Word("NUMBER", re.compile("[0-9]{1,9}"))]


class Score(Move, rule="F1", public=True, weight=0.3):
    """Points, which may be negative or have decimals, and what for."""

    amount: Amount
    text: Text = ""

    def resolve(self, table: Notebook) -> None:
        table.points.write(self.seat, self.amount, "play", self.text or "Scored")
        change = f"loses {figure(-self.amount)}" if self.amount < 0 else f"scores {figure(self.amount)}"
        table.tell(f"{table.who(self.seat)} {change}" + (f": {self.text}" if self.text else "."))


class Gain(Move, rule="F2", public=True):
    """Adds to one of this seat's counters."""

    counter: Annotated[str, Word("COUNTER", LABEL)]
    number: Number
    sign: ClassVar[int] = 1

    def resolve(self, table: Notebook) -> None:
        name, seat, amount = self.counter, self.seat, self.sign * int(self.number)
        if name == POINTS:
            Score(seat, amount).resolve(table)
            return
        is_new = seat not in table.state.counters.get(name, {})
        table.set_count(name, seat, table.count(name, seat) + amount, EVERYONE if is_new else None)
        table.tell(f"{table.who(seat)} {self.verb}s {self.number} {name}.")


class Spend(Gain, rule="F2"):
    """Takes from one of this seat's counters."""

    sign = -1


class Screen(Move, rule="F2", public=True):
    """Hides a counter's total. Its changes stay public."""

    counter: Annotated[str, Word("SCREENED", re.compile(rf"(?!{POINTS}$){NAME}"))]

    def resolve(self, table: Notebook) -> None:
        table.set_count(self.counter, self.seat, table.count(self.counter, self.seat), (self.seat,))
        table.tell(f"{table.who(self.seat)} keeps {self.counter} behind a screen.")


class Roll(Move, rule="F1", public=True):
    """Rolls dice, written as `2d6` or `d20`."""

    dice: Annotated[str, Word("DICE", re.compile("([1-9][0-9]?)?d([2-9]|[1-9][0-9]|100)"))]
    faces: Outcome[tuple[Number, ...]] = ()

    def draws(self, table: Notebook) -> list[Draw]:
        count, _, sides = self.dice.partition("d")
        return [Draw.dice("F1", int(count or 1), int(sides))]

    def resolve(self, table: Notebook) -> None:
        rolled = tuple(map(int, self.faces))
        total = f", making {sum(rolled)}" if len(rolled) > 1 else ""
        report(table, self.seat, f"{table.who(self.seat)} rolls {listed(self.faces)}{total}.", rolled)
