"""Pairing a round, changing it by hand, taking it back, and its clock."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import count

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.domain.events.changes import ClockSet, Paired, Rearranged, Unpaired, Withdrew
from tablescribe.domain.events.competition import Clock, Competition, Round
from tablescribe.domain.events.pairing.seating import Tables
from tablescribe.domain.events.pairing.systems import next_round, require_ready
from tablescribe.domain.events.reports import Reports
from tablescribe.domain.events.revisions import newly_counted
from tablescribe.domain.events.terms import Bye
from tablescribe.domain.referee.plugins import game_named
from tablescribe.service.app.events.editing import Caller, Edit

SMALL_FIELD = 12
"""A larger one is worth the start of a process, in which its pairing holds up no request."""
LONGEST_PAIRING_SECONDS = 300


def pair(caller: Caller, number: int | None = None, serving: bool = False) -> Competition:
    """Pairs the next round and makes its records, all or nothing.

    Asking for a round's `number` again changes nothing.
    """
    caller.link.require("owner")
    app, event = caller.app, caller.event
    if caller.is_repeat or (number and number <= len(event.rounds)):
        return event
    if number and number > len(event.rounds) + 1:
        raise Conflict("round.not-next", f"The next round is {len(event.rounds) + 1}.")
    reports = app.events.reports(event)
    require_ready(event, reports)
    work = partial(next_round, event, reports, _fewest(event))
    is_apart = serving and len(event.entrants) > SMALL_FIELD
    seating = app.workers.run(work, LONGEST_PAIRING_SECONDS) if is_apart else work()

    def decide(edit: Edit) -> None:
        if len(edit.event.rounds) > len(event.rounds):
            return
        if _grounds(edit.event, edit.reports) != _grounds(event, reports):
            raise Conflict("write.stale", "A result or an entry changed during the pairing. Pair it again.")
        new = len(event.rounds) + 1
        matches = tuple(
            edit.lay(new, table, players) for table, players in enumerate(seating.tables, start=1)
        )
        asked = {one.number: one.byes[new] for one in event.entrants.values() if new in one.byes}
        byes = {one: bye for one, bye in asked.items() if not event.entrants[one].withdrawn}
        byes |= dict.fromkeys(seating.byes, "bye")
        edit.add(Paired(Round(new, matches, byes, newly_counted(event, reports), seating.warning)))

    return caller.edit(decide)


def unpair(caller: Caller, number: int | None = None) -> Competition:
    """Takes the current round back, if none of its games has begun."""
    caller.link.require("owner")

    def decide(edit: Edit) -> None:
        if number and number > len(edit.event.rounds):
            return
        for match in _current(edit, number).matches:
            edit.clear(match)
        edit.add(Unpaired())

    return caller.edit(decide)


def swap(caller: Caller, one: int | str, other: int | str, number: int | None = None) -> Competition:
    """Two players change places: at two tables, at the same one, or with a bye."""
    caller.link.require("owner")
    first, second = _distinct(caller.event, (one, other))
    swapped = {first: second, second: first}

    def decide(edit: Edit) -> None:
        round_ = _current(edit, number)
        tables = {match.table: tuple(swapped.get(at, at) for at in match.players) for match in round_.matches}
        # A bye that was asked for is not handed on.
        given = {swapped.get(player, player): bye for player, bye in round_.byes.items() if bye == "bye"}
        _rearrange(edit, tables, {one: bye for one, bye in round_.byes.items() if bye != "bye"} | given)

    return caller.edit(decide)


def seat(caller: Caller, players: Sequence[int | str], number: int | None = None) -> Competition:
    """Seats these players together, in this order. Any left without a game meet each other, or have a bye."""
    caller.link.require("owner")
    together, fewest = _distinct(caller.event, players), _fewest(caller.event)
    if not fewest <= len(together) <= (most := caller.event.terms.table_size):
        sizes = f"{fewest} to {most}" if fewest < most else most
        raise Malformed("table.size", f"A table of this event seats {sizes} players.")

    def decide(edit: Edit) -> None:
        round_ = _current(edit, number)
        rest = {one.table: tuple(at for at in one.players if at not in together) for one in round_.matches}
        tables = {table: players for table, players in rest.items() if len(players) >= fewest}
        stranded = [player for table, players in rest.items() if table not in tables for player in players]
        new: Tables = [together]
        while len(stranded) >= fewest:
            new, stranded = [*new, tuple(stranded[:most])], stranded[most:]
        tables |= dict(zip((table for table in count(1) if table not in tables), new, strict=False))
        _rearrange(edit, tables, round_.byes | dict.fromkeys(stranded, "bye"))

    return caller.edit(decide)


def set_clock(
    caller: Caller, running: bool | None = None, minutes: int | None = None, add_minutes: int = 0
) -> Competition:
    """`minutes` sets what is left."""
    caller.link.require("owner", "judge")

    def decide(edit: Edit) -> None:
        now, old = datetime.now(UTC), edit.event.clock or Clock(60 * edit.event.terms.minutes)
        if minutes is None and not edit.event.clock and not old.seconds:
            raise Conflict("clock.unset", "Say how many minutes the round lasts.")
        left = (old.left(now) if minutes is None else 60 * minutes) + 60 * add_minutes
        runs = bool(old.since) if running is None else running
        edit.add(ClockSet(Clock(left, now if runs else None)))

    return caller.edit(decide)


def _rearrange(edit: Edit, tables: dict[int, tuple[int, ...]], byes: dict[int, Bye]) -> None:
    """A table whose players are the same keeps its record."""
    round_ = edit.event.round()
    vacated = [match for match in round_.matches if tables.get(match.table) != match.players]
    kept = {match.table for match in round_.matches if match not in vacated}
    seated = {player for players in tables.values() for player in players}
    for match in vacated:
        edit.clear(match)
    matches = tuple(edit.lay(round_.number, table, tables[table]) for table in sorted(tables.keys() - kept))
    byes = {player: bye for player, bye in byes.items() if player not in seated}
    if matches or vacated or byes != round_.byes:
        newcomers = (player for player in seated if not round_.match_of(player))
        edit.add(*(Withdrew(one, back=True) for one in newcomers if edit.event.entrants[one].withdrawn))
        edit.add(Rearranged(tuple(match.table for match in vacated), matches, byes))


def _current(edit: Edit, number: int | None) -> Round:
    if edit.event.round(number) is not edit.event.round():
        raise Conflict("round.past", f"Round {number} is over. Only the current round's pairing can change.")
    return edit.event.round()


def _distinct(event: Competition, players: Sequence[int | str]) -> tuple[int, ...]:
    numbers = tuple(event.entrant(who).number for who in players)
    if len(set(numbers)) < len(numbers):
        raise Malformed("entrant.repeated", "A player is named twice.")
    return numbers


def _fewest(event: Competition) -> int:
    if not event.terms.game:
        raise Conflict("event.no-game", "This league is of no one game, so pair one of its evenings instead.")
    return max(game_named(event.terms.game).seat_counts[0], 2)


def _grounds(event: Competition, reports: Reports) -> object:
    """All that a pairing depends on. A call for a judge in the meantime does not spoil it."""
    return event.terms, event.entrants, event.rounds, newly_counted(event, reports)
