"""Stages an event in its second round, through the same doors as a real one. Nobody played its games."""

from uuid import UUID

from tablescribe.domain.judging.hearing import Terms
from tablescribe.domain.record.remedies import Award, Stand, Warn
from tablescribe.service.app.access import OPERATOR, Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.entering import enter
from tablescribe.service.app.events import calls, founding, results, rounds
from tablescribe.service.app.events.editing import Caller
from tablescribe.service.app.judging import Clerk

BLACK, WHITE = Link("black.demo", "seat", "black"), Link("white.demo", "seat", "white")
JUDGE = Link("judge.demo", "judge")
OPENING = "black play e5\nwhite play c4\nblack play g4\nwhite play d7\nblack play c6"
EVENT = founding.NewEvent(
    "A staged club night",
    "go",
    players=[f"Bot {letter}" for letter in "ABCDEFG"],
    rounds=3,
    options={"size": "9"},
    minutes=40,
    listed=True,
)


def stage_event(app: Tablescribe) -> str:
    event_id = founding.found(founding.Founder(app), EVENT).event.id

    def organiser() -> Caller:
        return Caller(app, app.events.store.get(event_id), OPERATOR)

    def pair() -> list[UUID]:
        return [match.record for match in rounds.pair(organiser()).round().matches if match.record]

    def wins(table: int, seat: int) -> None:
        winner = organiser().event.round().match(table).players[seat]
        results.give(organiser(), None, table, results.BareResult([[winner]]))

    disputed, *_ = pair()
    enter(app, app.store.history(disputed), OPERATOR, f"{OPENING}\nwhite resign")
    clerk = Clerk(app, app.store.history(disputed), WHITE)
    clerk.apply(clerk.dispute(5, "", "Black slid this stone after letting go of it."))
    _rule(app, disputed, Terms("A stone that is let go stays.", "", (Award(("white",)),)))
    wins(2, 1)
    wins(3, 0)

    calling, _, _ = pair()
    rounds.set_clock(organiser(), running=True)
    clerk = Clerk(app, app.store.history(disputed), BLACK)
    clerk.apply(clerk.remark(1, "appeal", "", "It ended where I first put it."))
    _rule(app, disputed, Terms("The stone wobbled, but kept its point.", "", (Stand(), Warn("black"))))
    wins(2, 0)
    enter(app, app.store.history(calling), OPERATOR, OPENING)
    calls.call_judge(app, app.store.record(calling), WHITE, "Whose clock is it?", None)
    return "a staged event in its second round"


def _rule(app: Tablescribe, record_id: UUID, terms: Terms) -> None:
    clerk = Clerk(app, app.store.history(record_id), JUDGE)
    clerk.apply(clerk.ruling(1, terms))
