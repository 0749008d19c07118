"""Running a game's stack of steps as far as the next question."""

from typing import Any

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.game import AnyGame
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
    draft.stack += [step.stored() for step in reversed(draft.upcoming)]
    draft.upcoming.clear()
    return game.open_step(draft)


def question_of(step: AnyStep, asked: Ask) -> Question:
    moves = asked.moves or moves_of(type(step))
    seats = (asked.seats,) if isinstance(asked.seats, str) else tuple(asked.seats)
    verbs = tuple({move.verb: None for move in moves})
    rule = asked.rule or next((move.rule for move in moves), "")
    return Question(seats, verbs, asked.prompt, rule, asked.optional, asked.sealed)


def _record_stack(draft: Draft[Any], after: tuple[Pending, ...]) -> None:
    before, kept = draft.state.stack, 0
    if after != before:
        while kept < len(before) and kept < len(after) and before[kept] is after[kept]:
            kept += 1
        draft.emit(StackChanged(kept, after[kept:]))
