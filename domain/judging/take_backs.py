"""When a seat may take its own action back without asking."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.actions import CHANCE, SCRIBE
from domain.errors import Conflict
from domain.judging.exposure import exposures
from domain.record.history import History, Placed

_LOOK_BACK = 50


class TakeBack(NamedTuple):
    """A seat's last action. `obstacle` says why the others must agree; with none, it needs nobody."""

    placed: Placed
    obstacle: str


def last_action(history: History, seat: str) -> TakeBack:
    obstacle = ""
    for placed in _newest_first(history):
        entry = placed.entry
        if entry.action.seat == seat and not entry.implied:
            return TakeBack(placed, _let_out(history, placed) or obstacle)
        if entry.action.seat == CHANCE:
            obstacle = "Something has been rolled or drawn since."
        elif entry.action.seat != SCRIBE:
            obstacle = "Another seat has answered since."
        elif entry.action.verb not in ("note", "check"):
            obstacle = "The position has been ruled on or repaired since."
    raise Conflict("take-back.nothing", f"There is no action by {seat} to take back.")


def _let_out(history: History, placed: Placed) -> str:
    before, seats = history.table(placed.frame - 1), history.record.setup.seats
    kinds = {exposure.kind for exposure in exposures(before, placed.entry, seats)}
    if "roll" in kinds:
        return "It rolled or drew something."
    return "It revealed something." if kinds else ""


def _newest_first(history: History) -> Iterator[Placed]:
    for stop in range(history.record.length, 0, -_LOOK_BACK):
        yield from reversed(list(history.entries(max(stop - _LOOK_BACK, 0), stop)))
