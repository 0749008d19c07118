"""A dispute as it stands. Every text in it is a reference (see `texts`), and every `by` is a link's id."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from tablescribe.domain.record.main_line import MainLine, frame_of
from tablescribe.domain.record.remedies import Penalise, Remedy, Reverse, Rewind, Stand, Uphold, Warn

Status = Literal["open", "appealed", "ruled", "agreed", "withdrawn", "declined"]
RulingState = Literal["in force", "superseded", "reversed"]
RemarkKind = Literal["claim", "statement", "appeal", "decline", "withdrawal"]


class Remark(Struct, frozen=True):
    """`seat` is the seat that it speaks for, if any. A `private` one is for that seat and the judge."""

    kind: RemarkKind
    by: str
    seat: str
    text: str
    private: bool
    version: int
    at: datetime


class Proposal(Struct, frozen=True):
    """A settlement that takes effect once every seat has `agreed`. It is known by its `version`.

    `agreed_at` is the version of the latest agreement. On appeal, it `supersedes` a ruling.
    `lapsed` are the seats whose agreement had lapsed by then.
    """

    by: str
    reason: str
    rule: str
    remedies: tuple[Remedy, ...]
    agreed: tuple[str, ...]
    version: int
    at: datetime
    agreed_at: int = 0
    supersedes: bool = False
    lapsed: tuple[str, ...] = ()

    def consent(self, asked_at: int) -> tuple[str, ...]:
        """Who still agrees. Consent to change play lapses when play moves on, so nobody can bank it."""
        is_mild = all(isinstance(one, Stand | Uphold | Warn | Penalise) for one in self.remedies)
        is_timeless = is_mild and not self.supersedes
        return self.agreed if is_timeless or max(self.version, self.agreed_at) > asked_at else ()


class Ruling(Struct, frozen=True):
    """A judge's decision, or the players' if it was `agreed`.

    Its effects are the events after version `since` and before its own. `entries` are the ids of the
    lines that it ordered, and `recount` that of the line with which 0.1.0 named the winners after them.
    """

    by: str
    reason: str
    rule: str
    remedies: tuple[Remedy, ...]
    agreed: bool
    entries: tuple[int, ...]
    since: int
    version: int
    at: datetime
    recount: int = 0

    @property
    def lines(self) -> tuple[int, ...]:
        return (*self.entries, self.recount) if self.recount else self.entries

    def shapes(self, line: MainLine) -> bool:
        """Whether this main line still bears it out. One that changed nothing has nothing to lose."""
        if any(isinstance(one, Rewind) and frame_of(line, one.entry) for one in self.remedies):
            return False
        # The first entry only repeats its words.
        effects = self.entries[not any(isinstance(one, Reverse) for one in self.remedies) :]
        return not effects or any(frame_of(line, entry) for entry in effects)


class Dispute(Struct, frozen=True):
    """`against` is the seat that made the disputed `entry`. The first remark is the claim.

    `take_back` marks a request to take a move back, which accuses nobody.
    """

    id: int
    entry: int
    against: str
    cited: str
    take_back: bool
    remarks: tuple[Remark, ...]
    status: Status = "open"
    proposal: Proposal | None = None
    rulings: tuple[Ruling, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.state in ("open", "appealed")

    @property
    def state(self) -> Status:
        """Its status, except that a request which was declined waits for nobody. A judge may still rule."""
        return "declined" if self.take_back and self.status == "open" and not self.proposal else self.status

    @property
    def rule(self) -> str:
        """The rule that it turned on: the last that a ruling cited, or else the claim's."""
        return next((ruling.rule for ruling in reversed(self.rulings) if ruling.rule), self.cited)

    @property
    def unsuperseded(self) -> tuple[Ruling, ...]:
        """The last ruling, after any that it upholds."""
        first = max(len(self.rulings) - 1, 0)
        while first and Uphold() in self.rulings[first].remedies:
            first -= 1
        return self.rulings[first:]

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """Those that no appeal has superseded. `Record.remedies_in_force` also leaves out the reversed."""
        return tuple(one for ruling in self.unsuperseded for one in ruling.remedies if one != Uphold())

    @property
    def settled_as(self) -> Status:
        """Its status when nothing is pending."""
        if not self.rulings:
            return "withdrawn"
        return "agreed" if self.rulings[-1].agreed else "ruled"
