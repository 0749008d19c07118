"""What the projections are given: the log, a way to read what is in it, and a stored position."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol
from uuid import UUID

from eventsourcing.persistence import ApplicationRecorder, StoredEvent

from tablescribe.domain.people.merges import Merged
from tablescribe.domain.record.history import History
from tablescribe.projections.engine.sql import Statement


class Turn(Protocol):
    @property
    def position(self) -> int: ...

    def claim(self, position: int) -> Statement:
        """Moves the follower on. It breaks a constraint if another has had this turn."""


class Followers(Protocol):
    """The store's named followers. Each generation of the tables is one."""

    def next_turn(self, name: str) -> Turn: ...

    def forgetting(self, name: str) -> Statement: ...


class Source(NamedTuple):
    """`reader` is given the events at hand, which may spare it loading a record."""

    events: ApplicationRecorder
    followers: Followers
    reader: Callable[[Sequence[StoredEvent]], Callable[[UUID], History]]
    merge_in: Callable[[StoredEvent], Merged]

    def head(self) -> int:
        return self.events.max_notification_id() or 0
