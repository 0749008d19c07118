"""Who has a live stream open, on this node and on the others."""

import time
from collections import Counter
from uuid import UUID

Tally = dict[UUID, dict[str, int]]
"""For each record, the number of streams that each link has open."""

SILENT_NODE_SECONDS = 4


class Audience:
    """The event loop changes it, and any thread may ask `of` it."""

    def __init__(self) -> None:
        self.here: Tally = {}
        self._elsewhere: dict[str, tuple[float, Tally]] = {}

    def join(self, record_id: UUID, link_id: str) -> None:
        links = self.here.setdefault(record_id, {})
        links[link_id] = links.get(link_id, 0) + 1

    def leave(self, record_id: UUID, link_id: str) -> None:
        links = self.here[record_id]
        links[link_id] -= 1
        if not links[link_id]:
            del links[link_id]
        if not links:
            del self.here[record_id]

    def hear(self, node: str, tally: Tally) -> None:
        self._elsewhere = {**self._recently_heard(), node: (time.monotonic(), tally)}

    def of(self, record_id: UUID) -> Counter[str]:
        tallies = [self.here, *(tally for _, tally in self._recently_heard().values())]
        return sum((Counter(dict(tally.get(record_id, {}))) for tally in tallies), Counter())

    def _recently_heard(self) -> dict[str, tuple[float, Tally]]:
        since = time.monotonic() - SILENT_NODE_SECONDS
        return {node: heard for node, heard in self._elsewhere.items() if heard[0] > since}
