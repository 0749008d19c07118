"""A draft: the private copy of a table on which the rules work out one action."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from inspect import isgeneratorfunction
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, cast

from tablescribe.domain.table import facts
from tablescribe.domain.table.actions import UNKNOWN, Action
from tablescribe.domain.table.points import Points, exact
from tablescribe.domain.table.position import (
    EVERYONE,
    Audience,
    Beat,
    Contest,
    Counter,
    Pending,
    Piece,
    Result,
    Side,
    Table,
)
from tablescribe.domain.table.results import Sides
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.wording import player_of, title

Box = TypeVar("Box")
F = TypeVar("F", bound=Callable[..., Any])


class Stackable(Protocol):
    """A step."""

    tag: ClassVar[str]

    def stored(self) -> Pending: ...


class Line(Protocol):
    """A move."""

    @property
    def action(self) -> Action: ...


class Named(Protocol):
    """A declared zone."""

    name: str


Where = str | Named


def _name(zone: Where) -> str:
    return zone if isinstance(zone, str) else zone.name


class Draft(Generic[Box]):
    """Reads like a table, and turns every change into a fact that later reads see at once.

    A game subclasses it, and declares its options, zones, values and counters there in its rulebook's words.
    `box` is the record's edition, typed.
    """

    def __init__(self, table: Table, setup: Setup, box: Box) -> None:
        self.state = table.copy()
        self.setup = setup
        self.seats = setup.seats
        self.box = box
        self.facts: list[facts.Fact] = []
        self.stack = list(table.stack)
        self.upcoming: list[Stackable] = []
        self.asides: tuple[Action, ...] = ()
        self.whispers: tuple[tuple[Audience, Action], ...] = ()
        self.disclosure: tuple[Audience, Action | None] | None = None
        self._worked_out: dict[object, Any] = {}

    def trial(self) -> Self:
        """A copy on which to try something out."""
        return type(self)(self.state, self.setup, self.box)

    def emit(self, fact: facts.Fact) -> None:
        fact.apply(self.state)
        self.facts.append(fact)
        self._worked_out.clear()

    def replace_state(self, state: Table) -> None:
        """For a search, which goes on from what one seat knows."""
        self.state = state
        self._worked_out.clear()

    # Seats

    def who(self, seat: str) -> str:
        """A seat in a sentence. Where seats have any ids, a reader sees its player's name there."""
        return player_of(seat) if self.setup.by_name else title(seat)

    def with_partners(self, *seats: str) -> tuple[str, ...]:
        """These seats and the rest of their teams, in a game with the option `team` or `cooperative`."""
        return Sides.of(self.setup).with_partners(seats)

    def clockwise_from(self, seat: str) -> tuple[str, ...]:
        """Every seat, starting with this one."""
        start = self.seats.index(seat)
        return self.seats[start:] + self.seats[:start]

    def left_of(self, seat: str) -> str:
        return self.seats[(self.seats.index(seat) + 1) % len(self.seats)]

    # Pieces. A zone is a declared one, or its name where play decides which it is.

    def pieces(self, zone: str) -> tuple[Piece, ...]:
        return self.state.zones.get(zone, ())

    def faces(self, zone: str) -> list[str]:
        return [piece.face for piece in self.state.zones.get(zone, ())]

    def add(self, zone: Where, *pieces: Piece) -> None:
        if pieces:
            self.emit(facts.PiecesAdded(_name(zone), pieces))

    def remove(self, zone: Where, piece: Piece) -> None:
        self.emit(facts.PieceRemoved(_name(zone), piece))

    def move(self, piece: Piece, source: Where, target: Where, becomes: Piece | None = None) -> Piece:
        """Whoever sees the piece at either end sees it move. To move it unseen, hide it first."""
        self.emit(
            facts.PieceMoved(piece, _name(source), _name(target), None if becomes == piece else becomes)
        )
        return becomes or piece

    def change(self, zone: Where, piece: Piece, becomes: Piece) -> Piece:
        if becomes != piece:
            self.emit(facts.PieceChanged(_name(zone), piece, becomes))
        return becomes

    def tag(self, zone: Where, piece: Piece, tag: str) -> Piece:
        return self.change(zone, piece, piece.but(tags=(*piece.tags, tag)))

    def untag(self, zone: Where, piece: Piece, *tags: str) -> Piece:
        return self.change(zone, piece, piece.but(tags=tuple(tag for tag in piece.tags if tag not in tags)))

    def forget(self, zone: Where) -> None:
        """Makes every face in a zone unknown, as when an unnamed piece is about to leave it."""
        for piece in self.pieces(_name(zone)):
            self.change(zone, piece, piece.but(face=UNKNOWN))

    # Counters by name, where play decides which it is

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

    def score(self, track: str, seat: str, amount: Points, source: str, why: str) -> None:
        """The only way that a score track may change, so that a scoreboard's parts add up."""
        if amount:
            self.emit(facts.Scored(track, seat, exact(amount), source, why))

    # Flow

    def then(self, *steps: Stackable) -> None:
        """These steps come next: after any already named by this step, and before the rest of the stack."""
        self.upcoming += steps

    def waits_on(self, step: Stackable | type[Stackable]) -> bool:
        """Whether the open question is this step's, or that of any step of this class."""
        if not self.stack:
            return False
        top = self.stack[-1]
        return top.step == step.tag if isinstance(step, type) else top == step.stored()

    def drop_question(self) -> None:
        """For an unasked move that stands in for an answer: the open question is not asked again."""
        self.stack.pop()

    def drop_to(self, step: type[Stackable]) -> None:
        """Abandons the open question and all after it, up to the next step of this class."""
        while not self.waits_on(step):
            self.stack.pop()

    def unwind(self) -> None:
        """Abandons every step."""
        self.upcoming.clear()
        self.stack.clear()

    def eliminate(self, seat: str) -> None:
        self.emit(facts.SeatEliminated(seat))

    def finish(self, winners: Iterable[str], reason: str) -> None:
        """Ends the game at once. `reason` is a whole public sentence, and joins the story."""
        self.tell(reason)
        self.emit(facts.GameEnded((tuple(winners), reason)))
        self.unwind()

    def finish_drawn(self, reason: str) -> None:
        """Ends the game in a draw. To `finish` with no winners is a loss for all."""
        self.end(Result((), reason, "draw"))

    def end(self, result: Result) -> None:
        self.tell(result.reason)
        self.emit(facts.ResultReached(result))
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
        """The move being resolved is public, although its verb is not always."""
        self.disclosure = (EVERYONE, None)

    def veil(self, seen_by: Audience, instead: Line | Action) -> None:
        """The move being resolved is for `seen_by`, and the others see this one instead."""
        self.disclosure = (seen_by, instead if isinstance(instead, Action) else instead.action)

    def aside(self, line: Line | Action) -> None:
        """Something just made public, as the line that a record with unknown pieces needs to follow it."""
        self.asides += (line if isinstance(line, Action) else line.action,)

    def whisper(self, seen_by: Audience, line: Line | Action) -> None:
        """As `aside`, for what only these seats have just seen."""
        self.whispers += ((seen_by, line if isinstance(line, Action) else line.action),)

    # Conflicts, for the replay's panel and the conflict history

    def open_conflict(self, key: str, kind: str, place: str, *sides: Side) -> None:
        self.emit(facts.ConflictOpened(key, Contest(kind, place, sides)))

    def advance_conflict(self, key: str, beat: Beat) -> None:
        self.emit(facts.ConflictAdvanced(key, beat))

    def settle_conflict(
        self, key: str, outcome: str, winners: Iterable[str], text: str, *sides: Side
    ) -> None:
        self.emit(facts.ConflictSettled(key, outcome, tuple(winners), text, sides))


def per_position(function: F) -> F:
    """For what the objections of many candidates ask: it is worked out once, until the next fact.

    The function takes the table and then hashable values, by position. It may read pieces, counters and
    values, but not the stack or the question. What it gives must not be changed. Generators run whole.
    """

    @wraps(function)
    def value(table: Draft[Any], *arguments: object) -> object:
        if (found := table._worked_out.get(key := (function, arguments))) is None:
            found = table._worked_out[key] = function(table, *arguments)
        return found

    @wraps(function)
    def values(table: Draft[Any], *arguments: object) -> Iterator[object]:
        if (found := table._worked_out.get(key := (function, arguments))) is None:
            found = table._worked_out[key] = tuple(function(table, *arguments))
        return iter(found)

    return cast("F", values if isgeneratorfunction(function) else value)
