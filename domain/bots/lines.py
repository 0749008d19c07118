"""Playing a plan out in thought: on one draft, with no verdicts or entries, until all is quiet."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.evaluation import Evaluation
from tablescribe.domain.kit.moves import Done, Form, Move
from tablescribe.domain.kit.steps import AnyStep, moves_of
from tablescribe.domain.referee.flow import next_step, question_of
from tablescribe.domain.referee.legality import is_legal, legal_answers
from tablescribe.domain.referee.random_play import filled
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import CHANCE
from tablescribe.domain.table.chance import Draw
from tablescribe.domain.table.position import Table

Plan = tuple[Move, ...]

LONGEST = 60
"""Steps, after which a position is judged whether or not it is quiet."""
FILLINGS = 4
_STRIDES = tuple(prime**0.5 % 1 for prime in (13, 2, 3, 7, 19, 11, 23, 29))


class Hidden(Exception):
    """The line has come to another seat, whose answer may rest on what is not on this table."""


class Line:
    """Line number 0 has middling luck, and later ones spread evenly over what chance can give.

    Every plan meets the same luck in its line of the same number, so a few lines tell plans apart.
    On a table that has only what one seat knows, that seat is the `thinker`.
    """

    def __init__(
        self, referee: Referee, evaluation: Evaluation[Any], table: Table, number: int, thinker: str = ""
    ) -> None:
        self._referee, self._evaluation, self._number, self._thinker = referee, evaluation, number, thinker
        self.draft: Draft[Any] = referee.draft(table)
        self.draws = 0
        self.steps = 0

    def play(self, plan: Plan) -> None:
        """The first move of the plan must be legal."""
        draft, (first, *rest) = self.draft, plan
        if isinstance(first, self._evaluation.foreseen):
            return
        self._carry_out(self._referee.open_step(draft), first)
        while draft.state.result is None and self.steps < LONGEST:
            step = next_step(self._referee.game, draft)
            if rest and self._is_asked(step) and may_answer(step, draft, rest[0]):
                self._carry_out(step, rest.pop(0))
                continue
            rest.clear()
            if self._evaluation.is_quiet(draft, step):
                return
            if not self._is_asked(step):
                self.steps += 1
                draft.stack.pop()
                step.run(draft)
            elif move := self._expected(step, draft.state.awaited[0]):
                self._carry_out(step, move)
            else:
                return

    def _is_asked(self, step: AnyStep) -> bool:
        if asked := step.ask(self.draft):
            self.draft.state.question = question_of(step, asked)
        return asked is not None

    def _expected(self, step: AnyStep, seat: str) -> Move | None:
        """A seat's obvious move. A sealed answer is not obvious, so it is any that is worth a thought."""
        draft = self.draft
        if seat == CHANCE:
            return next((one for one in legal_answers(step, draft, seat) if isinstance(one, Move)), None)
        if self._thinker not in ("", seat):
            raise Hidden
        self.steps += 1
        moves = (plan[0] for plan in plans(self._referee, self._evaluation, draft, seat, Random(0)))
        if draft.state.question and draft.state.question.sealed and (choice := list(moves)):
            return choice[self._pick(len(choice))]
        return next(moves, None)

    def _carry_out(self, step: AnyStep, move: Move) -> None:
        self.steps += 1
        draws = () if isinstance(move, Done) else step.draws(self.draft, move)
        if outcome := tuple(word for draw in draws for word in self._drawn(draw)):
            move = self._referee.grammar.with_outcome(move, outcome)
        self._referee.carry_out(self.draft, step, move)

    def _drawn(self, draw: Draw) -> Iterator[str]:
        left = sorted(draw.candidates)
        for _ in range(draw.count):
            index = self._pick(len(left))
            yield left[index] if draw.replace else left.pop(index)

    def _pick(self, count: int) -> int:
        stride = _STRIDES[self.draws % len(_STRIDES)]
        self.draws += 1
        return int((0.5 + self._number * stride) % 1 * count)


def may_answer(step: AnyStep, draft: Draft[Any], move: Move) -> bool:
    question = draft.state.question
    if question is None or move.seat not in draft.state.awaited:
        return False
    if isinstance(move, Done):
        return question.optional
    return move.verb in question.verbs and type(move) in moves_of(type(step)) and is_legal(step, draft, move)


def plans(
    referee: Referee, evaluation: Evaluation[Any], draft: Draft[Any], seat: str, random: Random
) -> Iterator[Plan]:
    """The game's plans that begin with a legal move; or, if none does, the legal moves themselves."""
    step = referee.open_step(draft)

    def spelt_out(one: Move | Form[Move] | Sequence[Move]) -> list[Plan]:
        if isinstance(one, Form):
            fillings = dict.fromkeys(filled(one, random) for _ in range(FILLINGS))
            return [(referee.grammar.move(action),) for action in fillings if action != one.action]
        return [(one,) if isinstance(one, Move) else tuple(one)]

    for offered in evaluation.plans, lambda _table, _seat, legal: legal:
        is_any = False
        for one in offered(draft, seat, legal_answers(step, draft, seat)):
            for plan in spelt_out(one):
                if plan and may_answer(step, draft, plan[0]):
                    is_any = True
                    yield plan
        if is_any:
            return
