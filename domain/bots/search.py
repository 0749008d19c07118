"""The search: each plan is played out a few times, and those that fall behind are dropped.

It counts its work and never reads a clock, so one seed always gives one answer.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import sqrt
from random import Random
from statistics import fmean

from tablescribe.domain.bots.estimates import Estimate, estimate, evaluation_of, unseen_counts
from tablescribe.domain.bots.lines import Hidden, Line, Plan, plans
from tablescribe.domain.referee.flow import settle
from tablescribe.domain.referee.random_play import redealt
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import Viewpoint

WORK_IN_A_MILLISECOND = 8
"""A unit is a step of a line. docs/opponent.md says how long that takes."""
JUDGING, DEALING = 3, 12
FEWEST_PLANS = 8
"""So many are played out once, however short the time."""
DOUBTS = {3: 3.0, 5: 2.0, 8: 1.4, 12: 1.0, 16: 0.7, 24: 0.0}
"""After so many lines, a plan is dropped if it is so many standard errors behind the best."""
TRIFLE = 0.002
"""A chance to win that is not worth further thought."""


class Trial:
    """One plan, and how each of its lines ended. If it is `exact`, one line says it all."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.ends: list[Estimate] = []
        self.worths: list[float] = []
        self.exact = False
        self.needs_a_deal = False

    @property
    def worth(self) -> float:
        return fmean(self.worths)

    def is_behind(self, best: "Trial", doubt: float) -> bool:
        count = max(len(self.worths), len(best.worths))
        own, other = (one.worths * count if one.exact else one.worths for one in (self, best))
        gaps = [theirs - ours for ours, theirs in zip(own, other, strict=False)]
        return fmean(gaps) + TRIFLE >= doubt * standard_error(gaps)


def standard_error(samples: Sequence[float]) -> float:
    mean, count = fmean(samples), len(samples)
    return sqrt(sum([(one - mean) ** 2 for one in samples]) / max(1, count - 1) / count)


class Search:
    """It keeps nothing of the table but what the seat sees."""

    def __init__(self, referee: Referee, table: Table, seat: str, think: int, seed: int) -> None:
        self._referee, self._evaluation = referee, evaluation_of(referee)
        self.seat, self.known = seat, Viewpoint(seat).known(table)
        self._unseen = unseen_counts(self.known, seat)
        self._random, self._deals = Random(seed), list[Table]()
        self.work_left = think * WORK_IN_A_MILLISECOND

    def plans(self, table: Table | None = None) -> list[Plan]:
        draft = self._referee.draft(table or self.known)
        return list(dict.fromkeys(plans(self._referee, self._evaluation, draft, self.seat, self._random)))

    def sequels(self, plan: Plan) -> Iterator[Plan]:
        """Each way to go on from a plan that leaves the same question open, and that needs no luck."""
        line = Line(self._referee, self._evaluation, self.known, 0, self.seat)
        with suppress(Hidden):
            line.play(plan)
            if line.steps and not line.draws and line.draft.stack == list(self.known.stack):
                settle(self._referee.game, line.draft)
                if self.seat in line.draft.state.awaited:
                    yield from (plan + more for more in self.plans(line.draft.state))

    def standing(self) -> Estimate:
        draft = self._referee.draft(self.known)
        draft.state.values |= self._unseen
        return estimate(self._evaluation, draft)

    def tried(self, offered: Sequence[Plan], kept: Sequence[Plan] = ()) -> list[Trial]:
        """Best first. Those that are `kept` are never dropped, so they meet the same luck as the best."""
        trials = [Trial(plan) for plan in dict.fromkeys((*offered, *kept))]
        for place, trial in enumerate(trials):
            if self.work_left > 0 or place < FEWEST_PLANS or trial.plan in kept:
                self._play(trial)
        alive = trials = [trial for trial in trials if trial.ends]
        for lines in range(1, max(DOUBTS)):
            if lines in DOUBTS:
                best = max(alive, key=lambda trial: trial.worth)
                alive = [
                    one
                    for one in alive
                    if one is best or one.plan in kept or not one.is_behind(best, DOUBTS[lines])
                ]
            if self.work_left <= 0 or len(alive) < 2 or all(trial.exact for trial in alive):
                break
            for trial in alive:
                if not trial.exact:
                    self._play(trial)
        return sorted(trials, key=lambda trial: -round(trial.worth, 13))

    def _play(self, trial: Trial) -> None:
        number = len(trial.ends)
        try:
            line = self._line(trial, number)
        except Hidden:
            trial.needs_a_deal = True
            line = self._line(trial, number)
        end_state = line.draft.state
        if trial.needs_a_deal:  # Or a plan would get the credit for knowing the guess.
            end_state = Viewpoint(self.seat).known(end_state)
        end_state.values |= self._unseen
        line.draft.replace_state(end_state)
        self.work_left -= line.steps + JUDGING
        trial.exact = not (number or trial.needs_a_deal or line.draws)
        trial.ends.append(end := estimate(self._evaluation, line.draft))
        trial.worths.append(end.worth(self.seat))

    def _line(self, trial: Trial, number: int) -> Line:
        table, thinker = (self._deal(number), "") if trial.needs_a_deal else (self.known, self.seat)
        line = Line(self._referee, self._evaluation, table, number, thinker)
        line.play(trial.plan)
        return line

    def _deal(self, number: int) -> Table:
        while len(self._deals) <= number:
            self.work_left -= DEALING
            self._deals.append(redealt(self._referee, self.known, self.seat, self._random))
        return self._deals[number]
