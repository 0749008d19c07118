"""The parts of a review that take thought. Each is a job for a worker."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tablescribe.domain.bots import opponent
from tablescribe.domain.bots.estimates import chances, evaluation_of
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import CHANCE, DONE, UNKNOWN, Action
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.setup import Setup
from tablescribe.replays.tutoring.thinking import Advice, Known

NEARLY = 1 / 4
"""Of what the played move lost, which another may lose and still be nearly as good as the best."""
MOST_ALSO = 10


class Regret(NamedTuple):
    """A move that was played, a better one, and others nearly as good, all judged on what the seat knew."""

    played: Advice
    better: Advice
    also: tuple[str, ...]

    @property
    def loss(self) -> float:
        return self.better.chance - self.played.chance


class Appraised(NamedTuple):
    """The position after an entry. Until it `is_settled`, the `chances` do not yet show what has happened.

    An entry `is_unasked` if it is no step of play, such as a resignation or a scribe's repair.
    """

    chances: dict[str, float]
    is_settled: bool
    regret: Regret | None = None
    is_unasked: bool = False


def appraise(setup: Setup, table: Table, entries: Sequence[Entry], think_ms: int | None) -> list[Appraised]:
    """The position, and then each that the entries lead to. With no `think_ms`, no move is looked into."""
    referee = Referee(replace(setup, referee="enforce"))
    found = [Appraised(chances(referee, table), is_settled=True)]
    for entry in entries:
        before, table, regret = table, fold(table, entry.facts), None
        if think_ms is not None and is_a_decision(before, entry):
            regret = _regret(referee, before, entry.action, think_ms, entry.id)
        is_settled, is_unasked = _is_settled(referee, entry, table), not _is_an_answer(before, entry.action)
        found.append(Appraised(chances(referee, table), is_settled, regret, is_unasked))
    return found


def look_closer(known: Known, action: Action, think_ms: int) -> Regret | None:
    """With other luck than at first, so that a move which only looked bad by chance is cleared."""
    return _regret(Referee(known.setup), known.table, action, think_ms, seed=0)


def is_a_decision(before: Table, entry: Entry) -> bool:
    """A move that is flagged, or that the record knows only in part, is not judged."""
    action = entry.action
    is_whole = not entry.objections and not any(UNKNOWN in word for word in action.args)
    return _is_an_answer(before, action) and action.seat != CHANCE and is_whole


def _is_an_answer(before: Table, action: Action) -> bool:
    question = before.question
    return bool(question and action.seat in before.awaited and action.verb in (DONE, *question.verbs))


def _regret(referee: Referee, table: Table, action: Action, think_ms: int, seed: int) -> Regret | None:
    action = replace(action, outcome=())
    best, *others = opponent.rank(referee, table, action.seat, think_ms, seed, including=[action])
    played = next((one for one in others if one.action == action), None)
    if played is None or best.chance <= played.chance:
        return None
    reasons = opponent.why(referee, best, played)
    # An engine has no features to compare, and says something of each move instead.
    said = played.reasons if not played.parts else ()
    good_enough = best.chance - NEARLY * (best.chance - played.chance)
    also = tuple(str(one.action) for one in others if one.chance >= good_enough)
    advice = partial(Advice.of, referee, table)
    return Regret(advice(played, said), advice(best, reasons or best.reasons), also[:MOST_ALSO])


def _is_settled(referee: Referee, entry: Entry, table: Table) -> bool:
    if table.result:
        return True
    evaluation, draft = evaluation_of(referee), referee.draft(table)
    is_foreseen = any(entry.action.verb == move.verb for move in evaluation.foreseen)
    return not is_foreseen and evaluation.is_quiet(draft, referee.open_step(draft))
