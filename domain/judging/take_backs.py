"""When a seat may take its own action back without asking."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from tablescribe.domain.errors import Conflict
from tablescribe.domain.judging.exposure import exposures
from tablescribe.domain.judging.revising import fork_before
from tablescribe.domain.record.events import Played
from tablescribe.domain.record.history import History, Placed
from tablescribe.domain.record.main_line import frame_of
from tablescribe.domain.record.tutoring import people_of
from tablescribe.domain.table.actions import CHANCE, SCRIBE
from tablescribe.domain.table.entries import Entry

_LOOK_BACK = 50
_OVER = "The game is over, and its secrets may have been seen."


class TakeBack(NamedTuple):
    """A seat's last action. `obstacle` says why the others must agree; with none, it needs nobody."""

    placed: Placed
    obstacle: str


def last_action(history: History, seat: str) -> TakeBack:
    is_shown = history.record.setup.chance == "server" and history.record.table.result
    for placed in _newest_first(history):
        if placed.entry.action.seat == seat and not placed.entry.implied:
            if history.record.machines and people_of(history.record) == (seat,):
                # The machine minds nothing, but only an official may undo an official's line.
                official = (
                    one.entry for one in history.entries(placed.frame) if one.entry.action.seat == SCRIBE
                )
                return TakeBack(placed, next(filter(None, map(_in_the_way, official)), ""))
            since = chain(map(_in_the_way, _since(history, placed)), [_OVER] if is_shown else [])
            return TakeBack(placed, next(filter(None, chain(_let_out(history, placed), since)), ""))
    raise Conflict("take-back.nothing", f"There is no action by {seat} to take back.")


def _let_out(history: History, last: Placed) -> Iterator[str]:
    """The declining that the action implied goes back with it, and so counts as part of it."""
    for placed in history.entries(fork_before(history, last.frame), last.frame):
        before, seats = history.table(placed.frame - 1), history.record.setup.seats
        if kinds := {exposure.kind for exposure in exposures(before, placed.entry, seats)}:
            yield "It rolled or drew something." if "roll" in kinds else "It revealed something."


def _since(history: History, last: Placed) -> Iterator[Entry]:
    """What followed the action. An entry that was struck has still been seen, unless it told nothing new."""
    yield from (placed.entry for placed in history.entries(last.frame))
    for recorded in history.events(last.version):
        if isinstance(recorded.event, Played) and not frame_of(history.record.line, recorded.event.entry.id):
            action = recorded.event.entry.action
            if action.outcome or action.seat != last.entry.action.seat:
                yield recorded.event.entry


def _in_the_way(entry: Entry) -> str:
    action = entry.action
    if action.seat == SCRIBE:
        return "" if action.verb in ("note", "check") else "The position has been ruled on or repaired since."
    if action.seat == CHANCE or action.outcome:
        return "Something has been rolled or drawn since."
    return "Another seat has answered since."


def _newest_first(history: History) -> Iterator[Placed]:
    for stop in range(history.record.length, 0, -_LOOK_BACK):
        yield from reversed(list(history.entries(max(stop - _LOOK_BACK, 0), stop)))
