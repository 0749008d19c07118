"""A draft: the private copy of a table on which the rules work out one action."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from msgspec.structs import replace

from tablescribe.domain.table import facts
from tablescribe.domain.table.actions import UNKNOWN, Action
from tablescribe.domain.table.position import (
    EVERYONE,
    NOBODY,
    Audience,
    Beat,
    Contest,
    Counter,
    Held,
    Pending,
    Piece,
    Result,
    Side,
    Table,
    Value,
)
from tablescribe.domain.table.setup import Setup

if TYPE_CHECKING:
    from tablescribe.domain.kit.steps import Step

Box = TypeVar("Box")


class Draft(Generic[Box]):
    """Reads like a table, and turns every change into a fact that later reads see at once.

    A game subclasses it with accessors in its rulebook's words. `box` is the record's edition, typed.
    """

    def __init__(self, table: Table, setup: Setup, box: Box) -> None:
        self.state = table.copy()
        self.setup = setup
        self.seats = setup.seats
        self.options = setup.options
        self.box = box
        self.facts: list[facts.Fact] = []
        self.stack = list(table.stack)
        self.upcoming: list[Step[Any]] = []
        self.asides: tuple[Action, ...] = ()
        self.disclosure: tuple[Audience, Action | None] | None = None

    def trial(self) -> Self:
        """A copy on which to try something out."""
        return type(self)(self.state, self.setup, self.box)

    def emit(self, fact: facts.Fact) -> None:
        fact.apply(self.state)
        self.facts.append(fact)

    # Pieces

    def pieces(self, zone: str) -> tuple[Piece, ...]:
        return self.state.zones.get(zone, ())

    def add(self, zone: str, *pieces: Piece) -> None:
        if pieces:
            self.emit(facts.PiecesAdded(zone, pieces))

    def remove(self, zone: str, piece: Piece) -> None:
        self.emit(facts.PieceRemoved(zone, piece))

    def move(self, piece: Piece, source: str, target: str, becomes: Piece | None = None) -> Piece:
        """Whoever sees the piece at either end sees it move. To move it unseen, hide it first."""
        self.emit(facts.PieceMoved(piece, source, target, None if becomes == piece else becomes))
        return becomes or piece

    def change(self, zone: str, piece: Piece, becomes: Piece) -> Piece:
        if becomes != piece:
            self.emit(facts.PieceChanged(zone, piece, becomes))
        return becomes

    def forget(self, zone: str) -> None:
        """Makes every face in a zone unknown, as when an unnamed piece is about to leave it."""
        for piece in self.pieces(zone):
            self.change(zone, piece, piece.but(face=UNKNOWN))

    # Counters and values

    def count(self, name: str, seat: str) -> int:
        return self.state.count(name, seat)

    def set_count(self, name: str, seat: str, value: int, seen_by: Audience | None = None) -> None:
        """Keeps the counter's audience unless one is given. A new counter is its seat's secret."""
        old = self.state.counters.get(name, {}).get(seat)
        if seen_by is None:
            seen_by = old.seen_by if old else (seat,)
        if old != Counter(value, seen_by):
            self.emit(facts.CounterSet(name, seat, value, seen_by))

    def gain(self, name: str, seat: str, amount: int) -> None:
        self.set_count(name, seat, self.count(name, seat) + amount)

    def score(self, track: str, seat: str, amount: int, source: str, why: str) -> None:
        """The only way that a score track may change, so that a scoreboard's parts add up."""
        if amount:
            self.emit(facts.Scored(track, seat, amount, source, why))

    def value(self, key: str) -> Value:
        held = self.state.values.get(key)
        return held.value if held else None

    def number(self, key: str) -> int:
        value = self.value(key)
        return value if isinstance(value, int) else 0

    def word(self, key: str) -> str:
        value = self.value(key)
        return value if isinstance(value, str) else ""

    def words(self, key: str) -> tuple[str, ...]:
        value = self.value(key)
        return value if isinstance(value, tuple) else ()

    def put(self, key: str, value: Value, seen_by: Audience = NOBODY) -> None:
        """Keeps a value, or drops it if None. Its key is as secret as it is."""
        if self.state.values.get(key) != (None if value is None else Held(value, seen_by)):
            self.emit(facts.ValueSet(key, value, seen_by))

    def drop_values(self, prefix: str) -> None:
        for key in [key for key in self.state.values if key.startswith(prefix)]:
            self.emit(facts.ValueSet(key))

    # Flow

    def then(self, *steps: "Step[Any]") -> None:
        """These steps come next: after any already named by this step, and before the rest of the stack."""
        self.upcoming += steps

    def unwind(self, to: "type[Step[Any]] | None" = None) -> None:
        """Abandons every step above the nearest `to`, which stays; or every step, if there is none."""
        self.upcoming.clear()
        name = to.stored_name() if to else None
        while self.stack and self.stack[-1].step != name:
            self.stack.pop()

    def pending(self, kind: "type[Step[Any]]") -> list[Pending]:
        """The steps of one kind on the stack, nearest first."""
        return [pending for pending in reversed(self.stack) if pending.step == kind.stored_name()]

    def eliminate(self, seat: str) -> None:
        self.emit(facts.SeatEliminated(seat))

    def finish(self, winners: Iterable[str], reason: str) -> None:
        """Ends the game at once. `reason` is a whole public sentence, and joins the story."""
        self.tell(reason)
        self.emit(facts.GameEnded(Result(tuple(winners), reason)))
        self.unwind()

    # What is said, and to whom

    def begin(self, depth: int, title: str = "") -> None:
        """Starts a chapter such as a year (0), a turn (1) or a battle (2). No title ends one."""
        self.emit(facts.ChapterBegan(depth, title))

    def tell(self, text: str) -> None:
        """A sentence of the story for everyone."""
        self.facts.append(facts.Told(text, EVERYONE))

    def confide(self, seen_by: Audience, text: str, others: str = "") -> None:
        """A sentence for some seats, and what the others read instead."""
        self.facts.append(facts.Told(text, seen_by, others))

    def announce(self) -> None:
        """The action being resolved is public, although its verb is not always."""
        self.disclosure = (EVERYONE, None)

    def veil(
        self, action: Action, seen_by: Audience, args: Sequence[str], outcome: Sequence[str] = ()
    ) -> None:
        """The action being resolved is for `seen_by`; others see it with these words instead."""
        self.disclosure = (seen_by, replace(action, args=tuple(args), outcome=tuple(outcome), text=""))

    def aside(self, line: Action) -> None:
        """Something just made public, as the line that a record with unknown pieces needs to follow it."""
        self.asides += (line,)

    # Conflicts, for the replay's panel and the conflict history

    def open_conflict(self, key: str, kind: str, place: str, *sides: Side) -> None:
        self.emit(facts.ConflictOpened(key, Contest(kind, place, sides)))

    def advance_conflict(self, key: str, beat: Beat) -> None:
        self.emit(facts.ConflictAdvanced(key, beat))

    def settle_conflict(
        self, key: str, outcome: str, winners: Iterable[str], text: str, *sides: Side
    ) -> None:
        self.emit(facts.ConflictSettled(key, outcome, tuple(winners), text, sides))
