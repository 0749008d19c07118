"""Who wins a finished game whose score a ruling has changed. The game's own rules decide."""

from tablescribe.domain.errors import TablescribeError
from tablescribe.domain.record.history import History, Placed
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import SCRIBE, Action
from tablescribe.domain.table.facts import GameEnded


def recounted(history: History, referee: Referee) -> tuple[str, ...]:
    """The winners, had every change of score since the end come just before the last move.

    There are none if someone has named the result, or if the game would not have ended there.
    """
    last = _last_move(history)
    if last is None:
        return ()
    setup, now = history.record.setup, history.record.table
    table, at_the_end = history.table(last.frame - 1), history.table(last.frame)
    try:
        for seat in setup.seats:
            if lost := at_the_end.count(setup.tracks[0], seat) - now.count(setup.tracks[0], seat):
                table = referee.decide(table, Action(SCRIBE, "penalty", (seat, str(lost)))).table
        result = referee.decide(table, last.entry.action).table.result
    except TablescribeError:
        return ()
    return result.winners if result else ()


def _last_move(history: History) -> Placed | None:
    record = history.record
    recounts = {ruling.recount for dispute in record.disputes for ruling in dispute.rulings}
    for frame in range(record.length if record.table.result else 0, 0, -1):
        placed = next(history.entries(frame - 1, frame))
        entry, action = placed.entry, placed.entry.action
        if entry.id not in recounts and any(isinstance(fact, GameEnded) for fact in entry.facts):
            return None if (action.seat, action.verb) == (SCRIBE, "set") else placed
    return None
