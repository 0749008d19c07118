"""Seeded machine play, for `simulate`, the conformance suite and seats that have resigned."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from tablescribe.domain.kit.moves import Done, Form, Move, declining
from tablescribe.domain.referee.flow import question_of
from tablescribe.domain.referee.legality import legal_answers
from tablescribe.domain.referee.referee import Decided, Referee
from tablescribe.domain.table.actions import CHANCE, Action, Refused
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import Viewpoint

TRIES_AT_A_FORM = TRIES_AT_A_DEAL = 50
Answering = Callable[[Referee, Table, Random, Dice, str], Decided]


def play_randomly(
    referee: Referee, seed: int, table: Table | None = None, answer: Answering | None = None
) -> Iterator[Decided]:
    """A whole legal game, or the rest of one. `answer` replaces random play. The referee must enforce."""
    random = Random(seed)
    dice = Dice(random.randbytes(32))
    table = table or fold(Table(), referee.opening())
    while table.result is None:
        if table.awaited == (CHANCE,):
            decided = next(referee.roll_on(table, dice))
        else:
            decided = (answer or random_answer)(referee, table, random, dice, _any_seat(table, random))
        table = decided.table
        yield decided


def random_answer(
    referee: Referee, table: Table, random: Random, dice: Dice | None, seat: str = ""
) -> Decided:
    """One legal answer, from this seat or from any that is asked."""
    seat = seat or _any_seat(table, random)
    draft = referee.draft(table)
    step = referee.open_step(draft)
    answers = list(legal_answers(step, draft, seat)) if seat in table.awaited else []
    # Where pieces are unknown, a question can go to several seats of which only some can answer.
    answers = answers or [one for other in table.awaited for one in legal_answers(step, draft, other)]
    leads = [one.move if isinstance(one, Form) else one for one in answers]
    weights = [step.decline_weight if isinstance(one, Done) else step.weight(draft, one) for one in leads]
    for _ in range(TRIES_AT_A_FORM if answers else 0):
        answer = random.choices(answers, weights)[0]
        if isinstance(answer, Move):
            return referee.decide(table, answer.action, dice)
        try:
            return referee.decide(table, filled(answer, random), dice)
        except Refused:
            continue
    raise RuntimeError(f"{seat} is asked at {step}, but no answer is legal.")


def _any_seat(table: Table, random: Random) -> str:
    return random.choice([seat for seat in table.awaited if seat != CHANCE])


def stand_in(referee: Referee, table: Table, seed: int, dice: Dice) -> Decided | None:
    """The answer of a seat that has resigned, if play waits for one. It declines whatever it may."""
    seat = next((one for one in referee.game.leaving(referee.draft(table)) if one in table.awaited), "")
    if not (seat and table.question):
        return None
    if table.question.optional:
        return referee.decide(table, declining(seat).action, dice)
    return random_answer(referee, table, Random(seed), dice, seat)


def redealt(referee: Referee, table: Table, seat: str, random: Random) -> Table:
    """A position that `seat` cannot tell from this one. It is made from nothing but what the seat sees."""
    known = Viewpoint(seat).known(table)
    for _ in range(TRIES_AT_A_DEAL):
        draft = referee.draft(known)
        referee.game.redeal(draft, seat, random)
        if table.result:
            break
        # The open question may say something of hidden pieces that earlier play had shown to all.
        step = referee.open_step(draft)
        if (asked := step.ask(draft)) and question_of(step, asked) == table.question:
            break
    guess = draft.state
    for other in (answer.seat for answer in table.sealed if answer.seat != seat):
        guess = random_answer(referee, guess, random, Dice(random.randbytes(32)), other).table
    return guess


def filled(form: Form[Move], random: Random) -> Action:
    words = list(form.action.args)
    for pick in form.picks:
        words += sorted(
            random.sample(pick.among, random.randint(pick.least, min(pick.most, len(pick.among))))
        )
    return replace(form.action, args=tuple(words))
