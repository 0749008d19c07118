"""Bare results and forfeits. A result goes into the table's record, which stays the one source of it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tablescribe.domain.errors import Conflict, Forbidden, Malformed
from tablescribe.domain.events.changes import Claimed, Settled
from tablescribe.domain.events.competition import Claim, Competition, Match, Places
from tablescribe.domain.events.reports import places_in, result_of
from tablescribe.domain.judging.revising import Author, Reviser
from tablescribe.domain.record.events import Restored
from tablescribe.domain.record.history import Placed
from tablescribe.domain.table.actions import SCRIBE, Action
from tablescribe.domain.wording import listed
from tablescribe.service.app.events.editing import Caller, Edit


class BareResult(NamedTuple):
    """`places` has the players who share each place, best first. Those left out share the last.

    Those who are `absent` forfeit, which with one player left or none needs no places.
    """

    places: Sequence[Sequence[int | str]] = ()
    absent: Sequence[int | str] = ()
    drawn: bool = False


def give(caller: Caller, round_: int | None, table: int, result: BareResult) -> Competition:
    """An official's counts at once. A player's counts when all the others there have given the same."""
    caller.link.require("owner", "judge", "seat")

    def decide(edit: Edit) -> None:
        number = edit.event.round(round_).number
        match = edit.event.round(number).match(table)
        if caller.link.role == "seat":
            _claim(edit, number, match, result)
        else:
            _settle(edit, number, match, _places(edit.event, match, result))

    return caller.edit(decide)


def take_back(caller: Caller, round_: int | None, table: int) -> Competition:
    """An official takes back a bare result or a forfeit. A player denies a result that waits for them."""
    caller.link.require("owner", "judge", "seat")

    def decide(edit: Edit) -> None:
        number = edit.event.round(round_).number
        match = edit.event.round(number).match(table)
        if caller.link.role == "seat":
            _own_number(edit, match)
        if caller.link.role == "seat" or not result_of(match, edit.reports):
            edit.add(*([Claimed(number, table, None)] if match.claim else []))
            return
        writing = edit.writing(edit.record_for(number, match))
        if writing.record.withdrawn:
            writing.append(Restored(edit.by.id))
        reviser = Reviser(writing, edit.app.store, edit.app.referee(writing.record))
        latest_first = reversed(list(reviser.history.entries())) if writing.record.table.result else ()
        if endings := list(takewhile(_is_bare_result, latest_first)):
            reviser.rewind(endings[-1].entry.id, True, Author(edit.by.id, ""), "rewind")
        if writing.record.table.result and not match.absent:
            text = "This result came from play or from a ruling. Correct it in the game, or enter another."
            raise Conflict("result.played", text)
        edit.add(Settled(number, table, edit.by.id, writing.record.id))

    return caller.edit(decide)


def _claim(edit: Edit, round_: int, match: Match, result: BareResult) -> None:
    player = _own_number(edit, match)
    if result.absent:
        raise Forbidden("link.role", "Only the organiser or a judge can give a forfeit. Call a judge.")
    places, standing = _places(edit.event, match, result), result_of(match, edit.reports)
    if standing == places:
        return
    if standing:
        raise Conflict("result.settled", "This table has its result. To have it changed, call a judge.")
    agreed = match.claim.agreed if match.claim and match.claim.places == places else ()
    if player not in agreed:
        edit.add(Claimed(round_, match.table, Claim(places, (*agreed, player))))
    if {*agreed, player} == set(match.players):
        _settle(edit, round_, match, places)


def _settle(edit: Edit, round_: int, match: Match, places: Places) -> None:
    absent = tuple(player for player, place in zip(match.players, places, strict=True) if not place)
    if result_of(match, edit.reports) == places:
        return
    if len(places) - len(absent) < 2:
        # No game was played, so none is rated.
        if match.record:
            edit.withdraw(match.record)
        edit.add(Settled(round_, match.table, edit.by.id, match.record, absent))
        return
    writing = edit.writing(edit.record_for(round_, match))
    if writing.record.withdrawn:
        writing.append(Restored(edit.by.id))
    if places_in(writing.record) != places:
        ending = _ending(writing.record.setup.seats, places)
        writing.enter(edit.app.referee(writing.record), ending, edit.by.id)
    edit.add(Settled(round_, match.table, edit.by.id, writing.record.id, absent))


def _ending(seats: Sequence[str], places: Places) -> Action:
    """Those who forfeited are left out, and so come last."""
    levels = [
        "+".join(seat for seat, own in zip(seats, places, strict=True) if own == place)
        for place in sorted(set(places) - {0})
    ]
    is_plain_win = len(seats) == len(levels) == 2
    return Action(SCRIBE, "set", ("winner", levels[0]) if is_plain_win else ("places", *levels))


def _places(event: Competition, match: Match, result: BareResult) -> Places:
    levels = [[_at_table(event, match, who) for who in level] for level in result.places if level]
    absent = [_at_table(event, match, who) for who in result.absent]
    named = [*absent, *(player for level in levels for player in level)]
    if len(set(named)) < len(named):
        raise Malformed("result.repeated", "A player is named twice in this result.")
    if bool(levels) == result.drawn and (levels or len(match.players) - len(absent) > 1):
        raise Malformed("result.unclear", "Say who won, or else that it was drawn.")
    places, ahead = dict.fromkeys(absent, 0), 0
    for level in levels:
        places, ahead = places | dict.fromkeys(level, ahead + 1), ahead + len(level)
    return tuple(places.get(player, ahead + 1) for player in match.players)


def _at_table(event: Competition, match: Match, who: int | str) -> int:
    """Of two who have the same name, it is the one at this table."""
    here = [number for number in match.players if event.entrants[number].name == who]
    entrant = event.entrant(here[0] if len(here) == 1 else who)
    if entrant.number not in match.players:
        text = (
            f"{entrant.name} is not at table {match.table}, which has {listed(event.names(match.players))}."
        )
        raise Malformed("result.stranger", text)
    return entrant.number


def _own_number(edit: Edit, match: Match) -> int:
    if int(edit.by.seat) not in match.players:
        raise Forbidden("link.seat", "A player can give a result only at their own table.")
    return int(edit.by.seat)


def _is_bare_result(placed: Placed) -> bool:
    action = placed.entry.action
    is_set = (action.seat, action.verb) == (SCRIBE, "set")
    return is_set and action.args[:1] in (("winner",), ("places",), ("draw",))
