"""The log: the events of every record and aggregate, in the order of their commits."""

from typing import NamedTuple
from uuid import UUID

from tablescribe.service.storage.database import EVENTS_TABLE, Database


class Change(NamedTuple):
    """Some events of one aggregate. `kind` is the first word of their topics."""

    kind: str
    versions: range


class Log:
    """A position is an event's place in it, or 0 for before the first. Positions rise, but may skip."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def head(self) -> int:
        return self._database.events.max_notification_id() or 0

    def holds(self, aggregate_id: UUID) -> bool:
        return bool(self._database.events.select_events(aggregate_id, limit=1))

    def versions_after(self, position: int, limit: int) -> tuple[dict[UUID, int], int]:
        """The versions that the next events bring their aggregates to, and the position of the last."""
        changes, last = self.changes_after(position, limit)
        return {one: change.versions[-1] for one, change in changes.items()}, last

    def changes_after(self, position: int, limit: int) -> tuple[dict[UUID, Change], int]:
        """Whose the next events are, and the position of the last. No event is read."""
        order = self._database.event_order
        sql = f"SELECT {order}, originator_id, originator_version, topic FROM {EVENTS_TABLE}"
        rows = self._database.query(f"{sql} WHERE {order} > ? ORDER BY {order} LIMIT ?", position, limit)
        firsts = {one: version for _, one, version, _ in reversed(rows)}
        lasts = {one: (version, topic) for _, one, version, topic in rows}
        changes = {
            UUID(str(one)): Change(topic.partition(".")[0], range(firsts[one], version + 1))
            for one, (version, topic) in lasts.items()
        }
        return changes, rows[-1][0] if rows else position
