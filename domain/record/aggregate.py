"""The `Record` aggregate, in eventsourcing's immutable style: an event gives a new record."""

from datetime import datetime
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.errors import Conflict
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.delay import Holding
from tablescribe.domain.record.disputes import Dispute, Ruling, RulingState
from tablescribe.domain.record.main_line import MainLine
from tablescribe.domain.record.remedies import Remedy, Uphold
from tablescribe.domain.record.signatures import Signature
from tablescribe.domain.referee.plugins import Plugin, require_game
from tablescribe.domain.table.chance import Kept
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.table.viewpoint import ALL


def look_key(by: str, viewpoint: str) -> str:
    return by if viewpoint == ALL else f"{by} as {viewpoint}"


def look_in(key: str) -> tuple[str, str]:
    """The link and the viewpoint of a `look_key`."""
    by, _, viewpoint = key.partition(" as ")
    return by, viewpoint or ALL


class Taking(Struct, frozen=True):
    """A seat is this `link`'s. `earlier` were its other links then, and one may have been `used_before`."""

    link: str
    earlier: tuple[str, ...]
    used_before: bool


class Parent(Struct, frozen=True):
    """A variation branches from `record` after `entry`, as `viewpoint` knew it.

    Its own first `inherited` entries lead there. `by` is the parent's link that branched it.
    """

    record: UUID
    entry: int
    inherited: int
    viewpoint: str
    by: str


class Record(Struct, frozen=True, kw_only=True):
    """All that is needed to go on from here. Its size does not grow with the number of entries.

    `head` is the chain's last link, and `length` the number of entries on the main line.
    `asked_at` is the version since which the same answers have been awaited: an older write is stale.
    `looks` has, for each link and viewpoint (see `look_key`), the `changed_at` of its last look at secrets.
    `kept` are the server's draws that a revision struck and saved for when play is repeated.
    `mixes` are the seats' randomness for the present seed, and `dice_await` the seats yet to give theirs.
    `sign_offs` has the version of each seat's last one. `origin` is set on a copy from an archive.
    `notes` has the version of each annotation's latest wording. Release 0.1.0 stored no `refereed_by`.
    `photographs` has the size in bytes of each one that has not been removed, by its id.
    `margins_at` is the version that holds what its file said beside the moves.
    `machines` has the level of each seat that the machine plays. `for_hints` are the seats that agree to
    hints, and `hints` counts those that each has had.
    """

    id: UUID
    version: int
    created_on: datetime
    modified_on: datetime
    head: bytes
    setup: Setup
    captions: Captions
    table: Table
    seed_commitment: str
    listed: bool
    line: MainLine = ()
    length: int = 0
    next_entry: int = 1
    next_draw: int = 0
    asked_at: int = 1
    looks: dict[str, int] = {}
    kept: tuple[Kept, ...] = ()
    disputes: tuple[Dispute, ...] = ()
    closed: bool = False
    mixes: tuple[tuple[str, str], ...] = ()
    dice_await: tuple[str, ...] = ()
    sign_offs: dict[str, int] = {}
    opened_seed: str = ""
    seal: Signature | None = None
    origin: Signature | None = None
    parent: Parent | None = None
    notes: dict[int, int] = {}
    refereed_by: Plugin | None = None
    withdrawn: bool = False
    photographs: dict[int, int] = {}
    takings: dict[str, Taking] = {}
    margins_at: int = 0
    holding: Holding | None = None
    machines: dict[str, str] = {}
    for_hints: tuple[str, ...] = ()
    hints: dict[str, int] = {}

    @property
    def changed_at(self) -> int:
        """The version of the last entry or revision. Unlike `asked_at`, it counts a sealed answer."""
        last = self.line[-1] if self.line else None
        return max(self.asked_at, last.place(last.count - 1)[0] if last else 0)

    @property
    def signed_off(self) -> tuple[str, ...]:
        """A sign-off lapses when the position changes."""
        return tuple(seat for seat in self.setup.seats if self.sign_offs.get(seat, 0) > self.asked_at)

    @property
    def needs_seal(self) -> bool:
        return self.closed and self.seal is None

    @property
    def is_played_out(self) -> bool:
        """Whether it is an online game that is over with no dispute open: its players may then see all."""
        is_over = self.setup.chance == "server" and self.table.result is not None
        return is_over and not any(dispute.is_open for dispute in self.disputes)

    @property
    def delays_spectators(self) -> bool:
        return self.holding is not None and not (self.closed or self.origin or self.table.result)

    @property
    def guards_seats(self) -> bool:
        return self.setup.chance == "server" and not (
            self.closed or self.origin or self.parent or self.is_played_out
        )

    def is_anothers(self, seat: str, link_id: str) -> bool:
        return seat in self.takings and self.takings[seat].link != link_id

    def is_lost_to(self, seat: str, link_id: str) -> bool:
        """Whether another link has taken the seat since this one was issued."""
        taking = self.takings.get(seat)
        return taking is not None and link_id != taking.link and link_id in taking.earlier

    def state_of(self, dispute: Dispute, ruling: Ruling) -> RulingState:
        if ruling not in dispute.unsuperseded:
            return "superseded"
        return "in force" if ruling.shapes(self.line) else "reversed"

    def remedies_in_force(self, dispute: Dispute) -> tuple[Remedy, ...]:
        in_force = (ruling for ruling in dispute.unsuperseded if ruling.shapes(self.line))
        return tuple(remedy for ruling in in_force for remedy in ruling.remedies if remedy != Uphold())

    def require_game(self) -> AnyGame:
        return require_game(self.setup.game, self.refereed_by)

    def require_original(self) -> None:
        if self.origin:
            raise Conflict("record.read-only", "This record is a copy from an archive, so it is read-only.")
