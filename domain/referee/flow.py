"""Running a game's stack of steps as far as the next question."""

from typing import Any

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.kit.generics import remembered
from tablescribe.domain.kit.moves import Move
from tablescribe.domain.kit.steps import AnyStep, Ask, moves_of
from tablescribe.domain.table.actions import Question
from tablescribe.domain.table.facts import Asked, SealsOpened, StackChanged
from tablescribe.domain.table.position import Pending


def settle(game: AnyGame, draft: Draft[Any]) -> None:
    """Runs every step that needs no answer, then records the stack and the question as facts."""
    question = _next_question(game, draft)
    _record_stack(draft, tuple(draft.stack) if question else ())
    if question != draft.state.question:
        if draft.state.sealed and not (question and question.sealed):
            draft.emit(SealsOpened(shown=False))
        draft.emit(Asked(question))


def _next_question(game: AnyGame, draft: Draft[Any]) -> Question | None:
    while draft.state.result is None:
        step = next_step(game, draft)
        if asked := step.ask(draft):
            return question_of(step, asked)
        draft.stack.pop()
        step.run(draft)
    return None


def next_step(game: AnyGame, draft: Draft[Any]) -> AnyStep:
    """Puts the steps that have just been named on the stack, and gives the one on top."""
    while draft.upcoming:
        step = draft.upcoming.pop()
        draft.stack.append(step.stored())
        if not draft.upcoming and game.steps.get(step.tag) is type(step):
            return step
    return game.open_step(draft)


def question_of(step: AnyStep, asked: Ask) -> Question:
    seats, prompt, rule, optional, sealed, moves = asked
    verbs, first_rule = _verbs_and_rule(*(moves or moves_of(type(step))))
    seats = (seats,) if isinstance(seats, str) else tuple(seats)
    return Question(seats, verbs, prompt, rule or first_rule, optional, sealed)


@remembered
def _verbs_and_rule(*moves: type[Move]) -> tuple[tuple[str, ...], str]:
    return tuple({move.verb: None for move in moves}), moves[0].rule if moves else ""


def _record_stack(draft: Draft[Any], after: tuple[Pending, ...]) -> None:
    before, kept = draft.state.stack, 0
    if after != before:
        while kept < len(before) and kept < len(after) and before[kept] is after[kept]:
            kept += 1
        draft.emit(StackChanged(kept, after[kept:]))
