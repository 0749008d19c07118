"""Opening an event: who a token is there and at its tables, and what those tables' records say."""

from collections.abc import Iterable
from threading import Lock
from uuid import UUID

from tablescribe.domain.events.competition import Competition
from tablescribe.domain.events.reports import Report, Reports, report_on
from tablescribe.service.app.access import Link, Links
from tablescribe.service.storage.competitions import CompetitionStore
from tablescribe.service.storage.log import Log
from tablescribe.service.storage.store import RecordStore

MOST_REPORTS = 50_000
EVENTS_CHECKED = 20_000
"""With more than these written since the last reading, it is quicker to read every record afresh."""


class Competitions:
    """An event's links are an organiser's (`owner`), a `judge`'s, a `spectator`'s, and a player's.

    That one has the role `seat`, and the entrant's number as its seat.
    """

    def __init__(self, records: RecordStore, log: Log, links: Links) -> None:
        self.store = CompetitionStore(records)
        self._records, self._log, self._links = records, log, links
        self._reading = Lock()
        self._reports: dict[UUID, Report] = {}
        self._position = 0

    def open(self, event_id: UUID, token: str | None) -> tuple[Competition, Link]:
        competition = self.store.get(event_id)
        return competition, self._links.holder(competition, token)

    def link_at_table(self, record_id: UUID, token: str | None) -> Link | None:
        """What an event's link is in one of its records. At others' tables, a player is a spectator."""
        seated = self.store.seated_at(record_id) if token else None
        if not (seated and token and (row := self._links.store.find(seated.event, token))):
            return None
        link = Link(*row)
        if link.role != "seat":
            return link
        seat, own = seated.seats.get(int(link.seat), ""), link.id.partition(".")[2]
        return Link(f"{seat}.{own}", "seat", seat) if seat else Link(f"spectator.{own}", "spectator")

    def reports(self, competition: Competition) -> Reports:
        return self.reports_on(match.record for _, match in competition.matches() if match.record)

    def reports_on(self, records: Iterable[UUID]) -> Reports:
        """A record is read again only once the log shows that it has been written to."""
        with self._reading:
            self._drop_outdated()
            reports: dict[UUID | None, Report] = {None: Report()}
            for record_id in records:
                if record_id not in self._reports:
                    self._reports[record_id] = report_on(self._records.glance(record_id))
                reports[record_id] = self._reports[record_id]
            return reports

    def _drop_outdated(self) -> None:
        head = self._log.head()
        if head - self._position > EVENTS_CHECKED or len(self._reports) > MOST_REPORTS:
            self._reports.clear()
        if self._reports and head > self._position:
            for written in self._log.versions_after(self._position, EVENTS_CHECKED)[0]:
                self._reports.pop(written, None)
        self._position = head
