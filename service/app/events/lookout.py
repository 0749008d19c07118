"""Telling whether what a link is shown of an event has changed, without wording it."""

from functools import cache
from uuid import UUID

from tablescribe.domain.events.reports import result_of
from tablescribe.service.app.access import ANYONE, JUDGES, Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.events.views import Scene, caller_in, evenings_of, scene_for


class Lookout:
    """It reads each event once, however many watch it."""

    def __init__(self, app: Tablescribe) -> None:
        self._app = app
        self._scene, self._in_public = cache(self._read), cache(self._public_part)

    def shown_to(self, event_id: UUID, link: Link, only_own_table: bool) -> tuple[object, ...]:
        """A value that is equal for as long as nothing has changed. A move changes nothing here."""
        scene = self._scene(event_id)
        event = scene.event
        if link.role in JUDGES:
            return scene, self._in_public(event_id)
        you = caller_in(event, scene.reports, link)
        if not (only_own_table and you.entrant):
            return you, self._in_public(event_id)
        rested = event.round().byes.get(you.entrant) if event.rounds else None
        is_all_in = self._in_public(event_id)[0]
        return (
            you,
            event.terms,
            event.clock,
            len(event.rounds),
            event.entrants[you.entrant],
            rested,
            is_all_in,
        )

    def _read(self, event_id: UUID) -> Scene:
        return scene_for(self._app, self._app.events.store.get(event_id), ANYONE)

    def _public_part(self, event_id: UUID) -> tuple[object, ...]:
        """First, whether every result is in. Calls, claims and disputes are no part of it."""
        event, reports, games, _ = self._scene(event_id)
        tables = [(match, reports[match.record]) for _, match in event.matches()]
        results = [result_of(match, reports) for match, _ in tables]
        shown = [(match.players, match.record, one.has_begun, one.overturns) for match, one in tables]
        counted = [(game.names, game.places, game.report.overturns) for game in games]
        byes, evenings = [one.byes for one in event.rounds], evenings_of(self._app, event, ANYONE)
        return all(results), event.terms, event.clock, event.entrants, results, shown, byes, counted, evenings
