"""The log: the events of every record and aggregate, in the order of their commits."""

from uuid import UUID

from tablescribe.service.storage.database import EVENTS_TABLE, Database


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
        order = self._database.event_order
        sql = f"SELECT {order}, originator_id, originator_version FROM {EVENTS_TABLE} WHERE {order} > ?"
        rows = self._database.query(f"{sql} ORDER BY {order} LIMIT ?", position, limit)
        versions = {one: version for _, one, version in rows}
        return {UUID(str(one)): version for one, version in versions.items()}, rows[-1][
            0
        ] if rows else position
