"""Entering and withdrawing, byes that are asked for, names, and substitutes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from uuid import UUID

from tablescribe.domain.errors import Conflict, Forbidden, Malformed, NotFound, TooLarge
from tablescribe.domain.events.changes import Entered, Excused, Forgotten, Renamed, Substituted, Withdrew
from tablescribe.domain.events.competition import Competition, Entrant, Relief
from tablescribe.domain.events.reports import result_of
from tablescribe.domain.events.terms import LONGEST_NAME, MAX_ENTRANTS, MAX_ROUNDS, Bye
from tablescribe.domain.people.names import folded
from tablescribe.domain.record.texts import REMOVED
from tablescribe.domain.wording import quoted
from tablescribe.replays.notation.spelling import plain_text
from tablescribe.service.app import proving
from tablescribe.service.app.access import OPERATOR
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.claims import name_claimed
from tablescribe.service.app.events.editing import Caller, Edit


def admit(edit: Edit, names: Sequence[str]) -> None:
    """They are numbered in this order, after those who are in already."""
    if len(edit.event.entrants) + len(names) > MAX_ENTRANTS:
        raise TooLarge("event.too-large", f"An event has at most {MAX_ENTRANTS:,} players.")
    taken = {folded(one.name) for one in edit.event.entrants.values()}
    for number, name in enumerate(names, start=max(edit.event.entrants, default=0) + 1):
        edit.add(Entered(number, _new_name(name, taken)))


def enter(caller: Caller, names: Sequence[str]) -> Competition:
    """A late entrant has no points for the rounds that they missed."""
    caller.link.require("owner")

    def decide(edit: Edit) -> None:
        if edit.event.terms.system == "knockout" and edit.event.rounds[1:]:
            raise Conflict(
                "event.closed", "A knock-out takes no entries after its first round, only substitutes."
            )
        admit(edit, names)

    return caller.edit(decide)


def withdraw(caller: Caller, who: int | str, back: bool = False) -> Competition:
    """From the next round on. A game in progress still needs its result, or a forfeit."""
    number = _own_or_organisers(caller, who).number
    if back:
        caller.link.require("owner")

    def decide(edit: Edit) -> None:
        if edit.event.entrants[number].withdrawn == back:
            edit.add(Withdrew(number, back))

    return caller.edit(decide)


def excuse(caller: Caller, who: int | str, bye: Bye | None, round_: int | None = None) -> Competition:
    """By default for the next round."""
    caller.link.require("owner")
    number = caller.event.entrant(who).number

    def decide(edit: Edit) -> None:
        event = edit.event
        wanted = round_ or len(event.rounds) + 1
        if event.terms.system == "knockout":
            raise Conflict("event.no-byes", "Nobody can sit out a round of a knock-out.")
        if not len(event.rounds) < wanted <= (event.planned_rounds or MAX_ROUNDS):
            raise Conflict("round.not-to-come", f"Round {wanted} is not one that has yet to be paired.")
        if event.entrants[number].byes.get(wanted) != bye:
            edit.add(Excused(number, wanted, bye))

    return caller.edit(decide)


def rename(caller: Caller, who: int | str, name: str) -> Competition:
    """In the records of their games too."""
    caller.link.require("owner")
    number = caller.event.entrant(who).number
    is_another = folded(name) != folded(caller.event.entrants[number].name)
    if is_another and not caller.link.runs_the_server and caller.app.people.named([name]):
        raise name_claimed(name, "Enter them as a new player, or as a substitute.")

    def decide(edit: Edit) -> None:
        others = {folded(one.name) for one in edit.event.entrants.values() if one.number != number}
        if name != edit.event.entrants[number].name:
            edit.add(Renamed(number, _new_name(name, others)))
            for _, match in edit.event.matches():
                if number in match.players:
                    edit.caption(match, number)

    return caller.edit(decide)


def forget(caller: Caller, who: int | str) -> Competition:
    """Erases an entrant's name from the event and from its records. The results stay."""
    app, entrant = caller.app, _own_or_organisers(caller, who)
    # The event goes last: while it has the name, a removal that was cut short can be repeated.
    for _, match in caller.event.matches():
        seats = [
            seat
            for index, seat in enumerate(caller.event.terms.seats[: len(match.players)])
            if match.players[index] == entrant.number
        ]
        was_relieved = any(one.entrant == entrant.number for one in match.relieved)
        if match.record and (seats or was_relieved):
            is_own_seat = bool(seats and not match.relieved)
            whose = {"seat": seats[0]} if is_own_seat else {"name": entrant.name}
            with suppress(NotFound):
                proving.remove_name(app, app.store.record(match.record), OPERATOR, **whose)
    caller.edit(lambda edit: edit.add(Forgotten(entrant.number)))
    app.scrub()
    return app.events.store.get(caller.event.id)


def forget_in(app: Tablescribe, events: Iterable[UUID], name: str) -> None:
    for event in map(app.events.store.get, events):
        for entrant in event.entrants.values():
            if folded(entrant.name) == folded(name):
                forget(Caller(app, event, OPERATOR), entrant.number)


def substitute(caller: Caller, who: int | str, name: str) -> Competition:
    """Someone new, or with no game in this round, takes over a seat. The game's result is then theirs.

    Whoever leaves keeps their earlier points, and is withdrawn.
    """
    caller.link.require("owner")
    leaver = caller.event.entrant(who)

    def decide(edit: Edit) -> None:
        round_ = edit.event.round()
        match = round_.match_of(leaver.number)
        if not (match and match.record) or result_of(match, edit.reports):
            raise Conflict("entrant.not-playing", f"{leaver.name} has no game in progress to hand over.")
        if all(folded(one.name) != folded(name) for one in edit.event.entrants.values()):
            admit(edit, [name])
        heir, seat = edit.event.entrant(name), match.players.index(leaver.number)
        if round_.match_of(heir.number):
            raise Conflict("entrant.seated", f"{heir.name} has a table in this round already.")
        relief = Relief(seat, leaver.number, edit.writing(match.record).record.version)
        edit.add(Substituted(round_.number, match.table, relief, heir.number), Withdrew(leaver.number))
        edit.add(*([Withdrew(heir.number, back=True)] if heir.withdrawn else []))
        edit.caption(edit.event.round().match(match.table), heir.number)
        edit.give_seats(match.record, {edit.event.terms.seats[seat]: heir.number})

    return caller.edit(decide)


def _own_or_organisers(caller: Caller, who: int | str) -> Entrant:
    caller.link.require("owner", "seat")
    entrant = caller.event.entrant(who)
    if caller.link.role == "seat" and caller.link.seat != str(entrant.number):
        raise Forbidden("link.seat", "A player's link speaks only for that player.")
    return entrant


def _new_name(name: str, taken: set[str]) -> str:
    name = plain_text(name)
    if not 0 < len(name) <= LONGEST_NAME or name == REMOVED:
        raise Malformed("entrant.name", f"A player needs a name, of at most {LONGEST_NAME} characters.")
    if folded(name) in taken:
        text = f"{quoted(name)} has entered already. If they are two people, add a surname or an initial."
        raise Malformed("entrant.repeated", text)
    taken.add(folded(name))
    return name
