"""What a table sees of its screens, for a record that has lost count behind one. No other is asked."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Annotated, Literal

from tablescribe.kit import Ask, Move, Seat, Step

from .goods import GOLD, SCREENED
from .realm import PLENTY, Count, Realm, Words


class Most(Move, rule="L4.7", public=True, aside=True):
    """Has the most for a law, level with any others named. It is asked only if a count is unknown."""

    kind: Literal["gold", "squires"]
    level_with: Annotated[tuple[Seat, ...], "with {}"] = ()

    def resolve(self, table: Realm) -> None:
        table.richest[self.kind] = (self.seat, *self.level_with)


def richest(table: Realm, kind: str) -> Words:
    if not all(table.state.knows(kind, seat) for seat in table.seats):
        return table.richest[kind]
    most = max(table.count(kind, seat) for seat in table.seats)
    return tuple(seat for seat in table.seats if table.count(kind, seat) == most)


class Compare(Step[Realm, Most], tag="screens.compare"):
    kind: str

    def ask(self, table: Realm) -> Ask | None:
        return None if richest(table, self.kind) else Ask(table.seats, f"Who has the most {self.kind}?")

    def run(self, table: Realm) -> None:
        counts, (first, *others) = (
            table.gold if self.kind == GOLD else table.squires,
            richest(table, self.kind),
        )
        if any(map(counts.was_set, table.seats)):
            table.aside(self._line(first, tuple(others)))

    def candidates(self, table: Realm, seat: str) -> Iterator[Most]:
        others = [one for one in table.seats if one != seat]
        return (
            self._line(seat, tie) for size in range(len(table.seats)) for tie in combinations(others, size)
        )

    def is_answer(self, table: Realm, move: Most) -> bool:
        return move.kind == self.kind

    def _line(self, seat: str, level_with: Words) -> Most:
        return Most(seat, "gold" if self.kind == GOLD else "squires", level_with)


class Screen(Move, rule="L9.3", public=True, aside=True):
    """Lifts its screen at the end, with so much gold and so many squires. It is asked likewise."""

    gold: Annotated[Count, "# gold"]
    squires: Annotated[Count, "and # squire(s)"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator["Screen"]:
        return (Screen(seat, *counts) for counts in product(range(PLENTY + 1), repeat=2))

    def resolve(self, table: Realm) -> None:
        table.screen[self.seat] = (str(self.gold), str(self.squires))


class LiftScreens(Step[Realm, Screen], tag="screens.lift"):
    """They break the ties of final scoring."""

    def ask(self, table: Realm) -> Ask | None:
        unknown = [seat for seat in table.seats if not all(table.state.knows(one, seat) for one in SCREENED)]
        seats = [seat for seat in unknown if not table.screen[seat]]
        return (
            Ask(seats, "Lift the screens: how much gold, and how many squires?", optional=True)
            if seats
            else None
        )

    def resolve(self, table: Realm, move: Screen) -> None:
        move.resolve(table)
        table.then(self)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell("A screen went unrecorded, so ties are broken by the least that it can have hidden.")
        self.run(table)

    def run(self, table: Realm) -> None:
        for seat in table.seats:
            for counts, shown in zip((table.gold, table.squires), table.screen[seat], strict=False):
                if not counts.is_known(seat):
                    counts.correct(seat, int(shown))
            if table.gold.was_set(seat) or table.squires.was_set(seat):
                table.aside(Screen(seat, table.gold[seat], table.squires[seat]))
