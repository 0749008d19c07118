"""Named followers of the log, for whatever must happen once after a commit.

A follower takes the log in turns. What a turn writes commits together with the follower's new position, and
only if no other turn has committed since it began. So any number of nodes may follow under one name.
"""

from collections.abc import Iterable
from typing import NamedTuple

from eventsourcing.persistence import IntegrityError

from tablescribe.service.storage.database import Database, Statement

FOLLOWERS_TABLE = "tablescribe_followers"
# A turn that comes second sets `turn` to NULL. That breaks a constraint, and takes its transaction with it.
_CLAIM = f"""INSERT INTO {FOLLOWERS_TABLE} AS follower VALUES (?, ?, ?) ON CONFLICT (name) DO UPDATE
    SET position = excluded.position,
        turn = CASE WHEN follower.turn + 1 = excluded.turn THEN excluded.turn END"""


class Turn(NamedTuple):
    """A follower's next turn. `position` is that of the last event that it has taken, or 0."""

    follower: str
    position: int
    number: int

    def claim(self, position: int) -> Statement:
        """To commit with the turn's work. It raises `IntegrityError` if another has had this turn."""
        return Statement(_CLAIM, (self.follower, position, self.number))


class Followers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def next_turn(self, name: str) -> Turn:
        """A new name starts from the log's beginning."""
        rows = self._database.query(f"SELECT position, turn FROM {FOLLOWERS_TABLE} WHERE name = ?", name)
        position, turns = rows[0] if rows else (0, 0)
        return Turn(name, position, turns + 1)

    def forgetting(self, name: str) -> Statement:
        return Statement(f"DELETE FROM {FOLLOWERS_TABLE} WHERE name = ?", (name,))

    def commit(self, turn: Turn, position: int, rows: Iterable[Statement]) -> None:
        """Writes a turn's rows; or nothing, if another node has had the turn."""
        try:
            self._database.execute(turn.claim(position), *rows)
        except IntegrityError:
            # Unless another node has had the turn, one of the rows is at fault.
            if self.next_turn(turn.follower) == turn:
                raise
