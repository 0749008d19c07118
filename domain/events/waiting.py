"""What in an event waits for its players and its officials."""

from collections.abc import Iterator

from tablescribe.domain.events.competition import Competition
from tablescribe.domain.events.reports import Reports
from tablescribe.domain.people.waiting import News, Wait


def waits_in(event: Competition, entrant: int, news: News) -> Iterator[Wait]:
    if event.rounds:
        round_ = event.round()
        match = round_.match_of(entrant)
        if news and round_.byes.get(entrant) == "bye":
            yield Wait("bye", round_.number)
        if match and match.claim and entrant not in match.claim.agreed:
            yield Wait("result", round_.number)


def waits_for_officials(event: Competition, reports: Reports) -> Iterator[Wait]:
    """The judges' queue, but for the calls that one of them has taken."""
    yield from (Wait("call", one.round, one.id, one.table) for one in event.calls if one.state == "waiting")
    for round_, match in event.matches():
        for one in reports[match.record].unsettled:
            yield Wait("dispute", round_.number, one.dispute, match.table)
