"""The table: one structure for every game, made only of plain data."""

from typing import Literal, Self, TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.table.actions import UNKNOWN, Action, Question
from tablescribe.domain.table.points import Points

Audience = tuple[str, ...]
"""The seats that may see something. The `all` viewpoint sees it regardless."""
EVERYONE: Audience = ("*",)
NOBODY: Audience = ()

UNKNOWN_COUNT = "counter.{}.{}"
"""The key of a value, by counter and seat, that is "?" while the record does not know that count."""

Value = bool | int | str | tuple[str, ...] | None
"""What a step's argument or a table's value may be: things that survive storage unchanged."""


class _PieceChanges(TypedDict, total=False):
    kind: str
    face: str
    owner: str
    seen_by: Audience
    strength: int
    tags: tuple[str, ...]
    slot: int
    secrets: tuple[str, ...]


class Piece(Struct, frozen=True, order=True, array_like=True, omit_defaults=True, gc=False):
    """A card, block or token. It has no identity beyond its fields, so there is no handle to follow.

    Its back is public: `kind`, `owner`, `tags` and `slot` (its place in a row or stack).
    Its front is for `seen_by` alone: `face`, `strength` and `secrets` (tags that are not public).
    A face of "?" is unknown to the record itself, and a strength of 0 is none or unknown.
    """

    kind: str
    face: str = UNKNOWN
    owner: str = ""
    seen_by: Audience = NOBODY
    strength: int = 0
    tags: tuple[str, ...] = ()
    slot: int = 0
    secrets: tuple[str, ...] = ()

    @property
    def is_known(self) -> bool:
        return self.face != UNKNOWN

    @property
    def back(self) -> Self:
        return replace(self, face=UNKNOWN, strength=0, secrets=())

    def but(self, **changes: Unpack[_PieceChanges]) -> Self:
        return replace(self, **changes)


class Counter(Struct, frozen=True, array_like=True, gc=False):
    value: Points
    seen_by: Audience


class Held(Struct, frozen=True, array_like=True, gc=False):
    """A value that the game keeps beside the pieces, such as the year or who goes first."""

    value: Value
    seen_by: Audience


class Pending(Struct, frozen=True, array_like=True):
    """A step on the stack, by its stored name."""

    step: str
    args: dict[str, Value]


class Side(Struct, frozen=True):
    """A party to a conflict. `name` is a seat's id, or a word such as "yes" or "france"."""

    name: str
    seats: tuple[str, ...] = ()
    strength: int = 0
    losses: int = 0


class Beat(Struct, frozen=True):
    """One public moment of a conflict: a volley, a vote, a ransom.

    `amount` is its hits, votes or gold. With `dice`, `expected` is the hits that they give on average.
    """

    side: str
    text: str
    round: int = 1
    amount: int = 0
    dice: tuple[int, ...] = ()
    expected: float = 0.0


class Contest(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A conflict in progress. Everything in it is public."""

    kind: str
    place: str
    sides: tuple[Side, ...]
    beats: tuple[Beat, ...] = ()


Ending = Literal["rules", "scores", "stated", "resignation", "draw", "annulled"]
"""What decided a game: its own rules, the scores alone, or someone's word."""


class Result(Struct, frozen=True, array_like=True):
    """`places` are the seats that share each place, best first, if they were typed."""

    winners: tuple[str, ...]
    reason: str
    ending: Ending = "rules"
    places: tuple[tuple[str, ...], ...] = ()

    @property
    def is_draw(self) -> bool:
        return not self.winners and self.ending in ("draw", "scores")


class Table(Struct, omit_defaults=True):
    """A position. Only facts change it, and only on a copy that nobody else can see yet.

    A zone is a sorted multiset, so it keeps no trace of the order in which its pieces came.
    An empty zone is absent. `counters` is by name and then seat; `chapter` is the path of headings.
    """

    zones: dict[str, tuple[Piece, ...]] = {}
    counters: dict[str, dict[str, Counter]] = {}
    values: dict[str, Held] = {}
    conflicts: dict[str, Contest] = {}
    stack: tuple[Pending, ...] = ()
    question: Question | None = None
    sealed: tuple[Action, ...] = ()
    chapter: tuple[str, ...] = ()
    eliminated: tuple[str, ...] = ()
    result: Result | None = None

    def copy(self) -> "Table":
        """A table that facts may change. They replace inner values, so a shallow copy is enough."""
        return Table(
            self.zones.copy(),
            self.counters.copy(),
            self.values.copy(),
            self.conflicts.copy(),
            self.stack,
            self.question,
            self.sealed,
            self.chapter,
            self.eliminated,
            self.result,
        )

    def count(self, name: str, seat: str) -> int:
        """Of a counter that is no score track, and so is always whole."""
        counter = self.counters.get(name, {}).get(seat)
        return counter.value if counter else 0  # type: ignore[return-value]

    def points(self, track: str, seat: str) -> Points:
        counter = self.counters.get(track, {}).get(seat)
        return counter.value if counter else 0

    def knows(self, name: str, seat: str) -> bool:
        """If not, the counter holds only the least that it can be."""
        doubt = self.values.get(UNKNOWN_COUNT.format(name, seat))
        return doubt is None or doubt.value != UNKNOWN

    @property
    def awaited(self) -> tuple[str, ...]:
        """The seats that may answer now."""
        if self.question is None:
            return ()
        if not self.sealed:
            return self.question.seats
        answered = {answer.seat for answer in self.sealed}
        return tuple([seat for seat in self.question.seats if seat not in answered])
