"""Asking a step's rules about a move, and which of its candidates they allow."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.moves import Form, Move, declining
from tablescribe.domain.kit.steps import AnyStep
from tablescribe.domain.table.actions import Objection, Refused


def as_meant(draft: Draft[Any], move: Move) -> Move:
    """One that means nothing here stays as it was written, for its objections to refuse."""
    try:
        return move.meant(draft)
    except Refused:
        return move


def legal_answers(step: AnyStep, draft: Draft[Any], seat: str) -> Iterator[Move | Form[Move]]:
    for candidate in step.candidates(draft, seat):
        if isinstance(candidate, Form) or is_legal(step, draft, candidate):
            yield candidate
    if draft.state.question and draft.state.question.optional:
        yield declining(seat)


def is_legal(step: AnyStep, draft: Draft[Any], move: Move) -> bool:
    try:
        for objection in step.objections(draft, move):
            if objection.kind == "illegal":
                return False
    except Refused:
        return False
    return True


def gathered(rule: Callable[..., Iterable[Objection]], *arguments: object) -> tuple[Objection, ...]:
    """What a rule yields, and then what it raises."""
    found: list[Objection] = []
    try:
        found += rule(*arguments)
    except Refused as refusal:
        found += refusal.objections
    return tuple(found)
