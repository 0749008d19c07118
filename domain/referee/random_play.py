"""Seeded machine play, for `simulate` and the conformance suite."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tablescribe.domain.referee.referee import Decided, Referee
from tablescribe.domain.table.actions import CHANCE, Action, Form, Refused
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Table

TRIES_AT_A_FORM = 50


def play_randomly(referee: Referee, seed: int, table: Table | None = None) -> Iterator[Decided]:
    """A whole legal game, or the rest of one. The referee must be enforcing."""
    random = Random(seed)
    dice = Dice(random.randbytes(32))
    table = table or fold(Table(), referee.opening())
    while table.result is None:
        if table.awaited == (CHANCE,):
            decided = next(referee.roll_on(table, dice))
        else:
            decided = random_answer(referee, table, random, dice)
        table = decided.table
        yield decided


def random_answer(referee: Referee, table: Table, random: Random, dice: Dice | None) -> Decided:
    seat = random.choice([seat for seat in table.awaited if seat != CHANCE])
    # Where pieces are unknown, a question can go to several seats of which only some can answer.
    answers = list(referee.legal(table, seat)) or [
        one for other in table.awaited for one in referee.legal(table, other)
    ]
    draft = referee.draft(table)
    step = referee.open_step(draft)
    weights = [step.weight(draft, one.action if isinstance(one, Form) else one) for one in answers]
    for _ in range(TRIES_AT_A_FORM):
        answer = random.choices(answers, weights)[0]
        if isinstance(answer, Action):
            return referee.decide(table, answer, dice)
        try:
            return referee.decide(table, filled(answer, random), dice)
        except Refused:
            continue
    raise RuntimeError(f"No way of filling in a form was legal for {seat} at {step}.")


def filled(form: Form, random: Random) -> Action:
    words = list(form.action.args)
    for pick in form.picks:
        words += sorted(
            random.sample(pick.among, random.randint(pick.least, min(pick.most, len(pick.among))))
        )
    return replace(form.action, args=tuple(words))
