"""What is kept of a record. These are also the API's answers, so their field names are public."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.record.disputes import Status as DisputeStatus
from tablescribe.domain.table.points import Points
from tablescribe.domain.table.position import Beat, Side
from tablescribe.domain.table.results import Outcome
from tablescribe.domain.table.viewpoint import SeenResult

Status = Literal["playing", "finished", "unfinished", "annulled", "withdrawn"]
"""A record that was closed with no result is unfinished."""
UNDECIDED = "undecided"


class Person(Struct):
    player: str
    player_id: str


class ListedSeat(Struct):
    """`score` is on the main track, or null if none was recorded. Partners have the same `team`.

    `place` counts from 1. Until the game is finished it is 0, and there is no `outcome`.
    A seat that several people play has them as `shared_by`, and no `player_id`.
    """

    id: str
    player: str
    player_id: str
    score: Points | None = 0
    place: int = 0
    outcome: Outcome | None = None
    team: int | None = None
    shared_by: list[Person] = []


class Listing(Struct, kw_only=True):
    """A record in the catalogue.

    `game_key` is `game`, unless the record gives its game another title: then it is that title as an id,
    or the id of the title that it was merged into.
    `day` is `played`, or failing that the day on which the record was created.
    """

    id: UUID
    game: str
    game_key: str
    game_title: str
    title: str
    event: str
    played: str
    day: str
    created: datetime
    seats: list[ListedSeat]
    listed: bool
    closed: bool
    status: Status = "playing"
    result: SeenResult | None = None
    length: int = 0
    rated: bool = True

    def seats_of(self, player_id: str) -> list[str]:
        return [seat.id for seat, person in self.people() if person.player_id == player_id]

    def people(self) -> Iterator[tuple[ListedSeat, Person]]:
        """Everyone who is named, with their seat."""
        for seat in self.seats:
            for person in seat.shared_by or ([Person(seat.player, seat.player_id)] if seat.player else ()):
                yield seat, person

    @property
    def rank(self) -> str:
        """Sorts records by day and then by creation. Only a change of date can move one."""
        milliseconds = max(int(self.created.timestamp() * 1000), 0)
        return f"{self.day.replace('-', ''):0<8}{milliseconds:012x}{self.id.hex[:12]}"


def day_of(rank: str) -> str:
    return f"{rank[:4]}-{rank[4:6]}-{rank[6:8]}".removesuffix("-00").removesuffix("-00")


class Moment(Struct, frozen=True):
    """An entry, and the frame that it leads to. Both are 0 for the set-up."""

    frame: int
    entry: int


class Point(Struct):
    """One movement of a score track. `total` is the seat's score after it."""

    n: int
    frame: int
    entry: int
    chapter: str
    track: str
    seat: str
    amount: Points
    total: Points
    source: str
    why: str


class KeptPoint(Point, array_like=True):
    """A point as it is stored."""


class Heading(Struct):
    """The start of a round, a year or the like. `points` is how many came before it."""

    frame: int
    title: str
    points: int


class Elimination(Struct):
    seat: str
    frame: int
    entry: int
    chapter: str


class Luck(Struct):
    """The hits that some dice gave, beside the hits that they give on average."""

    side: str
    dice: int = 0
    hits: int = 0
    expected: float = 0.0

    def add(self, beat: Beat) -> None:
        self.dice += len(beat.dice)
        self.hits += beat.amount
        self.expected = round(self.expected + beat.expected, 6)


class ConflictRow(Struct, kw_only=True):
    """One contest, the `n`th of its record. It runs from `opened` to `until`."""

    n: int
    kind: str
    place: str
    chapter: str
    opened: Moment
    until: Moment
    sides: tuple[Side, ...]
    beats: list[Beat] = []
    luck: list[Luck] = []
    outcome: str = UNDECIDED
    winners: tuple[str, ...] = ()
    text: str = ""

    @property
    def seats(self) -> set[str]:
        return {seat for side in self.sides for seat in side.seats}


class DisputeRow(Struct, kw_only=True):
    """The `n`th dispute of its record, as it stands. `against` made the entry, and `raised_by` objected.

    `remedies` are the kinds in force, and `ruling` says them in words.
    A private `claim` is empty until the record is closed.
    """

    n: int
    entry: int
    rule: str
    status: DisputeStatus
    against: str
    raised_by: str
    claim: str
    remedies: list[str]
    ruling: str
    reason: str
    appeals: int
